//! Vulkan can access memory only as the type that it holds. The optimizer makes loads and stores of
//! other types out of plain code: `<128 x i1>` for a `bool4`, `i64` for two floats. Each becomes
//! accesses to the scalars that are there, and a bitcast.

use super::Object;
use crate::analysis::pointer::offset::Offset;
use crate::ir::{Access, AccessKind, Attachments, Editor, Function, Opcode, Ranges, Type, Value};
use crate::rewrite::address::arithmetic::RootOffsets;
use crate::rewrite::memory::Place;

pub fn access_by_stored_types(editor: &Editor, function: Function, max_lanes: usize) {
    let (mut offsets, mut ranges) = (RootOffsets::new(editor), Ranges::default());
    let mut plan = |access: Access| {
        let object = Object::behind(editor, &mut offsets.origins, access.pointer())?;
        let offset = object.offset_of(editor, access, &mut offsets, &mut ranges);
        Some(access).zip(cells(editor, access.ty(), object, &offset, max_lanes))
    };
    let accesses: Vec<Access> =
        function.accesses().filter(|access| access.is_simple() && is_number(access.ty())).collect();
    let chosen: Vec<_> = accesses.into_iter().filter_map(&mut plan).collect();
    drop(ranges);
    offsets.finish();
    chosen.into_iter().for_each(|(access, cells)| rewrite(editor, access, &cells));
}

fn is_number(ty: Type) -> bool {
    ty.scalar().is_integer() || ty.scalar().is_float()
}

/// The scalars that an access of `ty` covers. None if the back end can do it as it stands, or if they
/// are not all of one size.
fn cells(
    editor: &Editor,
    ty: Type,
    object: Object,
    offset: &Offset,
    max_lanes: usize,
) -> Option<Vec<Type>> {
    let layout = editor.layout;
    let path_to = |distance: u64, goal: Type| {
        let mut offset = offset.clone();
        offset.add(&Offset::constant(distance as i64));
        object.path(editor, offset, goal)
    };
    let held = path_to(0, ty).end;
    let is_native = ty.lanes().is_none_or(|lanes| editor.target.vectors.has(lanes));
    let is_prefix = held.scalar() == ty.scalar() && ty.lanes() <= held.lanes();
    let is_cast =
        held.is_vector() && held.lanes() == ty.lanes() && layout.bits(held) == layout.bits(ty);
    // The padding of a three-lane vector has no address.
    let covers_padding = layout.store_size(held) < layout.size(held).min(layout.store_size(ty));
    if (is_native && (is_prefix || is_cast)) || covers_padding || !is_number(held) {
        return None;
    }
    let size = layout.size(held.scalar());
    let count = Some(layout.bits(ty) / (8 * size))
        .filter(|&count| count * 8 * size == layout.bits(ty) && count <= max_lanes as u64)?;
    let cell = |at: u64| {
        let path = path_to(at * size, held.scalar());
        let is_aligned = path.rest.constant == 0
            && (path.rest.is_zero() || object.ty.innermost_element().0 == path.end);
        (is_aligned && is_number(path.end) && layout.bits(path.end) == 8 * size).then_some(path.end)
    };
    (0..count).map(cell).collect()
}

fn rewrite(editor: &Editor, access: Access, cells: &[Type]) {
    let builder = &editor.before(access.inst);
    let (row, whole) = (
        cells[0].vector(cells.len()),
        Place { attachments: Attachments::Scopes, ..Place::of(builder, access) },
    );
    let carrier = if cells.len() == 1 { cells[0] } else { row };
    let places = cells.iter().enumerate().map(|(at, &cell)| (whole.lane(builder, row, at), cell));
    let cast = |value, ty| builder.cast(Opcode::BitCast, value, ty);
    if access.kind == AccessKind::Store {
        let lanes = builder.lanes(cast(access.stored(), carrier));
        places
            .zip(lanes)
            .for_each(|((place, cell), lane)| _ = place.store(builder, cast(lane, cell)));
        editor.erase(access.inst);
    } else {
        let lanes: Vec<Value> =
            places.map(|(place, cell)| cast(place.load(builder, cell), cells[0])).collect();
        editor.replace(access.inst, cast(builder.assemble(carrier, &lanes), access.ty()));
    }
}
