//! The address spaces and intrinsics in which Intel's graphics compiler names a buffer.
//!
//! An address space holds the buffer's index in bits 0 to 12, its kind plus one in bits 16 to 20,
//! and in bit 21 whether it is indexed at run time. The other bits give an image's dimensions and
//! the use of caches, which do not change what is named.

use std::fmt;

use super::images::{self, Image};
use super::sites::Site;
use crate::ir::intrinsics::Native;
use crate::ir::{
    Access, AccessKind, Attachments, Builder, Editor, Function, Map, Opcode, Reason, Type, Value,
};

pub const NO_SLOT: Reason =
    Reason { name: "BufferIndex", text: "the index of its buffer does not fit an address space" };
const WIDE_ATOMIC: Reason =
    Reason { name: "WideAtomic", text: "an atomic on a 64-bit integer needs a full address" };
const NO_INTRINSIC: Reason =
    Reason { name: "NoIntrinsic", text: "no bindless intrinsic can express it" };

/// On a parameter, tells the runtime where to bind the buffer.
const SLOT: &str = "buffer-slot";

/// In the order of IGC's `BufferType`.
const KINDS: [&str; 19] = [
    "constant buffer",
    "UAV",
    "resource",
    "workgroup",
    "pointer",
    "bindless",
    "bindless constant",
    "bindless texture",
    "sampler",
    "bindless sampler",
    "render target",
    "stateless",
    "read-only stateless",
    "stateless A32",
    "SSH bindless",
    "SSH bindless constant",
    "SSH bindless texture",
    "bindless read-only",
    "bindless write-only",
];
const UAV: usize = 1;
const WORKGROUP: usize = 3;
const BINDLESS: usize = 5;
const STATELESS: usize = 11;
const READ_ONLY_STATELESS: usize = 12;
const STATELESS_A32: usize = 13;

const INDEX_LIMIT: u32 = 1 << 13;
const KIND_SHIFT: u32 = 16;
const KIND_LIMIT: u32 = 1 << 5;
const DYNAMIC: u32 = 1 << 21;

const fn space_of(kind: usize) -> u32 {
    (kind as u32 + 1) << KIND_SHIFT
}

#[derive(Clone, Copy)]
pub struct Resource {
    pub kind: &'static str,
    pub index: Option<usize>,
    pub is_dynamic: bool,
}

impl Resource {
    pub fn decode(space: u32) -> Option<Self> {
        let plain = |kind: usize| Some(Self { kind: KINDS[kind], index: None, is_dynamic: false });
        match space {
            1 => plain(STATELESS),
            2 => plain(READ_ONLY_STATELESS),
            3 => plain(WORKGROUP),
            5 => plain(STATELESS_A32),
            _ => {
                let kind =
                    KINDS.get(((space >> KIND_SHIFT) % KIND_LIMIT).checked_sub(1)? as usize)?;
                Some(Self {
                    kind,
                    index: Some((space % INDEX_LIMIT) as usize),
                    is_dynamic: space & DYNAMIC != 0,
                })
            }
        }
    }

    pub fn is_workgroup(space: u32) -> bool {
        Self::decode(space).is_some_and(|resource| resource.kind == KINDS[WORKGROUP])
    }
}

impl fmt::Display for Resource {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.index {
            _ if self.is_dynamic => write!(out, "{}, dynamically indexed", self.kind),
            Some(index) => write!(out, "{} {index}", self.kind),
            None => out.write_str(self.kind),
        }
    }
}

/// Numbers the buffers that have a promoted access, given by the indices of their parameters. As in
/// IGC, the writable images come first, and a buffer that stays a pointer takes no slot.
pub fn assign_slots(
    editor: &Editor,
    kernel: Function,
    promoted: impl Iterator<Item = usize>,
) -> Map<usize, u32> {
    // An earlier run, with fewer promises, may have given out some.
    let given = |index| Some((index, kernel.parameter_attribute(index, SLOT)?.parse().ok()?));
    let mut slots: Map<usize, u32> = (0..kernel.parameters().len())
        .filter_map(given)
        .filter(|&(_, slot)| slot < INDEX_LIMIT)
        .collect();
    let images = images::among_parameters(kernel);
    let writable_images = images.iter().filter(|&&image| image == Some(Image::Writable)).count();
    let first_free = (writable_images + slots.len()) as u32;
    let mut waiting: Vec<usize> = promoted.filter(|index| !slots.contains_key(index)).collect();
    waiting.sort_unstable();
    waiting.dedup();
    for (index, slot) in waiting.into_iter().zip(first_free..INDEX_LIMIT) {
        editor.set_parameter_attribute(kernel, index, SLOT, &slot.to_string());
        slots.insert(index, slot);
    }
    slots
}

pub fn check_bound(site: Site) -> Result<(), Reason> {
    if site.is_atomic && site.ty.integer_bits() == Some(64) { Err(WIDE_ATOMIC) } else { Ok(()) }
}

pub fn check_bindless(site: Site) -> Result<(), Reason> {
    let lane = site.ty.scalar();
    if !site.is_atomic
        && (lane.is_float()
            || lane.integer_bits().is_some_and(|bits| matches!(bits, 8 | 16 | 32 | 64)))
    {
        Ok(())
    } else {
        Err(NO_INTRINSIC)
    }
}

/// Has the data layout say that pointers into a buffer are 32-bit offsets.
fn pointer_type(editor: &Editor, space: u32) -> Type {
    let (module, pointer) = (editor.module, editor.module.pointer(space));
    if editor.layout.bits(pointer) != 32 {
        let (old, prefix) = (module.layout_text(), format!("p{space}:"));
        let entry = format!("{prefix}32:32:32");
        let entries: Vec<&str> = old
            .split('-')
            .filter(|entry| !entry.is_empty() && !entry.starts_with(&prefix))
            .chain([&*entry])
            .collect();
        module.set_layout_text(&entries.join("-"));
    }
    pointer
}

pub fn bound_address(builder: &Builder, slot: u32, offset: Value) -> Value {
    builder.cast(Opcode::IntToPtr, offset, pointer_type(builder.editor, space_of(UAV) + slot))
}

/// `handle` says where the runtime has put the buffer's description. It is no address.
pub fn bindless_buffer(builder: &Builder, handle: Value) -> Value {
    builder.cast(
        Opcode::IntToPtr,
        handle,
        pointer_type(builder.editor, space_of(BINDLESS) | DYNAMIC),
    )
}

/// Returns what a load gives.
pub fn access_bindless(
    builder: &Builder,
    access: Access,
    handle: Value,
    offset: Value,
) -> Option<Value> {
    let (editor, ty) = (builder.editor, access.ty());

    let (alignment, volatility) =
        (builder.i32(access.alignment().min(1 << 30) as i64), builder.bool(access.is_volatile()));
    let call = if access.kind == AccessKind::Load {
        builder.intrinsic(
            if ty.is_vector() { Native::IntelLoadVector } else { Native::IntelLoad },
            &[ty, handle.ty()],
            ty,
            &[handle, offset, alignment, volatility],
        )
    } else {
        let arguments = [handle, offset, access.stored(), alignment, volatility];
        builder.intrinsic(
            if ty.is_vector() { Native::IntelStoreVector } else { Native::IntelStore },
            &[handle.ty(), ty],
            editor.module.void(),
            &arguments,
        )
    };
    editor.copy_metadata(*call, access.inst, Attachments::Access);
    (access.kind == AccessKind::Load).then_some(*call)
}
