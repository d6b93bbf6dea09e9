//! What the passes need to know about an intrinsic.

use super::{Hint, Math};
use crate::ir::{Opcode, Type};

#[derive(Clone, Copy, PartialEq)]
pub enum Intrinsic {
    /// Each lane of the result depends on the same lane of each vector operand, and on the scalar ones.
    /// The operation is given if it is one of LLVM's own.
    LaneWise(Option<Math>),
    /// Lane-wise, and each lane can raise a floating-point exception.
    Constrained,
    /// Combines the lanes, after a start value if there is one.
    Reduce(Combine),
    /// Tests the lanes against zero.
    Test(Quantifier, Nan),
    Geometry(Geometry),
    Move(Move),
    Search(Search),
    Masked(Masked),
    /// `llvm.vp.*`: ends in a mask and a vector length.
    Predicated(Predicated),
    Matrix(Matrix),
    /// One of OpenCL C's conversions between integers, like `convert_uint4_sat(int4)`.
    Conversion(Conversion),
    IsConstant,
    Hint(Hint),
    /// Needs a call stack, a run-time library or registers that no GPU program can reach.
    ProcessorOnly,
    MemCopy,
    MemMove,
    MemSet,
    Lifetime,
    /// Makes a convergence token.
    Token(Token),
    /// Returns a pointer into a resource.
    ResourcePointer,
    Resource(Resource),
    /// A dialect's pointer into something that only its front end knows the layout of.
    Subscript,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resource {
    /// Makes a handle from a binding, or that of a counter from a buffer's.
    Handle,
    /// Says that threads may differ in an index into an array of resources.
    NonUniformIndex,
    /// Asks how many elements it has.
    Size,
    /// Reads, writes or asks about a resource through its handle.
    Use,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Conversion {
    pub is_from_signed: bool,
    pub is_to_signed: bool,
    pub saturates: bool,
}

/// What a handle to a buffer leads to.
#[derive(Clone, Copy)]
pub enum Handle {
    Buffer {
        element: Type,
    },
    /// A constant buffer.
    Block {
        members: Type,
    },
}

impl Handle {
    /// None for a texture or a typed buffer.
    pub fn of(handle: Type) -> Option<Self> {
        let (name, Some(contents)) = handle.extension()? else { return None };
        match &*name {
            "spirv.VulkanBuffer" if contents.is_array() => {
                Some(Self::Buffer { element: contents.element() })
            }
            "spirv.VulkanBuffer" => Some(Self::Block { members: contents }),
            "dx.RawBuffer" => Some(Self::Buffer { element: contents }),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Entry,
    Loop,
    Anchor,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Combine {
    Binary(Opcode),
    Call(Math),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quantifier {
    All,
    Any,
}

impl Quantifier {
    /// What combines the answers for two lanes.
    pub fn connective(self) -> Opcode {
        if self == Self::All { Opcode::And } else { Opcode::Or }
    }
}

/// What a lane that is not a number counts as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nan {
    True,
    False,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Geometry {
    Dot,
    Cross,
    Length,
    Distance,
    Normalize,
    Reflect,
    Refract,
    FaceForward,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Reverse,
    /// Before LLVM 22: a negative offset counts from the end.
    Splice,
    SpliceRight,
    Extract,
    Insert,
    Interleave,
    Deinterleave,
    Step,
    Compress,
}

/// Operations that look across the lanes of a mask.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Search {
    ActiveLaneMask,
    TrailingZeros,
    LastActive,
    Match,
    PartialReduce,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Masked {
    Load,
    Store,
    Gather,
    Scatter,
    ExpandLoad,
    CompressStore,
    Histogram(Combine),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Predicated {
    Instruction(Opcode),
    /// The unpredicated intrinsic, and whether it is overloaded on its result, its operand or both.
    Call(Math, Overload),
    Select,
    Merge,
    Splat,
    Reduce(Combine),
    Load,
    /// May stop after the first lane, and says how many it loaded.
    LoadSome,
    Store,
    Reverse,
    Splice,
    TrailingZeros,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overload {
    Operand,
    ResultAndOperand,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Matrix {
    Transpose,
    Multiply,
    Load,
    Store,
}
