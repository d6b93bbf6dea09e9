//! Recognizes the ways of asking whether all or any lanes of a vector are true.

use crate::ir::intrinsics::Math;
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
        .predicate()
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
        Some(Intrinsic::Test(quantifier, nan)) if lane.is_number() => {
            Some(with(quantifier, Truth::NotZero(nan)))
        }
        // As a signed number, true is -1.
        Some(Intrinsic::Reduce(combine)) if lane.is_bool() => match combine {
            Combine::Binary(Opcode::And | Opcode::Mul) | Combine::Call(Math::UMin | Math::SMax) => {
                Some(Test::of_mask(Quantifier::All, operand))
            }
            Combine::Binary(Opcode::Or) | Combine::Call(Math::UMax | Math::SMin) => {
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

/// `a & b` or `a | b`, on bools also when written as a select.
fn connective(value: Value) -> Option<(Quantifier, [Value; 2])> {
    let inst = value.as_inst().filter(|inst| inst.ty().is_integer())?;
    let operand = |index| inst.operand(index);
    match inst.opcode() {
        Opcode::And => Some((Quantifier::All, [operand(0), operand(1)])),
        Opcode::Or => Some((Quantifier::Any, [operand(0), operand(1)])),
        _ if !inst.ty().is_bool() => None,
        Opcode::Select if operand(2).as_unsigned() == Some(0) => {
            Some((Quantifier::All, [operand(0), operand(1)]))
        }
        Opcode::Select if operand(1).as_unsigned() == Some(1) => {
            Some((Quantifier::Any, [operand(0), operand(2)]))
        }
        _ => None,
    }
}

/// A tree of one connective whose leaves are every lane of one vector.
pub struct Chain {
    pub last_link: Inst,
    /// Its operand is the vector, which is a mask unless there is a comparison.
    pub test: Test,
    pub comparison: Option<(Compare, Against)>,
}

/// What each lane is compared with.
pub enum Against {
    /// The same lane of another vector.
    Vector(Value),
    Scalars(Vec<Value>),
}

/// A leaf of a chain.
#[derive(Clone, Copy)]
struct Leaf {
    vector: Value,
    lane: usize,
    truth: Truth,
    comparison: Option<(Compare, Value)>,
}

/// The complete chains that start from `extract`, if it reads the first lane of a vector.
pub fn chains_from(extract: Inst) -> Vec<Chain> {
    let links_after = |value: Value| {
        value.users().filter(|&user| connective(user).is_some()).filter_map(Value::as_inst)
    };
    let from_leaf = |value: Value| {
        let lanes =
            leaf(value).filter(|leaf| leaf.lane == 0).and_then(|leaf| leaf.vector.ty().lanes());
        let lanes = lanes.filter(|&lanes| lanes <= MAX_CHAIN_LANES).unwrap_or(0);
        let climb = move |first: Inst| {
            std::iter::successors(Some(first), move |&link| links_after(*link).next()).take(lanes)
        };
        links_after(value).filter_map(move |first| climb(first).find_map(|link| chain(link, lanes)))
    };
    let is_first = extract.constant_lane() == Some(0);
    extract
        .users()
        .chain([*extract])
        .filter(|&value| is_first && (value.ty().is_bool() || value == *extract))
        .flat_map(from_leaf)
        .collect()
}

fn chain(last_link: Inst, lanes: usize) -> Option<Chain> {
    let (quantifier, _) = connective(*last_link)?;
    let (mut pending, mut leaves, mut short_circuits) = (vec![*last_link], Vec::new(), false);
    while let Some(value) = pending.pop() {
        match connective(value).filter(|&(inner, _)| inner == quantifier) {
            Some((_, operands)) => {
                short_circuits |= value.operator() == Some(Opcode::Select);
                pending.extend(operands);
            }
            None => leaves.push(leaf(value)?),
        }
        if leaves.len() + pending.len() > lanes {
            return None;
        }
    }
    leaves.sort_by_key(|leaf| leaf.lane);
    let kind =
        |leaf: &Leaf| (leaf.vector, leaf.truth, leaf.comparison.map(|(predicate, _)| predicate));
    let Leaf { vector, truth, comparison, .. } = leaves[0];
    let is_complete = vector.ty().lanes() == Some(leaves.len())
        && leaves
            .iter()
            .enumerate()
            .all(|(at, leaf)| leaf.lane == at && kind(leaf) == kind(&leaves[0]));
    let comparison = comparison.map(|(predicate, _)| {
        (
            predicate,
            against(
                vector,
                leaves.iter().filter_map(|leaf| leaf.comparison).map(|(_, other)| other).collect(),
            ),
        )
    });
    is_complete.then_some(Chain {
        last_link,
        test: Test { truth, short_circuits, ..Test::of_mask(quantifier, vector) },
        comparison,
    })
}

fn against(vector: Value, scalars: Vec<Value>) -> Against {
    let other =
        lane_of(scalars[0]).map(|(other, _)| other).filter(|other| other.ty() == vector.ty());
    let is_lane_for_lane = |&other: &Value| {
        scalars.iter().enumerate().all(|(at, &scalar)| lane_of(scalar) == Some((other, at)))
    };
    other
        .filter(is_lane_for_lane)
        .map_or_else(|| Against::Scalars(scalars.clone()), Against::Vector)
}

fn lane_of(scalar: Value) -> Option<(Value, usize)> {
    let extract = scalar.as_op(Opcode::ExtractElement)?;
    Some((extract.operand(0), usize::try_from(extract.constant_lane()?).ok()?))
}

fn leaf(value: Value) -> Option<Leaf> {
    let inst = value.as_inst()?;
    let (vector, lane) = lane_of(value).or_else(|| lane_of(inst.operands().next()?))?;
    let plain = Leaf { vector, lane, truth: Truth::NotZero(Nan::True), comparison: None };
    match (inst.opcode(), words_behind(vector)) {
        // OpenCL's comparisons give -1 or 0 in each lane, and those are combined as integers.
        _ if !value.ty().is_bool() => (inst.opcode() == Opcode::ExtractElement
            && widened_mask(vector).is_some())
        .then_some(plain),
        (Opcode::ExtractElement, Some((words, bits))) => lane
            .is_multiple_of(bits)
            .then_some(Leaf { vector: words, lane: lane / bits, truth: Truth::LowBit, ..plain }),
        (Opcode::ExtractElement, None) => Some(plain),
        (Opcode::Trunc, _) => Some(Leaf { truth: Truth::LowBit, ..plain }),
        // SPIR-V has no vectors of pointers.
        _ if vector.ty().scalar().is_pointer() => None,
        _ => Some(Leaf { comparison: Some((inst.predicate()?, inst.operand(1))), ..plain }),
    }
}

/// The `sext` or `zext` of bools that `value` is.
pub fn widened_mask(value: Value) -> Option<Inst> {
    value.as_inst().filter(|cast| {
        matches!(cast.opcode(), Opcode::SExt | Opcode::ZExt)
            && cast.operand(0).ty().scalar().is_bool()
    })
}

/// The `<4 x i32>` and its lane width, if `bits` is HLSL's `<128 x i1>` view of a bool vector.
/// SPIR-V is little-endian, so the first bit of each word is its lowest.
pub fn words_behind(bits: Value) -> Option<(Value, usize)> {
    let words = bits.as_op(Opcode::BitCast).filter(|cast| cast.ty().scalar().is_bool())?.operand(0);
    let width =
        words.ty().lanes().and(words.ty().scalar().integer_bits()).filter(|&width| width > 1)?;
    Some((words, width as usize))
}
