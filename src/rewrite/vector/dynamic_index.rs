//! Lowers `extractelement` and `insertelement` whose index is not a constant.
//!
//! An index out of range gives poison, so it may pick any lane, but must not reach other memory.

use crate::analysis::split_rules::SplitRules;
use crate::ir::{
    Builder, Compare, Editor, Filter, Function, InBounds, Inst, Map, Opcode, Outcome, Type, Value,
};
use crate::rewrite::memory::replace_with_lanes;
use crate::target::Addressing;

/// Up to here a chain of selects is no longer than filling an array, and needs no memory.
const MAX_SELECT_LANES: usize = 8;

pub const CANDIDATES: Filter = Filter::of(&[Opcode::ExtractElement, Opcode::InsertElement]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strategy {
    SelectsForFewLanes,
    ArraysOnly,
}

pub fn applies(inst: Inst) -> bool {
    matches!(inst.opcode(), Opcode::ExtractElement | Opcode::InsertElement)
        && inst.operand(0).ty().is_vector()
        && inst.constant_lane().is_none()
}

pub fn lower(
    editor: &Editor,
    rules: &SplitRules,
    function: Function,
    strategy: Strategy,
) -> Outcome {
    let chosen: Vec<Inst> = editor
        .instructions_in_order(function, CANDIDATES)
        .into_iter()
        .filter(|&inst| applies(inst))
        .collect();
    let mut arrays = Arrays {
        arrays: Map::default(),
        is_reentered: function
            .instructions(Filter::CALLS)
            .any(|call| call.call_has("returns_twice")),
        positions: chosen.iter().map(|inst| **inst).zip(0..).collect(),
    };
    for inst in chosen {
        if rules.piece_of(editor.layout, inst)?.is_none() {
            continue;
        }
        let builder = editor.before(inst);
        let (vector, index) = (inst.operand(0), inst.operand(inst.operand_count() - 1));
        let lanes = vector.ty().lanes().unwrap_or(1);
        // On DXIL and Vulkan no variable may hold a pointer.
        let has_no_array =
            editor.target.addressing == Addressing::Logical && vector.ty().scalar().is_pointer();
        let uses_selects = lanes == 1
            || has_no_array
            || (strategy == Strategy::SelectsForFewLanes && lanes <= MAX_SELECT_LANES);
        match (inst.opcode(), uses_selects) {
            (Opcode::ExtractElement, true) => {
                editor.replace(inst, pick(&builder, &builder.lanes(vector), index))
            }
            (Opcode::ExtractElement, false) => arrays.extract(&builder, inst),
            (_, true) => {
                _ = replace_with_lanes(
                    &builder,
                    inst,
                    &put(&builder, &builder.lanes(vector), inst.operand(1), index),
                )
            }
            (_, false) => arrays.insert(&builder, inst),
        }
    }
    Ok(())
}

fn as_i32(builder: &Builder, index: Value) -> Value {
    let index = builder.resize(Opcode::ZExt, index, builder.editor.module.int(32));
    builder.editor.erase_if_unused(index);
    index
}

/// An `i32` below `lanes` that is `index` whenever `index` is below `lanes`, and is never poison.
pub fn clamp(builder: &Builder, index: Value, lanes: usize) -> Value {
    let index = builder.freeze(as_i32(builder, index));
    if lanes.is_power_of_two() {
        return builder.binary_const(Opcode::And, index, lanes as i64 - 1);
    }
    builder.select(builder.compare_const(Compare::ULT, index, lanes as i64), index, builder.i32(0))
}

/// The choice that `index` names. The chain starts from a real value, as DXIL's validator wants.
pub fn pick(builder: &Builder, choices: &[Value], index: Value) -> Value {
    let index = as_i32(builder, index);
    let others = (1..)
        .zip(&choices[1..])
        .filter(|(_, choice)| **choice != choices[0] && !choice.is_poison());
    others.fold(choices[0], |picked, (at, &choice)| {
        if picked.is_poison() {
            choice
        } else {
            builder.select(builder.compare_const(Compare::EQ, index, at), choice, picked)
        }
    })
}

fn put(builder: &Builder, lanes: &[Value], scalar: Value, index: Value) -> Vec<Value> {
    let index = as_i32(builder, index);
    let merge = |(at, &old): (i64, &Value)| {
        if lanes.len() == 1 || old.is_poison() || old == scalar {
            return scalar;
        }
        builder.select(builder.compare_const(Compare::EQ, index, at), scalar, old)
    };
    (0..).zip(lanes).map(merge).collect()
}

/// An array in the entry block with a cell for each lane of a vector type.
#[derive(Clone, Copy)]
struct Array {
    slot: Value,
    lane_type: Type,
}

impl Array {
    fn holding(builder: &Builder, vector: Value) -> Self {
        let lane_type = vector.ty().element();
        // DXIL has no bools in memory.
        let cell = if lane_type.is_bool() { builder.editor.module.int(32) } else { lane_type };
        let array =
            Self { slot: builder.entry_alloca(cell.array(vector.ty().member_count())), lane_type };
        for (at, lane) in (0..).zip(builder.lanes(vector)) {
            array.write(builder, builder.i32(at), lane);
        }
        array
    }

    fn cell(self, builder: &Builder, index: Value) -> (Value, Type, u64) {
        let ty = self.slot.stored_type();
        (
            builder.gep(ty, self.slot, &[builder.i32(0), index], InBounds::Yes),
            ty.element(),
            builder.editor.layout.alignment(ty.element()),
        )
    }

    fn read(self, builder: &Builder, index: Value) -> Value {
        let (address, cell, alignment) = self.cell(builder, index);
        builder.cast(Opcode::Trunc, *builder.load(cell, address, alignment), self.lane_type)
    }

    fn write(self, builder: &Builder, index: Value, lane: Value) {
        let (address, cell, alignment) = self.cell(builder, index);
        builder.store(builder.cast(Opcode::ZExt, lane, cell), address, alignment);
    }
}

struct Arrays {
    /// For a vector, the array that holds its lanes wherever the vector can be used.
    arrays: Map<Value, Array>,
    /// The order of the instructions that are being lowered.
    positions: Map<Value, usize>,
    /// After a `longjmp` an insert may run again without its vector being defined again.
    is_reentered: bool,
}

impl Arrays {
    fn extract(&mut self, builder: &Builder, inst: Inst) {
        let (editor, vector) = (builder.editor, inst.operand(0));
        let array = self.arrays.get(&vector).copied().unwrap_or_else(|| {
            let after_definition = vector.owner().and_then(|_| editor.point_after(vector));
            let Some(place) = after_definition else { return Array::holding(builder, vector) };
            *self.arrays.entry(vector).or_insert(Array::holding(&editor.before(place), vector))
        });
        let index = clamp(builder, inst.operand(1), vector.ty().member_count() as usize);
        editor.replace(inst, array.read(builder, index));
    }

    fn insert(&mut self, builder: &Builder, inst: Inst) {
        let (vector, lanes) = (inst.operand(0), inst.ty().member_count());
        // In the block of the definition, the array is filled afresh before each run of this insert,
        // and everything that has read it so far stands in between. Later readers get a new one.
        let is_fresh = !self.is_reentered
            && vector.as_inst().is_some_and(|definition| definition.block() == inst.block());
        let array = is_fresh
            .then(|| self.arrays.remove(&vector))
            .flatten()
            .unwrap_or_else(|| Array::holding(builder, vector));
        array.write(builder, clamp(builder, inst.operand(2), lanes as usize), inst.operand(1));
        // In a chain of inserts the lanes stay in the array, and only the last reads them back.
        let is_link = |user: Value| {
            user.as_inst().is_some_and(|user| {
                applies(user) && user.operand(0) == *inst && user.block() == inst.block()
            })
        };
        let inserts =
            inst.users().filter(|user| user.operator() == Some(Opcode::InsertElement)).count();
        if !self.is_reentered
            && inst.users().all(is_link)
            && (inserts == 0 || (inserts == 1 && self.is_last_user_an_insert(inst)))
        {
            self.arrays.insert(*inst, array);
            return builder.editor.erase_if_unused(*inst);
        }
        let result: Vec<Value> =
            (0..lanes as i64).map(|at| array.read(builder, builder.i32(at))).collect();
        self.arrays.insert(replace_with_lanes(builder, inst, &result), array);
    }

    fn is_last_user_an_insert(&self, inst: Inst) -> bool {
        let last = inst.users().max_by_key(|user| self.positions.get(user));
        last.is_some_and(|user| user.operator() == Some(Opcode::InsertElement))
    }
}
