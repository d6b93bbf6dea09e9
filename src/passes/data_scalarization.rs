//! `dxil-data-scalarization`: turns the vectors in memory and in signatures into scalars.
//!
//! ```llvm
//! @g = internal global [2 x <3 x float>] zeroinitializer
//! ; becomes, if every use is understood,
//! @g = internal global [2 x [3 x float]] zeroinitializer
//! ; and otherwise, where such a vector takes 16 bytes,
//! @g = internal global [2 x [4 x float]] zeroinitializer
//! ```
//!
//! Afterwards no global, alloca, GEP type or internal signature holds a vector, and no lane index
//! is dynamic. Resources and constant buffers keep their types. Vector instructions stay.

use crate::analysis::split_rules::SplitRules;
use crate::ir::{Editor, Filter, Outcome};
use crate::rewrite::dynamic_index::{self, Strategy};
use crate::rewrite::signatures;
use crate::rewrite::storage::{self, Shapes, SplitLanes, Style, Survey};

pub fn run(editor: &Editor, rules: SplitRules, split_lanes: SplitLanes) -> Outcome {
    scalarize_data(editor, rules, split_lanes)?;
    for function in editor.module.definitions() {
        if function.instructions(Filter::VECTORS).any(dynamic_index::applies) {
            dynamic_index::lower(
                editor,
                &rules,
                &editor.instructions_in_order(function, Filter::VECTORS),
                Strategy::ArraysOnly,
            )?;
            editor.sweep();
        }
    }
    Ok(())
}

/// Signatures and storage.
pub(super) fn scalarize_data(
    editor: &Editor,
    rules: SplitRules,
    split_lanes: SplitLanes,
) -> Outcome {
    storage::dxc::restore_layout(editor)?;
    let mut shapes = Shapes::new(editor, Style::Padded, rules);
    signatures::spread_vectors(&mut shapes, &rules)?;
    let mut survey = Survey::of(&shapes)?;
    storage::relocate(&mut shapes, &mut survey, split_lanes)?;
    survey.retype(&mut shapes)
}
