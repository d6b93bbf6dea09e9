//! DXC's matrix type, `%class.matrix.T.R.C = type { [R x <C x T>] }`, as a value and in memory.
//!
//! The type does not say how it is oriented, and its vectors need not be rows. It only holds a flat
//! list of elements, which casts put into row order before anything computes on them.

use crate::ir::{
    Attachments, Builder, Compare, Constant, InBounds, Inst, Module, Opcode, Type, Value,
};
use crate::rewrite::memory::Place;

const PREFIX: &str = "class.matrix.";

/// The rows and columns of the first matrix type that `text` spells.
pub fn size_in_name(text: &str) -> Option<(usize, usize)> {
    let (_element, numbers) = text.split_once(PREFIX)?.1.split_once('.')?;
    let mut numbers = numbers.split(|c: char| !c.is_ascii_digit());
    let mut size = || numbers.next()?.parse().ok().filter(|size| (1..=4).contains(size));
    size().zip(size())
}

/// The rows and columns, if this is a matrix whose name and body agree on them.
pub fn matrix_size(ty: Type) -> Option<(usize, usize)> {
    let size = size_in_name(&ty.struct_name().filter(|name| name.starts_with(PREFIX))?)?;
    let rows = (ty.member_count() == 1).then(|| ty.member(0)).filter(|rows| rows.is_array())?;
    (size == (rows.member_count() as usize, rows.element().lanes()?)).then_some(size)
}

/// What memory holds for an element of a matrix.
pub fn cell_type(module: Module, element: Type) -> Type {
    if element.is_bool() { module.int(32) } else { element }
}

/// A matrix in memory.
#[derive(Clone, Copy)]
pub struct Cells {
    pub pointer: Value,
    pub element: Type,
    /// The instruction whose metadata the accesses take.
    pub model: Inst,
}

impl Cells {
    pub fn at(self, builder: &Builder, position: Value) -> Place {
        let cell = cell_type(builder.editor.module, self.element);
        let pointer = if position.is_zero() {
            self.pointer
        } else {
            builder.gep(cell, self.pointer, &[position], InBounds::Yes)
        };
        Place {
            pointer,
            alignment: builder.editor.layout.alignment(cell),
            model: self.model,
            attachments: Attachments::Scopes,
        }
    }

    pub fn load(self, builder: &Builder, position: Value) -> Value {
        let cell = self
            .at(builder, position)
            .load(builder, cell_type(builder.editor.module, self.element));
        if self.element.is_bool() { builder.compare_const(Compare::NE, cell, 0) } else { cell }
    }

    pub fn store(self, builder: &Builder, position: Value, element: Value) {
        self.at(builder, position).store(
            builder,
            builder.cast(Opcode::ZExt, element, cell_type(builder.editor.module, element.ty())),
        );
    }

    pub fn load_all(self, builder: &Builder, count: usize) -> Vec<Value> {
        (0..count as i64).map(|position| self.load(builder, builder.i32(position))).collect()
    }

    pub fn store_all(self, builder: &Builder, elements: &[Value]) {
        (0..)
            .zip(elements)
            .for_each(|(position, &element)| self.store(builder, builder.i32(position), element));
    }
}

pub fn element_type(matrix: Type) -> Type {
    matrix.member(0).element().element()
}

pub fn matrix_value(builder: &Builder, matrix: Type, elements: &[Value]) -> Value {
    let rows = (0..).zip(elements.chunks(matrix.member(0).element().member_count() as usize));
    rows.fold(Constant::poison(matrix), |whole, (row, lanes)| {
        builder.insert_member(whole, builder.vector(lanes), &[0, row])
    })
}

pub fn matrix_elements(builder: &Builder, matrix: Value) -> Vec<Value> {
    (0..matrix.ty().member(0).member_count() as u32)
        .flat_map(|row| builder.lanes(builder.extract_member(matrix, &[0, row])))
        .collect()
}
