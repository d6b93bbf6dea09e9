//! The initializer of a variable, in its new type.

use super::shapes::{Shapes, Style};
use crate::ir::{Constant, DataLayout, Outcome, Refusal, Type, TypeKind, Value};

/// `new` is what `shapes` made of the constant's type. Padding is zero, as an object file has it.
pub fn convert(shapes: &Shapes, constant: Value, new: Type, variable: Value) -> Outcome<Value> {
    Converter { shapes, variable }.convert(constant, new)
}

/// One lane of each vector in a constant array.
pub fn lane_of(
    layout: DataLayout,
    constant: Value,
    lane: u64,
    new: Type,
    variable: Value,
) -> Outcome<Value> {
    if let Some(uniform) = Constant::uniform_like(constant, new) {
        return Ok(uniform);
    }
    match constant.ty().lanes() {
        Some(lanes) if lane >= lanes as u64 => Ok(Constant::zero(new)),
        Some(_) => member(layout.fold_bitcast(constant), lane, variable),
        None => {
            let elements = members(constant, variable)
                .map(|element| lane_of(layout, element?, lane, new.element(), variable));
            Ok(Constant::composite(new, &elements.collect::<Outcome<Vec<_>>>()?))
        }
    }
}

fn unreadable(variable: Value) -> Refusal {
    Refusal::new(variable, "the initializer has a vector whose lanes are parts of an address")
}

fn member(constant: Value, index: u64, variable: Value) -> Outcome<Value> {
    if constant.ty().is_vector() {
        constant.folded_lane(index)
    } else {
        constant.constant_member(index)
    }
    .ok_or_else(|| unreadable(variable))
}

fn members(constant: Value, variable: Value) -> impl Iterator<Item = Outcome<Value>> {
    (0..constant.ty().member_count()).map(move |index| member(constant, index, variable))
}

struct Converter<'a> {
    shapes: &'a Shapes<'a>,
    variable: Value,
}

impl Converter<'_> {
    fn convert(&self, constant: Value, new: Type) -> Outcome<Value> {
        let old = constant.ty();
        if old == new {
            return Ok(constant);
        }
        let constant = self.shapes.editor.layout.fold_bitcast(constant);
        if let Some(uniform) = Constant::uniform_like(constant, new) {
            return Ok(uniform);
        }
        let mut parts = Vec::new();
        match (old.kind(), new.kind()) {
            (TypeKind::Integer | TypeKind::Vector, _) if self.shapes.style == Style::Integers => {
                parts = self.words(constant, new.innermost_element().0)?;
                if new.is_integer() {
                    return Ok(parts[0]);
                }
            }
            // A bool of a matrix.
            (TypeKind::Integer, _) => {
                return Ok(Constant::int(
                    new,
                    constant.as_unsigned().ok_or_else(|| unreadable(self.variable))? as i64,
                ));
            }
            (TypeKind::Struct, TypeKind::Struct) => {
                parts.extend(new.parts().into_iter().map(Constant::zero));
                for (field, value) in (0..).zip(members(constant, self.variable)) {
                    let place = self.shapes.field(old, new, field);
                    parts[place as usize] = self.convert(value?, new.member(place))?;
                }
            }
            (TypeKind::Vector, _)
                if self.shapes.style != Style::Dense && new.element() != old.element() =>
            {
                parts = self.words(constant, new.element())?
            }
            (TypeKind::Array, _) if self.shapes.style == Style::Integers => {
                let convert = |element: Outcome<Value>| self.convert(element?, new.element());
                parts = members(constant, self.variable).map(convert).collect::<Outcome<_>>()?
            }
            _ => self.elements(constant, new.element(), &mut parts)?,
        }
        if new.is_array() {
            parts.resize(new.member_count() as usize, Constant::zero(new.element()));
        }
        Ok(Constant::composite(new, &parts))
    }

    /// The members in order, and theirs too where the new array has taken them in.
    fn elements(&self, constant: Value, element: Type, parts: &mut Vec<Value>) -> Outcome {
        for value in members(constant, self.variable) {
            let value = self.shapes.editor.layout.fold_bitcast(value?);
            if !element.is_aggregate() && value.ty().member_count() > 0 && value.ty() != element {
                self.elements(value, element, parts)?;
            } else {
                parts.push(self.convert(value, element)?);
            }
        }
        Ok(())
    }

    /// The memory of an integer, or of a vector whose lanes are not where array elements would be.
    fn words(&self, vector: Value, word: Type) -> Outcome<Vec<Value>> {
        let layout = self.shapes.editor.layout;
        let mut bytes = layout.bytes_of(vector).ok_or_else(|| unreadable(self.variable))?;
        let size = layout.store_size(word) as usize;
        bytes.resize(bytes.len().next_multiple_of(size), 0);
        let join = |word: i64, &byte: &u8| word << 8 | i64::from(byte);
        let read = |bytes: &[u8]| {
            if layout.is_big_endian() {
                bytes.iter().fold(0, join)
            } else {
                bytes.iter().rfold(0, join)
            }
        };
        Ok(bytes.chunks(size).map(|bytes| Constant::int(word, read(bytes))).collect())
    }
}
