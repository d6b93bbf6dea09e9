//! Safe handles to LLVM IR, and the means to read, build and change it.
//!
//! A handle is a `Copy` pointer that is good for one scope of a [`Pass`]. That is why the `unsafe`
//! blocks in this module are sound, and it holds because of three rules:
//!
//! - handles are made only from the module that the host lends, and cannot leave their scope;
//! - nothing is freed inside a scope, and text that LLVM owns is copied before it is returned;
//! - a wrapper that needs one kind of value says so in its type, or checks it in debug builds,
//!   since packaged LLVM has no assertions of its own.

#![allow(clippy::undocumented_unsafe_blocks, reason = "one argument, above, covers them all")]

mod access;
mod attributes;
mod builder;
mod clones;
mod constant;
mod debug;
mod diagnostics;
mod dialect;
mod editor;
mod filter;
mod function;
mod instruction;
pub mod intrinsics;

mod layout;
mod metadata;
mod module;
mod opcode;
mod pass;
mod positions;
mod ranges;
mod stock;
mod survey;

#[cfg(test)]
pub mod testing;
mod type_facts;
mod types;
mod value;

pub use access::{Access, AccessKind, Order};
pub use builder::{Builder, Fate, InBounds};
pub use clones::Signature;
pub use constant::{Constant, sign_extend};
pub use debug::Piece;
pub use diagnostics::{Outcome, Reason, Refusal};
pub use dialect::{Dialect, Recognize};
pub use editor::Editor;
pub use filter::Filter;
pub use function::{Block, Function};
pub use instruction::Inst;

pub use layout::{DataLayout, common_alignment};
pub use metadata::Attachments;
pub use module::{ConstantBuffer, Global, Module, target_of};
pub use opcode::{Compare, Opcode};
pub use pass::{ModuleMemo, Pass};
pub use ranges::{AssumedBounds, Ranges};
pub use stock::Stock;
pub use survey::Survey;
pub use type_facts::TypeFacts;
pub use types::{Type, TypeKind};
pub use value::Value;

pub use crate::ffi::host::matrices_are_row_major;
pub use crate::ffi::{
    AMDGPU_BUFFER_SIZE_BITS, AMDGPU_DESCRIPTOR_IS_OVERLOADED, AMDGPU_HAS_FAT_POINTERS,
};

/// Maps and sets keyed by handles. They are never iterated, as their order follows addresses.
pub type Map<K, V> = rustc_hash::FxHashMap<K, V>;
pub type Set<T> = rustc_hash::FxHashSet<T>;

/// Computes a result for `root` and for all below it that `results` lacks, children first, without
/// recursion: types and constants can nest deeper than the stack allows.
pub fn fold_bottom_up<Node: Copy + Eq + std::hash::Hash, Result: Copy>(
    root: Node,
    results: &mut Map<Node, Result>,
    children: impl Fn(Node) -> Vec<Node>,
    mut combine: impl FnMut(Node, &[Result]) -> Result,
) -> Result {
    if let Some(&known) = results.get(&root) {
        return known;
    }
    let mut pending = vec![root];
    while let Some(&node) = pending.last() {
        if results.contains_key(&node) {
            pending.pop();
            continue;
        }
        let parts = children(node);
        let waiting = pending.len();
        pending.extend(parts.iter().rev().filter(|part| !results.contains_key(part)));
        if pending.len() == waiting {
            let parts: Vec<Result> = parts.iter().map(|part| results[part]).collect();
            results.insert(node, combine(node, &parts));
        }
    }
    results[&root]
}
