//! Recognizes the ways of asking whether all or any lanes of a vector are true.

use crate::ir::intrinsics::{self, Combine, Intrinsic, Nan, Quantifier};
use crate::ir::{Compare, Editor, Inst, Opcode, Value};

/// Searching for a longer chain would cost more than it could save.
const MAX_CHAIN_LANES: usize = 64;

/// What makes a lane true.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Truth {
    NotZero(Nan),
    /// The sign bit, as in OpenCL C.
    Negative,
    /// Bit zero, as in HLSL's bools in memory.
    LowBit,
}

#[derive(Clone, Copy)]
pub struct Test {
    pub quantifier: Quantifier,
    /// A vector, or a scalar as one lane.
    pub operand: Value,
    pub truth: Truth,
    /// Whether the answer is the opposite.
    pub is_negated: bool,
    /// Whether a lane that decides the answer hides poison in the lanes after it.
    pub short_circuits: bool,
}

impl Test {
    fn of_mask(quantifier: Quantifier, operand: Value) -> Self {
        Self {
            quantifier,
            operand,
            truth: Truth::NotZero(Nan::True),
            is_negated: false,
            short_circuits: false,
        }
    }
}

/// The mask, if `value` is a vector of bools cast to an integer.
pub fn mask_behind(value: Value) -> Option<Value> {
    let mask = value.as_op(Opcode::BitCast).filter(|cast| cast.ty().is_integer())?.operand(0);
    (mask.ty().is_vector() && mask.ty().element().is_bool()).then_some(mask)
}

/// The comparisons that test the bits of a mask, given its cast to an integer.
pub fn of_comparisons_with(cast: Inst) -> Vec<(Inst, Test)> {
    cast.users()
        .filter_map(Value::as_inst)
        .filter_map(|user| Some((user, of_comparison(user)?)))
        .collect()
}

/// `icmp eq` or `ne` of a mask's bits with 0 or -1.
fn of_comparison(inst: Inst) -> Option<Test> {
    let predicate = inst
        .int_predicate()
        .filter(|&predicate| predicate == Compare::EQ || predicate == Compare::NE)?;
    let (bits, constant) = if inst.operand(0).is_constant() { (1, 0) } else { (0, 1) };
    let mask = mask_behind(inst.operand(bits))?;
    let (quantifier, holds_when) = match inst.operand(constant).as_signed()? {
        0 => (Quantifier::Any, Compare::NE),
        -1 => (Quantifier::All, Compare::EQ),
        _ => return None,
    };
    Some(Test { is_negated: predicate != holds_when, ..Test::of_mask(quantifier, mask) })
}

/// An intrinsic, a reduction of bools, or a built-in function of OpenCL or SPIR-V.
pub fn of_call(editor: &Editor, call: Inst) -> Option<Test> {
    let callee =
        call.callee().filter(|callee| callee.is_declaration() && call.opcode() == Opcode::Call)?;
    let operand =
        call.arguments().next().filter(|_| call.argument_count() == 1 && call.ty().is_integer())?;
    let lane = operand.ty().scalar();
    let with = |quantifier, truth| Test { truth, ..Test::of_mask(quantifier, operand) };
    match editor.intrinsic(call) {
        Some(Intrinsic::Test(quantifier, nan)) if lane.is_integer() || lane.is_float() => {
            Some(with(quantifier, Truth::NotZero(nan)))
        }
        // As a signed number, true is -1.
        Some(Intrinsic::Reduce(combine)) if lane.is_bool() => match combine {
            Combine::Binary(Opcode::And | Opcode::Mul) | Combine::Call("umin" | "smax") => {
                Some(Test::of_mask(Quantifier::All, operand))
            }
            Combine::Binary(Opcode::Or) | Combine::Call("umax" | "smin") => {
                Some(Test::of_mask(Quantifier::Any, operand))
            }
            _ => None,
        },
        None if lane.is_integer() => match intrinsics::opencl_test(&callee.name()) {
            Some(quantifier) => Some(with(quantifier, Truth::Negative)),
            None => intrinsics::spirv_test(&callee.name())
                .map(|quantifier| Test::of_mask(quantifier, operand)),
        },
        _ => None,
    }
}

/// `a & b` or `a | b` on bools, also when written as a select.
fn connective(value: Value) -> Option<(Quantifier, [Value; 2])> {
    let inst = value.as_inst().filter(|inst| inst.ty().is_bool())?;
    let operand = |index| inst.operand(index);
    match inst.opcode() {
        Opcode::And => Some((Quantifier::All, [operand(0), operand(1)])),
        Opcode::Or => Some((Quantifier::Any, [operand(0), operand(1)])),
        Opcode::Select if operand(2).as_unsigned() == Some(0) => {
            Some((Quantifier::All, [operand(0), operand(1)]))
        }
        Opcode::Select if operand(1).as_unsigned() == Some(1) => {
            Some((Quantifier::Any, [operand(0), operand(2)]))
        }
        _ => None,
    }
}

/// The complete chains that start from `extract`, if it reads the first lane of a mask, each with
/// its last link.
pub fn of_chains_from(extract: Inst) -> Vec<(Inst, Test)> {
    let lanes = bool_lane(*extract)
        .filter(|&(_, _, lane)| lane == 0)
        .and_then(|(vector, _, _)| vector.ty().lanes());
    let Some(lanes) = lanes.filter(|&lanes| lanes <= MAX_CHAIN_LANES) else { return Vec::new() };
    let links_after = |value: Value| {
        value.users().filter(|&user| connective(user).is_some()).filter_map(Value::as_inst)
    };
    let climb = |first: Inst| {
        std::iter::successors(Some(first), move |&link| links_after(*link).next()).take(lanes)
    };
    links_after(*extract)
        .filter_map(|first| climb(first).find_map(|link| Some((link, of_chain(link, lanes)?))))
        .collect()
}

/// A tree of one connective with at most `limit` leaves, which are every lane of one vector.
fn of_chain(root: Inst, limit: usize) -> Option<Test> {
    let (quantifier, _) = connective(*root)?;
    let (mut pending, mut leaves, mut short_circuits) = (vec![*root], Vec::new(), false);
    while let Some(value) = pending.pop() {
        match connective(value).filter(|&(inner, _)| inner == quantifier) {
            Some((_, operands)) => {
                short_circuits |= value.operator() == Some(Opcode::Select);
                pending.extend(operands);
            }
            None => leaves.push(bool_lane(value)?),
        }
        if leaves.len() + pending.len() > limit || pending.contains(&*root) {
            return None;
        }
    }
    let (operand, truth, _) = leaves[0];
    let mut seen = vec![false; operand.ty().lanes().filter(|&lanes| lanes <= leaves.len())?];
    for (vector, lane_truth, lane) in leaves {
        *seen.get_mut(lane).filter(|_| (vector, lane_truth) == (operand, truth))? = true;
    }
    seen.into_iter().all(|seen| seen).then_some(Test {
        truth,
        short_circuits,
        ..Test::of_mask(quantifier, operand)
    })
}

/// The vector and the lane that a bool is read from.
fn bool_lane(value: Value) -> Option<(Value, Truth, usize)> {
    let extract = value.as_op(Opcode::ExtractElement)?;
    let (vector, lane) = (extract.operand(0), usize::try_from(extract.constant_lane()?).ok()?);
    match words_behind(vector) {
        Some((words, bits)) => {
            lane.is_multiple_of(bits).then_some((words, Truth::LowBit, lane / bits))
        }
        None => Some((vector, Truth::NotZero(Nan::True), lane)),
    }
}

/// The `<4 x i32>` and its lane width, if `bits` is HLSL's `<128 x i1>` view of a bool vector.
/// SPIR-V is little-endian, so the first bit of each word is its lowest.
pub fn words_behind(bits: Value) -> Option<(Value, usize)> {
    let words = bits.as_op(Opcode::BitCast).filter(|cast| cast.ty().scalar().is_bool())?.operand(0);
    let width =
        words.ty().lanes().and(words.ty().scalar().integer_bits()).filter(|&width| width > 1)?;
    Some((words, width as usize))
}
