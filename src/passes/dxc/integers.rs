//! HLSL's functions of integers that take more than a line. A position of a bit is a 32-bit word,
//! whatever it was found in.

use super::number::without_poison;
use crate::ir::intrinsics::Math;
use crate::rewrite::formula::{Sign, Term};

/// HLSL takes only the low bits of what it shifts by, where LLVM would give poison.
pub fn amount(bits: Term) -> Term {
    bits & (bits.bits() - 1)
}

/// -1 for zero.
pub fn lowest_bit(x: Term) -> Term {
    x.ne(0).select(without_poison(Math::TrailingZeros, x).with_bits(32), -1)
}

/// -1 for zero, in which every bit is a leading zero.
pub fn highest_bit(x: Term) -> Term {
    let zeros = without_poison(Math::LeadingZeros, x).with_bits(32);
    zeros.like(x.bits() - 1) - zeros
}

/// The four bytes of a word from the lowest, each as a word.
pub fn bytes(word: Term, sign: Sign) -> [Term; 4] {
    let word = word.to_bits().with_bits(32);
    [0, 8, 16, 24].map(|start| match sign {
        Sign::Unsigned if start < 24 => word >> start & 0xff,
        _ => (word << (24 - start)).shift_right(sign, 24),
    })
}

pub fn dot_of_bytes<'f>(sign: Sign, x: Term<'f>, y: Term<'f>, start: Term<'f>) -> Term<'f> {
    let pairs = bytes(x, sign).into_iter().zip(bytes(y, sign));
    pairs.fold(start.with_bits(32), |sum, (x, y)| sum + x * y)
}
