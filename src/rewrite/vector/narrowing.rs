//! Narrows whole-vector loads and stores to the elements that are read or changed.
//!
//! clang writes one element of a matrix by loading all of it, inserting and storing all of it,
//! which in groupshared memory overwrites what other threads wrote meanwhile. This walks each block
//! knowing which vectors are still what memory holds, and passes that on along single edges.

use crate::analysis::boundaries;
use crate::analysis::pointer::origins::{Kinds, Origins};
use crate::ir::{
    Access, AccessKind, Block, Builder, Editor, Filter, Function, InBounds, Inst, Map, Opcode,
    Pass, Value,
};
use crate::rewrite::memory::Place;
use crate::rewrite::vector::dynamic_index::{self, clamp};
use crate::target::Space;

/// How many vectors are remembered at once, which keeps the walk linear.
const MAX_REMEMBERED: usize = 16;

/// A vector that memory holds, and the access that showed it.
#[derive(Clone, Copy)]
struct Content {
    vector: Value,
    pointer: Value,
    access: Inst,
}

/// One element of a vector that differs from memory.
#[derive(Clone, Copy)]
enum Change {
    /// The scalar of an `insertelement`.
    Inserted(Inst),
    /// A lane that a shuffle takes from elsewhere.
    Shuffled(Inst, usize),
}

struct Narrower<'e> {
    editor: &'e Editor,
    origins: Origins<'e>,
    contents: Vec<Content>,
    /// Erased last, as a content may still name them.
    narrowed_stores: Vec<Inst>,
}

pub fn narrow_accesses(pass: &mut Pass) {
    if pass.lacks(Filter::VECTORS) {
        return;
    }

    let is_vector_load =
        |access: Access| access.kind == AccessKind::Load && access.ty().is_vector();
    pass.edit_functions(|_, function| function.accesses().any(is_vector_load), narrow_in);
}

fn narrow_in(editor: &Editor, function: Function) {
    let mut narrower = Narrower {
        editor,
        origins: Origins::new(editor),
        contents: Vec::new(),
        narrowed_stores: Vec::new(),
    };
    let mut at_ends: Map<Block, Vec<Content>> = Map::default();
    for &block in editor.blocks_in_order(function).iter() {
        narrower.contents = block
            .single_predecessor()
            .and_then(|before| at_ends.get(&before))
            .cloned()
            .unwrap_or_default();
        block
            .instructions(Filter::VECTORS | Filter::MEMORY)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|inst| narrower.visit(inst));
        if !narrower.contents.is_empty() {
            at_ends.insert(block, std::mem::take(&mut narrower.contents));
        }
    }
    narrower.narrowed_stores.into_iter().for_each(|store| editor.erase(store));
}

impl Narrower<'_> {
    fn visit(&mut self, inst: Inst) {
        let access = inst.as_access().filter(|&access| self.can_narrow(access));
        if let Some(store) = access.filter(|access| access.kind == AccessKind::Store) {
            self.narrow_store(store);
        } else if inst.opcode() == Opcode::ExtractElement && dynamic_index::applies(inst) {
            return self.narrow_extract(inst);
        }
        if !self.contents.is_empty() && inst.may_write() {
            let mut contents = std::mem::take(&mut self.contents);
            contents.retain(|content| self.is_spared(content, inst));
            self.contents = contents;
        }
        if let Some(access) = access {
            let vector = if access.kind == AccessKind::Load { *inst } else { access.stored() };
            self.contents.truncate(MAX_REMEMBERED - 1);
            self.contents.insert(0, Content { vector, pointer: access.pointer(), access: inst });
        }
    }

    fn can_narrow(&mut self, access: Access) -> bool {
        let (editor, ty) = (self.editor, access.ty());
        // SPIR-V's own vectors stay whole, except where another thread could lose a write.
        let origins = &mut self.origins;
        let mut is_native = || {
            let storage = origins.of(access.pointer()).root.unwrap_or(access.pointer());
            editor.target.vectors.has(ty.member_count() as usize)
                && editor.space(storage) != Space::Workgroup
        };
        ty.is_vector()
            && editor.layout.has_array_lanes(ty)
            && !is_native()
            && boundaries::of_access(access, &mut self.origins).is_none()
    }

    /// Whether a write certainly leaves a content as it is.
    fn is_spared(&mut self, content: &Content, write: Inst) -> bool {
        let Some(store) = write.as_access().filter(|access| access.is_simple()) else {
            return write.opcode().is_call() && write.only_accesses_hidden_memory();
        };
        let (layout, held, written) = (
            self.editor.layout,
            self.origins.of(content.pointer),
            self.origins.of(store.pointer()),
        );
        if (held.kinds | written.kinds).contains(Kinds::VIA_INTEGER) {
            return false;
        }
        let Some((first, second)) = held.source().zip(written.source()) else { return false };
        if first != second {
            let is_alloca = |source: Value| source.as_inst().is_some();
            return is_alloca(first)
                || is_alloca(second)
                || (first.as_variable().is_some() && second.as_variable().is_some());
        }
        let ends_before = |start: i64, ty, other: i64| {
            start.saturating_add_unsigned(layout.store_size(ty)) <= other
        };
        !self.editor.facts(store.ty()).has_scalable
            && held.offset.zip(written.offset).is_some_and(|(a, b)| {
                ends_before(a, content.vector.ty(), b) || ends_before(b, store.ty(), a)
            })
    }

    fn holds(&mut self, pointer: Value, vector: Value) -> bool {
        let origins = &mut self.origins;
        let mut place = |pointer| {
            Some(origins.of(pointer)).and_then(|origin| origin.steady_root().zip(origin.offset))
        };
        let mut matching = self.contents.iter().filter(|content| content.vector == vector);
        matching.any(|content| {
            content.pointer == pointer
                || place(pointer).is_some_and(|known| place(content.pointer) == Some(known))
        })
    }

    /// How the stored vector differs from memory, newest change first.
    fn changes(&mut self, store: Access) -> Option<Vec<Change>> {
        let lanes = store.ty().member_count();
        let (mut vector, mut changes) = (store.stored(), Vec::new());
        // A longer chain than this rewrites every lane anyway.
        for _ in 0..2 * lanes + 8 {
            if self.holds(store.pointer(), vector) {
                return Some(changes);
            }
            let inst = vector.as_inst().filter(|inst| inst.ty().member_count() <= lanes)?;
            let base = match inst.opcode() {
                Opcode::InsertElement
                    if inst.constant_lane().is_none_or(|lane| lane < inst.ty().member_count()) =>
                {
                    changes.push(Change::Inserted(inst));
                    0
                }
                Opcode::Shuffle => {
                    let (mask, width) =
                        (inst.shuffle_mask(), inst.operand(0).ty().member_count() as usize);
                    let keeps = |side: usize, lane: usize| {
                        lane < width && mask[lane] as usize == side * width + lane
                    };
                    let keeps_any = |side: usize| (0..mask.len()).any(|lane| keeps(side, lane));
                    let base = usize::from(
                        !keeps_any(0)
                            || (keeps_any(1) && self.holds(store.pointer(), inst.operand(1))),
                    );
                    let moved =
                        (0..mask.len()).rev().filter(|&lane| mask[lane] >= 0 && !keeps(base, lane));
                    changes.extend(moved.map(|lane| Change::Shuffled(inst, lane)));
                    keeps_any(base).then_some(base)?
                }
                _ => return None,
            };
            vector = inst.operand(base);
        }
        None
    }

    fn narrow_store(&mut self, store: Access) {
        if self.contents.is_empty() {
            return;
        }
        let Some(changes) = self.changes(store).filter(|changes| !changes.is_empty()) else {
            return;
        };
        let builder = &self.editor.before(store.inst);
        for change in changes.into_iter().rev() {
            let (place, element) = match change {
                Change::Inserted(insert) => {
                    (element_place(builder, store, insert), insert.operand(1))
                }
                Change::Shuffled(shuffle, lane) => {
                    let (side, picked) =
                        shuffle.shuffled_from(lane).expect("a poison lane is no change");
                    (
                        Place::of(builder, store).lane(builder, store.ty(), lane),
                        builder.extract(side, picked),
                    )
                }
            };
            place.store(builder, element);
        }
        self.narrowed_stores.push(store.inst);
    }

    fn narrow_extract(&mut self, extract: Inst) {
        let origins = &mut self.origins;
        // A load of what this thread stored would be a new read, and could see another thread's store.
        let can_reread = |access: &Access| {
            access.kind == AccessKind::Load || is_private(self.editor, origins, access.pointer())
        };
        let holders = self.contents.iter().filter(|content| content.vector == extract.operand(0));
        if let Some(access) =
            holders.filter_map(|content| content.access.as_access()).find(can_reread)
        {
            let builder = &self.editor.before(extract);
            self.editor.replace(
                extract,
                element_place(builder, access, extract).load(builder, extract.ty()),
            );
        }
    }
}

fn is_private(editor: &Editor, origins: &mut Origins, pointer: Value) -> bool {
    origins.of(pointer).root.is_some_and(|root| editor.space(root) == Space::Private)
}

/// The place in `access` of the lane that an extract or an insert names.
fn element_place(builder: &Builder, access: Access, user: Inst) -> Place {
    let (whole, vector) = (Place::of(builder, access), user.operand(0).ty());
    if let Some(lane) = user.constant_lane() {
        return whole.lane(builder, access.ty(), lane as usize);
    }
    let index =
        clamp(builder, user.operand(user.operand_count() - 1), vector.member_count() as usize);
    whole.moved(
        builder.gep(vector.element(), whole.pointer, &[index], InBounds::Yes),
        builder.editor.layout.stride(vector),
    )
}
