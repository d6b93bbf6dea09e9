//! Loads and stores, as accesses of 8, 16, 32 and 64 bits that touch the same bytes.

use super::Shape;
use super::bit_string::{BitString, PoisonLanes};
use super::words::{Padding, Words};
use crate::ir::{Access, Attachments, Editor, Opcode, Type, Value};
use crate::rewrite::formula::{Formula, Sign, Term};
use crate::rewrite::memory::Place;
use crate::target::Addressing;

/// Whether an access is of one byte that an `i32` holds. A target without `i8` is left with those,
/// for `legalize-addressing` to turn into accesses of what the storage holds.
pub fn is_byte_in_word(access: Access) -> bool {
    let is_word = |value: Value| value.ty().integer_bits() == Some(32);
    access.ty().integer_bits() == Some(8)
        && match access.inst.opcode() {
            Opcode::Load => {
                access.inst.users().all(|user| user.as_op(Opcode::ZExt).is_some() && is_word(user))
            }
            _ => match access.stored().as_op(Opcode::Trunc) {
                Some(truncation) => is_word(truncation.operand(0)),
                None => access.stored().is_constant(),
            },
        }
}

/// Whether an access is to a bool that is a variable of its own, on a target whose variables have
/// types. Those targets have such variables, and some are inputs that have no other form.
pub fn is_of_bool_variable(editor: &Editor, access: Access) -> bool {
    let pointer = access.pointer();
    editor.target.addressing == Addressing::Logical
        && (pointer.as_variable().is_some() || pointer.as_op(Opcode::Alloca).is_some())
        && pointer.stored_type().is_bool()
        && access.ty().is_bool()
}

/// One of the new accesses.
struct Chunk {
    place: Place,
    /// Where its bits are when all that is accessed is read as one integer.
    start: i64,
    bits: i64,
}

/// Whether the lanes of `ty` fill their bytes. Others share bytes, or leave bits over.
fn fills_bytes(words: &Words, ty: Type) -> bool {
    words.editor.layout.bits(ty.scalar()).is_multiple_of(8)
}

/// No chunk spans two lanes that have bytes of their own, so that poison stays in its lane.
fn chunks(words: &Words, formula: &Formula, access: Access) -> Vec<Chunk> {
    let (builder, layout, ty) = (&formula.builder, words.editor.layout, access.ty());
    let size = layout.store_size(ty);
    let unit = if fills_bytes(words, ty) { layout.store_size(ty.scalar()) } else { size };
    let largest = Shape::with_bits(8 * unit as i64).word_bits as u64 / 8;
    let whole = Place { attachments: Attachments::Access, ..Place::of(builder, access) };
    let (mut chunks, mut offset) = (Vec::new(), 0);
    while offset < size {
        let bytes = 1 << largest.min(unit - offset % unit).ilog2();
        let start = if layout.is_big_endian() { size - offset - bytes } else { offset };
        let place = whole.offset(builder, offset);
        words.editor.erase_if_unused(place.pointer);
        chunks.push(Chunk { place, start: 8 * start as i64, bits: 8 * bytes as i64 });
        offset += bytes;
    }
    chunks
}

fn keep_volatile(access: Access, part: Value) -> Value {
    part.as_inst()
        .filter(|_| access.is_volatile())
        .into_iter()
        .for_each(|part| part.make_volatile());
    part
}

pub fn load<'f>(words: &Words, formula: &'f Formula, access: Access) -> (Vec<Term<'f>>, Padding) {
    let load = |chunk: Chunk| {
        let loaded = chunk.place.load(&formula.builder, words.editor.module.int(chunk.bits as u32));
        let word = formula.term(keep_volatile(access, loaded)).with_bits(chunk.bits.max(32));
        (word, (chunk.start, chunk.bits))
    };
    let bits = BitString::new(chunks(words, formula, access).into_iter().map(load), Sign::Unsigned);
    let padding = if fills_bytes(words, access.ty()) { Padding::Zeros } else { Padding::Any };
    (bits.to_lanes(words, access.ty()), padding)
}

pub fn store(words: &Words, formula: &Formula, access: Access) {
    let (padding, poison) = match (fills_bytes(words, access.ty()), access.ty().is_vector()) {
        (true, _) => (Padding::Any, PoisonLanes::Kept),
        (false, false) => (Padding::Zeros, PoisonLanes::Kept),
        (false, true) => (Padding::Zeros, PoisonLanes::Frozen),
    };
    let bits = BitString::of_lanes(words, formula, access.stored(), padding, poison);
    for chunk in chunks(words, formula, access) {
        let part = bits.read(chunk.start, chunk.bits, chunk.bits.max(32)).with_bits(chunk.bits);
        keep_volatile(access, chunk.place.store(&formula.builder, part.value));
    }
    words.editor.erase(access.inst);
}
