//! Plans an access as pieces that each lie within one scalar or vector of the storage.

use super::parameters;
use super::root_offsets::RootOffsets;
use crate::analysis::boundaries::MAX_LEAVES;
use crate::analysis::pointer::objects::{Kind, Object};
use crate::analysis::pointer::offset::Offset;
use crate::analysis::pointer::origins::{Kinds, Origins};
use crate::analysis::pointer::route::{Found, Route, Router};
use crate::ir::{Access, AccessKind, Editor, Inst, Map, Ranges, Type, Value};

/// Where a pointer is in its object.
#[derive(Clone)]
pub struct Site {
    pub object: Object,
    pub offset: Offset,
    /// What the pointer is aligned to, as far as that says something about the offset.
    alignment: u64,
    /// Where it is used.
    user: Inst,
}

/// How an access reaches what the storage holds.
pub enum Plan {
    /// Wherever the route ends, what is there has the type or the bits of the access.
    Whole(Route),
    /// A number, cut into pieces of these sizes.
    Pieces(Vec<(u64, Route)>),
    /// A vector, a struct or an array, by its members.
    Members(Vec<Plan>),
}

impl Plan {
    /// Each route, with the size of the piece if it is one.
    pub fn routes(&self) -> Vec<(Option<u64>, &Route)> {
        match self {
            Self::Whole(route) => vec![(None, route)],
            Self::Pieces(pieces) => {
                pieces.iter().map(|(size, route)| (Some(*size), route)).collect()
            }
            Self::Members(members) => members.iter().flat_map(Self::routes).collect(),
        }
    }
}

/// Good until the control flow changes.
pub struct Planner<'e> {
    pub editor: &'e Editor,
    pub offsets: RootOffsets<'e>,
    ranges: Ranges,
    parameters: Map<Value, Option<Type>>,
}

/// An integer or a float that fills its bytes.
pub fn is_plain_number(editor: &Editor, ty: Type) -> bool {
    ty.is_number() && editor.layout.bits(ty) == 8 * editor.layout.size(ty)
}

/// Whether a bitcast goes from one to the other, lane for lane.
fn is_alike(editor: &Editor, first: Type, second: Type) -> bool {
    let [left, right] = [first, second].map(Type::scalar);
    first == second
        || (first.lanes() == second.lanes()
            && is_plain_number(editor, left)
            && is_plain_number(editor, right)
            && editor.layout.size(left) == editor.layout.size(right))
}

impl<'e> Planner<'e> {
    pub fn new(editor: &'e Editor, index_bits: u32) -> Self {
        Self {
            editor,
            offsets: RootOffsets::new(Origins::new(editor), index_bits),
            ranges: Ranges::default(),
            parameters: Map::default(),
        }
    }

    /// Ends the planning. What is left must be finished once the accesses have moved.
    pub fn into_offsets(self) -> RootOffsets<'e> {
        self.offsets
    }

    pub fn site(&mut self, user: Inst, (pointer, alignment): (Value, u64)) -> Option<Site> {
        let object = Object::behind(self.editor, &mut self.offsets.origins, pointer)
            .or_else(|| self.parameter(pointer))?;
        let mut offset = self.offsets.of(pointer);
        let counts_bytes = |offset: &Offset| offset.terms.iter().any(|term| term.scale.abs() == 1);
        if counts_bytes(&offset) {
            let stride = self.editor.layout.size(object.ty.innermost_element().0);
            offset = offset.refined(stride, &mut self.ranges, Some(user));
        }
        // clang overstates the alignment of a lane in a packed struct. Strides tell the truth.
        let alignment =
            if counts_bytes(&offset) { alignment.min(object.alignment(self.editor)) } else { 1 };
        Some(Site { object, offset, alignment, user })
    }

    fn parameter(&mut self, pointer: Value) -> Option<Object> {
        let origin = self.offsets.origins.of(pointer);
        let base = origin.steady_root().filter(|root| root.is_argument())?;
        let infer = || parameters::pointee(self.editor, &mut self.offsets, base);
        let ty = (*self.parameters.entry(base).or_insert_with(infer))?;
        let is_surveyed = !origin.kinds.contains(Kinds::VIA_INTEGER);
        is_surveyed.then_some(Object { base, ty, kind: Kind::Parameter })
    }

    pub fn trailing_zeros(&mut self, integer: Value, place: Inst) -> u32 {
        self.ranges.of(integer, place).trailing_zeros
    }

    pub fn site_of(&mut self, access: Access) -> Option<Site> {
        let ty = access.ty().scalar();
        // clang overstates the alignment of vectors.
        let size = if is_plain_number(self.editor, ty) { self.editor.layout.size(ty) } else { 1 };
        let mut site = self.site(access.inst, (access.pointer(), access.alignment().min(size)))?;
        (!self.editor.facts(access.ty()).has_scalable).then_some(())?;
        if site.object.kind == Kind::Opaque {
            // The back end would load just these bytes of a word, which the target may have no type for.
            (access.kind == AccessKind::Load && size < 4).then_some(())?;

            let route = self.route(&site, 0, None);
            let is_wider = |end: &Found| self.editor.layout.size(end.ty) > size;
            route.ends().into_iter().flatten().any(is_wider).then_some(())?;
            site.object = site.object.with_paths(self.editor);
        }
        Some(site)
    }

    /// The route to the byte that is `distance` on. It ends at a scalar, or at something like `goal`.
    pub fn route(&mut self, site: &Site, distance: u64, goal: Option<Type>) -> Route {
        let (editor, mut offset) = (self.editor, site.offset.clone());
        offset.constant = offset.constant.wrapping_add(distance as i64);
        let is_goal = |ty| goal.is_some_and(|goal| is_alike(editor, ty, goal));
        let mut bounds_of = |index| {
            let range = self.ranges.of(index, site.user);
            (range.min.into(), range.max.into())
        };
        let grid = (site.alignment, distance % site.alignment);
        Router::new(editor.layout, &is_goal, &mut bounds_of).route(
            site.extent(editor),
            &offset,
            grid,
        )
    }

    /// None if the access, or what it meets in the storage, is not made of numbers.
    pub fn plan(&mut self, site: &Site, distance: u64, ty: Type) -> Option<Plan> {
        let (editor, layout) = (self.editor, self.editor.layout);
        let route = self.route(site, distance, Some(ty));
        let (ends, is_whole) =
            (route.ends(), |end: &&Found| end.deepest == 0 && is_alike(editor, end.ty, ty));
        if ends.iter().flatten().all(is_whole)
            && route.padding_room() >= layout.store_size(ty)
            && (ty.member_count() == 0 || !ends.is_empty())
        {
            return Some(Plan::Whole(route));
        }
        if ty.is_aggregate() || ty.is_vector() {
            let can_split = if ty.is_vector() {
                layout.has_byte_lanes(ty)
            } else {
                editor.facts(ty).leaves <= MAX_LEAVES
            };
            let members = (0..ty.member_count())
                .filter(|_| can_split)
                .map(|at| self.plan(site, distance + layout.member_offset(ty, at), ty.member(at)));
            return members.collect::<Option<_>>().filter(|_| can_split).map(Plan::Members);
        }
        let (size, mut done, mut pieces) = (layout.store_size(ty), 0, Vec::new());
        while done < size && ty.is_number() {
            let piece = self.piece(site, distance + done, size - done)?;
            done += piece.0;
            pieces.push(piece);
        }
        (done == size).then_some(Plan::Pieces(pieces))
    }

    /// As many of the next `wanted` bytes as lie within one scalar wherever they are.
    fn piece(&mut self, site: &Site, distance: u64, wanted: u64) -> Option<(u64, Route)> {
        let (editor, route) = (self.editor, self.route(site, distance, None));
        let mut size = wanted.min(route.padding_room());
        for end in route.ends().into_iter().flatten() {
            is_plain_number(editor, end.ty).then_some(())?;
            size = size.min(editor.layout.size(end.ty) - end.deepest);
        }
        Some((size, route))
    }
}

impl Site {
    /// The type that routes start from. An array of no elements stands for one of any length.
    pub fn extent(&self, editor: &Editor) -> Type {
        let Object { ty, kind, .. } = self.object;
        if self.spans_elements(editor) {
            ty.array(0)
        } else if ty.is_array() && (kind == Kind::Parameter || self.object.is_open(editor)) {
            ty.element().array(0)
        } else {
            ty
        }
    }

    /// Whether a route starts with the number of buffer elements to move on by. An index at run time
    /// into a struct or an array stays within the element.
    pub fn spans_elements(&self, editor: &Editor) -> bool {
        let Object { ty, kind, .. } = self.object;
        let is_whole_steps =
            self.offset.terms.iter().all(|term| term.steps_by(editor.layout.size(ty)));
        kind == Kind::Element && (is_whole_steps || ty.member_count() == 0)
    }
}
