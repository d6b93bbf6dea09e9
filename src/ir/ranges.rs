//! What LLVM can prove about an integer, from known bits, assumptions and branch conditions.

use super::{Function, Inst, Map, Value};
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
