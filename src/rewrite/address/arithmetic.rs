//! Computes [`Offset`]s at run time.

use crate::analysis::pointer::offset::{Offset, Term};

use crate::ir::{Builder, Constant, Editor, InBounds, Inst, Opcode, Type, Value};

/// The value of an offset in `ty`, wrapping.
pub fn emit(builder: &Builder, offset: &Offset, ty: Type) -> Value {
    let product = |term: &Term| {
        // An index that was widened only to be narrowed again is taken as it was.
        let is_undone = |cast: &Inst| {
            matches!(cast.opcode(), Opcode::ZExt | Opcode::SExt)
                && term.shift == 0
                && cast.ty().integer_bits() > ty.integer_bits()
        };
        let index = match term.index.as_inst().filter(is_undone) {
            Some(cast) => builder.resize(cast.opcode(), cast.operand(0), ty),
            None => builder.resize(
                Opcode::SExt,
                builder.binary_const(Opcode::AShr, term.index, term.shift.into()),
                ty,
            ),
        };
        builder.binary_const(Opcode::Mul, index, term.scale)
    };
    let sum =
        offset.terms.iter().map(product).reduce(|sum, term| builder.binary(Opcode::Add, sum, term));
    sum.map_or_else(
        || Constant::int(ty, offset.constant),
        |sum| builder.binary_const(Opcode::Add, sum, offset.constant),
    )
}

/// The address `offset` on from `pointer`, by a GEP for each term so that it can be read back.
pub fn advance(builder: &Builder, pointer: Value, offset: &Offset, ty: Type) -> Value {
    let byte = builder.editor.module.int(8);
    let step =
        |pointer, size: u64, index| builder.gep(byte.array(size), pointer, &[index], InBounds::No);
    let start = if offset.constant == 0 {
        pointer
    } else {
        step(pointer, 1, Constant::int(ty, offset.constant))
    };
    offset.terms.iter().fold(start, |pointer, &term| {
        let (mut steps, size) = (Offset::default(), term.scale.unsigned_abs());
        steps.add_term(term);
        step(pointer, size, emit(builder, &steps.take_steps(size), ty))
    })
}

/// An offset as a GEP index, if that takes no instruction.
pub fn as_index(editor: &Editor, offset: &Offset) -> Option<Value> {
    match offset.terms[..] {
        [] => Some(Constant::int(
            editor.module.int(if i32::try_from(offset.constant).is_ok() { 32 } else { 64 }),
            offset.constant,
        )),
        [Term { index, shift: 0, scale: 1, .. }] if offset.constant == 0 => Some(index),
        _ => None,
    }
}
