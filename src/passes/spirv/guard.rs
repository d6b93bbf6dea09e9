//! `spirv-guard`: keeps the back end's own passes from spoiling a shader that is ready for it.
//!
//! - CodeGenPrepare removes a merge block that is empty, so each gets a call that emits nothing.
//! - The back end spills every value that crosses a block, and in an `optnone` function leaves it
//!   spilled, even a handle. So no function is `optnone`.
//! - For each loop with a convergence token it walks every path to the end of the function. Where
//!   that would take long, the tokens go. Nested control flow says the same, and the back end would
//!   drop them next.

use crate::analysis::flow::Flow;
use crate::ir::intrinsics::{Intrinsic, Native};
use crate::ir::{Editor, Filter, Function, Inst, Opcode, Pass};
use crate::target::Faults;

const MAX_PATHS: u64 = 1 << 10;

pub fn run(pass: &mut Pass) {
    if pass.target().faults.contains(Faults::MISNESTS_BRANCHES) {
        pass.edit_functions(|_, _| true, guard);
    }
}

fn guard(editor: &Editor, function: Function) {
    editor.set_flag(function, "optnone", false);
    let flow = Flow::of(editor, function);
    let mut paths = vec![1u64; flow.graph.len()];
    for (node, block) in flow.blocks.iter().enumerate() {
        let earlier = || flow.graph.predecessors[node].iter().filter(|&&from| from < node);
        paths[node] = earlier().fold(0u64, |sum, &from| sum.saturating_add(paths[from])).max(1);
        let first = editor.start_of(*block);
        if earlier().count() > 1
            && first.opcode() == Opcode::Br
            && flow.graph.successors[node].len() == 1
        {
            editor.before(first).intrinsic(Native::SideEffect, &[], editor.module.void(), &[]);
        }
    }
    if paths.iter().any(|&count| count > MAX_PATHS) {
        let is_token = |call: &Inst| matches!(editor.intrinsic(*call), Some(Intrinsic::Token(_)));
        let tokens: Vec<Inst> = function.instructions(Filter::CALLS).filter(is_token).collect();
        for user in tokens
            .iter()
            .flat_map(|token| token.users())
            .filter_map(|user| user.as_inst())
            .collect::<Vec<_>>()
        {
            if !is_token(&user) {
                editor.replace(user, *editor.before(user).copy_without_token(user));
            }
        }
        editor.erase_group(&tokens);
    }
}
