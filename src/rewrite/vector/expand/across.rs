//! Reductions, tests and searches over the lanes of a vector.

use super::Expansion;
use crate::analysis::quantifiers::{Test, Truth};
use crate::ir::intrinsics::Math;
use crate::ir::intrinsics::{Combine, Nan, Search};
use crate::ir::{Builder, Compare, Constant, Inst, Opcode, Type, Value};

pub fn combine(builder: &Builder, how: Combine, left: Value, right: Value) -> Value {
    match how {
        Combine::Binary(opcode) => builder.binary(opcode, left, right),
        Combine::Call(name) => builder.math(name, &[left, right]),
    }
}

/// From left to right, which is the order that floating point requires and suits the rest too.
pub fn fold(builder: &Builder, how: Combine, values: impl IntoIterator<Item = Value>) -> Value {
    values
        .into_iter()
        .reduce(|left, right| combine(builder, how, left, right))
        .expect("a vector has a lane")
}

pub fn reduce(builder: &Builder, inst: Inst, how: Combine) -> Expansion {
    let values: Vec<Value> =
        inst.arguments().flat_map(|argument| builder.lanes(argument)).collect();
    Expansion::Value(fold(builder, how, values))
}

/// Whether a scalar, or each lane of a vector, is true.
pub fn lane_truth(builder: &Builder, value: Value, truth: Truth) -> Value {
    let (lane, zero) = (value.ty().scalar(), Constant::zero(value.ty()));
    match truth {
        _ if lane.is_bool() => value,
        Truth::Negative => builder.compare(Compare::SLT, value, zero),
        Truth::LowBit => {
            builder.compare(Compare::NE, builder.binary_const(Opcode::And, value, 1), zero)
        }
        Truth::NotZero(_) if lane.is_integer() => builder.compare(Compare::NE, value, zero),
        Truth::NotZero(Nan::True) => builder.compare(Compare::UNE, value, zero),
        Truth::NotZero(Nan::False) => builder.compare(Compare::ONE, value, zero),
    }
}

/// A test, lane by lane.
pub fn quantify(builder: &Builder, test: Test) -> Value {
    let truths: Vec<Value> = builder
        .lanes(test.operand)
        .into_iter()
        .map(|lane| lane_truth(builder, lane, test.truth))
        .collect();
    let answer = fold(builder, Combine::Binary(test.quantifier.connective()), truths);
    if test.is_negated { builder.not(answer) } else { answer }
}

/// The index of the first true lane, or `otherwise`.
pub fn first_true(builder: &Builder, lanes: &[Value], ty: Type, otherwise: Value) -> Value {
    lanes.iter().enumerate().rfold(otherwise, |later, (at, &lane)| {
        builder.select(lane, Constant::int(ty, at as i64), later)
    })
}

pub fn search(builder: &Builder, inst: Inst, search: Search) -> Expansion {
    let lanes = |index| builder.lanes(inst.operand(index));
    let count = inst.ty().member_count() as usize;
    match search {
        Search::ActiveLaneMask => {
            // `base + lane < limit` without overflow.
            let room = builder.math(Math::USubSat, &[inst.operand(1), inst.operand(0)]);
            let fits = |lane: usize| {
                room.ty().integer_bits().is_some_and(|bits| bits >= 64 || lane >> bits == 0)
            };
            let is_active = |lane| {
                if fits(lane) {
                    builder.compare_const(Compare::UGT, room, lane as i64)
                } else {
                    builder.bool(false)
                }
            };
            Expansion::Lanes((0..count).map(is_active).collect())
        }
        Search::TrailingZeros => {
            let set: Vec<Value> = lanes(0)
                .into_iter()
                .map(|lane| lane_truth(builder, lane, Truth::NotZero(Nan::True)))
                .collect();
            Expansion::Value(first_true(
                builder,
                &set,
                inst.ty(),
                Constant::int(inst.ty(), set.len() as i64),
            ))
        }
        Search::LastActive => {
            let candidates = lanes(0).into_iter().zip(lanes(1));
            Expansion::Value(candidates.fold(inst.operand(2), |earlier, (lane, is_active)| {
                builder.select(is_active, lane, earlier)
            }))
        }
        Search::Match => {
            let needles = lanes(1);
            let is_found = |(lane, is_active)| {
                let matches: Vec<Value> = needles
                    .iter()
                    .map(|&needle| builder.compare(Compare::EQ, lane, needle))
                    .collect();
                builder.select(
                    is_active,
                    fold(builder, Combine::Binary(Opcode::Or), matches),
                    builder.bool(false),
                )
            };
            Expansion::Lanes(lanes(0).into_iter().zip(lanes(2)).map(is_found).collect())
        }
        Search::PartialReduce => {
            let (add, input) =
                (if inst.ty().element().is_float() { Opcode::FAdd } else { Opcode::Add }, lanes(1));
            let sum = |(at, start)| {
                fold(
                    builder,
                    Combine::Binary(add),
                    [start].into_iter().chain(input.iter().copied().skip(at).step_by(count)),
                )
            };
            Expansion::Lanes(lanes(0).into_iter().enumerate().map(sum).collect())
        }
    }
}
