//! Intrinsics that only move lanes.

use super::Expansion;
use crate::ir::intrinsics::Move;
use crate::ir::{Builder, Constant, Inst, Opcode, Value};

pub fn expand(builder: &Builder, inst: Inst, movement: Move) -> Expansion {
    let lanes = |index| builder.lanes(inst.operand(index));
    let count = inst.ty().member_count() as usize;
    let immediate = |index| inst.operand(index).as_signed().unwrap_or(0);
    let window = |start: i64| {
        let picks = (0..count as i64)
            .map(|lane| usize::try_from(start + lane).ok().filter(|&lane| lane < 2 * count));
        Expansion::Value(builder.shuffle(inst.operand(0), inst.operand(1), picks))
    };
    match movement {
        Move::Reverse => Expansion::Value(builder.swizzle(inst.operand(0), (0..count).rev())),
        Move::Splice if immediate(2) >= 0 => window(immediate(2)),
        Move::Splice => window(count as i64 + immediate(2)),
        Move::SpliceRight => window(count as i64 - immediate(2)),
        Move::Extract => Expansion::Value(
            builder.swizzle(inst.operand(0), (immediate(1) as usize..).take(count)),
        ),
        Move::Insert => {
            let (mut whole, part) = (lanes(0), lanes(1));
            whole[immediate(2) as usize..][..part.len()].copy_from_slice(&part);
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
