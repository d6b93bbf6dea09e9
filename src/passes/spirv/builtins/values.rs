//! Builtins that give a value and touch no memory.

use super::Call;
use crate::ir::intrinsics::{is_unsigned, mangle};
use crate::ir::{Editor, Function, Inst, Opcode, Value};
use crate::rewrite::formula::Formula;

/// SPIR-V has no `ldexp` of a vector by one exponent.
pub fn with_exponent_for_each_lane(call: &Call) -> Option<Value> {
    let [x, exponent] = call.arguments[..] else { return None };
    let fits = mangle(call.name, &[x], None).is_some() && exponent.ty().integer_bits() == Some(32);
    let lanes = x.ty().lanes().filter(|_| fits)?;
    call.compute(call.name, &[x, call.builder().vector(&vec![exponent; lanes])])
}

/// Of the conversions to floats, the back end knows only `convert_float`.
pub fn to_half_or_double(call: &Call) -> Option<Value> {
    let mut words = call.name.split('_').skip(1);
    let (to, rounding) = (words.next()?, words.next().unwrap_or("rte"));
    let (&[x], ty) = (&call.arguments[..], call.inst.ty()) else { return None };
    let is_missing = to.starts_with("half") || to.starts_with("double");
    let fits =
        x.ty().scalar().is_number() && ty.scalar().is_float() && x.ty().lanes() == ty.lanes();
    let [from_bits, to_bits] = [x.ty(), ty].map(|ty| ty.scalar().float_bits());
    (is_missing && fits && from_bits != to_bits).then_some(())?;
    let is_wider = from_bits.or(x.ty().scalar().integer_bits()) < to_bits;
    let (cast, instruction) = match (x.ty().scalar().is_float(), is_unsigned(call.codes)) {
        (true, _) => (if is_wider { Opcode::FpExt } else { Opcode::FpTrunc }, "FConvert"),
        (false, true) => (Opcode::UiToFp, "ConvertUToF"),
        (false, false) => (Opcode::SiToFp, "ConvertSToF"),
    };
    // A wider float holds every value exactly.
    if is_wider || rounding == "rte" {
        return Some(call.term(x).cast(cast, ty).value);
    }
    call.compute(&format!("__spirv_{instruction}_R{to}_{rounding}"), &[x])
}

/// SPIR-V numbers the types of an image's channels from 0, and the back end hands that number on.
/// The Khronos translator does not, so a number that is OpenCL's already stays.
pub fn renumber(editor: &Editor, query: Function, calls: &[Inst]) {
    const RENUMBERED: &str = "spirv-renumbered";
    const CLK_SNORM_INT8: i64 = 0x10D0;
    if query.attribute(RENUMBERED).is_some() || query.return_type() != editor.module.int(32) {
        return;
    }
    editor.set_attribute(query, RENUMBERED);
    for &call in calls {
        let formula = Formula::before(editor, call);
        let number = formula.term(*formula.builder.copy_of(call));
        editor.replace(
            call,
            number.ult(CLK_SNORM_INT8).select(number + CLK_SNORM_INT8, number).value,
        );
    }
}
