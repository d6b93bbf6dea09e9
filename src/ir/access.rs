//! Loads, stores and atomic updates, seen alike.

use super::{Inst, Opcode, Type, Value};
use crate::ffi::borrow_text;
use crate::ffi::llvm::LLVMAtomicOrdering;
use crate::ffi::llvm::core::LLVMGetOrdering;
use crate::ffi::shim::{sp_is_volatile, sp_reaches_system, sp_update_name};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AccessKind {
    Load,
    Store,
    /// `atomicrmw` or `cmpxchg`.
    Update,
}

/// How an atomic load or store is ordered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Relaxed,
    Acquire,
    Release,
    Sequential,
}

/// A load, a store or an atomic update.
#[derive(Clone, Copy)]
pub struct Access {
    pub inst: Inst,
    pub kind: AccessKind,
}

impl Access {
    pub fn pointer_index(self) -> usize {
        usize::from(self.kind == AccessKind::Store)
    }

    pub fn pointer(self) -> Value {
        self.inst.operand(self.pointer_index())
    }

    /// What a store writes.
    pub fn stored(self) -> Value {
        debug_assert!(self.kind == AccessKind::Store);
        self.inst.operand(0)
    }

    pub fn ty(self) -> Type {
        match self.kind {
            AccessKind::Load => self.inst.ty(),
            AccessKind::Store => self.stored().ty(),
            AccessKind::Update => self.inst.operand(1).ty(),
        }
    }

    pub fn alignment(self) -> u64 {
        self.inst.alignment()
    }

    pub fn is_volatile(self) -> bool {
        unsafe { sp_is_volatile(self.inst.raw()) }
    }

    pub fn is_atomic(self) -> bool {
        self.kind == AccessKind::Update
            || unsafe { LLVMGetOrdering(self.inst.raw()) }
                != LLVMAtomicOrdering::LLVMAtomicOrderingNotAtomic
    }

    pub fn order(self) -> Order {
        assert!(self.kind != AccessKind::Update);
        match unsafe { LLVMGetOrdering(self.inst.raw()) } {
            LLVMAtomicOrdering::LLVMAtomicOrderingAcquire => Order::Acquire,
            LLVMAtomicOrdering::LLVMAtomicOrderingRelease => Order::Release,
            LLVMAtomicOrdering::LLVMAtomicOrderingSequentiallyConsistent => Order::Sequential,
            _ => Order::Relaxed,
        }
    }

    /// Whether it is atomic for all devices and the host.
    pub fn reaches_system(self) -> bool {
        unsafe { sp_reaches_system(self.inst.raw()) }
    }

    /// The `add` of `atomicrmw add`.
    pub fn update_name(self) -> Option<String> {
        (self.inst.opcode() == Opcode::AtomicRmw).then(|| unsafe {
            let name = sp_update_name(self.inst.raw());
            borrow_text(name.data, name.size).into_owned()
        })
    }

    /// Neither volatile nor atomic, so that it may be split.
    pub fn is_simple(self) -> bool {
        !self.is_volatile() && !self.is_atomic()
    }
}
