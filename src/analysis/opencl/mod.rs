//! Recognizes the builtins of OpenCL.

mod names;

pub use names::{
    Atomic, Builtin, Query, Rounding, Second, Storage, VectorMove, atomic_named, atomic_operation,
};

use crate::ir::{Editor, Inst, Opcode, Value};

/// Recognizes the builtins of one module.
#[derive(Clone, Copy)]
pub struct Builtins {
    /// In C++, a `barrier` or an `atomic_add` is somebody's own function.
    pub is_opencl: bool,
}

impl Builtins {
    pub fn of(editor: &Editor) -> Self {
        let module = editor.module;
        Self {
            is_opencl: !module.named_metadata(c"opencl.ocl.version").is_empty()
                || module.functions().any(|function| function.is_spir_kernel()),
        }
    }

    /// A function with a body is never a builtin: the body says what it does.
    pub fn called_by(self, call: Inst) -> Option<Builtin> {
        let callee = call.as_op(Opcode::Call)?.callee().filter(|callee| callee.is_declaration())?;
        let symbol = callee.name();
        let name = names::unmangled(&symbol)?;
        names::reserved(name).or_else(|| names::opencl_c(name).filter(|_| self.is_opencl))
    }
}

/// The name of a builtin as its caller wrote it.
pub fn name_of(call: Inst) -> Option<String> {
    names::unmangled(&call.callee()?.name()).map(str::to_owned)
}

/// What a global stands for, if it is one of SPIR-V's builtin variables, which are not in memory.
pub fn variable(global: Value) -> Option<Builtin> {
    (global.is_global() && global.is_declaration()).then(|| names::variable(&global.name()))?
}
