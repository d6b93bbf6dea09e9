//! Taking vectors and aggregates apart, and putting them together.

use smallvec::SmallVec;

use super::{Builder, UNNAMED};
use crate::ffi::llvm::core::*;
use crate::ffi::shim::*;
use crate::ir::{Constant, Opcode, Type, Value};

impl Builder<'_> {
    pub fn extract(&self, vector: Value, lane: usize) -> Value {
        self.extract_at(vector, self.i32(lane as i64))
    }

    pub fn extract_at(&self, vector: Value, index: Value) -> Value {
        debug_assert!(vector.ty().is_vector());
        Value::new(unsafe { sp_build_extract_lane(self.raw, vector.raw(), index.raw()) })
    }

    pub fn insert(&self, vector: Value, scalar: Value, lane: usize) -> Value {
        self.insert_at(vector, scalar, self.i32(lane as i64))
    }

    pub fn insert_at(&self, vector: Value, scalar: Value, index: Value) -> Value {
        debug_assert!(vector.ty().element() == scalar.ty());
        Value::new(unsafe {
            sp_build_insert_lane(self.raw, vector.raw(), scalar.raw(), index.raw())
        })
    }

    /// Every lane of a vector, or a scalar alone. Those that end up unused are swept away.
    pub fn lanes(&self, value: Value) -> Vec<Value> {
        let Some(count) = value.ty().lanes() else { return vec![value] };
        // A constant lane is taken from the chain of inserts, so that the builder can fold its users.
        let mut inserted = vec![None; count];
        let inserts = std::iter::successors(value.as_op(Opcode::InsertElement), |insert| {
            insert.operand(0).as_op(Opcode::InsertElement)
        });
        for (lane, scalar) in inserts
            .take(count)
            .map_while(|insert| Some((insert.constant_lane()?, insert.operand(1))))
        {
            inserted.get_mut(lane as usize).map(|slot| slot.get_or_insert(scalar));
        }
        let lane = |(at, scalar): (usize, Option<Value>)| {
            scalar.filter(|scalar| scalar.is_constant()).unwrap_or_else(|| self.extract(value, at))
        };
        let lanes: Vec<Value> = inserted.into_iter().enumerate().map(lane).collect();
        lanes.iter().for_each(|&lane| self.editor.erase_if_unused(lane));
        lanes
    }

    /// A vector of these lanes. The constant ones cost no instruction.
    pub fn vector(&self, lanes: &[Value]) -> Value {
        let (ty, poison) = (lanes[0].ty().vector(lanes.len()), Constant::poison(lanes[0].ty()));
        let known: SmallVec<[Value; 16]> =
            lanes.iter().map(|&lane| if lane.is_constant() { lane } else { poison }).collect();
        let start = Constant::composite(ty, &known);
        let computed = lanes.iter().enumerate().filter(|(_, lane)| !lane.is_constant());
        computed.fold(start, |vector, (at, &lane)| self.insert(vector, lane, at))
    }

    /// The inverse of [`Self::lanes`] for a value of type `ty`.
    pub fn assemble(&self, ty: Type, lanes: &[Value]) -> Value {
        if ty.is_vector() { self.vector(lanes) } else { lanes[0] }
    }

    /// Picks lanes of two vectors laid end to end; None is poison.
    pub fn shuffle(
        &self,
        first: Value,
        second: Value,
        lanes: impl Iterator<Item = Option<usize>>,
    ) -> Value {
        let index = self.editor.module.int(32);
        let mask: Vec<Value> = lanes
            .map(|lane| lane.map_or(Constant::poison(index), |lane| self.i32(lane as i64)))
            .collect();
        let mask = Constant::composite(index.vector(mask.len()), &mask);
        Value::new(unsafe {
            LLVMBuildShuffleVector(self.raw, first.raw(), second.raw(), mask.raw(), UNNAMED)
        })
    }

    /// Picks lanes of one vector.
    pub fn swizzle(&self, vector: Value, lanes: impl Iterator<Item = usize>) -> Value {
        self.shuffle(vector, Constant::poison(vector.ty()), lanes.map(Some))
    }

    pub fn extract_member(&self, aggregate: Value, path: &[u32]) -> Value {
        if path.is_empty() {
            return aggregate;
        }
        Value::new(unsafe {
            sp_build_extract_value(self.raw, aggregate.raw(), path.as_ptr(), path.len())
        })
    }

    pub fn insert_member(&self, aggregate: Value, member: Value, path: &[u32]) -> Value {
        if path.is_empty() {
            return member;
        }
        Value::new(unsafe {
            sp_build_insert_value(
                self.raw,
                aggregate.raw(),
                member.raw(),
                path.as_ptr(),
                path.len(),
            )
        })
    }
}
