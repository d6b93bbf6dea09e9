//! What a type holds at any depth, computed once for each type.

use super::{Editor, Outcome, Refusal, Type, TypeKind, Value, fold_bottom_up};
use crate::target::{Target, Widths};

/// The deepest nesting of structs and arrays that is rewritten. Code that has checked this may
/// recurse on a type.
const MAX_TYPE_DEPTH: u32 = 256;

#[derive(Clone, Copy, Default)]
pub struct TypeFacts {
    /// Of the vectors in it.
    pub widths: Widths,
    pub has_scalable: bool,
    /// Holds an integer of a width that the target lacks, in a vector or not.
    pub has_odd_integer: bool,
    /// Holds an integer that does not fill its bytes, such as a bool.
    pub has_part_of_byte: bool,
    /// Holds something with no size, like an opaque struct.
    pub has_unsized: bool,
    pub has_nested_array: bool,
    pub has_empty_array: bool,
    pub has_pointer: bool,
    pub has_handle: bool,
    pub depth: u32,
    /// The number of members that are not structs or arrays, saturating.
    pub leaves: u64,
    /// The same, counting each lane.
    pub scalars: u64,
}

impl TypeFacts {
    pub fn is_too_deep(self) -> bool {
        self.depth > MAX_TYPE_DEPTH
    }

    pub fn has_address(self) -> bool {
        self.has_pointer || self.has_handle
    }

    pub fn has_vector(self) -> bool {
        self.widths != Widths::NONE
    }

    fn of_leaf(ty: Type, target: &Target) -> Self {
        let bits = ty.scalar().integer_bits();
        Self {
            widths: ty.nominal_lanes().map_or(Widths::NONE, |lanes| Widths::of(&[lanes])),
            has_scalable: ty.kind() == TypeKind::ScalableVector,
            has_odd_integer: bits.is_some_and(|bits| !target.has_integer(bits)),
            has_part_of_byte: bits.is_some_and(|bits| bits % 8 != 0),
            has_unsized: !ty.is_sized(),
            has_pointer: ty.is_pointer(),
            has_handle: ty.kind() == TypeKind::Other && ty.is_handle(),
            leaves: 1,
            scalars: ty.lanes().unwrap_or(1) as u64,
            ..Self::default()
        }
    }

    fn of_aggregate(ty: Type, parts: &[Self]) -> Self {
        let repeats = if ty.is_array() { ty.member_count() } else { 1 };
        let mut facts = Self {
            has_nested_array: ty.is_array() && ty.element().is_array(),
            has_empty_array: repeats == 0,
            has_unsized: parts.is_empty() && !ty.is_sized(),
            depth: 1,
            ..Self::default()
        };
        for part in parts {
            facts.widths = facts.widths.union(part.widths);
            facts.has_pointer |= part.has_pointer;
            facts.has_handle |= part.has_handle;
            facts.has_scalable |= part.has_scalable;
            facts.has_odd_integer |= part.has_odd_integer;
            facts.has_part_of_byte |= part.has_part_of_byte;
            facts.has_unsized |= part.has_unsized;
            facts.has_nested_array |= part.has_nested_array;
            facts.has_empty_array |= part.has_empty_array;
            facts.depth = facts.depth.max(part.depth + 1);
            // An empty member counts, so that the counts bound the cost of visiting them all.
            facts.leaves = facts.leaves.saturating_add(part.leaves.max(1).saturating_mul(repeats));
            facts.scalars =
                facts.scalars.saturating_add(part.scalars.max(1).saturating_mul(repeats));
        }
        facts
    }
}

impl Editor {
    pub fn facts(&self, ty: Type) -> TypeFacts {
        if !ty.is_aggregate() {
            return TypeFacts::of_leaf(ty, self.target);
        }
        let is_leaf = |ty: Type| !self.has_members(ty);
        fold_bottom_up(
            ty,
            &mut self.type_facts.borrow_mut(),
            |ty| if is_leaf(ty) { Vec::new() } else { ty.parts() },
            |ty, parts| {
                if is_leaf(ty) {
                    TypeFacts::of_leaf(ty, self.target)
                } else {
                    TypeFacts::of_aggregate(ty, parts)
                }
            },
        )
    }

    /// Refuses a type that is too deep to rewrite.
    pub fn check_depth(&self, ty: Type, site: Value) -> Outcome {
        match self.facts(ty).depth {
            0..=MAX_TYPE_DEPTH => Ok(()),
            depth => Err(Refusal::new(
                site,
                format!("a type is nested {depth} deep, and the limit is {MAX_TYPE_DEPTH}"),
            )),
        }
    }

    /// Whether `ty` is a struct or an array of data.
    pub fn has_members(&self, ty: Type) -> bool {
        ty.is_aggregate() && !self.dialect().is_resource(ty)
    }

    /// The array that memory holds for `ty`, if the module's dialect takes it for a matrix.
    pub fn matrix_storage(&self, ty: Type) -> Option<Type> {
        self.dialect().matrix_storage(self.module, ty)
    }
}
