//! Overflow, saturation, wide products and fixed point.

use crate::ir::intrinsics::Math;
use crate::ir::{Opcode, Type};
use crate::rewrite::formula::{Sign, Term};

pub fn negate_if<'f>(condition: Term<'f>, x: Term<'f>) -> Term<'f> {
    condition.select(x.like(0) - x, x)
}

pub fn three_way<'f>(sign: Sign, x: Term<'f>, y: Term<'f>, result: Type) -> Term<'f> {
    let is_greater = y.less(sign, x).cast(Opcode::ZExt, result);
    x.less(sign, y).select(is_greater.like(-1), is_greater)
}

/// The two halves of a product that is twice as wide as its factors.
pub struct Product<'f> {
    pub low: Term<'f>,
    pub high: Term<'f>,
}

/// Long multiplication by the halves of each factor, so no wider integer is needed.
pub fn multiply<'f>((a, a_sign): (Term<'f>, Sign), (b, b_sign): (Term<'f>, Sign)) -> Product<'f> {
    let half = a.bits() / 2;
    let lower = |x: Term<'f>| x & x.low_bits(half);
    let (a_high, a_low) = (a.shift_right(a_sign, half), lower(a));
    let (b_high, b_low) = (b.shift_right(b_sign, half), lower(b));
    // Neither sum overflows, and each has the sign of the upper half that is in it.
    let first = a_high * b_low + ((a_low * b_low) >> half);
    let second = a_low * b_high + lower(first);
    let high = a_high * b_high + first.shift_right(a_sign, half) + second.shift_right(b_sign, half);
    Product { low: a * b, high }
}

/// The wrapped result of a sum, a difference, a product or a left shift, and whether it wrapped.
pub fn with_overflow<'f>(opcode: Opcode, sign: Sign, x: Term<'f>, y: Term<'f>) -> [Term<'f>; 2] {
    if opcode == Opcode::Mul {
        return product_with_overflow(sign, x, y);
    }
    let result = x.binary(opcode, y);
    let overflows = match (opcode, sign) {
        (Opcode::Add, Sign::Unsigned) => result.ult(x),
        (Opcode::Sub, Sign::Unsigned) => x.ult(y),
        (Opcode::Add, Sign::Signed) => ((x ^ result) & (y ^ result)).slt(0),
        (Opcode::Sub, Sign::Signed) => ((x ^ result) & (x ^ y)).slt(0),
        _ => result.shift_right(sign, y).ne(x),
    };
    [result, overflows]
}

fn product_with_overflow<'f>(sign: Sign, x: Term<'f>, y: Term<'f>) -> [Term<'f>; 2] {
    let bits = x.bits();
    if (17..=64).contains(&bits) && bits % 2 == 0 {
        let Product { low, high } = multiply((x, sign), (y, sign));
        return [low, high.ne(if sign == Sign::Signed { low.sign_fill() } else { low.like(0) })];
    }
    let whole = fixed_product(sign, x, y, 0);
    let low = whole.with_bits(bits);
    [low, whole.ne(low.resize(sign, whole.bits()))]
}

pub fn saturating<'f>(opcode: Opcode, sign: Sign, x: Term<'f>, y: Term<'f>) -> Term<'f> {
    match (opcode, sign) {
        (Opcode::Add, Sign::Unsigned) => x.math(Math::UMin, &[!y]) + y,
        (Opcode::Sub, Sign::Unsigned) => x.math(Math::UMax, &[y]) - y,
        _ => {
            let [result, overflows] = with_overflow(opcode, sign, x, y);
            // The true result has the sign of the first operand whenever it does not fit.
            let limit = sign.pick(x.like(-1), x.sign_fill() ^ x.low_bits(x.bits() - 1));
            overflows.select(limit, result)
        }
    }
}

/// At least 32 bits, since narrower integers are optional on a device.
fn widen(x: Term, sign: Sign, bits: i64) -> Term {
    x.resize(sign, bits.max(32))
}

/// In a type that holds every result.
pub fn fixed_product<'f>(sign: Sign, x: Term<'f>, y: Term<'f>, scale: i64) -> Term<'f> {
    let [x, y] = [x, y].map(|factor| widen(factor, sign, 2 * x.bits()));
    (x * y).shift_right(sign, scale)
}

/// In a type that holds every result. It rounds down, as LLVM's own back ends do.
pub fn fixed_quotient<'f>(sign: Sign, x: Term<'f>, y: Term<'f>, scale: i64) -> Term<'f> {
    let [x, y] = [x, y].map(|operand| widen(operand, sign, x.bits() + scale + sign.pick(0, 1)));
    let dividend = x << scale;
    if sign == Sign::Unsigned {
        return dividend / y;
    }
    let quotient = dividend.binary(Opcode::SDiv, y);
    let was_rounded_up = (x ^ y).slt(0) & (quotient * y).ne(dividend);
    quotient - was_rounded_up.with_bits(x.bits())
}

/// The nearest integer of fewer bits.
pub fn clamp_to(bits: i64, sign: Sign, wide: Term) -> Term {
    let most = wide.low_bits(sign.pick(bits, bits - 1));
    let clamped = match sign {
        Sign::Unsigned => wide.math(Math::UMin, &[most]),
        Sign::Signed => wide.math(Math::SMin, &[most]).math(Math::SMax, &[!most]),
    };
    clamped.with_bits(bits)
}
