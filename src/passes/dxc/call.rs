//! The operands and the result of a call that is being lowered.
//!
//! A matrix is handled as the list of its elements. It is put together as a struct again only for
//! the instructions that stay; the rest of that work is swept away.

use super::Fault;
use super::matrices::{Cells, element_type, matrix_elements, matrix_size, matrix_value};
use crate::ir::{Builder, Inst, Map, Type, Value};
use crate::rewrite::formula::{Formula, Term};
use crate::rewrite::memory::replace_with_lanes;
use crate::rewrite::vector::expand::Expansion;

/// What stands in for a call. For a matrix, the lanes are its elements.
pub type Lowered = Result<Expansion, Fault>;

/// The scalars that an operation is defined for.
#[derive(Clone, Copy)]
pub enum Kind {
    Any,
    Integer,
    Float,
    Single,
    Double,
    /// An integer or a float of this width.
    Bits(u32),
}

impl Kind {
    pub fn includes(self, scalar: Type) -> bool {
        let float_bits = scalar.float_bits();
        let integer_bits = scalar.integer_bits().filter(|&bits| bits <= 64);
        match self {
            Self::Any => integer_bits.or(float_bits).is_some(),
            Self::Integer => integer_bits.is_some(),
            Self::Float => float_bits.is_some(),
            Self::Single => float_bits == Some(32),
            Self::Double => float_bits == Some(64),
            Self::Bits(bits) => integer_bits.or(float_bits) == Some(bits),
        }
    }
}

/// A matrix, a vector or a scalar of numbers.
#[derive(Clone, Copy)]
pub struct Shape {
    pub element: Type,
    pub count: usize,
    /// Its rows and columns.
    pub matrix: Option<(usize, usize)>,
}

impl Shape {
    pub fn of(ty: Type) -> Result<Self, Fault> {
        let matrix = matrix_size(ty);
        let (element, count) = match matrix {
            Some((rows, columns)) => (element_type(ty), rows * columns),
            None => (ty.scalar(), ty.lanes().unwrap_or(1)),
        };
        (Kind::Any.includes(element).then_some(Self { element, count, matrix }))
            .ok_or_else(|| format!("{ty} holds no numbers"))
    }

    pub fn of_kind(ty: Type, kind: Kind) -> Result<Self, Fault> {
        Some(Self::of(ty)?)
            .filter(|shape| kind.includes(shape.element))
            .ok_or_else(|| undefined_for(ty))
    }

    /// The shape, and its rows and columns.
    pub fn of_matrix(ty: Type) -> Result<(Self, (usize, usize)), Fault> {
        let shape = Self::of(ty).ok().and_then(|shape| Some((shape, shape.matrix?)));
        shape.ok_or_else(|| format!("{ty} is not a matrix"))
    }
}

pub fn undefined_for(ty: Type) -> Fault {
    format!("it is not defined for {ty}")
}

#[derive(Clone, Copy)]
pub struct Call<'f> {
    pub formula: &'f Formula<'f>,
    pub known: &'f Elements,
}

impl<'f> Call<'f> {
    pub fn inst(self) -> Inst {
        self.formula.site
    }

    pub fn builder(self) -> &'f Builder<'f> {
        &self.formula.builder
    }

    /// The arguments after the opcode.
    pub fn all_operands(self) -> Vec<Value> {
        self.inst().arguments().skip(1).collect()
    }

    pub fn operands<const N: usize>(self) -> Result<[Value; N], Fault> {
        self.all_operands().try_into().map_err(|given: Vec<Value>| {
            format!("it takes {N} arguments after the opcode, and has {}", given.len())
        })
    }

    pub fn term(self, value: Value) -> Term<'f> {
        self.formula.term(value)
    }

    /// The elements of a matrix, the lanes of a vector, or a scalar alone.
    pub fn elements(self, value: Value) -> Vec<Value> {
        match self.known.0.get(&value) {
            Some(elements) => elements.clone(),
            None if matrix_size(value.ty()).is_some() => matrix_elements(self.builder(), value),
            None => self.builder().lanes(value),
        }
    }

    pub fn terms(self, value: Value) -> Vec<Term<'f>> {
        self.elements(value).into_iter().map(|element| self.term(element)).collect()
    }

    /// The elements of an operand that must have `N` of this kind.
    pub fn exactly<const N: usize>(self, kind: Kind, value: Value) -> Result<[Term<'f>; N], Fault> {
        Shape::of_kind(value.ty(), kind)?;
        self.terms(value).try_into().map_err(|_| undefined_for(value.ty()))
    }

    pub fn cells(self, pointer: Value, element: Type) -> Result<Cells, Fault> {
        (pointer.ty().is_pointer().then_some(Cells { pointer, element, model: self.inst() }))
            .ok_or_else(|| "it needs a pointer".into())
    }

    /// Writes an `out` parameter.
    pub fn output(self, pointer: Value, elements: &[Term]) -> Result<(), Fault> {
        let elements = values(elements.iter().copied());
        self.cells(pointer, elements[0].ty())?.store_all(self.builder(), &elements);
        Ok(())
    }
}

pub fn values<'f>(terms: impl IntoIterator<Item = Term<'f>>) -> Vec<Value> {
    terms.into_iter().map(|term| term.value).collect()
}

pub fn lanes<'f>(terms: impl IntoIterator<Item = Term<'f>>) -> Lowered {
    Ok(Expansion::Lanes(values(terms)))
}

/// The elements of what the calls of a function have been replaced by so far.
#[derive(Default)]
pub struct Elements(Map<Value, Vec<Value>>);

impl Elements {
    /// Puts `expansion` in the place of a call, if it has the call's type.
    pub fn replace(
        &mut self,
        builder: &Builder,
        call: Inst,
        expansion: Expansion,
    ) -> Result<(), Fault> {
        let ty = call.ty();
        let fits = match &expansion {
            Expansion::Value(value) => value.ty() == ty,
            Expansion::Lanes(lanes) => Shape::of(ty)
                .is_ok_and(|shape| shape.count == lanes.len() && shape.element == lanes[0].ty()),
            _ => !call.is_used(),
        };
        match expansion {
            _ if !fits => return Err(format!("it cannot return {ty}")),
            Expansion::Lanes(elements) if matrix_size(ty).is_some() => {
                let matrix = matrix_value(builder, ty, &elements);
                builder.editor.replace(call, matrix);
                self.0.insert(matrix, elements);
            }
            Expansion::Lanes(lanes) => {
                _ = self.0.insert(replace_with_lanes(builder, call, &lanes), lanes)
            }
            whole => whole.replace(builder, call),
        }
        Ok(())
    }
}
