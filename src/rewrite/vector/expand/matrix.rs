//! `llvm.matrix.*`, on column-major vectors.
//!
//! A row-major matrix has the lanes of its transpose, so there the same code serves with the rows and
//! columns, and the factors of a product, swapped.

use super::Expansion;
use super::geometry::dot;
use crate::ir::intrinsics::Matrix;
use crate::ir::{
    Attachments, Builder, InBounds, Inst, Opcode, Type, Value, matrices_are_row_major,
};
use crate::rewrite::memory::Place;

/// For each element of the transpose, its position in a matrix of this size that is listed by rows.
pub fn transposition((rows, columns): (usize, usize)) -> Vec<usize> {
    (0..rows * columns).map(|at| at % rows * columns + at / rows).collect()
}

pub fn expand(builder: &Builder, inst: Inst, matrix: Matrix) -> Expansion {
    let size =
        |index| inst.operand(index).as_unsigned().expect("the verifier wants a constant") as usize;
    let is_row_major = matrices_are_row_major();
    match matrix {
        Matrix::Transpose => {
            let (rows, columns) =
                if is_row_major { (size(2), size(1)) } else { (size(1), size(2)) };
            Expansion::Value(
                builder.swizzle(inst.operand(0), transposition((columns, rows)).into_iter()),
            )
        }
        Matrix::Multiply => {
            let (left, right, rows) = if is_row_major { (1, 0, size(4)) } else { (0, 1, size(2)) };
            let ([left, right], inner) =
                ([left, right].map(|side| builder.lanes(inst.operand(side))), size(3));
            let left_rows: Vec<Vec<Value>> = (0..rows)
                .map(|row| left.iter().copied().skip(row).step_by(rows).collect())
                .collect();
            let products = right
                .chunks(inner)
                .flat_map(|column| left_rows.iter().map(move |row| dot(builder, row, column)));
            Expansion::Lanes(products.collect())
        }
        Matrix::Load => {
            Expansion::Lanes(for_each_element(builder, inst, inst.ty(), 0, |_, place| {
                place.load(builder, inst.ty().element())
            }))
        }
        Matrix::Store => {
            let elements = builder.lanes(inst.operand(0));
            for_each_element(builder, inst, inst.operand(0).ty(), 1, |at, place| {
                place.store(builder, elements[at])
            });
            Expansion::Nothing
        }
    }
}

/// The operands from `first` are the pointer, the stride, volatility and the numbers of rows and columns.
fn for_each_element(
    builder: &Builder,
    inst: Inst,
    matrix: Type,
    first: usize,
    access: impl Fn(usize, Place) -> Value,
) -> Vec<Value> {
    let [pointer, stride, volatility, rows] =
        [0, 1, 2, 3 + usize::from(matrices_are_row_major())].map(|at| inst.operand(first + at));
    let (layout, element) = (builder.editor.layout, matrix.element());
    let (rows, element_size) = (rows.as_unsigned().unwrap_or(1) as usize, layout.size(element));
    let alignment = inst.argument_alignment(first).unwrap_or_else(|| layout.alignment(element));
    let start = Place { pointer, alignment, model: inst, attachments: Attachments::Access };
    let stride = builder.resize(
        Opcode::ZExt,
        stride,
        builder.editor.module.int(layout.index_bits(pointer.ty())),
    );
    builder.editor.erase_if_unused(stride);
    let step = |place: Place, steps: Value| match steps.as_unsigned() {
        Some(0) => place,
        known => place.moved(
            builder.gep(element, place.pointer, &[steps], InBounds::Yes),
            known.unwrap_or(1).wrapping_mul(element_size),
        ),
    };
    let mut column = start;
    let visit = |at: usize| {
        if at > 0 && at.is_multiple_of(rows) {
            column = step(start, builder.binary_const(Opcode::Mul, stride, (at / rows) as i64));
        }
        let result = access(at, step(column, builder.i32((at % rows) as i64)));
        result
            .as_inst()
            .filter(|_| !volatility.is_zero())
            .into_iter()
            .for_each(Inst::make_volatile);
        result
    };
    (0..matrix.member_count() as usize).map(visit).collect()
}
