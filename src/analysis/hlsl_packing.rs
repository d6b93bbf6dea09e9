//! Where HLSL puts the members of a constant buffer.
//!
//! A scalar or a vector is aligned as its scalar and does not cross a row of 16 bytes. An array, each
//! of its elements and a struct start a row, and the next member may use the rest of their last one.
//!
//! clang says that with padding fields, but for SPIR-V it computes them with LLVM's sizes, in which
//! three lanes take the room of four. So the padding is ignored here, except for `packoffset`.

use crate::ir::{Editor, Type, TypeKind};

pub const ROW: u64 = 16;

/// The element and the length, if this is clang's form of an array whose last element has no padding.
fn as_peeled_array(ty: Type) -> Option<(Type, u64)> {
    let [rows, last] = ty.parts()[..] else { return None };
    let padded = rows
        .is_array()
        .then(|| rows.element())
        .filter(|&padded| unpadded(padded) == last && padded != last)?;
    Some((padded, rows.member_count() + 1))
}

/// The `T` of `<{ T, padding }>`. Any other type as it is.
fn unpadded(element: Type) -> Type {
    match element.parts()[..] {
        [inner, padding] if padding.is_padding() => inner,
        _ => element,
    }
}

/// clang flattens a matrix, which hides its columns. Arrays of scalars have padding, so this is one.
fn is_flat(array: Type) -> bool {
    array.element().member_count() == 0
}

/// The same bytes of a member, written so that an index at run time has a path.
pub fn with_plain_arrays(ty: Type) -> Type {
    with_columns(as_peeled_array(ty).map_or(ty, |(padded, count)| padded.array(count)))
}

/// Nine scalars can only be three columns, and each column starts a row.
fn with_columns(ty: Type) -> Type {
    if ty.is_array() && is_flat(ty) && ty.member_count() == 9 {
        return ty.element().array(3).array(3);
    }
    ty.with_parts(&ty.parts().into_iter().map(with_columns).collect::<Vec<_>>())
}

pub fn size(editor: &Editor, ty: Type) -> u64 {
    match (ty.kind(), as_peeled_array(ty)) {
        (TypeKind::Struct, None) => {
            let (fields, offsets) = (ty.parts(), offsets(editor, ty));
            let last = fields.into_iter().zip(offsets).rfind(|(field, _)| !field.is_padding());
            last.map_or(0, |(field, offset)| offset + size(editor, field))
        }
        (TypeKind::Struct | TypeKind::Array, _) => {
            let array = with_plain_arrays(ty);
            array
                .member_count()
                .checked_sub(1)
                .map_or(0, |before| before * stride(editor, array) + size(editor, array.element()))
        }
        _ => editor.layout.store_size(ty),
    }
}

/// Of an array or a vector.
pub fn stride(editor: &Editor, sequence: Type) -> u64 {
    let element = size(editor, sequence.element());
    if is_flat(sequence) { element } else { element.next_multiple_of(ROW) }
}

/// Of each field of a struct. Padding has that of the end before it.
pub fn offsets(editor: &Editor, ty: Type) -> Vec<u64> {
    if let Some((_, count)) = as_peeled_array(ty) {
        return vec![0, (count - 1) * stride(editor, ty.member(0))];
    }
    let layout = editor.layout;
    let place = |end: u64, field: Type, size: u64, alignment: u64| {
        let start = end.next_multiple_of(alignment);
        if field.is_aggregate() || start % ROW + size > ROW {
            start.next_multiple_of(ROW)
        } else {
            start
        }
    };
    let (mut natural, mut stated, mut is_explicit) = (Vec::new(), Vec::new(), false);
    let (mut end, mut stated_end, mut padding) = (0, 0, 0);
    for field in ty.parts() {
        let start = stated_end + padding;
        stated.push(start);
        if field.is_padding() {
            natural.push(end);
            padding += layout.size(field);
            continue;
        }
        let (own_size, stated_size) = (size(editor, field), layout.store_size(field));
        let own = place(
            end,
            field,
            own_size,
            if field.is_aggregate() { 1 } else { layout.size(field.scalar()) },
        );
        is_explicit |= start > place(stated_end, field, stated_size, layout.alignment(field));
        natural.push(own);
        (end, stated_end, padding) = (own + own_size, start + stated_size, 0);
    }
    if is_explicit { stated } else { natural }
}
