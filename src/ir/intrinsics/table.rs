//! The kind of each intrinsic, by name, so that it serves those that the host does not know.

use super::kinds::*;
use super::{Math, hints, mangled, prefixes};
use crate::ir::Opcode;

/// Finds the longest entry that `name` starts with; the rest of a name spells its types.
pub fn look_up(name: &str) -> Option<Intrinsic> {
    let Some(name) = name.strip_prefix("llvm.") else { return mangled::faulty_conversion(name) };
    prefixes(name.strip_prefix("experimental.").unwrap_or(name)).find_map(entry)
}

/// What a constrained intrinsic does, apart from its rounding and its exceptions.
pub fn unconstrained(name: &str) -> Option<Predicated> {
    let operation = name.strip_prefix("llvm.experimental.constrained.")?.split('.').next()?;
    predicated(if operation == "fcmps" { "fcmp" } else { operation })
}

#[rustfmt::skip]
const GPU_LANE_WISE: &[&str] = &[
    "amdgcn.readfirstlane", "amdgcn.readlane", "amdgcn.writelane", "amdgcn.permlane16",
    "amdgcn.permlanex16", "amdgcn.permlane64", "amdgcn.wqm", "amdgcn.softwqm", "amdgcn.wwm",
    "amdgcn.strict.wqm", "amdgcn.strict.wwm", "amdgcn.set.inactive", "amdgcn.mov.dpp8",
    "amdgcn.update.dpp", "nvvm.ex2.approx", "nvvm.fabs",
];

fn entry(name: &str) -> Option<Intrinsic> {
    match name.split_once('.') {
        Some(("dx", rest)) => shader(rest, Nan::True),
        Some(("spv", rest)) => shader(rest, Nan::False),
        Some(("vp", rest)) => predicated(rest).map(Intrinsic::Predicated),
        Some(("vector", rest)) => vector(rest),
        Some(("constrained", _)) => Some(Intrinsic::Constrained),
        Some(("amdgcn" | "nvvm", _)) => {
            GPU_LANE_WISE.contains(&name).then_some(Intrinsic::LaneWise(None))
        }
        _ => generic(name).or_else(|| hints::entry(name)),
    }
}

fn generic(name: &str) -> Option<Intrinsic> {
    use Intrinsic as I;
    Some(match name {
        "stepvector" => I::Move(Move::Step),
        "get.active.lane.mask" => I::Search(Search::ActiveLaneMask),
        "cttz.elts" => I::Search(Search::TrailingZeros),
        "masked.load" => I::Masked(Masked::Load),
        "masked.store" => I::Masked(Masked::Store),
        "masked.gather" => I::Masked(Masked::Gather),
        "masked.scatter" => I::Masked(Masked::Scatter),
        "masked.expandload" => I::Masked(Masked::ExpandLoad),
        "masked.compressstore" => I::Masked(Masked::CompressStore),
        "matrix.transpose" => I::Matrix(Matrix::Transpose),
        "matrix.multiply" => I::Matrix(Matrix::Multiply),
        "matrix.column.major.load" => I::Matrix(Matrix::Load),
        "matrix.column.major.store" => I::Matrix(Matrix::Store),
        "convergence.entry" => I::Token(Token::Entry),
        "convergence.loop" => I::Token(Token::Loop),
        "convergence.anchor" => I::Token(Token::Anchor),
        "is.constant" => I::IsConstant,
        "lifetime.start" | "lifetime.end" => I::Lifetime,
        // These three have kin with other operands, so the first overload is part of the entry.
        _ if is_followed_by_pointer(name, "memcpy")
            || is_followed_by_pointer(name, "memcpy.inline") =>
        {
            I::MemCopy
        }
        _ if is_followed_by_pointer(name, "memmove") => I::MemMove,
        _ if is_followed_by_pointer(name, "memset")
            || is_followed_by_pointer(name, "memset.inline") =>
        {
            I::MemSet
        }
        _ => I::LaneWise(Some(Math::named(name)?)),
    })
}

fn is_followed_by_pointer(name: &str, base: &str) -> bool {
    name.strip_prefix(base)
        .and_then(|rest| rest.strip_prefix(".p"))
        .is_some_and(|space| space.parse::<u32>().is_ok())
}

fn vector(name: &str) -> Option<Intrinsic> {
    use Intrinsic as I;
    Some(match name {
        "reverse" => I::Move(Move::Reverse),
        "splice" | "splice.left" => I::Move(Move::Splice),
        "splice.right" => I::Move(Move::SpliceRight),
        "extract" => I::Move(Move::Extract),
        "insert" => I::Move(Move::Insert),
        "compress" => I::Move(Move::Compress),
        "extract.last.active" => I::Search(Search::LastActive),
        "match" => I::Search(Search::Match),
        "partial.reduce.add" | "partial.reduce.fadd" => I::Search(Search::PartialReduce),
        "histogram.uadd.sat" => I::Masked(Masked::Histogram(Combine::Call(Math::UAddSat))),
        _ => match (name.trim_end_matches(|c: char| c.is_ascii_digit()), name.split_once('.')) {
            ("interleave", _) => I::Move(Move::Interleave),
            ("deinterleave", _) => I::Move(Move::Deinterleave),
            (_, Some(("reduce", operation))) => I::Reduce(combine(operation)?),
            (_, Some(("histogram", operation))) => {
                I::Masked(Masked::Histogram(combine(operation)?))
            }
            _ => return None,
        },
    })
}

fn combine(name: &str) -> Option<Combine> {
    match name {
        "fmax" => Some(Combine::Call(Math::MaxNum)),
        "fmin" => Some(Combine::Call(Math::MinNum)),
        "fmaximum" => Some(Combine::Call(Math::Maximum)),
        "fminimum" => Some(Combine::Call(Math::Minimum)),
        _ => {
            instruction(name).map(Combine::Binary).or_else(|| Math::named(name).map(Combine::Call))
        }
    }
}

fn instruction(name: &str) -> Option<Opcode> {
    use Opcode::*;
    #[rustfmt::skip]
    const OPCODES: [Opcode; 32] = [
        Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor, FAdd, FSub, FMul, FDiv, FRem, FNeg,
        ICmp, FCmp, Trunc, ZExt, SExt, FpTrunc, FpExt, FpToUi, FpToSi, UiToFp, SiToFp, PtrToInt, IntToPtr,
    ];
    OPCODES.into_iter().find(|opcode| opcode.text() == name)
}

fn predicated(name: &str) -> Option<Predicated> {
    use Predicated as P;
    Some(match name {
        "select" => P::Select,
        "merge" => P::Merge,
        "splat" => P::Splat,
        "load" | "gather" | "strided.load" => P::Load,
        "store" | "scatter" | "strided.store" => P::Store,
        "load.ff" => P::LoadSome,
        "reverse" => P::Reverse,
        "splice" => P::Splice,
        "cttz.elts" => P::TrailingZeros,
        "roundtozero" => P::Call(Math::Trunc, Overload::Operand),
        "lrint" | "llrint" => P::Call(Math::named(name)?, Overload::ResultAndOperand),
        _ => match (name.strip_prefix("reduce."), instruction(name)) {
            (Some(operation), _) => P::Reduce(combine(operation)?),
            (None, Some(opcode)) => P::Instruction(opcode),
            (None, None) => P::Call(Math::named(name)?, Overload::Operand),
        },
    })
}

/// `llvm.dx.*` and `llvm.spv.*`, which agree wherever both have a name, except about NaN.
fn shader(name: &str, nan: Nan) -> Option<Intrinsic> {
    use Intrinsic as I;
    #[rustfmt::skip]
    const LANE_WISE: &[&str] = &[
        "frac", "rsqrt", "saturate", "degrees", "radians", "step", "smoothstep", "lerp", "nclamp", "sclamp",
        "uclamp", "clamp", "imad", "umad", "rcp", "ddx", "ddy", "fwidth", "sign", "isinf", "isnan", "firstbitlow",
        "firstbitshigh", "firstbituhigh", "legacyf16tof32", "legacyf32tof16", "asdouble", "splitdouble", "expect",
        "isfinite", "isnormal", "imul", "umul", "dot4add",
        // Convergent: the calls for the lanes stand where the vector call stood, with its token.
        "wave.reduce", "wave.active.sum", "wave.active.usum", "wave.readlane", "wave.product", "wave.uproduct",
        "wave.prefix.sum", "wave.prefix.usum", "wave.prefix.product", "wave.prefix.uproduct", "wave.all.equal",
        "quad.read.across",
    ];
    Some(match name {
        "all" => I::Test(Quantifier::All, nan),
        "any" => I::Test(Quantifier::Any, nan),
        // Up to LLVM 20 the numbered ones take vectors too.
        "dot" | "dot2" | "dot3" | "dot4" | "fdot" | "sdot" | "udot" => I::Geometry(Geometry::Dot),
        "cross" => I::Geometry(Geometry::Cross),
        "length" => I::Geometry(Geometry::Length),
        "distance" => I::Geometry(Geometry::Distance),
        "normalize" => I::Geometry(Geometry::Normalize),
        "reflect" => I::Geometry(Geometry::Reflect),
        "refract" => I::Geometry(Geometry::Refract),
        "faceforward" => I::Geometry(Geometry::FaceForward),
        "resource.getpointer" | "resource.getbasepointer" | "pushconstant.getpointer" => {
            I::ResourcePointer
        }
        "resource.handlefrombinding"
        | "resource.handlefromimplicitbinding"
        | "resource.counterhandlefrombinding"
        | "resource.counterhandlefromimplicitbinding" => I::Resource(Resource::Handle),
        "resource.nonuniformindex" => I::Resource(Resource::NonUniformIndex),
        "resource.getdimensions" => I::Resource(Resource::Size),
        "resource" => I::Resource(Resource::Use),
        _ => return LANE_WISE.contains(&name).then_some(I::LaneWise(None)),
    })
}
