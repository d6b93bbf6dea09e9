//! HLSL's functions of floats that take more than a line.
//!
//! Where HLSL's definition differs from the C library's, these follow HLSL as DXC compiles it, so
//! that a test on a CPU sees what a GPU would compute.

use std::f64::consts::{FRAC_PI_2, PI};

use super::number::{abs, clamp, min};
use crate::ir::Opcode;
use crate::ir::intrinsics::Math;
use crate::rewrite::formula::{Sign, Term};
use crate::rewrite::operation::{Format, float_type};

const HALF_SIGN: i64 = 0x8000;
const SMALLEST_NORMAL_HALF: f64 = 1.0 / (1 << 14) as f64;
/// The subnormal halves are the multiples of this.
const SMALLEST_HALF: f64 = 1.0 / (1 << 24) as f64;
/// How far the fields of a `float` lie above those of a `half`.
const EXTRA_FRACTION_BITS: i64 = Format::FLOAT.fraction_bits - Format::HALF.fraction_bits;
/// How much more a `float` adds to its exponent than a `half` does.
const EXTRA_BIAS: i64 = Format::FLOAT.bias - Format::HALF.bias;

/// The float that has these 16, 32 or 64 bits.
pub fn from_bits(bits: Term) -> Term {
    bits.cast(Opcode::BitCast, float_type(bits, bits.bits()))
}

/// HLSL has these functions only up to single precision. DXC calls them on doubles all the same
/// where the operand is made of literals.
pub fn transcendental(math: Math, x: Term) -> Term {
    let narrow = x.cast(Opcode::FpTrunc, float_type(x, x.bits().min(32)));
    narrow.intrinsic(math, &[]).cast(Opcode::FpExt, x.ty())
}

/// The fraction and the whole part.
pub fn modf(x: Term) -> [Term; 2] {
    let whole = x.intrinsic(Math::Trunc, &[]);
    [x - whole, whole]
}

/// Not the exact remainder: it starts from the rounded quotient.
pub fn fmod<'f>(x: Term<'f>, y: Term<'f>) -> Term<'f> {
    modf(x / y)[0] * y
}

/// NaN for a negative base, except in a square.
pub fn pow<'f>(base: Term<'f>, power: Term<'f>) -> Term<'f> {
    if power.value == power.like(2.0).value {
        return base * base;
    }
    transcendental(Math::Exp2, transcendental(Math::Log2, base) * power)
}

pub fn atan2<'f>(y: Term<'f>, x: Term<'f>) -> Term<'f> {
    let is_downwards = y.olt(0.0);
    let turn = |angle: f64| is_downwards.select(y.like(-angle), angle);
    let slope = transcendental(Math::Atan, y / x);
    let angle = x.olt(0.0).select(slope + turn(PI), slope);
    x.oeq(0.0).select(turn(FRAC_PI_2), angle)
}

pub fn smoothstep<'f>(low: Term<'f>, high: Term<'f>, x: Term<'f>) -> Term<'f> {
    let t = clamp((x - low) / (high - low), 0.0, 1.0);
    t * (t * (t.like(3.0) - t * 2.0))
}

/// A mantissa from a half up to one, which loses the sign, and the exponent as a float.
pub fn frexp(x: Term) -> [Term; 2] {
    let (format, bits, is_zero) = (x.format(), x.to_bits(), x.oeq(0.0));
    let one_half = x.like(0.5).to_bits();
    let mantissa = from_bits(bits & bits.low_bits(format.fraction_bits) | one_half);
    let exponent =
        ((bits & format.infinity()) - one_half).shift_right(Sign::Signed, format.fraction_bits);
    [mantissa, exponent.cast(Opcode::SiToFp, x.ty())].map(|it| is_zero.select(x.like(0.0), it))
}

pub fn is_finite(x: Term) -> Term {
    abs(x).olt(f64::INFINITY)
}

pub fn is_normal(x: Term) -> Term {
    let (smallest, size) = (from_bits(x.to_bits().like(x.format().leading_one())), abs(x));
    size.oge(smallest) & size.olt(f64::INFINITY)
}

pub fn join_double<'f>(low: Term<'f>, high: Term<'f>) -> Term<'f> {
    from_bits(low.to_bits().with_bits(64) | high.to_bits().with_bits(64) << 32)
}

/// The low and the high word.
pub fn split_double(x: Term) -> [Term; 2] {
    [x.to_bits(), x.to_bits() >> 32].map(|bits| bits.with_bits(32))
}

/// `f16tof32`. It is written with 32-bit types, since a shader that calls it may have no others.
pub fn from_half_bits(word: Term) -> Term {
    let (word, infinity) = (word.to_bits(), Format::HALF.infinity());
    let (size, exponent) = (word & (HALF_SIGN - 1), word & infinity);
    let moved = size << EXTRA_FRACTION_BITS;
    let normal = moved + (EXTRA_BIAS << Format::FLOAT.fraction_bits);
    let subnormal = (size.cast(Opcode::UiToFp, float_type(word, 32)) * SMALLEST_HALF).to_bits();
    let finite = exponent.eq(0).select(subnormal, normal);
    let size = exponent.eq(infinity).select(moved | Format::FLOAT.infinity(), finite);
    from_bits(size | (word & HALF_SIGN) << 16)
}

/// `f32tof16`. Direct3D rounds towards zero, so no finite number becomes infinite.
pub fn to_half_bits(x: Term) -> Term {
    const LARGEST_HALF: f64 = 65504.0;
    const QUIET_NAN: i64 = 0x7e00;
    let size = abs(x);
    let limited = min(size, LARGEST_HALF);
    let normal =
        (limited.to_bits() >> EXTRA_FRACTION_BITS) - (EXTRA_BIAS << Format::HALF.fraction_bits);
    // This is poison for a large number, but then it is not chosen.
    let subnormal = (limited * SMALLEST_HALF.recip()).cast(Opcode::FpToUi, normal.ty());
    let finite = limited.olt(SMALLEST_NORMAL_HALF).select(subnormal, normal);
    let special = x.is_nan().select(finite.like(QUIET_NAN), Format::HALF.infinity());
    size.olt(f64::INFINITY).select(finite, special) | x.to_bits() >> 16 & HALF_SIGN
}
