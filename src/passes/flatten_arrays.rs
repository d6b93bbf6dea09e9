//! `dxil-flatten-arrays`: gives arrays of arrays one dimension.
//!
//! ```llvm
//! @g = global [2 x [3 x float]] zeroinitializer
//! %p = getelementptr [2 x [3 x float]], ptr @g, i32 0, i32 %i, i32 1
//! ; becomes
//! @g = global [6 x float] zeroinitializer
//! %p = getelementptr [6 x float], ptr @g, i32 0, i32 %index   ; %i * 3 + 1
//! ```
//!
//! Afterwards no global or alloca holds an array of arrays. No byte moves. DXIL and Vulkan have no
//! pointer arithmetic, so there each access also gets one GEP from its object, and copies and fills
//! of constant size become such accesses.

use crate::analysis::split_rules::SplitRules;
use crate::ir::{Editor, Filter, Function, Opcode, Outcome};
use crate::rewrite::logical;
use crate::rewrite::storage::{self, Shapes, Style, Survey};

pub fn run(editor: &Editor) -> Outcome {
    storage::dxc::restore_layout(editor)?;
    let mut shapes = Shapes::new(editor, Style::Flat, SplitRules::default());
    Survey::of(&shapes)?.retype(&mut shapes)?;
    if editor.target.has_logical_addressing() {
        for function in editor.module.definitions() {
            fold_element_counts(editor, function);
            storage::transfers::unroll(editor, function);
            logical::address_from_objects(editor, function);
        }
    }
    Ok(())
}

/// `alloca [3 x float], i32 2` has two dimensions too, and only a type can be indexed.
fn fold_element_counts(editor: &Editor, function: Function) {
    for alloca in function
        .instructions(Filter::ALLOCAS)
        .filter(|inst| inst.opcode() == Opcode::Alloca)
        .collect::<Vec<_>>()
    {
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
