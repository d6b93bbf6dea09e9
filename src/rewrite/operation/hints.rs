//! Calls that a program can do without.

use crate::ir::intrinsics::Hint;
use crate::ir::{Constant, Editor, InBounds, Inst, Opcode};
use crate::rewrite::formula::{Sign, Term};
use crate::target::Addressing;

pub fn remove(editor: &Editor, call: Inst, hint: Hint) {
    let answer = match hint {
        _ if call.ty() == editor.module.void() => return editor.erase(call),
        Hint::Nothing => Constant::poison(call.ty()),
        Hint::Operand | Hint::Annotation => call.operand(0),
        Hint::One => Constant::int(call.ty(), 1),
        // An unknown size is zero as a lower bound, and all ones as an upper one.
        Hint::ObjectSize => {
            Constant::int(call.ty(), if call.operand(1).is_zero() { -1 } else { 0 })
        }
    };
    // A function may only have the name of one of OpenCL's conversions.
    if answer.ty() == call.ty() {
        editor.replace(call, answer);
    }
}

/// `ptrmask`, as a step from the pointer, which so stays one into the same object.
pub fn mask_pointer<'f>(pointer: Term<'f>, mask: Term<'f>) -> Option<Term<'f>> {
    let (formula, editor) = (pointer.formula, pointer.editor());
    (editor.target.addressing == Addressing::Physical).then(|| {
        let cleared = pointer.cast(Opcode::PtrToInt, mask.ty()) & !mask;
        let step = (mask.like(0) - cleared)
            .resize(Sign::Signed, editor.layout.index_bits(pointer.ty()).into());
        formula.term(formula.builder.gep(
            editor.module.int(8),
            pointer.value,
            &[step.value],
            InBounds::No,
        ))
    })
}
