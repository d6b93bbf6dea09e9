//! `promote-buffers`: rewrites accesses through a kernel argument as a buffer and a 32-bit offset.
//!
//! ```llvm
//! %i = zext i16 %n to i64
//! %p = getelementptr float, ptr addrspace(1) %buffer, i64 %i
//! ; becomes, with target=offset,
//! %bytes = zext i32 %offset to i64
//! %p = getelementptr i8, ptr addrspace(1) %buffer, i64 %bytes
//! ```
//!
//! Only an offset that is proven, or promised, to lie in [0, 4 GiB) is promoted. Every other access
//! stays as it is, with a remark.

use super::{amdgpu, intel};
use crate::analysis::pointer::extents::Extents;
use crate::analysis::pointer::uses::Transfer;
use crate::ir::{
    Access, Builder, Constant, Editor, Filter, Function, InBounds, Map, Opcode, Outcome, Reason,
    Signature, Value,
};
use crate::rewrite::address::{arithmetic, root_offsets::RootOffsets};
use crate::target::Conventions;
use crate::target::Space;

const UNTRACED: Reason =
    Reason { name: "Untraced", text: "it does not come from one buffer argument" };
const MAY_BE_NEGATIVE: Reason =
    Reason { name: "MayBeNegative", text: "its offset may be negative" };
const MAY_BE_LARGE: Reason = Reason { name: "MayBeLarge", text: "its offset may reach 4 GiB" };
const UNALIGNED: Reason =
    Reason { name: "Unaligned", text: "the argument is not known to be 4-byte aligned" };
const TRANSFER: Reason =
    Reason { name: "Transfer", text: "it is a copy or a fill, not one access" };
const CALLED: Reason =
    Reason { name: "Called", text: "the module calls the kernel, and has no displacement to pass" };

/// Marks a kernel that has been given its displacement parameters.
const HAS_DISPLACEMENTS: &str = "buffer-displacements";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BufferTarget {
    Offset,
    AmdGpu,
    IntelBound,
    IntelBindless,
}

/// What the user vouches for.
#[derive(Clone, Copy)]
pub struct Promises {
    pub small_buffers: bool,
    pub non_negative: bool,
    pub aligned: bool,
    /// The runtime passes each buffer argument's distance from the start of its allocation.
    pub displacement: bool,
}

#[derive(Clone, Copy)]
struct Buffer {
    argument: Value,
    /// Among the buffer arguments.
    number: usize,
    alignment: u64,
    displacement: Option<Value>,
}

/// How one access is rewritten.
#[derive(Clone, Copy)]
enum Form {
    Offset,
    AmdGpu(amdgpu::Form),
    IntelBound,
    IntelBindless,
}

pub fn run(editor: &Editor, target: BufferTarget, promises: Promises) -> Outcome {
    for mut kernel in super::kernels(editor)
        .into_iter()
        .filter(|kernel| kernel.attribute(HAS_DISPLACEMENTS).is_none())
    {
        let flags =
            if target == BufferTarget::AmdGpu { amdgpu::descriptor_flags(kernel)? } else { 0 };
        if promises.displacement && kernel.users().any(|user| user.as_inst().is_some()) {
            kernel.accesses().for_each(|access| leave(editor, access, CALLED));
            continue;
        }
        let mut buffers = buffers_of(editor, kernel, kernel.parameters().len());
        if promises.displacement && !buffers.is_empty() {
            (kernel, buffers) = add_displacements(editor, kernel, buffers.len());
        }
        let buffers = buffers.into_iter().map(|buffer| (buffer.argument, buffer)).collect();
        Promoter {
            editor,
            target,
            promises,
            flags,
            buffers,
            offsets: RootOffsets::new(editor, 32),
            handles: Map::default(),
        }
        .run(kernel);
    }
    Ok(())
}

fn leave(editor: &Editor, access: Access, reason: Reason) {
    editor.remark(
        access.inst,
        format_args!("{} not promoted", access.inst.opcode().text()),
        reason,
    );
}

/// The buffers among the first `count` parameters. Any parameters after those are their displacements.
fn buffers_of(editor: &Editor, kernel: Function, count: usize) -> Vec<Buffer> {
    let is_buffer = |&(index, parameter): &(usize, Value)| {
        let is_in_memory = |space| {
            matches!(space, Space::Global | Space::Constant)
                || (space == Space::Generic
                    && editor.target.conventions.contains(Conventions::GENERIC_BUFFERS))
        };
        parameter.ty().is_pointer()
            && is_in_memory(editor.space(parameter))
            && !["byval", "byref"].iter().any(|name| kernel.parameter_has(index, name))
    };
    let mut displacements = kernel.parameters().skip(count);
    let buffer = |(number, (index, argument))| Buffer {
        argument,
        number,
        alignment: kernel.parameter_alignment(index),
        displacement: displacements.next(),
    };
    kernel.parameters().take(count).enumerate().filter(is_buffer).enumerate().map(buffer).collect()
}

fn add_displacements(editor: &Editor, old: Function, count: usize) -> (Function, Vec<Buffer>) {
    let mut signature = Signature::returning(old.return_type());
    old.parameters()
        .enumerate()
        .for_each(|(index, parameter)| signature.keep(index, parameter.ty()));
    (0..count).for_each(|_| signature.add(editor.module.int(32)));
    let new = editor.move_body(old, &signature);
    new.set_attribute(HAS_DISPLACEMENTS);
    for (before, after) in old.parameters().zip(new.parameters()) {
        after.take_name(before);
        editor.replace_uses(before, after);
    }
    editor.supersede(*old, *new);
    (new, buffers_of(editor, new, old.parameters().len()))
}

struct Promoter<'e> {
    editor: &'e Editor,
    target: BufferTarget,
    promises: Promises,
    flags: i64,
    buffers: Map<Value, Buffer>,
    offsets: RootOffsets<'e>,
    /// The base, descriptor or handle of each buffer, made at the top of the kernel.
    handles: Map<Value, Value>,
}

impl Promoter<'_> {
    fn run(mut self, kernel: Function) {
        let (editor, mut extents) = (self.editor, Extents::default());
        let mut chosen = Vec::new();
        for access in kernel.accesses() {
            match self.plan(access, &mut extents) {
                Ok((buffer, Form::Offset))
                    if is_in_offset_form(editor, access.pointer(), buffer) => {}
                Ok((buffer, form)) => chosen.push((access, buffer, form)),
                Err(reason) => leave(editor, access, reason),
            }
        }
        drop(extents);
        for transfer in
            kernel.instructions(Filter::CALLS).filter_map(|call| Transfer::of(editor, call))
        {
            editor.remark(transfer.call, "call not promoted", TRANSFER);
        }
        // An offset may depend on a load, so no load is replaced until every offset has been used.
        let loads: Vec<_> = chosen
            .into_iter()
            .filter_map(|(access, buffer, form)| {
                Some(access.inst).zip(self.rewrite(access, buffer, form))
            })
            .collect();
        loads.into_iter().for_each(|(load, value)| editor.replace(load, value));
        self.offsets.finish(&[]);
    }

    fn plan(&mut self, access: Access, extents: &mut Extents) -> Result<(Buffer, Form), Reason> {
        let (editor, promises, origins) = (self.editor, self.promises, &mut self.offsets.origins);
        let buffer = *origins
            .of(access.pointer())
            .source()
            .and_then(|source| self.buffers.get(&source))
            .ok_or(UNTRACED)?;
        let extent = extents.of(origins, access.pointer()).ok_or(UNTRACED)?;
        if extent.min < 0 && !promises.non_negative && !promises.displacement {
            return Err(MAY_BE_NEGATIVE);
        }
        // A descriptor's size is one byte short of 4 GiB.
        let limit = (1 << 32) - i128::from(self.target == BufferTarget::AmdGpu);
        let size = if editor.facts(access.ty()).has_scalable {
            limit
        } else {
            editor.layout.store_size(access.ty()).into()
        };
        if extent.max + size > limit && !promises.small_buffers {
            return Err(MAY_BE_LARGE);
        }
        let is_aligned = buffer.alignment >= 4 || promises.aligned || promises.displacement;
        let form = match self.target {
            BufferTarget::Offset => Form::Offset,
            BufferTarget::AmdGpu => Form::AmdGpu(amdgpu::form(editor, access)?),
            _ if !is_aligned => return Err(UNALIGNED),
            BufferTarget::IntelBound => {
                intel::check_bound(buffer.number).map(|()| Form::IntelBound)?
            }
            BufferTarget::IntelBindless => {
                intel::check_bindless(access).map(|()| Form::IntelBindless)?
            }
        };
        Ok((buffer, form))
    }

    fn handle(&mut self, buffer: Buffer) -> Value {
        let editor = self.editor;
        *self.handles.entry(buffer.argument).or_insert_with(|| {
            let builder = &editor
                .before(editor.point_after(buffer.argument).expect("an entry block has room"));
            let base = buffer.displacement.map_or(buffer.argument, |bytes| {
                let bytes = widen(builder, bytes, buffer.argument);
                builder.gep(
                    editor.module.int(8),
                    buffer.argument,
                    &[builder.binary(Opcode::Sub, Constant::zero(bytes.ty()), bytes)],
                    InBounds::No,
                )
            });
            match self.target {
                BufferTarget::AmdGpu => amdgpu::descriptor(builder, base, self.flags),
                BufferTarget::IntelBindless => intel::bindless_handle(builder, base),
                BufferTarget::Offset | BufferTarget::IntelBound => base,
            }
        })
    }

    /// Returns the value for a load that has become calls.
    fn rewrite(&mut self, access: Access, buffer: Buffer, form: Form) -> Option<Value> {
        let (editor, handle, mut offset) =
            (self.editor, self.handle(buffer), self.offsets.of(access.pointer()));
        editor.erase_if_unused(handle);
        buffer.displacement.into_iter().for_each(|displacement| offset.add_index(displacement, 1));
        let builder = &editor.before(access.inst);
        let offset = arithmetic::emit(builder, &offset, editor.module.int(32));
        let redirect = |address| {
            editor.set_operand(*access.inst, access.pointer_index(), address);
            None
        };
        let loaded = match form {
            Form::Offset => {
                return redirect(builder.gep(
                    editor.module.int(8),
                    handle,
                    &[widen(builder, offset, handle)],
                    InBounds::No,
                ));
            }
            Form::IntelBound => {
                return redirect(intel::bound_address(builder, buffer.number, offset));
            }
            Form::AmdGpu(amdgpu::Form::FatPointer) => {
                return redirect(amdgpu::fat_pointer(builder, handle, offset));
            }
            Form::AmdGpu(amdgpu::Form::Raw(carrier)) => {
                amdgpu::access_raw(builder, access, carrier, handle, offset)
            }
            Form::IntelBindless => intel::access_bindless(builder, access, handle, offset),
        };
        if loaded.is_none() {
            editor.erase(access.inst);
        }
        loaded
    }
}

/// An unsigned offset as an index for `pointer`.
fn widen(builder: &Builder, offset: Value, pointer: Value) -> Value {
    builder.resize(
        Opcode::ZExt,
        offset,
        builder.editor.module.int(builder.editor.layout.index_bits(pointer.ty())),
    )
}

fn is_in_offset_form(editor: &Editor, pointer: Value, buffer: Buffer) -> bool {
    let is_offset = |index: Value| {
        let is_i32 = |value: Value| value.ty().integer_bits() == Some(32);
        index.is_constant()
            || index.as_op(Opcode::ZExt).is_some_and(|wide| is_i32(wide.operand(0)))
            || editor.layout.index_bits(pointer.ty()) <= 32
    };
    let is_step = |gep: Value| {
        gep.gep_source() == editor.module.int(8)
            && gep.operand(0) == buffer.argument
            && gep.operands().skip(1).all(is_offset)
    };
    buffer.displacement.is_none()
        && (pointer == buffer.argument
            || pointer.as_op(Opcode::Gep).is_some_and(|gep| is_step(*gep)))
}
