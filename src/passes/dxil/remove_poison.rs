//! `dxil-remove-poison`: removes what stands for undefined behaviour, which DXIL cannot express.
//!
//! ```llvm
//! %f = freeze i32 %x
//! %s = select i1 %c, i32 %f, i32 poison
//! %r = sub i32 undef, %s
//! ; becomes
//! %r = sub i32 0, %x
//! ```
//!
//! Afterwards there is no `freeze` and no `unreachable`, and a number is undefined only where it is
//! passed on unread: in a phi, a store, a vector under construction or a target's own intrinsic.
//!
//! In DXIL every result is some fixed value, so a `freeze` has nothing to do. Under LLVM's rules it
//! has, so this pass must be the last.

use crate::ir::intrinsics::{self, Intrinsic};
use crate::ir::{Constant, Editor, Filter, Inst, Opcode, Pass, Value};
use crate::rewrite::repeats::{self, Simplify};

const CANDIDATES: Filter =
    Filter::of(&[Opcode::Freeze, Opcode::Unreachable]).or(Filter::UNDEFINED).or(Filter::VECTORS);

pub fn run(pass: &mut Pass) {
    if pass.target().has_poison || pass.lacks(CANDIDATES) {
        return;
    }
    let has_work = |editor: &Editor, inst: Inst| {
        matches!(inst.opcode(), Opcode::Freeze | Opcode::Unreachable)
            || undefined_operands(editor, inst).next().is_some()
    };
    pass.edit_functions(
        |editor, function| function.instructions(CANDIDATES).any(|inst| has_work(editor, inst)),
        |editor, function| {
            editor
                .instructions_in_order(function, CANDIDATES)
                .into_iter()
                .for_each(|inst| rewrite(editor, inst));
            repeats::share(editor, function, Simplify::Yes);
        },
    );
}

fn rewrite(editor: &Editor, inst: Inst) {
    if inst.opcode() == Opcode::Select
        && let Some(undefined) = (1..=2).find(|&side| inst.operand(side).is_undefined())
    {
        return editor.replace(inst, defined(inst.operand(3 - undefined), 0));
    }
    for index in undefined_operands(editor, inst).collect::<Vec<_>>() {
        // The validator refuses a division by zero.
        let number = i64::from(inst.opcode().can_trap() && index == 1);
        editor.set_operand(*inst, index, defined(inst.operand(index), number));
    }
    match inst.opcode() {
        Opcode::Freeze => editor.replace(inst, defined(inst.operand(0), 0)),
        Opcode::Unreachable => {
            let result =
                Some(inst.function().return_type()).filter(|&ty| ty != editor.module.void());
            editor.before(inst).ret(result.map(Constant::zero));
            editor.erase(inst);
        }
        _ => {}
    }
}

pub(super) fn undefined_operands(editor: &Editor, inst: Inst) -> impl Iterator<Item = usize> {
    (0..inst.operand_count()).filter(move |&index| {
        let operand = inst.operand(index);
        operand.ty().scalar().is_number()
            && defined(operand, 0) != operand
            && is_read(editor, inst, index)
    })
}

fn is_read(editor: &Editor, inst: Inst, index: usize) -> bool {
    match inst.opcode() {
        Opcode::Phi | Opcode::Shuffle => false,
        Opcode::Store | Opcode::InsertElement => index != 0,
        Opcode::Call => {
            matches!(editor.intrinsic(inst), Some(Intrinsic::LaneWise(_)))
                || !inst.callee().is_some_and(|callee| intrinsics::is_operation(&callee.name()))
        }
        _ => true,
    }
}

/// `value` with `number` wherever it is undefined.
fn defined(value: Value, number: i64) -> Value {
    let ty = value.ty();
    match value {
        _ if value.is_undefined() && number == 0 => Constant::zero(ty),
        _ if value.is_undefined() => Constant::int(ty, number),
        _ if ty.is_vector() && value.is_compound_constant() && !value.is_expression() => {
            let lanes: Vec<Value> = value.operands().map(|lane| defined(lane, number)).collect();
            Constant::composite(ty, &lanes)
        }
        _ => value,
    }
}
