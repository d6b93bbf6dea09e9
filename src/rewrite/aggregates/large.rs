//! Aggregates with too many leaves to unroll live in allocas and move by `memcpy`.
//!
//! Only one that a call takes or gives is still loaded or stored whole, beside that call.

use super::{member_address, moved_type};
use crate::analysis::boundaries;
use crate::analysis::pointer::origins::Origins;
use crate::ir::{
    Access, Builder, Constant, Editor, InBounds, Inst, Map, Opcode, Set, Type, Value,
    common_alignment,
};

/// An address and its alignment.
type Address = (Value, u64);

/// How far after a load to look for its store.
const MAX_COPY_DISTANCE: usize = 32;

pub fn keep_in_memory(editor: &Editor, instructions: &[Inst], is_large: &dyn Fn(Type) -> bool) {
    let chosen = choose(editor, instructions, is_large);
    let mut memory =
        Memory { editor, is_large, homes: Map::default(), phis: Vec::new(), done: Vec::new() };
    for &inst in instructions.iter().filter(|inst| chosen.contains(inst)) {
        if !inst.is_erased() {
            memory.rewrite(inst);
        }
    }
    memory.finish();
}

/// What moves a large aggregate away from a boundary, and the members that flow to or from that.
fn choose(editor: &Editor, instructions: &[Inst], is_large: &dyn Fn(Type) -> bool) -> Set<Value> {
    use Opcode::*;
    let mut origins = Origins::new(editor);
    let mut is_free = |inst: Inst| {
        let reason = boundaries::of_instruction(editor, inst, &mut origins);
        reason
            .inspect(|&reason| {
                editor.remark(
                    inst,
                    format_args!("large {} kept whole", inst.opcode().text()),
                    reason,
                )
            })
            .is_none()
    };
    let mut chosen = Set::default();
    for &inst in instructions {
        let is_chosen = match inst.opcode() {
            ExtractValue | InsertValue => {
                inst.operands().any(|operand| is_large(operand.ty()) && chosen.contains(&operand))
            }
            _ => moved_type(inst).is_some_and(is_large) && is_free(inst),
        };
        chosen.extend(is_chosen.then_some(*inst));
    }
    let mut pending: Vec<Value> =
        instructions.iter().map(|inst| **inst).filter(|inst| chosen.contains(inst)).collect();
    while let Some(user) = pending.pop() {
        let built = user
            .operands()
            .filter(|&operand| operand.operator() == Some(InsertValue) && is_large(operand.ty()));
        pending.extend(built.filter(|&operand| chosen.insert(operand)));
    }
    chosen
}

struct Memory<'e> {
    editor: &'e Editor,
    is_large: &'e dyn Fn(Type) -> bool,
    /// The alloca that holds each value wherever it can be used.
    homes: Map<Value, Value>,
    /// Phis, and the allocas that their edges write to.
    phis: Vec<(Inst, Value)>,
    /// Instructions that have a home, and a load from it for any user that needs them whole.
    done: Vec<(Inst, Value)>,
}

fn whole(slot: Value) -> Address {
    (slot, slot.alignment())
}

impl Memory<'_> {
    fn member(
        &self,
        builder: &Builder,
        ty: Type,
        (pointer, alignment): Address,
        path: &[u32],
    ) -> Address {
        let step = |(ty, offset): (Type, u64), &index: &u32| {
            (ty.member(index.into()), offset + self.editor.layout.member_offset(ty, index.into()))
        };
        (
            member_address(builder, ty, pointer, path),
            common_alignment(alignment, path.iter().fold((ty, 0), step).1),
        )
    }

    fn home(&mut self, builder: &Builder, value: Value) -> Value {
        self.homes.get(&value).copied().unwrap_or_else(|| {
            let slot = builder.entry_alloca(value.ty());
            self.write(builder, whole(slot), value);
            slot
        })
    }

    fn write(&mut self, builder: &Builder, to: Address, value: Value) {
        let (module, size) = (self.editor.module, self.editor.layout.store_size(value.ty()));
        match self.homes.get(&value) {
            Some(&home) => _ = builder.memcpy(to, whole(home), size),
            None if !(self.is_large)(value.ty()) || !value.is_constant() => {
                _ = builder.store(value, to.0, to.1)
            }
            None if value.is_undefined() => {}
            None if value.is_zero() => _ = builder.memset(to, Constant::zero(module.int(8)), size),
            None => {
                _ = builder.memcpy(
                    to,
                    whole(*module.add_constant(value, self.editor.layout.alignment(value.ty()))),
                    size,
                )
            }
        }
    }

    /// Has `inst` stand for what `from` holds now.
    fn read(&mut self, builder: &Builder, inst: Inst, from: Address) {
        if !(self.is_large)(inst.ty()) {
            return self.editor.replace(inst, *builder.load(inst.ty(), from.0, from.1));
        }
        let slot = builder.entry_alloca(inst.ty());
        builder.memcpy(whole(slot), from, self.editor.layout.store_size(inst.ty()));
        self.settle(builder, inst, slot);
    }

    fn settle(&mut self, builder: &Builder, inst: Inst, slot: Value) {
        self.homes.insert(*inst, slot);
        self.done.push((inst, *builder.load(inst.ty(), slot, slot.alignment())));
    }

    fn rewrite(&mut self, inst: Inst) {
        let editor = self.editor;
        let builder = &editor.before(inst);
        match (inst.opcode(), inst.as_access()) {
            (Opcode::Load, Some(load)) => self.load(builder, load),
            (_, Some(store)) => {
                self.write(builder, (store.pointer(), store.alignment()), store.stored());
                editor.erase(inst);
            }
            (Opcode::ExtractValue, _) => {
                let home = self.home(builder, inst.operand(0));
                self.read(
                    builder,
                    inst,
                    self.member(builder, inst.operand(0).ty(), whole(home), &inst.member_path()),
                );
            }
            (Opcode::InsertValue, _) => {
                let base = inst.operand(0);
                let is_last_use = base.has_one_use()
                    && base.as_inst().is_some_and(|base| base.block() == inst.block());
                let slot =
                    self.homes.get(&base).copied().filter(|_| is_last_use).unwrap_or_else(|| {
                        let slot = builder.entry_alloca(inst.ty());
                        self.write(builder, whole(slot), base);
                        slot
                    });
                self.write(
                    builder,
                    self.member(builder, inst.ty(), whole(slot), &inst.member_path()),
                    inst.operand(1),
                );
                self.settle(builder, inst, slot);
            }
            (Opcode::Freeze, _) => {
                let slot = builder.entry_alloca(inst.ty());
                self.write(builder, whole(slot), inst.operand(0));
                self.freeze_in_place(builder, inst.ty(), whole(slot));
                self.settle(builder, inst, slot);
            }
            (Opcode::Select, _) => {
                let [then, otherwise] = [1, 2].map(|side| self.home(builder, inst.operand(side)));
                self.read(
                    builder,
                    inst,
                    (
                        builder.select(builder.freeze(inst.operand(0)), then, otherwise),
                        then.alignment(),
                    ),
                );
            }
            // The edges write to an alloca of their own, since the old value may still be read there.
            _ => {
                let incoming = builder.entry_alloca(inst.ty());
                self.read(
                    &editor.before(editor.point_after(*inst).expect("it was chosen for that")),
                    inst,
                    whole(incoming),
                );
                self.phis.push((inst, incoming));
            }
        }
    }

    /// Freezes what is at `address`, by a loop over each array that is too large to unroll.
    fn freeze_in_place(&self, builder: &Builder, ty: Type, address: Address) {
        if !(self.is_large)(ty) {
            builder.store(
                builder.freeze(*builder.load(ty, address.0, address.1)),
                address.0,
                address.1,
            );
        } else if ty.is_array() {
            let alignment = common_alignment(address.1, self.editor.layout.stride(ty));
            builder.repeat(builder.i32(ty.member_count() as i64), |index| {
                let element = builder.gep(ty.element(), address.0, &[index], InBounds::Yes);
                self.freeze_in_place(builder, ty.element(), (element, alignment));
            });
        } else {
            (0..ty.member_count() as u32).for_each(|field| {
                self.freeze_in_place(
                    builder,
                    ty.member(field.into()),
                    self.member(builder, ty, address, &[field]),
                )
            });
        }
    }

    /// Copies no more than is used, where that is plain to see.
    fn load(&mut self, builder: &Builder, load: Access) {
        let (editor, inst, from) = (self.editor, load.inst, (load.pointer(), load.alignment()));
        let users: Vec<Inst> = inst.users().filter_map(Value::as_inst).collect();
        let next_write = std::iter::successors(inst.next(), |inst| inst.next())
            .take(MAX_COPY_DISTANCE)
            .find(|inst| inst.may_write());
        let copy = next_write
            .filter(|&write| users == [write])
            .and_then(Inst::as_access)
            .filter(|store| store.is_simple());
        if let Some(store) = copy {
            editor.before(store.inst).memmove(
                (store.pointer(), store.alignment()),
                from,
                editor.layout.store_size(inst.ty()),
            );
            editor.erase(store.inst);
        } else if users
            .iter()
            .all(|user| user.opcode() == Opcode::ExtractValue && !(self.is_large)(user.ty()))
        {
            users.into_iter().for_each(|user| {
                self.read(builder, user, self.member(builder, inst.ty(), from, &user.member_path()))
            });
        } else {
            return self.read(builder, inst, from);
        }
        editor.erase(inst);
    }

    fn finish(mut self) {
        let editor = self.editor;
        for (phi, slot) in std::mem::take(&mut self.phis) {
            for (edge, incoming) in phi.operands().enumerate() {
                self.write(&editor.before(editor.end_of_edge(phi, edge)), whole(slot), incoming);
            }
        }
        self.done.into_iter().for_each(|(inst, reloaded)| editor.replace(inst, reloaded));
    }
}
