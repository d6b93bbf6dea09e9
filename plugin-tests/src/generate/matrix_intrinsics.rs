//! Calls of `llvm.matrix.*`, which `lli` cannot run, checked against values computed here.
//!
//! Matrices are flat vectors in column-major order.

use itertools::{Itertools, iproduct};

use super::types::{BOOL, I32, I64, Type, int};
use super::writer::Writer;
use crate::Toolchain;
use crate::case::Program;

/// Any run of 16 seeds has every shape up to 4x4.
pub fn generate(toolchain: &Toolchain, seed: u64) -> Program {
    let (rows, columns) = (1 + (seed % 4) as usize, 1 + (seed / 4 % 4) as usize);
    let mut w = Writer::new(seed);
    for element in [I32, Type::Float, Type::Double] {
        for operation in [transpose, multiply, load_and_store] {
            operation(&mut w, &element, rows, columns);
        }
    }
    w.into_checked_program(&toolchain.host_header(""))
}

fn transpose(w: &mut Writer, element: &Type, rows: usize, columns: usize) {
    let numbers = w.small_numbers(rows * columns);
    let matrix = w.opaque_vector(element, &numbers);
    let result = w.same_type_intrinsic("matrix.transpose", &[&matrix, &int(rows), &int(columns)]);
    let expected = iproduct!(0..rows, 0..columns).map(|(row, column)| numbers[column * rows + row]);
    w.expect(&result, &expected.collect_vec());
}

fn multiply(w: &mut Writer, element: &Type, rows: usize, columns: usize) {
    let inner = w.rng.usize(1..=4);
    let [a, b] = [rows * inner, inner * columns].map(|count| w.small_numbers(count));
    let [left, right] = [&a, &b].map(|numbers| w.opaque_vector(element, numbers));
    let ty = element.vector(rows * columns);
    let arguments = [&left, &right, &int(rows), &int(inner), &int(columns)];
    let result = w.intrinsic(&ty, "matrix.multiply", &[&ty, &left.ty, &right.ty], &arguments);
    let dot = |(column, row): (usize, usize)| {
        (0..inner).map(|k| a[k * rows + row] * b[column * inner + k]).sum()
    };
    w.expect(&result, &iproduct!(0..columns, 0..rows).map(dot).collect_vec());
}

/// Moves a matrix within one array, from one stride to another. The gaps must stay as they are.
fn load_and_store(w: &mut Writer, element: &Type, rows: usize, columns: usize) {
    let mut memory = w.small_numbers((rows + 2) * columns);
    let alignment = element.bits() / 8;
    let array = w.global("internal", 0, &element.array(memory.len()).numbers(&memory), alignment);
    let [(from, from_stride), (to, to_stride)] = [(); 2].map(|()| {
        let stride = rows + w.rng.usize(..=2);
        let positions = iproduct!(0..columns, 0..rows).map(|(column, row)| column * stride + row);
        let operand = if w.rng.bool() { I64.value(stride) } else { w.opaque(&I64, stride as i64) };
        (positions.collect_vec(), operand)
    });
    let (ty, shape) =
        (element.vector(rows * columns), [&BOOL.number(0), &int(rows), &int(columns)]);

    let matrix = w.intrinsic(
        &ty,
        "matrix.column.major.load",
        &[&ty, &I64],
        &[&[&array, &from_stride], &shape[..]].concat(),
    );
    let loaded = from.iter().map(|&position| memory[position]).collect_vec();
    w.expect(&matrix, &loaded);

    let arguments = [&[&matrix, &array, &to_stride], &shape[..]].concat();
    w.intrinsic(&Type::Void, "matrix.column.major.store", &[&ty, &I64], &arguments);
    for (position, number) in to.into_iter().zip(loaded) {
        memory[position] = number;
    }
    let whole = w.load(&element.vector(memory.len()), &array, alignment);
    w.expect(&whole, &memory);
}
