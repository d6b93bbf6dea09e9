//! Copies of storage, functions and calls that differ only in their type.

use super::function::attribute_kind;
use super::{Editor, Function, Inst, Type, Value};
use crate::ffi::llvm::core::*;
use crate::ffi::llvm::prelude::{LLVMAttributeRef, LLVMValueRef};
use crate::ffi::shim::*;

/// A new signature for a function.
pub struct Signature {
    result: Type,
    parameters: Vec<Type>,
    sources: Vec<i32>,
}

impl Signature {
    pub fn returning(result: Type) -> Self {
        Self { result, parameters: Vec::new(), sources: Vec::new() }
    }

    /// Adds the old parameter at `index`, with its attributes.
    pub fn keep(&mut self, index: usize, ty: Type) {
        self.parameters.push(ty);
        self.sources.push(index as i32);
    }

    pub fn add(&mut self, ty: Type) {
        self.parameters.push(ty);
        self.sources.push(-1);
    }

    fn raw(&self) -> SpSignature {
        SpSignature {
            type_: self.result.function(&self.parameters).raw(),
            sources: self.sources.as_ptr(),
            count: self.sources.len(),
        }
    }
}

impl Editor {
    /// An unnamed variable, alias or alloca like `storage`, that holds `ty` and is as aligned. A
    /// variable has no initializer yet.
    pub fn clone_storage(&self, storage: Value, ty: Type) -> Value {
        self.mark_changed();
        let twin = Value::new(unsafe { sp_clone_storage(storage.raw(), ty.raw()) });
        if !storage.is_alias() {
            twin.set_alignment(self.layout.storage_alignment(storage));
        }
        twin
    }

    /// Moves the name and body of `function` to a new one. The body still uses the old parameters.
    pub fn move_body(&self, function: Function, signature: &Signature) -> Function {
        self.mark_changed();
        let twin =
            Function(Value::new(unsafe { sp_clone_function(function.raw(), signature.raw()) }));
        twin.take_name(*function);
        twin
    }

    /// A call or invoke like `call`, just before it, of a function from [`Self::move_body`].
    pub fn clone_call(
        &self,
        call: Inst,
        callee: Function,
        signature: &Signature,
        arguments: &[Value],
    ) -> Inst {
        assert_eq!(arguments.len(), signature.parameters.len(), "an argument is missing");
        Inst(Value::new(unsafe {
            sp_clone_call(call.raw(), callee.raw(), signature.raw(), Value::raw_array(arguments))
        }))
    }

    /// Declares `name` with the attributes of `model`, which has as many parameters.
    pub fn declare_like(&self, model: Function, name: &str, signature: Type) -> Function {
        let is_new = self.module.function(name).is_none();
        let twin = self.module.declare(name, signature);
        if is_new {
            unsafe { sp_copy_attributes(twin.raw(), model.raw()) }
        }
        twin
    }

    /// Changes the types that `byval`, `sret` and `byref` give for the pointer parameters of a
    /// function or a call. The pointers stay as aligned as the old types made them.
    pub fn retype_pointees(&self, site: Value, mut retype: impl FnMut(Type) -> Type) {
        type Get = unsafe extern "C" fn(LLVMValueRef, u32, u32) -> LLVMAttributeRef;
        type Add = unsafe extern "C" fn(LLVMValueRef, u32, LLVMAttributeRef);
        let (count, get, add): (usize, Get, Add) = match site.as_inst() {
            Some(call) => {
                (call.argument_count(), LLVMGetCallSiteEnumAttribute, LLVMAddCallSiteAttribute)
            }
            None => (
                Function(site).parameters().len(),
                LLVMGetEnumAttributeAtIndex,
                LLVMAddAttributeAtIndex,
            ),
        };
        let (context, align) = (self.module.context(), attribute_kind("align"));
        for kind in ["byval", "sret", "byref"].map(attribute_kind) {
            for index in 1..=count as u32 {
                let attribute = unsafe { get(site.raw(), index, kind) };
                if attribute.is_null() {
                    continue;
                }
                let old = Type::new(unsafe { LLVMGetTypeAttributeValue(attribute) });
                let new = retype(old);
                if new != old {
                    self.mark_changed();
                    unsafe {
                        add(site.raw(), index, LLVMCreateTypeAttribute(context, kind, new.raw()))
                    };
                    if unsafe { get(site.raw(), index, align) }.is_null() {
                        unsafe {
                            add(
                                site.raw(),
                                index,
                                LLVMCreateEnumAttribute(context, align, self.layout.alignment(old)),
                            )
                        };
                    }
                }
            }
        }
    }
}
