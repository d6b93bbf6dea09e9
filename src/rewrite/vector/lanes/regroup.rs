//! The lanes of a bitcast that changes their number, by shifts.

use crate::analysis::lane_graph::overlapping_lanes;
use crate::ir::{Builder, Constant, Opcode, Type, Value};

/// One side of the bitcast. A scalar is one lane.
#[derive(Clone, Copy)]
struct Side {
    lane_type: Type,
    lanes: usize,
    bits: u64,
}

pub struct Regrouper<'b> {
    builder: &'b Builder<'b>,
    from: Side,
    to: Side,
    /// The last source lane as an integer, which the next result lane often needs too.
    last_read: Option<(usize, Value)>,
}

impl<'b> Regrouper<'b> {
    pub fn new(builder: &'b Builder, from: Type, to: Type) -> Self {
        let side = |ty: Type| Side {
            lane_type: ty.scalar(),
            lanes: ty.lanes().unwrap_or(1),
            bits: builder.editor.layout.bits(ty.scalar()),
        };
        Self { builder, from: side(from), to: side(to), last_read: None }
    }

    pub fn lane(&mut self, lane: usize, mut read: impl FnMut(usize) -> Value) -> Value {
        let Self { builder, from, to, .. } = *self;
        if from.lanes == to.lanes {
            return builder.cast(Opcode::BitCast, read(lane), to.lane_type);
        }
        let word = builder.editor.module.int(to.bits as u32);
        let start = self.lowest_bit(to, lane);
        let mut joined = None;
        for part in overlapping_lanes(lane, from.lanes, to.lanes) {
            let bits = self.read_bits(part, &mut read);
            // Poison may be anything, and zero keeps it out of the neighbouring bits.
            if bits.is_undefined() || bits.is_zero() {
                continue;
            }
            let part_start = self.lowest_bit(from, part);
            let lowered =
                builder.binary_const(Opcode::LShr, bits, start.saturating_sub(part_start) as i64);
            let resized = builder.resize(Opcode::ZExt, lowered, word);
            let placed =
                builder.binary_const(Opcode::Shl, resized, part_start.saturating_sub(start) as i64);
            joined =
                Some(joined.map_or(placed, |others| builder.binary(Opcode::Or, others, placed)));
        }
        builder.cast(Opcode::BitCast, joined.unwrap_or_else(|| Constant::zero(word)), to.lane_type)
    }

    /// Lane zero has the lowest address, which on a big-endian target holds the highest bits.
    fn lowest_bit(&self, side: Side, lane: usize) -> u64 {
        let position =
            if self.builder.editor.layout.is_big_endian() { side.lanes - 1 - lane } else { lane };
        position as u64 * side.bits
    }

    fn read_bits(&mut self, part: usize, read: impl FnOnce(usize) -> Value) -> Value {
        let builder = self.builder;
        let known = self.last_read.filter(|&(last, _)| last == part).map(|(_, bits)| bits);
        let bits = known.unwrap_or_else(|| {
            builder.cast(
                Opcode::BitCast,
                read(part),
                builder.editor.module.int(self.from.bits as u32),
            )
        });
        self.last_read = Some((part, bits));
        bits
    }
}
