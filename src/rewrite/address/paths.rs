//! Builds the divisions, the branches and the GEPs of a route.

use super::arithmetic::emit;
use super::pieces::Site;
use crate::analysis::pointer::offset::Offset;
use crate::analysis::pointer::route::{Arm, Found, Position, Route, Variable};
use crate::ir::{
    Access, Builder, Compare, Constant, Editor, InBounds, Opcode, Type, TypeKind, Value,
};

pub struct Walker<'w> {
    builder: &'w Builder<'w>,
    site: &'w Site,
    index_type: Type,
    /// The quotient and the remainder of each division so far.
    divisions: Vec<[Value; 2]>,
}

impl<'w> Walker<'w> {
    pub fn new(builder: &'w Builder, site: &'w Site, index_type: Type) -> Self {
        Self { builder, site, index_type, divisions: Vec::new() }
    }

    /// Runs `arrive` wherever the route ends in data, and gives what it gives there. Padding gives
    /// `otherwise`.
    pub fn walk(
        &mut self,
        route: &Route,
        otherwise: Option<Value>,
        arrive: &impl Fn(&Self, &Found) -> Option<Value>,
    ) -> Option<Value> {
        let builder = self.builder;
        match route {
            Route::Found(found) => arrive(self, found),
            Route::Padding(_) | Route::Outside => otherwise,
            Route::Divide { dividend, divisor, then } => {
                let dividend = self.number(dividend);
                let results = if divisor.is_power_of_two() {
                    [(Opcode::LShr, divisor.ilog2().into()), (Opcode::And, divisor - 1)]
                } else {
                    [(Opcode::UDiv, *divisor), (Opcode::URem, *divisor)]
                };
                let results =
                    results.map(|(opcode, by)| builder.binary_const(opcode, dividend, by as i64));
                results.iter().for_each(|&result| builder.editor.erase_if_unused(result));
                self.divisions.push(results);
                let result = self.walk(then, otherwise, arrive);
                self.divisions.pop();
                result
            }
            Route::Fork(arms) => arms
                .iter()
                .filter(|arm| arm.route.ends().iter().any(Option::is_some))
                .fold(otherwise, |earlier, arm| {
                    builder.when(self.applies(arm), || {
                        self.walk(&arm.route, otherwise, arrive).zip(earlier)
                    })
                }),
        }
    }

    /// Compared in the position's own unit, in which the indices inside the arm count too.
    fn applies(&self, arm: &Arm) -> Value {
        let (mut rest, unit) = (arm.position.clone(), arm.position.unit());
        let steps = rest.take_steps(unit);
        let count = (arm.length - rest.constant as u64).div_ceil(unit);
        self.builder.compare_const(Compare::ULT, self.number(&steps), count as i64)
    }

    pub fn number(&self, position: &Position) -> Value {
        emit(self.builder, &self.offset(position), self.index_type)
    }

    fn offset(&self, position: &Position) -> Offset {
        position.map(|variable| match variable {
            Variable::Given(value) => value,
            Variable::Quotient(number) => self.divisions[number][0],
            Variable::Remainder(number) => self.divisions[number][1],
        })
    }

    pub fn address(&self, found: &Found) -> Value {
        let (builder, editor, object) = (self.builder, self.builder.editor, self.site.object);
        let (elements, path) = split_path(editor, self.site, found);
        let base = match elements.zip(object.base.as_inst()) {
            Some((elements, call)) => {
                let (mut index, mut operands) =
                    (self.offset(elements), call.operands().collect::<Vec<_>>());
                index.add_index(operands[1], 1);
                operands[1] = emit(builder, &index, operands[1].ty());
                builder.like(call, call.ty(), &operands)
            }
            None => object.base,
        };
        if path.is_empty() {
            return base;
        }
        let (mut indices, mut ty) = (vec![builder.i32(0)], object.ty);

        for position in path {
            let is_field = ty.kind() == TypeKind::Struct;
            indices.push(if is_field {
                builder.i32(position.constant)
            } else {
                self.number(position)
            });
            ty = ty.member(position.constant as u64);
        }

        let is_constant = indices.iter().all(|index| index.is_constant());
        // A constant GEP of zeros would fold to its base, which has another type.
        if base.is_constant() && is_constant && !path.iter().all(Position::is_zero) {
            return Constant::gep(object.ty, base, &indices, InBounds::Yes);
        }
        let gep = builder.unfolded_gep(object.ty, base, &indices, InBounds::Yes);
        if path.len() > 1 && !is_constant {
            // A second run may need to know that no index is negative, to find the same row or field.
            gep.mark_gep_unsigned();
        }
        gep
    }
}

/// The buffer elements to move on by, if any, and the path within the object.
fn split_path<'f>(
    editor: &Editor,
    site: &Site,
    found: &'f Found,
) -> (Option<&'f Position>, &'f [Position]) {
    match found.path.split_first().filter(|_| site.spans_elements(editor)) {
        Some((elements, path)) => ((!elements.is_zero()).then_some(elements), path),
        None => (None, &found.path),
    }
}

/// Whether the pointer of an access is what [`Walker::address`] would build.
pub fn is_spelled(
    editor: &Editor,
    site: &Site,
    found: &Found,
    access: Access,
    index_type: Type,
) -> bool {
    let pointer = access.pointer();
    let (object, (elements, path)) = (site.object, split_path(editor, site, found));
    if elements.is_some() || path.is_empty() {
        return elements.is_none() && pointer == object.base;
    }
    let is_same = |(index, position): (Value, &Position)| match position.terms[..] {
        [] => {
            index.as_signed() == Some(position.constant)
                && [editor.module.int(32), index_type].contains(&index.ty())
        }
        [term] => {
            (term.index, term.scale, term.shift, position.constant)
                == (Variable::Given(index), 1, 0, 0)
                && index.ty() == index_type
        }
        _ => false,
    };
    pointer.operator() == Some(Opcode::Gep)
        && pointer.gep_source() == object.ty
        && pointer.operand(0) == object.base
        && pointer.operand_count() == path.len() + 2
        && pointer
            .operands()
            .skip(1)
            .zip([&Position::default()].into_iter().chain(path))
            .all(is_same)
}
