//! `prepare-shader`: on DXIL and Vulkan, brings each resource and each object into sight of its uses.
//!
//! ```llvm
//! @buffer = internal global target("spirv.VulkanBuffer", ...) poison
//! store target(...) %made, ptr @buffer
//! call void @fill(ptr %local)                ; which loads @buffer
//! ```
//!
//! becomes the body of `@fill`, using `%made` and `%local` themselves. Afterwards no internal
//! function has a pointer, a handle or an aggregate in its signature, and no local variable holds a
//! pointer or a handle. A module with an entry point, unless it is a library, also has no uncalled
//! function and no handle in a global. What is recursive is left for the verifiers to report.

use crate::analysis::calls::CallGraph;
use crate::analysis::flow::Flow;
use crate::analysis::flow::loops::is_reducible;
use crate::ir::intrinsics::{Intrinsic, Resource};
use crate::ir::{
    Constant, Editor, Filter, Function, Inst, Map, Opcode, Pass, Set, Stock, Type, Value,
};
use crate::rewrite::address::slots;
use crate::rewrite::aggregates::{self, Scope};
use crate::target::{Addressing, Conventions, Space};

pub fn run(pass: &mut Pass) {
    if pass.target().addressing == Addressing::Physical {
        return;
    }
    let mut has_dead_code = false;
    pass.edit(|editor| {
        clear_workgroup_memory(editor);
        open_guards(editor);
        has_dead_code = is_whole_shader(editor) && hide_all_but_entry_points(editor);
    });
    if !pass.lacks(Filter::CALLS) && pass.holds(mark_for_inlining) {
        pass.run_on_module(Stock::AlwaysInline);
        has_dead_code = true;
    }
    if has_dead_code {
        pass.run_on_module(Stock::RemoveDeadGlobals);
    }
    if !pass.lacks(Filter::POINTERS) {
        promote_addresses(pass);
    }
    make_reducible(pass);
}

fn promote_addresses(pass: &mut Pass) {
    if pass.holds(|editor| !handle_variables(editor).is_empty()) {
        pass.expand_constant_users(handle_variables);
        pass.edit(|editor| {
            handle_variables(editor).into_iter().for_each(|variable| make_local(editor, variable));
        });
    }
    pass.run_on_functions(Stock::SplitAllocas, has_indirection);
    // What is left is indexed at run time.
    pass.rewrite_functions(holds_addresses, |editor, function| {
        aggregates::split_in(editor, function, Scope::All)?;
        slots::make_constant(editor, function);
        Ok(())
    });
    pass.run_on_functions(Stock::SplitAllocas, has_indirection);
}

/// Leaves each loop one way in.
pub(super) fn make_reducible(pass: &mut Pass) {
    pass.run_on_functions(Stock::FixIrreducible, |editor, function| {
        function.has_plain_branches() && !is_reducible(&Flow::of(editor, function).graph)
    });
}

fn is_whole_shader(editor: &Editor) -> bool {
    !editor.module.triple().ends_with("-library")
        && editor.module.functions().any(Function::is_entry_point)
}

/// clang writes zeros for groupshared memory, which HLSL leaves undefined and Vulkan cannot set.
fn clear_workgroup_memory(editor: &Editor) {
    if editor.target.conventions.contains(Conventions::BLANK_WORKGROUP_MEMORY) {
        for variable in
            editor.module.variables().filter(|it| editor.space(**it) == Space::Workgroup)
        {
            if variable.initializer().is_some_and(Value::is_zero) {
                editor.set_operand(*variable, 0, Constant::undef(variable.stored_type()));
            }
        }
    }
}

/// For Vulkan, clang locks a local `static` while it gets its first value. Each thread has its own, so a
/// flag is enough.
fn open_guards(editor: &Editor) {
    let word = editor.module.int(32);
    let is_private = |call: &Inst| {
        call.opcode() == Opcode::Call
            && call.argument_count() == 1
            && call.operand(0).ty().is_pointer()
            && editor.space(call.operand(0)) == Space::Private
    };
    let private_calls = |name| {
        let callee = editor.module.function(name).filter(|it| it.is_declaration());
        callee.into_iter().flat_map(Function::calls).filter(is_private)
    };
    for call in private_calls("__cxa_guard_acquire").filter(|call| call.ty() == word) {
        let builder = editor.before(call);
        let is_set = *builder.load(word, call.operand(0), 4);
        editor.replace(call, builder.binary_const(Opcode::Xor, is_set, 1));
    }
    for call in private_calls("__cxa_guard_release").filter(|call| !call.is_used()) {
        let builder = editor.before(call);
        builder.store(builder.i32(1), call.operand(0), 4);
        editor.erase(call);
    }
}

/// Says whether a function is never called.
fn hide_all_but_entry_points(editor: &Editor) -> bool {
    let mut helpers = editor.module.definitions();
    helpers.retain(|function| !function.is_entry_point());
    helpers.iter().for_each(|&function| editor.make_internal(*function));
    helpers.iter().any(|function| function.users().next().is_none())
}

/// The globals that hold a handle and could be variables of an entry point instead.
fn handle_variables(editor: &Editor) -> Vec<Value> {
    if !is_whole_shader(editor) {
        return Vec::new();
    }
    let blocks: Set<Value> =
        editor.module.constant_buffers().iter().map(|buffer| *buffer.handle).collect();
    let mut variables: Vec<Value> = editor.module.variables().map(|variable| *variable).collect();
    variables.retain(|variable| {
        editor.facts(variable.stored_type()).has_handle
            && !variable.is_declaration()
            && !blocks.contains(variable)
            && functions_using(*variable).is_some_and(|users| {
                !users.is_empty() && users.into_iter().all(Function::is_entry_point)
            })
    });
    variables
}

/// None if another global holds its address.
fn functions_using(global: Value) -> Option<Vec<Function>> {
    let (mut pending, mut functions) = (vec![global], Vec::new());
    while let Some(value) = pending.pop() {
        for user in value.users() {
            match user.owner() {
                Some(function) => functions.push(function),
                None if user.is_global() => return None,
                None => pending.push(user),
            }
        }
    }
    Some(functions)
}

/// Says whether there is any function to inline.
fn mark_for_inlining(editor: &Editor) -> bool {
    let mut tied: Set<Function> = Set::default();
    if is_whole_shader(editor) {
        // The back ends look for a resource, and a constant buffer's members, in one function.
        let members = editor
            .module
            .constant_buffers()
            .into_iter()
            .flat_map(|buffer| buffer.members)
            .flatten();
        let handles =
            editor.module.variables().filter(|it| editor.facts(it.stored_type()).has_handle);
        tied.extend(
            handles.chain(members).filter_map(|variable| functions_using(*variable)).flatten(),
        );
    }
    let is_awkward = |ty: Type| ty.is_address() || ty.is_aggregate();
    let mut any = false;
    for function in CallGraph::from(editor.module.definitions()).callees_first() {
        let calls = function.calls();
        // A vector that the target lacks would be returned as a struct.
        let result = function.return_type();
        let must_go = tied.contains(&function)
            || function.signature_types().any(is_awkward)
            || result.lanes().is_some_and(|lanes| !editor.target.vectors.has(lanes));
        let is_private = function.has_local_linkage() && !function.is_entry_point();
        if must_go && is_private && !calls.is_empty() && function.can_be_inlined() {
            tied.extend(
                tied.contains(&function)
                    .then(|| calls.iter().map(|call| call.function()))
                    .into_iter()
                    .flatten(),
            );
            editor.demand_inlining(function, &calls);
            any = true;
        }
    }
    any
}

/// Gives each entry point that uses a global a variable of its own instead.
fn make_local(editor: &Editor, global: Value) {
    let mut locals = Map::default();
    for user in global.users().filter_map(Value::as_inst) {
        let local = *locals.entry(user.function()).or_insert_with(|| {
            let builder = editor.before(editor.start_of(user.function().entry()));
            let slot = builder.entry_alloca(global.stored_type());
            if !global.operand(0).is_undefined() {
                builder.store(global.operand(0), slot, slot.alignment());
            }
            builder.cast(Opcode::AddrSpaceCast, slot, global.ty())
        });
        user.redirect_uses(global, local);
    }
    editor.erase_object(global);
}

fn holds_addresses(editor: &Editor, function: Function) -> bool {
    function
        .instructions(Filter::ALLOCAS)
        .any(|alloca| editor.facts(alloca.stored_type()).has_address())
}

/// Whether a pointer, a handle or the binding of a resource goes through a local variable.
fn has_indirection(editor: &Editor, function: Function) -> bool {
    let has_open_binding = |call: Inst| {
        editor.intrinsic(call) == Some(Intrinsic::Resource(Resource::Handle))
            && call
                .arguments()
                .take(3)
                .any(|argument| argument.ty().is_integer() && !argument.is_constant())
    };
    holds_addresses(editor, function) || function.instructions(Filter::CALLS).any(has_open_binding)
}
