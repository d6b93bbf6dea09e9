//! Finds a type for what a pointer parameter points at, so that its accesses can have paths too.

use num_integer::Integer;

use super::pieces::is_plain_number;
use super::root_offsets::RootOffsets;
use crate::analysis::pointer::uses::Use;
use crate::ir::{Editor, Opcode, Set, Type, Value};

/// An array whose elements no access covers only in part. None if those would be bytes.
pub fn pointee(editor: &Editor, offsets: &mut RootOffsets, parameter: Value) -> Option<Type> {
    let layout = editor.layout;
    let (mut pending, mut seen) = (vec![parameter], Set::default());
    // The type of all accesses so far, if they agree; their common unit; the end of those at fixed places.
    let (mut common, mut unit, mut end, mut is_indexed) = (None::<Option<Type>>, 0, 0, false);
    while let Some(pointer) = pending.pop() {
        for user in pointer.users() {
            let (ty, size, scalar_size) = match Use::of(editor, pointer, user) {
                Use::Step | Use::Alias => {
                    pending.extend(seen.insert(user).then_some(user));
                    continue;
                }
                Use::Access(access) => {
                    let ty = access.ty();
                    (is_plain_number(editor, ty.scalar()) && !editor.facts(ty).has_scalable)
                        .then_some(())?;
                    (Some(ty), layout.store_size(ty), layout.size(ty.scalar()))
                }
                Use::Transfer(transfer) => {
                    let length = transfer.plain_length()?;
                    (None, length, length.gcd(&4))
                }
                _ => continue,
            };
            let offset = offsets.of(pointer);
            match offset.as_constant() {
                Some(start) => end = end.max(u64::try_from(start).ok()?.checked_add(size)?),
                None => is_indexed = true,
            }
            let scales = offset.terms.iter().map(|term| term.scale).chain([offset.constant]);
            let step = scales.fold(0, |all: u64, one| all.gcd(&one.unsigned_abs()));
            let whole = ty.filter(|&ty| step.is_multiple_of(layout.size(ty)));
            common = Some(whole.filter(|_| common.is_none_or(|earlier| earlier == whole)));
            unit = unit.gcd(&step).gcd(&scalar_size);
        }
    }
    // It may be longer than the accesses show, if one of them turned out to be unused.
    if let Some(array) = common?.and_then(|ty| indexed_as(parameter, ty, end / layout.size(ty))) {
        return Some(array);
    }
    let cell = match common? {
        Some(ty) if !is_indexed && end == layout.store_size(ty) => return Some(ty),
        Some(ty) => ty,
        None => editor.module.int(8 * unit.gcd(&4) as u32),
    };
    let size = layout.size(cell);
    let count = end.div_ceil(size).max(parameter.owner()?.known_bytes(parameter) / size);
    (size > 1 && count < 1 << 28).then(|| cell.array(count))
}

/// The array of at least `count` elements as which every use takes the parameter already.
fn indexed_as(parameter: Value, element: Type, count: u64) -> Option<Type> {
    let source = |user: Value| {
        let is_path = user.operator() == Some(Opcode::Gep) && user.operand_count() == 3;
        (is_path && user.operand(1).is_zero()).then(|| user.gep_source())
    };
    let array = source(parameter.users().next()?)?;
    let fits = array.is_array() && array.element() == element && array.member_count() >= count;
    (fits && parameter.users().all(|user| source(user) == Some(array))).then_some(array)
}
