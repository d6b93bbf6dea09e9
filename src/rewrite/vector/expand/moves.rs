//! Intrinsics that only move lanes.

use super::Expansion;
use crate::ir::intrinsics::Move;
use crate::ir::{Builder, Constant, Inst, Opcode, Value};

pub fn expand(builder: &Builder, inst: Inst, movement: Move) -> Expansion {
    let lanes = |index| builder.lanes(inst.operand(index));
    let count = inst.ty().member_count() as usize;
    let position =
        |index| inst.operand(index).as_unsigned().expect("the verifier wants a constant") as usize;
    match movement {
        Move::Reverse => Expansion::Value(builder.swizzle(inst.operand(0), (0..count).rev())),
        Move::Splice => splice(
            builder,
            inst,
            match inst.operand(2).as_signed() {
                Some(offset @ ..0) => builder.i32(count as i64 + offset),
                _ => inst.operand(2),
            },
        ),
        Move::SpliceRight => splice(
            builder,
            inst,
            builder.binary(Opcode::Sub, builder.i32(count as i64), inst.operand(2)),
        ),
        Move::Extract => {
            Expansion::Value(builder.swizzle(inst.operand(0), (position(1)..).take(count)))
        }
        Move::Insert => {
            let (mut whole, part) = (lanes(0), lanes(1));
            whole[position(2)..][..part.len()].copy_from_slice(&part);
            Expansion::Value(builder.vector(&whole))
        }
        Move::Interleave => {
            let parts: Vec<Vec<Value>> = (0..inst.argument_count()).map(lanes).collect();
            Expansion::Value(builder.vector(
                &(0..count).map(|at| parts[at % parts.len()][at / parts.len()]).collect::<Vec<_>>(),
            ))
        }
        Move::Deinterleave => {
            let total = inst.operand(0).ty().member_count() as usize;
            Expansion::Fields(
                (0..count)
                    .map(|first| builder.swizzle(inst.operand(0), (first..total).step_by(count)))
                    .collect(),
            )
        }
        Move::Step => Expansion::Lanes(
            (0..count as i64).map(|lane| Constant::int(inst.ty().element(), lane)).collect(),
        ),
        Move::Compress => {
            let (mut result, mut next) = (inst.operand(2), builder.i32(0));
            for (lane, is_active) in lanes(0).into_iter().zip(lanes(1)) {
                let kept = builder.select(is_active, lane, builder.extract_at(result, next));
                result = builder.insert_at(result, kept, next);
                next = builder.binary(
                    Opcode::Add,
                    next,
                    builder.cast(Opcode::ZExt, is_active, next.ty()),
                );
            }
            builder.editor.erase_if_unused(next);
            Expansion::Value(result)
        }
    }
}

/// The lanes from `start` of two vectors laid end to end.
fn splice(builder: &Builder, inst: Inst, start: Value) -> Expansion {
    let count = inst.ty().member_count() as usize;
    let both = |picks: std::ops::Range<usize>| {
        let picks = picks.map(|lane| (lane < 2 * count).then_some(lane));
        builder.shuffle(inst.operand(0), inst.operand(1), picks)
    };
    if let Some(start) = start.as_unsigned() {
        return Expansion::Value(both(start as usize..start as usize + count));
    }
    let all = both(0..2 * count);
    let lane = |at| builder.extract_at(all, builder.binary_const(Opcode::Add, start, at));
    Expansion::Lanes((0..count as i64).map(lane).collect())
}
