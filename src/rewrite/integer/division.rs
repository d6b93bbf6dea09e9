//! Division of integers that are wider than a word, in terms of their other arithmetic.

use crate::ir::Opcode;
use crate::rewrite::formula::{Sign, Term};
use crate::rewrite::operation::negate_if;

pub struct Division<'f> {
    pub quotient: Term<'f>,
    pub remainder: Term<'f>,
}

pub fn divide<'f>(sign: Sign, x: Term<'f>, y: Term<'f>) -> Division<'f> {
    if sign == Sign::Unsigned {
        return if fits_32_bits(y) { by_digits(x, y) } else { by_bits(x, y) };
    }
    let (x_is_negative, y_is_negative) = (x.slt(0), y.slt(0));
    let Division { quotient, remainder } =
        divide(Sign::Unsigned, negate_if(x_is_negative, x), negate_if(y_is_negative, y));
    Division {
        quotient: negate_if(x_is_negative ^ y_is_negative, quotient),
        remainder: negate_if(x_is_negative, remainder),
    }
}

fn fits_32_bits(x: Term) -> bool {
    match x.value.as_op(Opcode::ZExt) {
        Some(extension) => extension.operand(0).ty().scalar().integer_bits() <= Some(32),
        None => x.value.is_constant() && (x >> 32).is_zero(),
    }
}

/// Short division in base 2 to the 32nd, each step of which is one of 64 bits.
fn by_digits<'f>(x: Term<'f>, y: Term<'f>) -> Division<'f> {
    let divisor = y.with_bits(64);
    let (mut quotient, mut remainder) = (x.like(0), divisor.like(0));
    for start in (0..=(x.bits() - 1) / 32).rev().map(|digit| 32 * digit) {
        let partial = remainder << 32 | (x >> start).with_bits(64) & 0xffff_ffff;
        let digit = partial / divisor;
        quotient = quotient | digit.with_bits(x.bits()) << start;
        remainder = partial - digit * divisor;
    }
    Division { quotient, remainder: remainder.with_bits(x.bits()) }
}

/// Long division in base 2. The dividend leaves `bits` at the top as the quotient comes in at the
/// bottom. No branch depends on the operands, so threads stay together and poison does no harm.
fn by_bits<'f>(x: Term<'f>, y: Term<'f>) -> Division<'f> {
    let [quotient, remainder] =
        x.formula.iterate(x.bits(), [x, x.like(0)], |_, [bits, remainder]| {
            let partial = remainder << 1 | bits >> (x.bits() - 1);
            let fits = partial.uge(y);
            [bits << 1 | fits.with_bits(x.bits()), fits.select(partial - y, partial)]
        });
    Division { quotient, remainder }
}
