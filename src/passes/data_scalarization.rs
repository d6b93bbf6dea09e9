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
use crate::ir::Filter;
use crate::ir::Pass;
use crate::rewrite::layout::{self, Shapes, SplitLanes, Style, Survey};
use crate::rewrite::signatures::{self, Unwanted};
use crate::rewrite::vector::dynamic_index::{self, Strategy};

pub fn run(pass: &mut Pass, rules: SplitRules, split_lanes: SplitLanes) {
    if pass.lacks(Filter::COMPOSITES) {
        return;
    }

    scalarize_data(pass, rules, split_lanes);
    pass.rewrite_functions(
        |_, function| function.instructions(dynamic_index::CANDIDATES).any(dynamic_index::applies),
        |editor, function| dynamic_index::lower(editor, &rules, function, Strategy::ArraysOnly),
    );
}

/// Signatures and storage.
pub(super) fn scalarize_data(pass: &mut Pass, rules: SplitRules, split_lanes: SplitLanes) {
    signatures::spread(pass, Unwanted::Vectors(rules));
    pass.rewrite(|editor| {
        let mut shapes = Shapes::new(editor, Style::Padded, rules);
        let mut survey = Survey::of(&shapes)?;
        layout::relocate(&mut shapes, &mut survey, split_lanes)?;
        survey.retype(&mut shapes)
    });
}
