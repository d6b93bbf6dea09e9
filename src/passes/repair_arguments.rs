//! `repair-arguments`: mends the copies that clang makes for HLSL's `out` and `inout` arguments.
//!
//! ```llvm
//! %copy = alloca i1                          ; becomes alloca i32
//! store i32 %flag, ptr %copy
//! call void @llvm.lifetime.start(ptr %copy)  ; goes
//! call void @toggle(ptr dereferenceable(4) %copy)
//! ```
//!
//! clang makes the copy of a bool too small, and fills every copy before its lifetime starts. The
//! optimizer takes both for undefined behaviour and drops the value, so this pass must run before it.
//! A larger variable and a longer lifetime change no program that was right.

use crate::ir::intrinsics::Intrinsic;
use crate::ir::{Editor, Filter, Function, Inst, Opcode, Pass, Set, Value};
use crate::target::Faults;

pub fn run(pass: &mut Pass) {
    if pass.target().faults.contains(Faults::SPOILS_ARGUMENT_COPIES) && !pass.lacks(Filter::ALLOCAS)
    {
        pass.edit_functions(
            |editor, function| {
                !cramped_bools(editor, function).is_empty()
                    || !filled_early(editor, function).is_empty()
            },
            repair,
        );
    }
}

fn repair(editor: &Editor, function: Function) {
    for copy in filled_early(editor, function) {
        let markers = copy.users().filter_map(Value::as_inst).filter(|&it| is_lifetime(editor, it));
        markers.for_each(|marker| editor.erase(marker));
    }
    for copy in cramped_bools(editor, function) {
        let words = copy.allocated_type().with_scalar(editor.module.int(32));
        editor.replace(copy, editor.clone_storage(*copy, words));
    }
}

fn is_lifetime(editor: &Editor, inst: Inst) -> bool {
    editor.intrinsic(inst) == Some(Intrinsic::Lifetime)
}

/// The variables of bools that are passed to a function which expects more bytes.
fn cramped_bools(editor: &Editor, function: Function) -> Vec<Inst> {
    let is_cramped = |alloca: &Inst| {
        let ty = alloca.allocated_type();
        let expects_more = |call: Inst| {
            call.callee().is_some_and(|callee| {
                let mut passed = call.arguments().zip(callee.parameters());
                passed.any(|(argument, parameter)| {
                    argument == **alloca && callee.known_bytes(parameter) > editor.layout.size(ty)
                })
            })
        };
        ty.scalar().is_bool() && alloca.users().filter_map(Value::as_inst).any(expects_more)
    };
    function.instructions(Filter::ALLOCAS).filter(is_cramped).collect()
}

/// The variables that are used just before their lifetime starts, in the same block.
fn filled_early(editor: &Editor, function: Function) -> Vec<Value> {
    let (mut found, mut seen) = (Vec::new(), Set::default());
    for block in function.blocks() {
        let mut used = Set::default();
        for inst in block.instructions(Filter::ACCESSES | Filter::CALLS) {
            let variables = inst.operands().filter(|it| it.as_op(Opcode::Alloca).is_some());
            if !is_lifetime(editor, inst) {
                used.extend(variables);
                continue;
            }
            let starts = inst.callee().is_some_and(|it| it.name_starts_with("llvm.lifetime.start"));
            found.extend(variables.filter(|&it| used.remove(&it) && starts && seen.insert(it)));
        }
    }
    found
}
