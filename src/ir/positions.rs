//! Where in a function a value can be used.

use super::{Block, Builder, Editor, Inst, Map, Opcode, Value};
use crate::ffi::shim::*;

impl Block {
    /// Whether an instruction can be added. A `catchswitch` allows only phis before it.
    pub fn has_room(self) -> bool {
        self.terminator().opcode() != Opcode::CatchSwitch
    }
}

impl Value {
    /// Whether an instruction can be put right after this, where every user of this can see it.
    pub fn has_point_after(self) -> bool {
        self.as_inst().is_none_or(|inst| match inst.opcode() {
            Opcode::Phi => inst.block().has_room(),
            opcode => opcode != Opcode::CallBr,
        })
    }
}

impl Inst {
    /// Where an operand is read: here, or for a phi at the end of the block that it comes from.
    pub fn place_of_use(self, operand: usize) -> Inst {
        if self.opcode() == Opcode::Phi { self.incoming_block(operand).terminator() } else { self }
    }
}

impl Editor {
    /// The place for what is computed from an argument or an instruction, which then serves all its
    /// uses. None where there is no one such place: after a `callbr`, or a phi in a block without room.
    pub fn point_after(&self, value: Value) -> Option<Inst> {
        let Some(inst) = value.as_inst() else {
            let function = value.owner().expect("a constant has no place");
            return Some(Inst(Value::new(unsafe { sp_point_after_parameters(function.raw()) })));
        };
        match inst.opcode() {
            Opcode::Phi => self.point_after_phis(inst),
            Opcode::Invoke => Some(self.point_on_edge(inst, 0)),
            _ => inst.next(),
        }
    }

    /// The first place in a block after its phis, and after the allocas of the entry.
    pub fn start_of(&self, block: Block) -> Inst {
        let first = block.first();
        match first.opcode() {
            Opcode::Phi => self.point_after_phis(first).unwrap_or(first),
            Opcode::Alloca if first.is_in_entry() => {
                Inst(Value::new(unsafe { sp_point_after_parameters(block.function().raw()) }))
            }
            _ => first,
        }
    }

    fn point_after_phis(&self, phi: Inst) -> Option<Inst> {
        // Remembered, since walking to the last from each of many phis would be quadratic.
        let mut last_phis = self.last_phis.borrow_mut();
        let last = last_phis.entry(phi.block()).or_insert(phi);
        let start = if last.is_erased() { phi } else { *last };
        *last = std::iter::successors(Some(start), |phi| phi.next()?.as_op(Opcode::Phi)).last()?;
        let first = last.next()?;
        match first.opcode() {
            Opcode::CatchSwitch => None,
            Opcode::LandingPad | Opcode::CatchPad | Opcode::CleanupPad => first.next(),
            _ => Some(first),
        }
    }

    fn point_on_edge(&self, terminator: Inst, successor: usize) -> Inst {
        let target = terminator.block().successors().nth(successor).expect("there is such an edge");
        if target.single_predecessor().is_some() && target.first().opcode() != Opcode::Phi {
            return target.first();
        }
        self.mark_blocks_changed();
        Inst(Value::new(unsafe { sp_split_edge(terminator.raw(), successor as u32) }))
    }

    /// The last place before a phi where one of its incoming values can be used. The result of a
    /// terminator exists only on its edge, which this gives a block of its own.
    pub fn end_of_edge(&self, phi: Inst, edge: usize) -> Inst {
        let from = phi.incoming_block(edge);
        let successor = (phi.operand(edge) == *from.terminator())
            .then(|| from.successors().position(|to| to == phi.block()));
        successor
            .flatten()
            .map_or(from.terminator(), |successor| self.point_on_edge(from.terminator(), successor))
    }

    /// Gives new `phis` an incoming value for each edge of `model`. `compute` gets the edge's number
    /// and a builder at its end, and gives one value for each phi. It is asked once for a block that
    /// leads here twice, since such a block must give the same value both times.
    pub fn fill_phis<Values: IntoIterator<Item = Value>>(
        &self,
        model: Inst,
        phis: &[Inst],
        mut compute: impl FnMut(&Builder, usize) -> Values,
    ) {
        let (builder, mut first_edges) = (self.before(model), Map::default());
        for edge in 0..model.operand_count() {
            let place = self.end_of_edge(model, edge);
            let first = *first_edges.entry(place.block()).or_insert(edge);
            if first != edge {
                phis.iter().for_each(|phi| phi.add_incoming(phi.operand(first), place.block()));
                continue;
            }
            builder.move_before(place);
            let values = compute(&builder, edge);
            // Computing them may have split the edge, so the block is looked up last.
            let from = model.incoming_block(edge);
            phis.iter().zip(values).for_each(|(phi, value)| phi.add_incoming(value, from));
        }
    }
}
