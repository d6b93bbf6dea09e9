//! The operands of the pieces of one lane-wise instruction, with a row for each piece.

use std::ops::Range;

use super::table::LaneTable;
use crate::analysis::lane_graph::{LaneGraph, NodeId};
use crate::ir::{Builder, Fate, Inst, Opcode, Type, Value};

/// Keeps its buffers from one instruction to the next.
#[derive(Default)]
pub struct Rows {
    /// The first lane of each demanded piece, and the number of its row.
    pieces: Vec<(usize, usize)>,
    /// Row after row. The last operand of a call is its callee.
    operands: Vec<Value>,
    width: usize,
    /// One for each row.
    pub results: Vec<Value>,
}

impl Rows {
    /// Starts anew with the demanded pieces that cover `lanes` and have `count` lanes each.
    pub fn read(
        &mut self,
        builder: &Builder,
        graph: &LaneGraph,
        table: &mut LaneTable,
        id: NodeId,
        lanes: Range<usize>,
        count: usize,
    ) {
        let (inst, links) = (graph.node(id).inst(), graph.links(id));
        let starts = std::iter::successors(Some(lanes.start), |start| Some(start + count))
            .take_while(|&start| start < lanes.end);
        self.pieces.clear();
        self.pieces.extend(starts.filter(|&start| graph.is_demanded(id, start)).zip(0..));
        self.width = links.len();
        self.operands.clear();
        self.operands.resize(self.pieces.len() * self.width, *inst);
        for (at, &link) in links.iter().enumerate() {
            let cells = self.pieces.iter().map(|&(start, row)| (start, row * links.len() + at));
            let Some(link) = link else {
                let is_callee = at + 1 == links.len() && inst.opcode() == Opcode::Call;
                let scalar = if is_callee {
                    *builder.editor.callee_for_lanes(inst, count)
                } else {
                    inst.operand(at)
                };
                cells.for_each(|(_, cell)| self.operands[cell] = scalar);
                continue;
            };
            if count == 1 {
                table.copy_scalars(graph, link, cells, &mut self.operands);
            } else {
                for (start, cell) in cells {
                    self.operands[cell] = table.vector(builder, graph, link, start, count);
                }
            }
        }
    }

    /// On splats every piece has the operands of the one before, and so can share its result.
    pub fn merge_repeats(&mut self) {
        let (width, mut last) = (self.width, 0);
        for (_, row) in self.pieces.iter_mut().skip(1) {
            if (0..width)
                .any(|at| self.operands[*row * width + at] != self.operands[last * width + at])
            {
                last += 1;
                if last != *row {
                    self.operands.copy_within(*row * width..(*row + 1) * width, last * width);
                }
            }
            *row = last;
        }
        self.operands.truncate((last + 1) * width);
    }

    /// Builds the operation of `model` on each row.
    pub fn build(&mut self, builder: &Builder, model: Inst, fate: Fate, ty: Type) {
        self.results.clear();
        if model.opcode() == Opcode::Freeze {
            let freeze = |&it: &Value| {
                if it.is_constant() { builder.freeze(it) } else { builder.opaque(it) }
            };
            self.results.extend(self.operands.iter().map(freeze));
        } else if let Some(&(_, last)) = self.pieces.last() {
            self.results.resize(last + 1, *model);
            builder.like_each(model, fate, ty, &self.operands, &mut self.results);
        }
    }

    /// The first lane and the result of each piece.
    pub fn pieces(&self) -> impl Iterator<Item = (usize, Value)> {
        self.pieces.iter().map(|&(start, row)| (start, self.results[row]))
    }

    /// The same for the first piece of each row.
    pub fn distinct_results(&self) -> impl Iterator<Item = (usize, Value)> {
        self.pieces.chunk_by(|a, b| a.1 == b.1).map(|same| (same[0].0, self.results[same[0].1]))
    }
}
