//! AMDGPU's buffer descriptors and the accesses through them.

use super::sites::Site;
use crate::ir::intrinsics::Native;
use crate::ir::{
    AMDGPU_BUFFER_SIZE_BITS, AMDGPU_DESCRIPTOR_IS_OVERLOADED, AMDGPU_HAS_FAT_POINTERS, Access,
    AccessKind, Attachments, Builder, Constant, Editor, Function, InBounds, Opcode, Outcome,
    Reason, Refusal, Type, Value, common_alignment,
};

const NO_INSTRUCTION: Reason =
    Reason { name: "NoInstruction", text: "no buffer instruction can express it" };

const ATOMIC: Reason = Reason {
    name: "Atomic",
    text: "it is atomic, and the back end drops the ordering and scope of one on a buffer",
};

const DESCRIPTOR_SPACE: u32 = 8;
/// A descriptor and an offset, which the back end turns into buffer instructions itself.
const FAT_POINTER_SPACE: u32 = 7;
/// In the cache policy operand.
const VOLATILE: i64 = 1 << 31;
/// The most that one instruction moves.
const MAX_WORDS: usize = 4;

/// The last word of a raw descriptor, by generation. Nothing checks it, so a guess would fail silently.
#[rustfmt::skip]
const FLAGS: [(&[&str], i64); 3] = [
    (&["gfx900", "gfx902", "gfx904", "gfx906", "gfx908", "gfx909", "gfx90a", "gfx90c", "gfx940", "gfx941", "gfx942", "gfx950",
       "gfx9-generic", "gfx9-4-generic"], 0x0002_0000),
    (&["gfx1010", "gfx1011", "gfx1012", "gfx1013", "gfx1030", "gfx1031", "gfx1032", "gfx1033", "gfx1034", "gfx1035", "gfx1036",
       "gfx10-1-generic", "gfx10-3-generic"], 0x3101_4000),
    (&["gfx1100", "gfx1101", "gfx1102", "gfx1103", "gfx1150", "gfx1151", "gfx1152", "gfx1153", "gfx1154", "gfx1170",
       "gfx1171", "gfx1172", "gfx1200", "gfx1201", "gfx11-generic", "gfx11-7-generic", "gfx12-generic"], 0x3100_4000),
];

/// opt's `-mcpu` arrives as the same attribute.
pub fn descriptor_flags(kernel: Function) -> Outcome<i64> {
    let processor = kernel.attribute("target-cpu").unwrap_or_default();
    let known = FLAGS.iter().find(|(names, _)| names.contains(&&*processor));
    known.map(|&(_, flags)| flags).ok_or_else(|| {
        let problem = if processor.is_empty() {
            "no processor is named".into()
        } else {
            format!("unknown processor '{processor}'")
        };
        Refusal::new(
            *kernel,
            format!("{problem}; give one of gfx900 to gfx1201 in \"target-cpu\" or -mcpu"),
        )
    })
}

/// A descriptor with no stride and the greatest size.
pub fn descriptor(builder: &Builder, base: Value, flags: i64) -> Value {
    let module = builder.editor.module;
    let types = [module.pointer(DESCRIPTOR_SPACE), base.ty()];
    let arguments = [
        base,
        Constant::zero(module.int(16)),
        Constant::int(module.int(AMDGPU_BUFFER_SIZE_BITS), u32::MAX.into()),
        builder.i32(flags),
    ];
    *builder.intrinsic(
        Native::AmdGpuDescriptor,
        &types[usize::from(!AMDGPU_DESCRIPTOR_IS_OVERLOADED)..],
        types[0],
        &arguments,
    )
}

#[derive(Clone, Copy)]
pub enum Form {
    /// By the intrinsics, with the value cast to this type.
    Raw(Type),
    /// As the same instruction on a fat pointer, which keeps its alignment.
    FatPointer,
}

pub fn form(editor: &Editor, site: Site) -> Result<Form, Reason> {
    let (ty, layout) = (site.ty, editor.layout);
    if site.is_atomic {
        return Err(ATOMIC);
    }
    let is_number = ty.scalar().is_number();
    if !(is_number || ty.is_pointer()) || !layout.bits(ty).is_multiple_of(8) {
        return Err(NO_INSTRUCTION);
    }
    let bytes = layout.store_size(ty);
    let word = editor.module.int(32);
    let carrier = match bytes {
        1 | 2 | 4 if !ty.is_vector() => Some(ty),
        1 | 2 | 4 => Some(editor.module.int(8 * bytes as u32)),
        _ if !bytes.is_multiple_of(4) || (site.is_volatile() && bytes > 4 * MAX_WORDS as u64) => {
            None
        }
        _ if layout.bits(ty.scalar()) == 32 => Some(ty),
        _ => Some(word.vector(bytes as usize / 4)),
    };
    match carrier.filter(|_| is_number && site.alignment() >= bytes.min(4)) {
        Some(carrier) => Ok(Form::Raw(carrier)),
        None if AMDGPU_HAS_FAT_POINTERS => Ok(Form::FatPointer),
        None => Err(NO_INSTRUCTION),
    }
}

pub fn fat_pointer(builder: &Builder, descriptor: Value, offset: Value) -> Value {
    let module = builder.editor.module;
    builder.gep(
        module.int(8),
        builder.cast(Opcode::AddrSpaceCast, descriptor, module.pointer(FAT_POINTER_SPACE)),
        &[offset],
        InBounds::No,
    )
}

/// Returns what a load gives.
pub fn access_raw(
    builder: &Builder,
    access: Access,
    carrier: Type,
    descriptor: Value,
    offset: Value,
) -> Option<Value> {
    let editor = builder.editor;
    let lanes = carrier.lanes().unwrap_or(1);
    let pieces = (0..lanes).step_by(MAX_WORDS).map(|start| start..lanes.min(start + MAX_WORDS));
    let call = |name: Native, first_word: usize, ty: Type, stored: Option<Value>| {
        let place = [
            descriptor,
            builder.binary_const(Opcode::Add, offset, 4 * first_word as i64),
            builder.i32(0),
            builder.i32(if access.is_volatile() { VOLATILE } else { 0 }),
        ];
        let arguments: Vec<Value> = stored.into_iter().chain(place).collect();
        let call = builder.intrinsic(
            name,
            &[ty],
            if stored.is_some() { editor.module.void() } else { ty },
            &arguments,
        );
        call.set_argument_alignment(
            usize::from(stored.is_some()),
            common_alignment(access.alignment(), 4 * first_word as u64),
        );
        editor.copy_metadata(*call, access.inst, Attachments::Access);
        *call
    };
    let piece_type = |count: usize| carrier.scalar().piece(count);
    if access.kind == AccessKind::Load {
        let loaded: Vec<Value> = pieces
            .map(|piece| call(Native::AmdGpuLoad, piece.start, piece_type(piece.len()), None))
            .collect();
        let whole = if let [only] = loaded[..] {
            only
        } else {
            builder
                .vector(&loaded.iter().flat_map(|&piece| builder.lanes(piece)).collect::<Vec<_>>())
        };
        return Some(builder.cast(Opcode::BitCast, whole, access.ty()));
    }
    let whole = builder.cast(Opcode::BitCast, access.stored(), carrier);
    for piece in pieces {
        let part = match piece.len() {
            count if count == lanes => whole,
            1 => builder.extract(whole, piece.start),
            _ => builder.swizzle(whole, piece.clone()),
        };
        call(Native::AmdGpuStore, piece.start, part.ty(), Some(part));
    }
    None
}
