//! Declares constant buffers and push constants, in the layouts that clang 22 can express.

use std::cmp::Reverse;
use std::iter::repeat_with;

use super::Builder;
use super::shapes::within;
use crate::Target;
use crate::generate::gpu::Feature;
use crate::generate::gpu::packing::{Packer, Packing, REGISTER, aligned_size};
use crate::generate::gpu::syntax::Home;
use crate::generate::gpu::types::{FLOAT, Scalar, Type, UINT};

impl Builder {
    pub fn declare_constants(&mut self) {
        let mut layout = Packer::new(Packing::Registers);
        for _ in 0..self.dice.roll(3..=6) {
            let element = self.constant_element();
            let ty = self.in_arrays(element, 24);
            // clang 22 aligns a vector to its whole size, where HLSL has `float a; float2 b;` touch.
            let is_aligned = |it| layout.next_offset(it).is_multiple_of(aligned_size(it));
            if !self.is_hlsl() || ty.as_vector().is_none_or(is_aligned) {
                layout.push(&ty, &vec![0; ty.cells()]);
                self.read_only("c", ty, Home::Uniform);
            }
        }
        if self.target == Target::Vulkan && self.dice.chance(60) {
            self.declare_push_constants();
        }
    }

    fn constant_element(&mut self) -> Type {
        match self.dice.roll(..8) {
            0 | 1 => self.struct_without_padding(),
            // clang 22 does not start each column in a register, which only matters with fewer rows.
            2 if self.has(Feature::Matrices) => Type::Matrix(FLOAT.lanes(self.dice.roll(2..=4)), 4),
            3 | 4 => self.shape_where(|ty| self.is_portable(ty)),
            _ => self.constant_vector(),
        }
    }

    fn constant_vector(&self) -> Type {
        Some(self.new_vector().into()).filter(|ty| self.is_portable(ty)).unwrap_or(UINT.into())
    }

    fn is_portable(&self, ty: &Type) -> bool {
        if self.is_hlsl() {
            // clang 22 would align a longer one to two registers.
            ty.as_vector().is_some_and(|vector| aligned_size(vector) <= REGISTER)
        } else {
            // OpenCL leaves the size of a bool open.
            !ty.scalars().contains(&Scalar::Bool)
        }
    }

    /// Whole registers, and then any field. In a constant buffer, clang 22 addresses the wrong field
    /// of a struct after padding; and on DXIL it counts padding after three lanes, where there is none.
    fn struct_without_padding(&mut self) -> Type {
        let registers: &[&[usize]] = &[&[4], &[2, 2], &[1, 1, 2], &[2, 1, 1], &[3, 1]];
        let usable = registers.iter().filter(|it| self.target != Target::Dxil || !it.contains(&3));
        let lanes = self.dice.pick(&Vec::from_iter(usable));
        let mut fields = Vec::from_iter(lanes.iter().map(|&lanes| self.word_vector(lanes)));
        if self.dice.chance(30) {
            fields.insert(0, self.word_vector(4).array(2));
        }
        fields.push(self.in_arrays(self.constant_vector(), 6));
        self.new_struct(fields, &[])
    }

    fn declare_push_constants(&mut self) {
        let mut lanes = Vec::from_iter(repeat_with(|| self.dice.roll(1..=4)).take(4));
        // clang 22 leaves out the padding between members, so the widest come first and need none.
        lanes.sort_by_key(|&lanes| Reverse(lanes));
        let members = lanes.into_iter().map(|lanes| match lanes {
            // Outside an array, std430 lets a scalar take the fourth lane's room, and clang 22 does not.
            3 => self.word_vector(lanes).array(2),
            _ => self.in_arrays(self.word_vector(lanes), 9),
        });
        // Even with three lanes as four, this is within the 128 bytes that every device has.
        for ty in within(24, members) {
            self.read_only("k", ty, Home::Pushed);
        }
    }
}
