//! The parts of `spirv-vector-legalization`, which splits the vectors that a SPIR-V environment lacks.
//!
//! Vulkan has vectors of 2, 3 and 4 lanes, and OpenCL also of 8 and 16. After all three parts no other
//! width is in an instruction, in data or in an internal signature. Legal vectors stay vectors.

use super::check_target;
use crate::analysis::split_rules::SplitRules;
use crate::ir::{Filter, Pass};
use crate::passes::data_scalarization::scalarize_data;
use crate::passes::scalarizer;
use crate::rewrite::aggregates::{self, Scope};
use crate::rewrite::layout::SplitLanes;
use crate::rewrite::signatures::{self, Unwanted};

/// `spirv-split-aggregates`: takes apart the structs and arrays that hold such a vector.
pub fn aggregates(pass: &mut Pass) {
    if applies(pass) {
        aggregates::split(pass, Scope::WidthsOtherThan(pass.target().vectors));
    }
}

/// `spirv-split-aggregates<all>`: also takes apart the nested ones in internal signatures, and all
/// in a function that does more with one than copy it. The back end aborts on those.
pub fn all_aggregates(pass: &mut Pass) {
    aggregates(pass);
    if pass.target().spirv.is_some() && !pass.lacks(Filter::COMPOSITES) {
        signatures::spread(pass, Unwanted::Nesting);
        pass.rewrite_functions(
            |editor, function| {
                function.instructions(Filter::AGGREGATES).any(|inst| inst.as_access().is_none())
                    && aggregates::has_work(editor, function, Scope::All)
            },
            |editor, function| aggregates::split_in(editor, function, Scope::All),
        );
    }
}

/// `spirv-split-data`: globals, allocas and internal signatures.
pub fn data(pass: &mut Pass, rules: SplitRules) {
    if applies(pass) {
        scalarize_data(pass, rules.for_target(pass.target()), SplitLanes::No);
    }
}

/// `spirv-split-vectors`: instructions.
pub fn vectors(pass: &mut Pass, rules: SplitRules) {
    if applies(pass) {
        scalarizer::run(pass, rules.for_target(pass.target()));
    }
}

fn applies(pass: &mut Pass) -> bool {
    pass.report_as(c"spirv-vector-legalization");
    check_target(pass) && !pass.lacks(Filter::COMPOSITES)
}
