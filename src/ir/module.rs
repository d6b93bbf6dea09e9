//! Modules and their globals.

use crate::target::Target;
use std::ffi::{CStr, CString};
use std::iter::successors;

use super::value::value_kind;
use super::{Editor, Filter, Function, Type, Value};
use crate::ffi::llvm::comdat::{LLVMGetComdat, LLVMSetComdat};
use crate::ffi::llvm::core::*;
use crate::ffi::llvm::prelude::{LLVMContextRef, LLVMModuleRef, LLVMValueRef};
use crate::ffi::llvm::{LLVMCallConv, LLVMLinkage, LLVMUnnamedAddr, LLVMVisibility};
use crate::ffi::shim::*;

value_kind!(
    /// A global variable.
    Global, as_variable, LLVMIsAGlobalVariable
);

#[derive(Clone, Copy)]
pub struct Module(LLVMModuleRef);

/// An entry of `!hlsl.cbs`. What the optimizer has removed is None.
pub struct ConstantBuffer {
    /// The variable that its handle is stored to.
    pub handle: Global,
    pub members: Vec<Option<Global>>,
}

fn list(
    first: LLVMValueRef,
    next: unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef,
) -> impl Iterator<Item = Value> {
    successors(Value::maybe(first), move |value| Value::maybe(unsafe { next(value.raw()) }))
}

fn c_string(text: &str) -> CString {
    CString::new(text).expect("our own text has no zero byte")
}

/// The target of a module, for a caller that runs no pass on it.
///
/// # Safety
/// The host lends `module` for the call.
pub unsafe fn target_of(module: LLVMModuleRef) -> &'static Target {
    Module(module).target()
}

impl Module {
    pub(super) fn new(raw: LLVMModuleRef) -> Self {
        Self(raw)
    }

    pub fn of(function: Function) -> Self {
        Self(unsafe { LLVMGetGlobalParent(function.raw()) })
    }

    pub(super) fn raw(self) -> LLVMModuleRef {
        self.0
    }

    pub(super) fn context(self) -> LLVMContextRef {
        unsafe { LLVMGetModuleContext(self.0) }
    }

    pub fn triple(self) -> String {
        unsafe { CStr::from_ptr(LLVMGetTarget(self.0)) }.to_string_lossy().into_owned()
    }

    pub(super) fn target(self) -> &'static Target {
        Target::named(&self.triple(), unsafe { sp_has_known_architecture(self.0) })
    }

    pub fn layout_text(self) -> String {
        unsafe { CStr::from_ptr(LLVMGetDataLayoutStr(self.0)) }.to_string_lossy().into_owned()
    }

    pub fn set_layout_text(self, text: &str) {
        unsafe { LLVMSetDataLayout(self.0, c_string(text).as_ptr()) }
    }

    pub fn functions(self) -> impl Iterator<Item = Function> {
        list(unsafe { LLVMGetFirstFunction(self.0) }, LLVMGetNextFunction).map(Function)
    }

    /// The functions that have a body now.
    pub fn definitions(self) -> Vec<Function> {
        self.functions().filter(|function| !function.is_declaration()).collect()
    }

    pub fn variables(self) -> impl Iterator<Item = Global> {
        list(unsafe { LLVMGetFirstGlobal(self.0) }, LLVMGetNextGlobal).map(Global)
    }

    /// The variables and the allocas.
    pub fn objects(self) -> impl Iterator<Item = Value> {
        let allocas = self.functions().flat_map(|function| function.instructions(Filter::ALLOCAS));
        self.variables().map(|variable| *variable).chain(allocas.map(|alloca| *alloca))
    }

    pub fn aliases(self) -> impl Iterator<Item = Value> {
        list(unsafe { LLVMGetFirstGlobalAlias(self.0) }, LLVMGetNextGlobalAlias)
    }

    pub fn constant_buffers(self) -> Vec<ConstantBuffer> {
        let read = |node: Value| {
            let mut variables = node.metadata_operands().into_iter().map(|it| it?.as_variable());
            Some(ConstantBuffer { handle: variables.next()??, members: variables.collect() })
        };
        self.named_metadata(c"hlsl.cbs").into_iter().filter_map(read).collect()
    }

    pub fn function(self, name: &str) -> Option<Function> {
        Value::maybe(unsafe { LLVMGetNamedFunction(self.0, CString::new(name).ok()?.as_ptr()) })
            .map(Function)
    }

    /// The function of this name and type, declared if there is none. LLVM gives the intrinsics
    /// that it knows their attributes.
    pub fn declare(self, name: &str, signature: Type) -> Function {
        let existing = self.function(name).filter(|function| function.signature() == signature);
        existing.unwrap_or_else(|| {
            let name = c_string(&name.replace('\0', ""));
            Function(Value::new(unsafe { LLVMAddFunction(self.0, name.as_ptr(), signature.raw()) }))
        })
    }

    /// Declares a built-in function of OpenCL's SPIR-V environment.
    pub fn declare_spir_function(self, name: &str, signature: Type) -> Function {
        let function = self.declare(name, signature);
        unsafe {
            LLVMSetFunctionCallConv(function.raw(), LLVMCallConv::LLVMSPIRFUNCCallConv as u32)
        };
        function
    }

    /// The same for one that only computes.
    pub fn declare_spir_builtin(self, name: &str, signature: Type) -> Function {
        let function = self.declare_spir_function(name, signature);
        unsafe { sp_mark_pure(function.raw()) };
        function
    }

    /// A constant that the pipeline gives to each thread, and that no other module can name.
    pub fn declare_input(self, ty: Type, address_space: u32, name: &str) -> Global {
        unsafe {
            let global = LLVMAddGlobalInAddressSpace(
                self.0,
                ty.raw(),
                c_string(name).as_ptr(),
                address_space,
            );
            LLVMSetGlobalConstant(global, 1);
            LLVMSetExternallyInitialized(global, 1);
            LLVMSetThreadLocal(global, 1);
            LLVMSetVisibility(global, LLVMVisibility::LLVMHiddenVisibility);
            Global(Value::new(global))
        }
    }

    /// A private constant that holds `value`.
    pub fn add_constant(self, value: Value, alignment: u64) -> Global {
        let global = Value::new(unsafe { sp_add_variable(self.0, value.ty().raw()) });
        unsafe {
            LLVMSetInitializer(global.raw(), value.raw());
            LLVMSetGlobalConstant(global.raw(), 1);
            LLVMSetLinkage(global.raw(), LLVMLinkage::LLVMPrivateLinkage);
            LLVMSetUnnamedAddress(global.raw(), LLVMUnnamedAddr::LLVMGlobalUnnamedAddr);
        }
        global.set_alignment(alignment);
        Global(global)
    }
}

impl Editor {
    pub fn make_internal(&self, global: Value) {
        if !global.has_local_linkage() {
            self.mark_changed();
            unsafe {
                LLVMSetLinkage(global.raw(), LLVMLinkage::LLVMInternalLinkage);
                LLVMSetComdat(global.raw(), std::ptr::null_mut());
            }
        }
    }
}

/// What every global value has.
impl Value {
    pub fn is_declaration(self) -> bool {
        debug_assert!(self.is_global());
        unsafe { LLVMIsDeclaration(self.raw()) != 0 }
    }

    /// Whether no other module can name it.
    pub fn has_local_linkage(self) -> bool {
        debug_assert!(self.is_global());
        matches!(
            unsafe { LLVMGetLinkage(self.raw()) },
            LLVMLinkage::LLVMInternalLinkage | LLVMLinkage::LLVMPrivateLinkage
        )
    }

    /// Whether the linker may pick a different definition.
    pub fn is_interposable(self) -> bool {
        debug_assert!(self.is_global());
        unsafe { sp_is_interposable(self.raw()) }
    }

    pub fn is_alias(self) -> bool {
        self.passes(LLVMIsAGlobalAlias)
    }

    /// Gives a new variable its initializer, if there is one. An alloca has none.
    pub fn holding(self, initializer: Option<Value>) -> Self {
        self.as_variable().zip(initializer).inspect(|&(it, constant)| it.set_initializer(constant));
        self
    }

    /// The type of what a variable, an alias or an alloca holds.
    pub fn stored_type(self) -> Type {
        match self.as_inst() {
            Some(alloca) => alloca.allocated_type(),
            None => {
                debug_assert!(self.is_global());
                Type::new(unsafe { LLVMGlobalGetValueType(self.raw()) })
            }
        }
    }
}

impl Global {
    pub fn initializer(self) -> Option<Value> {
        Value::maybe(unsafe { LLVMGetInitializer(self.raw()) })
    }

    pub fn set_initializer(self, value: Value) {
        assert!(value.ty() == self.stored_type(), "the initializer has another type");
        unsafe { LLVMSetInitializer(self.raw(), value.raw()) }
    }

    /// Whether a loader or a linker script can reach it without its name.
    pub fn is_placed(self) -> bool {
        let section = unsafe { LLVMGetSection(self.raw()) };
        unsafe {
            LLVMIsExternallyInitialized(self.raw()) != 0 || (!section.is_null() && *section != 0)
        }
    }

    pub fn has_comdat(self) -> bool {
        !unsafe { LLVMGetComdat(self.raw()) }.is_null()
    }
}
