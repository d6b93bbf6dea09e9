//! What each of DXC's opcodes means.
//!
//! In DXC's source, `utils/hct/hlsl_intrinsic_opcodes.json` numbers the intrinsics and
//! `include/dxc/HLSL/HLOperations.h` the rest.

use super::call::Kind::{self, Any, Bits, Double, Float, Integer, Single};
use super::conversions::Cast::{Convert, Flatten, ToColumnMajor, ToRowMajor};
use super::floats::transcendental;
use super::lane_wise::{Binary, Function, Ternary, Unary};
use super::number::{self, abs, at_least, clamp, is_true, less, whole};
use super::operation::Operation::{self, *};
use super::tessellation::Mean::{Average, Max, Min};
use super::tessellation::Patch::{Isoline, Quad, QuadByAxis, Triangle};
use super::threads::Results;
use super::{floats, integers, whole_vectors};
use crate::ir::Opcode;
use crate::ir::intrinsics::{Geometry as Geometric, Math, Quantifier};
use crate::rewrite::formula::Sign::{Signed, Unsigned};
use crate::rewrite::operation::dot_of_bytes;

/// `operands` counts the arguments after the opcode.
pub fn look_up(group: &str, opcode: u64, operands: usize) -> Option<Operation> {
    Some(match (group, opcode) {
        // Two functions are named `asuint`, and they share an opcode.
        ("op", 114) if operands == 3 => TwoResults(Double, floats::split_double),
        ("op", _) => computation(opcode).or_else(|| effect(opcode))?,
        ("binop", _) => binary_operator(opcode)?,
        ("unop", _) => unary_operator(opcode)?,
        ("select", 0) => Select,
        ("init", 0) => Init,
        // Orientation is already in the indices, and in the casts around loads and stores.
        ("subscript", 1 | 2) => Row,
        ("subscript", 3 | 4) => Swizzle,
        ("matldst", 0 | 2) => Load,
        ("matldst", 1 | 3) => Store,
        ("cast", 0) => Cast(Convert(Signed, Signed)),
        ("cast", 1) => Cast(Convert(Unsigned, Unsigned)),
        ("cast", 2) => Cast(Convert(Unsigned, Signed)),
        ("cast", 3) => Cast(Convert(Signed, Unsigned)),
        ("cast", 4 | 5) => Cast(Flatten),
        ("cast", 6) => Cast(ToRowMajor),
        ("cast", 7) => Cast(ToColumnMajor),
        // Subscripts into resources, and casts between them and their handles.
        ("subscript", 0 | 5..=7) | ("cast", 8..=12) => Interface,
        _ if HANDLE_GROUPS.contains(&group) => Interface,
        _ => return None,
    })
}

#[rustfmt::skip]
const HANDLE_GROUPS: [&str; 7] = [
    "createhandle", "annotatehandle", "createnodeoutputhandle", "createnodeinputrecordhandle",
    "indexnodehandle", "annotatenodehandle", "annotatenoderecordhandle",
];

/// The opcode that the word after the group stands for, in the groups whose names have one.
pub fn spelled_as(group: &str, word: &str) -> Option<u64> {
    #[rustfmt::skip]
    let (first, words): (u64, &[&str]) = match group {
        "subscript" => (1, &["colMajor[]", "rowMajor[]", "colMajor_m", "rowMajor_m"]),
        "matldst" => (0, &["colLoad", "colStore", "rowLoad", "rowStore"]),
        "cast" => (0, &[
            "default", "unsignedUnsigned", "fromUnsigned", "toUnsigned",
            "colMatToVec", "rowMatToVec", "colMatToRowMat", "rowMatToColMat",
        ]),
        _ => return None,
    };
    words.iter().position(|&known| known == word).map(|at| first + at as u64)
}

fn unary(kind: Kind, function: Unary) -> Operation {
    LaneWise(kind, Function::Unary(function))
}

fn binary(kind: Kind, function: Binary) -> Operation {
    LaneWise(kind, Function::Binary(function))
}

fn ternary(kind: Kind, function: Ternary) -> Operation {
    LaneWise(kind, Function::Ternary(function))
}

fn unary_operator(opcode: u64) -> Option<Operation> {
    Some(match opcode {
        // `++` and `--` give the new value, before or after their operand. Other calls store it.
        1 | 3 => unary(Any, |x| x + whole(x, 1)),
        2 | 4 => unary(Any, |x| x - whole(x, 1)),
        5 => unary(Any, |x| x),
        6 => unary(Any, |x| whole(x, 0) - x),
        7 => unary(Integer, |x| !x),
        8 => unary(Any, |x| !is_true(x)),
        _ => return None,
    })
}

fn binary_operator(opcode: u64) -> Option<Operation> {
    Some(match opcode {
        1 => binary(Any, |x, y| x * y),
        2 => binary(Any, number::quotient),
        3 => binary(Any, number::remainder),
        4 => binary(Any, |x, y| x + y),
        5 => binary(Any, |x, y| x - y),
        6 => binary(Integer, |x, y| x << integers::amount(y)),
        7 => binary(Integer, |x, y| x.shift_right(Signed, integers::amount(y))),
        8 => binary(Any, less),
        9 => binary(Any, |x, y| less(y, x)),
        10 => binary(Any, |x, y| at_least(y, x)),
        11 => binary(Any, at_least),
        12 => binary(Any, number::equal),
        // Unlike on vectors, DXC's `!=` is false for a NaN.
        13 => binary(Any, number::unequal),
        14 => binary(Integer, |x, y| x & y),
        15 => binary(Integer, |x, y| x ^ y),
        16 => binary(Integer, |x, y| x | y),
        17 => binary(Any, |x, y| is_true(x) & is_true(y)),
        18 => binary(Any, |x, y| is_true(x) | is_true(y)),
        19 => binary(Integer, |x, y| x / y),
        20 => binary(Integer, |x, y| x.binary(Opcode::URem, y)),
        21 => binary(Integer, |x, y| x >> integers::amount(y)),
        22 => binary(Integer, |x, y| x.ult(y)),
        23 => binary(Integer, |x, y| y.ult(x)),
        24 => binary(Integer, |x, y| y.uge(x)),
        25 => binary(Integer, |x, y| x.uge(y)),
        _ => return None,
    })
}

/// The intrinsics whose results follow from their operands.
fn computation(opcode: u64) -> Option<Operation> {
    Some(match opcode {
        1 => WholeVectors(whole_vectors::add_uint64),
        9 => WholeVectors(whole_vectors::color_to_bytes),
        48 => Tessellation(QuadByAxis(Average)),
        49 => Tessellation(QuadByAxis(Max)),
        50 => Tessellation(QuadByAxis(Min)),
        51 => Tessellation(Isoline),
        52 => Tessellation(Quad(Average)),
        53 => Tessellation(Quad(Max)),
        54 => Tessellation(Quad(Min)),
        55 => Tessellation(Triangle(Average)),
        56 => Tessellation(Triangle(Max)),
        57 => Tessellation(Triangle(Min)),
        103 => unary(Any, abs),
        104 => unary(Float, |x| transcendental(Math::Acos, x)),
        105 => Test(Quantifier::All),
        106 => binary(Any, |x, y| is_true(x) & is_true(y)), // and
        107 => Test(Quantifier::Any),
        108 => binary(Bits(32), floats::join_double),
        109 => unary(Bits(32), floats::from_bits),
        110 => unary(Bits(16), floats::from_bits),
        111 => unary(Float, |x| transcendental(Math::Asin, x)),
        112 | 114 => unary(Bits(32), |x| x.to_bits()),
        113 | 115 => unary(Bits(16), |x| x.to_bits()),
        116 => unary(Float, |x| transcendental(Math::Atan, x)),
        117 => binary(Float, floats::atan2),
        118 => unary(Float, |x| x.intrinsic(Math::Ceil, &[])),
        119 => ternary(Any, |x, low, high| clamp(x, low, high)),
        121 => unary(Float, |x| transcendental(Math::Cos, x)),
        122 => unary(Float, |x| transcendental(Math::Cosh, x)),
        123 => unary(Integer, |x| x.intrinsic(Math::CountOnes, &[]).with_bits(32)),
        124 => Geometry(Geometric::Cross),
        131 => unary(Float, |x| x * 1f64.to_degrees()),
        132 => Determinant,
        133 => Geometry(Geometric::Distance),
        134 | 349 => Geometry(Geometric::Dot),
        135 => WholeVectors(whole_vectors::dot2add),
        136 => ternary(Integer, |x, y, sum| dot_of_bytes(Signed, x, y, sum)),
        137 => ternary(Integer, |x, y, sum| dot_of_bytes(Unsigned, x, y, sum)),
        138 => WholeVectors(whole_vectors::dst),
        139 => unary(Float, |x| transcendental(Math::Exp, x)),
        140 => unary(Float, |x| transcendental(Math::Exp2, x)),
        141 => unary(Bits(32), floats::from_half_bits),
        142 => unary(Single, floats::to_half_bits),
        143 => Geometry(Geometric::FaceForward),
        144 => unary(Integer, |x| integers::highest_bit(x ^ x.sign_fill())),
        145 => unary(Integer, integers::lowest_bit),
        146 => unary(Float, |x| x.intrinsic(Math::Floor, &[])),
        147 => ternary(Float, |x, y, z| x.intrinsic(Math::Fma, &[y, z])),
        148 => binary(Float, floats::fmod),
        149 => unary(Float, |x| x - x.intrinsic(Math::Floor, &[])), // frac
        150 => TwoResults(Single, floats::frexp),
        152 => unary(Float, floats::is_finite),
        153 => unary(Float, |x| abs(x).oeq(f64::INFINITY)), // isinf
        154 => unary(Float, |x| x.is_nan()),
        155 => binary(Float, |x, power| transcendental(Math::Exp2, power) * x), // ldexp
        156 => Geometry(Geometric::Length),
        157 => ternary(Float, |x, y, weight| x + weight * (y - x)), // lerp
        158 => WholeVectors(whole_vectors::lit),
        159 => unary(Float, |x| transcendental(Math::Log, x)),
        160 => unary(Float, |x| transcendental(Math::Log10, x)),
        161 => unary(Float, |x| transcendental(Math::Log2, x)),
        162 | 351 => ternary(Any, number::multiply_add),
        163 => binary(Any, |x, y| number::max(x, y)),
        164 => binary(Any, |x, y| number::min(x, y)),
        165 => TwoResults(Float, floats::modf),
        166 => WholeVectors(whole_vectors::msad4),
        167 | 354 => Product,
        168 => Geometry(Geometric::Normalize),
        169 => binary(Any, |x, y| is_true(x) | is_true(y)), // or
        170 => WholeVectors(|call| whole_vectors::pack(call, |x| clamp(x, -128, 127))),
        171 => WholeVectors(|call| whole_vectors::pack(call, |x| clamp(x, 0, 255))),
        172 | 173 => WholeVectors(|call| whole_vectors::pack(call, |x| x)),
        174 => binary(Float, floats::pow),
        176 => unary(Float, |x| x * 1f64.to_radians()),
        177 => unary(Float, |x| x.like(1.0) / x), // rcp
        178 => Geometry(Geometric::Reflect),
        179 => Geometry(Geometric::Refract),
        180 => unary(Integer, |x| x.intrinsic(Math::BitReverse, &[])),
        181 => unary(Float, |x| x.intrinsic(Math::RoundEven, &[])),
        182 => unary(Float, |x| x.like(1.0) / x.intrinsic(Math::Sqrt, &[])), // rsqrt
        183 => unary(Float, |x| clamp(x, 0.0, 1.0)),                         // saturate
        184 => Select,
        185 => unary(Any, number::sign),
        186 => unary(Float, |x| transcendental(Math::Sin, x)),
        187 => TwoResults(Float, |x| [transcendental(Math::Sin, x), transcendental(Math::Cos, x)]),
        188 => unary(Float, |x| transcendental(Math::Sinh, x)),
        189 => ternary(Float, floats::smoothstep),
        191 => unary(Float, |x| x.intrinsic(Math::Sqrt, &[])),
        192 => binary(Float, |edge, x| x.olt(edge).select(x.like(0.0), 1.0)), // step
        193 => unary(Float, |x| transcendental(Math::Tan, x)),
        194 => unary(Float, |x| transcendental(Math::Tanh, x)),
        215 => Transpose,
        216 => unary(Float, |x| x.intrinsic(Math::Trunc, &[])),
        217 | 218 => WholeVectors(|call| whole_vectors::unpack(call, Signed)),
        219 | 220 => WholeVectors(|call| whole_vectors::unpack(call, Unsigned)),
        // The unsigned forms of abs, clamp, firstbithigh, max, min and sign.
        347 => unary(Integer, |x| x),
        348 => ternary(Integer, |x, low, high| {
            x.intrinsic(Math::UMax, &[low]).intrinsic(Math::UMin, &[high])
        }),
        350 => unary(Integer, integers::highest_bit),
        352 => binary(Integer, |x, y| x.intrinsic(Math::UMax, &[y])),
        353 => binary(Integer, |x, y| x.intrinsic(Math::UMin, &[y])),
        355 => unary(Integer, |x| x.ne(0).with_bits(32)),
        394 => unary(Float, floats::is_normal),
        _ => return None,
    })
}

/// The intrinsics that need more than their operands.
fn effect(opcode: u64) -> Option<Operation> {
    Some(match opcode {
        // The forms of EvaluateAttribute, GetAttributeAtVertex and NonUniformResourceIndex.
        15..=17 | 19 | 41 => EachLane(Results::Lanes),
        // Reads across a quad or a wave, WaveActiveAllEqual, and the reductions and prefixes.
        60..=63 | 70 | 74..=76 | 78..=81 | 86..=88 | 90 | 91 | 93..=96 | 339..=346 => {
            EachLane(Results::Lanes)
        }
        // Derivatives and fwidth.
        125..=130 | 151 => EachLane(Results::Lanes),
        85 => EachLane(Results::Masks), // WaveMatch
        120 => EachLane(Results::None), // clip
        // Barriers, atomics, and the resource heap.
        2 | 3 | 5 | 7 | 8 | 10 | 11 | 23 | 24 | 29..=39 | 337 | 338 => Interface,
        // Ray tracing.
        0 | 4 | 6 | 13 | 14 | 18 | 20 | 25..=28 | 42..=47 | 64..=67 | 69 | 97..=101 => Interface,
        288..=327 | 358 | 359 | 363..=389 | 397..=404 => Interface,
        // Mesh shaders, render targets and work graphs.
        12 | 68 | 21 | 22 | 328..=335 => Interface,
        // Questions about the wave or the quad, which take no vector of data.
        40 | 58 | 59 | 71..=73 | 77 | 82..=84 | 89 | 92 | 395 | 396 => Interface,
        // Textures, buffers and streams.
        195..=214 | 226..=287 | 336 | 356 | 357 => Interface,
        // Vulkan's own.
        221..=225 | 360..=362 => Interface,
        // Linear algebra on matrices that lie in buffers or are spread over a wave.
        390..=393 | 405..=424 => Interface,
        // abort, printf, and those for debuggers.
        102 | 175 | 190 | 425 | 426 => Interface,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::{computation, effect};

    /// `Num_Intrinsics` in DXC's table.
    const INTRINSICS: u64 = 427;

    #[test]
    fn each_intrinsic_has_one_meaning() {
        for opcode in 0..INTRINSICS + 10 {
            let meanings = computation(opcode).into_iter().chain(effect(opcode)).count();
            assert_eq!(meanings, usize::from(opcode < INTRINSICS), "opcode {opcode}");
        }
    }
}
