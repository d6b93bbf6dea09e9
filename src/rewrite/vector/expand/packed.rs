//! Loads and stores of vectors whose lanes share bytes, like `<8 x i1>`.
//!
//! In memory such a vector is the integer that it casts to, zero-extended to whole bytes. So it is
//! accessed as a vector of words, and cast.

use super::Expansion;
use crate::ir::{Access, AccessKind, Attachments, Builder, Constant, Opcode, Type, Value};
use crate::rewrite::memory::Place;

pub fn access(builder: &Builder, access: Access) -> Expansion {
    let (editor, ty) = (builder.editor, access.ty());
    let bytes = editor.layout.store_size(ty);
    // Bytes keep poison from spreading to a neighbour, but shaders hold bools in words and have no bytes.
    let word_bytes = if !editor.target.has_bytes && bytes.is_multiple_of(4) { 4 } else { 1 };
    let words = editor.module.int(8 * word_bytes as u32).vector((bytes / word_bytes) as usize);
    let place = Place { attachments: Attachments::Access, ..Place::of(builder, access) };
    if access.kind == AccessKind::Load {
        return Expansion::Value(convert(builder, place.load(builder, words), ty));
    }
    // One poison lane must not spoil the others in its word.
    place.store(builder, convert(builder, builder.freeze(access.stored()), words));
    Expansion::Nothing
}

/// A bitcast that adds or drops high bits, to or from words.
fn convert(builder: &Builder, value: Value, to: Type) -> Value {
    let (module, layout) = (builder.editor.module, builder.editor.layout);
    let (from_bits, to_bits) = (layout.bits(value.ty()), layout.bits(to));
    let packed = if from_bits < to_bits { value.ty() } else { to };
    let (lanes, lane_bits) = (packed.member_count() as usize, layout.bits(packed.element()));
    let spare_bits = from_bits.abs_diff(to_bits);
    if spare_bits == 0 {
        return builder.cast(Opcode::BitCast, value, to);
    }
    if !spare_bits.is_multiple_of(lane_bits) {
        let bits = builder.cast(Opcode::BitCast, value, module.int(from_bits as u32));
        return builder.cast(
            Opcode::BitCast,
            builder.resize(Opcode::ZExt, bits, module.int(to_bits as u32)),
            to,
        );
    }
    // Spare lanes need no integer of an odd width.
    let spare = (spare_bits / lane_bits) as usize;
    let first = if layout.is_big_endian() { spare } else { 0 };
    if from_bits < to_bits {
        let picks =
            (0..lanes + spare).map(|at| Some(at.checked_sub(first).unwrap_or(lanes).min(lanes)));
        return builder.cast(
            Opcode::BitCast,
            builder.shuffle(value, Constant::zero(packed), picks),
            to,
        );
    }
    let padded = builder.cast(Opcode::BitCast, value, packed.element().vector(lanes + spare));
    builder.swizzle(padded, first..first + lanes)
}
