//! Loads, stores, initializers and casts of whole matrices, which only move and convert elements.

use super::call::{Call, Lowered, Shape};
use crate::analysis::quantifiers::Truth;
use crate::ir::intrinsics::Nan;
use crate::ir::{Builder, Opcode, Type, Value};
use crate::rewrite::formula::Sign;
use crate::rewrite::vector::expand::matrix::transposition;
use crate::rewrite::vector::expand::{Expansion, lane_truth};

const SIGNED: (Sign, Sign) = (Sign::Signed, Sign::Signed);

#[derive(Clone, Copy)]
pub enum Cast {
    /// From and to; also changes the shape.
    Convert(Sign, Sign),
    Flatten,
    ToRowMajor,
    ToColumnMajor,
}

pub fn load(call: Call) -> Lowered {
    let ([pointer], (shape, _)) = (call.operands()?, Shape::of_matrix(call.inst().ty())?);
    Ok(Expansion::Lanes(call.cells(pointer, shape.element)?.load_all(call.builder(), shape.count)))
}

pub fn store(call: Call) -> Lowered {
    let [pointer, matrix] = call.operands()?;
    Shape::of_matrix(matrix.ty())?;
    call.output(pointer, &call.terms(matrix))?;
    Ok(if call.inst().is_used() { Expansion::Value(matrix) } else { Expansion::Nothing })
}

pub fn init(call: Call) -> Lowered {
    let (shape, parts) = (Shape::of(call.inst().ty())?, call.all_operands());
    let shapes = parts.iter().map(|part| Shape::of(part.ty())).collect::<Result<Vec<_>, _>>()?;
    let is_fitting = |part: &Shape| {
        part.element == shape.element || (shape.element.is_bool() && part.element.is_integer())
    };
    if shapes.iter().map(|part| part.count).sum::<usize>() != shape.count
        || !shapes.iter().all(is_fitting)
    {
        return Err(format!("it needs {} elements of type {}", shape.count, shape.element));
    }
    let elements = parts.into_iter().flat_map(|part| call.elements(part));
    Ok(Expansion::Lanes(
        elements.map(|it| convert(call.builder(), it, shape.element, SIGNED)).collect(),
    ))
}

pub fn cast(call: Call, cast: Cast) -> Lowered {
    let [source] = call.operands()?;
    let (from, to) = (Shape::of(source.ty())?, Shape::of(call.inst().ty())?);
    let is_reordering = from.count == to.count && from.element == to.element;
    let picks: Vec<usize> = match (cast, from.matrix, to.matrix) {
        (Cast::ToRowMajor, _, Some((rows, columns))) if is_reordering => {
            transposition((columns, rows))
        }
        (Cast::ToColumnMajor, Some(size), _) if is_reordering => transposition(size),
        (Cast::Flatten, ..) if is_reordering => (0..to.count).collect(),
        (Cast::Convert(..), ..) if from.count == 1 => vec![0; to.count],
        (Cast::Convert(..), Some((rows, columns)), Some((new_rows, new_columns)))
            if new_rows <= rows && new_columns <= columns =>
        {
            (0..to.count).map(|at| at / new_columns * columns + at % new_columns).collect()
        }
        (Cast::Convert(..), ..) if from.count >= to.count => (0..to.count).collect(),
        _ => return Err(format!("it cannot turn {} into {}", source.ty(), call.inst().ty())),
    };
    let signs = if let Cast::Convert(from, to) = cast { (from, to) } else { SIGNED };
    let elements: Vec<Value> = (call.elements(source).into_iter())
        .map(|element| convert(call.builder(), element, to.element, signs))
        .collect();
    elements.iter().for_each(|&element| call.builder().editor.erase_if_unused(element));
    Ok(Expansion::Lanes(picks.into_iter().map(|at| elements[at]).collect()))
}

fn convert(builder: &Builder, value: Value, to: Type, (source, result): (Sign, Sign)) -> Value {
    let from = value.ty();
    // True is one.
    let is_signed = source == Sign::Signed && !from.is_bool();
    match (from.is_float(), to.is_float()) {
        _ if from == to => value,
        _ if to.is_bool() => lane_truth(builder, value, Truth::NotZero(Nan::True)),
        (false, false) => {
            builder.resize(if is_signed { Opcode::SExt } else { Opcode::ZExt }, value, to)
        }
        (false, true) => {
            builder.cast(if is_signed { Opcode::SiToFp } else { Opcode::UiToFp }, value, to)
        }
        (true, false) => builder.cast(
            if result == Sign::Signed { Opcode::FpToSi } else { Opcode::FpToUi },
            value,
            to,
        ),
        (true, true) => builder.resize_float(value, to),
    }
}
