//! Signs, classes and order of floats.

use crate::analysis::legality;
use crate::ir::intrinsics::Math;
use crate::ir::{Compare, Opcode, Type};
use crate::rewrite::formula::Term;
use crate::target::Operation;

/// How an IEEE float is laid out.
#[derive(Clone, Copy)]
pub struct Format {
    /// The bits of the significand that are stored, which are the lowest.
    pub fraction_bits: i64,
    /// Also the greatest exponent.
    pub bias: i64,
}

impl Format {
    pub const HALF: Self = Self { fraction_bits: 10, bias: 15 };
    pub const FLOAT: Self = Self { fraction_bits: 23, bias: 127 };

    pub fn of(lane: Type) -> Option<Self> {
        Some(match lane.float_bits()? {
            16 => Self::HALF,
            32 => Self::FLOAT,
            _ => Self { fraction_bits: 52, bias: 1023 },
        })
    }

    /// The bits of infinity, which are also the mask of the exponent.
    pub fn infinity(self) -> i64 {
        (2 * self.bias + 1) << self.fraction_bits
    }

    /// The lowest bit of the exponent, which is also the least normal number.
    pub fn leading_one(self) -> i64 {
        1 << self.fraction_bits
    }
}

impl<'f> Term<'f> {
    pub fn format(self) -> Format {
        Format::of(self.ty().scalar()).expect("the format was checked")
    }

    /// The bits of a float without its sign.
    pub(super) fn magnitude_bits(self) -> Self {
        let bits = self.to_bits();
        bits & bits.low_bits(self.bits() - 1)
    }

    pub(super) fn sign_bit(self) -> Self {
        let bits = self.to_bits();
        bits & bits.bit(self.bits() - 1)
    }

    /// The float of this type that has these bits.
    pub(super) fn with_pattern(self, bits: Self) -> Self {
        bits.cast(Opcode::BitCast, self.ty())
    }

    pub fn is_nan(self) -> Self {
        self.compare(Compare::UNE, self)
    }
}

/// The float type with as many lanes as `x`.
pub fn float_type(x: Term, bits: i64) -> Type {
    x.ty().with_scalar(x.editor().module.float(bits as u32))
}

/// Whether an operation on halves alone is one that the target has on floats.
pub fn works_in_float(math: Math, result: Type, operands: &[Term]) -> bool {
    result.scalar().float_bits() == Some(16)
        && operands.iter().all(|operand| operand.ty() == result)
        && legality::has_math(operands[0].editor(), math, [float_type(operands[0], 32)])
}

/// A float has more than twice the digits of a half, so rounding twice does no harm.
pub fn through_float<'f>(math: Math, operands: &[Term<'f>]) -> Term<'f> {
    let half = operands[0].ty();
    let widen =
        |&x: &Term<'f>| if x.ty() == half { x.cast(Opcode::FpExt, float_type(x, 32)) } else { x };
    let wide: Vec<Term> = operands.iter().map(widen).collect();
    wide[0].math(math, &wide[1..]).cast(Opcode::FpTrunc, half)
}

pub fn negate(x: Term) -> Term {
    if legality::has_for(x.editor(), Operation::Negate, [x.ty()]) {
        return x.formula.term(x.formula.builder.negate_float(x.value));
    }
    // A subtraction is what drivers fold into its user, but it need not flip the sign of a NaN.
    if x.formula.site.opcode() == Opcode::FNeg && x.formula.site.assumes_no_nans() {
        x.formula.inherit_flags();
        return x.like(-0.0) - x;
    }
    let bits = x.to_bits();
    x.with_pattern(bits ^ bits.bit(x.bits() - 1))
}

pub fn copy_sign<'f>(x: Term<'f>, sign: Term<'f>) -> Term<'f> {
    x.with_pattern(x.magnitude_bits() | sign.sign_bit())
}

pub fn has_nan<'f>(x: Term<'f>, y: Term<'f>) -> Term<'f> {
    match legality::has_for(x.editor(), Operation::OrderTest, [x.ty()]) {
        true => x.compare(Compare::UNO, y),
        false if x.value == y.value => x.is_nan(),
        false => x.compare(Compare::UEQ, y) & x.compare(Compare::UNE, y),
    }
}

/// `minimum` and `maximum`, which prefer a NaN, and their kin, which prefer a number. All four put
/// -0 below +0, which `minnum` and `maxnum` need not.
pub fn extreme<'f>(math: Math, x: Term<'f>, y: Term<'f>) -> Term<'f> {
    let (site, is_minimum) = (x.formula.site, matches!(math, Math::Minimum | Math::MinimumNum));
    if site.assumes_no_nans() && site.ignores_sign_of_zero() {
        x.formula.inherit_flags();
        return x.math(if is_minimum { Math::MinNum } else { Math::MaxNum }, &[y]);
    }
    // If either is a NaN, this is `y`.
    let mut chosen = if is_minimum { x.olt(y) } else { x.ogt(y) }.select(x, y);
    if !site.ignores_sign_of_zero() {
        let merged =
            x.to_bits().binary(if is_minimum { Opcode::Or } else { Opcode::And }, y.to_bits());
        chosen = x.oeq(y).select(x.with_pattern(merged), chosen);
    }
    match math {
        _ if site.assumes_no_nans() => chosen,
        Math::Minimum | Math::Maximum => has_nan(x, y).select(x.like(f64::NAN), chosen),
        _ => y.is_nan().select(x.is_nan().select(x.like(f64::NAN), x), chosen),
    }
}

/// `is.fpclass`. Read as unsigned integers, the floats of each class are a range, so each run of
/// wanted classes takes one comparison.
pub fn is_in_class(x: Term, wanted: i64) -> Term {
    // Zero, subnormal, normal, infinite, signalling and quiet: their bits in `wanted`, by sign.
    const POSITIVE: [i64; 6] = [6, 7, 8, 9, 0, 1];
    const NEGATIVE: [i64; 6] = [5, 4, 3, 2, 0, 1];
    let (format, sign) = (x.format(), 1_i64 << (x.bits() - 1));
    let (one, infinity) = (format.leading_one(), format.infinity());
    let starts = [0, 1, one, infinity, infinity + 1, infinity + one / 2];
    let [positive, negative] =
        [POSITIVE, NEGATIVE].map(|bits| bits.map(|bit| wanted >> bit & 1 != 0));

    let mut classes: Vec<(i64, bool)> = starts.into_iter().zip(positive).collect();
    let (bits, end) =
        if positive == negative { (x.magnitude_bits(), sign) } else { (x.to_bits(), 0) };
    if positive != negative {
        classes.extend(starts.map(|start| start | sign).into_iter().zip(negative));
    }
    classes.dedup_by_key(|&mut (_, is_wanted)| is_wanted);
    if let [(_, is_wanted)] = classes[..] {
        return x.formula.constant(x.int_type(1), i64::from(is_wanted));
    }
    let ends = classes.iter().skip(1).map(|&(start, _)| start).chain([end]);
    let runs = classes.iter().zip(ends).filter(|((_, is_wanted), _)| *is_wanted);
    let is_in_run = |(&(start, _), stop): (&(i64, bool), i64)| match stop.wrapping_sub(start) {
        1 => bits.eq(start),
        _ if stop == end => bits.uge(start),
        length => (bits - start).ult(length),
    };
    runs.map(is_in_run).reduce(|any, is_in| any | is_in).expect("some class is wanted")
}

/// In the float of twice the width, the product is exact. The sum is rounded to odd, so that
/// rounding it again gives what one rounding would.
pub fn fused_multiply_add<'f>(x: Term<'f>, y: Term<'f>, z: Term<'f>) -> Option<Term<'f>> {
    let wide = (x.bits() < 64).then(|| float_type(x, 2 * x.bits()))?;
    let [a, b, addend] = [x, y, z].map(|operand| operand.cast(Opcode::FpExt, wide));
    let product = a * b;
    let sum = product + addend;
    // Knuth's two-sum: exactly what rounding took from the sum.
    let added = sum - product;
    let error = (product - (sum - added)) + (addend - added);
    let bits = sum.to_bits();
    let toward_zero = bits + (bits ^ error.to_bits()).sign_fill();
    let odd = error.compare(Compare::ONE, 0.0).select(sum.with_pattern(toward_zero | 1), sum);
    Some(odd.cast(Opcode::FpTrunc, x.ty()))
}
