//! Writes operations that work across lanes in terms of plain ones.
//!
//! An expansion reads lanes with `extractelement` and gives them back with `insertelement`. It need
//! not care which are used, since the splitter dissolves that glue and what only fed it.

mod across;
pub mod geometry;
mod masked;
pub mod matrix;
mod moves;
mod packed;
mod predicated;

pub use self::across::{fold, lane_truth, quantify};

use crate::analysis::boundaries;
use crate::analysis::pointer::origins::Origins;
use crate::analysis::quantifiers;
use crate::analysis::split_rules::SplitRules;
use crate::ir::intrinsics::Intrinsic;
use crate::ir::{Builder, Editor, Inst, Opcode, Outcome, Value};
use crate::rewrite::aggregates::replace_with_fields;
use crate::rewrite::integer::masks;
use crate::rewrite::memory::replace_with_lanes;

/// What stands in for an instruction.
pub enum Expansion {
    Value(Value),
    Lanes(Vec<Value>),
    /// The fields of a struct result.
    Fields(Vec<Value>),
    /// It had no result.
    Nothing,
}

impl Expansion {
    pub fn replace(self, builder: &Builder, inst: Inst) {
        let editor = builder.editor;
        match self {
            Self::Value(value) => editor.replace(inst, value),
            Self::Lanes(lanes) => _ = replace_with_lanes(builder, inst, &lanes),
            Self::Nothing => editor.erase(inst),
            Self::Fields(fields) => replace_with_fields(builder, inst, &fields),
        }
    }
}

/// A quick test that holds for every instruction that [`all`] rewrites.
pub fn needs_expansion(editor: &Editor, inst: Inst) -> bool {
    match inst.opcode() {
        Opcode::Call => match editor.intrinsic(inst) {
            Some(Intrinsic::LaneWise(_) | Intrinsic::Constrained) => inst.ty().is_aggregate(),
            Some(Intrinsic::Conversion(_) | Intrinsic::Hint(_) | Intrinsic::ProcessorOnly)
            | None => false,
            Some(_) => true,
        },
        Opcode::Load | Opcode::Store => inst.as_access().is_some_and(|access| {
            access.ty().is_vector() && !editor.layout.has_byte_lanes(access.ty())
        }),
        Opcode::BitCast => masks::integer_of(inst).is_some(),
        _ => false,
    }
}

pub fn all(editor: &Editor, rules: &SplitRules, instructions: &[Inst]) -> Outcome {
    let mut origins = Origins::new(editor);
    let mut chosen = Vec::new();
    for &inst in instructions.iter().filter(|&&inst| needs_expansion(editor, inst)) {
        let is_wanted = rules.loads_and_stores || inst.as_access().is_none();
        if is_wanted
            && boundaries::of_instruction(editor, inst, &mut origins).is_none()
            && rules.piece_of(editor.layout, inst)?.is_some()
        {
            chosen.push(inst);
        }
    }
    let mut mask_casts = Vec::new();
    for inst in chosen {
        if inst.is_erased() {
            continue;
        }
        let builder = editor.before(inst).with_math_flags_of(inst);
        match (inst.as_access(), editor.intrinsic(inst)) {
            (Some(access), _) => packed::access(&builder, access).replace(&builder, inst),
            (_, Some(Intrinsic::LaneWise(_))) => {
                struct_result(&builder, inst).replace(&builder, inst)
            }
            (_, Some(intrinsic)) => call(&builder, inst, intrinsic)?
                .into_iter()
                .for_each(|expansion| expansion.replace(&builder, inst)),
            _ => {
                test_lanes_instead(editor, inst);
                mask_casts.push(inst);
            }
        }
    }
    if editor.target.integers.is_some() {
        masks::widen(editor, &mask_casts);
    }
    Ok(())
}

/// What stands in for a call that works across lanes. None for any other.
pub fn call(builder: &Builder, inst: Inst, intrinsic: Intrinsic) -> Outcome<Option<Expansion>> {
    Ok(match intrinsic {
        Intrinsic::Reduce(combine) => Some(across::reduce(builder, inst, combine)),
        Intrinsic::Test(..) => quantifiers::of_call(builder.editor, inst)
            .map(|test| Expansion::Value(quantify(builder, test))),
        Intrinsic::Search(search) => Some(across::search(builder, inst, search)),
        Intrinsic::Geometry(geometry) => {
            let operands: Vec<Value> = inst.arguments().collect();
            Some(geometry::expand(builder, inst, geometry, &operands, |it| builder.lanes(it))?)
        }
        Intrinsic::Move(movement) => Some(moves::expand(builder, inst, movement)),
        Intrinsic::Masked(masked) => Some(masked::expand(builder, inst, masked)?),
        Intrinsic::Predicated(predicated) => Some(predicated::expand(builder, inst, predicated)?),
        Intrinsic::Matrix(matrix) => Some(matrix::expand(builder, inst, matrix)),
        Intrinsic::IsConstant => Some(Expansion::Value(
            builder.bool(inst.operand(0).is_constant() && !inst.operand(0).is_compound_constant()),
        )),
        _ => None,
    })
}

/// A lane-wise intrinsic with several results, like `frexp`.
fn struct_result(builder: &Builder, inst: Inst) -> Expansion {
    let callee = builder.editor.callee_for_lanes(inst, 1);
    let operands: Vec<Vec<Value>> = inst.operands().map(|operand| builder.lanes(operand)).collect();
    let mut calls: Vec<(Vec<Value>, Value)> = Vec::new();
    for lane in 0..inst.ty().member(0).member_count() as usize {
        let mut lane_operands: Vec<Value> =
            operands.iter().map(|lanes| *lanes.get(lane).unwrap_or(&lanes[0])).collect();
        *lane_operands.last_mut().expect("a call has a callee") = *callee;
        let repeated = calls
            .last()
            .filter(|(previous, _)| *previous == lane_operands)
            .map(|&(_, result)| result);
        let result =
            repeated.unwrap_or_else(|| builder.like(inst, callee.return_type(), &lane_operands));
        result.name_after(*inst, ".i", lane);

        calls.push((lane_operands, result));
    }
    let field = |at: u32| {
        builder.vector(
            &calls
                .iter()
                .map(|&(_, result)| builder.extract_member(result, &[at]))
                .collect::<Vec<_>>(),
        )
    };
    Expansion::Fields((0..inst.ty().member_count() as u32).map(field).collect())
}

/// Tests of a mask's bits become tests of its lanes, which need no integer of its width.
fn test_lanes_instead(editor: &Editor, cast: Inst) {
    for (user, test) in quantifiers::of_comparisons_with(cast) {
        editor.replace(user, quantify(&editor.before(user), test));
    }
}
