//! `scalarize-aggregates`: splits whole structs and arrays into their leaves.
//!
//! ```llvm
//! %s = load { i32, float }, ptr %p
//! ; becomes
//! %s.i0 = load i32, ptr %p.0
//! %s.i1 = load float, ptr %p.1
//! ```
//!
//! Afterwards no struct or array is loaded, stored, selected or merged whole. One of more than 256
//! leaves is copied by `memcpy` instead. Volatile, atomic and resource accesses stay, with a remark.

use crate::analysis::boundaries;
use crate::analysis::pointer::origins::Origins;
use crate::analysis::split_rules::SplitRules;
use crate::ir::Filter;
use crate::ir::{Access, Editor, Function, Outcome, Pass};
use crate::rewrite::aggregates::{self, Scope};
use crate::rewrite::memory::{Place, split_vector_access};

/// Whether a vector in memory is a leaf, or its lanes are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vectors {
    Kept,
    Split,
}

pub fn run(pass: &mut Pass, rules: SplitRules, vectors: Vectors) {
    if pass.lacks(Filter::COMPOSITES) {
        return;
    }
    aggregates::split(pass, Scope::All);
    if vectors == Vectors::Split {
        pass.rewrite_functions(
            |_, function| function.accesses().any(|access| access.ty().is_vector()),
            |editor, function| split_vector_accesses(editor, function, &rules),
        );
    }
}

fn split_vector_accesses(editor: &Editor, function: Function, rules: &SplitRules) -> Outcome {
    let mut origins = Origins::new(editor);
    let is_splittable = |access: &Access| {
        access.ty().is_vector()
            && editor.layout.has_byte_lanes(access.ty())
            && boundaries::of_access(*access, &mut origins).is_none()
    };
    for access in function.accesses().filter(is_splittable).collect::<Vec<_>>() {
        rules.check_lanes(access.ty(), *access.inst)?;
        let builder = &editor.before(access.inst);
        split_vector_access(builder, access, |lane| {
            Some(Place::of(builder, access).lane(builder, access.ty(), lane))
        });
    }
    Ok(())
}
