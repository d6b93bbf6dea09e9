//! `spirv-vector-legalization`: splits the vectors that a SPIR-V environment does not have.
//!
//! Vulkan has vectors of 2, 3 and 4 lanes, and OpenCL also of 8 and 16. Afterwards no other width is
//! in an instruction, in data or in an internal signature. Legal vectors stay vectors.
//!
//! Vulkan also has no pointer arithmetic or casts, so there each access gets the type and the path of
//! what it touches. That includes the elements of a storage buffer, whose layout stays as it is.

use super::data_scalarization::scalarize_data;
use super::opall::check_target;
use crate::analysis::split_rules::SplitRules;
use crate::ir::{Editor, Outcome};
use crate::rewrite::aggregates::{self, Scope};
use crate::rewrite::logical;
use crate::rewrite::scalarize::Scalarizer;
use crate::rewrite::storage::{self, SplitLanes};

pub fn run(editor: &Editor, rules: SplitRules) -> Outcome {
    if !check_target(editor) {
        return Ok(());
    }
    let rules = rules.for_spirv(editor.target);
    for function in editor.module.definitions() {
        aggregates::split(editor, function, Scope::WidthsOtherThan(rules.kept_widths))?;
    }
    scalarize_data(editor, rules, SplitLanes::No)?;
    let mut scalarizer = Scalarizer::new(editor, rules);
    for function in editor.module.definitions() {
        let is_logical = editor.target.has_logical_addressing();
        if is_logical {
            storage::transfers::unroll(editor, function);
            // An access has a stored type only once it has one object.
            logical::branch_on_objects(editor, function);
            logical::access_by_stored_types(editor, function, rules.max_lanes);
        }
        scalarizer.run(function)?;
        if is_logical {
            logical::address_from_objects(editor, function);
        }
    }
    Ok(())
}
