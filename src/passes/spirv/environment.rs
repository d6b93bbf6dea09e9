//! `spirv-fit-environment`: asks for nothing that Vulkan, or the triple's version of SPIR-V, lacks.
//!
//! An atomic operation for the whole system becomes one for the device, and an atomic load or store
//! becomes volatile. A pixel shader's inputs of integers are not interpolated. Before SPIR-V 1.5, an
//! index into an array of resources in which threads differ becomes a choice among constant ones:
//!
//! ```llvm
//! %j = call i32 @llvm.spv.resource.nonuniformindex(i32 %i)
//! %h = call target(...) @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 2, i32 %j, ...)
//! ; becomes, with a handle for each element,
//! %is1 = icmp eq i32 %i, 1
//! %h = select i1 %is1, target(...) %h1, target(...) %h0
//! ```
//!
//! `legalize-addressing` must follow, to turn the choice into branches.

use super::inputs;
use crate::ir::intrinsics::{Intrinsic, Resource};
use crate::ir::{Compare, Editor, Filter, Function, Inst, Opcode, Pass, Set, Value};
use crate::target::{Conventions, Faults};

/// Each use of a resource is repeated for each element of its array.
pub const MAX_CHOICES: u64 = 64;

/// Among the arguments of a call that makes a handle from a binding.
pub const ARRAY_SIZE: usize = 2;
const ARRAY_INDEX: usize = 3;

const SCOPED: Filter = Filter::ACCESSES.or(Filter::of(&[Opcode::Fence]));

pub fn run(pass: &mut Pass) {
    if pass.lacks(SCOPED | Filter::CALLS) {
        return;
    }

    let conventions = pass.target().conventions;
    if conventions.contains(Conventions::ATOMICS_WITHIN_DEVICE) {
        pass.edit(|editor| {
            let functions = editor.module.functions();
            functions.flat_map(|it| it.instructions(SCOPED)).for_each(|it| editor.fit_scope(it));
        });
    }
    if pass.target().faults.contains(Faults::LACKS_SOME_OPERATIONS)
        && !pass.lacks(Filter::ATOMIC_MOVES)
    {
        pass.edit(keep_atomic_moves);
    }
    if conventions.contains(Conventions::FLAT_INTEGER_INPUTS) {
        pass.edit(inputs::fit);
    }
    if conventions.contains(Conventions::UNIFORM_RESOURCE_INDICES) {
        pass.edit_functions(|editor, it| !marks(editor, it).is_empty(), make_indices_constant);
    }
}

/// The back end makes an atomic load or store plain, so a driver could hoist it out of a loop.
fn keep_atomic_moves(editor: &Editor) {
    let moves = editor.module.functions().flat_map(|it| it.instructions(Filter::ATOMIC_MOVES));
    for access in moves.filter_map(Inst::as_access).filter(|access| !access.is_volatile()) {
        editor.mark_changed();
        access.inst.make_volatile();
    }
}

fn is_call_of(editor: &Editor, inst: Inst, resource: Resource) -> bool {
    editor.intrinsic(inst) == Some(Intrinsic::Resource(resource))
}

fn marks(editor: &Editor, function: Function) -> Vec<Inst> {
    let calls = function.instructions(Filter::CALLS);
    calls.filter(|&call| is_call_of(editor, call, Resource::NonUniformIndex)).collect()
}

fn make_indices_constant(editor: &Editor, function: Function) {
    let marks = marks(editor, function);
    let (mut pending, mut seen, mut handles) = (marks.clone(), Set::default(), Vec::new());
    while let Some(index) = pending.pop() {
        for user in index.users().filter(|&user| seen.insert(user)).filter_map(Value::as_inst) {
            if is_call_of(editor, user, Resource::Handle) {
                handles.push(user);
            } else if user.ty().is_integer() {
                pending.push(user);
            }
        }
    }
    let size = |handle: &Inst| {
        let size = handle.arguments().nth(ARRAY_SIZE)?.as_unsigned();
        size.filter(|size| (1..=MAX_CHOICES).contains(size))
    };
    let Some(sizes) = handles.iter().map(size).collect::<Option<Vec<_>>>() else { return };
    marks.into_iter().for_each(|mark| editor.replace(mark, mark.operand(0)));
    for (handle, size) in handles.into_iter().zip(sizes) {
        let (builder, index) = (editor.before(handle), handle.operand(ARRAY_INDEX));
        let element = |number: u64| {
            let copy = builder.copy_of(handle);
            copy.redirect_operand(ARRAY_INDEX, builder.i32(number as i64));
            *copy
        };
        if !index.is_constant() {
            let choice = (1..size).fold(element(0), |other, number| {
                let is_wanted = builder.compare_const(Compare::EQ, index, number as i64);
                builder.select(is_wanted, element(number), other)
            });
            editor.replace(handle, choice);
        }
    }
}
