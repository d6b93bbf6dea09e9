//! Picks parts of the objects in scope, with indices that are always in range.

use std::cmp::Ordering;

use super::{Bounded, Builder, Object};
use crate::generate::gpu::syntax::{Expr, Home, Operator, Place, Step};
use crate::generate::gpu::types::{INT, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

impl Builder {
    pub fn index(&self, length: usize) -> Expr {
        let fitting = self.scope.bounded.iter().filter(|it| it.high - it.low < length);
        match (self.dice.roll(..10), self.dice.pick_any(fitting)) {
            (0..5, Some(bounded)) => self.shifted_into(bounded, length),
            (0..7, _) => self.word().with_number(Operator::Remainder, length),
            _ => Expr::number(INT, self.dice.roll(..length)),
        }
    }

    /// An index such as `x - 1` or `3 - x`, which no compiler can prove to be in range.
    fn shifted_into(&self, Bounded { value, low, high }: &Bounded, length: usize) -> Expr {
        let (value, first) = (value.clone(), self.dice.roll(..length - (high - low)));
        if self.dice.chance(25) {
            return Expr::number(value.vector().scalar, first + high)
                .with(Operator::Subtract, value);
        }
        match first.cmp(low) {
            Ordering::Less => value.with_number(Operator::Subtract, low - first),
            Ordering::Equal => value,
            Ordering::Greater => value.with_number(Operator::Add, first - low),
        }
    }

    /// A `uint` that only the running program knows.
    pub fn word(&self) -> Expr {
        self.dice.pick(&self.scope.words)
    }

    /// A place whose type passes `test`, if any object has one.
    pub fn place(&self, access: Access, test: impl Fn(&Type) -> bool) -> Option<Place> {
        self.place_in(|object| access == Access::Read || object.access == access, test)
    }

    pub fn place_in(
        &self,
        may_use: impl Fn(&Object) -> bool,
        test: impl Fn(&Type) -> bool,
    ) -> Option<Place> {
        let objects = self.scope.objects.iter().filter(|object| may_use(object));
        self.dice
            .shuffled(objects)
            .into_iter()
            .find_map(|object| self.part_of(&object.place, &test))
    }

    /// A part of `whole` whose type passes `test`.
    pub fn part_of(&self, whole: &Place, test: impl Fn(&Type) -> bool) -> Option<Place> {
        let test = |ty: &Type| test(ty) && self.can_copy(whole, ty);
        let mut place = whole.clone();
        loop {
            let members = place.ty.members();
            let holders = (0..members.len()).filter(|&index| match &place.ty {
                Type::Matrix(row, _) => test(&row.scalar.into()),
                _ => members[index].holds(&test),
            });
            let holder = self.dice.pick_any(holders);
            if test(&place.ty) && (holder.is_none() || self.dice.chance(65)) {
                return Some(place);
            }
            place = self.member(&place, holder?);
        }
    }

    /// Field `field` of a struct, or any element, lane or cell of something else.
    fn member(&self, place: &Place, field: usize) -> Place {
        let length = place.ty.members().len();
        match &place.ty {
            Type::Struct(_) => place.then(Step::Field(field)),
            Type::Matrix(row, _) => place.at(self.index(length)).at(self.index(row.lanes)),
            Type::Vector(_) if self.dice.chance(40) => place.then(Step::Swizzle(vec![field])),
            _ => place.at(self.index(length)),
        }
    }

    /// Whether the language and clang 22 can read or write a whole `ty` inside `object`.
    fn can_copy(&self, object: &Place, ty: &Type) -> bool {
        let home = object.variable.home;
        let is_constant = matches!(home, Home::Uniform | Home::Pushed);
        match ty {
            Type::Vector(_) | Type::Matrix(..) => true,
            // No constructor takes a struct from the address space of constants.
            Type::Struct(_) => !(self.is_hlsl() && is_constant),
            Type::Array(..) => {
                let is_private = matches!(home, Home::Local | Home::Static | Home::Table);
                self.is_hlsl() && is_private && !self.is_missized(ty)
            }
        }
    }

    /// A scalar or vector to assign to, perhaps some lanes of a longer one.
    pub fn destination(&self) -> Option<Place> {
        let place = self.place(Access::Write, |ty| ty.as_vector().is_some())?;
        let lanes = place.ty.cells();
        if lanes > 2 && self.dice.chance(25) {
            let chosen = self.dice.shuffled(0..lanes)[..self.dice.roll(2..=lanes)].to_vec();
            return Some(place.then(Step::Swizzle(chosen)));
        }
        Some(place)
    }

    /// Any scalar or vector from memory, swizzled to `lanes` lanes or else a scalar.
    pub fn any_lanes(&self, lanes: usize) -> Expr {
        let Some(place) = self.place(Access::Read, |ty| ty.as_vector().is_some()) else {
            return self.word();
        };
        match place.ty.cells() {
            found if found == 1 || found == lanes => place.read(),
            found => {
                let chosen = (0..lanes).map(|_| self.dice.roll(..found)).collect();
                place.then(Step::Swizzle(chosen)).read()
            }
        }
    }
}
