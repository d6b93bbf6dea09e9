//! What a front end's IR means beyond LLVM's language reference.
//!
//! A front end may have its own types and calls for resources. Its import stage describes them
//! here, so that the other passes can respect them without knowing how they are spelled.

use super::intrinsics::Intrinsic;
use super::{Function, Inst, Module, Type, Value};

/// The defaults describe plain LLVM IR.
pub trait Dialect: Sync {
    /// Whether a variable that is only declared is a resource or a member of a constant buffer.
    fn declares_interface(&self) -> bool {
        false
    }

    /// Whether a struct stands for a resource. Nothing is stored in one, so it counts as a scalar.
    fn is_resource(&self, _ty: Type) -> bool {
        false
    }

    /// If a struct stands for a matrix, the array that memory holds for it.
    fn matrix_storage(&self, _module: Module, _ty: Type) -> Option<Type> {
        None
    }

    /// Whether a function stands for an operation, so that nobody misses it once it is unused.
    fn is_built_in(&self, _function: Function) -> bool {
        false
    }

    /// The kind of intrinsic that a function behaves like.
    fn intrinsic(&self, _callee: Function) -> Option<Intrinsic> {
        None
    }

    /// Whether a call is work for the import stage, and so no boundary.
    fn awaits_import(&self, _call: Inst, _is_in_resource: &mut dyn FnMut(Value) -> bool) -> bool {
        false
    }
}

/// The dialect of a module, if it has one.
pub type Recognized = Option<&'static dyn Dialect>;
pub type Recognize = fn(Module) -> Recognized;

pub(super) struct Plain;

impl Dialect for Plain {}
