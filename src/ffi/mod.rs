//! The seam to LLVM: its C API, the C++ shim, and everything that differs between versions.

pub mod entry;
pub mod host;

#[cfg(feature = "llvm18")]
pub use llvm_sys_18 as llvm;
#[cfg(feature = "llvm19")]
pub use llvm_sys_19 as llvm;
#[cfg(feature = "llvm20")]
pub use llvm_sys_20 as llvm;
#[cfg(feature = "llvm21")]
pub use llvm_sys_21 as llvm;
#[cfg(feature = "llvm22")]
pub use llvm_sys_22 as llvm;

/// The bindings of `shim/shim.h`.
#[allow(dead_code, reason = "LLVM 18 registers its callbacks without the shim")]
pub mod shim {
    use super::llvm::prelude::*;
    use super::llvm::target::LLVMTargetDataRef;

    include!(concat!(env!("OUT_DIR"), "/shim.rs"));
}

/// The LLVM that this build serves.
pub const MAJOR: u32 = match u32::from_str_radix(env!("SHADER_PASSES_LLVM_MAJOR"), 10) {
    Ok(major) => major,
    Err(_) => panic!("the build script gives a number"),
};

/// The width of the size operand of `llvm.amdgcn.make.buffer.rsrc`.
pub const AMDGPU_BUFFER_SIZE_BITS: u32 = if MAJOR >= 22 { 64 } else { 32 };
/// Whether the name of `llvm.amdgcn.make.buffer.rsrc` spells its result type.
pub const AMDGPU_DESCRIPTOR_IS_OVERLOADED: bool = MAJOR >= 21;
/// Whether the AMDGPU back end can select accesses of any type in address space 7.
pub const AMDGPU_HAS_FAT_POINTERS: bool = MAJOR >= 20;

impl From<&str> for shim::SpText {
    fn from(text: &str) -> Self {
        Self { data: text.as_ptr().cast(), size: text.len() }
    }
}

/// Reads text that LLVM owns.
///
/// # Safety
/// `data` is null, or points at `size` bytes that stay unchanged for `'a`.
pub unsafe fn borrow_text<'a>(
    data: *const std::ffi::c_char,
    size: usize,
) -> std::borrow::Cow<'a, str> {
    if data.is_null() {
        return "".into();
    }
    // SAFETY: the caller's promise.
    String::from_utf8_lossy(unsafe { std::slice::from_raw_parts(data.cast(), size) })
}

/// Copies and frees a message of LLVM's C API.
///
/// # Safety
/// `message` is null, or is for the caller to give to `LLVMDisposeMessage`.
pub unsafe fn take_message(message: *mut std::ffi::c_char) -> Option<String> {
    // SAFETY: the caller's promise.
    (!message.is_null()).then(|| unsafe {
        let text = std::ffi::CStr::from_ptr(message).to_string_lossy().into_owned();
        llvm::core::LLVMDisposeMessage(message);
        text
    })
}
