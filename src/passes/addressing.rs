//! `legalize-addressing`: on DXIL and Vulkan, gives each access a typed path from one object.
//!
//! ```llvm
//! %m = alloca [2 x [4 x i32]]
//! %row = getelementptr i8, ptr %m, i32 12
//! %p = getelementptr i32, ptr %row, i32 %x       ; m[1][x - 1]
//! ; becomes
//! %m = alloca [8 x i32]
//! %index = add i32 %x, 3
//! %p = getelementptr inbounds [8 x i32], ptr %m, i32 0, i32 %index
//! ```
//!
//! Afterwards every index of a path is in range whenever the access is in bounds, each access has
//! the type that the storage holds, and no pointer is chosen or copied by the byte. No byte moves.
//! A pointer whose object cannot be told stays as it is, with a remark.

use crate::analysis::pointer::leftovers::Leftovers;
use crate::ir::{Editor, Filter, Function, Outcome, Pass};
use crate::rewrite::address::accesses::Objects;
use crate::rewrite::address::transfers::Round;
use crate::rewrite::address::{accesses, cells, choices, padding, transfers};
use crate::rewrite::aggregates::{self, Scope};
use crate::rewrite::repeats::{self, Simplify};
use crate::target::Addressing;

pub fn run(pass: &mut Pass) {
    if pass.target().addressing == Addressing::Physical || pass.lacks(Filter::POINTERS) {
        return;
    }
    let bits = reduce_to_accesses(pass);
    pass.rewrite(|editor| cells::retype(editor, bits));
    pass.rewrite_functions(has_pointers, |editor, function| {
        transfers::expand(editor, function, bits, Round::AfterRetyping);
        give_paths(editor, function, bits, Objects::All)?;
        repeats::share(editor, function, Simplify::Yes);
        padding::erase_leftovers(editor, function);
        editor.erase_unused();
        remark_on_leftovers(editor, function);
        Ok(())
    });
}

/// The part of the pass that gives a typed path to each load from a constant buffer's member.
pub(super) fn address_interface(pass: &mut Pass) {
    let bits = reduce_to_accesses(pass);
    pass.rewrite_functions(has_pointers, |editor, function| {
        give_paths(editor, function, bits, Objects::Interface)
    });
}

fn has_pointers(_: &Editor, function: Function) -> bool {
    function.has_any(Filter::POINTERS)
}

/// Leaves loads and stores that each have one object. Gives the width of an index.
fn reduce_to_accesses(pass: &mut Pass) -> u32 {
    pass.edit_functions(has_pointers, fold_element_counts);
    pass.edit(padding::widen);
    let bits = index_bits(pass);
    resolve_choices(pass);
    pass.edit_functions(transfers::has_work, |editor, function| {
        transfers::expand(editor, function, bits, Round::BeforeRetyping)
    });
    // A move compares its pointers.
    resolve_choices(pass);
    bits
}

fn give_paths(editor: &Editor, function: Function, bits: u32, objects: Objects) -> Outcome {
    if accesses::rewrite(editor, function, bits, objects) {
        // The back ends can copy an aggregate, but not take one apart.
        aggregates::split_in(editor, function, Scope::All)?;
        accesses::rewrite(editor, function, bits, objects);
    }
    Ok(())
}

pub(super) fn resolve_choices(pass: &mut Pass) {
    let bits = index_bits(pass);
    pass.edit_functions(
        |_, function| choices::has_work(function),
        |editor, function| {
            // Many a choice turns out to be between equals.
            repeats::share(editor, function, Simplify::Yes);
            choices::resolve(editor, function, bits);
        },
    );
}

fn index_bits(pass: &mut Pass) -> u32 {
    if pass.holds(has_huge_object) { 64 } else { 32 }
}

/// Whether an offset may need more than 32 bits.
fn has_huge_object(editor: &Editor) -> bool {
    editor.module.objects().any(|object| {
        let (ty, facts) = (object.stored_type(), editor.facts(object.stored_type()));
        !facts.has_unsized
            && !facts.has_scalable
            && !facts.is_too_deep()
            && editor.layout.size(ty) >= 1 << 31
    })
}

/// `alloca [3 x float], i32 2` has two dimensions too, and only a type can be indexed.
fn fold_element_counts(editor: &Editor, function: Function) {
    for alloca in function.instructions(Filter::ALLOCAS).collect::<Vec<_>>() {
        let ((element, length), count) =
            (alloca.allocated_type().innermost_element(), alloca.operand(0).as_unsigned());
        let total = count
            .filter(|&count| count > 1 && !editor.facts(element).has_scalable)
            .and_then(|count| count.checked_mul(length));
        if let Some(total) = total {
            let array = editor.clone_storage(*alloca, element.array(total));
            array.redirect_operand(0, editor.before(alloca).i32(1));
            editor.replace(alloca, array);
        }
    }
}

fn remark_on_leftovers(editor: &Editor, function: Function) {
    if editor.remarks_enabled() {
        for (inst, reason) in Leftovers::new(editor).in_function(function) {
            editor.remark(inst, format_args!("{} has no typed path", inst.opcode().text()), reason);
        }
    }
}
