//! Logical addressing: DXIL and Vulkan have no pointer arithmetic, so each access must name its
//! element by one typed GEP from the object. The optimizer leaves byte offsets instead.

pub mod arithmetic;
mod choices;
pub mod path;
mod stored_types;
pub mod transfers;

use self::arithmetic::RootOffsets;
pub use self::choices::branch_on_objects;
use self::path::{Path, Start};
pub use self::stored_types::access_by_stored_types;
use crate::analysis::pointer::offset::Offset;
use crate::analysis::pointer::origins::{Kinds, Origins};
use crate::ir::intrinsics::Intrinsic;
use crate::ir::{Access, Editor, Function, Opcode, Ranges, Type, TypeKind, Value};

/// Storage whose type is known.
#[derive(Clone, Copy)]
pub struct Object {
    pub base: Value,
    pub ty: Type,
    alignment: u64,
}

impl Object {
    /// The variable, alloca or element of a Vulkan buffer that a pointer is inside.
    pub fn behind(editor: &Editor, origins: &mut Origins, pointer: Value) -> Option<Self> {
        let (layout, origin) = (editor.layout, origins.of(pointer));
        let base = origin.steady_root().filter(|_| !origin.kinds.intersects(Kinds::VIA_INTEGER))?;
        let ty = match base.as_inst() {
            Some(call) if editor.intrinsic(call) == Some(Intrinsic::ResourcePointer) => {
                buffer_element(call.operand(0).ty())?
            }
            _ if origin.is_resource() => return None,
            Some(alloca)
                if alloca.opcode() == Opcode::Alloca
                    && alloca.operand(0).as_unsigned() == Some(1) =>
            {
                base.stored_type()
            }
            _ => base.as_variable()?.stored_type(),
        };
        let facts = editor.facts(ty);
        let is_addressable = !facts.has_scalable
            && !facts.has_unsized
            && !facts.is_too_deep()
            && layout.size(ty) < 1 << 31;
        let alignment = || {
            if origin.is_resource() {
                layout.size(ty.scalar())
            } else {
                layout.storage_alignment(base)
            }
        };
        is_addressable.then(|| Self { base, ty, alignment: alignment() })
    }

    fn path(self, editor: &Editor, offset: Offset, goal: Type) -> Path {
        Path::new(editor, self.ty, Start::Object, offset, Some(goal))
    }

    /// Where an access is in the object, in steps that a path can take where those can be found.
    fn offset_of(
        self,
        editor: &Editor,
        access: Access,
        offsets: &mut RootOffsets,
        ranges: &mut Ranges,
    ) -> Offset {
        let offset = offsets.of(access.pointer());
        if self.path(editor, offset.clone(), access.ty()).rest.terms.is_empty() {
            return offset;
        }
        offset.refined(editor.layout.size(self.ty.innermost_element().0), ranges, Some(access.inst))
    }

    /// Whether the alignment of an access shows that it starts at an element of an array of scalars.
    fn is_at_element(self, editor: &Editor, access: Access) -> bool {
        let element = self.ty.innermost_element().0;
        let size = editor.layout.size(element);
        self.ty.is_array()
            && !element.is_aggregate()
            && size.is_power_of_two()
            && size <= access.alignment().min(self.alignment)
    }
}

/// `T` of `target("spirv.VulkanBuffer", [0 x T], ...)`. A texel has no parts that can be addressed.
fn buffer_element(handle: Type) -> Option<Type> {
    handle
        .handle_contents("spirv.VulkanBuffer")
        .filter(|contents| contents.is_array())
        .map(Type::element)
}

pub fn address_from_objects(editor: &Editor, function: Function) {
    branch_on_objects(editor, function);
    let (mut offsets, mut ranges) = (RootOffsets::new(editor), Ranges::default());
    for access in function.accesses().collect::<Vec<_>>() {
        // The back ends look for a resource handle in its variable itself.
        let is_part = |object: &Object| {
            access.ty().kind() != TypeKind::Other
                && object.ty != access.ty()
                && (editor.has_members(object.ty) || object.ty.is_vector())
        };
        let Some(object) =
            Object::behind(editor, &mut offsets.origins, access.pointer()).filter(is_part)
        else {
            continue;
        };
        let path_to = |offset| object.path(editor, offset, access.ty());
        let offset = object.offset_of(editor, access, &mut offsets, &mut ranges);
        let mut path = path_to(offset.clone());
        if !path.rest.terms.is_empty() && object.is_at_element(editor, access) {
            let (builder, stride) =
                (editor.before(access.inst), editor.layout.size(object.ty.innermost_element().0));
            let bytes = arithmetic::emit(&builder, &offset, editor.module.int(32));
            let mut elements = Offset::default();
            elements.add_index(
                builder.binary_const(Opcode::AShr, bytes, stride.trailing_zeros().into()),
                stride as i64,
            );
            path = path_to(elements);
        }
        // The SPIR-V back end can fit a vector to the start of an object, but not to one element.
        let is_misfit =
            editor.target.spirv.is_some() && access.ty().is_vector() && !path.end.is_vector();
        let is_object = (is_misfit || path.end == object.ty) && access.pointer() == object.base;
        if !is_object && !path.is_spelled_by(editor, access.pointer(), object.base) {
            editor.set_operand(
                *access.inst,
                access.pointer_index(),
                path.build_for_access(&editor.before(access.inst), object.base),
            );
        }
    }
    offsets.finish();
    drop(ranges);
}
