//! Copies of storage, functions and calls that differ only in their type.

use super::attributes::attribute_kind;
use super::{Attachments, Editor, Function, Inst, Type, Value, intrinsics};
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

    /// The attribute indices of the kept parameters after the second, where `sret` may not stand. It
    /// only picks a register, so the function and its calls can do without it.
    fn late_parameters(&self) -> impl Iterator<Item = u32> {
        (1..).zip(&self.sources).skip(2).filter(|(_, source)| **source >= 0).map(|(index, _)| index)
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
        let clone = Value::new(unsafe { sp_clone_storage(storage.raw(), ty.raw()) });
        if !storage.is_alias() {
            clone.set_alignment(self.layout.storage_alignment(storage));
        }
        clone
    }

    /// Moves the name and body of `function` to a new one. The body still uses the old parameters.
    pub fn move_body(&self, function: Function, signature: &Signature) -> Function {
        self.mark_changed();
        let clone =
            Function(Value::new(unsafe { sp_clone_function(function.raw(), signature.raw()) }));
        clone.take_name(*function);
        signature.late_parameters().for_each(|index| unsafe {
            LLVMRemoveEnumAttributeAtIndex(clone.raw(), index, attribute_kind("sret"))
        });
        clone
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
        let clone = Value::new(unsafe {
            sp_clone_call(call.raw(), callee.raw(), signature.raw(), Value::raw_array(arguments))
        });
        let kept = if clone.ty() == call.ty() { Attachments::All } else { Attachments::Call };
        self.copy_metadata(clone, call, kept);
        signature.late_parameters().for_each(|index| unsafe {
            LLVMRemoveCallSiteEnumAttribute(clone.raw(), index, attribute_kind("sret"))
        });
        Inst(clone)
    }

    /// What a call of a lane-wise intrinsic calls when it has `lanes` lanes; one is a scalar.
    pub fn callee_for_lanes(&self, call: Inst, lanes: usize) -> Function {
        let callee = call.callee().expect("an intrinsic is called directly");
        *self.lane_callees.borrow_mut().entry((callee, lanes)).or_insert_with(|| {
            let narrow = |ty: Type| if ty.is_vector() { ty.element().piece(lanes) } else { ty };
            let result = match callee.return_type() {
                ty if ty.is_aggregate() => ty
                    .literal_struct(&ty.parts().into_iter().map(narrow).collect::<Vec<_>>(), false),
                ty => narrow(ty),
            };
            let parameters: Vec<Type> =
                callee.parameters().map(|parameter| narrow(parameter.ty())).collect();
            let name = intrinsics::rename_for_lanes(&callee.name(), lanes);
            self.declare_like(callee, &name, result.function(&parameters))
        })
    }

    /// Declares `name` with the attributes of `model`, which has as many parameters.
    pub fn declare_like(&self, model: Function, name: &str, signature: Type) -> Function {
        let is_new = self.module.function(name).is_none();
        let clone = self.module.declare(name, signature);
        if is_new {
            unsafe { sp_copy_attributes(clone.raw(), model.raw()) }
        }
        clone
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
