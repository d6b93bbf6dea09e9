//! `dxil-verify`: reports each rule of DXIL's validator that a module breaks, as an error.
//!
//! It leaves out what is a back end's job: resources, intrinsics that DXIL has an operation for, and
//! metadata. It changes nothing.

use super::remove_poison::undefined_operands;
use super::verify_scalar::{self, Listing};
use crate::analysis::calls::CallGraph;
use crate::analysis::flow::Flow;
use crate::analysis::flow::loops::is_reducible;
use crate::analysis::legality::types_of;
use crate::analysis::pointer::origins::{Origins, is_interface};
use crate::ir::{
    AccessKind, Editor, Function, Inst, Opcode, Outcome, Refusal, Type, Value, intrinsics,
};
use crate::passes::verify::{self, Complaint, name_of, report};
use crate::target::{Conventions, Space, Widths};

const MAX_LANES: usize = 1024;

pub fn run(editor: &Editor) -> Outcome {
    let graph = CallGraph::from(editor.module.definitions());
    if !editor.target.conventions.contains(Conventions::VALIDATED_AS_DXIL) {
        let refuse = |first: &Function| Err(Refusal::new(**first, "the triple is not DXIL's"));
        return graph.functions.first().map_or(Ok(()), refuse);
    }
    if editor.target.vectors == Widths::NONE {
        verify_scalar::run(editor, Listing::Errors);
    }
    for variable in editor.module.variables().map(|variable| *variable) {
        // The names of resources are strings, which a back end removes.
        let is_data = !is_interface(editor, variable) && variable.users().any(is_addressed);
        let complaint = storage(editor, variable.stored_type()).filter(|_| is_data);
        complaint.inspect(|complaint| report(editor, variable, complaint));
    }
    for &function in &graph.functions {
        control_flow(editor, function).inspect(|complaint| report(editor, *function, complaint));
    }
    let mut origins = Origins::new(editor);
    verify::check(editor, &graph, |inst| {
        instruction(editor, inst, &mut origins).or_else(|| operands(editor, inst))
    });
    Ok(())
}

fn is_addressed(user: Value) -> bool {
    user.operator().is_some_and(|opcode| !opcode.is_call())
}

fn storage(editor: &Editor, ty: Type) -> Complaint {
    if ty.is_array() && ty.element().is_array() {
        return Some(format!("{ty} has more than one dimension; run dxil-flatten-arrays"));
    }
    let has_odd_integer = editor.facts(ty).has_odd_integer;
    has_odd_integer.then(|| format!("{ty} holds an integer of a width that DXIL lacks"))
}

fn control_flow(editor: &Editor, function: Function) -> Option<&'static str> {
    let graph = Flow::of(editor, function).graph;
    if !is_reducible(&graph) {
        return Some("a loop can be entered in more than one place; run prepare-shader");
    }
    let mut can_end: Vec<bool> = graph.successors.iter().map(Vec::is_empty).collect();
    let mut pending: Vec<usize> = (0..graph.len()).filter(|&node| can_end[node]).collect();
    while let Some(node) = pending.pop() {
        let earlier = graph.predecessors[node].iter();
        pending.extend(earlier.filter(|&&from| !std::mem::replace(&mut can_end[from], true)));
    }
    can_end.contains(&false).then_some("a loop never ends; give it a way out")
}

fn instruction(editor: &Editor, inst: Inst, origins: &mut Origins) -> Complaint {
    use Opcode::*;
    let name = || name_of(inst);
    match inst.opcode() {
        Freeze | Unreachable => Some(format!("DXIL has no {}; run dxil-remove-poison", name())),
        Invoke | CallBr | LandingPad | CatchPad | CleanupPad | VaArg | Fence | Other => {
            Some(format!("DXIL has no {}", name()))
        }
        InsertValue => Some("DXIL cannot build a struct; pass it through a pointer".into()),
        ExtractValue => {
            let is_operation = |whole: Inst| {
                whole.opcode() == CmpXchg
                    || whole.callee().is_some_and(|it| intrinsics::is_operation(&it.name()))
            };
            (!inst.operand(0).as_inst().is_some_and(is_operation)).then(|| {
                "DXIL can only take apart what its own operations give; pass a pointer".into()
            })
        }
        UDiv | SDiv if inst.operand(1).is_zero() => Some("it divides by zero".into()),
        Alloca => storage(editor, inst.allocated_type()),
        _ => {
            let pointer = inst.as_access().filter(|it| it.kind == AccessKind::Update)?.pointer();
            (editor.space(pointer) != Space::Workgroup && !origins.of(pointer).is_resource())
                .then(|| format!("{} needs groupshared memory or a resource", name()))
        }
    }
}

fn operands(editor: &Editor, inst: Inst) -> Complaint {
    if undefined_operands(editor, inst).next().is_some() {
        return Some(format!("{} reads an undefined value; run dxil-remove-poison", name_of(inst)));
    }
    let is_illegal = |ty: &Type| ty.lanes().is_some_and(|lanes| !(2..=MAX_LANES).contains(&lanes));
    let ty = types_of(inst).find(is_illegal).filter(|_| editor.target.vectors != Widths::NONE)?;
    (!verify::is_native_call(inst) && inst.as_access().is_none() && !verify_scalar::is_glue(inst))
        .then(|| format!("{ty} does not have 2 to {MAX_LANES} lanes; use an array or a scalar"))
}
