//! Which buffer each access of a kernel touches, and rewriting it as a buffer and an offset.

mod amdgpu;
mod arguments;
mod images;
mod intel;
mod plan;
pub mod promote;
pub mod report;
mod residency;
mod sites;
mod work_items;

use crate::ir::{Editor, Function};

/// Whether the module itself may call a kernel, with arguments that the runtime did not choose.
fn is_called(kernel: Function) -> bool {
    kernel.users().any(|user| user.as_inst().is_some())
}

/// The entry points or, in a module that marks none, whatever another module can call.
fn kernels(editor: &Editor) -> Vec<Function> {
    let mut functions = editor.module.definitions();
    let has_entry_points = functions.iter().any(|function| function.is_entry_point());
    functions.retain(|function| {
        if has_entry_points { function.is_entry_point() } else { !function.has_local_linkage() }
    });
    functions
}
