//! Writes a byte offset as a typed path, which DXIL and Vulkan require and people can read.

use super::arithmetic;
use crate::analysis::pointer::offset::Offset;
use crate::ir::{Builder, Constant, Editor, InBounds, Opcode, Type, TypeKind, Value};
use crate::target::Faults;

/// Where a path starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// At an object of the type, so the first index is zero.
    Object,
    /// At one of a row of them.
    Element,
}

/// GEP indices, and the bytes that they could not express. Together they are exactly the offset,
/// whether or not an index is in range.
pub struct Path {
    source: Type,
    indices: Vec<Offset>,
    /// The position among `indices` of the first that steps through an array.
    first_array: Option<usize>,
    /// The type that the indices lead to.
    pub end: Type,
    pub rest: Offset,
}

impl Path {
    /// Descends until it has used up the offset and, if there is a goal, reached that type or a scalar.
    pub fn new(
        editor: &Editor,
        source: Type,
        start: Start,
        mut offset: Offset,
        goal: Option<Type>,
    ) -> Self {
        let layout = editor.layout;
        let is_inside = start == Start::Object && (source.is_array() || offset.constant >= 0);
        let mut indices = vec![if is_inside {
            Offset::default()
        } else {
            offset.take_steps(layout.size(source))
        }];
        let (mut ty, mut first_array) = (source, None);
        let wants_lane = goal.is_some_and(|goal| !goal.is_vector());
        while !(offset.is_zero() && goal.is_none_or(|goal| goal == ty)) {
            ty = match ty.kind() {
                TypeKind::Struct if ty.member_count() > 0 => {
                    let field = layout
                        .member_at(
                            ty,
                            (offset.constant.max(0) as u64).min(layout.size(ty).max(1) - 1),
                        )
                        .0;
                    offset.constant -= layout.member_offset(ty, field) as i64;
                    indices.push(Offset::constant(field as i64));
                    ty.member(field)
                }
                TypeKind::Array => {
                    first_array.get_or_insert(indices.len());
                    indices.push(offset.take_steps(layout.stride(ty)));
                    ty.element()
                }
                TypeKind::Vector if wants_lane && layout.has_array_lanes(ty) => {
                    indices.push(offset.take_steps(layout.stride(ty)));
                    ty.element()
                }
                _ => break,
            };
        }
        Self { source, indices, first_array, end: ty, rest: offset }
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

    /// The address of an access to an object of less than 2 GiB. Every index is an `i32`, and even
    /// the first element has its GEP.
    pub fn build_for_access(&self, builder: &Builder, object: Value) -> Value {
        let editor = builder.editor;
        let index = |offset: &Offset| arithmetic::emit(builder, offset, editor.module.int(32));
        let mut indices: Vec<Value> = self.indices.iter().map(index).collect();
        // With one index that varies, the address of the access is the only one on the way.
        let in_bounds = InBounds::from(
            self.rest.is_zero()
                && (indices.len() <= 2 || indices.iter().all(|index| index.is_constant())),
        );
        let is_first = self.indices.iter().all(Offset::is_zero);
        // The SPIR-V back end folds a GEP of zeros away, and then cannot store to the first element.
        if let Some(position) = self
            .first_array
            .filter(|_| is_first && editor.target.faults.contains(Faults::DROPS_ZERO_PATHS))
        {
            indices[position] = builder.opaque(indices[position]);
        }
        let address = if is_first || editor.target.faults.contains(Faults::DROPS_ZERO_PATHS) {
            builder.unfolded_gep(self.source, object, &indices, in_bounds)
        } else {
            builder.gep(self.source, object, &indices, in_bounds)
        };
        if self.rest.is_zero() {
            address
        } else {
            builder.gep(editor.module.int(8), address, &[index(&self.rest)], InBounds::No)
        }
    }

    /// Whether `pointer` is what [`Self::build_for_access`] would build, give or take arithmetic.
    pub fn is_spelled_by(&self, editor: &Editor, pointer: Value, object: Value) -> bool {
        let is_gep_on =
            |gep: Value, source| gep.operator() == Some(Opcode::Gep) && gep.gep_source() == source;
        let has_tail = is_gep_on(pointer, editor.module.int(8));
        let typed = if has_tail { pointer.operand(0) } else { pointer };
        let is_foldable = editor.target.faults.contains(Faults::DROPS_ZERO_PATHS)
            && self.first_array.is_some()
            && self.indices.iter().all(Offset::is_zero);
        has_tail != self.rest.is_zero()
            && is_gep_on(typed, self.source)
            && typed.operand(0) == object
            && typed.operand_count() == self.indices.len() + 1
            && typed.operand(1).is_zero() == self.indices[0].is_zero()
            && typed.operands().skip(1).all(|index| index.ty().integer_bits() == Some(32))
            && !is_foldable
    }
}
