//! Exponents, powers and roots.

use std::f64::consts::PI;

use super::floats::{self, float_type};
use super::integers::{clamp_to, negate_if};
use crate::ir::intrinsics::Math;
use crate::ir::{Opcode, Type};
use crate::rewrite::formula::{Sign, Term};

/// A float of the type of `model`. The exponent is that of a normal number.
pub fn power_of_two<'f>(model: Term<'f>, exponent: Term<'f>) -> Term<'f> {
    let format = model.format();
    model.with_pattern((exponent + format.bias).with_bits(model.bits()) << format.fraction_bits)
}

fn clamp(x: Term, least: i64, most: i64) -> Term {
    x.math(Math::SMin, &[x.like(most)]).math(Math::SMax, &[x.like(least)])
}

/// `ldexp`, as up to three products, of which only the last can round.
pub fn scale<'f>(x: Term<'f>, exponent: Term<'f>) -> Term<'f> {
    let mut rest = match exponent.bits() {
        ..=32 => exponent.resize(Sign::Signed, 32),
        _ => clamp_to(32, Sign::Signed, exponent),
    };
    rest = in_each_lane(rest, x);
    if x.bits() == 16 {
        // Three steps do not span the range of a half, but a float holds every product exactly.
        let wide = x.cast(Opcode::FpExt, float_type(x, 32));
        return (wide * power_of_two(wide, clamp(rest, -64, 64))).cast(Opcode::FpTrunc, x.ty());
    }
    let (format, mut scaled) = (x.format(), x);
    let (least, most) = (1 - format.bias, format.bias);
    for _ in 0..2 {
        // A step down stops short of the subnormal numbers, where it would round a first time.
        let down = rest.slt(least).select(rest.like(least + format.fraction_bits + 1), 0);
        let step = rest.sgt(most).select(rest.like(most), down);
        if !step.is_zero() {
            (scaled, rest) = (scaled * power_of_two(x, step), rest - step);
        }
    }
    scaled * power_of_two(x, clamp(rest, least, most))
}

/// A finite float other than zero, as an integer whose highest bit is where a normal number has its
/// leading one, and the exponent of that bit. Both are as wide as the float.
fn normalize(x: Term) -> [Term; 2] {
    let (format, magnitude) = (x.format(), x.magnitude_bits());
    let may_be_zero = x.formula.term(x.formula.builder.bool(false));
    let zeros = magnitude.math(Math::LeadingZeros, &[may_be_zero]);
    let shift = (zeros - (x.bits() - 1 - format.fraction_bits)).math(Math::SMax, &[zeros.like(0)]);
    let normal = magnitude << shift;
    let significand = normal & (format.leading_one() - 1) | format.leading_one();
    [significand, (normal >> format.fraction_bits) - shift - format.bias]
}

/// `frexp`.
pub fn fraction_and_exponent(x: Term, exponent_type: Type) -> [Term; 2] {
    let (format, [significand, exponent]) = (x.format(), normalize(x));
    let is_ordinary = (x.magnitude_bits() - 1).ult(format.infinity() - 1);
    // The leading one adds to the exponent, which makes that of one half.
    let fraction =
        x.with_pattern((significand + ((format.bias - 2) << format.fraction_bits)) | x.sign_bit());
    let bits = x.editor().layout.bits(exponent_type.scalar()) as i64;
    [
        is_ordinary.select(fraction, x),
        is_ordinary.select((exponent + 1).resize(Sign::Signed, bits), 0),
    ]
}

/// One bit of the root in each round, and one more to round by: a root is never halfway.
pub fn square_root(x: Term) -> Term {
    let (format, [significand, exponent]) = (x.format(), normalize(x));
    // Makes the exponent even, and room for the bit to round by.
    let start = [significand << ((exponent & 1) + 1), significand.like(0)];
    let [_, root] = x.formula.iterate(format.fraction_bits + 2, start, |round, [rest, root]| {
        let bit = root.like(2 * format.leading_one()) >> in_each_lane(round.with_bits(x.bits()), x);
        let trial = root + root + bit;
        let fits = rest.uge(trial);
        [fits.select(rest - trial, rest) << 1, fits.select(root | bit, root)]
    });
    let biased = exponent.shift_right(Sign::Signed, 1) + (format.bias - 1);
    let rounded = x.with_pattern(((root + 1) >> 1) + (biased << format.fraction_bits));
    let is_ordinary = (x.to_bits() - 1).ult(format.infinity() - 1);
    is_ordinary.select(rounded, x.olt(0.0).select(x.like(f64::NAN), x))
}

/// `value` with as many lanes as `model`, if it is a scalar.
fn in_each_lane<'f>(value: Term<'f>, model: Term<'f>) -> Term<'f> {
    match model.ty().lanes().filter(|_| !value.ty().is_vector()) {
        Some(lanes) => model.formula.term(model.formula.builder.vector(&vec![value.value; lanes])),
        None => value,
    }
}

/// `powi`, by squaring. A half goes through `float`, whose range holds the squares.
pub fn integer_power<'f>(x: Term<'f>, exponent: Term<'f>) -> Term<'f> {
    if x.bits() == 16 {
        return floats::through_float(Math::Powi, &[x, exponent]);
    }
    let power = match exponent.as_number() {
        Some(known) => {
            x.formula.inherit_flags();
            let squares = std::iter::successors(Some(x), |&square| Some(square * square));
            let bits = (0..64 - known.unsigned_abs().leading_zeros()).zip(squares);
            let factors = bits.filter(|(bit, _)| known.unsigned_abs() >> bit & 1 != 0);
            factors.map(|(_, square)| square).reduce(|a, b| a * b).unwrap_or(x.like(1.0))
        }
        None => {
            let start = [x.like(1.0), x, negate_if(exponent.slt(0), exponent)];
            x.formula.iterate(exponent.bits(), start, |_, [power, square, rest]| {
                [(rest & 1).eq(0).select(power, power * square), square * square, rest >> 1]
            })[0]
        }
    };
    exponent.slt(0).select(x.like(1.0) / power, power)
}

/// `sincospi`. Whole quarter turns come off exactly before the angle is multiplied by pi.
pub fn sine_and_cosine_of_half_turns(x: Term) -> [Term; 2] {
    let within_a_turn = x - (x * 0.5).math(Math::Trunc, &[]) * 2.0;
    let quarters = (within_a_turn * 2.0).math(Math::RoundEven, &[]);
    let angle = (within_a_turn - quarters * 0.5) * PI;
    let [sine, cosine] = [Math::Sin, Math::Cos].map(|math| angle.math(math, &[]));
    // An infinity or a NaN has no quadrant, and gives NaN in any.
    let quadrant =
        quarters.is_nan().select(x.like(0.0), quarters).cast(Opcode::FpToSi, x.int_type(32));
    [quadrant, quadrant + 1].map(|quadrant| {
        let magnitude = (quadrant & 1).eq(0).select(sine, cosine);
        (quadrant & 2).eq(0).select(magnitude, floats::negate(magnitude))
    })
}
