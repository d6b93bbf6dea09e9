//! The address spaces and intrinsics in which Intel's graphics compiler names a buffer.
//!
//! An address space holds the buffer's index in bits 0 to 12, its kind plus one in bits 16 to 20,
//! and in bit 21 whether it is indexed at run time.

use crate::ir::intrinsics::Native;
use std::fmt;

use crate::ir::{Access, AccessKind, Attachments, Builder, Editor, Opcode, Reason, Type, Value};

const TOO_MANY_BUFFERS: Reason =
    Reason { name: "BufferIndex", text: "the index of its buffer does not fit an address space" };
const NO_INTRINSIC: Reason =
    Reason { name: "NoIntrinsic", text: "no bindless intrinsic can express it" };

const KINDS: [&str; 13] = [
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
];
const UAV: usize = 1;
const WORKGROUP: usize = 3;
const BINDLESS: usize = 5;
const STATELESS: usize = 11;
const READ_ONLY_STATELESS: usize = 12;

const INDEX_LIMIT: usize = 1 << 13;
const KIND_SHIFT: u32 = 16;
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
            _ if space >= 2 * DYNAMIC => None,
            _ => {
                let kind =
                    KINDS.get(((space & !DYNAMIC) as usize >> KIND_SHIFT).checked_sub(1)?)?;
                Some(Self {
                    kind,
                    index: Some(space as usize % INDEX_LIMIT),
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

pub fn check_bound(buffer: usize) -> Result<(), Reason> {
    if buffer < INDEX_LIMIT { Ok(()) } else { Err(TOO_MANY_BUFFERS) }
}

pub fn check_bindless(access: Access) -> Result<(), Reason> {
    let lane = access.ty().scalar();
    if !access.is_atomic()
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

pub fn bound_address(builder: &Builder, buffer: usize, offset: Value) -> Value {
    builder.cast(
        Opcode::IntToPtr,
        offset,
        pointer_type(builder.editor, space_of(UAV) + buffer as u32),
    )
}

pub fn bindless_handle(builder: &Builder, base: Value) -> Value {
    builder.cast(
        Opcode::AddrSpaceCast,
        base,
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
