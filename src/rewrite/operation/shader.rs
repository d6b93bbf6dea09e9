//! The operations of shader languages that a back end gets wrong. A position of a bit is a 32-bit word.

use crate::ir::intrinsics::{Math, Native};
use crate::rewrite::formula::{Sign, Term};

/// The formula for what [`faulty_native`](crate::analysis::legality::faulty_native) has found.
pub fn native<'f>(operation: Native, operands: &[Term<'f>]) -> Option<Term<'f>> {
    let zeros = |math, x: Term<'f>, zero_is_poison| {
        x.math(math, &[x.formula.term(x.formula.builder.bool(zero_is_poison))])
    };
    let highest = |x| highest_bit_from(x, zeros(Math::LeadingZeros, x, false));
    Some(match (operation, operands) {
        (Native::SpirvLowestBit, &[x]) => lowest_bit_from(x, zeros(Math::TrailingZeros, x, true)),
        (Native::SpirvHighestBit, &[x]) => highest(x),
        (Native::SpirvHighestSignedBit, &[x]) => highest(x ^ x.sign_fill()),
        (Native::SpirvSignedByteDot, &[sum, x, y]) => dot_of_bytes(Sign::Signed, x, y, sum),
        (Native::SpirvUnsignedByteDot, &[sum, x, y]) => dot_of_bytes(Sign::Unsigned, x, y, sum),
        _ => return None,
    })
}

/// -1 for zero.
pub fn lowest_bit_from<'f>(x: Term<'f>, trailing_zeros: Term<'f>) -> Term<'f> {
    x.ne(0).select(trailing_zeros.with_bits(32), -1)
}

/// -1 for zero, in which every bit is a leading zero.
pub fn highest_bit_from<'f>(x: Term<'f>, leading_zeros: Term<'f>) -> Term<'f> {
    let zeros = leading_zeros.with_bits(32);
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
