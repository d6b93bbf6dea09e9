//! Accesses to the parts of what one load or store covered.

use crate::ir::{
    Access, Attachments, Builder, Constant, InBounds, Inst, Type, Value, common_alignment,
};
use crate::target::Faults;

/// Where an access goes, with what its parts inherit.
#[derive(Clone, Copy)]
pub struct Place {
    pub pointer: Value,
    pub alignment: u64,
    /// The instruction whose metadata the parts take, and how much of it.
    pub model: Inst,
    pub attachments: Attachments,
}

impl Place {
    pub fn of(builder: &Builder, access: Access) -> Self {
        Self::typed(builder, access, access.ty())
    }

    /// The same where what is stored may have lost its type `ty` already.
    pub fn typed(builder: &Builder, access: Access, ty: Type) -> Self {
        let editor = builder.editor;
        let is_overstated =
            editor.target.faults.contains(Faults::OVERALIGNS_THREE_LANES) && ty.lanes() == Some(3);
        let limit = if is_overstated { editor.layout.alignment(ty) } else { u64::MAX };
        let attachments = if ty.is_aggregate() { Attachments::Access } else { Attachments::Lanes };
        Self {
            pointer: access.pointer(),
            alignment: access.alignment().min(limit),
            model: access.inst,
            attachments,
        }
    }

    /// The same access at `pointer`, which is `distance` bytes on or a multiple of that.
    pub fn moved(self, pointer: Value, distance: u64) -> Self {
        Self { pointer, alignment: common_alignment(self.alignment, distance), ..self }
    }

    pub fn offset(self, builder: &Builder, bytes: u64) -> Self {
        self.moved(builder.offset(self.pointer, bytes), bytes)
    }

    /// A lane of a vector whose lanes are whole bytes.
    pub fn lane(self, builder: &Builder, vector: Type, lane: usize) -> Self {
        let editor = builder.editor;
        let bytes = editor.layout.member_offset(vector, lane as u64);
        let place = if lane == 0
            || editor.target.faults.contains(Faults::NEEDS_BYTE_OFFSETS_TO_LANES)
            || !editor.layout.has_array_lanes(vector)
        {
            self.offset(builder, bytes)
        } else {
            self.moved(
                builder.gep(
                    vector.element(),
                    self.pointer,
                    &[builder.i32(lane as i64)],
                    InBounds::Yes,
                ),
                bytes,
            )
        };
        if lane != 0 {
            place.pointer.name_after(self.pointer, ".i", lane);
        }
        place
    }

    pub fn load(self, builder: &Builder, ty: Type) -> Value {
        let load = builder.load(ty, self.pointer, self.alignment);
        builder.editor.copy_metadata(*load, self.model, self.attachments);
        *load
    }

    pub fn store(self, builder: &Builder, value: Value) -> Value {
        let store = builder.store(value, self.pointer, self.alignment);
        builder.editor.copy_metadata(*store, self.model, self.attachments);
        *store
    }
}

/// Replaces a vector load or store by one for each lane. `locate` gives each lane's place; a lane
/// that has none reads as zero, and is not written.
pub fn split_vector_access(
    builder: &Builder,
    access: Access,
    mut locate: impl FnMut(usize) -> Option<Place>,
) {
    let (editor, ty) = (builder.editor, access.ty());
    let lanes = 0..ty.lanes().unwrap_or(1);
    if access.inst.ty() == ty {
        let load = |lane| {
            locate(lane)
                .map_or(Constant::zero(ty.scalar()), |place| place.load(builder, ty.scalar()))
        };
        replace_with_lanes(builder, access.inst, &lanes.map(load).collect::<Vec<_>>());
    } else {
        for (lane, value) in lanes.zip(builder.lanes(access.stored())) {
            if let Some(place) = (!value.is_poison()).then(|| locate(lane)).flatten() {
                place.store(builder, value);
            }
        }
        editor.erase(access.inst);
    }
}

/// Replaces an instruction by the vector of these lanes, or by the only one if it is a scalar.
pub fn replace_with_lanes(builder: &Builder, inst: Inst, lanes: &[Value]) -> Value {
    if inst.ty().is_vector() {
        lanes.iter().enumerate().for_each(|(at, lane)| _ = lane.name_after(*inst, ".i", at));
    }
    let whole = builder.assemble(inst.ty(), lanes);
    builder.editor.replace(inst, whole);
    whole
}
