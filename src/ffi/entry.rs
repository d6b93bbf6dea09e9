//! The C entry point, for a host that holds a module in memory. `include/shader_passes.h` has the
//! contract.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr;

use super::host::{Plugin, check_version, fail, guarded, run_passes};
use super::llvm::analysis::{LLVMVerifierFailureAction, LLVMVerifyModule};
use super::llvm::core::LLVMCreateMessage;
use super::llvm::prelude::LLVMModuleRef;
use super::shim::sp_collect_errors;
use super::take_message;

/// `shader_passes_run`.
///
/// # Safety
/// Each argument is null, or else valid and lent for the call.
pub unsafe fn run<P: Plugin>(
    module: LLVMModuleRef,
    pipeline: *const c_char,
    message: *mut *mut c_char,
) -> c_int {
    // The version comes first, since the shim may call nothing in another major.
    let outcome = check_version("the host").and_then(|()| {
        // SAFETY: the caller's promise.
        collect_errors(&|| unsafe { verify_and_run::<P>(module, pipeline) })
    });
    // SAFETY: the caller's promise.
    if let Some(message) = unsafe { message.as_mut() } {
        *message = outcome.as_ref().err().map_or(ptr::null_mut(), |text| new_message(text));
    }
    c_int::from(outcome.is_err())
}

unsafe fn verify_and_run<P: Plugin>(module: LLVMModuleRef, pipeline: *const c_char) {
    if module.is_null() {
        return fail("the module is null");
    }
    // SAFETY: the module and the text are lent for the call.
    unsafe {
        if let Some(complaint) = verify(module) {
            return fail(&format!("the module is not valid IR: {complaint}"));
        }
        let text = (!pipeline.is_null()).then(|| CStr::from_ptr(pipeline).to_string_lossy());
        run_passes::<P>(module, ptr::null_mut(), &|parser, passes| {
            P::add_requested(text.as_deref(), parser, passes)
        });
    }
}

/// What is wrong with the module. The passes trust their input, which a tool would have verified.
unsafe fn verify(module: LLVMModuleRef) -> Option<String> {
    let (action, mut complaint) =
        (LLVMVerifierFailureAction::LLVMReturnStatusAction, ptr::null_mut());
    // SAFETY: the module is lent for the call, and the complaint is ours to free.
    unsafe {
        let is_broken = LLVMVerifyModule(module, action, &mut complaint) != 0;
        take_message(complaint).filter(|_| is_broken)
    }
}

/// Runs `body`, and gives its errors to the caller instead of the host's diagnostic handler.
fn collect_errors(mut body: &dyn Fn()) -> Result<(), String> {
    unsafe extern "C" fn call(state: *mut c_void) {
        // SAFETY: `state` is the address of `body`, which outlives the call.
        guarded("shader_passes_run", unsafe { *state.cast::<&dyn Fn()>() });
    }
    // SAFETY: the shim only hands the address back, and its answer is ours to free.
    unsafe { take_message(sp_collect_errors(Some(call), (&raw mut body).cast())) }
        .map_or(Ok(()), Err)
}

/// A copy of `text` that `LLVMDisposeMessage` can free.
fn new_message(text: &str) -> *mut c_char {
    let text = CString::new(text).unwrap_or_default();
    // SAFETY: copies the text, in every version of LLVM.
    unsafe { LLVMCreateMessage(text.as_ptr()) }
}
