//! Steps that call intrinsics on values.

use super::{Step, Vectors};
use crate::generate::types::{BOOL, I32, Type, Value, int};

pub const STEPS: &[Step] = &[
    lane_wise_integer,
    lane_wise_integer,
    lane_wise_float,
    float_extremum,
    scalar_operand,
    other_result_type,
    struct_result,
    integer_reduction,
    float_reduction,
    lane_mover,
    lane_mover,
    predicated,
];

/// Calls one of the intrinsics, each given with its number of operands.
fn call_one_of(v: &mut Vectors, ty: &Type, intrinsics: &[(&str, usize)]) -> Value {
    let (name, arity) = v.w.pick(intrinsics);
    let operands = v.operands::<3>(ty).map(|operand| match name {
        "copysign" => v.w.without_nan(&operand),
        _ => operand,
    });
    v.w.same_type_intrinsic(name, &operands.each_ref()[..arity])
}

fn lane_wise_integer(v: &mut Vectors) -> Value {
    let ty = v.native_integer_type();
    let mut intrinsics = vec![("ctpop", 1), ("bitreverse", 1), ("fshl", 3), ("fshr", 3)];
    let binary = ["smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat"];
    intrinsics.extend(binary.map(|name| (name, 2)));
    if ty.scalar().bits() >= 16 {
        intrinsics.push(("bswap", 1));
    }
    call_one_of(v, &ty, &intrinsics)
}

/// Only those with one right answer: `sin` or `fmuladd` may round differently once folded.
fn lane_wise_float(v: &mut Vectors) -> Value {
    let ty = v.float_type();
    let mut intrinsics = vec![("copysign", 2), ("fma", 3)];
    let unary =
        ["fabs", "sqrt", "floor", "ceil", "trunc", "rint", "nearbyint", "round", "roundeven"];
    intrinsics.extend(unary.map(|name| (name, 1)));
    call_one_of(v, &ty, &intrinsics)
}

fn float_extremum(v: &mut Vectors) -> Value {
    let ty = v.float_type();
    let extremum =
        call_one_of(v, &ty, &["minnum", "maxnum", "minimum", "maximum"].map(|name| (name, 2)));
    // Either zero may win; adding zero makes both positive.
    v.w.binary_with("fadd", &extremum, 0)
}

fn scalar_operand(v: &mut Vectors) -> Value {
    let (integers, floats) = (v.native_integer_type(), v.float_type());
    match v.w.pick(&["abs", "ctlz", "cttz", "smul.fix.sat", "powi", "is.fpclass"]) {
        "powi" => {
            let (base, exponent) = (v.small_floats(&floats), v.small_integers(&I32, 3));
            v.w.intrinsic(&floats, "powi", &[&floats, &I32], &[&base, &exponent])
        }
        "is.fpclass" => {
            // The two lowest bits tell quiet NaNs from signaling ones, so they go together.
            let classes = v.w.rng.usize(..256) << 2 | v.w.pick(&[0, 3]);
            let value = v.operand(&floats);
            v.w.intrinsic(
                &floats.with_scalar(&BOOL),
                "is.fpclass",
                &[&floats],
                &[&value, &int(classes)],
            )
        }
        name @ "smul.fix.sat" => {
            let [left, right] = v.operands(&integers);
            v.w.same_type_intrinsic(name, &[&left, &right, &int(0)])
        }
        name => {
            let value = v.operand(&integers);
            v.w.same_type_intrinsic(name, &[&value, &BOOL.number(0)])
        }
    }
}

fn other_result_type(v: &mut Vectors) -> Value {
    let floats = v.float_type();
    let integers = floats.with_scalar(&I32);
    match v.w.pick(&["fptosi.sat", "fptoui.sat", "ldexp", "scmp", "ucmp"]) {
        name @ ("scmp" | "ucmp") if v.major >= 20 => {
            let [left, right] = v.operands(&integers);
            v.w.intrinsic(&integers, name, &[&integers, &integers], &[&left, &right])
        }
        name @ ("fptosi.sat" | "fptoui.sat") => {
            let value = v.operand(&floats);
            v.w.intrinsic(&integers, name, &[&integers, &floats], &[&value])
        }
        _ => {
            let (value, exponent) = (v.operand(&floats), v.small_integers(&integers, 7));
            v.w.intrinsic(&floats, "ldexp", &[&floats, &integers], &[&value, &exponent])
        }
    }
}

fn struct_result(v: &mut Vectors) -> Value {
    let pair = if v.w.one_in(4) {
        // x86 code generation fails on `frexp` of most other vectors.
        let floats = Type::Float.vector(4);
        let (value, exponents) = (v.small_floats(&floats), floats.with_scalar(&I32));
        let result = Type::Struct(vec![floats.clone(), exponents.clone()]);
        v.w.intrinsic(&result, "frexp", &[&floats, &exponents], &[&value])
    } else {
        let ty = v.native_integer_type();
        let [left, right] = v.operands(&ty);
        let name = v.w.pick(&["sadd", "uadd", "ssub", "usub", "smul", "umul"]);
        let result = Type::Struct(vec![ty.clone(), ty.with_scalar(&BOOL)]);
        v.w.intrinsic(&result, &format!("{name}.with.overflow"), &[&ty], &[&left, &right])
    };
    if v.w.rng.bool() {
        v.w.show(&pair);
    }
    let field = v.w.rng.usize(..2);
    v.w.member(&pair, field)
}

const INTEGER_REDUCTIONS: [&str; 9] =
    ["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"];

fn integer_reduction(v: &mut Vectors) -> Value {
    let ty = v.integer_type();
    let (value, name) = (v.operand(&ty), v.w.pick(&INTEGER_REDUCTIONS));
    v.w.intrinsic(ty.scalar(), &format!("vector.reduce.{name}"), &[&ty], &[&value])
}

fn float_reduction(v: &mut Vectors) -> Value {
    let ty = v.float_type();
    let (value, start) = (v.operand(&ty), v.operand(ty.scalar()));
    let operation = v.w.pick(&["fadd", "fmul", "fmin", "fmax", "fminimum", "fmaximum"]);
    let name = format!("vector.reduce.{operation}");
    if let "fadd" | "fmul" = operation {
        return v.w.intrinsic(ty.scalar(), &name, &[&ty], &[&start, &value]);
    }
    let extremum = v.w.intrinsic(ty.scalar(), &name, &[&ty], &[&value]);
    v.w.binary_with("fadd", &extremum, 0)
}

fn lane_mover(v: &mut Vectors) -> Value {
    // Older code generators move lanes only in vectors that fill a register.
    let ty = if v.major >= 22 { v.native_type() } else { v.w.pick(&[I32, Type::Float]).vector(4) };
    let (lanes, double) = (ty.count(), ty.scalar().vector(2 * ty.count()));
    let [left, right] = v.operands(&ty);
    let half = Type::Int(64).value(v.w.pick(&[0, lanes]));
    match v.w.rng.u8(..8) {
        0 => {
            let offset = v.w.rng.i64(-(lanes as i64)..lanes as i64);
            v.w.same_type_intrinsic(
                "experimental.vector.splice",
                &[&left, &right, &I32.number(offset)],
            )
        }
        1 => {
            v.w.intrinsic(&double, "experimental.vector.interleave2", &[&double], &[&left, &right])
        }
        2 => {
            let (whole, halves) = (v.operand(&double), Type::Struct(vec![ty.clone(), ty]));
            let pair =
                v.w.intrinsic(&halves, "experimental.vector.deinterleave2", &[&double], &[&whole]);
            let field = v.w.rng.usize(..2);
            v.w.member(&pair, field)
        }
        3 => {
            let whole = v.operand(&double);
            v.w.intrinsic(&double, "vector.insert", &[&double, &ty], &[&whole, &left, &half])
        }
        4 => {
            let whole = v.operand(&double);
            v.w.intrinsic(&ty, "vector.extract", &[&ty, &double], &[&whole, &half])
        }
        5 => {
            let integers = ty.with_scalar(&I32);
            v.w.intrinsic(&integers, "experimental.stepvector", &[&integers], &[])
        }
        6 if v.major >= 20 && lanes.is_power_of_two() && lanes > 1 => {
            let mask = v.mask_for(&ty);
            v.w.same_type_intrinsic("experimental.vector.compress", &[&left, &mask, &right])
        }
        _ => v.w.same_type_intrinsic("experimental.vector.reverse", &[&left]),
    }
}

/// The mask and length of a `llvm.vp.*` call, and the lanes that they enable together.
pub struct Predicate {
    pub mask: Value,
    pub length: Value,
    pub enabled: Value,
}

impl Predicate {
    pub fn new(v: &mut Vectors, ty: &Type) -> Self {
        let lanes = ty.count();
        let (mask, count) = (v.mask_for(ty), v.w.rng.usize(..=lanes));
        let length = v.w.index(count);
        let below = mask.ty.constant((0..lanes).map(|lane| BOOL.value(lane < count)));
        let enabled = v.w.binary("and", &mask, &below);
        Self { mask, length, enabled }
    }
}

fn predicated(v: &mut Vectors) -> Value {
    let ty = v.native_type();
    let Predicate { mask, length, enabled } = Predicate::new(v, &ty);
    let [left, mut right] = v.operands(&ty);
    if !ty.is_float() && v.w.one_in(3) {
        let (start, name) = (v.operand(ty.scalar()), v.w.pick(&INTEGER_REDUCTIONS));
        return v.w.intrinsic(
            ty.scalar(),
            &format!("vp.reduce.{name}"),
            &[&ty],
            &[&start, &left, &mask, &length],
        );
    }
    let names = if ty.is_float() {
        ["fadd", "fsub", "fmul", "fdiv"]
    } else {
        ["add", "xor", "udiv", "srem"]
    };
    let name = v.w.pick(&names);
    if let "udiv" | "srem" = name {
        // A disabled lane may divide by zero.
        let divisor = v.divisor(&ty);
        right = v.w.select(&enabled, &divisor, &ty.number(0));
    }
    let partly_poison =
        v.w.same_type_intrinsic(&format!("vp.{name}"), &[&left, &right, &mask, &length]);
    v.w.select(&enabled, &partly_poison, &left)
}
