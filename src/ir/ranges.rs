//! What LLVM can prove about an integer, from known bits, assumptions and branch conditions.

use std::ptr::null_mut;

use super::metadata::metadata_kind;
use super::{Constant, Function, Inst, Map, Value};
use crate::ffi::llvm::core::*;
use crate::ffi::shim::*;

/// Signed bounds, both included.
#[derive(Clone, Copy)]
pub struct Range {
    pub min: i64,
    pub max: i64,
    pub trailing_zeros: u32,
}

/// Good until the control flow of a function that it was asked about changes.
#[derive(Default)]
pub struct Ranges(Map<Function, *mut SpRanges>);

impl Ranges {
    /// What holds for `integer` when `place` runs.
    pub fn of(&mut self, integer: Value, place: Inst) -> Range {
        if integer.ty().integer_bits().is_none_or(|bits| bits > 64) {
            return Range { min: i64::MIN, max: i64::MAX, trailing_zeros: 0 };
        }
        let function = place.function();
        let ranges =
            *self.0.entry(function).or_insert_with(|| unsafe { sp_ranges_new(function.raw()) });
        let SpRange { min, max, trailing_zeros } =
            unsafe { sp_range(ranges, integer.raw(), place.raw()) };
        Range { min, max, trailing_zeros }
    }
}

impl Drop for Ranges {
    fn drop(&mut self) {
        for &ranges in self.0.values() {
            unsafe { sp_ranges_free(ranges) }
        }
    }
}

/// Bounds that LLVM's analyses see for as long as this lives, and that leave no trace in the module.
#[derive(Default)]
pub struct AssumedBounds(Vec<Inst>);

impl AssumedBounds {
    /// Says that a call or a load gives integers in `0..end`, unless it already has a range.
    pub fn assume_below(&mut self, inst: Inst, end: u64) {
        let (ty, kind) = (inst.ty().scalar(), metadata_kind(inst.ty().context(), c"range"));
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
            unsafe {
                LLVMSetMetadata(
                    inst.raw(),
                    metadata_kind(inst.ty().context(), c"range"),
                    null_mut(),
                )
            }
        }
    }
}
