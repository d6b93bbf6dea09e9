//! Arithmetic on IR values that reads like arithmetic: `(a ^ b).slt(0).select(a >> 1, b)`.
//!
//! A [`Formula`] leaves out what does nothing, like `x + 0`, builds each operation once, and has
//! what ends up unused erased. So a rewrite can state the general case and still give lean code.
//! Everything works on scalars and on vectors alike.

use std::cell::RefCell;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Not, Shl, Shr, Sub};

use crate::analysis::legality;
use crate::ir::intrinsics::Math;
use crate::ir::{Builder, Compare, Constant, Editor, Inst, Map, Opcode, Type, Value};

/// How the bits of an integer are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Unsigned,
    Signed,
}

impl Sign {
    pub fn signed_if(is_signed: bool) -> Self {
        if is_signed { Self::Signed } else { Self::Unsigned }
    }

    pub fn pick<T>(self, unsigned: T, signed: T) -> T {
        if self == Self::Signed { signed } else { unsigned }
    }
}

/// The code that is built just before one instruction.
pub struct Formula<'e> {
    pub builder: Builder<'e>,
    pub site: Inst,
    /// By opcode and operands. A cast's second operand is a zero of its type.
    built: RefCell<Map<(Opcode, Value, Value), Value>>,
}

/// A value in a formula.
#[derive(Clone, Copy)]
pub struct Term<'f> {
    pub formula: &'f Formula<'f>,
    pub value: Value,
}

/// A term, or a number that takes the type of the term beside it.
pub trait Operand: Copy {
    fn with_type(self, ty: Type) -> Value;
}

impl Operand for Term<'_> {
    fn with_type(self, _: Type) -> Value {
        self.value
    }
}

impl Operand for i64 {
    fn with_type(self, ty: Type) -> Value {
        Constant::int(ty, self)
    }
}

impl Operand for f64 {
    fn with_type(self, ty: Type) -> Value {
        Constant::float(ty, self)
    }
}

impl<'e> Formula<'e> {
    pub fn before(editor: &'e Editor, site: Inst) -> Self {
        Self { builder: editor.before(site), site, built: RefCell::default() }
    }

    pub fn term(&self, value: Value) -> Term<'_> {
        self.builder.editor.erase_if_unused(value);
        Term { formula: self, value }
    }

    pub fn constant(&self, ty: Type, number: impl Operand) -> Term<'_> {
        self.term(number.with_type(ty))
    }

    /// Gives what follows the fast-math flags of the site. Only for a formula that stays right when
    /// it is reordered, and that makes no infinity or NaN of its own.
    pub fn inherit_flags(&self) {
        self.builder.use_math_flags_of(self.site);
    }

    /// A loop of `count` rounds, each of which gets its `i32` number and the terms of the last.
    pub fn iterate<'f, const N: usize>(
        &'f self,
        count: i64,
        initial: [Term<'f>; N],
        round: impl FnOnce(Term<'f>, [Term<'f>; N]) -> [Term<'f>; N],
    ) -> [Term<'f>; N] {
        let results = self.builder.iterate(
            self.builder.i32(count),
            initial.map(|term| term.value),
            |at, values| {
                round(self.term(at), values.map(|value| self.term(value))).map(|term| term.value)
            },
        );
        results.map(|value| self.term(value))
    }

    fn once(&self, key: (Opcode, Value, Value), build: impl FnOnce() -> Value) -> Term<'_> {
        self.term(*self.built.borrow_mut().entry(key).or_insert_with(build))
    }
}

/// Types and constants.
impl<'f> Term<'f> {
    pub fn editor(self) -> &'f Editor {
        self.formula.builder.editor
    }

    pub fn ty(self) -> Type {
        self.value.ty()
    }

    /// Of one lane.
    pub fn bits(self) -> i64 {
        self.editor().layout.bits(self.ty().scalar()) as i64
    }

    /// The integer type with as many lanes.
    pub fn int_type(self, bits: i64) -> Type {
        self.ty().with_scalar(self.editor().module.int(bits as u32))
    }

    /// A constant of this type, or another term.
    pub fn like(self, other: impl Operand) -> Self {
        self.formula.constant(self.ty(), other)
    }

    /// The integer of this type that has only its lowest `count` bits set.
    pub fn low_bits(self, count: i64) -> Self {
        if count == 0 { self.like(0) } else { self.like(-1) >> (self.bits() - count) }
    }

    /// The integer of this type that has one bit set.
    pub fn bit(self, position: i64) -> Self {
        self.like(1) << position
    }

    pub fn is_zero(self) -> bool {
        self.value.is_zero()
    }

    /// The signed number that every lane has.
    pub fn as_number(self) -> Option<i64> {
        self.value.splat_value()?.as_signed()
    }
}

/// Operations.
impl<'f> Term<'f> {
    pub fn binary(self, opcode: Opcode, other: impl Operand) -> Self {
        use Opcode::*;
        let other = self.like(other);
        let is_one = other.as_number() == Some(1);
        match (opcode, self.as_number(), other.as_number()) {
            (Add | Sub | Or | Xor | Shl | LShr | AShr, _, Some(0))
            | (And, _, Some(-1))
            | (And | Mul | Shl | LShr | AShr, Some(0), _)
            | (Or, Some(-1), _) => self,
            (Add | Or | Xor, Some(0), _)
            | (And, Some(-1), _)
            | (Mul, Some(1), _)
            | (And | Mul, _, Some(0))
            | (Or, _, Some(-1)) => other,
            (Mul | UDiv, ..) if is_one => self,
            _ => self.formula.once((opcode, self.value, other.value), || {
                self.formula.builder.binary(opcode, self.value, other.value)
            }),
        }
    }

    /// `>>` is the unsigned one.
    pub fn shift_right(self, sign: Sign, amount: impl Operand) -> Self {
        self.binary(sign.pick(Opcode::LShr, Opcode::AShr), amount)
    }

    /// All ones where this is negative, and zero elsewhere.
    pub fn sign_fill(self) -> Self {
        self.shift_right(Sign::Signed, self.bits() - 1)
    }

    pub fn compare(self, predicate: Compare, other: impl Operand) -> Self {
        let other = self.like(other);
        let is_never = match predicate {
            Compare::ULT => other.is_zero() || self.value == other.value,
            Compare::UGT => self.is_zero() || other.as_number() == Some(-1),
            _ => false,
        };
        if is_never {
            return self.formula.constant(self.int_type(1), 0);
        }
        self.formula.term(self.formula.builder.compare(predicate, self.value, other.value))
    }

    pub fn less(self, sign: Sign, other: impl Operand) -> Self {
        self.compare(sign.pick(Compare::ULT, Compare::SLT), other)
    }

    /// The second choice may be a number.
    pub fn select(self, then: Self, otherwise: impl Operand) -> Self {
        let otherwise = then.like(otherwise);
        match self.as_number() {
            Some(0) => otherwise,
            Some(_) => then,
            None => self.formula.term(self.formula.builder.select(
                self.value,
                then.value,
                otherwise.value,
            )),
        }
    }

    /// Lane by lane, if the target cannot convert such a vector.
    pub fn cast(self, opcode: Opcode, ty: Type) -> Self {
        if ty == self.ty() {
            return self;
        }
        let builder = &self.formula.builder;
        let build = || {
            if legality::has_cast(self.editor(), opcode, self.ty(), ty) {
                return builder.cast(opcode, self.value, ty);
            }
            let lanes = builder.lanes(self.value).into_iter();
            builder.vector(
                &lanes.map(|lane| builder.cast(opcode, lane, ty.element())).collect::<Vec<_>>(),
            )
        };
        self.formula.once((opcode, self.value, Constant::zero(ty)), build)
    }

    /// Truncates or extends an integer.
    pub fn resize(self, sign: Sign, bits: i64) -> Self {
        let extend = sign.pick(Opcode::ZExt, Opcode::SExt);
        self.cast(if bits < self.bits() { Opcode::Trunc } else { extend }, self.int_type(bits))
    }

    /// Truncates an integer, or extends it with zeros.
    pub fn with_bits(self, bits: i64) -> Self {
        self.resize(Sign::Unsigned, bits)
    }

    /// The integer that has the bits of a float.
    pub fn to_bits(self) -> Self {
        self.cast(Opcode::BitCast, self.int_type(self.bits()))
    }

    /// LLVM's own intrinsic on this and further operands, whether or not the target has it.
    pub fn intrinsic(self, math: Math, others: &[Self]) -> Self {
        let operands: Vec<Value> = [self].iter().chain(others).map(|term| term.value).collect();
        self.formula.term(self.formula.builder.math(math, &operands))
    }

    pub fn freeze(self) -> Self {
        self.formula.term(self.formula.builder.freeze(self.value))
    }
}

macro_rules! comparisons {
    ($($name:ident = $predicate:ident),*) => {
        /// Comparisons, named as in IR.
        impl Term<'_> {
            $(pub fn $name(self, other: impl Operand) -> Self {
                self.compare(Compare::$predicate, other)
            })*
        }
    };
}

comparisons!(
    eq = EQ,
    ne = NE,
    ult = ULT,
    uge = UGE,
    slt = SLT,
    sgt = SGT,
    oeq = OEQ,
    olt = OLT,
    ogt = OGT,
    oge = OGE
);

macro_rules! operators {
    ($($operator:ident::$method:ident = $on_integers:ident or $on_floats:ident),*) => {
        $(impl<Other: Operand> $operator<Other> for Term<'_> {
            type Output = Self;
            fn $method(self, other: Other) -> Self {
                let is_float = self.ty().scalar().is_float();
                self.binary(if is_float { Opcode::$on_floats } else { Opcode::$on_integers }, other)
            }
        })*
    };
}

operators!(
    Add::add = Add or FAdd, Sub::sub = Sub or FSub, Mul::mul = Mul or FMul, Div::div = UDiv or FDiv,
    BitAnd::bitand = And or Other, BitOr::bitor = Or or Other, BitXor::bitxor = Xor or Other,
    Shl::shl = Shl or Other, Shr::shr = LShr or Other
);

impl Not for Term<'_> {
    type Output = Self;
    fn not(self) -> Self {
        self ^ -1
    }
}
