//! `expand-mulh`: computes the high half of a 64-bit product from 32-bit pieces.
//!
//! ```llvm
//! %wide = mul i128 %a.zext, %b.zext
//! %shifted = lshr i128 %wide, 64
//! %high = trunc i128 %shifted to i64
//! ```
//!
//! becomes four 64-bit multiplies of halves, as do `llvm.umul.with.overflow.i64` and its signed twin.
//! Afterwards no `i128` multiply of widened 64-bit values is left. A true 128-bit multiply stays.
//! This is `legalize-integers` for those products and the code around them, on any target.

use crate::ir::intrinsics::{Intrinsic, Math};
use crate::ir::{Editor, Filter, Function, Inst, Opcode, Pass, Reason, Value};
use crate::rewrite::{integer, operation};

const TOO_WIDE: Reason = Reason { name: "TooWide", text: "an operand may need more than 64 bits" };

const CANDIDATES: Filter = Filter::of(&[Opcode::Mul]).or(Filter::AGGREGATES);

pub fn run(pass: &mut Pass) {
    pass.edit_functions(
        |editor, function| {
            function
                .instructions(CANDIDATES)
                .any(|inst| is_wide_product(inst) || is_checked_product(editor, inst))
        },
        expand_in,
    );
}

fn expand_in(editor: &Editor, function: Function) {
    let mut products = Vec::new();
    for inst in editor.instructions_in_order(function, CANDIDATES) {
        match is_wide_product(inst) {
            true if inst.operands().all(fits_64_bits) => products.push(inst),
            true => editor.remark(inst, "i128 multiply kept", TOO_WIDE),
            false if is_checked_product(editor, inst) => operation::expand(editor, inst),
            false => {}
        }
    }
    integer::rewrite_only(editor, &integer::connected(&products, 128, reads_halves));
}

fn is_wide_product(inst: Inst) -> bool {
    inst.opcode() == Opcode::Mul && inst.ty().scalar().integer_bits() == Some(128)
}

fn is_checked_product(editor: &Editor, inst: Inst) -> bool {
    matches!(
        editor.intrinsic(inst),
        Some(Intrinsic::LaneWise(Some(Math::UMulOverflow | Math::SMulOverflow)))
    ) && inst.operand(0).ty().scalar().integer_bits() == Some(64)
}

/// Whether an instruction beside a product is cheap to compute from halves.
fn reads_halves(inst: Inst) -> bool {
    use Opcode::*;
    match inst.opcode() {
        ZExt | SExt | Trunc | ICmp | Add | Sub | And | Or | Xor => true,
        Shl | LShr | AShr => inst.operand(1).is_constant(),
        _ => false,
    }
}

/// Whether an `i128` is the extension of 64 bits.
fn fits_64_bits(wide: Value) -> bool {
    let constant = |index| wide.operand(index).splat_value();
    match wide.operator() {
        Some(Opcode::ZExt | Opcode::SExt) => {
            wide.operand(0).ty().scalar().integer_bits() <= Some(64)
        }
        Some(Opcode::And) => constant(1).is_some_and(Value::fits_unsigned),
        Some(Opcode::LShr | Opcode::AShr) => constant(1).and_then(Value::as_unsigned) >= Some(64),
        None if wide.is_constant() => {
            let count = wide.ty().lanes().unwrap_or(1);
            let lanes = || (0..count).map(|lane| wide.constant_lane_or_self(lane).unwrap_or(wide));
            lanes().all(Value::fits_unsigned) || lanes().all(|lane| lane.as_signed().is_some())
        }
        _ => false,
    }
}
