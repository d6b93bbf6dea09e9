//! A row of bits that lie in several values, from which any span can be read.
//!
//! Truncating, extending, shifting by a constant, bitcasting, loading and storing are all the same
//! job: the bits stay, and only their division into values changes.

use super::words::{Padding, Words, pad};
use crate::ir::{Opcode, Type, Value};
use crate::rewrite::formula::{Formula, Sign, Term};

/// `bits` bits of the row from `start` on, in the low bits of `term`. Its higher bits are zero, or
/// else fall beyond what is read.
struct Part<'f> {
    term: Term<'f>,
    start: i64,
    bits: i64,
}

/// The parts are in order, from the lowest bit. Below them are zeros.
pub struct BitString<'f> {
    parts: Vec<Part<'f>>,
    /// Whether the sign of the last part goes on above it, or zeros do.
    sign: Sign,
}

/// Where each lane of `ty` starts when the whole is read as one integer.
fn lane_starts(words: &Words, ty: Type) -> impl Iterator<Item = i64> {
    let (layout, lanes) = (words.editor.layout, ty.lanes().unwrap_or(1) as i64);
    let bits = layout.bits(ty.scalar()) as i64;
    (0..lanes).map(move |lane| bits * if layout.is_big_endian() { lanes - 1 - lane } else { lane })
}

impl<'f> BitString<'f> {
    /// Each value comes with its start and its number of bits.
    pub fn new(parts: impl Iterator<Item = (Term<'f>, (i64, i64))>, sign: Sign) -> Self {
        let mut parts: Vec<Part> =
            parts.map(|(term, (start, bits))| Part { term, start, bits }).collect();
        parts.sort_by_key(|part| part.start);
        Self { parts, sign }
    }

    /// The bits of an integer, or of each lane of a vector side by side, extended by `padding`.
    pub fn of_integer(words: &Words, formula: &'f Formula, value: Value, padding: Padding) -> Self {
        let parts =
            words.of(formula, value, padding).into_iter().zip(words.shape(value.ty()).spans());
        Self::new(parts, Sign::signed_if(padding == Padding::Sign))
    }

    /// The bits of all lanes of a value, end to end.
    pub fn of_lanes(
        words: &Words,
        formula: &'f Formula,
        value: Value,
        padding: Padding,
        poison: PoisonLanes,
    ) -> Self {
        let (ty, shape) = (value.ty(), words.shape(value.ty()));
        let held = match poison {
            PoisonLanes::Kept => words.of(formula, value, padding),
            PoisonLanes::Frozen => {
                let any = words.of(formula, value, Padding::Any).into_iter().zip(shape.spans());
                any.map(|(word, (_, bits))| pad(word.freeze(), word.bits() - bits, padding))
                    .collect()
            }
        };
        let parts = held.into_iter().zip(shape.spans()).flat_map(|(word, (offset, bits))| {
            let lanes = formula.builder.lanes(word.value).into_iter().zip(lane_starts(words, ty));
            lanes.map(move |(lane, start)| (formula.term(lane).to_bits(), (start + offset, bits)))
        });
        Self::new(parts, Sign::Unsigned)
    }

    /// The words of an integer of type `ty` that starts at bit `start`.
    pub fn to_integer(&self, words: &Words, ty: Type, start: i64) -> Vec<Term<'f>> {
        let shape = words.shape(ty);
        shape
            .spans()
            .map(|(offset, bits)| self.read(start + offset, bits, shape.word_bits))
            .collect()
    }

    /// The inverse of [`Self::of_lanes`].
    pub fn to_lanes(&self, words: &Words, ty: Type) -> Vec<Term<'f>> {
        let (formula, shape) = (self.parts[0].term.formula, words.shape(ty));
        let word_type = if words.is_odd(ty) { words.word_type(ty) } else { ty };
        let word = |(offset, bits)| {
            let lane = |start| {
                self.read(start + offset, bits, shape.word_bits)
                    .cast(Opcode::BitCast, word_type.scalar())
            };
            let lanes: Vec<Value> = lane_starts(words, ty).map(|start| lane(start).value).collect();
            formula.term(formula.builder.assemble(ty, &lanes))
        };
        shape.spans().map(word).collect()
    }

    /// An integer of `width` bits, of which the lowest `bits` are those from `start` on.
    pub fn read(&self, start: i64, bits: i64, width: i64) -> Term<'f> {
        let last = self.parts.len() - 1;
        let mut first = self.parts.partition_point(|part| part.start + part.bits <= start);
        if self.sign == Sign::Signed {
            first = first.min(last);
        }
        let overlapping = (first..=last).take_while(|&at| self.parts[at].start < start + bits);
        let placed = overlapping.map(|at| {
            let sign = if at == last { self.sign } else { Sign::Unsigned };
            place(self.parts[at].term, sign, self.parts[at].start - start, width)
        });
        let model = self.parts[0].term;
        placed
            .reduce(|lower, part| lower | part)
            .unwrap_or_else(|| model.formula.constant(model.int_type(width), 0))
    }
}

/// A lane that is poison spoils all that is read together with it, unless it is frozen.
#[derive(Clone, Copy)]
pub enum PoisonLanes {
    Frozen,
    Kept,
}

/// `part` as an integer of `width` bits, moved up by `distance`, or down if that is negative.
fn place(part: Term, sign: Sign, distance: i64, width: i64) -> Term {
    let (up, down) = (distance.max(0), (-distance).clamp(0, width.max(part.bits()) - 1));
    match (part.bits(), width) {
        (1, _) if up == 0 => part.resize(sign, width),
        (1, _) => {
            part.select(part.formula.constant(part.int_type(width), sign.pick(1, -1)) << up, 0)
        }
        (_, 1) => (part & part.bit(down)).ne(0),
        (bits, _) if bits < width => part.resize(sign, width).shift_right(sign, down) << up,
        _ => part.shift_right(sign, down).with_bits(width) << up,
    }
}
