//! Picks types. A program has few of them, so that copies and choices find their like elsewhere.

use std::iter::repeat_with;
use std::rc::Rc;

use super::Builder;
use crate::Target;
use crate::generate::gpu::Feature;
use crate::generate::gpu::types::{FLOAT, INT, Scalar, Struct, Type, UINT, Vector};

/// Compile times grow with the size of objects, and the kinds of failure do not.
const MOST_CELLS: usize = 20;

impl Builder {
    pub fn choose_shapes(&mut self) {
        for _ in 0..self.dice.roll(2..=3) {
            self.shapes.push(self.new_vector().into());
        }
        if self.has(Feature::Matrices) {
            let row = self.dice.pick(&[UINT, UINT, FLOAT]).lanes(self.dice.roll(2..=4));
            self.shapes
                .push(Type::Matrix(row, self.dice.roll(2..=if row.lanes == 4 { 3 } else { 4 })));
        }
        for _ in 0..self.dice.roll(1..=2) {
            let count = self.dice.roll(2..=4);
            let fields = repeat_with(|| self.in_arrays(self.shape(), MOST_CELLS / 2)).take(count);
            let structure = self.new_struct(within(MOST_CELLS, fields), &[]);
            self.shapes.push(structure);
        }
    }

    pub fn new_struct(&mut self, fields: Vec<Type>, semantics: &'static [&'static str]) -> Type {
        let definition = Rc::new(Struct { name: self.name("S"), fields, semantics });
        self.structs.push(definition.clone());
        Type::Struct(definition)
    }

    pub fn new_vector(&self) -> Vector {
        let bits = self.dice.pick(&[16, 64]);
        let scalar = if self.has(Feature::Widths) && self.dice.chance(70) {
            let unsigned = Scalar::Unsigned(bits);
            // Halves are an extension of OpenCL, which PoCL does not offer.
            let float = Scalar::Float(if self.is_hlsl() { bits } else { 64 });
            self.dice.pick(&[Scalar::Bool, unsigned, unsigned, Scalar::Signed(bits), float])
        } else {
            self.dice.pick(&[UINT, UINT, INT, FLOAT])
        };
        let has_lanes = scalar != Scalar::Bool || self.is_hlsl();
        scalar.lanes(if has_lanes { self.dice.pick(&[1, 1, 2, 3, 3, 4]) } else { 1 })
    }

    /// A vector of any scalar of 32 bits.
    pub fn word_vector(&self, lanes: usize) -> Type {
        self.dice.pick(&[UINT, INT, FLOAT]).lanes(lanes).into()
    }

    /// One of the program's vectors, matrices and structs.
    pub fn shape(&self) -> Type {
        self.dice.pick(&self.shapes)
    }

    pub fn shape_where(&self, test: impl Fn(&Type) -> bool) -> Type {
        self.dice.pick_any(self.shapes.iter().filter(|ty| test(ty)).cloned()).unwrap_or(UINT.into())
    }

    /// `ty` in up to two levels of arrays, as far as `cells` allows.
    pub fn in_arrays(&self, mut ty: Type, cells: usize) -> Type {
        for _ in 0..self.dice.pick(&[0, 1, 1, 2]) {
            let longest = (cells / ty.cells()).min(4);
            if longest >= 2 {
                ty = ty.array(self.dice.roll(2..=longest));
            }
        }
        ty
    }

    /// Whether `ty` holds three lanes on DXIL, to which clang 22 gives the size and alignment of
    /// four, against the data layout.
    pub fn is_missized(&self, ty: &Type) -> bool {
        self.target == Target::Dxil
            && ty.holds(&|it| matches!(it, Type::Vector(Vector { lanes: 3, .. })))
    }

    /// The type of a whole variable.
    pub fn object_type(&self, element: Type) -> Type {
        self.in_arrays(element, 2 * MOST_CELLS)
    }
}

/// The first of `types`, and as many more as fit into `cells`.
pub fn within(cells: usize, types: impl IntoIterator<Item = Type>) -> Vec<Type> {
    let mut kept: Vec<Type> = Vec::new();
    for ty in types {
        if kept.is_empty() || kept.iter().chain([&ty]).map(Type::cells).sum::<usize>() <= cells {
            kept.push(ty);
        }
    }
    kept
}
