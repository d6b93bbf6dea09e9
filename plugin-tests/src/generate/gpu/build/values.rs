//! Builds expressions that are defined for all values of what they read.

use super::Builder;
use super::places::Access;
use crate::generate::gpu::Feature;
use crate::generate::gpu::syntax::Operator::*;
use crate::generate::gpu::syntax::{Builtin, Expr, Operator};
use crate::generate::gpu::types::{Cell, Scalar, Type, UINT, Vector};

/// The largest number in a stored float. Even a half is exact on `a * b + c` of these.
const FLOAT_MASK: usize = 31;

/// Converts between any scalars, and from a scalar to a vector.
pub fn cast(value: Expr, to: Vector) -> Expr {
    let from = value.vector();
    let lane_wise = from.of(to.scalar);
    let value = match (from.scalar, to.scalar) {
        (Scalar::Signed(_) | Scalar::Unsigned(_), Scalar::Float(_)) => {
            value.convert(from.of(UINT)).with_number(And, FLOAT_MASK)
        }
        _ => value,
    };
    value.convert(lane_wise).convert(to)
}

/// A value of any type, as an initializer, with `lane` for each scalar.
pub fn composed(ty: &Type, lane: &impl Fn(Scalar) -> Expr) -> Expr {
    match ty {
        Type::Vector(Vector { scalar, lanes: 1 }) => lane(*scalar),
        _ => Expr::Compose(ty.clone(), ty.members().iter().map(|it| composed(it, lane)).collect()),
    }
}

impl Builder {
    pub fn constant(&self, ty: &Type) -> Expr {
        composed(ty, &|scalar| {
            let number = match scalar {
                Scalar::Bool => self.dice.roll(..2),
                Scalar::Float(_) => self.dice.roll(..=FLOAT_MASK),
                _ => self.dice.roll(..1 << self.dice.pick(&[3, 8, 15])),
            };
            Expr::Literal(scalar.alone(), number as Cell)
        })
    }

    /// A value that is made from words alone, so that it can fill an object before any other exists.
    pub fn fresh(&self, ty: &Type, twist: Option<&Expr>) -> Expr {
        composed(ty, &|scalar| {
            let word = twist.into_iter().cloned().fold(self.word(), |word, it| word.with(Add, it));
            let word = if scalar == Scalar::Bool { word.with_number(And, 1) } else { word };
            cast(word, scalar.alone())
        })
    }

    /// A value of a type that some object in scope holds, or of any vector type.
    pub fn value(&self, ty: &Type, depth: usize) -> Option<Expr> {
        if let Some(vector) = ty.as_vector() {
            return Some(self.vector(vector, depth));
        }
        let read = || Some(self.place(Access::Read, |found| found == ty)?.read());
        let is_integer_matrix = ty.is_matrix() && ty.scalars()[0] == UINT;
        if self.has(Feature::Choices) && !ty.is_array() && self.dice.chance(50) {
            Some(self.condition(0).choose(read()?, read()?))
        } else if is_integer_matrix && self.dice.chance(50) {
            Some(read()?.with(self.dice.pick(&[Add, Subtract]), read()?))
        } else {
            read()
        }
    }

    pub fn vector(&self, ty: Vector, depth: usize) -> Expr {
        if self.has(Feature::Choices) && self.dice.chance(15) {
            let like = || self.place(Access::Read, |found| *found == ty.into());
            if let (Some(first), Some(second)) = (like(), like()) {
                return self.comparison(0).choose(first.read(), second.read());
            }
        }
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(ty) };
        match ty.scalar {
            Scalar::Bool if ty.lanes == 1 => self.condition(depth),
            Scalar::Bool => self.compare(ty.of(UINT), depth),
            // C would compute in `int`, which can overflow.
            Scalar::Signed(16) | Scalar::Unsigned(16) if ty.lanes == 1 => {
                self.vector(UINT.alone(), depth + 1).convert(ty)
            }
            _ if self.dice.chance(25) => self.selection(ty, depth),
            Scalar::Float(_) => cast(self.multiply_add(ty, depth).convert(ty.of(UINT)), ty),
            Scalar::Signed(_) => self.signed(ty, depth),
            Scalar::Unsigned(_) => self.unsigned(ty, depth),
        }
    }

    fn leaf(&self, ty: Vector) -> Expr {
        match self.dice.roll(..20) {
            0 => self.constant(&ty.into()),
            1..4 => self.fresh(&ty.into(), None),
            _ => cast(self.any_lanes(ty.lanes), ty),
        }
    }

    /// The smaller, the larger or either of two values.
    fn selection(&self, ty: Vector, depth: usize) -> Expr {
        let (left, right) = (self.vector(ty, depth), self.leaf(ty));
        match self.dice.roll(..3) {
            0 => Expr::Builtin(Builtin::Min, vec![left, right]),
            1 => Expr::Builtin(Builtin::Max, vec![left, right]),
            _ => self.compare(ty, 0).choose(left, right),
        }
    }

    fn multiply_add(&self, ty: Vector, depth: usize) -> Expr {
        self.vector(ty, depth).with(Multiply, self.leaf(ty)).with(Add, self.leaf(ty))
    }

    /// Only what cannot overflow.
    fn signed(&self, ty: Vector, depth: usize) -> Expr {
        let left = self.unsigned(ty.of(Scalar::Unsigned(ty.scalar.bits())), depth).convert(ty);
        let small = self.leaf(ty).with_number(And, 7).with_number(Add, 1);
        left.with(self.dice.pick(&[ShiftRight, Divide, Remainder, Xor]), small)
    }

    fn unsigned(&self, ty: Vector, depth: usize) -> Expr {
        let left = self.vector(ty, depth);
        let right = || self.vector(ty, self.dice.roll(..=depth));
        if ty == UINT.alone() && !self.idioms.is_empty() && self.dice.chance(60) {
            return Expr::Idiom(self.dice.pick(&self.idioms), Box::new([left, right()]));
        }
        match self.dice.roll(..12) {
            0 => left.with(self.dice.pick(&[Divide, Remainder]), right().with_number(Or, 1)),
            1 => left.with(self.dice.pick(&[ShiftLeft, ShiftRight]), right().with_number(And, 15)),
            // In HLSL the count of any width is a `uint`.
            2 if ty.scalar == UINT || !self.is_hlsl() => {
                Expr::Builtin(Builtin::CountBits, vec![left])
            }
            3 if self.is_hlsl() => Expr::Builtin(Builtin::ReverseBits, vec![left]),
            _ => left.with(self.dice.pick(&[Add, Add, Subtract, Multiply, Xor, And, Or]), right()),
        }
    }

    fn compare(&self, ty: Vector, depth: usize) -> Expr {
        let operator =
            self.dice.pick(&[Operator::COMPARISONS, [Less, AtLeast, Less, AtLeast]].concat());
        self.vector(ty, depth).with(operator, self.leaf(ty))
    }

    /// One test, which holds about as often as not.
    fn comparison(&self, depth: usize) -> Expr {
        let ty = self.shape_where(|ty| ty.as_vector().is_some()).as_vector();
        match ty.expect("the shape is a vector") {
            _ if self.dice.chance(30) => {
                self.word().with_number(And, 1 << self.dice.roll(..3)).with_number(Unequal, 0)
            }
            ty @ Vector { scalar: Scalar::Bool, .. } => self.reduced(self.leaf(ty)),
            ty => self.reduced(self.compare(ty, depth)),
        }
    }

    fn reduced(&self, test: Expr) -> Expr {
        if test.vector().lanes == 1 {
            return test;
        }
        Expr::Builtin(self.dice.pick(&[Builtin::Any, Builtin::All]), vec![test])
    }

    pub fn condition(&self, depth: usize) -> Expr {
        let mut condition = self.comparison(depth);
        while self.has(Feature::ControlFlow) && self.dice.chance(25) {
            condition = self.comparison(0).with(self.dice.pick(&[Both, Either]), condition);
        }
        condition
    }
}
