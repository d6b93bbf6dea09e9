//! Builds the statements that move and compute data.

use std::rc::Rc;

use super::places::Access;
use super::values::cast;
use super::{Builder, Object};
use crate::generate::gpu::Feature;
use crate::generate::gpu::syntax::{
    Block, Expr, Home, Operator, Place, Referent, Statement, Variable, WaveOperation,
};
use crate::generate::gpu::types::{INT, Scalar, Type, UINT};

impl Builder {
    /// About `count` statements. What they declare goes out of scope afterwards.
    pub fn block(&mut self, count: usize, depth: usize) -> Block {
        self.scoped(|this| this.statements(count, depth))
    }

    pub fn statements(&mut self, count: usize, depth: usize) -> Block {
        (0..count).flat_map(|_| self.statement(depth)).collect()
    }

    fn statement(&mut self, depth: usize) -> Block {
        loop {
            let attempt = match self.dice.roll(..24) {
                0..4 => self.assignment(),
                4..7 => self.copy(),
                7..9 => Some(vec![self.record(self.vector(UINT.alone(), 1))]),
                9..11 if self.has(Feature::Choices) => self.other_name(),
                11..14 => self.call(),
                14..17 if self.has(Feature::Waves) => Some(self.wave()),
                17.. if self.has(Feature::ControlFlow) && depth > 0 => {
                    Some(self.control(depth - 1))
                }
                _ => None,
            };
            if let Some(statements) = attempt {
                return statements;
            }
        }
    }

    fn assignment(&self) -> Option<Block> {
        let place = self.destination()?;
        let value = self.value(&place.ty, self.dice.roll(..=2))?;
        Some(vec![Statement::Assign(place, value)])
    }

    /// Copies a whole struct, matrix or array, straight or through a new local.
    fn copy(&mut self) -> Option<Block> {
        let place = self.place(Access::Write, |ty| ty.as_vector().is_none())?;
        let value = self.value(&place.ty, 0)?;
        if matches!(&value, Expr::Read(it) if it.steps.is_empty() && it.variable.name == place.variable.name)
        {
            return None;
        }
        if place.ty.is_array() || self.dice.chance(60) {
            return Some(vec![Statement::Assign(place, value)]);
        }
        let copy = self.local(place.ty.clone());
        let mut block = vec![Statement::Declare(copy.clone(), Some(value))];
        block.extend(self.assignment().unwrap_or_default());
        block.push(Statement::Assign(place, Place::from(&copy).read()));
        Some(block)
    }

    /// A new variable, in scope from here on.
    pub fn local(&mut self, ty: Type) -> Rc<Variable> {
        let variable = self.variable("v", ty, Home::Local);
        self.scope.objects.push(Object { place: Place::from(&variable), access: Access::Write });
        variable
    }

    /// Mixes a scalar into the results, so that a wrong one shows whatever happens afterwards.
    pub fn record(&self, value: Expr) -> Statement {
        let result = self.dice.pick(&self.scope.results);
        let value = match value.vector().scalar {
            Scalar::Signed(64) | Scalar::Unsigned(64) => {
                value.clone().with(Operator::Xor, value.with_number(Operator::ShiftRight, 32))
            }
            _ => value,
        };
        let mixed = result.read().with_number(Operator::Multiply, 31);
        Statement::Assign(result, mixed.with(Operator::Add, cast(value, UINT.alone())))
    }

    /// Declares a handle or a pointer that may stand for several things, and writes through it.
    fn other_name(&mut self) -> Option<Block> {
        let (binding, place) = if self.scope.buffers.is_empty() || self.dice.chance(30) {
            self.chosen_pointer()?
        } else {
            self.chosen_buffer()
        };
        let part = self.part_of(&place, |ty| !ty.is_array())?;
        let value = self.value(&part.ty, 1)?;
        self.scope.objects.push(Object { place, access: Access::Write });
        Some(vec![binding, Statement::Assign(part, value)])
    }

    fn chosen_buffer(&mut self) -> (Statement, Place) {
        let buffers = self.dice.shuffled(self.scope.buffers.clone());
        let ty = buffers[0].ty.clone();
        // Threads may differ in their resource only with NonUniformResourceIndex.
        let common = self.dice.pick(&self.inputs).with_number(Operator::Remainder, buffers.len());
        if self.dice.chance(50) {
            let handle = self.variable("either", ty, Home::Handle);
            let both = Box::new([buffers[0].clone(), buffers[1].clone()]);
            let own = self.own_part(&Place::from(&handle));
            let condition = common.with_number(Operator::Equal, 0);
            return (Statement::Bind(handle, Referent::Either(condition, both)), own);
        }
        let handles = self.variable("each", ty.array(buffers.len()), Home::Handles);
        let own = self.own_part(&Place::from(&handles).at(common));
        (Statement::Bind(handles, Referent::Each(buffers)), own)
    }

    fn chosen_pointer(&mut self) -> Option<(Statement, Place)> {
        let first = self.addressable(|_| !self.is_hlsl(), |_| true)?;
        let second = self.addressable(|_| true, |ty| *ty == first.ty)?;
        let pointer = self.variable("p", first.ty.clone(), Home::Reference);
        let referent = Referent::Either(self.condition(0), Box::new([first, second]));
        Some((Statement::Bind(pointer.clone(), referent), Place::from(&pointer)))
    }

    /// A place to write that is no lane of a vector or a matrix, since those have no address.
    fn addressable(
        &self,
        may_use: impl Fn(Home) -> bool,
        test: impl Fn(&Type) -> bool,
    ) -> Option<Place> {
        let is_fit = |it: &Object| it.access == Access::Write && may_use(it.place.variable.home);
        self.place_in(is_fit, test)
            .filter(|place| place.outer().is_none_or(|ty| ty.as_vector().is_none()))
    }

    fn call(&mut self) -> Option<Block> {
        let function = self.dice.pick_any(self.helpers.clone())?;
        let argument = |parameter: &Rc<Variable>| match parameter.home {
            // A helper cannot reach a local by itself, so copying in and out is like a reference.
            Home::Reference => {
                Some(self.addressable(|home| home == Home::Local, |ty| *ty == parameter.ty)?.read())
            }
            _ => self.value(&parameter.ty, 0),
        };
        let position = self.index(2).convert(INT.alone()).with_number(Operator::Add, 1);
        let mut arguments = vec![position, self.word()];
        for parameter in &function.parameters[arguments.len()..] {
            arguments.push(argument(parameter)?);
        }
        let result = self.local(function.result.clone()?);
        let used = self.use_of(&result);
        Some(vec![Statement::Call(result, function, arguments), used])
    }

    fn wave(&mut self) -> Block {
        use WaveOperation::*;
        let operation = self.dice.pick(&[Sum, Sum, Min, Max, CountBits, AnyTrue, AllTrue]);
        let numbers = UINT.lanes(self.dice.pick(&[1, 1, 2, 3, 4]));
        let (operand, ty) = match operation {
            Sum => (self.vector(numbers, 1), numbers),
            // clang 22 compares the lanes of an unsigned vector as signed.
            Min | Max => (self.vector(UINT.alone(), 1), UINT.alone()),
            CountBits => (self.condition(0), UINT.alone()),
            AnyTrue | AllTrue => (self.condition(0), Scalar::Bool.alone()),
        };
        let result = self.local(ty.into());
        let used = self.use_of(&result);
        vec![Statement::Wave(result, operation, operand), used]
    }

    fn use_of(&self, variable: &Rc<Variable>) -> Statement {
        self.record(self.scalar_in(&Place::from(variable)))
    }

    pub fn scalar_in(&self, whole: &Place) -> Expr {
        let is_scalar = |ty: &Type| ty.as_vector().is_some_and(|vector| vector.lanes == 1);
        self.part_of(whole, is_scalar).expect("everything is made of scalars").read()
    }
}
