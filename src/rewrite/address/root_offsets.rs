//! The offset of each pointer from its root, as a linear form.

use super::arithmetic::emit;
use super::merges;
use crate::analysis::pointer::offset::Offset;
use crate::analysis::pointer::origins::{Derivation, Origins};
use crate::ir::{Editor, Inst, Map, Type, Value};

/// Past this many terms, an offset is computed where it stands, so a long chain of GEPs stays linear.
const MAX_TERMS: usize = 4;

/// A phi or a select of pointers gets one of integers beside it, which counts in the largest unit
/// that all their offsets share. Where it chooses among roots, it counts from the chosen one.
pub struct RootOffsets<'e> {
    editor: &'e Editor,
    pub origins: Origins<'e>,
    /// Offsets wrap at its width.
    pub index_type: Type,
    known: Map<Value, Offset>,
    /// Merges of pointers, and those of their offsets, which have no inputs yet.
    open: Vec<(Inst, Inst)>,
    /// What was looked through or made. Much of it dies once the accesses have moved.
    passed: Vec<Inst>,
}

impl<'e> RootOffsets<'e> {
    pub fn new(origins: Origins<'e>, index_bits: u32) -> Self {
        let editor = origins.editor;
        Self {
            editor,
            origins,
            index_type: editor.module.int(index_bits),
            known: Map::default(),
            open: Vec::new(),
            passed: Vec::new(),
        }
    }

    pub fn of(&mut self, pointer: Value) -> Offset {
        let offset = self.follow(pointer);
        while let Some((merge, counter)) = self.open.pop() {
            let grid = self.origins.of(*merge).grid;
            merges::close(self.editor, merge, counter, |builder, input| {
                let mut offset = self.follow(input);
                offset.constant = offset.constant.wrapping_sub(grid.phase);
                emit(builder, &offset.take_steps(grid.unit), self.index_type)
            });
        }
        offset
    }

    /// Erases the pointer arithmetic that nothing needs any more, and those of `also` likewise.
    pub fn finish(mut self, also: &[Inst]) {
        self.passed.extend(also);
        self.editor.erase_dead_cycles(&self.passed);
    }

    fn follow(&mut self, pointer: Value) -> Offset {
        let mut steps = Vec::new();
        let mut value = pointer;
        let mut offset = loop {
            if let Some(known) = self.known.get(&value) {
                break known.clone();
            }
            match self.origins.derivation(value) {
                Derivation::Root | Derivation::Unreached => break Offset::default(),
                Derivation::Merge(merge) => break self.merge(merge),
                Derivation::Step(base, step) => {
                    self.passed.extend(value.as_inst());
                    steps.push((value, step));
                    value = base;
                }
            }
        };
        for (value, step) in steps.into_iter().rev() {
            offset.add(&step);
            // The GEP of one access may have any number of indices.
            let limit = MAX_TERMS.max(step.terms.len());
            if let Some(inst) = value.as_inst().filter(|_| offset.terms.len() > limit) {
                offset = self.collapse(inst, offset);
            }
            self.known.insert(value, offset.clone());
        }
        offset
    }

    fn merge(&mut self, merge: Inst) -> Offset {
        let grid = self.origins.of(*merge).grid;
        let mut offset = Offset::constant(grid.phase);
        self.passed.push(merge);
        if grid.unit != 0 {
            let counter = merges::open(self.editor, merge, self.index_type);
            self.open.push((merge, counter));
            self.passed.push(counter);
            offset.add_index(*counter, grid.unit as i64);
        } else {
            self.pass_inputs(merge);
        }
        self.known.insert(*merge, offset.clone());
        offset
    }

    /// A merge with a constant offset needs nothing of its inputs. This lists them, to be erased.
    fn pass_inputs(&mut self, merge: Inst) {
        let mut pending: Vec<Value> = merge.merged().collect();
        while let Some(value) = pending.pop() {
            let origin = self.origins.of(value);
            let Some(inst) = value.as_inst().filter(|_| origin.root != Some(value)) else {
                continue;
            };
            if origin.grid.unit == 0 && !self.known.contains_key(&value) {
                self.known.insert(value, Offset::constant(origin.grid.phase));
                self.passed.push(inst);
                pending.extend(inst.operands().filter(|operand| operand.ty().is_pointer()));
            }
        }
    }

    /// One term for many, in the largest unit that they share.
    fn collapse(&self, place: Inst, mut offset: Offset) -> Offset {
        let mut collapsed = Offset::constant(std::mem::take(&mut offset.constant));
        let unit = offset.unit();
        let sum = emit(&self.editor.before(place), &offset.take_steps(unit), self.index_type);
        self.editor.erase_if_unused(sum);
        collapsed.add_index(sum, unit as i64);
        collapsed
    }
}
