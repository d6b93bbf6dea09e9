//! `legalize-addressing`.

use crate::ir::{Editor, Filter, Function, Pass};
use crate::rewrite::address;
use crate::target::Addressing;

pub fn run(pass: &mut Pass) {
    if pass.target().addressing == Addressing::Physical {
        return;
    }
    pass.rewrite_functions(
        |_, function| function.has_any(Filter::POINTERS),
        |editor, function| {
            fold_element_counts(editor, function);
            address::transfers::unroll(editor, function);
            address::branch_on_objects(editor, function);
            if editor.target.spirv.is_some() {
                address::access_by_stored_types(editor, function, 4096);
            }
            address::address_from_objects(editor, function);
            Ok(())
        },
    );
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
