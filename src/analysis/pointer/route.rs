//! Finds the scalar or vector that lies at a byte offset in an object, by indices that are in range.
//!
//! The one thing known for certain is that an access lies inside its object. Nothing says that the
//! index of an inner array is in range: `m[0][5]` is `m[1][1]` to LLVM, and the optimizer writes
//! `s.b[x - 1]` as `s.a[3 + x]`. So an index is taken as it stands only where bounds prove it.
//! Otherwise the offset is divided, or the route forks on the field that it lands in.

use num_integer::Integer;

use super::offset::{Offset, Term};
use crate::ir::{DataLayout, Type, TypeKind, Value};

/// A number that is known at run time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variable {
    Given(Value),
    /// Of the division with this number, counted along the route.
    Quotient(usize),
    Remainder(usize),
}

pub type Position = Offset<Variable>;

/// The least and the greatest value, both included.
pub type Bounds = (i128, i128);

pub enum Route {
    Found(Found),
    /// Bytes that belong to no member, at least this many of them.
    Padding(u64),
    /// Only undefined behaviour leads here.
    Outside,
    /// Computes the next quotient and remainder, of numbers that are not negative.
    Divide {
        dividend: Position,
        divisor: u64,
        then: Box<Route>,
    },
    /// At most one arm applies.
    Fork(Vec<Arm>),
}

#[derive(Clone)]
pub struct Found {
    /// The indices of a GEP, after its first.
    pub path: Vec<Position>,
    pub ty: Type,
    /// Bytes into `ty`.
    pub inside: Position,
    /// The most that `inside` can be.
    pub deepest: u64,
}

/// Applies if `position` is at least zero and less than `length`.
pub struct Arm {
    pub position: Position,
    pub length: u64,
    pub route: Route,
}

impl Route {
    /// Where it can end: None for padding.
    pub fn ends(&self) -> Vec<Option<&Found>> {
        match self {
            Self::Found(found) => vec![Some(found)],
            Self::Padding(_) => vec![None],
            Self::Outside => Vec::new(),
            Self::Divide { then, .. } => then.ends(),
            Self::Fork(arms) => arms.iter().flat_map(|arm| arm.route.ends()).collect(),
        }
    }

    /// How many bytes from its end are padding, wherever that is padding.
    pub fn padding_room(&self) -> u64 {
        match self {
            Self::Padding(room) => *room,
            Self::Found(_) | Self::Outside => u64::MAX,
            Self::Divide { then, .. } => then.padding_room(),
            Self::Fork(arms) => {
                arms.iter().fold(u64::MAX, |room, arm| room.min(arm.route.padding_room()))
            }
        }
    }

    /// Its end, if it does not fork.
    pub fn only_end(&self) -> Option<&Found> {
        match self {
            Self::Found(found) => Some(found),
            Self::Divide { then, .. } => then.only_end(),
            _ => None,
        }
    }
}

pub struct Router<'r> {
    layout: DataLayout,
    /// A struct, an array or a vector at whose start the route ends.
    is_goal: &'r dyn Fn(Type) -> bool,
    bounds_of: &'r mut dyn FnMut(Value) -> Bounds,
    path: Vec<Position>,
    /// For each division so far, the greatest quotient and remainder.
    divisions: Vec<(i128, i128)>,
}

/// Stands for the length of an array that has none.
const UNBOUNDED: u64 = 1 << 62;

impl<'r> Router<'r> {
    pub fn new(
        layout: DataLayout,
        is_goal: &'r dyn Fn(Type) -> bool,
        bounds_of: &'r mut dyn FnMut(Value) -> Bounds,
    ) -> Self {
        Self { layout, is_goal, bounds_of, path: Vec::new(), divisions: Vec::new() }
    }

    /// `offset` is known to be `phase` more than a multiple of `unit`, a power of two. An array of
    /// no elements is taken to have any number.
    pub fn route(mut self, ty: Type, offset: &Offset, (unit, phase): (u64, u64)) -> Route {
        let position = offset.map(Variable::Given);
        if position.terms.iter().all(|term| term.steps_by(unit)) {
            return self.descend(ty, position);
        }
        let mut aligned = position;
        aligned.constant -= phase as i64;
        self.divide(aligned, unit, self.size(ty), |router, quotient, _| {
            let mut position = quotient.scaled(unit as i64);
            position.constant += phase as i64;
            router.descend(ty, position)
        })
    }

    fn size(&self, ty: Type) -> u64 {
        let is_open = self.path.is_empty() && ty.is_array() && ty.member_count() == 0;
        if is_open { UNBOUNDED } else { self.layout.size(ty) }
    }

    /// `position` is inside `ty` whenever the access is defined.
    fn descend(&mut self, ty: Type, position: Position) -> Route {
        let size = self.size(ty);
        if size == 0 || position.as_constant().is_some_and(|at| at as u64 >= size) {
            return Route::Outside;
        }
        match ty.kind() {
            _ if position.is_zero() && (self.is_goal)(ty) => self.found(ty, position, 0),
            TypeKind::Array => self.element(ty, position, size),
            TypeKind::Struct => self.field(ty, position),
            TypeKind::Vector if self.layout.has_array_lanes(ty) => {
                let data = self.layout.store_size(ty);
                if data == size {
                    return self.element(ty, position, size);
                }
                self.fork(position, size, &[(0, data)], |router, _, position| {
                    router.element(ty, position, data)
                })
            }
            _ => match self.narrow(&position, size) {
                None => Route::Outside,
                Some((_, high)) if ty.is_padding() => Route::Padding(size - high),
                Some((low, high)) if low == high => {
                    self.found(ty, Position::constant(low as i64), low)
                }
                Some((_, high)) => self.found(ty, position, high),
            },
        }
    }

    fn found(&self, ty: Type, inside: Position, deepest: u64) -> Route {
        Route::Found(Found { path: self.path.clone(), ty, inside, deepest })
    }

    fn member(&mut self, index: Position, ty: Type, position: Position) -> Route {
        self.path.push(index);
        let route = self.descend(ty, position);
        self.path.pop();
        route
    }

    fn element(&mut self, sequence: Type, position: Position, size: u64) -> Route {
        let (stride, element) = (self.layout.stride(sequence), sequence.element());
        let mut rest = position.clone();
        let mut index = rest.take_steps(stride);
        if !rest.terms.is_empty() {
            // With nothing else that varies, the bounds of the whole hold for the rest too.
            let (low, high) = match self.narrow(&position, size) {
                None => return Route::Outside,
                Some(whole) if index.terms.is_empty() => {
                    let skipped = i128::from(index.constant) * i128::from(stride);
                    (i128::from(whole.0) - skipped, i128::from(whole.1) - skipped)
                }
                Some(_) => self.bounds(&rest),
            };
            let [first, last] = [low, high].map(|end| end.div_euclid(stride.into()));
            if first != last {
                return self.divided_element(element, stride, position, size);
            }
            index.constant += first as i64;
            rest.constant -= first as i64 * stride as i64;
        }
        self.member(index, element, rest)
    }

    /// Divides in the largest unit that the position is known to count in, so the rest keeps it.
    fn divided_element(
        &mut self,
        element: Type,
        stride: u64,
        mut position: Position,
        size: u64,
    ) -> Route {
        let unit = position.unit().gcd(&stride);
        let units = position.take_steps(unit);
        self.divide(units, stride / unit, size / unit, |router, index, rest| {
            position.add(&rest.scaled(unit as i64));
            router.member(index, element, position)
        })
    }

    /// `dividend` is less than `limit`.
    fn divide(
        &mut self,
        dividend: Position,
        divisor: u64,
        limit: u64,
        then: impl FnOnce(&mut Self, Position, Position) -> Route,
    ) -> Route {
        let number = self.divisions.len();
        self.divisions.push(((limit.saturating_sub(1) / divisor).into(), (divisor - 1).into()));
        let [quotient, remainder] = [Variable::Quotient(number), Variable::Remainder(number)];
        let then = Box::new(then(self, Position::of(quotient), Position::of(remainder)));
        self.divisions.pop();
        Route::Divide { dividend, divisor, then }
    }

    fn field(&mut self, ty: Type, position: Position) -> Route {
        let (layout, size) = (self.layout, self.layout.size(ty));
        let Some((low, high)) = self.narrow(&position, size) else { return Route::Outside };
        let first = layout.member_at(ty, low).0;
        // One more field says where the padding before it ends.
        let spans: Vec<(u64, u64)> = (first
            ..(layout.member_at(ty, high).0 + 2).min(ty.member_count()))
            .map(|field| (layout.member_offset(ty, field), layout.size(ty.member(field))))
            .collect();
        self.fork(position, size, &spans, |router, number, position| {
            let field = first + number as u64;
            router.member(Position::constant(field as i64), ty.member(field), position)
        })
    }

    /// Goes into those of `spans`, each a start and a length, that `position` can lie in. All other
    /// bytes below `size` are padding.
    fn fork(
        &mut self,
        position: Position,
        size: u64,
        spans: &[(u64, u64)],
        enter: impl Fn(&mut Self, usize, Position) -> Route,
    ) -> Route {
        let Some((low, high)) = self.narrow(&position, size) else { return Route::Outside };
        let unit = position.unit().max(1);
        let (mut arms, mut gap_start) = (Vec::new(), 0);
        // None stands for a gap.
        let mut add = |number: Option<usize>, start: u64, end: u64| {
            let first = low + start.saturating_sub(low).next_multiple_of(unit);
            if first > high || first >= end {
                return;
            }
            let last = first + (high.min(end - 1) - first) / unit * unit;
            let mut position = position.clone();
            position.constant -= start as i64;
            let route = match number {
                None => Route::Padding(end - last),
                Some(number) if first == last => {
                    enter(self, number, Position::constant((first - start) as i64))
                }
                Some(number) => enter(self, number, position.clone()),
            };
            arms.push(Arm { position, length: end - start, route });
        };
        for (number, &(start, length)) in spans.iter().enumerate() {
            add(None, gap_start, start);
            add(Some(number), start, start + length);
            gap_start = start + length;
        }
        add(None, gap_start, size);
        if arms.len() == 1 { arms.remove(0).route } else { Route::Fork(arms) }
    }

    /// The least and the greatest value below `size` that `position` can have.
    fn narrow(&mut self, position: &Position, size: u64) -> Option<(u64, u64)> {
        let (low, high) = self.bounds(position);
        let (low, high) = (low.max(0), high.min(i128::from(size) - 1));
        let (unit, phase) = (i128::from(position.unit().max(1)), i128::from(position.constant));
        let (low, high) =
            (low + (phase - low).rem_euclid(unit), high - (high - phase).rem_euclid(unit));
        (low <= high).then_some((low as u64, high as u64))
    }

    fn bounds(&mut self, position: &Position) -> Bounds {
        position.bounds_by(|term: &Term<Variable>| match term.index {
            Variable::Given(value) => (self.bounds_of)(value),
            Variable::Quotient(number) => (0, self.divisions[number].0),
            Variable::Remainder(number) => (0, self.divisions[number].1),
        })
    }
}
