//! `spirv-structurize`: nests the control flow of a shader, which the back end often fails to do.
//!
//! ```llvm
//! entry: br i1 %a, label %second, label %else
//! second: br i1 %b, label %then, label %else      ; if (a && b) ... else ...
//! ```
//!
//! Here both edges to `%else` record that they go there, and it stands under a test of that record
//! after the two ifs have ended. Afterwards each if and switch has a merge block of its own, each
//! loop leaves at its one latch, and there is one return. Nested code stays as it is.

use crate::passes::prepare_shader;
use std::sync::Mutex;

use crate::analysis::flow::Flow;
use crate::analysis::flow::dominators::Dominators;
use crate::analysis::flow::loops::Loops;
use crate::analysis::flow::structure::{self, Added, Ending, MAX_DEPTH, Plan};
use crate::ir::intrinsics::{Intrinsic, Token};
use crate::ir::{
    Attachments, Block, Builder, Compare, Constant, Editor, Filter, Function, Inst, Map, Opcode,
    Outcome, Pass, Refusal, Set, Stock, Value,
};
use crate::target::Faults;

const BRANCHES: Filter = Filter::of(&[Opcode::Br, Opcode::Switch]);

struct Shape {
    flow: Flow,
    dominators: Dominators,
    loops: Loops,
}

pub fn run(pass: &mut Pass) {
    if !pass.target().faults.contains(Faults::MISNESTS_BRANCHES) || pass.lacks(BRANCHES) {
        return;
    }
    prepare_shader::make_reducible(pass);
    let changed = Mutex::new(Set::default());
    let changed = || changed.lock().expect("a panic ends the process");
    pass.rewrite_functions(
        |_, function| function.has_plain_branches(),
        |editor, function| {
            let is_changed = nest(editor, function)?;
            changed().extend(is_changed.then(|| function.name()));
            Ok(())
        },
    );
    // The record, and each value that crosses a new edge, went through a variable.
    pass.run_on_functions(Stock::PromoteAllocas, |_, it| changed().contains(&it.name()));
}

impl Shape {
    fn of(editor: &Editor, function: Function) -> Option<Self> {
        let flow = Flow::of(editor, function);
        let dominators = Dominators::of(&flow.graph);
        // A wave operation before a `break` still counts the rounds of its loop.
        let token_users = |header: usize| {
            let is_token =
                |call: &Inst| editor.intrinsic(*call) == Some(Intrinsic::Token(Token::Loop));
            let tokens = flow.blocks[header].instructions(Filter::CALLS).filter(is_token);
            let users = tokens.flat_map(|token| token.users()).filter_map(Value::as_inst);
            users.filter_map(|user| flow.numbers.get(&user.block()).copied()).collect()
        };
        let loops = Loops::of(&flow.graph, &dominators, token_users)?;
        Some(Self { flow, dominators, loops })
    }

    /// The last block before `node` that every path to it passes once, even in a loop that it follows.
    fn gate(&self, node: usize) -> Block {
        let parent = self.dominators.parent(node);
        self.flow.blocks[self.loops.last_left(parent, node).unwrap_or(parent)]
    }
}

/// Says whether anything had to change.
fn nest(editor: &Editor, function: Function) -> Outcome<bool> {
    let refuse = |message: String| Refusal::new(*function, message);
    let shape = Shape::of(editor, function)
        .ok_or_else(|| refuse("a loop can be entered in more than one place".into()))?;
    let ending = |node: usize| match shape.flow.blocks[node].terminator().opcode() {
        Opcode::Ret => Ending::Return,
        _ => Ending::Unreachable,
    };
    let plan = structure::plan(&shape.flow.graph, &shape.dominators, &shape.loops, &ending)
        .ok_or_else(|| {
            refuse(format!(
                "its branches nest more than {MAX_DEPTH} deep, which SPIR-V does not allow"
            ))
        })?;
    if !plan.links.is_empty() {
        spill_values_that_leave_loops(editor, &shape, &plan);
        spill_phis(editor, &shape, &plan);
        apply(editor, &shape, &plan);
    }
    Ok(!plan.links.is_empty())
}

/// A variable that is set to poison at `gate`, so that the loops around `gate` need no phi for it.
fn variable(editor: &Editor, model: Value, gate: Block) -> Value {
    let builder = editor.before(editor.start_of(gate));
    let slot = builder.entry_alloca(model.ty());
    builder.store(Constant::poison(model.ty()), slot, slot.alignment());
    slot
}

/// A loop's new latch can be reached without passing the block that defines a value, so a value that is
/// used after the loop goes through a variable.
fn spill_values_that_leave_loops(editor: &Editor, shape: &Shape, plan: &Plan) {
    let Shape { flow, loops, .. } = shape;
    let changed: Set<usize> = plan.latches.iter().map(|&(header, _)| header).collect();
    let mut spills = Vec::new();
    for (node, block) in flow.blocks.iter().enumerate() {
        let Some(header) =
            loops.around(node).find(|&header| header != node && changed.contains(&header))
        else {
            continue;
        };
        for inst in block.instructions(Filter::ALL) {
            let leaves = |user: Inst, at: usize| {
                let place = user.place_of_use(at).block();
                user.operand(at) == *inst
                    && loops.around(flow.numbers[&place]).all(|other| other != header)
            };
            let mut seen = Set::default();
            let users = inst.users().filter(|&user| seen.insert(user)).filter_map(Value::as_inst);
            let uses = users.flat_map(|user| (0..user.operand_count()).map(move |at| (user, at)));
            let uses: Vec<(Inst, usize)> = uses.filter(|&(user, at)| leaves(user, at)).collect();
            spills.extend((!uses.is_empty()).then_some((inst, flow.blocks[header], uses)));
        }
    }
    for (inst, header, uses) in spills {
        let slot = variable(editor, *inst, header);
        editor.before(inst.block().terminator()).store(*inst, slot, slot.alignment());
        for (user, at) in uses {
            let builder = editor.before(user.place_of_use(at));
            user.redirect_operand(at, *builder.load(inst.ty(), slot, slot.alignment()));
        }
    }
}

fn spill_phis(editor: &Editor, shape: &Shape, plan: &Plan) {
    let Flow { blocks, graph, .. } = &shape.flow;
    let mut is_moved = vec![false; blocks.len()];
    for &((from, slot), to) in &plan.links {
        let old = graph.successors.get(from).and_then(|successors| successors.get(slot));
        old.into_iter()
            .chain([&to])
            .for_each(|&node| _ = is_moved.get_mut(node).map(|it| *it = true));
    }
    for (node, block) in blocks.iter().enumerate().filter(|&(node, _)| is_moved[node]) {
        let start = editor.before(editor.start_of(*block));
        for phi in block.instructions(Filter::of(&[Opcode::Phi])).collect::<Vec<_>>() {
            let slot = variable(editor, *phi, shape.gate(node));
            for (edge, value) in phi.operands().enumerate() {
                editor.before(phi.incoming_block(edge).terminator()).store(
                    value,
                    slot,
                    slot.alignment(),
                );
            }
            slot.take_name(*phi);
            editor.replace(phi, *start.load(phi.ty(), slot, slot.alignment()));
        }
    }
}

fn apply(editor: &Editor, shape: &Shape, plan: &Plan) {
    let (old, function) = (&shape.flow.blocks, shape.flow.blocks[0].function());
    let top = editor.before(function.entry().first());
    let result =
        function.return_type().is_sized().then(|| top.entry_alloca(function.return_type()));
    let record = top.entry_alloca(editor.module.int(32));
    record.set_name("next");
    let blocks: Vec<Block> =
        old.iter().copied().chain(plan.added.iter().map(|_| editor.add_block(function))).collect();
    let links: Map<_, Block> = plan.links.iter().map(|&(slot, to)| (slot, blocks[to])).collect();
    let records: Map<_, Value> =
        plan.records.iter().map(|&(slot, to)| (slot, top.i32(to as i64))).collect();
    for &(header, latch) in &plan.latches {
        editor.before(editor.start_of(old[header])).store(
            Constant::poison(record.stored_type()),
            record,
            4,
        );
        // Hints for unrolling stand on the edge back.
        let backs = shape.flow.graph.predecessors[header].iter().filter(|&&from| from >= header);
        backs.for_each(|&from| {
            editor.copy_metadata(
                *blocks[latch].terminator(),
                old[from].terminator(),
                Attachments::Loop,
            )
        });
    }
    for (node, block) in blocks.iter().enumerate() {
        let (last, link) = (block.terminator(), |slot| links.get(&(node, slot)).copied());
        let builder = || editor.before(last);
        let recorded = match [0, 1].map(|slot| records.get(&(node, slot)).copied()) {
            [Some(first), Some(second)] => {
                Some(builder().select(takes_first(&builder(), last), first, second))
            }
            [first, second] => first.or(second),
        };
        recorded.inspect(|&target| _ = builder().store(target, record, 4));
        let new = match (node.checked_sub(old.len()).map(|at| plan.added[at]), link(0).zip(link(1)))
        {
            (Some(Added::Test(wanted)), Some((then, otherwise))) => {
                let target = builder().load(record.stored_type(), record, 4);
                builder().branch_if(
                    builder().compare_const(Compare::EQ, *target, wanted as i64),
                    then,
                    otherwise,
                )
            }
            (Some(Added::Repeat), Some((then, otherwise))) => {
                builder().branch_if(builder().opaque(top.bool(true)), then, otherwise)
            }
            (Some(Added::Return), _) => builder().ret(
                result.map(|slot| *builder().load(slot.stored_type(), slot, slot.alignment())),
            ),
            _ => {
                let successors = block.successors().count();
                (0..successors)
                    .filter_map(|slot| Some((slot, link(slot)?)))
                    .for_each(|(slot, to)| editor.redirect_edge(last, slot, to));
                let is_idle =
                    successors == 2 && block.successors().next() == block.successors().nth(1);
                let Some(to) = link(0).filter(|_| successors == 0 || is_idle) else { continue };
                result
                    .filter(|_| last.opcode() == Opcode::Ret)
                    .inspect(|&slot| _ = builder().store(last.operand(0), slot, slot.alignment()));
                builder().branch(to)
            }
        };
        editor.copy_metadata(*new, last, Attachments::Loop);
        editor.erase(last);
    }
    editor.sort_blocks(function);
}

/// Whether a branch, or a switch of one case, takes its first edge.
fn takes_first(builder: &Builder, branch: Inst) -> Value {
    match branch.opcode() {
        Opcode::Switch => builder.compare(Compare::NE, branch.operand(0), branch.switch_case(0)),
        _ => branch.operand(0),
    }
}
