//! The storage behind a pointer, on a target that can address it only by its type.

use super::origins::{Kinds, Origins};
use super::uses::Use;
use crate::ir::intrinsics::{Handle, Intrinsic};
use crate::ir::{Editor, Inst, Opcode, Set, Type, Value};
use crate::target::{Conventions, Space};

#[derive(Clone, Copy)]
pub struct Object {
    /// Its address.
    pub base: Value,
    pub ty: Type,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// An alloca, or a variable that the module lays out.
    Variable,
    /// A variable that the graphics API lays out.
    Interface,
    /// An element of a buffer, from the call that is its base. Further elements follow it.
    Element,
    /// What a parameter points at, as far as its uses show. More of the same may lie on both sides.
    Parameter,
    /// A part of a resource whose offsets the back end resolves itself.
    Opaque,
}

impl Object {
    /// None if there may be several, or the type is not known.
    pub fn behind(editor: &Editor, origins: &mut Origins, pointer: Value) -> Option<Self> {
        let origin = origins.of(pointer);
        let base = origin.steady_root()?;
        let has_paths = editor.target.conventions.contains(Conventions::PATHS_INTO_BUFFERS);
        let foreign = |kind| if has_paths { kind } else { Kind::Opaque };
        let (ty, kind) = match base.as_inst() {
            Some(alloca) if alloca.opcode() == Opcode::Alloca => (alloca.operand(0).as_unsigned()
                == Some(1))
            .then_some((base.stored_type(), Kind::Variable))?,
            Some(call) => pointee(editor, call).map(|(ty, kind)| (ty, foreign(kind)))?,
            None if origin.is_resource() => {
                (base.as_variable()?.stored_type(), foreign(Kind::Interface))
            }
            None => (base.as_variable()?.stored_type(), Kind::Variable),
        };
        let facts = editor.facts(ty);
        let is_addressable = !facts.has_scalable && !facts.has_unsized && !facts.is_too_deep();
        // An address that has been a number may lead to any object, unless it is plainly inside this one.
        let is_inside =
            || origin.offset.is_some_and(|offset| (offset as u64) < editor.layout.size(ty));
        (is_addressable && (!origin.kinds.contains(Kinds::VIA_INTEGER) || is_inside()))
            .then_some(Self { base, ty, kind })
    }

    /// An opaque part of a resource as an ordinary object, for a load that must be widened to a whole
    /// scalar. The back end only takes the offset from a path, so a buffer's element can count as words.
    pub fn with_paths(self, editor: &Editor) -> Self {
        match self.base.as_inst().and_then(|call| pointee(editor, call)) {
            Some((_, Kind::Element)) if editor.layout.size(self.ty).is_multiple_of(4) => {
                let words = editor.module.int(32).array(editor.layout.size(self.ty) / 4);
                Self { kind: Kind::Element, ty: words, ..self }
            }
            found => Self { kind: found.map_or(Kind::Interface, |(_, kind)| kind), ..self },
        }
    }

    /// Whether other threads may write to it.
    pub fn is_shared(self, editor: &Editor) -> bool {
        !matches!(self.kind, Kind::Variable | Kind::Parameter)
            || editor.space(self.base) != Space::Private
    }

    /// Whether only its first bytes may be known, as with `extern float table[]`.
    pub fn is_open(self, editor: &Editor) -> bool {
        self.kind == Kind::Variable
            && self.base.is_global()
            && self.base.is_declaration()
            && (editor.space(self.base) != Space::Workgroup || editor.layout.size(self.ty) == 0)
    }

    /// The alignment of its start.
    pub fn alignment(self, editor: &Editor) -> u64 {
        match self.kind {
            Kind::Variable => editor.layout.storage_alignment(self.base),
            // The API aligns a buffer for any scalar, and its elements follow without gaps.
            Kind::Element | Kind::Opaque => 1 << (editor.layout.size(self.ty) | 8).trailing_zeros(),
            Kind::Interface => 8,
            Kind::Parameter => 1,
        }
    }

    /// Whether code that is not in sight may read or write it.
    pub fn escapes(self, editor: &Editor) -> bool {
        if self.kind == Kind::Parameter
            || self.base.is_global()
                && !self.base.has_local_linkage()
                && editor.space(self.base) != Space::Workgroup
        {
            return true;
        }
        let (mut pending, mut seen) = (vec![self.base], Set::default());
        while let Some(pointer) = pending.pop() {
            for user in pointer.users() {
                match Use::of(editor, pointer, user) {
                    Use::Step | Use::Alias => pending.extend(seen.insert(user).then_some(user)),
                    Use::Escape | Use::Merge(_) => return true,
                    _ => {}
                }
            }
        }
        false
    }
}

/// What a call that returns a pointer into a buffer points at. A texel has no parts to address.
fn pointee(editor: &Editor, call: Inst) -> Option<(Type, Kind)> {
    if editor.intrinsic(call)? != Intrinsic::ResourcePointer {
        return None;
    }
    match Handle::of(call.operand(0).ty())? {
        Handle::Buffer { element } => Some((element, Kind::Element)),
        Handle::Block { members } => {
            let member =
                call.arguments().nth(1)?.as_unsigned().filter(|&at| at < members.member_count())?;
            Some((members.member(member), Kind::Interface))
        }
    }
}
