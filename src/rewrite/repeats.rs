//! Leaves one of each computation. The plugin runs last, so nothing else would.

use smallvec::SmallVec;

use crate::analysis::flow::{Flow, dominators::Dominators};
use crate::ir::intrinsics::{Handle, Intrinsic, Resource};
use crate::ir::{Editor, Filter, Function, Inst, Map, Opcode, Type, Value};

type Key = (Opcode, Type, SmallVec<[Value; 4]>);

/// Whether it gives the same result wherever it stands.
pub fn is_pure(editor: &Editor, inst: Inst) -> bool {
    use Opcode::*;
    match inst.opcode() {
        // The SPIR-V back end takes the type of a texel from the one access through its pointer.
        Call => match editor.intrinsic(inst) {
            Some(Intrinsic::LaneWise(Some(_)) | Intrinsic::Resource(Resource::Handle)) => true,
            Some(Intrinsic::ResourcePointer) => Handle::of(inst.operand(0).ty()).is_some(),
            _ => false,
        },
        Gep | ICmp | FCmp | Select | FNeg | Freeze | ExtractElement | InsertElement
        | ExtractValue => true,
        opcode => opcode.is_binary() || opcode.is_cast(),
    }
}

pub fn is_address(value: Value) -> bool {
    value.ty().is_pointer() || value.ty().is_handle()
}

pub fn share(editor: &Editor, function: Function) {
    // Sharing the inputs of a phi around a loop can make that phi plain.
    while share_once(editor, function) {}
    let mut computations: Vec<Inst> = function.instructions(Filter::ALL).collect();
    computations.retain(|&inst| inst.opcode() == Opcode::Phi || is_pure(editor, inst));
    editor.erase_dead_cycles(&computations);
}

/// Says whether a phi is among the users of what was replaced.
fn share_once(editor: &Editor, function: Function) -> bool {
    editor.erase_unused();
    let flow = Flow::of(editor, function);
    let (dominators, mut feeds_phi) = (Dominators::of(&flow.graph), false);

    let mut seen: Map<Key, SmallVec<[(usize, Inst); 1]>> = Map::default();
    for block in dominators.tree_order() {
        for inst in flow.blocks[block].instructions(Filter::ALL).collect::<Vec<_>>() {
            let opcode = inst.opcode();
            if opcode != Opcode::Phi && !is_pure(editor, inst) {
                continue;
            }
            // A GEP of zeros equals its base, but says which type is meant.
            let simpler = (opcode != Opcode::Gep).then(|| editor.layout.simplify(inst)).flatten();
            let same = simpler.or_else(|| {
                let earlier =
                    seen.entry((opcode, inst.ty(), inst.operands().collect())).or_default();
                earlier.retain(|&mut (home, _)| dominators.dominates(home, block));
                let same =
                    earlier.iter().map(|entry| entry.1).find(|other| other.can_stand_for(inst));
                earlier.extend(same.is_none().then_some((block, inst)));
                same.map(|other| {
                    other.keep_flags_shared_with(inst);
                    *other
                })
            });
            if let Some(same) = same {
                feeds_phi |= inst.users().any(|user| {
                    user.as_op(Opcode::Phi)
                        .is_some_and(|phi| dominators.dominates(flow.numbers[&phi.block()], block))
                });
                editor.replace(inst, same);
            }
        }
    }
    feeds_phi
}
