//! Writes a byte offset as a typed GEP that people can read. Its indices need not be in range.

use super::arithmetic;
use crate::analysis::pointer::offset::Offset;
use crate::ir::{Builder, Constant, Editor, InBounds, Type, TypeKind, Value};

/// Where a GEP starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// At an object of the type, so the first index is zero.
    Object,
    /// At one of a row of them.
    Element,
}

/// GEP indices, and the bytes that they could not express. Together they are exactly the offset,
/// whether or not an index is in range.
pub struct TypedGep {
    source: Type,
    indices: Vec<Offset>,
    rest: Offset,
}

impl TypedGep {
    /// Descends until it has used up the offset.
    pub fn new(editor: &Editor, source: Type, start: Start, mut offset: Offset) -> Self {
        let layout = editor.layout;
        let is_inside = start == Start::Object && (source.is_array() || offset.constant >= 0);
        let mut indices = vec![if is_inside {
            Offset::default()
        } else {
            offset.take_steps(layout.size(source))
        }];
        let mut ty = source;
        while !offset.is_zero() {
            ty = match ty.kind() {
                TypeKind::Struct if layout.size(ty) > 0 => {
                    let field = layout
                        .member_at(ty, (offset.constant.max(0) as u64).min(layout.size(ty) - 1))
                        .0;
                    offset.constant -= layout.member_offset(ty, field) as i64;
                    indices.push(Offset::constant(field as i64));
                    ty.member(field)
                }
                TypeKind::Array => {
                    indices.push(offset.take_steps(layout.stride(ty)));
                    ty.element()
                }
                _ => break,
            };
        }
        Self { source, indices, rest: offset }
    }

    /// The address, with indices as wide as the pointer's where they need arithmetic.
    pub fn build(&self, builder: &Builder, base: Value) -> Value {
        let editor = builder.editor;
        let wide = editor.module.int(editor.layout.index_bits(base.ty()));
        let index = |offset: &Offset| {
            arithmetic::as_index(editor, offset)
                .unwrap_or_else(|| arithmetic::emit(builder, offset, wide))
        };
        self.geps(editor).fold(base, |base, (source, indices)| {
            builder.gep(source, base, &indices.iter().map(index).collect::<Vec<_>>(), InBounds::No)
        })
    }

    /// The address, where the base and the offset are constants.
    pub fn constant(&self, editor: &Editor, base: Value) -> Value {
        let index =
            |offset: &Offset| arithmetic::as_index(editor, offset).expect("the offset is constant");
        self.geps(editor).fold(base, |base, (source, indices)| {
            Constant::gep(
                source,
                base,
                &indices.iter().map(index).collect::<Vec<_>>(),
                InBounds::No,
            )
        })
    }

    /// The typed GEP and the one for the rest, unless they add nothing.
    fn geps(&self, editor: &Editor) -> impl Iterator<Item = (Type, &[Offset])> {
        let both = [
            (self.source, &self.indices[..]),
            (editor.module.int(8), std::slice::from_ref(&self.rest)),
        ];
        both.into_iter().filter(|(_, indices)| !indices.iter().all(Offset::is_zero))
    }
}
