//! The functions of OpenCL that stand for operations, known by their mangled names.

use super::{Conversion, Hint, Intrinsic, Quantifier};
use crate::ir::{Type, Value};

/// Splits `_Z6vload4mPKf` into the name `vload4` and the codes of its parameters.
pub fn demangle(symbol: &str) -> Option<(&str, &str)> {
    let mangled = symbol.strip_prefix("_Z")?;
    let (length, rest) = mangled.split_at(mangled.find(|c: char| !c.is_ascii_digit())?);
    rest.split_at_checked(length.parse().ok()?)
}

/// The inverse of [`demangle`].
pub fn symbol_of(name: &str, codes: &str) -> String {
    format!("_Z{}{name}{codes}", name.len())
}

/// The symbol of a function that takes `arguments`, with signed integers and a pointer to `pointee`. No
/// vector or pointer may occur twice. None if OpenCL C lacks one of the types.
pub fn mangle(name: &str, arguments: &[Value], pointee: Option<Type>) -> Option<String> {
    fn code(ty: Type, pointee: Option<Type>) -> Option<String> {
        if let Some(lanes) = ty.lanes() {
            return Some(format!("Dv{lanes}_{}", code(ty.element(), None)?));
        }
        if ty.is_pointer() {
            let space = format!("AS{}", ty.address_space());
            let space =
                if space == "AS0" { String::new() } else { format!("U{}{space}", space.len()) };
            return Some(format!("P{space}{}", code(pointee?, None)?));
        }
        #[rustfmt::skip]
        let name = match (ty.integer_bits(), ty.float_bits().filter(|_| !ty.is_bfloat())) {
            (Some(8), _) => "char", (Some(16), _) => "short", (Some(32), _) => "int", (Some(64), _) => "long",
            (_, Some(16)) => "half", (_, Some(32)) => "float", (_, Some(64)) => "double",
            _ => return None,
        };
        Some(OPENCL_TYPES.iter().find(|row| row.0 == name)?.1[0].to_owned())
    }
    let codes: Option<String> = arguments.iter().map(|it| code(it.ty(), pointee)).collect();
    Some(symbol_of(name, &codes?))
}

/// Whether the first parameter is an unsigned integer, or a vector of such, or points at one.
pub fn is_unsigned(codes: &str) -> bool {
    let unqualified = codes.split_once("_Atomic").map_or(codes, |(_, rest)| rest);
    let is_qualifier = |c: char| "PUASVK".contains(c) || c.is_ascii_digit();
    let lane = mangled_lane(unqualified.trim_start_matches(is_qualifier));
    OPENCL_TYPES.iter().any(|(name, codes)| name.starts_with('u') && lane.starts_with(codes[0]))
}

/// SPIR-V's `OpAll` or `OpAny` on bools, as a function.
pub fn spirv_test_name(quantifier: Quantifier, lanes: u64) -> String {
    let name = if quantifier == Quantifier::All { "__spirv_All" } else { "__spirv_Any" };
    symbol_of(name, &format!("Dv{lanes}_b"))
}

/// OpenCL C's `all` and `any`, which test sign bits.
pub fn opencl_test(name: &str) -> Option<Quantifier> {
    mangled_test(name, "_Z3all", "_Z3any", &["c", "a", "s", "i", "l"])
}

/// SPIR-V's own `OpAll` and `OpAny` as functions, which take bools, or bytes that stand for them.
pub fn spirv_test(name: &str) -> Option<Quantifier> {
    mangled_test(name, "_Z11__spirv_All", "_Z11__spirv_Any", &["b", "c", "a", "h"])
}

fn mangled_test(name: &str, all: &str, any: &str, lane_codes: &[&str]) -> Option<Quantifier> {
    let (quantifier, parameter) = match name.strip_prefix(all) {
        Some(parameter) => (Quantifier::All, parameter),
        None => (Quantifier::Any, name.strip_prefix(any)?),
    };
    lane_codes.contains(&mangled_lane(parameter)).then_some(quantifier)
}

/// The `i` of `Dv4_i`, or a scalar's own code.
fn mangled_lane(parameter: &str) -> &str {
    let vector = parameter.strip_prefix("Dv").and_then(|vector| vector.split_once('_'));
    vector.map_or(parameter, |(_, lane)| lane)
}

/// OpenCL C's scalar types, each with its mangled codes.
#[rustfmt::skip]
const OPENCL_TYPES: [(&str, &[&str]); 11] = [
    ("char", &["c", "a"]), ("uchar", &["h"]), ("short", &["s"]), ("ushort", &["t"]),
    ("int", &["i"]), ("uint", &["j"]), ("long", &["l"]), ("ulong", &["m"]),
    ("half", &["Dh", "DF16_"]), ("float", &["f"]), ("double", &["d"]),
];

/// The conversions of OpenCL C that the back end gets wrong. One that changes no bit is invalid there,
/// and between integers it picks the sign by the type of the result.
pub(super) fn faulty_conversion(name: &str) -> Option<Intrinsic> {
    let (from, to, saturates) = conversion(name)?;
    let is_integer =
        |ty: &str| ["char", "short", "int", "long"].contains(&ty.trim_start_matches('u'));
    let [is_from_signed, is_to_signed] = [from, to].map(|ty| !ty.starts_with('u'));
    if from == to {
        return Some(Intrinsic::Hint(Hint::Operand));
    }
    (is_integer(from) && is_integer(to)).then_some(Intrinsic::Conversion(Conversion {
        is_from_signed,
        is_to_signed,
        saturates,
    }))
}

/// Reads `_Z17convert_uint2_satDv2_i` as from `int`, to `uint`, and saturating.
fn conversion(name: &str) -> Option<(&str, &str, bool)> {
    let (function, parameter) = demangle(name)?;
    let to = function.strip_prefix("convert_")?.split(|c: char| !c.is_ascii_lowercase()).next()?;
    let code = mangled_lane(parameter);
    let (from, _) = OPENCL_TYPES.iter().find(|(_, codes)| codes.contains(&code))?;
    Some((from, to, function.contains("_sat")))
}
