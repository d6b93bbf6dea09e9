//! `expand-operations`: leaves only the operations that the target computes rightly.
//!
//! ```llvm
//! %r = call i32 @llvm.usub.sat.i32(i32 %a, i32 %b)
//! ; becomes, for Vulkan,
//! %most = call i32 @llvm.umax.i32(i32 %a, i32 %b)
//! %r = sub i32 %most, %b
//! ```
//!
//! Afterwards [`legality::has_operation`] holds for every instruction, or there is an error. Vectors
//! stay vectors. Memory intrinsics and those of the target that work are left alone. So are integer
//! widths: a formula may even compute in a wider one, for `legalize-integers` to split.

use crate::analysis::legality::{self, OPERATIONS};
use crate::ir::{Constant, Editor, Filter, Function, Inst, Opcode, Outcome, Pass, Refusal};
use crate::rewrite::operation;
use crate::rewrite::vector::expand;

pub fn run(pass: &mut Pass) {
    if !pass.target().has_every_operation() && !pass.lacks(OPERATIONS) {
        pass.rewrite_functions(
            |editor, function| {
                function.instructions(OPERATIONS).any(|inst| !legality::has_operation(editor, inst))
            },
            expand_in,
        );
    }
}

fn expand_in(editor: &Editor, function: Function) -> Outcome {
    let missing = || {
        editor.erase_unused();
        let mut missing = editor.instructions_in_order(function, OPERATIONS);
        missing.retain(|&inst| !legality::has_operation(editor, inst));
        missing
    };
    // What works across lanes comes first, since it becomes lane-wise operations that may be missing too.
    let mut has_taken_lanes = false;
    for inst in missing() {
        let Some(intrinsic) = editor.intrinsic(inst).filter(|_| !has_scalable(editor, inst)) else {
            continue;
        };
        let builder = editor.before(inst).with_math_flags_of(inst);
        if let Some(expansion) = expand::call(&builder, inst, intrinsic)? {
            expansion.replace(&builder, inst);
            has_taken_lanes = true;
        }
    }
    if has_taken_lanes {
        forward_lanes(editor, function);
    }
    missing().into_iter().for_each(|inst| operation::expand(editor, inst));
    missing().into_iter().for_each(|inst| editor.error(refusal(editor, inst)));
    Ok(())
}

fn has_scalable(editor: &Editor, inst: Inst) -> bool {
    legality::types_of(inst).any(|ty| editor.facts(ty).has_scalable)
}

/// Replaces an extract from a chain of inserts by the inserted scalar. A lane past the end is
/// poison, which SPIR-V cannot spell as an index.
fn forward_lanes(editor: &Editor, function: Function) {
    /// Bounds the cost. No target has a longer vector.
    const LONGEST_CHAIN: usize = 16;
    for extract in editor.instructions_in_order(function, Filter::of(&[Opcode::ExtractElement])) {
        if extract.constant_lane()
            >= Some(extract.operand(0).ty().lanes().map_or(u64::MAX, |lanes| lanes as u64))
        {
            editor.replace(extract, Constant::poison(extract.ty()));
            continue;
        }
        let source = |inst: &Inst| {
            inst.operand(0).as_op(Opcode::InsertElement).filter(|it| it.constant_lane().is_some())
        };
        let mut inserts = std::iter::successors(source(&extract), source).take(LONGEST_CHAIN);
        if let Some(insert) =
            inserts.find(|insert| insert.constant_lane() == extract.constant_lane())
        {
            editor.replace(extract, insert.operand(1));
        }
    }
}

fn refusal(editor: &Editor, inst: Inst) -> Refusal {
    let message = match (legality::odd_float(editor, inst), inst.callee()) {
        (Some(ty), _) => format!("the target has no {}; use float or double", ty.scalar()),
        (_, callee) => {
            let name = callee.map_or(inst.opcode().text().to_owned(), |callee| callee.name());
            format!("the target has no {name}, and no exact way to compute it")
        }
    };
    Refusal::new(*inst, message)
}
