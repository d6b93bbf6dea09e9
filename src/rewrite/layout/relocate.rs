//! Carries out a [`Plan`]: packs objects, or splits them into one array for each lane.
//!
//! ```llvm
//! @g = internal global [2 x <3 x float>] ...       ; 16 bytes apart
//! store float %x, ptr getelementptr (i8, ptr @g, i32 20)
//! ; packed:
//! @g = internal global [2 x [3 x float]] ...
//! store float %x, ptr getelementptr ([2 x [3 x float]], ptr @g, i32 0, i32 1, i32 1)
//! ; split:
//! @g.i1 = internal global [2 x float] ...
//! store float %x, ptr getelementptr ([2 x float], ptr @g.i1, i32 0, i32 1)
//! ```

use crate::target::Conventions;
use crate::target::Space;
use smallvec::SmallVec;

use super::byte_map::{ByteMap, Run};
use super::plan::Plan;
use super::shapes::{Shapes, Style};
use super::{Survey, initializers, retyped};
use crate::analysis::pointer::offset::Offset;
use crate::analysis::pointer::uses::{Transfer, TransferKind, Use};
use crate::ir::{
    Access, Builder, Constant, Editor, Inst, Map, Opcode, Outcome, Piece, Reason, Set, Type, Value,
    common_alignment,
};
use crate::rewrite::address::typed_geps::{Start, TypedGep};
use crate::rewrite::memory::{Place, split_vector_access};

const VISIBLE: Reason = Reason { name: "Visible", text: "another module can see its layout" };

const MAX_SPLIT_LANES: usize = 16;
/// A debugger shows the rest of a larger variable as optimized out.
const MAX_DEBUG_PIECES: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SplitLanes {
    Yes,
    No,
}

/// Moves those objects of the survey that it can, and takes them off it.
pub fn relocate(shapes: &mut Shapes, survey: &mut Survey, split_lanes: SplitLanes) -> Outcome {
    let editor = shapes.editor;
    let wants_split = |object| split_lanes == SplitLanes::Yes && is_splittable(editor, object);
    let mut candidates = Vec::new();
    for &object in &survey.objects {
        let element = object.stored_type().innermost_element().0;
        let map = ByteMap::new(editor.layout, element, shapes.in_style(Style::Packed, element));
        if is_private(editor, object) && (shrinks(map) || wants_split(object)) {
            candidates.push((object, map));
        } else if shrinks(map) {
            remark_padded(editor, object, (VISIBLE, object));
        }
    }
    let mut mover = Mover {
        editor,
        plan: Plan::new(editor, &candidates),
        moved: Map::default(),
        new_objects: Set::default(),
    };
    for &(object, map) in &candidates {
        let group = mover.plan.group(object).expect("every candidate is traced");
        match (group.lanes_read.filter(|_| wants_split(object)), group.obstacle) {
            (Some(lanes_read), _) => mover.split(object, lanes_read)?,
            _ if !shrinks(map) => {}
            (_, None) => mover.pack(shapes, object, map)?,
            (_, Some(obstacle)) => remark_padded(editor, object, obstacle),
        }
    }
    if !mover.moved.is_empty() {
        mover.rewrite_uses();
        survey.forget(shapes, |object| mover.moved.contains_key(&object))?;
    }
    Ok(())
}

fn shrinks(map: ByteMap) -> bool {
    map.new_stride() < map.old_stride()
}

/// Whether nothing outside the module depends on the layout.
fn is_private(editor: &Editor, object: Value) -> bool {
    let is_groupshared = editor.target.conventions.contains(Conventions::PRIVATE_WORKGROUP_MEMORY)
        && editor.space(object) == Space::Workgroup;
    object.as_variable().is_none_or(|variable| {
        is_groupshared || (variable.has_local_linkage() && !variable.is_placed())
    })
}

fn is_splittable(editor: &Editor, object: Value) -> bool {
    let (ty, vector) = (object.stored_type(), object.stored_type().innermost_element().0);
    let is_alone = match object.as_variable() {
        Some(variable) => !variable.has_comdat(),
        None => object.operand(0).as_unsigned() == Some(1),
    };
    is_alone
        && ty.is_array()
        && vector.lanes().is_some_and(|lanes| lanes <= MAX_SPLIT_LANES)
        && editor.layout.has_array_lanes(vector)
        && editor.space(object) != Space::Workgroup
}

/// A remark needs an instruction: the culprit if it is one, or else the nearest use.
fn remark_padded(editor: &Editor, object: Value, (reason, culprit): (Reason, Value)) {
    if !editor.remarks_enabled() {
        return;
    }
    let first_use = |start: Value| {
        std::iter::successors(Some(start), |value| value.users().next())
            .take(8)
            .find_map(Value::as_inst)
    };
    let anywhere = || {
        editor
            .module
            .functions()
            .find(|function| !function.is_declaration())
            .map(|function| function.entry().first())
    };
    if let Some(site) = first_use(culprit).or_else(|| first_use(object)).or_else(anywhere) {
        let name = if object.has_name() {
            format!("'{}'", object.name())
        } else {
            object.stored_type().to_string()
        };
        editor.remark(site, format_args!("{name} is padded, not packed"), reason);
    }
}

/// The new form of a pointer.
#[derive(Clone)]
enum Moved {
    Packed(Value),
    /// Into the array of each lane that is kept.
    Split(SmallVec<[Option<Value>; 4]>),
}

impl Moved {
    fn map(&self, mut change: impl FnMut(Value) -> Value) -> Self {
        match self {
            Self::Packed(pointer) => Self::Packed(change(*pointer)),
            Self::Split(lanes) => {
                Self::Split(lanes.iter().map(|lane| lane.map(&mut change)).collect())
            }
        }
    }
}

struct Mover<'e> {
    editor: &'e Editor,
    plan: Plan<'e>,
    moved: Map<Value, Moved>,
    new_objects: Set<Value>,
}

impl Mover<'_> {
    fn pack(&mut self, shapes: &mut Shapes, object: Value, map: ByteMap) -> Outcome {
        let packed = retyped(shapes, Style::Packed, object)?;
        packed.take_name(object);
        if object.has_debug_users() {
            let data = map
                .runs(0, self.editor.layout.size(object.stored_type()))
                .filter(|run| !run.is_padding);
            let piece = |run: Run| Piece {
                value: packed,
                offset: run.new,
                start: 8 * run.old,
                bits: 8 * run.length,
            };
            self.editor.describe_as(object, data.take(MAX_DEBUG_PIECES).map(piece));
        }
        self.new_objects.insert(packed);
        self.moved.insert(object, Moved::Packed(packed));
        Ok(())
    }

    fn split(&mut self, object: Value, lanes_read: u64) -> Outcome {
        fn of_lanes(ty: Type) -> Type {
            if ty.is_array() {
                of_lanes(ty.element()).array(ty.member_count())
            } else {
                ty.element()
            }
        }
        let (editor, layout) = (self.editor, self.editor.layout);
        let (ty, (vector, count)) =
            (of_lanes(object.stored_type()), object.stored_type().innermost_element());
        let (cell, stride) = (layout.size(vector.element()), layout.size(vector));
        let mut arrays = SmallVec::from_elem(None, (stride / cell) as usize);
        for (lane, array) in (0..).zip(&mut arrays).filter(|(lane, _)| lanes_read >> lane & 1 != 0)
        {
            let new = editor.clone_storage(object, ty);
            new.name_after(object, ".i", lane as usize);
            new.set_alignment(layout.alignment(ty).max(cell.next_power_of_two()));
            if let Some((variable, constant)) =
                new.as_variable().zip(object.as_variable().and_then(|old| old.initializer()))
            {
                variable
                    .set_initializer(initializers::lane_of(layout, constant, lane, ty, object)?);
            }
            *array = Some(new);
        }
        let kept: Vec<(u64, Value)> = (0..)
            .zip(&arrays)
            .filter_map(|(lane, &array): (u64, &Option<Value>)| Some((lane, array?)))
            .collect();
        if object.has_debug_users() && !kept.is_empty() {
            let piece = |element: u64, &(lane, value): &(u64, Value)| Piece {
                value,
                offset: element * cell,
                start: 8 * (element * stride + lane * cell),
                bits: 8 * cell,
            };
            self.editor.describe_as(
                object,
                (0..count)
                    .flat_map(|element| kept.iter().map(move |lane| piece(element, lane)))
                    .take(MAX_DEBUG_PIECES),
            );
        }
        self.new_objects.extend(kept.iter().map(|&(_, array)| array));
        self.moved.insert(object, Moved::Split(arrays));
        Ok(())
    }

    fn rewrite_uses(&mut self) {
        let editor = self.editor;
        let objects: Vec<Value> = self
            .plan
            .order
            .iter()
            .copied()
            .filter(|object| self.moved.contains_key(object))
            .collect();

        let mut superseded = Vec::new();
        for pointer in std::mem::take(&mut self.plan.order) {
            let moved = match pointer.operator() {
                Some(Opcode::Phi | Opcode::Select) => {
                    self.packed_map(pointer).map(|_| Moved::Packed(pointer))
                }
                None | Some(Opcode::Alloca) => None,
                Some(_) => self
                    .moved
                    .get(&pointer.operand(0))
                    .map(|base| self.derive(pointer, base))
                    .inspect(|_| superseded.extend(pointer.as_inst())),
            };
            self.moved.extend(moved.map(|moved| (pointer, moved)));
        }
        for (pointer, user) in std::mem::take(&mut self.plan.uses) {
            match (Use::of(editor, pointer, user), self.moved.get(&pointer)) {
                (Use::Transfer(transfer), _) => self.transfer(transfer),
                (_, None) => {}
                (Use::Access(access), Some(Moved::Packed(new))) => self.packed_access(access, *new),
                (Use::Access(access), Some(Moved::Split(lanes))) => {
                    self.split_access(access, lanes)
                }
                (Use::Lifetime(call), Some(moved)) => self.lifetime(call, moved),
                _ => self.redirect(user),
            }
        }
        superseded.into_iter().rev().for_each(|inst| editor.erase(inst));
        for object in objects {
            match self.moved[&object] {
                // Metadata may still name the old variable.
                Moved::Packed(packed) if object.is_global() => editor.supersede(object, packed),
                _ => editor.erase_object(object),
            }
        }
    }

    /// The byte map of a pointer whose group is being packed. Lanes are never split behind a merge.
    fn packed_map(&self, pointer: Value) -> Option<ByteMap> {
        self.plan
            .group(pointer)
            .filter(|group| group.obstacle.is_none() && shrinks(group.map))
            .map(|group| group.map)
    }

    /// A GEP or a cast, from the new form of its base.
    fn derive(&self, pointer: Value, base: &Moved) -> Moved {
        let (editor, builder) =
            (self.editor, pointer.as_inst().map(|inst| self.editor.before(inst)));
        let Some(step) = self.plan.steps.get(&pointer) else {
            return base.map(|base| match (&builder, pointer.as_inst()) {
                (Some(builder), Some(cast)) if cast.opcode() == Opcode::AddrSpaceCast => {
                    builder.cast(cast.opcode(), base, cast.ty())
                }
                (Some(_), _) => base,
                _ => Constant::with_operands(pointer, &[base]),
            });
        };
        let map = self.plan.group(pointer).expect("the pointer is traced").map;
        let shift = |pointer| self.plan.phase(pointer).map_or(0, |phase| map.at(phase.low).shift());
        let element = if matches!(base, Moved::Packed(_)) { map.new } else { map.old.element() };
        let mut offset = step.elements.clone().scaled(editor.layout.size(element) as i64);
        if let Moved::Packed(_) = base {
            offset.add(&step.bytes);
            offset.add(&Offset::constant(shift(pointer) - shift(pointer.operand(0))));
        }
        let moved = base.map(|base| {
            let is_object = self.new_objects.contains(&base)
                && base.as_inst().is_none_or(|alloca| alloca.operand(0).as_unsigned() == Some(1));
            let (source, start) = if is_object {
                (base.stored_type(), Start::Object)
            } else {
                (element, Start::Element)
            };
            let path = TypedGep::new(editor, source, start, offset.clone());
            let Some(builder) = &builder else { return path.constant(editor, base) };
            let address = path.build(builder, base);
            editor.erase_if_unused(address);
            address
        });
        match &moved {
            _ if offset.is_zero() || builder.is_none() => {}
            Moved::Packed(address) => address.take_name(pointer),
            Moved::Split(lanes) => lanes.iter().enumerate().for_each(|(lane, address)| {
                _ = address.map(|address| address.name_after(pointer, ".i", lane))
            }),
        }
        moved
    }

    /// Has a merge or a comparison use the new pointers.
    fn redirect(&self, user: Value) {
        for (index, operand) in user.operands().enumerate() {
            if let Some(&Moved::Packed(new)) = self.moved.get(&operand) {
                self.editor.set_operand(user, index, new);
            }
        }
    }

    /// The new address of the data in `run`, which counts from the element that `old` points into.
    /// `alignment` is what was claimed for `old`.
    fn address(&self, builder: &Builder, (old, alignment): (Value, u64), run: Run) -> (Value, u64) {
        let (Some(&Moved::Packed(new)), Some(group), Some(phase)) =
            (self.moved.get(&old), self.plan.group(old), self.plan.phase(old))
        else {
            return (builder.offset(old, run.old), common_alignment(alignment, run.old));
        };
        let lost = (run.old - phase.low)
            | run.shift() as u64
            | (group.map.old_stride() - group.map.new_stride());
        (
            builder.offset(new, run.new - group.map.at(phase.low).new),
            common_alignment(alignment.min(group.alignment), lost),
        )
    }

    /// The run that is `distance` bytes from a pointer, whether or not that pointer has moved.
    fn run(&self, pointer: Value, distance: u64) -> Run {
        let traced = self.packed_map(pointer).zip(self.plan.phase(pointer));
        traced.map_or(
            Run { old: distance, new: distance, length: u64::MAX, is_padding: false },
            |(map, phase)| map.at(phase.low + distance),
        )
    }

    fn packed_access(&self, access: Access, new: Value) {
        let (editor, layout, ty) = (self.editor, self.editor.layout, access.ty());
        let (builder, old) = (editor.before(access.inst), (access.pointer(), access.alignment()));
        let first = self.run(old.0, 0);
        if self
            .packed_map(old.0)
            .is_some_and(|map| map.is_contiguous(first.old, layout.store_size(ty)))
        {
            access.inst.set_alignment(self.address(&builder, old, first).1);
            return editor.set_operand(*access.inst, access.pointer_index(), new);
        }
        split_vector_access(&builder, access, |lane| {
            let run = Some(self.run(old.0, lane as u64 * layout.store_size(ty.scalar())))
                .filter(|run| !run.is_padding)?;
            let (pointer, alignment) = self.address(&builder, old, run);
            Some(Place { pointer, alignment, ..Place::of(&builder, access) })
        });
    }

    fn split_access(&self, access: Access, arrays: &[Option<Value>]) {
        let (editor, cell) = (self.editor, self.editor.layout.store_size(access.ty().scalar()));
        let first =
            self.plan.phase(access.pointer()).map_or(0, |phase| (phase.low / cell) as usize);
        let alignment = common_alignment(cell.next_power_of_two(), cell);
        if let Some(pointer) = arrays[first].filter(|_| !access.ty().is_vector()) {
            access.inst.set_alignment(alignment);
            return editor.set_operand(*access.inst, access.pointer_index(), pointer);
        }
        let builder = editor.before(access.inst);
        split_vector_access(&builder, access, |lane| {
            Some(Place { pointer: arrays[first + lane]?, alignment, ..Place::of(&builder, access) })
        });
    }

    fn lifetime(&self, call: Inst, moved: &Moved) {
        let (builder, last) = (self.editor.before(call), call.argument_count() - 1);
        moved.map(|pointer| {
            let mut operands: Vec<Value> = call.operands().collect();
            // Before LLVM 22 a size comes first, where -1 is the whole object.
            operands[..last].iter_mut().for_each(|size| *size = Constant::int(size.ty(), -1));
            operands[last] = pointer;
            builder.like(call, call.ty(), &operands)
        });
        self.editor.erase(call);
    }

    fn transfer(&self, transfer: Transfer) {
        let (to, from) = (transfer.destination(), transfer.source());
        let is_moved = |(pointer, _): (Value, u64)| self.moved.contains_key(&pointer);
        let Some(length) =
            transfer.plain_length().filter(|_| is_moved(to) || from.is_some_and(is_moved))
        else {
            return;
        };
        let builder = &self.editor.before(transfer.call);
        let start = |side: (Value, u64)| self.address(builder, side, self.run(side.0, 0));
        let new_length = || {
            self.packed_map(to.0)
                .map_or(length, |map| map.new_length(self.run(to.0, 0).old, length))
        };
        match from {
            None => _ = builder.memset(start(to), transfer.fill_byte(), new_length()),
            Some(from) if !self.plan.is_in_step(to.0, from.0) => {
                self.copy_by_runs(builder, to, from, length)
            }
            Some(from) if transfer.kind == TransferKind::Move => {
                _ = builder.memmove(start(to), start(from), new_length())
            }
            Some(from) => _ = builder.memcpy(start(to), start(from), new_length()),
        }
        self.editor.erase(transfer.call);
    }

    fn copy_by_runs(&self, builder: &Builder, to: (Value, u64), from: (Value, u64), length: u64) {
        let mut done = 0;
        while done < length {
            let (target, source) = (self.run(to.0, done), self.run(from.0, done));
            let bytes = target.length.min(source.length).min(length - done);
            if !target.is_padding && source.is_padding {
                builder.memset(
                    self.address(builder, to, target),
                    Constant::zero(self.editor.module.int(8)),
                    bytes,
                );
            } else if !target.is_padding {
                builder.memcpy(
                    self.address(builder, to, target),
                    self.address(builder, from, source),
                    bytes,
                );
            }
            done += bytes;
        }
    }
}
