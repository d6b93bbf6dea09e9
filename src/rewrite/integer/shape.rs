//! Which words hold an integer.

use crate::ir::Type;
use crate::rewrite::formula::Term;

/// An integer as words of one width, from the lowest. The last may have bits to spare.
#[derive(Clone, Copy)]
pub struct Shape {
    pub bits: i64,
    pub word_bits: i64,
}

impl Shape {
    /// Of an integer, or of each lane of a vector of them.
    pub fn of(ty: Type) -> Self {
        Self::with_bits(ty.scalar().integer_bits().expect("an integer type").into())
    }

    pub fn with_bits(bits: i64) -> Self {
        // An `i96` is mostly three values of 32 bits, and `i64` is an optional feature of shaders.
        Self { bits, word_bits: if bits < 32 || bits % 64 == 32 { 32 } else { 64 } }
    }

    /// For an integer that the target has.
    pub fn whole(bits: i64) -> Self {
        Self { bits, word_bits: bits }
    }

    /// Where each word starts in the integer, and how many of its bits that fills.
    pub fn spans(self) -> impl Iterator<Item = (i64, i64)> {
        let starts = (0..self.bits).step_by(self.word_bits as usize);
        starts.map(move |start| (start, self.word_bits.min(self.bits - start)))
    }

    pub fn spare_bits(self) -> i64 {
        (-self.bits).rem_euclid(self.word_bits)
    }

    /// The words of an integer, with zeros in the spare bits.
    pub fn split(self, whole: Term) -> Vec<Term> {
        self.spans().map(|(start, _)| (whole >> start).with_bits(self.word_bits)).collect()
    }

    pub fn join<'f>(self, words: &[Term<'f>]) -> Term<'f> {
        let parts =
            self.spans().zip(words).map(|((start, _), word)| word.with_bits(self.bits) << start);
        parts.reduce(|lower, part| part | lower).expect("there is a word")
    }
}
