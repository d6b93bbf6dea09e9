//! Sizes, alignments and offsets, in bytes unless the name says bits.

use super::Constant;
use super::{Inst, Module, Opcode, Type, TypeKind, Value};
use crate::ffi::llvm::core::LLVMInt8TypeInContext;
use crate::ffi::llvm::target::*;
use crate::ffi::shim::*;

#[derive(Clone, Copy)]
pub struct DataLayout(LLVMTargetDataRef);

/// The alignment of an address `offset` bytes from one that has `alignment`.
pub fn common_alignment(alignment: u64, offset: u64) -> u64 {
    1 << (alignment | offset).trailing_zeros()
}

impl DataLayout {
    pub(super) fn of(module: Module) -> Self {
        Self(unsafe { LLVMGetModuleDataLayout(module.raw()) })
    }

    pub fn is_big_endian(self) -> bool {
        unsafe { LLVMByteOrder(self.0) == LLVMByteOrdering::LLVMBigEndian }
    }

    pub fn bits(self, ty: Type) -> u64 {
        unsafe { LLVMSizeOfTypeInBits(self.0, ty.raw()) }
    }

    /// What a store writes.
    pub fn store_size(self, ty: Type) -> u64 {
        unsafe { LLVMStoreSizeOfType(self.0, ty.raw()) }
    }

    /// What an alloca takes, and the stride in an array.
    pub fn size(self, ty: Type) -> u64 {
        unsafe { LLVMABISizeOfType(self.0, ty.raw()) }
    }

    pub fn alignment(self, ty: Type) -> u64 {
        unsafe { LLVMABIAlignmentOfType(self.0, ty.raw()).into() }
    }

    /// The alignment that accesses to a variable or an alloca may count on.
    pub fn storage_alignment(self, storage: Value) -> u64 {
        match storage.alignment() {
            0 if storage.is_declaration() || storage.is_interposable() => {
                self.alignment(storage.stored_type())
            }
            0 => unsafe { LLVMPreferredAlignmentOfGlobal(self.0, storage.raw()).into() },
            stated => stated,
        }
    }

    /// The distance between the elements of an array or, as a GEP counts, the lanes of a vector.
    pub fn stride(self, sequence: Type) -> u64 {
        if sequence.is_vector() {
            self.store_size(sequence.element())
        } else {
            self.size(sequence.element())
        }
    }

    pub fn member_offset(self, ty: Type, index: u64) -> u64 {
        match ty.kind() {
            TypeKind::Struct => unsafe { LLVMOffsetOfElement(self.0, ty.raw(), index as u32) },
            _ => self.stride(ty).wrapping_mul(index),
        }
    }

    /// The last member of a struct, an array or a vector that starts at or before `offset`, and how
    /// far `offset` is from that start. It may lie in the padding after the member.
    pub fn member_at(self, ty: Type, offset: u64) -> (u64, u64) {
        debug_assert!(offset < self.size(ty));
        let index = match ty.kind() {
            TypeKind::Struct => unsafe { LLVMElementAtOffset(self.0, ty.raw(), offset).into() },
            _ => (offset / self.stride(ty)).min(ty.member_count() - 1),
        };
        (index, offset - self.member_offset(ty, index))
    }

    /// Whether each lane of a vector has bytes of its own.
    pub fn has_byte_lanes(self, vector: Type) -> bool {
        self.bits(vector.element()).is_multiple_of(8)
    }

    /// Whether the lanes of a vector lie where the elements of an array would.
    pub fn has_array_lanes(self, vector: Type) -> bool {
        self.bits(vector.element()) == 8 * self.size(vector.element())
    }

    /// The lanes of a constant bitcast from numbers to a vector. Any other constant as it is.
    pub fn fold_bitcast(self, constant: Value) -> Value {
        if constant.operator() != Some(Opcode::BitCast) || !constant.ty().is_vector() {
            return constant;
        }
        Value::new(unsafe { sp_fold_vector_bitcast(constant.raw(), self.0) })
    }

    /// What storing a constant number or vector writes, unless that depends on an address.
    pub fn bytes_of(self, vector: Value) -> Option<Vec<u8>> {
        debug_assert!(vector.is_constant() && !vector.ty().is_aggregate());
        let mut bytes = vec![0; self.store_size(vector.ty()) as usize];
        unsafe { sp_constant_bytes(vector.raw(), self.0, bytes.as_mut_ptr(), bytes.len()) }
            .then_some(bytes)
    }

    /// What a load of `ty` gives at `offset` in a constant, unless that depends on an address.
    pub fn read_constant(self, constant: Value, offset: u64, ty: Type) -> Option<Value> {
        debug_assert!(constant.is_constant());
        let (mut holder, mut inside) = (constant.ty(), offset);
        while holder.is_aggregate() && inside < self.size(holder) {
            let (index, rest) = self.member_at(holder, inside);
            (holder, inside) = (holder.member(index), rest);
        }
        // Older LLVM, such as 19, crashes on a read that starts in the padding of a vector.
        if holder.is_vector() && (self.store_size(holder)..self.size(holder)).contains(&inside) {
            let is_all_padding = inside + self.store_size(ty) <= self.size(holder);
            return if is_all_padding {
                Some(Constant::zero(ty))
            } else {
                self.read_bytewise(constant, offset, ty)
            };
        }
        Value::maybe(unsafe { sp_read_constant(constant.raw(), self.0, offset, ty.raw()) })
            .filter(|read| !read.is_expression())
    }

    /// The same for an integer, which may run past the end of the constant.
    fn read_bytewise(self, constant: Value, offset: u64, ty: Type) -> Option<Value> {
        let (byte, size) = (
            Type::new(unsafe { LLVMInt8TypeInContext(ty.context()) }),
            u64::from(ty.integer_bits().filter(|&bits| bits <= 64)? / 8),
        );
        let mut bits = 0;
        for at in (0..size).take_while(|at| offset + at < self.size(constant.ty())) {
            let place = if self.is_big_endian() { size - 1 - at } else { at };
            let read = self.read_constant(constant, offset + at, byte)?;
            bits |= if read.is_undefined() { 0 } else { read.as_unsigned()? << (8 * place) };
        }
        Some(Constant::int(ty, bits as i64))
    }

    /// A value that exists already and is as good as the instruction. Without `has_poison` there
    /// may be no `freeze` to stop the poison that a flag like `nsw` stands for, so flags are ignored.
    pub fn simplify(self, inst: Inst, has_poison: bool) -> Option<Value> {
        Value::maybe(unsafe { sp_simplify(inst.raw(), self.0, has_poison) })
            .filter(|&simpler| simpler != *inst && !simpler.is_expression())
    }

    /// The width of offsets from a pointer.
    pub fn index_bits(self, pointer: Type) -> u32 {
        unsafe { sp_index_bits(self.0, pointer.scalar().address_space()) }
    }
}
