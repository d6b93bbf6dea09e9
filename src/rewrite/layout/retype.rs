//! Gives GEPs the new types. Each keeps its meaning whatever it points into, so this needs no
//! knowledge of the objects, only that a resource keeps its own layout.

use super::shapes::{Shapes, Style};
use crate::analysis::pointer::offset::Offset;
use crate::analysis::pointer::origins::Origins;
use crate::ir::{Constant, Inst, Map, Opcode, Outcome, Type, TypeKind, Value, fold_bottom_up};
use crate::rewrite::address::arithmetic;

/// Rewrites these instructions and their constants, then every initializer and aliasee.
pub fn addresses(shapes: &mut Shapes, instructions: &[Inst]) -> Outcome {
    let editor = shapes.editor;
    let mut retyper = Retyper { origins: Origins::new(editor), shapes, constants: Map::default() };
    let instructions = instructions.iter().filter(|inst| !inst.is_erased());
    let variables = editor
        .module
        .variables()
        .filter(|variable| variable.initializer().is_some())
        .map(|variable| *variable);
    for user in
        instructions.clone().map(|inst| **inst).chain(variables).chain(editor.module.aliases())
    {
        for (index, operand) in
            user.operands().enumerate().filter(|(_, operand)| operand.is_compound_constant())
        {
            let retyped = retyper.constant(operand, user)?;
            if retyped != operand {
                editor.set_operand(user, index, retyped);
            }
        }
    }
    instructions
        .filter(|inst| inst.opcode() == Opcode::Gep)
        .for_each(|&gep| retyper.instruction(gep));
    Ok(())
}

struct Retyper<'s, 'e> {
    shapes: &'s mut Shapes<'e>,
    origins: Origins<'e>,
    constants: Map<Value, Value>,
}

/// An index of the new GEP.
enum Index {
    Same(Value),
    Sum(Offset),
}

impl Retyper<'_, '_> {
    fn applies(&mut self, gep: Value) -> bool {
        gep.operator() == Some(Opcode::Gep)
            && self.shapes.changes(gep.gep_source())
            && !self.origins.of(gep.operand(0)).is_resource()
    }

    fn instruction(&mut self, gep: Inst) {
        let editor = self.shapes.editor;
        let Some((source, indices)) = self.applies(*gep).then(|| self.indices(*gep)).flatten()
        else {
            return;
        };
        let (builder, wide) =
            (editor.before(gep), editor.module.int(editor.layout.index_bits(gep.ty())));
        let value = |index: Index| match index {
            Index::Same(value) => value,
            Index::Sum(sum) => arithmetic::as_index(editor, &sum)
                .unwrap_or_else(|| arithmetic::emit(&builder, &sum, wide)),
        };
        let indices: Vec<Value> = indices.into_iter().map(value).collect();
        editor.replace(gep, builder.gep(source, gep.operand(0), &indices, gep.gep_in_bounds()));
    }

    fn constant(&mut self, root: Value, user: Value) -> Outcome<Value> {
        let (mut known, mut outcome) = (std::mem::take(&mut self.constants), Ok(false));

        let retyped = fold_bottom_up(root, &mut known, Value::constant_parts, |constant, parts| {
            let constant = Constant::with_operands(constant, parts);
            if outcome.is_ok() && self.applies(constant) {
                outcome = self.shapes.check(constant.gep_source(), user);
                return outcome
                    .is_ok()
                    .then(|| self.constant_gep(constant))
                    .flatten()
                    .unwrap_or(constant);
            }
            constant
        });
        self.constants = known;
        outcome.map(|_| retyped)
    }

    fn constant_gep(&mut self, gep: Value) -> Option<Value> {
        let (editor, (source, indices)) = (self.shapes.editor, self.indices(gep)?);
        let value = |index: Index| match index {
            Index::Same(value) => Some(value),
            Index::Sum(sum) => arithmetic::as_index(editor, &sum),
        };
        Some(Constant::gep(
            source,
            gep.operand(0),
            &indices.into_iter().map(value).collect::<Option<Vec<_>>>()?,
            gep.gep_in_bounds(),
        ))
    }

    /// The new source type and indices. None if they would take arithmetic on vectors.
    fn indices(&mut self, gep: Value) -> Option<(Type, Vec<Index>)> {
        let (editor, style) = (self.shapes.editor, self.shapes.style);
        let (mut old, mut given) = (gep.gep_source(), gep.operands().skip(1));
        let source = self.shapes.of(old);
        let mut indices: Vec<Index> = given.next().map(Index::Same).into_iter().collect();
        while let Some(index) = given.next() {
            let new = self.shapes.of(old);
            let is_matrix = style == Style::Dense && editor.matrix_storage(old).is_some();
            if old.kind() == TypeKind::Struct && !is_matrix {
                let field = index.splat_value()?.as_unsigned()?;
                indices.push(Index::Same(Constant::int(
                    index.ty(),
                    self.shapes.field(old, new, field) as i64,
                )));
                old = old.member(field);
            } else if is_matrix
                || (style == Style::Flat && old.is_array() && old.element().is_array())
            {
                // Every index down to the element of the new array counts its cells.
                let cells = |ty: Type| {
                    ty.innermost_element().1
                        * if is_matrix {
                            ty.innermost_element().0.lanes().unwrap_or(1) as u64
                        } else {
                            1
                        }
                };
                let (mut sum, mut next) = (Offset::default(), Some(index));
                while let Some(index) = next {
                    old = old.member(0);
                    sum.add_index(
                        Some(index).filter(|index| index.ty().is_integer())?,
                        cells(old) as i64,
                    );
                    next = (old.is_array() || (is_matrix && old.is_vector()))
                        .then(|| given.next())
                        .flatten();
                }
                indices.push(Index::Sum(sum));
            } else if old.is_vector()
                && new.is_array()
                && style != Style::Dense
                && editor.layout.stride(new) != editor.layout.stride(old)
            {
                // The lanes are now bytes or words, and this is the last index.
                return Some((
                    editor.module.int(8),
                    vec![Index::Sum(Offset::of_gep(editor, gep)?)],
                ));
            } else {
                indices.push(Index::Same(index));
                old = old.element();
            }
        }
        Some((source, indices))
    }
}
