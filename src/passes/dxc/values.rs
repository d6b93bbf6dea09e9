//! DXC's operations on whole matrices. A matrix value is its elements in a flat list; it is put
//! together as a struct again only for the calls that stay.

use super::Fault;
use crate::analysis::quantifiers::Truth;
use crate::ir::intrinsics::Nan;
use crate::ir::{Builder, Editor, Inst, Map, Opcode, Type, Value};
use crate::rewrite::layout::dxc::{Cells, element_type, matrix_elements, matrix_value};
use crate::rewrite::vector::expand::lane_truth;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Signedness {
    Signed,
    Unsigned,
}

#[derive(Clone, Copy)]
pub enum Cast {
    /// From and to; also changes the shape.
    Convert(Signedness, Signedness),
    Flatten,
    ToRowMajor,
    ToColumnMajor,
}

/// A matrix, a vector or a scalar of numbers.
#[derive(Clone, Copy)]
struct Shape {
    element: Type,
    count: usize,
    matrix: Option<(usize, usize)>,
}

impl Shape {
    fn of(ty: Type) -> Result<Self, Fault> {
        let matrix = ty.dxc_matrix_shape();
        let (element, count) = matrix
            .map_or((ty.scalar(), ty.lanes().unwrap_or(1)), |(rows, columns)| {
                (element_type(ty), rows * columns)
            });
        if element.is_integer() || element.is_float() {
            Ok(Self { element, count, matrix })
        } else {
            Err(format!("{ty} holds no numbers"))
        }
    }

    fn of_matrix(ty: Type) -> Result<Self, Fault> {
        Self::of(ty)
            .ok()
            .filter(|shape| shape.matrix.is_some())
            .ok_or_else(|| format!("{ty} is not a matrix"))
    }
}

fn operands<const N: usize>(call: Inst) -> Result<[Value; N], Fault> {
    let operands: Vec<Value> = call.arguments().skip(1).collect();
    operands.try_into().map_err(|given: Vec<Value>| {
        format!("it takes {N} arguments after the opcode, and has {}", given.len())
    })
}

fn cells(call: Inst, pointer: Value, shape: Shape) -> Result<Cells, Fault> {
    pointer
        .ty()
        .is_pointer()
        .then_some(Cells { pointer, element: shape.element, model: call })
        .ok_or_else(|| "it needs a pointer".into())
}

#[derive(Default)]
pub struct Values(Map<Value, Vec<Value>>);

impl Values {
    fn elements(&self, builder: &Builder, value: Value) -> Vec<Value> {
        let read = || {
            if value.ty().is_dxc_matrix() {
                matrix_elements(builder, value)
            } else {
                builder.lanes(value)
            }
        };
        self.0.get(&value).cloned().unwrap_or_else(read)
    }

    fn define(&mut self, builder: &Builder, call: Inst, elements: Vec<Value>) {
        let ty = call.ty();
        let value = if ty.is_dxc_matrix() {
            matrix_value(builder, ty, &elements)
        } else {
            builder.assemble(ty, &elements)
        };
        builder.editor.replace(call, value);
        self.0.insert(value, elements);
    }

    pub fn load(&mut self, editor: &Editor, call: Inst) -> Result<(), Fault> {
        let ([pointer], shape) = (operands(call)?, Shape::of_matrix(call.ty())?);
        let (cells, builder) = (cells(call, pointer, shape)?, &editor.before(call));
        self.define(builder, call, cells.load_all(builder, shape.count));
        Ok(())
    }

    pub fn store(&mut self, editor: &Editor, call: Inst) -> Result<(), Fault> {
        let [pointer, matrix] = operands(call)?;
        let cells = cells(call, pointer, Shape::of_matrix(matrix.ty())?)?;
        if call.is_used() && call.ty() != matrix.ty() {
            return Err("it returns something other than the matrix".into());
        }
        let builder = &editor.before(call);
        cells.store_all(builder, &self.elements(builder, matrix));
        if call.ty() == matrix.ty() {
            editor.replace(call, matrix)
        } else {
            editor.erase(call)
        }
        Ok(())
    }

    pub fn init(&mut self, editor: &Editor, call: Inst) -> Result<(), Fault> {
        let (shape, parts) = (Shape::of_matrix(call.ty())?, call.arguments().skip(1));
        let shapes =
            parts.clone().map(|part| Shape::of(part.ty())).collect::<Result<Vec<_>, _>>()?;
        let is_fitting = |part: &Shape| {
            part.element == shape.element || (shape.element.is_bool() && part.element.is_integer())
        };
        if shapes.iter().map(|part| part.count).sum::<usize>() != shape.count
            || !shapes.iter().all(is_fitting)
        {
            return Err(format!("it needs {} elements of type {}", shape.count, shape.element));
        }
        let builder = &editor.before(call);
        let elements = parts.flat_map(|part| self.elements(builder, part));
        let elements = elements
            .map(|element| {
                convert(builder, element, shape.element, (Signedness::Signed, Signedness::Signed))
            })
            .collect();
        self.define(builder, call, elements);
        Ok(())
    }

    pub fn cast(&mut self, editor: &Editor, call: Inst, cast: Cast) -> Result<(), Fault> {
        let [source] = operands(call)?;
        let (from, to) = (Shape::of(source.ty())?, Shape::of(call.ty())?);
        let is_reordering = from.count == to.count && from.element == to.element;
        let picks: Vec<usize> = match (cast, from.matrix, to.matrix) {
            (Cast::ToRowMajor, _, Some((rows, columns))) if is_reordering => {
                (0..to.count).map(|at| at % columns * rows + at / columns).collect()
            }
            (Cast::ToColumnMajor, Some((rows, columns)), _) if is_reordering => {
                (0..to.count).map(|at| at % rows * columns + at / rows).collect()
            }
            (Cast::Flatten, ..) if is_reordering => (0..to.count).collect(),
            (Cast::Convert(..), ..) if from.count == 1 => vec![0; to.count],
            (Cast::Convert(..), Some((rows, columns)), Some((new_rows, new_columns)))
                if new_rows <= rows && new_columns <= columns =>
            {
                (0..to.count).map(|at| at / new_columns * columns + at % new_columns).collect()
            }
            (Cast::Convert(..), ..) if from.count >= to.count => (0..to.count).collect(),
            _ => return Err(format!("it cannot turn {} into {}", source.ty(), call.ty())),
        };
        let signs = if let Cast::Convert(from, to) = cast {
            (from, to)
        } else {
            (Signedness::Signed, Signedness::Signed)
        };
        let builder = &editor.before(call);
        let elements: Vec<Value> = self
            .elements(builder, source)
            .into_iter()
            .map(|element| convert(builder, element, to.element, signs))
            .collect();
        elements.iter().for_each(|&element| editor.erase_if_unused(element));
        self.define(builder, call, picks.into_iter().map(|at| elements[at]).collect());
        Ok(())
    }
}

fn convert(
    builder: &Builder,
    value: Value,
    to: Type,
    (source, result): (Signedness, Signedness),
) -> Value {
    let from = value.ty();
    // True is one.
    let is_signed = source == Signedness::Signed && !from.is_bool();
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
            if result == Signedness::Signed { Opcode::FpToSi } else { Opcode::FpToUi },
            value,
            to,
        ),
        (true, true) => builder.resize_float(value, to),
    }
}
