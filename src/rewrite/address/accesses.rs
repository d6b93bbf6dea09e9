//! Has each load and store reach what the storage holds, by a typed path and as its own type.
//!
//! ```llvm
//! @g = internal global [4 x float] zeroinitializer
//! %x = load i64, ptr getelementptr (i8, ptr @g, i32 8)
//! ```
//!
//! becomes loads of elements 2 and 3, cast to integers and joined.

use super::paths::{Walker, is_spelled};
use super::pieces::{Plan, Planner, Site};
use crate::analysis::pointer::objects::Kind;
use crate::analysis::pointer::origins::Kinds;
use crate::analysis::pointer::route::{Found, Route};
use crate::ir::{
    Access, AccessKind, Attachments, Builder, Constant, Editor, Filter, Function, Inst, Opcode,
    Type, Value,
};
use crate::rewrite::memory::Place;

/// None if the access must stay as it is. Padding has no address. In a buffer nothing is kept there,
/// but in a variable something may be.
pub fn plan(planner: &mut Planner, site: &Site, access: Access) -> Option<Plan> {
    let plan = planner.plan(site, 0, access.ty())?;
    let routes = plan.routes();
    let ends = || routes.iter().flat_map(|(_, route)| route.ends());
    let loses_data = site.object.kind == Kind::Variable
        && (ends().any(|end| end.is_none())
            || (site.object.is_open(planner.editor)
                && routes.iter().any(|(_, route)| route.ends().is_empty())));
    // A load of only padding means that clang computed a wrong address. It stays, to be reported.
    let is_stray = site.object.kind == Kind::Interface
        && ends().next().is_some()
        && ends().all(|end| end.is_none());
    // One that may not be split can at most be cast, and an update not even that.
    let is_possible = access.is_simple()
        || (matches!(plan, Plan::Whole(_))
            && (access.kind != AccessKind::Update
                || ends().flatten().all(|end| end.ty == access.ty())));
    (is_possible && !loses_data && !is_stray).then_some(plan)
}

/// For a load of the first lanes of a vector, the whole vector: one load, and not one for each lane.
fn wider_load(planner: &mut Planner, site: &Site, access: Access) -> Option<(Type, Plan)> {
    let (editor, lanes) = (planner.editor, access.ty().lanes()?);
    (access.kind == AccessKind::Load && access.is_simple()).then_some(())?;
    let widths = (lanes + 1..=4).filter(|&width| editor.target.vectors.has(width));
    widths.map(|width| access.ty().element().vector(width)).find_map(|ty| {
        let route = planner.route(site, 0, Some(ty));
        route.only_end().filter(|end| end.ty == ty)?;
        Some((ty, Plan::Whole(route)))
    })
}

/// Whose accesses are rewritten.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Objects {
    All,
    /// The variables that the graphics API lays out.
    Interface,
}

/// Says whether a struct or an array is now accessed member by member.
pub fn rewrite(editor: &Editor, function: Function, index_bits: u32, objects: Objects) -> bool {
    let mut planner = Planner::new(editor, index_bits);
    let index_type = planner.offsets.index_type;
    let mut plans = Vec::new();
    for access in editor
        .instructions_in_order(function, Filter::ACCESSES)
        .into_iter()
        .filter_map(|inst| inst.as_access())
    {
        let kinds = planner.offsets.origins.of(access.pointer()).kinds;
        if objects == Objects::Interface && !kinds.contains(Kinds::GLOBAL | Kinds::RESOURCE) {
            continue;
        }
        // The back ends look for a resource handle in its variable itself.
        let site = planner
            .site_of(access)
            .filter(|site| !(access.ty().is_handle() && site.object.base == access.pointer()));
        let Some(site) = site else { continue };
        if let Some((ty, plan)) = wider_load(&mut planner, &site, access) {
            plans.push((access, site, plan, ty));
            continue;
        }
        match plan(&mut planner, &site, access) {
            Some(Plan::Whole(Route::Found(found)))
                if found.ty == access.ty()
                    && is_spelled(editor, &site, &found, access, index_type) => {}
            Some(plan) => plans.push((access, site, plan, access.ty())),
            None => {}
        }
    }
    let offsets = planner.into_offsets();
    let splits_aggregate = plans
        .iter()
        .any(|(access, _, plan, _)| access.ty().is_aggregate() && matches!(plan, Plan::Members(_)));
    // An index may be the result of one of the loads, so none is replaced until all are built.
    let mut replaced = Vec::new();
    for (access, site, plan, ty) in &plans {
        let builder = &editor.before(access.inst);
        let mover = Mover { builder, access: *access, site, index_type };
        match plan {
            _ if *ty != access.ty() => {
                let lanes = 0..access.ty().member_count() as usize;
                let whole = mover.access(plan, 0, *ty, None);
                replaced.push((access.inst, whole.map(|whole| builder.swizzle(whole, lanes))));
            }
            Plan::Whole(route) if route.only_end().is_some_and(|end| end.ty == access.ty()) => {
                let address =
                    mover.walker().walk(route, None, &|walker, end| Some(walker.address(end)));
                editor.set_operand(
                    *access.inst,
                    access.pointer_index(),
                    address.expect("the route has an end"),
                );
            }
            _ => replaced.push((access.inst, mover.access(plan, 0, access.ty(), mover.written()))),
        }
    }
    for (inst, result) in replaced {
        match result {
            Some(result) => replace_with_bits(editor, inst, result),
            None => editor.erase(inst),
        }
    }
    offsets.finish(&[]);
    splits_aggregate
}

/// Replaces a load. If it gives a byte that is cut from a word and then widened again, the widening
/// takes the word itself, so that no `i8` is left.
pub(super) fn replace_with_bits(editor: &Editor, load: Inst, result: Value) {
    if let Some(word) = result.as_op(Opcode::Trunc).map(|narrowing| narrowing.operand(0)) {
        for widening in load.users().filter_map(|user| user.as_op(Opcode::ZExt)) {
            editor.replace(
                widening,
                editor.before(widening).resize(Opcode::ZExt, word, widening.ty()),
            );
        }
    }
    editor.replace(load, result);
}

/// The bits of a number, in the low bits of `carrier`. The others are zero.
pub fn bits_of(builder: &Builder, number: Value, carrier: Type) -> Value {
    let bits = builder.editor.layout.bits(number.ty());
    match number.as_op(Opcode::Trunc).filter(|_| bits < builder.editor.layout.bits(carrier)) {
        Some(narrowing) => {
            low_bits(builder, builder.resize(Opcode::ZExt, narrowing.operand(0), carrier), bits)
        }
        None => {
            let integer =
                builder.cast(Opcode::BitCast, number, builder.editor.module.int(bits as u32));
            builder.resize(Opcode::ZExt, integer, carrier)
        }
    }
}

fn low_bits(builder: &Builder, integer: Value, count: u64) -> Value {
    let spare = builder.editor.layout.bits(integer.ty()) - count;
    let mask = builder.binary_const(Opcode::LShr, Constant::int(integer.ty(), -1), spare as i64);
    if spare == 0 { integer } else { builder.binary(Opcode::And, integer, mask) }
}

/// The inverse of [`bits_of`].
fn from_bits(builder: &Builder, bits: Value, ty: Type) -> Value {
    let integer = builder.editor.module.int(builder.editor.layout.bits(ty) as u32);
    builder.cast(Opcode::BitCast, builder.resize(Opcode::ZExt, bits, integer), ty)
}

struct Mover<'m> {
    builder: &'m Builder<'m>,
    access: Access,
    site: &'m Site,
    index_type: Type,
}

impl<'m> Mover<'m> {
    fn walker(&self) -> Walker<'m> {
        Walker::new(self.builder, self.site, self.index_type)
    }

    fn written(&self) -> Option<Value> {
        (self.access.kind == AccessKind::Store).then(|| self.access.stored())
    }

    /// An integer that the target has, with room for `bytes`.
    fn carrier(&self, bytes: u64) -> Type {
        self.builder.editor.module.int(8 * bytes.next_power_of_two().max(4) as u32)
    }

    /// Reads, or writes `written`, as `ty` at `distance` from the start of the access.
    fn access(
        &self,
        plan: &Plan,
        distance: u64,
        ty: Type,
        written: Option<Value>,
    ) -> Option<Value> {
        let (builder, layout) = (self.builder, self.builder.editor.layout);
        match plan {
            Plan::Whole(route) => {
                let result =
                    if self.access.kind == AccessKind::Update { self.access.inst.ty() } else { ty };
                let otherwise = written.is_none().then(|| Constant::zero(result));
                self.walker().walk(route, otherwise, &|walker, end| {
                    self.whole(walker.address(end), end.ty, distance, ty, written)
                })
            }
            Plan::Pieces(pieces) => self.pieces(pieces, distance, ty, written),
            Plan::Members(members) => {
                let access = |(at, plan): (u32, &Plan)| {
                    let part = written.map(|whole| match ty.is_vector() {
                        true => builder.extract(whole, at as usize),
                        false => builder.extract_member(whole, &[at]),
                    });
                    self.access(
                        plan,
                        distance + layout.member_offset(ty, at.into()),
                        ty.member(at.into()),
                        part,
                    )
                };
                let read: Vec<Value> = (0..).zip(members).filter_map(access).collect();
                let insert = |whole, (at, &member): (u32, &Value)| {
                    builder.insert_member(whole, member, &[at])
                };
                written.is_none().then(|| match ty.is_vector() {
                    true => builder.vector(&read),
                    false => (0..).zip(&read).fold(Constant::poison(ty), insert),
                })
            }
        }
    }

    fn place(&self, pointer: Value, distance: u64) -> Place {
        Place { attachments: Attachments::Scopes, ..Place::of(self.builder, self.access) }
            .moved(pointer, distance)
    }

    /// An access to all of something of type `held`.
    fn whole(
        &self,
        pointer: Value,
        held: Type,
        distance: u64,
        ty: Type,
        written: Option<Value>,
    ) -> Option<Value> {
        let builder = self.builder;
        let written = written.map(|value| builder.cast(Opcode::BitCast, value, held));
        let read = match written {
            _ if !self.access.is_simple() => return self.unsplit(pointer, held, written),
            Some(value) => self.place(pointer, distance).store(builder, value),
            None => self.place(pointer, distance).load(builder, held),
        };
        written.is_none().then(|| builder.cast(Opcode::BitCast, read, ty))
    }

    /// A volatile or atomic access, which keeps all that it says about itself.
    fn unsplit(&self, pointer: Value, held: Type, written: Option<Value>) -> Option<Value> {
        let (builder, original) = (self.builder, self.access.inst);
        let copy = match self.access.kind {
            AccessKind::Load => builder.load_like(self.access, held, pointer),
            _ => builder.copy_of(original),
        };
        copy.redirect_operand(self.access.pointer_index(), pointer);
        written.inspect(|&value| copy.redirect_operand(0, value));
        written.is_none().then(|| builder.cast(Opcode::BitCast, *copy, original.ty()))
    }

    fn pieces(
        &self,
        pieces: &[(u64, Route)],
        distance: u64,
        ty: Type,
        written: Option<Value>,
    ) -> Option<Value> {
        let builder = self.builder;
        let carrier = self.carrier(builder.editor.layout.store_size(ty));
        let bits = written.map(|value| bits_of(builder, value, carrier));
        let (mut done, mut joined) = (0, None);
        for (size, route) in pieces {
            let (shift, at) = (8 * done as i64, distance + done);
            let piece = bits.map(|bits| builder.binary_const(Opcode::LShr, bits, shift));
            let otherwise = written.is_none().then(|| Constant::zero(carrier));
            let read = self.walker().walk(route, otherwise, &|walker, end| match piece {
                Some(piece) => {
                    self.write_piece(walker, end, at, *size, piece);
                    None
                }
                None => Some(builder.resize(
                    Opcode::ZExt,
                    self.read_piece(walker, end, at, *size),
                    carrier,
                )),
            });
            piece.inspect(|&piece| builder.editor.erase_if_unused(piece));
            if let Some(read) = read.filter(|read| !read.is_zero()) {
                let placed = builder.binary_const(Opcode::Shl, read, shift);
                joined = Some(joined.map_or(placed, |low| builder.binary(Opcode::Or, low, placed)));
            }
            done += size;
        }
        written.is_none().then(|| from_bits(builder, joined.unwrap_or(Constant::zero(carrier)), ty))
    }

    /// The scalar that holds a piece, the integer to compute it in, and the piece's first bit there.
    fn holder(&self, walker: &Walker, end: &Found, distance: u64) -> (Place, Type, Value) {
        let (builder, layout) = (self.builder, self.builder.editor.layout);
        let (mut place, size) = (self.place(walker.address(end), distance), layout.size(end.ty));
        if end.deepest > 0 {
            let is_in_row = self.site.object.ty.innermost_element().0 == end.ty;
            place.alignment =
                if is_in_row { size.min(self.site.object.alignment(builder.editor)) } else { 1 };
        }
        let carrier = self.carrier(size);
        (
            place,
            carrier,
            builder.resize(Opcode::ZExt, walker.number(&end.inside.clone().scaled(8)), carrier),
        )
    }

    /// The bits above the piece are zero.
    fn read_piece(&self, walker: &Walker, end: &Found, distance: u64, size: u64) -> Value {
        let (builder, (place, carrier, shift)) = (self.builder, self.holder(walker, end, distance));
        let bits = bits_of(builder, place.load(builder, end.ty), carrier);
        let lowered =
            if shift.is_zero() { bits } else { builder.binary(Opcode::LShr, bits, shift) };
        let is_last =
            end.inside.as_constant() == Some((builder.editor.layout.size(end.ty) - size) as i64);
        if is_last { lowered } else { low_bits(builder, lowered, 8 * size) }
    }

    /// The bits of `piece` above its size are ignored.
    fn write_piece(&self, walker: &Walker, end: &Found, distance: u64, size: u64, piece: Value) {
        let (builder, (place, carrier, shift)) = (self.builder, self.holder(walker, end, distance));
        if size == builder.editor.layout.size(end.ty) {
            place.store(builder, from_bits(builder, piece, end.ty));
            return;
        }
        let raise = |bits| {
            let bits = low_bits(builder, builder.resize(Opcode::ZExt, bits, carrier), 8 * size);
            if shift.is_zero() { bits } else { builder.binary(Opcode::Shl, bits, shift) }
        };
        // Poison in the piece must not spoil its neighbours, nor poison in them the piece.
        let (new, kept) =
            (raise(builder.freeze(piece)), builder.not(raise(Constant::int(carrier, -1))));
        if self.site.object.is_shared(builder.editor) && end.ty == builder.editor.module.int(32) {
            // Another thread may be writing the other bytes.
            builder.atomic_update(Opcode::And, place.pointer, kept);
            builder.atomic_update(Opcode::Or, place.pointer, new);
        } else {
            let old = bits_of(builder, builder.freeze(place.load(builder, end.ty)), carrier);
            let merged = builder.binary(Opcode::Or, builder.binary(Opcode::And, old, kept), new);
            place.store(builder, from_bits(builder, merged, end.ty));
        }
    }
}
