//! The rules that `dxil-verify` and `spirv-verify` share. Each comes from the target's description.

use std::fmt::Display;

use crate::analysis::calls::CallGraph;
use crate::analysis::legality::{self, types_of};
use crate::analysis::pointer::leftovers::Leftovers;
use crate::ir::{Editor, Filter, Inst, Opcode, Refusal, Value};
use crate::target::Addressing;

/// What is wrong with an instruction, and what to do about it.
pub type Complaint = Option<String>;

pub fn report(editor: &Editor, site: Value, complaint: impl Display) {
    editor.error(Refusal::new(site, complaint.to_string()));
}

/// Reports at most one thing about each instruction: what `own_rules` says, or else a shared rule.
pub fn check(editor: &Editor, graph: &CallGraph, mut own_rules: impl FnMut(Inst) -> Complaint) {
    let is_logical = editor.target.addressing == Addressing::Logical;
    let mut leftovers = Leftovers::new(editor);
    for &function in &graph.functions {
        for inst in function.instructions(Filter::ALL) {
            let complaint = own_rules(inst)
                .or_else(|| missing_operation(editor, inst))
                .or_else(|| is_logical.then(|| needs_addresses(inst, &mut leftovers))?);
            complaint.inspect(|complaint| report(editor, *inst, complaint));
        }
    }
    for function in graph.recursive().into_iter().filter(|_| is_logical) {
        report(editor, *function, "a shader cannot be recursive; write a loop instead");
    }
}

/// The opcode, or the name of what is called.
pub fn name_of(inst: Inst) -> String {
    inst.callee().map_or_else(|| inst.opcode().text().into(), |callee| callee.name())
}

/// Whether an instruction calls one of the target's own operations, which take what they take.
pub fn is_native_call(inst: Inst) -> bool {
    let is_native =
        |name: String| ["llvm.dx.", "llvm.spv.", "dx."].iter().any(|it| name.starts_with(it));
    inst.callee().is_some_and(|callee| is_native(callee.name()))
}

fn missing_operation(editor: &Editor, inst: Inst) -> Complaint {
    let odd_type = legality::odd_integer(editor, inst).filter(|_| !is_native_call(inst));
    if let Some(ty) = odd_type.or_else(|| legality::odd_float(editor, inst)) {
        return Some(format!(
            "{} uses {ty}, which the target lacks; use another type",
            name_of(inst)
        ));
    }
    (!legality::has_operation(editor, inst)).then(|| {
        let ty = types_of(inst).find(|ty| ty.is_sized()).unwrap_or(inst.ty());
        format!("the target has no {} for {ty}; compute it in another type or way", name_of(inst))
    })
}

fn needs_addresses(inst: Inst, leftovers: &mut Leftovers) -> Complaint {
    match inst.opcode() {
        Opcode::Alloca if !inst.operand(0).is_constant() => {
            Some("a local array needs a constant size".into())
        }
        opcode if opcode.is_call() && inst.callee().is_none() => {
            Some("a shader can only call a function by its name; use a switch".into())
        }
        _ => leftovers.of(inst).map(|reason| {
            format!(
                "{} has no typed path, since {}; index one variable or resource instead",
                name_of(inst),
                reason.text
            )
        }),
    }
}
