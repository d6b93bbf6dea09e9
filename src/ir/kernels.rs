//! What a kernel says of itself in metadata and attributes, and what it is told of its work-items.

use std::ffi::CStr;
use std::ptr::null_mut;

use super::function::attribute_kind;
use super::{Constant, Editor, Function, Inst, Module, Value};
use crate::ffi::borrow_text;
use crate::ffi::llvm::core::*;

fn metadata_kind(owner: Value, name: &CStr) -> u32 {
    unsafe {
        LLVMGetMDKindIDInContext(owner.ty().context(), name.as_ptr(), name.count_bytes() as u32)
    }
}

impl Module {
    pub fn has_named_metadata(self, name: &CStr) -> bool {
        unsafe { LLVMGetNamedMetadataNumOperands(self.raw(), name.as_ptr()) > 0 }
    }
}

impl Function {
    pub fn is_spir_kernel(self) -> bool {
        let convention = unsafe { LLVMGetFunctionCallConv(self.raw()) };
        convention == crate::ffi::llvm::LLVMCallConv::LLVMSPIRKERNELCallConv as u32
    }

    /// The operands of an attachment such as `!reqd_work_group_size`.
    pub fn attachment(self, name: &CStr) -> Vec<Option<Value>> {
        let (kind, mut count, mut operands) = (metadata_kind(*self, name), 0, Vec::new());
        unsafe {
            let entries = LLVMGlobalCopyAllMetadata(self.raw(), &mut count);
            let has_kind = |&at: &u32| LLVMValueMetadataEntriesGetKind(entries, at) == kind;
            if let Some(at) = (0..count as u32).find(has_kind) {
                let node = LLVMValueMetadataEntriesGetMetadata(entries, at);
                let node = LLVMMetadataAsValue(self.ty().context(), node);
                operands.resize(LLVMGetMDNodeNumOperands(node) as usize, null_mut());
                LLVMGetMDNodeOperands(node, operands.as_mut_ptr());
            }
            LLVMDisposeValueMetadataEntries(entries);
        }
        operands.into_iter().map(Value::maybe).collect()
    }

    /// The value of a string attribute of a parameter.
    pub fn parameter_attribute(self, index: usize, key: &str) -> Option<String> {
        let (key_size, mut size) = (key.len() as u32, 0);
        let attribute = unsafe {
            LLVMGetStringAttributeAtIndex(
                self.raw(),
                index as u32 + 1,
                key.as_ptr().cast(),
                key_size,
            )
        };
        (!attribute.is_null()).then(|| unsafe {
            borrow_text(LLVMGetStringAttributeValue(attribute, &mut size), size as usize)
                .into_owned()
        })
    }
}

impl Editor {
    pub fn set_parameter_attribute(&self, function: Function, index: usize, key: &str, text: &str) {
        self.mark_changed();
        unsafe {
            let attribute = LLVMCreateStringAttribute(
                self.module.context(),
                key.as_ptr().cast(),
                key.len() as u32,
                text.as_ptr().cast(),
                text.len() as u32,
            );
            LLVMAddAttributeAtIndex(function.raw(), index as u32 + 1, attribute);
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

/// Bounds that LLVM's analyses see for as long as this lives, and that leave no trace in the module.
#[derive(Default)]
pub struct AssumedBounds(Vec<Inst>);

impl AssumedBounds {
    /// Says that a call or a load gives integers in `0..end`, unless it already has a range.
    pub fn assume_below(&mut self, inst: Inst, end: u64) {
        let (ty, kind) = (inst.ty().scalar(), metadata_kind(*inst, c"range"));
        let fits = ty.integer_bits().is_some_and(|bits| bits <= 64 && end.ilog2() < bits);
        if fits && unsafe { LLVMGetMetadata(inst.raw(), kind) }.is_null() {
            unsafe {
                let mut ends =
                    [0, end as i64].map(|n| LLVMValueAsMetadata(Constant::int(ty, n).raw()));
                let node = LLVMMDNodeInContext2(ty.context(), ends.as_mut_ptr(), ends.len());
                LLVMSetMetadata(inst.raw(), kind, LLVMMetadataAsValue(ty.context(), node));
            }
            self.0.push(inst);
        }
    }
}

impl Drop for AssumedBounds {
    fn drop(&mut self) {
        for inst in &self.0 {
            unsafe { LLVMSetMetadata(inst.raw(), metadata_kind(**inst, c"range"), null_mut()) }
        }
    }
}
