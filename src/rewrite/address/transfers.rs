//! Turns `memcpy`, `memmove` and `memset` into accesses to the elements of the storage that they
//! touch, for targets that have no bytes to copy.

use super::accesses::bits_of;
use super::copy_parts::{Cutter, Part, has_gap};
use super::pieces::{Planner, Site, is_plain_number};
use crate::analysis::pointer::objects::{Kind, Object};
use crate::analysis::pointer::uses::{Transfer, TransferKind};
use crate::ir::{
    Attachments, Builder, Compare, Constant, Editor, Filter, Function, InBounds, Map, Opcode, Type,
    Value,
};
use crate::rewrite::memory::Place;

/// Padding has no address. It can be left out of a copy between variables only once it is known that
/// nothing is kept there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Round {
    /// Leaves the transfers that could do without their padding.
    BeforeRetyping,
    AfterRetyping,
    /// Takes only those of variables that hold a pointer or a handle, which are never retyped.
    Addresses,
}

/// One side of a transfer, as a row of elements and the offset into the first.
#[derive(Clone, Copy)]
struct Row {
    object: Object,
    element: Type,
    phase: u64,
}

struct Job {
    transfer: Transfer,
    shape: Shape,
    skips_gaps: bool,
    may_overlap: bool,
}

enum Shape {
    Fixed {
        parts: Vec<Part>,
        length: u64,
    },
    /// As many whole elements as the length has at run time.
    Counted {
        element: Type,
        body: Vec<Part>,
    },
}

pub fn has_work(editor: &Editor, function: Function) -> bool {
    function.instructions(Filter::CALLS).any(|call| Transfer::of(editor, call).is_some())
}

pub fn expand(editor: &Editor, function: Function, index_bits: u32, round: Round) {
    let (mut planner, mut escapes) = (Planner::new(editor, index_bits), Map::default());
    let calls = editor.instructions_in_order(function, Filter::CALLS);
    let transfers = calls.into_iter().filter_map(|call| Transfer::of(editor, call));
    let jobs: Vec<Job> = transfers
        .filter_map(|transfer| plan(&mut planner, &mut escapes, transfer, round))
        .collect();
    let offsets = planner.into_offsets();
    jobs.iter().for_each(|job| job.apply(editor));
    offsets.finish(&[]);
}

/// The variables on its sides.
pub fn variables(planner: &mut Planner, transfer: Transfer) -> Vec<Object> {
    let sites = sites(planner, transfer).into_iter().flatten();
    sites.map(|site| site.object).filter(|object| object.kind == Kind::Variable).collect()
}

/// Of the destination, and of the source if there is one.
fn sites(planner: &mut Planner, transfer: Transfer) -> Vec<Option<Site>> {
    let sides = [Some(transfer.destination()), transfer.source()].into_iter().flatten();
    sides.map(|(pointer, _)| planner.site(transfer.call, (pointer, 1))).collect()
}

/// None if an index at run time hides which members the transfer covers.
fn row(planner: &mut Planner, site: &Site, length: Option<u64>) -> Option<Row> {
    let (layout, object) = (planner.editor.layout, site.object);
    let starting = |element: Type, at: i64| {
        let size = layout.size(element) as i64;
        (size > 0).then(|| Row { object, element, phase: at.rem_euclid(size) as u64 })
    };
    let outer = object.ty.innermost_element().0;
    if site.offset.terms.iter().all(|term| term.steps_by(layout.size(outer))) {
        return starting(outer, site.offset.constant);
    }
    // What the last index at run time leads to, if the transfer stays inside it.
    let route = planner.route(site, 0, None);
    let found = route.only_end()?;
    let (mut ty, mut inner, mut phase) = (site.extent(planner.editor), outer, 0);
    for index in &found.path {
        let member = index.as_constant().map(|member| member as u64);
        phase = member.map_or(0, |member| phase + layout.member_offset(ty, member));
        ty = ty.member(member.unwrap_or(0));
        inner = if member.is_some() { inner } else { ty };
    }
    phase += found.inside.as_constant()? as u64;
    starting(inner, phase as i64)
        .filter(|_| length.is_some_and(|length| phase + length <= layout.size(inner)))
}

fn plan(
    planner: &mut Planner,
    escapes: &mut Map<Value, bool>,
    transfer: Transfer,
    round: Round,
) -> Option<Job> {
    let (editor, layout) = (planner.editor, planner.editor.layout);
    let sites = sites(planner, transfer);
    let holds_addresses =
        sites.iter().flatten().any(|site| editor.facts(site.object.ty).has_address());
    (holds_addresses || round != Round::Addresses).then_some(())?;
    let mut length = transfer.call.operand(2).as_unsigned();
    // For DXIL, clang counts 16 bytes for a vector that has 12, and so copies past the end.
    for site in sites
        .iter()
        .flatten()
        .filter(|site| site.object.kind == Kind::Variable && !site.object.is_open(editor))
    {
        let start = site.offset.as_constant().unwrap_or(0).max(0) as u64;
        length = length.map(|length| length.min(layout.size(site.object.ty).saturating_sub(start)));
    }
    let rows: Vec<Option<Row>> =
        sites.iter().map(|site| row(planner, site.as_ref()?, length)).collect();
    let bases: Vec<Value> = sites.iter().flatten().map(|site| site.object.base).collect();
    let are_distinct = matches!(bases[..], [to, from] if to != from && (to.is_global() || to.as_op(Opcode::Alloca).is_some()));
    let may_overlap = transfer.kind == TransferKind::Move && !are_distinct;

    let is_zero_fill = transfer.kind == TransferKind::Fill && transfer.fill_byte().is_zero();
    let keeps = |ty: Type| match ty.lanes() {
        Some(lanes) => {
            editor.target.vectors.has(lanes)
                && is_plain_number(editor, ty.element())
                && (transfer.kind != TransferKind::Fill || is_zero_fill)
        }
        None if ty.is_number() => is_plain_number(editor, ty) && layout.size(ty) <= 8,
        None => transfer.kind != TransferKind::Fill || is_zero_fill,
    };
    let cut = |row: Row, length: u64| {
        // HLSL has no bytes, so in a resource they can only be clang's own padding.
        let is_filler = |ty: Type| {
            ty.is_padding()
                || (row.object.kind == Kind::Opaque
                    && ty.is_array()
                    && ty.element() == editor.module.int(8))
        };
        Cutter { editor, keeps: &keeps, is_filler: &is_filler }.row(row.element, row.phase, length)
    };
    // The copy is cut along the members of one side. A buffer is preferred, since its layout cannot
    // change, unless it is only a row of scalars and so says nothing about the members.
    let known = || rows.iter().flatten().copied();
    let model = known()
        .find(|row| {
            row.object.kind != Kind::Variable
                && (row.object.kind == Kind::Opaque || row.element.member_count() > 0)
        })
        .or(known().find(|row| row.object.kind == Kind::Variable))
        .or(known().next());
    let is_foreign = model.is_some_and(|row| row.object.kind != Kind::Variable);
    let word = |unit: u64| editor.module.int(8 << unit.trailing_zeros().min(2));
    let alignment = transfer.source().map_or(u64::MAX, |side| side.1).min(transfer.destination().1);
    let Some(length) = length else {
        let unit: u64 =
            1 << planner.trailing_zeros(transfer.call.operand(2), transfer.call).min(16);
        let is_whole = |row: &Row| row.phase == 0 && unit.is_multiple_of(layout.size(row.element));
        let shape = match model.filter(is_whole) {
            Some(row) => {
                Shape::Counted { element: row.element, body: cut(row, layout.size(row.element)) }
            }
            None => Shape::Counted {
                element: word(unit | alignment),
                body: vec![Part::One { distance: 0, ty: word(unit | alignment) }],
            },
        };
        return Some(Job { transfer, shape, skips_gaps: is_foreign, may_overlap });
    };
    let parts = match model {
        Some(row) => cut(row, length),
        None => {
            let units = sites.iter().map(|site| {
                site.as_ref()
                    .map_or(alignment, |site| site.offset.unit() | site.offset.constant as u64)
            });
            let cell = word(units.fold(0, |all, unit| all | unit));
            Cutter { editor, keeps: &|_| true, is_filler: &|_| false }.row(cell, 0, length)
        }
    };
    let mut is_in_step = |row: &Option<Row>| {
        row.is_some_and(|row| {
            cut(row, length) == parts
                && !*escapes.entry(row.object.base).or_insert_with(|| row.object.escapes(editor))
        })
    };
    let could_skip = !is_foreign && has_gap(&parts) && rows.iter().all(&mut is_in_step);
    let job = Job {
        transfer,
        shape: Shape::Fixed { parts, length },
        skips_gaps: is_foreign || could_skip,
        may_overlap,
    };
    (round != Round::BeforeRetyping || !could_skip).then_some(job)
}

impl Job {
    fn apply(&self, editor: &Editor) {
        let call = self.transfer.call;
        let builder = &editor.before(call);
        let place = |(pointer, alignment)| Place {
            pointer,
            alignment,
            model: call,
            attachments: Attachments::Scopes,
        };
        let (to, from) = (place(self.transfer.destination()), self.transfer.source().map(place));
        match &self.shape {
            Shape::Counted { element, body } => {
                self.move_counted(builder, to, from, *element, body)
            }
            Shape::Fixed { parts, length }
                if self.may_overlap
                    && parts.iter().any(|part| matches!(part, Part::Loop { .. })) =>
            {
                let slot = builder.entry_alloca(editor.module.int(32).array(length.div_ceil(4)));
                let buffer = Place { attachments: Attachments::None, ..place((slot, 4)) };
                self.move_parts(builder, buffer, from, parts);
                self.move_parts(builder, to, Some(buffer), parts);
            }
            Shape::Fixed { parts, .. } => self.move_parts(builder, to, from, parts),
        }
        editor.erase(call);
    }

    fn move_counted(
        &self,
        builder: &Builder,
        to: Place,
        from: Option<Place>,
        element: Type,
        body: &[Part],
    ) {
        let (editor, bytes) = (builder.editor, self.transfer.call.operand(2));
        let count =
            builder.binary_const(Opcode::LShr, bytes, editor.layout.size(element).ilog2().into());
        let count = builder.resize(Opcode::ZExt, count, editor.module.int(32));
        // A move to a higher address starts from its end. Choices of pointers turn this into offsets.
        let is_backwards = from
            .filter(|from| self.may_overlap && from.pointer.ty() == to.pointer.ty())
            .map(|from| builder.compare(Compare::UGT, to.pointer, from.pointer));
        builder.when(builder.compare_const(Compare::NE, count, 0), || {
            builder.repeat(count, |round| {
                let from_end = || builder.binary(Opcode::Add, count, builder.not(round));
                let round = is_backwards
                    .map_or(round, |is_backwards| builder.select(is_backwards, from_end(), round));
                self.move_element(builder, to, from, element, round, body);
            });
            None
        });
    }

    fn move_element(
        &self,
        builder: &Builder,
        to: Place,
        from: Option<Place>,
        element: Type,
        index: Value,
        body: &[Part],
    ) {
        let stride = builder.editor.layout.size(element);
        let advance = |place: Place| {
            place.moved(builder.gep(element, place.pointer, &[index], InBounds::Yes), stride)
        };
        self.move_parts(builder, advance(to), from.map(advance), body);
    }

    /// Outside of loops it reads everything before it writes anything, which is right for a move too.
    fn move_parts(&self, builder: &Builder, to: Place, from: Option<Place>, parts: &[Part]) {
        let at = |place: Place, distance: u64, ty: Type| {
            // clang's alignments cannot be trusted beyond that of a scalar.
            let place = place.offset(builder, distance);
            Place {
                alignment: place
                    .alignment
                    .min(builder.editor.layout.alignment(ty.innermost_element().0.scalar())),
                ..place
            }
        };
        let is_volatile = !self.transfer.call.operand(3).is_zero();
        let finish = |access: Value| {
            access.as_inst().filter(|_| is_volatile).inspect(|access| access.make_volatile());
            access
        };
        let mut read = Vec::new();
        for part in parts {
            match *part {
                Part::Gap { .. } if self.skips_gaps => {}
                Part::One { distance, ty } | Part::Gap { distance, ty } => {
                    let load = |from| finish(at(from, distance, ty).load(builder, ty));
                    read.push((distance, from.map_or_else(|| self.filled(builder, ty), load)));
                }
                Part::Loop { distance, count, element, ref body } => {
                    let (to, from) = (
                        to.offset(builder, distance),
                        from.map(|from| from.offset(builder, distance)),
                    );
                    builder.repeat(builder.i32(count as i64), |round| {
                        self.move_element(builder, to, from, element, round, body)
                    });
                }
            }
        }
        for (distance, value) in read {
            finish(at(to, distance, value.ty()).store(builder, value));
        }
    }

    fn filled(&self, builder: &Builder, ty: Type) -> Value {
        let (module, byte) = (builder.editor.module, self.transfer.fill_byte());
        if byte.is_zero() {
            return Constant::zero(ty);
        }
        let bits = builder.editor.layout.bits(ty) as u32;
        let byte = bits_of(builder, byte, module.int(bits.max(32)));
        let repeated = builder.binary_const(Opcode::Mul, byte, (u64::MAX / 0xff) as i64);
        builder.cast(Opcode::BitCast, builder.resize(Opcode::ZExt, repeated, module.int(bits)), ty)
    }
}
