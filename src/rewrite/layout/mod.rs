//! Moves globals and allocas to a new layout.
//!
//! A [`Shapes`] says what each type becomes. Where every byte keeps its offset, as in padding and
//! flattening, only types change: [`Survey::retype`]. Where bytes move, every pointer into the
//! storage must be understood and rewritten: [`mod@relocate`].

mod byte_map;
mod flat_initializers;
mod initializers;
mod plan;
mod relocate;
mod retype;
mod shapes;

pub use self::relocate::{SplitLanes, relocate};
pub use self::shapes::{Shapes, Style};
use crate::analysis::pointer::origins::is_interface;
use crate::ir::{Filter, Inst, Opcode, Outcome, Value};

/// What mentions the types that a [`Shapes`] changes.
pub struct Survey {
    /// Variables and allocas.
    pub objects: Vec<Value>,
    /// GEPs, and users of constants that may hold one.
    addresses: Vec<Inst>,
}

impl Survey {
    pub fn of(shapes: &Shapes) -> Outcome<Self> {
        let editor = shapes.editor;
        let mut survey = Self { objects: Vec::new(), addresses: Vec::new() };
        let variables = editor
            .module
            .variables()
            .map(|variable| *variable)
            .filter(|&variable| !is_interface(editor, variable));
        for variable in variables {
            if shapes.check(variable.stored_type(), variable)? {
                survey.objects.push(variable);
            }
        }
        let filter = Filter::ALLOCAS | Filter::GEPS | Filter::EXPRESSIONS;
        for inst in editor.module.functions().flat_map(|function| function.instructions(filter)) {
            match inst.opcode() {
                Opcode::Alloca if shapes.check(inst.allocated_type(), *inst)? => {
                    survey.objects.push(*inst)
                }
                Opcode::Gep if shapes.check(inst.gep_source(), *inst)? => {
                    survey.addresses.push(inst)
                }
                _ if inst.matches(Filter::EXPRESSIONS) => survey.addresses.push(inst),
                _ => {}
            }
        }
        Ok(survey)
    }

    /// Takes objects that have moved off the list, and finds the instructions made for them.
    fn forget(&mut self, shapes: &Shapes, has_moved: impl Fn(Value) -> bool) -> Outcome {
        self.objects.retain(|&object| !has_moved(object));
        self.addresses = Self::of(shapes)?.addresses;
        Ok(())
    }

    /// Gives the objects, and every GEP and alias of the module, their new types.
    pub fn retype(self, shapes: &mut Shapes) -> Outcome {
        retype::addresses(shapes, &self.addresses)?;
        let editor = shapes.editor;
        for alias in editor.module.aliases().collect::<Vec<_>>() {
            if !is_interface(editor, alias) && shapes.check(alias.stored_type(), alias)? {
                editor
                    .supersede(alias, editor.clone_storage(alias, shapes.of(alias.stored_type())));
            }
        }
        for object in self.objects {
            editor.supersede(object, retyped(shapes, shapes.style, object)?);
        }
        Ok(())
    }
}

/// A copy of a variable or an alloca with its new type and initializer.
pub fn retyped(shapes: &mut Shapes, style: Style, object: Value) -> Outcome<Value> {
    let (editor, ty) = (shapes.editor, shapes.in_style(style, object.stored_type()));
    let initializer = object.as_variable().and_then(|variable| variable.initializer());
    let initializer = initializer
        .map(|constant| match style {
            Style::Flat => Ok(flat_initializers::flatten(shapes, constant)),
            _ => initializers::convert(shapes, constant, ty, object),
        })
        .transpose()?;
    let ty = initializer.map_or(ty, Value::ty);
    let new = editor.clone_storage(object, ty);
    if style == Style::Dense {
        new.set_alignment(new.alignment().max(editor.layout.alignment(ty)));
    }
    Ok(new.holding(initializer))
}
