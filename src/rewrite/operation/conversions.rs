//! Conversions that a target's casts cannot do.

use super::floats;
use super::integers::negate_if;
use crate::ir::intrinsics::{Conversion, Math};
use crate::ir::{Opcode, Type};
use crate::rewrite::formula::{Sign, Term};

/// OpenCL C's `convert_` functions. None if the types do not fit the name.
pub fn between_integers<'f>(
    how: Conversion,
    operands: &[Term<'f>],
    result: Type,
) -> Option<Term<'f>> {
    let &[mut x] = operands else { return None };
    let bits = i64::from(result.scalar().integer_bits()?);
    (x.ty().scalar().is_integer() && x.ty().lanes() == result.lanes()).then_some(())?;
    let from = Sign::signed_if(how.is_from_signed);
    if how.saturates {
        // The bits that hold a number's size, without its sign.
        let [has, fits] =
            [x.bits() - i64::from(how.is_from_signed), bits - i64::from(how.is_to_signed)];
        if fits < has {
            x = x.math(from.pick(Math::UMin, Math::SMin), &[x.low_bits(fits)]);
        }
        if how.is_from_signed && (fits < has || !how.is_to_signed) {
            let least = if how.is_to_signed { !x.low_bits(fits) } else { x.like(0) };
            x = x.math(Math::SMax, &[least]);
        }
    }
    Some(x.resize(from, bits))
}

/// `fptosi.sat` and `fptoui.sat`. The bounds are powers of two, so they are exact or infinite.
pub fn saturating(sign: Sign, x: Term, result: Type) -> Term {
    let cast = x.cast(sign.pick(Opcode::FpToUi, Opcode::FpToSi), result);
    let magnitude_bits = cast.bits() - sign.pick(0, 1);
    let (bound, most) = (2_f64.powi(magnitude_bits as i32), cast.low_bits(magnitude_bits));
    let capped = x.oge(bound).select(most, cast);
    match sign {
        Sign::Unsigned => x.ogt(0.0).select(capped, 0),
        Sign::Signed => x.ogt(-bound).select(capped, x.is_nan().select(most.like(0), !most)),
    }
}

/// `fptosi` or `fptoui` to more than 64 bits: the significand, shifted by the exponent.
pub fn float_to_wide(sign: Sign, x: Term, bits: i64) -> Term {
    let (format, pattern) = (x.format(), x.to_bits());
    let exponent = (x.magnitude_bits() >> format.fraction_bits) - format.bias;
    let significand = pattern & (format.leading_one() - 1) | format.leading_one();
    let small = significand >> (exponent.like(format.fraction_bits) - exponent);
    let large = significand.with_bits(bits) << (exponent - format.fraction_bits).with_bits(bits);
    let magnitude = exponent
        .sgt(format.fraction_bits)
        .select(large, exponent.slt(0).select(small.like(0), small).with_bits(bits));
    if sign == Sign::Signed { negate_if(pattern.slt(0), magnitude) } else { magnitude }
}

/// `sitofp` or `uitofp` from more than 64 bits: the highest 64 that matter, scaled.
pub fn wide_to_float(sign: Sign, x: Term, result: Type) -> Term {
    if sign == Sign::Signed {
        let magnitude = wide_to_float(Sign::Unsigned, negate_if(x.slt(0), x), result);
        return x.slt(0).select(floats::negate(magnitude), magnitude);
    }
    let (upper, may_be_zero) = ((x >> 64).with_bits(x.bits() - 64), x.formula.builder.bool(false));
    let zeros = upper.math(Math::LeadingZeros, &[x.formula.term(may_be_zero)]).with_bits(32);
    let dropped = zeros.like(upper.bits()) - zeros;
    let kept = x >> dropped.with_bits(x.bits());
    // The lowest bit stands for all that were dropped, so that a tie is still told from more.
    let is_inexact = (kept << dropped.with_bits(x.bits())).ne(x);
    let rounded = (kept.with_bits(64) | is_inexact.with_bits(64)).cast(Opcode::UiToFp, result);
    let greatest = dropped.like(rounded.format().bias);
    rounded * super::powers::power_of_two(rounded, dropped.math(Math::UMin, &[greatest]))
}
