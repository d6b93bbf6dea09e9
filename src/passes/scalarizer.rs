//! `dxil-scalarizer`: splits vector instructions into their lanes.
//!
//! ```llvm
//! %v = load <2 x float>, ptr %p
//! %w = fneg <2 x float> %v
//! %y = extractelement <2 x float> %w, i32 1
//! ; becomes
//! %p.i1 = getelementptr inbounds float, ptr %p, i32 1
//! %v.i1 = load float, ptr %p.i1
//! %w.i1 = fneg float %v.i1
//! ```
//!
//! Afterwards no instruction computes on a vector, except at a boundary, which has a remark.

use crate::analysis::split_rules::SplitRules;
use crate::ir::Filter;
use crate::ir::Pass;
use crate::rewrite::vector::scalarize::{self, Scalarizer};

pub fn run(pass: &mut Pass, rules: SplitRules) {
    if pass.lacks(Filter::COMPOSITES) {
        return;
    }

    pass.rewrite_batches(scalarize::has_work, |editor, functions| {
        let mut scalarizer = Scalarizer::new(editor, rules);
        functions.iter().try_for_each(|&function| scalarizer.run(function))
    });
}
