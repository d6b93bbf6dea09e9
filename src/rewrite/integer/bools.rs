//! Arithmetic on `i1`, which targets hold as a bool that has only logic.

use crate::ir::intrinsics::{Intrinsic, Math};
use crate::ir::{Compare, Editor, Inst, Opcode};
use crate::rewrite::formula::{Formula, Term};

pub fn applies(inst: Inst) -> bool {
    use Opcode::*;
    match inst.opcode() {
        And | Or | Xor => false,
        // The SPIR-V back end would take true for 1.
        SiToFp => inst.operand(0).ty().scalar().is_bool(),
        ICmp => {
            inst.operand(0).ty().scalar().is_bool()
                && !inst.predicate().is_some_and(Compare::is_equality)
        }
        opcode => {
            (opcode.is_binary() || matches!(opcode, FpToUi | FpToSi | PtrToInt))
                && inst.ty().scalar().is_bool()
        }
    }
}

/// Whether a call computes on a bool as on a number, or converts to one.
pub fn is_in_intrinsic(editor: &Editor, call: Inst) -> bool {
    match editor.intrinsic(call) {
        Some(Intrinsic::LaneWise(Some(Math::FpToSiSat | Math::FpToUiSat))) => {
            call.ty().scalar().is_bool()
        }
        Some(Intrinsic::LaneWise(Some(_))) => call.operand(0).ty().scalar().is_bool(),
        _ => false,
    }
}

/// For an instruction that [`applies`].
pub fn as_logic<'f>(formula: &'f Formula) -> Term<'f> {
    use Opcode::*;
    let inst = formula.site;
    let [x, y] = [0, inst.operand_count() - 1].map(|side| formula.term(inst.operand(side)));
    match (inst.opcode(), inst.predicate()) {
        (_, Some(predicate)) => {
            // As a signed number, true is -1 and so the lesser.
            let is_less = [Compare::ULT, Compare::ULE].contains(&predicate.unsigned());
            let (lesser, greater) = if is_less != predicate.is_signed() { (x, y) } else { (y, x) };
            if predicate.is_strict() { !lesser & greater } else { !lesser | greater }
        }
        (Add | Sub, _) => x ^ y,
        (SiToFp, _) => x.select(formula.constant(inst.ty(), -1.0), 0.0),
        (Mul, _) => x & y,
        (URem | SRem, _) => x.like(0),
        (opcode @ (FpToUi | FpToSi | PtrToInt), _) => (x.cast(opcode, x.int_type(32)) & 1).ne(0),
        // One is the only divisor, and zero the only amount to shift by.
        _ => x,
    }
}
