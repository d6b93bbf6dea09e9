//! The operations that work across the lanes of vectors and the elements of matrices. Every matrix
//! comes with its elements row by row.

use super::call::{Call, Kind, Lowered, Shape, lanes, undefined_for};
use crate::analysis::quantifiers::Truth;
use crate::ir::Value;
use crate::ir::intrinsics::{Combine, Geometry, Nan, Quantifier};
use crate::rewrite::formula::Term;
use crate::rewrite::vector::expand::matrix::transposition;
use crate::rewrite::vector::expand::{self, Expansion, fold, lane_truth};

pub fn geometry(call: Call, geometry: Geometry) -> Lowered {
    let (operands, read) = (call.all_operands(), |operand| call.elements(operand));
    expand::geometry::expand(call.builder(), call.inst(), geometry, &operands, read)
        .map_err(|_| "it is not defined for these types".into())
}

pub fn test(call: Call, quantifier: Quantifier) -> Lowered {
    let [operand] = call.operands()?;
    Shape::of(operand.ty())?;
    let truths = (call.elements(operand).into_iter())
        .map(|element| lane_truth(call.builder(), element, Truth::NotZero(Nan::True)));
    Ok(Expansion::Value(fold(call.builder(), Combine::Binary(quantifier.connective()), truths)))
}

/// A scalar scales the other factor. A vector is a row on the left and a column on the right.
pub fn product(call: Call) -> Lowered {
    let [left, right] = call.operands()?;
    let (left_shape, right_shape) = (Shape::of(left.ty())?, Shape::of(right.ty())?);
    let mismatch = || Err(format!("it cannot multiply {} by {}", left.ty(), right.ty()));
    if left_shape.element != right_shape.element {
        return mismatch();
    }
    if [left.ty(), right.ty()].contains(&left_shape.element) {
        let (left, right) = (call.terms(left), call.terms(right));
        return lanes(left.iter().flat_map(|&x| right.iter().map(move |&y| x * y)));
    }
    let (_, inner) = left_shape.matrix.unwrap_or((1, left_shape.count));
    let right_size = right_shape.matrix.unwrap_or((right_shape.count, 1));
    if inner != right_size.0 {
        return mismatch();
    }
    let (rows, columns) = (call.elements(left), transposed(call, right, right_size));
    let dot = |row| {
        columns.chunks(inner).map(move |column| expand::geometry::dot(call.builder(), row, column))
    };
    Ok(Expansion::Lanes(rows.chunks(inner).flat_map(dot).collect()))
}

pub fn transpose(call: Call) -> Lowered {
    let [matrix] = call.operands()?;
    Ok(Expansion::Lanes(transposed(call, matrix, Shape::of_matrix(matrix.ty())?.1)))
}

fn transposed(call: Call, matrix: Value, size: (usize, usize)) -> Vec<Value> {
    let elements = call.elements(matrix);
    transposition(size).into_iter().map(|at| elements[at]).collect()
}

pub fn determinant(call: Call) -> Lowered {
    let [matrix] = call.operands()?;
    let (shape, (rows, columns)) = Shape::of_matrix(matrix.ty())?;
    if rows != columns || !Kind::Float.includes(shape.element) {
        return Err(undefined_for(matrix.ty()));
    }
    let elements = call.terms(matrix);
    let rows: Vec<_> = elements.chunks(columns).collect();
    lanes([minor(&rows, &(0..columns).collect::<Vec<_>>())])
}

/// The determinant of these columns of `rows`, expanded along the first row. The formula builds
/// what its minors share only once.
fn minor<'f>(rows: &[&[Term<'f>]], columns: &[usize]) -> Term<'f> {
    if let [column] = *columns {
        return rows[0][column];
    }
    let term = |at: usize| {
        rows[0][columns[at]] * minor(&rows[1..], &[&columns[..at], &columns[at + 1..]].concat())
    };
    (1..columns.len())
        .fold(term(0), |sum, at| if at % 2 == 0 { sum + term(at) } else { sum - term(at) })
}
