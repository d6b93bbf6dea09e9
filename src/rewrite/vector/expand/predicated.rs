//! `llvm.vp.*`. A lane is off if its mask is false or it lies past the vector length. Its result is
//! then poison, so most operations can simply run on every lane.

use super::Expansion;
use super::across::{combine, first_true, lane_truth};
use super::masked::{LaneAccess, Spacing};
use crate::analysis::quantifiers::Truth;
use crate::ir::intrinsics::Math;
use crate::ir::intrinsics::{Nan, Overload, Predicated};
use crate::ir::{Builder, Compare, Constant, Inst, Opcode, Outcome, Refusal, Type, Value};

fn enabled_lanes(builder: &Builder, mask: Value, length: Value) -> Vec<Value> {
    let is_on = |(at, lane)| {
        builder.select(builder.compare_const(Compare::UGT, length, at), lane, builder.bool(false))
    };
    let lanes: Vec<Value> = (0..).zip(builder.lanes(mask)).map(is_on).collect();
    lanes.iter().for_each(|&lane| builder.editor.erase_if_unused(lane));
    lanes
}

pub fn expand(builder: &Builder, inst: Inst, predicated: Predicated) -> Outcome<Expansion> {
    let arguments: Vec<Value> = inst.arguments().collect();
    let (operands, [mask, length]) = arguments
        .split_last_chunk()
        .map(|(operands, last)| (operands, *last))
        .expect("a mask and a length");
    let enabled = || enabled_lanes(builder, mask, length);
    let ty = inst.ty();
    let picks = |pick: &dyn Fn(i64) -> Value| {
        Expansion::Lanes((0..ty.member_count() as i64).map(pick).collect())
    };
    Ok(match predicated {
        Predicated::Instruction(opcode) => {
            Expansion::Value(instruction(builder, inst, opcode, operands, enabled)?)
        }
        Predicated::Call(name, overload) => {
            let overloads = [ty, operands[0].ty()];
            let overloads =
                if overload == Overload::Operand { &overloads[1..] } else { &overloads };
            Expansion::Value(*builder.intrinsic(name, overloads, ty, operands))
        }
        Predicated::Select => {
            Expansion::Value(builder.select(arguments[0], arguments[1], arguments[2]))
        }
        Predicated::Splat => picks(&|_| operands[0]),
        Predicated::Merge => {
            let condition = builder.vector(&enabled_lanes(builder, arguments[0], length));
            Expansion::Value(builder.select(condition, arguments[1], arguments[2]))
        }
        Predicated::Reduce(how) => {
            let lanes = builder.lanes(operands[1]).into_iter().zip(enabled());
            Expansion::Value(lanes.fold(operands[0], |sum, (lane, is_on)| {
                builder.select(is_on, combine(builder, how, sum, lane), sum)
            }))
        }
        Predicated::Load => Expansion::Lanes(load(builder, inst, ty, &enabled())?),
        Predicated::LoadSome => {
            let loaded = builder.math(Math::UMin, &[length, builder.i32(1)]);
            let lanes = load(builder, inst, ty.member(0), &enabled_lanes(builder, mask, loaded))?;
            Expansion::Fields(vec![builder.vector(&lanes), loaded])
        }
        Predicated::Store => lane_access(builder, inst, operands[0].ty(), 1, &enabled())?
            .store(builder, &builder.lanes(operands[0])),
        Predicated::Reverse => picks(&|lane| {
            builder.extract_at(operands[0], builder.binary_const(Opcode::Sub, length, lane + 1))
        }),
        Predicated::Splice => {
            let (offset, first_length) = (
                operands[2].as_signed().ok_or_else(|| {
                    Refusal::new(*inst, "the offset of the splice is not a constant")
                })?,
                arguments[4],
            );
            picks(&|lane| {
                let at = if offset < 0 {
                    builder.binary_const(Opcode::Add, first_length, offset + lane)
                } else {
                    builder.i32(offset + lane)
                };
                let second =
                    builder.extract_at(operands[1], builder.binary(Opcode::Sub, at, first_length));
                builder.select(
                    builder.compare(Compare::ULT, at, first_length),
                    builder.extract_at(operands[0], at),
                    second,
                )
            })
        }
        Predicated::TrailingZeros => {
            let is_set = |(lane, is_on)| {
                builder.select(
                    is_on,
                    lane_truth(builder, lane, Truth::NotZero(Nan::True)),
                    builder.bool(false),
                )
            };
            let set: Vec<Value> =
                builder.lanes(operands[0]).into_iter().zip(enabled()).map(is_set).collect();
            Expansion::Value(first_true(
                builder,
                &set,
                ty,
                builder.resize(Opcode::ZExt, length, ty),
            ))
        }
    })
}

fn instruction(
    builder: &Builder,
    inst: Inst,
    opcode: Opcode,
    operands: &[Value],
    enabled: impl Fn() -> Vec<Value>,
) -> Outcome<Value> {
    Ok(match opcode {
        Opcode::FNeg => builder.negate_float(operands[0]),
        Opcode::ICmp | Opcode::FCmp => {
            let predicate = Compare::parse(&operands[2].metadata_text(), operands[0].ty());
            builder.compare(
                predicate
                    .ok_or_else(|| Refusal::new(*inst, "the comparison has no such predicate"))?,
                operands[0],
                operands[1],
            )
        }
        _ if opcode.is_cast() => builder.cast(opcode, operands[0], inst.ty()),
        _ if opcode.can_trap() => {
            let divisor = builder.select(
                builder.vector(&enabled()),
                operands[1],
                Constant::int(inst.ty(), 1),
            );
            builder.binary(opcode, operands[0], divisor)
        }
        _ => builder.binary(opcode, operands[0], operands[1]),
    })
}

fn load(builder: &Builder, inst: Inst, vector: Type, enabled: &[Value]) -> Outcome<Vec<Value>> {
    Ok(lane_access(builder, inst, vector, 0, enabled)?
        .load(builder, &vec![Constant::poison(vector.element()); enabled.len()]))
}

fn lane_access(
    builder: &Builder,
    inst: Inst,
    vector: Type,
    pointer: usize,
    enabled: &[Value],
) -> Outcome<LaneAccess> {
    let after_pointer = inst.operand(pointer + 1);
    let spacing = if after_pointer.ty().is_integer() {
        Spacing::Strided(after_pointer)
    } else {
        Spacing::Packed
    };
    let alignment = inst
        .argument_alignment(pointer)
        .unwrap_or_else(|| builder.editor.layout.alignment(vector.element()));
    LaneAccess::new(
        builder,
        inst,
        vector.element(),
        (inst.operand(pointer), alignment),
        spacing,
        enabled,
    )
}
