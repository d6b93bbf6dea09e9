//! The one table of the operations that each target computes rightly, by type and LLVM version.
//!
//! Every target has plain arithmetic, comparisons and casts. Anything else that has no row here is
//! missing, or has a fault in the back end, the validator or a common driver.

use bitflags::bitflags;

use super::Target;
use crate::ffi::MAJOR;

/// A family of instructions and intrinsics that a target has all or none of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    /// `abs`, and the signed and unsigned minimum and maximum.
    IntegerRange,
    CountOnes,
    /// `ctlz` and `cttz`.
    CountZeros,
    /// `llvm.spv.firstbit*`, which number the bits from the lowest.
    SpirvFirstBit,
    /// `llvm.dx.firstbit*`, which count the zeros that they pass.
    DxilFirstBit,
    BitReverse,
    /// Of sums and differences.
    Saturation,
    AddWithCarry,
    SubtractWithBorrow,
    /// `expect`, `arithmetic.fence`, annotations and traps.
    Hints,
    Negate,
    /// `fcmp ord` and `uno`.
    OrderTest,
    /// `fabs`, `minnum`, `maxnum` and `fmuladd`.
    FloatBasics,
    CopySign,
    Fma,
    Sqrt,
    /// Powers, logarithms and trigonometry.
    Transcendental,
    Log10,
    IntegerPower,
    /// `floor`, `ceil`, `trunc` and `roundeven`.
    Rounding,
    /// `rint` and `nearbyint`.
    RoundingByMode,
    /// `round`, which takes halves away from zero.
    RoundingAway,
    /// A cast to or from a vector of floats.
    VectorConversion,
    SaturatingConversion,
    /// Holding and converting a `bfloat`.
    BrainFloat,
}

bitflags! {
    /// The types that an operation makes and uses, apart from bools.
    #[derive(Clone, Copy)]
    pub struct Types: u16 {
        const I8 = 1;
        const I16 = 1 << 1;
        const I32 = 1 << 2;
        const I64 = 1 << 3;
        const HALF = 1 << 4;
        const FLOAT = 1 << 5;
        const DOUBLE = 1 << 6;
        /// Vectors of the others.
        const VECTORS = 1 << 7;
        /// Any other type, which is in no row.
        const OTHER = 1 << 8;
    }
}

/// An operation, the types that it works on, and the first LLVM that has it.
pub(super) type Row = (Operation, Types, u32);

const ALWAYS: u32 = 0;
const ANY: Types = Types::OTHER.complement();
const WORDS: Types = Types::I32.union(Types::VECTORS);
const NO_BYTES: Types = ANY.difference(Types::I8);
const NO_HALVES: Types = ANY.difference(Types::HALF);
const NO_DOUBLES: Types = ANY.difference(Types::DOUBLE);

use Operation::*;

/// DXIL without the intrinsics that only LLVM's own back end for it has, which come first.
pub(super) const PLAIN_DXIL: &[Row] = DXIL.split_at(1).1;

pub(super) const DXIL: &[Row] = &[
    (DxilFirstBit, WORDS, 20),
    (IntegerRange, NO_BYTES, ALWAYS),
    (CountOnes, NO_BYTES, ALWAYS),
    (BitReverse, NO_BYTES, ALWAYS),
    (AddWithCarry, Types::I32, 21),
    (OrderTest, ANY, ALWAYS),
    (FloatBasics, ANY, ALWAYS),
    (Fma, Types::DOUBLE.union(Types::VECTORS), ALWAYS),
    (Sqrt, NO_DOUBLES, ALWAYS),
    (Transcendental, NO_DOUBLES, ALWAYS),
    (Log10, NO_DOUBLES, ALWAYS),
    (Rounding, NO_DOUBLES, ALWAYS),
    (VectorConversion, ANY, ALWAYS),
];

pub(super) const VULKAN: &[Row] = &[
    (IntegerRange, ANY, ALWAYS),
    (CountOnes, WORDS, ALWAYS),
    (BitReverse, WORDS, ALWAYS),
    // The back end swaps the halves of an `i64`.
    (SpirvFirstBit, WORDS.union(Types::I16), 20),
    (AddWithCarry, Types::I32, 20),
    (SubtractWithBorrow, Types::I32, 20),
    (Hints, ANY, ALWAYS),
    (Negate, ANY, ALWAYS),
    (FloatBasics, ANY, ALWAYS),
    (Fma, ANY, ALWAYS),
    (Sqrt, ANY, ALWAYS),
    (Transcendental, NO_DOUBLES, ALWAYS),
    // The back end multiplies a base-2 logarithm by a `float`, whatever the type.
    (Log10, Types::FLOAT.union(Types::VECTORS), ALWAYS),
    (Rounding, ANY, ALWAYS),
    (RoundingByMode, ANY, ALWAYS),
    (VectorConversion, ANY, ALWAYS),
];

pub(super) const OPENCL: &[Row] = &[
    (IntegerRange, ANY, ALWAYS),
    (CountOnes, ANY, ALWAYS),
    (CountZeros, ANY, ALWAYS),
    (Saturation, ANY, 20),
    (Hints, ANY, ALWAYS),
    (Negate, ANY, ALWAYS),
    (OrderTest, ANY, ALWAYS),
    // PoCL computes on `half`, but has no function that takes one.
    (FloatBasics, NO_HALVES, ALWAYS),
    (CopySign, NO_HALVES, ALWAYS),
    (Fma, NO_HALVES, ALWAYS),
    (Sqrt, NO_HALVES, ALWAYS),
    (Transcendental, NO_HALVES, ALWAYS),
    (Log10, NO_HALVES, ALWAYS),
    // For a vector, the back end leaves the exponent a scalar.
    (IntegerPower, Types::FLOAT.union(Types::DOUBLE).union(Types::I32), ALWAYS),
    (Rounding, NO_HALVES, ALWAYS),
    (RoundingByMode, NO_HALVES, ALWAYS),
    (RoundingAway, NO_HALVES, ALWAYS),
    (VectorConversion, NO_HALVES, ALWAYS),
    (SaturatingConversion, NO_HALVES, 22),
    // With an extension that the user turns on.
    (BrainFloat, ANY, 22),
];

impl Target {
    /// Whether its back end takes any operation.
    pub fn has_every_operation(&self) -> bool {
        self.operations.is_none()
    }

    pub fn has_operation(&self, operation: Operation, types: Types) -> bool {
        let applies = |&(listed, allowed, since): &Row| {
            listed == operation && allowed.contains(types) && MAJOR >= since
        };
        self.operations.is_none_or(|rows| rows.iter().any(applies))
    }
}
