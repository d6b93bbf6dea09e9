//! Writes a byte offset as a typed path, which DXIL and Vulkan require and people can read.

use super::offsets::{self, RootOffsets};
use crate::analysis::offsets::Offset;
use crate::analysis::origins::{Kinds, Origins};
use crate::ir::{
    Access, Builder, Constant, Editor, Function, InBounds, Opcode, Ranges, Target, Type, TypeKind,
    Value,
};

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
    rest: Offset,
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
        let mut ty = source;
        while !(offset.is_zero() && goal.is_none_or(|goal| goal == ty)) {
            ty = match ty.kind() {
                TypeKind::Struct if ty.member_count() > 0 => {
                    let field = layout.field_at(ty, offset.constant.max(0) as u64);
                    offset.constant -= layout.member_offset(ty, field) as i64;
                    indices.push(Offset::constant(field as i64));
                    ty.member(field)
                }
                TypeKind::Array => {
                    indices.push(offset.take_steps(layout.stride(ty)));
                    ty.element()
                }
                TypeKind::Vector if goal == Some(ty.element()) && layout.has_array_lanes(ty) => {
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
            offsets::as_index(editor, offset)
                .unwrap_or_else(|| offsets::emit(builder, offset, wide))
        };
        self.geps(editor).fold(base, |base, (source, indices)| {
            builder.gep(source, base, &indices.iter().map(index).collect::<Vec<_>>(), InBounds::No)
        })
    }

    /// The address, where the base and the offset are constants.
    pub fn constant(&self, editor: &Editor, base: Value) -> Value {
        let index =
            |offset: &Offset| offsets::as_index(editor, offset).expect("the offset is constant");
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

    /// The address of an access to an object of less than 2 GiB, with every index an `i32`.
    fn build_access(&self, builder: &Builder, object: Value) -> Value {
        let editor = builder.editor;
        let index = |offset: &Offset| offsets::emit(builder, offset, editor.module.int(32));
        let indices: Vec<Value> = self.indices.iter().map(index).collect();
        // With one index that varies, the address of the access is the only one on the way.
        let in_bounds = InBounds::from(
            self.rest.is_zero()
                && (indices.len() <= 2 || indices.iter().all(|index| index.is_constant())),
        );
        let folds_away = object.is_constant() && self.indices.iter().all(Offset::is_zero);
        let address = if folds_away || editor.target == Target::Vulkan {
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
}

/// The variable or alloca that a pointer is inside, if a path from it can be written.
pub fn addressable_object(editor: &Editor, origins: &mut Origins, pointer: Value) -> Option<Value> {
    let origin = origins.of(pointer);
    let object = origin
        .source()
        .filter(|_| !origin.kinds.intersects(Kinds::RESOURCE | Kinds::VIA_INTEGER))?;
    let is_single = object.as_variable().is_some()
        || object.as_inst().is_some_and(|alloca| alloca.operand(0).as_unsigned() == Some(1));
    let ty = is_single
        .then(|| object.stored_type())
        .filter(|&ty| editor.has_members(ty) || ty.is_vector())?;
    let facts = editor.facts(ty);
    (!facts.has_scalable && !facts.has_unsized && editor.layout.size(ty) < 1 << 31)
        .then_some(object)
}

/// Addresses each access to a struct or an array by one GEP from the object, down to the element.
pub fn address_from_objects(
    editor: &Editor,
    function: Function,
    is_wanted: impl Fn(Value) -> bool,
) {
    let (mut offsets, mut ranges) = (RootOffsets::new(editor), Ranges::default());
    for access in function.accesses().collect::<Vec<_>>() {
        // The back ends look for a resource handle in its variable itself.
        let object = addressable_object(editor, &mut offsets.origins, access.pointer())
            .filter(|_| access.ty().kind() != TypeKind::Other);
        let Some(object) = object
            .filter(|&object| is_wanted(object) && !is_addressed_from(editor, access, object))
        else {
            continue;
        };
        let (builder, ty) = (editor.before(access.inst), object.stored_type());
        let stride = editor.layout.size(ty.innermost_element().0);
        let mut offset =
            offsets.of(access.pointer()).refined(stride, &mut ranges, Some(access.inst));
        if !offset.terms.iter().all(|term| term.steps_by(stride))
            && is_whole_element(editor, access, object)
        {
            let bytes = offsets::emit(&builder, &offset, editor.module.int(32));
            offset = Offset::default();
            offset.add_index(
                builder.binary_const(Opcode::AShr, bytes, stride.trailing_zeros().into()),
                stride as i64,
            );
        }
        let address = Path::new(editor, ty, Start::Object, offset, Some(access.ty()))
            .build_access(&builder, object);
        editor.set_operand(*access.inst, access.pointer_index(), address);
    }
    offsets.finish();
    drop(ranges);
    editor.sweep();
}

/// Whether the alignment of an access shows that it starts at an element of an array of scalars.
fn is_whole_element(editor: &Editor, access: Access, object: Value) -> bool {
    let element = object.stored_type().innermost_element().0;
    let size = editor.layout.size(element);
    !element.is_aggregate()
        && size.is_power_of_two()
        && size <= access.alignment().min(editor.layout.storage_alignment(object))
}

/// Whether an access already has the form that [`address_from_objects`] gives it.
fn is_addressed_from(editor: &Editor, access: Access, object: Value) -> bool {
    let reached = |pointer: Value| {
        let is_i32 = |index: Value| index.ty().integer_bits() == Some(32);
        let is_path = pointer.operator() == Some(Opcode::Gep)
            && pointer.operand(0) == object
            && pointer.gep_source() == object.stored_type()
            && pointer.operand_count() > 1
            && (pointer.operand(1).is_zero() || !object.stored_type().is_array())
            && pointer.operands().skip(1).all(is_i32);
        is_path.then(|| {
            pointer
                .operands()
                .skip(2)
                .fold(pointer.gep_source(), |ty, index| ty.member(index.as_unsigned().unwrap_or(0)))
        })
    };
    let is_leaf = |ty: Type| !ty.is_aggregate() || ty.member_count() == 0;
    let pointer = access.pointer();
    if access.ty() == object.stored_type() {
        return true;
    }
    if let Some(ty) = reached(pointer) {
        return ty == access.ty()
            || (is_leaf(ty) && !(ty.is_vector() && ty.element() == access.ty()));
    }
    // Bytes inside an element, or past it into padding.
    let is_bytes = pointer.operator() == Some(Opcode::Gep)
        && pointer.gep_source() == editor.module.int(8)
        && pointer.operand_count() == 2;
    let Some(leaf) =
        is_bytes.then(|| reached(pointer.operand(0))).flatten().filter(|&ty| is_leaf(ty))
    else {
        return false;
    };
    let inner = Offset::of_gep(editor, pointer.operand(0)).unwrap_or_default();
    let mut whole = inner.clone();
    whole.add(&Offset::of_gep(editor, pointer).unwrap_or_default());
    let path = Path::new(editor, object.stored_type(), Start::Object, whole, Some(access.ty()));
    let is_resolvable = path.rest.is_zero()
        || (!path.rest.terms.is_empty() && is_whole_element(editor, access, object));
    !is_resolvable
        && (leaf.is_aggregate()
            || Offset::of_gep(editor, pointer).is_some_and(|tail| tail == path.rest))
}
