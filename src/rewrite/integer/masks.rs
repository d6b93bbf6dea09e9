//! Computes on the bits of a mask in words, even if the target has an integer of its width: `i8` and
//! `i16` are optional features that the source did not ask for.

use super::{WORD_WIDTHS, connected, instructions, is_math, rewrite_only};
use crate::ir::{Editor, Inst, Opcode, Type};
use crate::rewrite::operation;

/// Whether `inst` is a bitcast between a vector of bools and anything else.
pub fn converts_mask(inst: Inst) -> bool {
    let is_mask = |ty: Type| ty.is_vector() && ty.element().is_bool();
    inst.opcode() == Opcode::BitCast && is_mask(inst.operand(0).ty()) != is_mask(inst.ty())
}

/// The integer that a bitcast makes of a mask, or a mask of.
pub fn integer_of(inst: Inst) -> Option<Type> {
    converts_mask(inst)
        .then(|| [inst.ty(), inst.operand(0).ty()].into_iter().find(|ty| ty.is_integer()))?
}

/// Removes those of these instructions of one function that cast between masks and integers of up to 64 bits, and rewrites
/// the arithmetic on those integers.
pub fn widen(editor: &Editor, instructions: &[Inst]) {
    let width =
        |cast: &Inst| integer_of(*cast).and_then(Type::integer_bits).filter(|&bits| bits <= 64);
    let mut casts: Vec<Inst> =
        instructions.iter().copied().filter(|cast| width(cast).is_some()).collect();
    casts.iter().for_each(|cast| editor.erase_if_unused(**cast));
    casts.retain(|cast| cast.is_used());
    casts.sort_by_key(width);
    let accepts = |inst: Inst| {
        is_math(editor, inst)
            || (inst.as_access().is_none() && instructions::applies(editor, WORD_WIDTHS, inst))
    };
    let mut chosen = Vec::new();
    for group in casts.chunk_by(|a, b| width(a) == width(b)) {
        let bits = width(&group[0]).expect("it was checked");
        let (calls, mut seeds): (Vec<Inst>, _) = connected(group, bits, accepts)
            .into_iter()
            .partition(|inst| inst.opcode() == Opcode::Call);
        calls.into_iter().for_each(|call| operation::expand(editor, call));
        seeds.retain(|inst| !inst.is_erased());
        chosen
            .extend(connected(&seeds, bits, |inst| inst.opcode() != Opcode::Call && accepts(inst)));
    }
    rewrite_only(editor, &chosen);
}
