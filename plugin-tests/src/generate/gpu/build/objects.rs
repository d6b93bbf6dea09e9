//! Declares objects in each kind of memory, fills them, and reads them back at the end.

use std::iter::repeat_with;

use super::places::Access;
use super::{Builder, Object, THREADS};
use crate::generate::gpu::Feature;
use crate::generate::gpu::syntax::Operator::{Add, Multiply};
use crate::generate::gpu::syntax::{Block, Expr, Global, Home, Place, Stage, Statement, Step};
use crate::generate::gpu::types::{Type, UINT};

impl Builder {
    pub fn global(&mut self, stem: &str, ty: Type, home: Home, initial: Option<Expr>) -> Place {
        let variable = self.variable(stem, ty, home);
        let place = Place::from(&variable);
        self.globals.push(Global { variable, initial });
        place
    }

    /// An object with values that the source or the application gives, and nothing changes.
    pub fn read_only(&mut self, stem: &str, ty: Type, home: Home) {
        let initial = self.constant(&ty);
        let place = self.global(stem, ty, home, Some(initial));
        self.scope.objects.push(Object { place, access: Access::Read });
    }

    /// The part of a buffer that no other thread touches.
    pub fn own_part(&self, buffer: &Place) -> Place {
        self.thread.as_ref().map_or(buffer.clone(), |thread| buffer.at(thread.in_dispatch.clone()))
    }

    /// Gives the statements that fill them.
    pub fn declare_objects(&mut self) -> Block {
        let mut block = Block::new();
        if self.has(Feature::Buffers) {
            block.extend(self.declare_buffers());
        }
        if self.has(Feature::Constants) {
            self.declare_constants();
        }
        if self.thread.is_some() {
            block.extend(self.declare_shared());
        }
        block.extend(self.declare_local());
        for _ in 0..self.dice.roll(1..=2) {
            match self.dice.roll(..6) {
                0 => self.read_only("table", self.table_type(), Home::Table),
                1 if matches!(self.stage, Stage::Compute { .. }) => {
                    block.extend(self.declare_shared())
                }
                // OpenCL's are common to all threads.
                2 | 3 if self.is_hlsl() || self.thread.is_none() => {
                    block.extend(self.declare_static())
                }
                _ => block.extend(self.declare_local()),
            }
        }
        block
    }

    fn table_type(&self) -> Type {
        let types = repeat_with(|| self.object_type(self.shape()));
        types.take(3).find(|ty| self.can_be_table(ty)).unwrap_or(Type::from(UINT).array(4))
    }

    /// The optimizer believes clang 22's alignment, and folds loads from such a table to wrong values.
    fn can_be_table(&self, ty: &Type) -> bool {
        !(ty.is_array() && self.is_missized(ty))
    }

    fn declare_local(&mut self) -> Block {
        let ty = self.object_type(self.shape());
        // In HLSL, clang 22 finds no initializers in an inner list that reads a buffer.
        let is_flat =
            ty.members().iter().all(|member| member.as_vector().is_some()) && !ty.is_matrix();
        let initial = match self.dice.roll(..6) {
            0 if self.can_be_table(&ty) => Some(self.constant(&ty)),
            1 if is_flat || !self.is_hlsl() => Some(self.fresh(&ty, None)),
            _ => None,
        };
        let variable = self.local(ty);
        let fill =
            if initial.is_none() { self.fill(&Place::from(&variable)) } else { Block::new() };
        itertools::chain([Statement::Declare(variable, initial)], fill).collect()
    }

    fn declare_static(&mut self) -> Block {
        let ty = self.object_type(self.shape());
        if !self.can_be_table(&ty) || self.dice.chance(50) {
            let place = self.global("s", ty, Home::Static, None);
            return self.filled(place);
        }
        let initial = self.constant(&ty);
        let place = self.global("s", ty, Home::Static, Some(initial));
        self.scope.objects.push(Object { place, access: Access::Write });
        Block::new()
    }

    fn declare_shared(&mut self) -> Block {
        // clang 22 has no groupshared structs.
        let element = self.shape_where(|ty| !(self.is_hlsl() && ty.is_struct()));
        let Some(own) = self.thread.as_ref().map(|thread| thread.in_group.clone()) else {
            let place = self.global("g", self.object_type(element), Home::Shared, None);
            return self.filled(place);
        };
        // In OpenCL a store to one lane writes the whole vector.
        let ty = if self.is_hlsl() && self.dice.chance(20) {
            UINT.lanes(THREADS).into()
        } else {
            self.in_arrays(element, 8).array(THREADS)
        };
        let place = self.global("g", ty, Home::Shared, None).at(own);
        self.filled(place)
    }

    fn declare_buffers(&mut self) -> Block {
        if self.dice.chance(50) {
            // Where clang 22 and HLSL agree on the layout: it gives three lanes the room of four.
            let field = || self.word_vector(self.dice.pick(&[1, 2, 4]));
            let fields = repeat_with(|| self.in_arrays(field(), 6)).take(3).collect();
            let record = self.new_struct(fields, &[]);
            self.read_only("Records", record.array(3), Home::InputBuffer);
        }
        let element =
            if self.dice.chance(75) { self.shape_where(Type::is_struct) } else { self.shape() };
        let ty = element.array(self.thread_count().max(self.dice.roll(2..=3)));
        let count = if self.has(Feature::Choices) { 2 } else { 1 };
        let buffers = Vec::from_iter(
            (0..count).map(|_| self.global("Items", ty.clone(), Home::Buffer, None)),
        );
        let fills = buffers.iter().flat_map(|buffer| self.filled(self.own_part(buffer))).collect();
        if count > 1 {
            self.scope.buffers = buffers;
        }
        fills
    }

    /// Brings `place` into scope, and gives the statements that fill it.
    fn filled(&mut self, place: Place) -> Block {
        let block = self.fill(&place);
        self.scope.objects.push(Object { place, access: Access::Write });
        block
    }

    pub fn fill(&mut self, place: &Place) -> Block {
        let is_zero = self.dice.chance(15);
        self.for_each_vector(place, None, &|this, part, position| {
            let vector = part.ty.as_vector().expect("only vectors are visited");
            let value =
                if is_zero { Expr::Literal(vector, 0) } else { this.fresh(&part.ty, position) };
            vec![Statement::Assign(part.clone(), value)]
        })
    }

    /// Records all of some objects, and samples of the others so that their dead parts can go.
    pub fn digest(&mut self) -> Block {
        let written = self.scope.objects.iter().filter(|object| object.access == Access::Write);
        let places = Vec::from_iter(written.map(|object| object.place.clone()));
        let record_lanes = |this: &Self, part: &Place, _: Option<&Expr>| match part.ty.cells() {
            1 => vec![this.record(part.read())],
            lanes => (0..lanes)
                .map(|it| this.record(part.then(Step::Swizzle(vec![it])).read()))
                .collect(),
        };
        let mut block = Block::new();
        for place in places {
            if self.dice.chance(60) {
                block.extend(self.for_each_vector(&place, None, &record_lanes));
            } else {
                block.extend((0..2).map(|_| self.record(self.scalar_in(&place))));
            }
        }
        block
    }

    /// Visits the scalars and vectors in `place`, by loops over its arrays and matrices.
    /// `position` is a `uint` that differs from one turn of those to the next.
    fn for_each_vector(
        &mut self,
        place: &Place,
        position: Option<&Expr>,
        visit: &impl Fn(&Self, &Place, Option<&Expr>) -> Block,
    ) -> Block {
        let length = place.ty.members().len();
        let is_row = place.outer().is_some_and(|ty| ty.is_matrix());
        match place.ty {
            Type::Vector(_) if !is_row => visit(self, place, position),
            Type::Struct(_) => (0..length)
                .flat_map(|it| self.for_each_vector(&place.then(Step::Field(it)), position, visit))
                .collect(),
            _ => vec![self.count_to(Expr::number(UINT, length), |this, counter| {
                let inner = counter.clone().convert(UINT.alone());
                let position = match position.cloned() {
                    Some(outer) => outer.with_number(Multiply, length).with(Add, inner),
                    None => inner,
                };
                this.for_each_vector(&place.at(counter), Some(&position), visit)
            })],
        }
    }
}
