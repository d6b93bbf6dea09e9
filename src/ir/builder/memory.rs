//! Allocas, addresses, loads, stores and copies.

use super::{Builder, UNNAMED};
use crate::ffi::llvm::core::*;
use crate::ffi::llvm::prelude::{LLVMBuilderRef, LLVMValueRef};
use crate::ffi::llvm::{LLVMAtomicOrdering, LLVMAtomicRMWBinOp};
use crate::ffi::shim::*;
use crate::ir::{Access, Constant, Inst, Opcode, Type, Value};

type BuildTransfer = unsafe extern "C" fn(
    LLVMBuilderRef,
    LLVMValueRef,
    u32,
    LLVMValueRef,
    u32,
    LLVMValueRef,
) -> LLVMValueRef;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InBounds {
    Yes,
    No,
}

impl From<bool> for InBounds {
    fn from(in_bounds: bool) -> Self {
        if in_bounds { Self::Yes } else { Self::No }
    }
}

impl Builder<'_> {
    /// An alloca at the top of the function, where it is made once however often a loop runs.
    pub fn entry_alloca(&self, ty: Type) -> Value {
        let top = self.editor.before(self.block().function().entry().first());
        unsafe { LLVMSetCurrentDebugLocation2(top.raw, std::ptr::null_mut()) };
        Value::new(unsafe { LLVMBuildAlloca(top.raw, ty.raw(), UNNAMED) })
    }

    pub fn load(&self, ty: Type, pointer: Value, alignment: u64) -> Inst {
        debug_assert!(pointer.ty().is_pointer());
        Inst(Value::new(unsafe { sp_build_load(self.raw, ty.raw(), pointer.raw(), alignment) }))
    }

    /// A load of another type that is as volatile, as atomic and as aligned as `model`.
    pub fn load_like(&self, model: Access, ty: Type, pointer: Value) -> Inst {
        let load = self.load(ty, pointer, model.alignment());
        unsafe { sp_copy_load_ordering(load.raw(), model.inst.raw()) };
        load
    }

    /// An atomic `and` or `or` that orders nothing else.
    pub fn atomic_update(&self, opcode: Opcode, pointer: Value, operand: Value) {
        use LLVMAtomicRMWBinOp::*;
        debug_assert!(matches!(opcode, Opcode::And | Opcode::Or));
        let operation =
            if opcode == Opcode::And { LLVMAtomicRMWBinOpAnd } else { LLVMAtomicRMWBinOpOr };
        let ordering = LLVMAtomicOrdering::LLVMAtomicOrderingMonotonic;
        let update = unsafe {
            LLVMBuildAtomicRMW(self.raw, operation, pointer.raw(), operand.raw(), ordering, 0)
        };
        self.editor.fit_scope(Inst(Value::new(update)));
    }

    pub fn store(&self, value: Value, pointer: Value, alignment: u64) -> Inst {
        debug_assert!(pointer.ty().is_pointer());
        Inst(Value::new(unsafe { sp_build_store(self.raw, value.raw(), pointer.raw(), alignment) }))
    }

    pub fn gep(&self, source: Type, base: Value, indices: &[Value], in_bounds: InBounds) -> Value {
        let build = match in_bounds {
            InBounds::Yes => LLVMBuildInBoundsGEP2,
            InBounds::No => LLVMBuildGEP2,
        };
        Value::new(unsafe {
            build(
                self.raw,
                source.raw(),
                base.raw(),
                Value::raw_array(indices),
                indices.len() as u32,
                UNNAMED,
            )
        })
    }

    /// A GEP that is an instruction even where it could fold to its base.
    pub fn unfolded_gep(
        &self,
        source: Type,
        base: Value,
        indices: &[Value],
        in_bounds: InBounds,
    ) -> Value {
        let operands = [&[base], indices].concat();
        let in_bounds = in_bounds == InBounds::Yes;
        Value::new(unsafe {
            sp_build_unfolded_gep(
                self.raw,
                source.raw(),
                Value::raw_array(&operands),
                operands.len(),
                in_bounds,
            )
        })
    }

    /// An address inside the same object, `bytes` further on.
    pub fn offset(&self, pointer: Value, bytes: u64) -> Value {
        if bytes == 0 {
            return pointer;
        }
        let index = Constant::int(
            self.editor.module.int(if bytes < 1 << 31 { 32 } else { 64 }),
            bytes as i64,
        );
        self.gep(self.editor.module.int(8), pointer, &[index], InBounds::Yes)
    }

    /// Copies between regions that are the same or apart. Each pointer comes with its alignment.
    pub fn memcpy(&self, to: (Value, u64), from: (Value, u64), bytes: u64) -> Inst {
        self.transfer(LLVMBuildMemCpy, to, from, bytes)
    }

    pub fn memmove(&self, to: (Value, u64), from: (Value, u64), bytes: u64) -> Inst {
        self.transfer(LLVMBuildMemMove, to, from, bytes)
    }

    fn transfer(
        &self,
        build: BuildTransfer,
        to: (Value, u64),
        from: (Value, u64),
        bytes: u64,
    ) -> Inst {
        let size = self.size(to.0, bytes);
        Inst(Value::new(unsafe {
            build(self.raw, to.0.raw(), to.1 as u32, from.0.raw(), from.1 as u32, size.raw())
        }))
    }

    pub fn memset(&self, to: (Value, u64), byte: Value, bytes: u64) -> Inst {
        let size = self.size(to.0, bytes);
        Inst(Value::new(unsafe {
            LLVMBuildMemSet(self.raw, to.0.raw(), byte.raw(), size.raw(), to.1 as u32)
        }))
    }

    fn size(&self, pointer: Value, bytes: u64) -> Value {
        Constant::int(
            self.editor.module.int(self.editor.layout.index_bits(pointer.ty())),
            bytes as i64,
        )
    }
}
