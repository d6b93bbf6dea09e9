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

use super::arguments::{self, Buffer, Extras};
use super::plan::{Form, Planner, Promotion, leave};
use super::sites::{self, Means, Site};
use super::{amdgpu, intel};
use crate::analysis::opencl::Builtins;
use crate::analysis::pointer::origins::Origins;
use crate::ir::{
    Builder, Constant, Editor, Function, InBounds, Inst, Map, Opcode, Outcome, Reason, Value,
};
use crate::rewrite::address::{arithmetic, root_offsets::RootOffsets};

const NO_DISPLACEMENT: Reason =
    Reason { name: "Called", text: "the module calls the kernel, and has no displacement to pass" };
const NO_BINDING: Reason =
    Reason { name: "Called", text: "the module calls the kernel, and cannot bind its buffers" };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BufferTarget {
    Offset,
    AmdGpu,
    IntelBound,
    IntelBindless,
}

impl BufferTarget {
    pub(super) fn is_intel(self) -> bool {
        matches!(self, Self::IntelBound | Self::IntelBindless)
    }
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

pub fn run(editor: &Editor, target: BufferTarget, promises: Promises) -> Outcome {
    let planner = Planner { editor, builtins: Builtins::of(editor), target, promises };
    let extras = Extras {
        displacement: promises.displacement,
        bindless_handle: target == BufferTarget::IntelBindless,
    };
    for kernel in super::kernels(editor).into_iter().filter(|&it| !arguments::has_extras(it)) {
        let flags =
            if target == BufferTarget::AmdGpu { amdgpu::descriptor_flags(kernel)? } else { 0 };
        if (promises.displacement || target.is_intel()) && super::is_called(kernel) {
            let reason = if promises.displacement { NO_DISPLACEMENT } else { NO_BINDING };
            let sites = sites::of_kernel(editor, planner.builtins, kernel);
            sites.into_iter().for_each(|site| leave(editor, site.inst, reason));
            continue;
        }
        let (kernel, buffers) = arguments::add_extras(editor, kernel, extras);
        let mut offsets = RootOffsets::new(Origins::new(editor), 32);
        let chosen = planner.plan(kernel, &buffers, &mut offsets.origins);
        let (handles, slots, replaced) = Default::default();
        Promoter { editor, target, flags, offsets, handles, slots, replaced }.run(kernel, chosen);
    }
    Ok(())
}

struct Promoter<'e> {
    editor: &'e Editor,
    target: BufferTarget,
    flags: i64,
    offsets: RootOffsets<'e>,
    /// The base, descriptor or handle of each buffer, made at the top of the kernel.
    handles: Map<Value, Value>,
    /// Where Intel's runtime binds each buffer, by the index of its parameter.
    slots: Map<usize, u32>,
    /// Instructions and their results. An offset may depend on a load, so none is replaced until
    /// every offset has been used.
    replaced: Vec<(Inst, Option<Value>)>,
}

impl Promoter<'_> {
    fn run(mut self, kernel: Function, mut chosen: Vec<Promotion>) {
        if self.target == BufferTarget::IntelBound {
            self.slots =
                intel::assign_slots(self.editor, kernel, chosen.iter().map(|it| it.buffer.index));
            for promotion in chosen.extract_if(.., |it| !self.slots.contains_key(&it.buffer.index))
            {
                leave(self.editor, promotion.site.inst, intel::NO_SLOT);
            }
        }
        if self.target.is_intel() {
            chosen.iter().for_each(|it| self.editor.allow_other_routes_to(kernel, it.buffer.index));
        }
        chosen.into_iter().for_each(|promotion| self.rewrite(promotion));
        self.editor.replace_all(self.replaced);
        self.offsets.finish(&[]);
    }

    fn handle(&mut self, buffer: Buffer) -> Value {
        let editor = self.editor;
        *self.handles.entry(buffer.argument).or_insert_with(|| {
            let builder = &editor
                .before(editor.point_after(buffer.argument).expect("an entry block has room"));
            if let Some(handle) = buffer.bindless_handle {
                return intel::bindless_buffer(builder, handle);
            }
            let base = buffer.displacement.map_or(buffer.argument, |bytes| {
                let bytes = widen(builder, bytes, buffer.argument);
                builder.gep(
                    editor.module.int(8),
                    buffer.argument,
                    &[builder.binary(Opcode::Sub, Constant::zero(bytes.ty()), bytes)],
                    InBounds::No,
                )
            });
            if self.target == BufferTarget::AmdGpu {
                amdgpu::descriptor(builder, base, self.flags)
            } else {
                base
            }
        })
    }

    fn rewrite(&mut self, Promotion { site, buffer, form }: Promotion) {
        let (editor, handle, mut offset) =
            (self.editor, self.handle(buffer), self.offsets.of(site.pointer()));
        editor.erase_if_unused(handle);
        offset.add(&site.step());
        buffer.displacement.into_iter().for_each(|displacement| offset.add_index(displacement, 1));
        let builder = &editor.before(site.inst);
        let offset = arithmetic::emit(builder, &offset, editor.module.int(32));
        if let Form::Offset = form {
            let index = widen(builder, offset, handle);
            return site.redirect(
                builder,
                builder.gep(editor.module.int(8), handle, &[index], InBounds::No),
            );
        }
        let access = match site.means {
            Means::Instruction(access) => access,
            _ => {
                let (access, result) = site.expand(builder);
                self.replaced.push((site.inst, result));
                access
            }
        };
        let builder = &editor.before(access.inst);
        let redirect = |address| Site::from(access).redirect(builder, address);
        let loaded = match form {
            Form::Offset => unreachable!("this form keeps the instruction"),
            Form::IntelBound => {
                return redirect(intel::bound_address(builder, self.slots[&buffer.index], offset));
            }
            Form::AmdGpu(amdgpu::Form::FatPointer) => {
                return redirect(amdgpu::fat_pointer(builder, handle, offset));
            }
            Form::AmdGpu(amdgpu::Form::Raw(carrier)) => {
                amdgpu::access_raw(builder, access, carrier, handle, offset)
            }
            Form::IntelBindless => intel::access_bindless(builder, access, handle, offset),
        };
        self.replaced.push((access.inst, loaded));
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
