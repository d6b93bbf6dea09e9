//! Programs that compute on vectors in every way that LLVM offers.
//!
//! Each step makes one value from earlier ones. No step lets poison, a NaN's payload or any other
//! choice that LLVM leaves open reach a value that later steps can see.

mod instructions;
mod intrinsics;
mod memory;

use super::types::{BOOL, I8, I32, I64, Type, Value};
use super::writer::{ControlFlow, Writer};
use crate::Toolchain;

const STEPS_PER_PROGRAM: usize = 14;

type Step = fn(&mut Vectors) -> Value;

pub fn generate(toolchain: &Toolchain, seed: u64) -> String {
    let mut w = Writer::new(seed);
    // Few types in one program, so that steps feed each other.
    let widths = [w.pick(&[2, 3, 4, 4]), w.pick(&[1, 2, 3, 4, 5, 7, 8, 16])];
    let integers = [
        w.pick(&[I8, Type::Int(16), I32, I32, I64]),
        Type::Int(w.pick(&[1, 4, 8, 16, 24, 32, 64])),
    ];
    let mut vectors =
        Vectors { w, major: toolchain.major(), widths, integers, pool: Vec::new(), depth: 0 };
    for _ in 0..STEPS_PER_PROGRAM {
        vectors.step();
    }
    let last = vectors.any_operand();
    vectors.w.show(&last);
    vectors.w.into_program(&toolchain.host_header(""))
}

struct Vectors {
    w: Writer,
    major: u32,
    widths: [usize; 2],
    /// The first has a width that processors support.
    integers: [Type; 2],
    /// The values that dominate the place being written.
    pool: Vec<Value>,
    depth: u32,
}

impl AsMut<Writer> for Vectors {
    fn as_mut(&mut self) -> &mut Writer {
        &mut self.w
    }
}

impl Vectors {
    fn step(&mut self) {
        let flow: &[Step] =
            &[Self::merged_branches, Self::carried_around_loop, Self::through_function];
        let steps = match self.w.rng.u8(..10) {
            0 if self.depth < 2 => flow,
            0..5 => instructions::STEPS,
            5..8 => intrinsics::STEPS,
            _ => memory::STEPS,
        };
        let value = self.w.pick(steps)(self);
        // Printing only some lanes leaves the others unused.
        if value.ty.is_vector() && (value.ty.count() > 16 || self.w.one_in(3)) {
            let lane = self.w.rng.usize(..value.ty.count());
            let lane = self.w.member(&value, lane);
            self.w.show(&lane);
        } else if !self.w.one_in(5) {
            self.w.show(&value);
        }
        self.pool.push(value);
    }

    /// Takes a few steps whose values stay invisible afterwards, and gives a value of type `ty`.
    fn nested(&mut self, visible: &[Value], ty: &Type) -> Value {
        let outer = self.pool.len();
        self.pool.extend_from_slice(visible);
        self.depth += 1;
        for _ in 0..self.w.rng.u8(..3) {
            self.step();
        }
        let mut result = self.operand(ty);
        if let Some(first) = visible.first() {
            result = self.w.add(first, &result);
        }
        self.depth -= 1;
        self.pool.truncate(outer);
        result
    }

    fn merged_branches(&mut self) -> Value {
        let (ty, condition) = (self.any_type(), self.w.opaque_condition());
        self.branch(&condition, |this| this.nested(&[], &ty))
    }

    fn carried_around_loop(&mut self) -> Value {
        let ty = self.any_type();
        let initial = self.operands::<2>(&ty);
        let trips = self.w.rng.i64(1..4);
        let trips = self.w.opaque(&I32, trips);
        // The two phis trade places, so each must read the other's old value.
        let results = self.repeat(&trips, &initial, |this, _, carried| {
            vec![carried[1].clone(), this.nested(carried, &ty)]
        });
        self.w.pick(&results)
    }

    fn through_function(&mut self) -> Value {
        let argument = self.any_operand();
        let linkage = self.w.pick(&["internal", "dso_local"]);
        let caller_pool = std::mem::take(&mut self.pool);
        let parameters = std::slice::from_ref(&argument.ty);
        let callee = self
            .function(linkage, parameters, |this, arguments| this.nested(arguments, &argument.ty));
        self.pool = caller_pool;
        self.w.call(&argument.ty, &callee, &[&argument])
    }

    fn vector_of(&mut self, lane: &Type) -> Type {
        lane.vector(self.w.pick(&self.widths))
    }

    fn integer_type(&mut self) -> Type {
        let lane = self.w.pick(&self.integers);
        self.vector_of(&lane)
    }

    fn native_integer_type(&mut self) -> Type {
        self.vector_of(&self.integers[0].clone())
    }

    fn float_type(&mut self) -> Type {
        let lane = self.w.pick(&[Type::Float, Type::Float, Type::Double]);
        self.vector_of(&lane)
    }

    fn any_type(&mut self) -> Type {
        if self.w.one_in(3) { self.float_type() } else { self.integer_type() }
    }

    fn native_type(&mut self) -> Type {
        if self.w.one_in(3) { self.float_type() } else { self.native_integer_type() }
    }

    fn any_operand(&mut self) -> Value {
        let ty = self.any_type();
        self.operand(&ty)
    }

    fn operands<const N: usize>(&mut self, ty: &Type) -> [Value; N] {
        std::array::from_fn(|_| self.operand(ty))
    }

    fn mask_for(&mut self, ty: &Type) -> Value {
        self.operand(&ty.with_scalar(&BOOL))
    }

    /// An earlier value of type `ty`, or a new one.
    fn operand(&mut self, ty: &Type) -> Value {
        let earlier: Vec<_> = self.pool.iter().filter(|value| value.ty == *ty).cloned().collect();
        if !earlier.is_empty() && !self.w.one_in(4) {
            return self.w.pick(&earlier);
        }
        if !ty.is_vector() {
            let number = self.number(ty);
            return self.w.opaque(ty, number);
        }
        let value = match self.w.rng.u8(..6) {
            0 => return self.constant(ty),
            1 => {
                let lane = self.operand(ty.scalar());
                self.w.splat(&lane, ty.count())
            }
            2 if ty.count() <= 8 => (0..ty.count()).fold(ty.value("poison"), |vector, index| {
                let lane = self.operand(ty.scalar());
                self.w.with_member(&vector, index, &lane)
            }),
            _ => {
                let initializer = self.constant(ty);
                let global = self.w.global("", 0, &initializer, 16);
                self.w.load(ty, &global, 16)
            }
        };
        self.pool.push(value.clone());
        value
    }

    fn constant(&mut self, ty: &Type) -> Value {
        let lane = ty.scalar();
        ty.constant((0..ty.count()).map(|_| {
            // Negative zero, infinity, a NaN and a fraction.
            let special = ["-0.0", "0x7FF0000000000000", "0x7FF8000000000000", "2.5", "-0.375"];
            if lane.is_float() && self.w.one_in(4) {
                lane.value(self.w.pick(&special))
            } else {
                lane.number(self.number(lane))
            }
        }))
    }

    fn number(&mut self, scalar: &Type) -> i64 {
        match self.w.rng.u8(..4) {
            0 => self.w.rng.i64(-2..3),
            1 if !scalar.is_float() => {
                (i64::MAX >> (64 - scalar.bits())).wrapping_add(self.w.rng.i64(0..2))
            }
            2 if !scalar.is_float() => self.w.rng.i64(..),
            _ => self.w.rng.i64(-100..100),
        }
    }

    /// Integers of type `ty` in `0..=mask`, where `mask` is one less than a power of two.
    fn small_integers(&mut self, ty: &Type, mask: i64) -> Value {
        let any = self.operand(ty);
        self.w.binary_with("and", &any, mask)
    }

    /// Whole numbers in `0..=7`, on which floating-point arithmetic is exact.
    fn small_floats(&mut self, ty: &Type) -> Value {
        let integers = self.small_integers(&ty.with_scalar(&I32), 7);
        self.w.cast("sitofp", &integers, ty)
    }

    /// A positive divisor.
    fn divisor(&mut self, ty: &Type) -> Value {
        let small = self.small_integers(ty, 7);
        self.w.binary_with("or", &small, 1)
    }
}
