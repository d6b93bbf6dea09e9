//! HLSL's functions of integers that take more than a line. A position of a bit is a 32-bit word,
//! whatever it was found in.

use super::number::without_poison;
use crate::ir::intrinsics::Math;
use crate::rewrite::formula::Term;
use crate::rewrite::operation::{highest_bit_from, lowest_bit_from};

/// HLSL takes only the low bits of what it shifts by, where LLVM would give poison.
pub fn amount(bits: Term) -> Term {
    bits & (bits.bits() - 1)
}

pub fn lowest_bit(x: Term) -> Term {
    lowest_bit_from(x, without_poison(Math::TrailingZeros, x))
}

pub fn highest_bit(x: Term) -> Term {
    highest_bit_from(x, without_poison(Math::LeadingZeros, x))
}
