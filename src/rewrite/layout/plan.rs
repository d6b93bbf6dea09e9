//! Decides which objects may have their bytes moved. Changes nothing.
//!
//! An object is a row of elements, and each pointer into it has a *phase*: its offset within an
//! element, whichever element that is. Phases flow forwards from the objects. Objects whose pointers
//! meet form a group, which moves as one or not at all.
//!
//! Padding that is dropped reads as zero and ignores writes, so a group may read its padding or
//! write it, but not both.

use super::byte_map::ByteMap;
use crate::analysis::lane_graph::{LaneGraph, Purpose};
use crate::analysis::pointer::offset::Offset;
use crate::analysis::pointer::uses::{Transfer, TransferKind, Use};
use crate::analysis::split_rules::SplitRules;
use crate::ir::{
    Access, AccessKind, Editor, Filter, Function, Map, Opcode, Ranges, Reason, Set, Value,
};

const ESCAPES: Reason = Reason { name: "Escapes", text: "its address escapes" };
const UNKNOWN_OFFSET: Reason =
    Reason { name: "UnknownOffset", text: "an offset computed at run time may reach its padding" };
const MERGED: Reason =
    Reason { name: "Merged", text: "a pointer into it meets one into storage of another layout" };
const STRADDLES: Reason =
    Reason { name: "Straddles", text: "an access that cannot be split covers padding" };
const TRANSFER: Reason = Reason {
    name: "Transfer",
    text: "a copy or fill is volatile, of unknown extent, or in too many pieces",
};
const PADDING_IN_USE: Reason =
    Reason { name: "PaddingInUse", text: "its padding is both written and read" };

/// How often a merge may widen its phase, which bounds the work around loops.
const MAX_WIDENINGS: u32 = 4;
/// The most copies that one copy may become.
const MAX_RUNS: usize = 256;

/// Offsets within an element, both included. If they differ, all between them stay together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Phase {
    pub low: u64,
    pub high: u64,
}

impl Phase {
    pub fn exact(self) -> Option<u64> {
        (self.low == self.high).then_some(self.low)
    }
}

#[derive(Clone, Copy)]
struct Pointer {
    object: usize,
    phase: Phase,
    widenings: u32,
}

/// What a GEP adds, as whole elements and bytes.
pub struct Step {
    pub elements: Offset,
    pub bytes: Offset,
}

#[derive(Clone)]
pub struct Group {
    parent: usize,
    pub map: ByteMap,
    pub obstacle: Option<(Reason, Value)>,
    /// The least alignment of its objects.
    pub alignment: u64,
    reads_padding: Option<Value>,
    writes_padding: bool,
    /// Bit `n` is set if the `n`th lane-sized cell of an element is read. None once the lanes
    /// cannot be told apart.
    pub lanes_read: Option<u64>,
}

pub struct Plan<'e> {
    editor: &'e Editor,
    groups: Vec<Group>,
    pointers: Map<Value, Pointer>,
    /// The objects, then each pointer after the one that it was first reached from.
    pub order: Vec<Value>,
    pub steps: Map<Value, Step>,
    /// Each user of those pointers that is no GEP or cast, once, with one of them.
    pub uses: Vec<(Value, Value)>,
    ranges: Ranges,
    demands: Map<Function, Option<LaneGraph>>,
}

impl<'e> Plan<'e> {
    pub fn new(editor: &'e Editor, objects: &[(Value, ByteMap)]) -> Self {
        let group = |(parent, &(object, map)): (usize, &(Value, ByteMap))| Group {
            parent,
            map,
            obstacle: None,
            alignment: editor.layout.storage_alignment(object),
            reads_padding: None,
            writes_padding: false,
            lanes_read: Some(0),
        };
        let mut plan = Self {
            editor,
            groups: objects.iter().enumerate().map(group).collect(),
            pointers: Map::default(),
            order: Vec::new(),
            steps: Map::default(),
            uses: Vec::new(),
            ranges: Ranges::default(),
            demands: Map::default(),
        };
        plan.trace(objects.iter().map(|&(object, _)| object));
        for (pointer, user) in plan.uses.clone() {
            plan.check(pointer, user);
        }
        // Each object then points straight at its leader.
        objects.iter().for_each(|&(object, _)| _ = plan.group_mut(object));
        for group in &mut plan.groups {
            let conflict = group
                .reads_padding
                .filter(|_| group.writes_padding)
                .map(|site| (PADDING_IN_USE, site));
            group.obstacle = group.obstacle.or(conflict);
        }
        (plan.ranges, plan.demands) = Default::default();
        plan
    }

    pub fn phase(&self, pointer: Value) -> Option<Phase> {
        self.pointers.get(&pointer).map(|pointer| pointer.phase)
    }

    pub fn group(&self, pointer: Value) -> Option<&Group> {
        self.pointers.get(&pointer).map(|pointer| &self.groups[self.leader(pointer.object)])
    }

    fn leader(&self, mut object: usize) -> usize {
        while self.groups[object].parent != object {
            object = self.groups[object].parent;
        }
        object
    }

    fn group_mut(&mut self, pointer: Value) -> &mut Group {
        let mut object = self.pointers[&pointer].object;
        let leader = self.leader(object);
        while object != leader {
            object = std::mem::replace(&mut self.groups[object].parent, leader);
        }
        &mut self.groups[leader]
    }

    fn refuse(&mut self, pointer: Value, reason: Reason, site: Value) {
        let group = self.group_mut(pointer);
        group.obstacle.get_or_insert((reason, site));
        group.lanes_read = None;
    }

    /// Puts two pointers in one group, and refuses it if their elements differ.
    fn unite(&mut self, first: Value, second: Value, site: Value) {
        let other = self.group_mut(second).clone();
        let group = self.group_mut(first);
        let (leader, is_alike) = (group.parent, group.map.old == other.map.old);
        group.obstacle = group.obstacle.or(other.obstacle);
        group.alignment = group.alignment.min(other.alignment);
        group.reads_padding = group.reads_padding.or(other.reads_padding);
        group.writes_padding |= other.writes_padding;
        group.lanes_read = None;
        self.groups[other.parent].parent = leader;
        if !is_alike {
            self.refuse(first, MERGED, site);
        }
    }

    /// Finds every pointer into the objects, and its phase.
    fn trace(&mut self, objects: impl Iterator<Item = Value>) {
        for (object, value) in objects.enumerate() {
            self.pointers
                .insert(value, Pointer { object, phase: Phase { low: 0, high: 0 }, widenings: 0 });
            self.order.push(value);
        }
        let mut pending: Vec<Value> = self.order.iter().rev().copied().collect();
        let mut seen = Set::default();
        while let Some(pointer) = pending.pop() {
            for user in pointer.users() {
                let usage = Use::of(self.editor, pointer, user);
                let phase = match usage {
                    Use::Step => Some(self.step(pointer, user)),
                    Use::Alias | Use::Merge(_) => self.phase(pointer),
                    _ => None,
                };
                match usage {
                    Use::Escape => self.refuse(pointer, ESCAPES, user),
                    Use::Step | Use::Alias => {}
                    _ => self.uses.extend(seen.insert(user).then_some((pointer, user))),
                }
                pending
                    .extend(phase.filter(|&phase| self.reach(pointer, user, phase)).map(|_| user));
            }
        }
    }

    /// Records that `user` can have this phase. True if its own users must be looked at again.
    fn reach(&mut self, from: Value, user: Value, phase: Phase) -> bool {
        let Some(&known) = self.pointers.get(&user) else {
            self.pointers.insert(user, Pointer { phase, widenings: 0, ..self.pointers[&from] });
            self.order.push(user);
            return true;
        };
        let is_merge = matches!(user.operator(), Some(Opcode::Phi | Opcode::Select));
        let hull =
            Phase { low: known.phase.low.min(phase.low), high: known.phase.high.max(phase.high) };
        let phase = if is_merge { hull } else { phase };
        if is_merge {
            self.unite(from, user, user);
        }
        if phase == known.phase || self.group_mut(user).obstacle.is_some() {
            return false;
        }
        if is_merge && (known.widenings == MAX_WIDENINGS || !self.is_together(user, phase)) {
            self.refuse(user, UNKNOWN_OFFSET, user);
            return false;
        }
        self.pointers.insert(user, Pointer { phase, widenings: known.widenings + 1, ..known });
        true
    }

    fn is_together(&mut self, pointer: Value, phase: Phase) -> bool {
        let map = self.group_mut(pointer).map;
        phase.exact().is_some()
            || (phase.high < map.old_stride()
                && map.is_contiguous(phase.low, phase.high - phase.low + 1))
    }

    /// The phase after a GEP.
    fn step(&mut self, base: Value, gep: Value) -> Phase {
        let (phase, stride) = (self.pointers[&base].phase, self.group_mut(base).map.old_stride());
        let mut measure = || {
            let mut bytes = Offset::of_gep(self.editor, gep)?;
            // Once the group is refused, only its extent matters.
            let place = gep.as_inst().filter(|_| self.group_mut(base).obstacle.is_none());
            bytes = bytes.refined(stride, &mut self.ranges, place);
            let mut elements = bytes.take_steps(stride);
            let (low, high) = match place {
                Some(place) => bytes.bounds(&mut self.ranges, place),
                None => elements
                    .as_constant()
                    .and(bytes.as_constant())
                    .map(|bytes| (bytes.into(), bytes.into()))?,
            };
            let carried =
                i64::try_from((low.checked_add(phase.low.into())?).div_euclid(stride.into()))
                    .ok()?;
            let within = |end: i128, start: u64| {
                u64::try_from(
                    end.checked_add(start.into())? - i128::from(carried) * i128::from(stride),
                )
                .ok()
            };
            elements.constant = elements.constant.wrapping_add(carried);
            bytes.constant = bytes.constant.wrapping_sub(carried.wrapping_mul(stride as i64));
            Some((
                Step { elements, bytes },
                Phase { low: within(low, phase.low)?, high: within(high, phase.high)? },
            ))
        };
        match measure().filter(|&(_, after)| self.is_together(base, after)) {
            Some((step, after)) => {
                self.steps.insert(gep, step);
                after
            }
            None => {
                self.refuse(base, UNKNOWN_OFFSET, gep);
                phase
            }
        }
    }

    fn check(&mut self, pointer: Value, user: Value) {
        match Use::of(self.editor, pointer, user) {
            Use::Access(access) => self.check_access(access),
            Use::Transfer(transfer) => self.check_transfer(transfer),
            Use::Merge(inst) | Use::Compare(inst) => {
                self.group_mut(pointer).lanes_read = None;
                for operand in inst.operands().filter(|operand| {
                    operand.ty().is_pointer() && !operand.is_zero() && !operand.is_undefined()
                }) {
                    self.check_partner(pointer, operand, user);
                }
            }
            _ => {}
        }
    }

    fn check_partner(&mut self, pointer: Value, partner: Value, user: Value) {
        let Some(phase) = self.phase(partner) else { return self.refuse(pointer, MERGED, user) };
        self.unite(pointer, partner, user);
        // Padding goes where the next data goes, so such pointers would compare equal.
        if user.operator() == Some(Opcode::ICmp)
            && self.group_mut(partner).map.at(phase.low).is_padding
        {
            self.refuse(partner, UNKNOWN_OFFSET, user);
        }
    }

    fn check_access(&mut self, access: Access) {
        let (layout, pointer, ty) = (self.editor.layout, access.pointer(), access.ty());
        let (phase, map) = (self.pointers[&pointer].phase, self.group_mut(pointer).map);
        if self.editor.facts(ty).has_scalable {
            return self.refuse(pointer, STRADDLES, *access.inst);
        }
        self.note_lanes(access, phase, map);
        if map.is_contiguous(phase.low, phase.high - phase.low + layout.store_size(ty))
            || self.group_mut(pointer).obstacle.is_some()
        {
            return;
        }
        let size = layout.store_size(ty.scalar());
        let is_splittable = access.is_simple() && (!ty.is_vector() || layout.has_byte_lanes(ty));
        for lane in 0..ty.lanes().unwrap_or(1) {
            let start = phase.low + lane as u64 * size;
            let is_padding = map.runs(start, size).all(|run| run.is_padding);
            if !is_splittable
                || phase.exact().is_none()
                || !(is_padding || map.is_contiguous(start, size))
            {
                // This access rules out packing, which drops the padding. Splitting into one array for
                // each lane is still possible, since the padding then gets an array too.
                self.group_mut(pointer).obstacle = Some((STRADDLES, *access.inst));
                return;
            }
            if is_padding && access.kind == AccessKind::Store {
                self.group_mut(pointer).writes_padding |= !is_blank(access.stored(), lane);
            } else if is_padding && self.is_lane_used(access, lane) {
                self.group_mut(pointer).reads_padding = Some(*access.inst);
            }
        }
    }

    /// Records the lanes that an access reads, if the element is a vector and it keeps to them.
    fn note_lanes(&mut self, access: Access, phase: Phase, map: ByteMap) {
        let (layout, ty) = (self.editor.layout, access.ty());
        let Some(mut lanes_read) = self.group_mut(access.pointer()).lanes_read else { return };
        let (cell, count) = (layout.size(map.old.scalar()), ty.lanes().unwrap_or(1));
        let is_lanes = !ty.is_aggregate()
            && layout.bits(ty.scalar()) == 8 * cell
            && (access.is_simple() || !ty.is_vector());
        let fits = |start: &u64| {
            start.is_multiple_of(cell)
                && start + count as u64 * cell <= map.old_stride().min(64 * cell)
        };
        let first = phase.exact().filter(fits).filter(|_| is_lanes).map(|start| start / cell);
        for lane in (0..count).filter(|_| first.is_some()) {
            let is_read = !access.is_simple()
                || (access.kind == AccessKind::Load && self.is_lane_used(access, lane));
            lanes_read |= u64::from(is_read) << (first.unwrap_or(0) + lane as u64);
        }
        self.group_mut(access.pointer()).lanes_read = first.map(|_| lanes_read);
    }

    fn is_lane_used(&mut self, load: Access, lane: usize) -> bool {
        if !load.ty().is_vector() {
            return load.inst.is_used();
        }
        let (editor, function) = (self.editor, load.inst.function());
        let graph = self.demands.entry(function).or_insert_with(|| {
            let (mut graph, instructions) =
                (LaneGraph::default(), function.instructions(Filter::VECTORS).collect::<Vec<_>>());
            graph
                .build(editor, &SplitRules::default(), &instructions, Purpose::Inspect)
                .ok()
                .map(|()| graph)
        });
        graph
            .as_ref()
            .and_then(|graph| Some(graph.is_demanded(graph.find(*load.inst)?, lane)))
            .unwrap_or(true)
    }

    /// Whether a copy takes padding to padding and data to data, so that it stays one copy.
    pub fn is_in_step(&self, to: Value, from: Value) -> bool {
        let element = |pointer| {
            self.pointers.get(&pointer).map(|pointer| self.groups[pointer.object].map.old)
        };
        element(to).is_some() && element(to) == element(from) && self.phase(to) == self.phase(from)
    }

    fn check_transfer(&mut self, transfer: Transfer) {
        let (site, to, from) = (
            *transfer.call,
            transfer.destination().0,
            transfer.source().map(|(pointer, _)| pointer),
        );
        let is_in_step = from.is_some_and(|from| self.is_in_step(to, from));
        let sides =
            [Some(to), from].map(|side| side.filter(|side| self.pointers.contains_key(side)));
        // The pieces of a move between pointers that may be into one object have no safe order.
        let may_overlap = transfer.kind == TransferKind::Move && sides.iter().all(Option::is_some);
        for (is_source, pointer) in [false, true]
            .into_iter()
            .zip(sides)
            .filter_map(|(is_source, side)| Some((is_source, side?)))
        {
            let (start, group) = (self.pointers[&pointer].phase.exact(), self.group_mut(pointer));
            group.lanes_read = None;
            let Some((start, length)) = start.zip(transfer.plain_length()) else {
                self.refuse(pointer, TRANSFER, site);
                continue;
            };
            let has_padding =
                group.map.runs(start, length.min(group.map.old_stride())).any(|run| run.is_padding);
            match from {
                None => group.writes_padding |= has_padding && !transfer.fill_byte().is_zero(),
                Some(from) if is_in_step => self.unite(to, from, site),
                Some(_) if may_overlap || group.map.runs(start, length).nth(MAX_RUNS).is_some() => {
                    self.refuse(pointer, TRANSFER, site)
                }
                Some(_) if is_source => {
                    group.reads_padding = group.reads_padding.or(has_padding.then_some(site))
                }
                Some(_) => group.writes_padding |= has_padding,
            }
        }
    }
}

/// Whether a lane is zero or undefined, so that storing it to padding changes nothing that matters.
fn is_blank(value: Value, lane: usize) -> bool {
    let is_blank_constant = |value: Value, lane: usize| {
        value.constant_lane_or_self(lane).is_some_and(|lane| lane.is_zero() || lane.is_undefined())
    };
    match value.as_op(Opcode::Shuffle) {
        Some(shuffle) => {
            shuffle.shuffled_from(lane).is_none_or(|(side, picked)| is_blank_constant(side, picked))
        }
        None => is_blank_constant(value, lane),
    }
}
