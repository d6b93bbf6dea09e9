//! Rounding floats, to whole numbers and to narrower floats.

use crate::ir::intrinsics::Math;
use crate::ir::{Compare, Opcode, Type};
use crate::rewrite::formula::{Sign, Term};

/// All go by way of `trunc`. What that takes off is exact, and NaN for an infinity or a NaN, which
/// so stay as they are.
pub fn to_whole(math: Math, x: Term) -> Term {
    if math == Math::Trunc {
        return clear_fraction(x);
    }
    let whole = x.math(Math::Trunc, &[]);
    let fraction = (x - whole).math(Math::FAbs, &[]);
    let goes_away_from_zero = match math {
        Math::Floor => x.olt(whole),
        Math::Ceil => x.ogt(whole),
        Math::Round => fraction.oge(0.5),
        _ => {
            let is_odd = (whole * 0.5).math(Math::Trunc, &[]).compare(Compare::ONE, whole * 0.5);
            fraction.ogt(0.5) | fraction.oeq(0.5) & is_odd
        }
    };
    goes_away_from_zero.select(whole + x.olt(0.0).select(x.like(-1.0), 1.0), whole)
}

fn clear_fraction(x: Term) -> Term {
    let (format, bits) = (x.format(), x.to_bits());
    let exponent = (x.magnitude_bits() >> format.fraction_bits) - format.bias;
    let whole_bits = exponent.math(Math::SMin, &[bits.like(format.fraction_bits)]);
    let cleared = bits & bits.like(-format.leading_one()).shift_right(Sign::Signed, whole_bits);
    x.with_pattern(exponent.slt(0).select(x.sign_bit(), cleared))
}

/// `modf`.
pub fn fraction_and_whole(x: Term) -> [Term; 2] {
    let whole = x.math(Math::Trunc, &[]);
    // An infinity has no fraction, though the difference would be NaN.
    let fraction = x.oeq(whole).select(x.like(0.0), x - whole);
    [fraction.math(Math::CopySign, &[x]), whole]
}

/// `fptrunc.round`. It rounds to nearest, and steps to the neighbour if that went the wrong way.
pub fn narrow<'f>(x: Term<'f>, result: Type, mode: &str) -> Option<Term<'f>> {
    // By way of the bits, or a driver would take narrowing and widening again for doing nothing.
    let magnitude =
        |float: Term<'f>| float.with_pattern(float.magnitude_bits()).cast(Opcode::FpExt, x.ty());
    let nearest = x.cast(Opcode::FpTrunc, result);
    let (exact, rounded, bits) = (magnitude(x), magnitude(nearest), nearest.to_bits());
    let toward_zero = bits - rounded.ogt(exact).with_bits(bits.bits());
    let away_from_zero = bits + rounded.olt(exact).with_bits(bits.bits());
    let goes_away = match mode.strip_prefix("round.")? {
        "tonearest" => return Some(nearest),
        "towardzero" => return Some(nearest.with_pattern(toward_zero)),
        "upward" => x.ogt(0.0),
        "downward" => x.olt(0.0),
        "tonearestaway" => {
            let [below, above] =
                [toward_zero, away_from_zero].map(|bits| magnitude(nearest.with_pattern(bits)));
            (exact - below).oeq(above - exact) | rounded.ogt(exact)
        }
        _ => return None,
    };
    Some(nearest.with_pattern(goes_away.select(away_from_zero, toward_zero)))
}
