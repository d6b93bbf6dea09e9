//! Computes on the bits of a mask in `i32`, since shaders have no `i4`.
//!
//! The cast of the mask becomes the truncation of a wide integer. Then each user of such a
//! truncation is done wide and truncated in turn, until the truncations have no users left.

use crate::analysis::quantifiers::mask_behind;
use crate::ir::intrinsics::{Intrinsic, Math};
use crate::ir::{Builder, Compare, Constant, Editor, Inst, Map, Opcode, Type, Value};
use crate::rewrite::memory::replace_with_lanes;

/// Whether a bitcast goes between a vector of bools and an integer.
pub fn converts_mask(cast: Inst) -> bool {
    let is_mask = |ty: Type| ty.is_vector() && ty.element().is_bool();
    let (from, to) = (cast.operand(0).ty(), cast.ty());
    (is_mask(from) && to.is_integer()) || (from.is_integer() && is_mask(to))
}

/// Removes a bitcast for which [`converts_mask`] holds, if the mask has at most 64 lanes.
pub fn widen(editor: &Editor, cast: Inst) {
    let bits = editor.layout.bits(cast.ty()) as u32;
    if bits > 64 || !cast.is_used() {
        return editor.erase_if_unused(*cast);
    }
    let wide = editor.module.int(if bits <= 32 { 32 } else { 64 });
    let mut widener =
        Widener { editor, bits, wide, wide_forms: Map::default(), pending: Vec::new() };
    widener.rewrite(cast);
    while let Some(narrow) = widener.pending.pop() {
        for user in narrow.users().filter_map(Value::as_inst).collect::<Vec<_>>() {
            if !user.is_erased() {
                widener.rewrite(user);
            }
        }
    }
}

struct Widener<'e> {
    editor: &'e Editor,
    bits: u32,
    wide: Type,
    /// For each truncation that was made here, its operand, whose high bits are zero.
    wide_forms: Map<Value, Value>,
    pending: Vec<Value>,
}

impl Widener<'_> {
    fn low_bits(&self, builder: &Builder, value: Value) -> Value {
        builder.binary_const(Opcode::And, value, (u64::MAX >> (64 - self.bits)) as i64)
    }

    fn unsigned(&self, builder: &Builder, narrow: Value) -> Value {
        match (self.wide_forms.get(&narrow), narrow.as_op(Opcode::Trunc)) {
            (Some(&wide), _) => wide,
            (_, Some(truncation)) => self
                .low_bits(builder, builder.resize(Opcode::ZExt, truncation.operand(0), self.wide)),
            _ => builder.cast(Opcode::ZExt, narrow, self.wide),
        }
    }

    fn signed(&self, builder: &Builder, narrow: Value) -> Value {
        let spare = i64::from(self.wide.integer_bits().unwrap_or(self.bits) - self.bits);
        builder.binary_const(
            Opcode::AShr,
            builder.binary_const(Opcode::Shl, self.unsigned(builder, narrow), spare),
            spare,
        )
    }

    /// Has `wide` stand for a narrow instruction.
    fn define(&mut self, builder: &Builder, inst: Inst, wide: Value) {
        let narrow = builder.cast(Opcode::Trunc, wide, inst.ty());
        self.editor.replace(inst, narrow);
        if narrow != wide && narrow.as_inst().is_some() {
            self.wide_forms.insert(narrow, wide);
            self.pending.push(narrow);
        }
    }

    fn rewrite(&mut self, inst: Inst) {
        use Opcode::*;
        let (editor, opcode) = (self.editor, inst.opcode());
        let builder = &editor.before(inst);
        let unsigned = |index| self.unsigned(builder, inst.operand(index));
        let signed = |index| self.signed(builder, inst.operand(index));
        let wide = match opcode {
            BitCast => match mask_behind(*inst) {
                Some(mask) => self.join(builder, mask),
                None if converts_mask(inst) => return self.take_apart(builder, inst, unsigned(0)),
                None => return,
            },
            And | Or | Xor | LShr | UDiv | URem => builder.binary(opcode, unsigned(0), unsigned(1)),
            Add | Sub | Mul | Shl => {
                self.low_bits(builder, builder.binary(opcode, unsigned(0), unsigned(1)))
            }
            AShr => self.low_bits(builder, builder.binary(opcode, signed(0), unsigned(1))),
            SDiv | SRem => self.low_bits(builder, builder.binary(opcode, signed(0), signed(1))),
            Select if self.bits > 1 => builder.select(inst.operand(0), unsigned(1), unsigned(2)),
            Freeze => self.low_bits(builder, builder.freeze(unsigned(0))),
            Phi => return self.merge(builder, inst),
            Call => match self.count_bits(builder, inst) {
                Some(count) => count,
                None => return,
            },
            ICmp => {
                let predicate = inst.predicate().expect("a comparison has one");
                let operand: &dyn Fn(usize) -> Value =
                    if predicate.is_signed() { &signed } else { &unsigned };
                return editor.replace(inst, builder.compare(predicate, operand(0), operand(1)));
            }
            ZExt | Trunc => {
                return editor.replace(inst, builder.resize(ZExt, unsigned(0), inst.ty()));
            }
            SExt => return editor.replace(inst, builder.resize(SExt, signed(0), inst.ty())),
            UiToFp => return editor.replace(inst, builder.cast(opcode, unsigned(0), inst.ty())),
            SiToFp => return editor.replace(inst, builder.cast(opcode, signed(0), inst.ty())),
            Switch => return editor.widen_switch(inst, unsigned(0)),
            _ => return,
        };
        self.define(builder, inst, wide);
    }

    fn bit_of(&self, lane: usize) -> i64 {
        if self.editor.layout.is_big_endian() {
            i64::from(self.bits) - 1 - lane as i64
        } else {
            lane as i64
        }
    }

    fn join(&self, builder: &Builder, mask: Value) -> Value {
        let bit = |(lane, is_set)| {
            builder.select(
                is_set,
                Constant::int(self.wide, 1 << self.bit_of(lane)),
                Constant::zero(self.wide),
            )
        };
        let bits = builder.lanes(mask).into_iter().enumerate().map(bit);
        bits.reduce(|low, high| builder.binary(Opcode::Or, low, high)).expect("a mask has a lane")
    }

    fn take_apart(&self, builder: &Builder, cast: Inst, bits: Value) {
        let is_set = |lane| {
            builder.compare_const(
                Compare::NE,
                builder.binary_const(Opcode::And, bits, 1 << self.bit_of(lane)),
                0,
            )
        };
        replace_with_lanes(builder, cast, &(0..self.bits as usize).map(is_set).collect::<Vec<_>>());
    }

    fn merge(&mut self, builder: &Builder, phi: Inst) {
        let Some(after) = self.editor.point_after(*phi) else { return };
        let wide = builder.phi(self.wide);
        self.editor
            .fill_phis(phi, &[wide], |builder, edge| [self.unsigned(builder, phi.operand(edge))]);
        self.define(&self.editor.before(after), phi, *wide);
    }

    fn count_bits(&self, builder: &Builder, call: Inst) -> Option<Value> {
        use Math::*;
        let Intrinsic::LaneWise(Some(
            name @ (CountOnes | TrailingZeros | LeadingZeros | BitReverse),
        )) = self.editor.intrinsic(call)?
        else {
            return None;
        };
        let (value, spare) = (
            self.unsigned(builder, call.operand(0)),
            i64::from(self.wide.integer_bits()? - self.bits),
        );
        Some(match name {
            // A bit just past the mask stops the count at its width.
            TrailingZeros => builder.math(
                name,
                &[builder.binary_const(Opcode::Or, value, 1 << self.bits), builder.bool(false)],
            ),
            LeadingZeros => builder.binary_const(
                Opcode::Sub,
                builder.math(name, &[value, builder.bool(false)]),
                spare,
            ),
            BitReverse => builder.binary_const(Opcode::LShr, builder.math(name, &[value]), spare),
            _ => builder.math(name, &[value]),
        })
    }
}
