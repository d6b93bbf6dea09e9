//! One description for each target. Passes ask about a property, never which target it is.

#![forbid(unsafe_code)]

mod operations;
mod table;

pub use self::operations::{Operation, Types};

use bitflags::bitflags;

pub struct Target {
    /// What `shader-pipeline` stands for.
    pub pipeline: &'static str,
    /// Whether its own back end makes any IR legal, so that the plugin has nothing to add unasked.
    pub legalizes_itself: bool,
    /// The vectors that need not be split.
    pub vectors: Widths,
    /// The widths of its integers, apart from bools. None if its back end takes any.
    pub integers: Option<&'static [u32]>,
    /// What it computes rightly, beyond plain arithmetic. None if its back end takes anything.
    operations: Option<&'static [operations::Row]>,
    /// Whether it has `freeze`, `unreachable` and arithmetic on undefined values.
    pub has_poison: bool,
    /// Whether memory can be addressed by the byte with no optional feature.
    pub has_bytes: bool,
    pub addressing: Addressing,
    pub spirv: Option<Spirv>,
    pub conventions: Conventions,
    pub faults: Faults,
    spaces: &'static [(u32, Space)],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Addressing {
    /// An address is a number.
    Physical,
    /// An address is a typed path from one variable or resource.
    Logical,
}

/// What differs between the environments of SPIR-V.
#[derive(Clone, Copy)]
pub struct Spirv {
    pub all_and_any: Spelling,
}

/// How IR asks for an instruction of SPIR-V that LLVM has none for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// `llvm.spv.*`.
    Intrinsic,
    /// A `__spirv_*` function, which the Khronos translator reads too.
    Builtin,
}

/// What an address space is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    /// May point at any of the others.
    Generic,
    Private,
    Workgroup,
    Global,
    Constant,
    /// Laid out by the graphics API: constant buffers, resources, inputs and outputs.
    Interface,
}

bitflags! {
    /// What IR means on a target, beyond LLVM's language reference.
    #[derive(Clone, Copy)]
    pub struct Conventions: u16 {
        /// No other module can see workgroup memory, whatever its linkage.
        const PRIVATE_WORKGROUP_MEMORY = 1;
        /// A kernel's buffers come as generic pointers.
        const GENERIC_BUFFERS = 1 << 1;
        /// An address space may name a buffer as Intel's graphics compiler does.
        const INTEL_SPACES = 1 << 2;
        /// An access to a buffer needs a typed path too. Elsewhere the back end resolves its offset.
        const PATHS_INTO_BUFFERS = 1 << 3;
        /// Workgroup memory can have no initializer.
        const BLANK_WORKGROUP_MEMORY = 1 << 4;
        /// An atomic operation cannot have the whole system as its scope.
        const ATOMICS_WITHIN_DEVICE = 1 << 5;
        /// An array of resources has a size, and all threads use the same index into it.
        const UNIFORM_RESOURCE_INDICES = 1 << 6;
        /// The output must keep the rules of DXIL's validator.
        const VALIDATED_AS_DXIL = 1 << 7;
        /// An image that can be written needs a format.
        const IMAGES_WITH_FORMATS = 1 << 8;
        /// An input of integers or doubles must say that it is not interpolated.
        const FLAT_INTEGER_INPUTS = 1 << 9;
        /// Nothing can follow a `discard`, and no edge can leave its block.
        const DISCARD_ENDS_BLOCK = 1 << 10;
    }

    /// What a target's front end or back end gets wrong.
    #[derive(Clone, Copy)]
    pub struct Faults: u32 {
        /// clang aligns an access to three lanes as if they took the room of four.
        const OVERALIGNS_THREE_LANES = 1;
        /// The back end resolves a byte offset into a vector, but crashes on a GEP by its lane type.
        const NEEDS_BYTE_OFFSETS_TO_LANES = 1 << 1;
        /// The back end runs optimizations that break the rules of SPIR-V.
        const OPTIMIZES_WRONGLY = 1 << 2;
        /// The back end must nest all branches, and gets that right only where they are nested already.
        const MISNESTS_BRANCHES = 1 << 3;
        /// The back end returns some floats of a struct on the x87 stack, which quiets signalling NaNs.
        const CHANGES_RETURNED_FLOATS = 1 << 4;
        /// The back end joins a sum and a test of its carry into an instruction that PoCL lacks.
        const JOINS_SUM_AND_CARRY = 1 << 5;
        /// The back end crashes on `GetDimensions`, `cmpxchg`, and atomics on texels
        /// or of 64 bits. It omits the capabilities for texels of 64 bits or of two lanes.
        const LACKS_SOME_OPERATIONS = 1 << 6;
        /// In a constant buffer, clang numbers the fields of a struct as if it had no padding fields.
        const MISCOUNTS_PADDED_FIELDS = 1 << 7;
        /// The back end joins a `trunc` and a `zext` into a mask of the wrong width.
        const MISJOINS_CASTS = 1 << 8;
        /// clang's copy of an `inout` argument is filled before its lifetime, and too small for bools.
        const SPOILS_ARGUMENT_COPIES = 1 << 9;
        /// The back end may shrink a variable to one pointer, once a pointer is read straight from it.
        const SHRINKS_VARIABLES_OF_POINTERS = 1 << 10;
        /// Loop strength reduction may count in the width of a mask, which the back end then gets wrong.
        const NARROWS_LOOP_COUNTERS = 1 << 11;
        /// The back end lacks some functions of OpenCL C, and gives others the wrong operands.
        const MISREADS_BUILTINS = 1 << 12;
        /// The back end aborts on an array of no elements, such as a flexible member of a struct.
        const LACKS_EMPTY_ARRAYS = 1 << 13;
        /// The back end cuts each product of a `dot4add` to a byte, or for SPIR-V 1.6 omits an operand.
        const SPOILS_BYTE_DOTS = 1 << 14;
    }
}

/// A set of lane counts. All from 32 up count as one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Widths(u32);

impl Widths {
    pub const NONE: Self = Self(0);
    pub const TWO_OR_MORE: Self = Self(!0b10);

    pub const fn of(mut counts: &[usize]) -> Self {
        let mut bits = 0;
        while let [lanes, rest @ ..] = counts {
            bits |= if *lanes < 32 { 1 << *lanes } else { 1 };
            counts = rest;
        }
        Self(bits)
    }

    pub fn has(self, lanes: usize) -> bool {
        self.includes(Self::of(&[lanes]))
    }

    pub fn includes(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Target {
    /// Bools count, although they have no arithmetic and no place in memory.
    pub fn has_integer(&self, bits: u32) -> bool {
        bits == 1 || self.integers.is_none_or(|widths| widths.contains(&bits))
    }

    pub fn space(&self, number: u32) -> Space {
        self.spaces.iter().find(|entry| entry.0 == number).map_or(Space::Generic, |entry| entry.1)
    }
}
