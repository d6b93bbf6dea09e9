//! Leaves one of each computation. The plugin runs last, so nothing else would.

use smallvec::SmallVec;

use crate::analysis::flow::{Flow, dominators::Dominators};
use crate::ir::intrinsics::{Handle, Intrinsic, Resource};
use crate::ir::{AccessKind, Editor, Filter, Function, Inst, Map, Opcode, Type, Value};
use crate::target::Faults;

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

/// Whether LLVM's simplifier may be asked too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Simplify {
    Yes,
    No,
}

pub fn share(editor: &Editor, function: Function, simplify: Simplify) {
    // Sharing the inputs of a phi around a loop can make that phi plain.
    while share_once(editor, function, simplify) {}
    let mut computations: Vec<Inst> = function.instructions(Filter::ALL).collect();
    computations.retain(|&inst| inst.opcode() == Opcode::Phi || is_pure(editor, inst));
    editor.erase_dead_cycles(&computations);
}

/// Like `i8` on DXIL. Such a value is legal only straight after its load or before its store, so it
/// must not be shared with other users.
fn is_missing_integer(editor: &Editor, ty: Type) -> bool {
    editor.facts(ty).has_odd_integer && !ty.scalar().is_bool()
}

fn simpler(editor: &Editor, inst: Inst) -> Option<Value> {
    // A GEP of zeros equals its base, but says which type is meant.
    if inst.opcode() == Opcode::Gep || is_missing_integer(editor, inst.ty()) {
        return None;
    }
    let has_poison = editor.target.has_poison;
    let is_partly_undefined = |value: Value| {
        value.is_undefined()
            || (value.is_compound_constant() && value.operands().any(Value::is_undefined))
    };
    editor.layout.simplify(inst, has_poison).filter(|&it| has_poison || !is_partly_undefined(it))
}

/// Says whether a phi is among the users of what was replaced.
fn share_once(editor: &Editor, function: Function, simplify: Simplify) -> bool {
    editor.erase_unused();
    let flow = Flow::of(editor, function);
    let (dominators, mut feeds_phi) = (Dominators::of(&flow.graph), false);
    // `spirv-guard` gives each block its own addresses, and sharing them would undo that.
    let shares_addresses = !editor.target.faults.contains(Faults::OPTIMIZES_WRONGLY);
    let mut seen: Map<Key, SmallVec<[(usize, Inst); 1]>> = Map::default();
    for block in dominators.tree_order() {
        let mut memory = Memory::default();
        for inst in flow.blocks[block].instructions(Filter::ALL).collect::<Vec<_>>() {
            let opcode = inst.opcode();
            let is_movable = opcode == Opcode::Phi || is_pure(editor, inst);
            // The threads that take part in a wave operation are the same only within a block.
            let is_wave = || {
                editor.intrinsic(inst) == Some(Intrinsic::LaneWise(None))
                    && !inst.may_read()
                    && !inst.may_write()
            };
            let same = if is_movable || is_wave() {
                let may_cross_blocks = is_movable && (shares_addresses || !inst.ty().is_address());
                (simplify == Simplify::Yes).then(|| simpler(editor, inst)).flatten().or_else(|| {
                    let key = (opcode, inst.ty(), inst.operands().collect());
                    let earlier = seen.entry(key).or_default();
                    earlier.retain(|&mut (home, _)| {
                        home == block || (may_cross_blocks && dominators.dominates(home, block))
                    });
                    let same = earlier.iter().map(|it| it.1).find(|it| it.can_stand_for(inst));
                    earlier.extend(same.is_none().then_some((block, inst)));
                    same.inspect(|other| other.keep_flags_shared_with(inst)).map(|other| *other)
                })
            } else {
                memory.pass(editor, inst)
            };
            if let Some(same) = same {
                feeds_phi |= inst
                    .users()
                    .filter_map(|user| user.as_op(Opcode::Phi))
                    .any(|phi| dominators.dominates(flow.numbers[&phi.block()], block));
                editor.replace(inst, same);
            }
        }
    }
    feeds_phi
}

/// What each pointer has been seen to hold since the last write.
#[derive(Default)]
struct Memory(Map<Value, Value>);

impl Memory {
    /// Takes note of an instruction, and gives its result if it is a load of something known.
    fn pass(&mut self, editor: &Editor, inst: Inst) -> Option<Value> {
        if inst.may_write() {
            self.0 = Map::default();
        }
        // The back ends look for the load of a handle.
        let access = inst.as_access().filter(|it| it.is_simple() && !it.ty().is_address())?;
        (!is_missing_integer(editor, access.ty())).then_some(())?;
        let value = if access.kind == AccessKind::Store { access.stored() } else { *inst };
        let known = *self.0.entry(access.pointer()).or_insert(value);
        // DXIL may store an undefined value, but not compute with one.
        if known == value || known.ty() != value.ty() || known.is_undefined() {
            return None;
        }
        known.as_op(Opcode::Load).inspect(|load| load.keep_flags_shared_with(inst));
        Some(known)
    }
}
