//! `dxil-verify-scalar`: reports each vector that is not at a boundary, as an error. Changes nothing.

use crate::analysis::boundaries::{self, known_calls};
use crate::analysis::pointer::origins::{Origins, is_interface};
use crate::ir::{
    Editor, Filter, Function, Inst, Map, Opcode, Reason, Refusal, Type, Value, fold_bottom_up,
};

/// Whether the boundaries are printed too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    Errors,
    Boundaries,
}

pub fn run(editor: &Editor, listing: Listing) {
    let mut verifier =
        Verifier { editor, listing, origins: Origins::new(editor), constants: Map::default() };
    for global in editor.module.variables().map(|variable| *variable).chain(editor.module.aliases())
    {
        verifier.global(global);
    }
    let filter =
        Filter::VECTORS | Filter::AGGREGATES | Filter::EXPRESSIONS | Filter::ALLOCAS | Filter::GEPS;
    for function in editor.module.definitions() {
        verifier.signature(function);
        function.instructions(filter).for_each(|inst| verifier.instruction(inst));
    }
}

struct Verifier<'e> {
    editor: &'e Editor,
    listing: Listing,
    origins: Origins<'e>,
    /// A vector type that a constant expression computes on or steps by.
    constants: Map<Value, Option<Type>>,
}

impl Verifier<'_> {
    fn with_vector(&self, mut types: impl Iterator<Item = Type>) -> Option<Type> {
        types.find(|&ty| self.editor.facts(ty).has_vector())
    }

    fn report(&self, site: Value, what: &str, ty: Type, excuse: Option<Reason>) {
        let Some(reason) = excuse else {
            return self
                .editor
                .error(Refusal::new(site, format!("{what} of {ty} is not at a boundary")));
        };
        if self.listing == Listing::Boundaries {
            let location = site
                .as_inst()
                .and_then(Inst::source_location)
                .map(|location| location + ": ")
                .unwrap_or_default();
            let owner = site.owner().map_or(site, |function| *function);
            eprintln!("boundary: {location}in {}: {what} of {ty}: {}", owner.name(), reason.text);
        }
    }

    fn global(&mut self, global: Value) {
        if let Some(ty) = self.with_vector([global.stored_type()].into_iter()) {
            self.report(
                global,
                "variable",
                ty,
                is_interface(self.editor, global).then_some(boundaries::RESOURCE),
            );
        } else {
            self.expressions(global);
        }
    }

    fn signature(&self, function: Function) {
        if let Some(ty) = self.with_vector(function.signature_types()) {
            self.report(
                *function,
                "parameter or result",
                ty,
                known_calls(function).is_none().then_some(boundaries::SIGNATURE),
            );
        }
    }

    fn expressions(&mut self, user: Value) {
        let (editor, origins) = (self.editor, &mut self.origins);

        let mut culprit = |constant: Value, parts: &[Option<Type>]| {
            let operands = constant
                .is_expression()
                .then(|| constant.operands().chain([constant]).map(Value::ty));
            let is_stepping =
                constant.operator() == Some(Opcode::Gep) && !origins.of(constant).is_resource();
            let mut own =
                operands.into_iter().flatten().chain(is_stepping.then(|| constant.gep_source()));
            own.find(|&ty| editor.facts(ty).has_vector())
                .or_else(|| parts.iter().find_map(|&part| part))
        };
        let mut operands = user.operands().filter(|operand| operand.is_compound_constant());
        if let Some(ty) = operands.find_map(|operand| {
            fold_bottom_up(operand, &mut self.constants, Value::constant_parts, &mut culprit)
        }) {
            self.report(user, "constant expression", ty, None);
        }
    }

    fn awaits_import(&mut self, inst: Inst) -> bool {
        self.editor
            .dialect()
            .awaits_import(inst, &mut |pointer| self.origins.of(pointer).is_resource())
    }

    fn instruction(&mut self, inst: Inst) {
        self.expressions(*inst);
        let opcode = inst.opcode();
        let named = match opcode {
            Opcode::Alloca => Some(inst.allocated_type()),
            Opcode::Gep => Some(inst.gep_source()),
            _ => None,
        };
        let Some(ty) = self.with_vector(
            named.into_iter().chain([inst.ty()]).chain(inst.operands().map(Value::ty)),
        ) else {
            return;
        };
        if !is_glue(inst) {
            let is_resource_step = opcode == Opcode::Gep && self.origins.of(*inst).is_resource();
            let excuse = boundaries::of_instruction(self.editor, inst, &mut self.origins)
                .or(is_resource_step.then_some(boundaries::RESOURCE))
                .filter(|_| !self.awaits_import(inst));
            self.report(*inst, opcode.text(), ty, excuse);
        }
    }
}

/// Whether an instruction only carries lanes to or from a boundary. Anything else at its other end
/// is reported by itself.
pub(super) fn is_glue(inst: Inst) -> bool {
    match inst.opcode() {
        Opcode::ExtractElement => {
            inst.constant_lane().is_some()
                && inst.operand(0).operator() != Some(Opcode::InsertElement)
        }
        Opcode::InsertElement => inst.constant_lane().is_some(),
        Opcode::ExtractValue | Opcode::InsertValue => true,
        _ => false,
    }
}
