//! The attributes of functions, of their parameters and of calls.

use super::{Editor, Function, Inst, Value};
use crate::ffi::borrow_text;
use crate::ffi::llvm::core::*;
use crate::ffi::llvm::{LLVMAttributeFunctionIndex, LLVMAttributeReturnIndex};

pub(super) fn attribute_kind(name: &str) -> u32 {
    unsafe { LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()) }
}

impl Function {
    /// The value of a string attribute, such as `target-cpu`.
    pub fn attribute(self, key: &str) -> Option<String> {
        self.text_at(LLVMAttributeFunctionIndex, key)
    }

    pub fn parameter_attribute(self, index: usize, key: &str) -> Option<String> {
        self.text_at(index as u32 + 1, key)
    }

    fn text_at(self, index: u32, key: &str) -> Option<String> {
        let (key_size, mut size) = (key.len() as u32, 0);
        let attribute = unsafe {
            LLVMGetStringAttributeAtIndex(self.raw(), index, key.as_ptr().cast(), key_size)
        };
        (!attribute.is_null()).then(|| unsafe {
            borrow_text(LLVMGetStringAttributeValue(attribute, &mut size), size as usize)
                .into_owned()
        })
    }

    /// Whether it has an attribute such as `naked`.
    pub fn has(self, name: &str) -> bool {
        let kind = attribute_kind(name);
        !unsafe { LLVMGetEnumAttributeAtIndex(self.raw(), LLVMAttributeFunctionIndex, kind) }
            .is_null()
    }

    /// Whether a parameter has an attribute such as `byval`.
    pub fn parameter_has(self, index: usize, name: &str) -> bool {
        !unsafe { LLVMGetEnumAttributeAtIndex(self.raw(), index as u32 + 1, attribute_kind(name)) }
            .is_null()
    }

    pub fn parameter_alignment(self, index: usize) -> u64 {
        self.parameter_number(index, "align").unwrap_or(1)
    }

    /// How many bytes can be read where a parameter points.
    pub fn known_bytes(self, parameter: Value) -> u64 {
        let index = self.parameters().position(|other| other == parameter);
        index.and_then(|index| self.parameter_number(index, "dereferenceable")).unwrap_or(0)
    }

    fn parameter_number(self, index: usize, name: &str) -> Option<u64> {
        let attribute = unsafe {
            LLVMGetEnumAttributeAtIndex(self.raw(), index as u32 + 1, attribute_kind(name))
        };
        (!attribute.is_null()).then(|| unsafe { LLVMGetEnumAttributeValue(attribute) })
    }
}

impl Inst {
    /// How many bytes can be read where the result of a call points.
    pub fn known_result_bytes(self) -> Option<u64> {
        assert!(self.opcode().is_call());
        let kind = attribute_kind("dereferenceable");
        let attribute =
            unsafe { LLVMGetCallSiteEnumAttribute(self.raw(), LLVMAttributeReturnIndex, kind) };
        (!attribute.is_null()).then(|| unsafe { LLVMGetEnumAttributeValue(attribute) })
    }
}

impl Editor {
    /// Gives a function a string attribute with no value.
    pub fn set_attribute(&self, function: Function, key: &str) {
        self.set_text_at(function, LLVMAttributeFunctionIndex, key, "");
    }

    pub fn set_parameter_attribute(&self, function: Function, index: usize, key: &str, text: &str) {
        self.set_text_at(function, index as u32 + 1, key, text);
    }

    fn set_text_at(&self, function: Function, index: u32, key: &str, text: &str) {
        self.mark_changed();
        let [(key, key_size), (text, size)] =
            [key, text].map(|it| (it.as_ptr().cast(), it.len() as u32));
        unsafe {
            let attribute =
                LLVMCreateStringAttribute(self.module.context(), key, key_size, text, size);
            LLVMAddAttributeAtIndex(function.raw(), index, attribute);
        }
    }

    /// Gives a function an attribute such as `optnone`, or takes it away.
    pub fn set_flag(&self, function: Function, name: &str, is_set: bool) {
        let (raw, index, kind) = (function.raw(), LLVMAttributeFunctionIndex, attribute_kind(name));
        if function.has(name) == is_set {
            return;
        }
        self.mark_changed();
        if is_set {
            unsafe {
                LLVMAddAttributeAtIndex(
                    raw,
                    index,
                    LLVMCreateEnumAttribute(self.module.context(), kind, 0),
                )
            }
        } else {
            unsafe { LLVMRemoveEnumAttributeAtIndex(raw, index, kind) }
        }
    }

    /// Has LLVM's `always-inline` take these calls of `function`.
    pub fn demand_inlining(&self, function: Function, calls: &[Inst]) {
        self.set_flag(function, "optnone", false);
        self.set_flag(function, "noinline", false);
        self.set_flag(function, "alwaysinline", true);
        for call in calls.iter().filter(|call| call.callee() == Some(function)) {
            unsafe {
                LLVMRemoveCallSiteEnumAttribute(
                    call.raw(),
                    LLVMAttributeFunctionIndex,
                    attribute_kind("noinline"),
                )
            }
        }
    }

    /// Drops what a kernel says of its memory that is false once it reaches the buffer of a parameter
    /// by other means than that pointer.
    pub fn allow_other_routes_to(&self, kernel: Function, index: usize) {
        self.set_flag(kernel, "memory", false);
        self.mark_changed();
        let kind = attribute_kind("noalias");
        unsafe { LLVMRemoveEnumAttributeAtIndex(kernel.raw(), index as u32 + 1, kind) }
    }

    /// Drops what a call says of a pointer argument that would be false of another address.
    pub fn forget_argument_address(&self, call: Inst, index: usize) {
        debug_assert!(call.opcode().is_call());
        self.mark_changed();
        for name in ["align", "dereferenceable", "dereferenceable_or_null"] {
            let kind = attribute_kind(name);
            unsafe { LLVMRemoveCallSiteEnumAttribute(call.raw(), index as u32 + 1, kind) }
        }
    }
}
