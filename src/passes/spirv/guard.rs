//! `spirv-guard`: keeps the back end's own optimizations off a shader that is ready for it.
//!
//! They know nothing of SPIR-V. Loop strength reduction and CodeGenPrepare turn typed paths back into
//! pointer arithmetic, and machine CSE and LICM put instructions between a merge instruction and its
//! branch. All of them skip an `optnone` function, so each function becomes one. The driver optimizes
//! it afterwards, as it does any shader.
//!
//! In such a function the back end keeps each value that crosses a block in a variable. No variable
//! may hold a pointer or a handle, so each block makes its own. A back end in the same process is
//! spared the variables: see [`hand_over`].

use super::texels::image_behind;
use crate::analysis::flow::Flow;
use crate::ir::intrinsics::Intrinsic;
use crate::ir::{Editor, Filter, Function, Inst, Map, Opcode, Pass, Stock, Value, fold_bottom_up};
use crate::rewrite::repeats::{self, Simplify, is_pure};
use crate::target::Faults;

/// Marks a function that is `optnone` only because of this pass.
const GUARDED: &str = "spirv-guard";
/// For each loop with a convergence token, the back end walks every path to the end of the function.
const MAX_PATHS: u64 = 1 << 10;

pub fn run(pass: &mut Pass) {
    if pass.target().faults.contains(Faults::OPTIMIZES_WRONGLY) {
        pass.edit_functions(
            |_, _| true,
            |editor, function| {
                forbid_optimization(editor, function);
                if make_addresses_in_each_block(editor, function) {
                    // The block may have had the same address already.
                    repeats::share(editor, function, Simplify::No);
                }
                hide_loop_tests(editor, function);
                if has_many_paths(editor, function) {
                    drop_tokens(editor, function);
                }
            },
        );
    }
}

/// `optnone` also stops the one optimization that is wanted, which turns the back end's variables
/// into phis again. A back end that is about to run can be told to skip just the others instead.
pub fn hand_over(pass: &mut Pass) {
    pass.edit(|editor| {
        let mut guarded = editor.module.definitions();
        guarded.retain(|function| function.attribute(GUARDED).is_some());
        if !guarded.is_empty() && editor.limit_back_end_to(Stock::PromoteAllocas) {
            guarded.into_iter().for_each(|function| editor.set_flag(function, "optnone", false));
        }
    });
}

fn forbid_optimization(editor: &Editor, function: Function) {
    if !function.has("optnone") {
        editor.set_attribute(function, GUARDED);
    }
    for at_odds in ["alwaysinline", "optsize", "minsize", "optdebug"] {
        editor.set_flag(function, at_odds, false);
    }
    editor.set_flag(function, "noinline", true);
    editor.set_flag(function, "optnone", true);
}

/// Says whether it made any.
fn make_addresses_in_each_block(editor: &Editor, function: Function) -> bool {
    let mut has_made_any = false;
    for block in function.blocks() {
        // The back end would compute a constant expression once, in the entry block.
        let is_foreign = |value: Value| {
            value.ty().is_address()
                && value.as_inst().map_or(value.is_expression(), |inst| {
                    inst.block() != block
                        && (is_pure(editor, inst) || image_behind(editor, inst).is_some())
                })
        };
        let parts = |value: Value| value.operands().filter(|&part| is_foreign(part)).collect();
        let mut made = Map::default();
        let mut users: Vec<Inst> = block.instructions(Filter::POINTERS).collect();
        users.retain(|user| user.opcode() != Opcode::Phi);
        for user in users {
            use_copies(editor, user, is_foreign, &mut |address| {
                fold_bottom_up(address, &mut made, parts, |address, copies: &[Value]| {
                    let builder = editor.before(user);
                    let copy = match address.as_inst() {
                        Some(inst) => builder.copy_of(inst),
                        None => builder.expression(address),
                    };
                    let mut copies = copies.iter();
                    use_copies(editor, copy, is_foreign, &mut |_| {
                        *copies.next().expect("each part has a copy")
                    });
                    *copy
                })
            });
        }
        has_made_any |= !made.is_empty();
    }
    has_made_any
}

fn use_copies(
    editor: &Editor,
    user: Inst,
    is_foreign: impl Fn(Value) -> bool,
    copy: &mut dyn FnMut(Value) -> Value,
) {
    for at in (0..user.operand_count()).filter(|&at| is_foreign(user.operand(at))) {
        editor.set_operand(*user, at, copy(user.operand(at)));
    }
}

/// Even here, LoopSimplify moves what it can out of a block that ends a loop by a comparison. An
/// address would then cross blocks after all.
fn hide_loop_tests(editor: &Editor, function: Function) {
    let Flow { blocks, graph, .. } = Flow::of(editor, function);
    for (node, block) in blocks.iter().enumerate() {
        let (branch, successors) = (block.terminator(), &graph.successors[node]);
        let mut movable = block.instructions(Filter::ALL).take_while(|&it| is_pure(editor, it));
        if successors.len() == 2
            && successors.iter().any(|&to| to < node)
            && matches!(branch.operand(0).operator(), Some(Opcode::ICmp | Opcode::FCmp))
            && movable.any(|inst| inst.opcode() == Opcode::Gep)
        {
            editor.set_operand(*branch, 0, editor.before(branch).opaque(branch.operand(0)));
        }
    }
}

fn has_many_paths(editor: &Editor, function: Function) -> bool {
    let graph = Flow::of(editor, function).graph;
    let mut paths = vec![1u64; graph.len()];
    (0..graph.len()).any(|node| {
        let earlier = graph.predecessors[node].iter().filter(|&&from| from < node);
        paths[node] = earlier.map(|&from| paths[from]).sum::<u64>().max(1);
        paths[node] > MAX_PATHS
    })
}

/// Nested control flow says all that the tokens do.
fn drop_tokens(editor: &Editor, function: Function) {
    let is_token = |call: &Inst| matches!(editor.intrinsic(*call), Some(Intrinsic::Token(_)));
    let tokens: Vec<Inst> = function.instructions(Filter::CALLS).filter(is_token).collect();
    let users = tokens.iter().flat_map(|token| token.users()).filter_map(Value::as_inst);
    for user in users.filter(|user| !is_token(user)).collect::<Vec<_>>() {
        editor.replace(user, *editor.before(user).copy_without_token(user));
    }
    editor.erase_group(&tokens);
}
