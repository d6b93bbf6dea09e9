//! An LLVM pass plugin that makes vector-heavy GPU code legal for scalar targets and for SPIR-V.
//!
//! Each module uses only those after it in this list:
//!
//! - [`plugin`]: the table of passes, their parameters, the pipelines and the hook;
//! - [`passes`]: one module for each pass;
//! - [`rewrite`]: the rewrites that passes share;
//! - [`analysis`]: reads IR;
//! - [`ir`]: safe handles, the builder, diagnostics and the table of intrinsics;
//! - [`target`]: what each target has and lacks;
//! - [`ffi`]: LLVM's C API, the C++ shim, and every difference between versions.

#![allow(rustdoc::private_intra_doc_links, reason = "all but the two entry points is private")]
// A thread-local variable is the one place where a handle could outlive its scope.
#![forbid(clippy::disallowed_macros)]

mod analysis;
mod ffi;
mod ir;
mod passes;
mod plugin;
mod rewrite;
mod target;

/// What LLVM looks for in a pass plugin.
#[unsafe(no_mangle)]
extern "C" fn llvmGetPassPluginInfo() -> ffi::host::PluginInfo {
    ffi::host::PluginInfo::of::<plugin::ShaderPasses>()
}

/// Runs a pipeline for a host that holds a module in memory. See `include/shader_passes.h`.
#[unsafe(no_mangle)]
unsafe extern "C" fn shader_passes_run(
    module: ffi::llvm::prelude::LLVMModuleRef,
    pipeline: *const std::ffi::c_char,
    message: *mut *mut std::ffi::c_char,
) -> std::ffi::c_int {
    // SAFETY: the header asks the same of the caller.
    unsafe { ffi::entry::run::<plugin::ShaderPasses>(module, pipeline, message) }
}
