//! The operations that HLSL has for floats and for signed integers alike, under one opcode.

use crate::ir::intrinsics::Math;
use crate::ir::{Compare, Opcode};
use crate::rewrite::formula::{Operand, Term};

fn by_kind<T>(x: Term, float: T, integer: T) -> T {
    if x.ty().scalar().is_float() { float } else { integer }
}

/// A whole number of the type of `model`.
pub fn whole(model: Term, number: i64) -> Term {
    if model.ty().scalar().is_float() { model.like(number as f64) } else { model.like(number) }
}

pub fn quotient<'f>(x: Term<'f>, y: Term<'f>) -> Term<'f> {
    x.binary(by_kind(x, Opcode::FDiv, Opcode::SDiv), y)
}

pub fn remainder<'f>(x: Term<'f>, y: Term<'f>) -> Term<'f> {
    x.binary(by_kind(x, Opcode::FRem, Opcode::SRem), y)
}

/// The target may round the product or not.
pub fn multiply_add<'f>(x: Term<'f>, y: Term<'f>, z: Term<'f>) -> Term<'f> {
    if x.ty().scalar().is_float() { x.intrinsic(Math::FMulAdd, &[y, z]) } else { x * y + z }
}

/// One of the integer intrinsics that can be told to give poison for one input, and is not.
pub fn without_poison(math: Math, x: Term) -> Term {
    x.intrinsic(math, &[x.formula.term(x.formula.builder.bool(false))])
}

pub fn abs(x: Term) -> Term {
    if x.ty().scalar().is_float() {
        x.intrinsic(Math::FAbs, &[])
    } else {
        without_poison(Math::Abs, x)
    }
}

/// Where one of the two is a NaN, the other.
pub fn max(x: Term, y: impl Operand) -> Term {
    x.intrinsic(by_kind(x, Math::MaxNum, Math::SMax), &[x.like(y)])
}

pub fn min(x: Term, y: impl Operand) -> Term {
    x.intrinsic(by_kind(x, Math::MinNum, Math::SMin), &[x.like(y)])
}

pub fn clamp(x: Term, low: impl Operand, high: impl Operand) -> Term {
    min(max(x, low), high)
}

/// Like the comparisons that follow, this is false for a NaN.
pub fn less<'f>(x: Term<'f>, y: Term<'f>) -> Term<'f> {
    x.compare(by_kind(x, Compare::OLT, Compare::SLT), y)
}

pub fn at_least<'f>(x: Term<'f>, y: Term<'f>) -> Term<'f> {
    x.compare(by_kind(x, Compare::OGE, Compare::SGE), y)
}

pub fn equal<'f>(x: Term<'f>, y: Term<'f>) -> Term<'f> {
    x.compare(by_kind(x, Compare::OEQ, Compare::EQ), y)
}

pub fn unequal<'f>(x: Term<'f>, y: Term<'f>) -> Term<'f> {
    x.compare(by_kind(x, Compare::ONE, Compare::NE), y)
}

pub fn is_true(x: Term) -> Term {
    if x.bits() == 1 { x } else { unequal(x, whole(x, 0)) }
}

/// -1, 0 or 1, as a 32-bit word.
pub fn sign(x: Term) -> Term {
    let zero = whole(x, 0);
    less(zero, x).with_bits(32) - less(x, zero).with_bits(32)
}
