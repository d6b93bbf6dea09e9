//! Decides which accesses of a kernel `promote-buffers` rewrites, and says why the others stay.

use super::arguments::Buffer;
use super::promote::{BufferTarget, Promises};
use super::sites::{self, Means, Site};
use super::work_items::{self, GlobalIds};
use super::{amdgpu, intel};
use crate::analysis::opencl::{self, Builtin, Builtins};
use crate::analysis::pointer::extents::{Extent, Extents};
use crate::analysis::pointer::origins::Origins;
use crate::analysis::pointer::uses::Transfer;
use crate::ir::{Editor, Filter, Function, Inst, Map, Opcode, Reason, Value};

const UNTRACED: Reason =
    Reason { name: "Untraced", text: "it does not come from one buffer argument" };
const MAY_BE_NEGATIVE: Reason =
    Reason { name: "MayBeNegative", text: "its offset may be negative" };
const MAY_BE_LARGE: Reason = Reason { name: "MayBeLarge", text: "its offset may reach 4 GiB" };
const UNALIGNED: Reason =
    Reason { name: "Unaligned", text: "the argument is not known to be 4-byte aligned" };
const TRANSFER: Reason =
    Reason { name: "Transfer", text: "it is a copy or a fill, not one access" };
const NEEDS_POINTER: Reason = Reason {
    name: "NeedsPointer",
    text: "the builtin needs a pointer, which only target=offset keeps",
};

/// How one access is rewritten.
#[derive(Clone, Copy)]
pub enum Form {
    Offset,
    AmdGpu(amdgpu::Form),
    IntelBound,
    IntelBindless,
}

#[derive(Clone, Copy)]
pub struct Promotion {
    pub site: Site,
    pub buffer: Buffer,
    pub form: Form,
}

pub struct Planner<'e> {
    pub editor: &'e Editor,
    pub builtins: Builtins,
    pub target: BufferTarget,
    pub promises: Promises,
}

/// What stands in the way of an access, and the promise that removes it.
type Doubt = (Reason, &'static str);

impl Planner<'_> {
    pub fn plan(
        &self,
        kernel: Function,
        buffers: &[Buffer],
        origins: &mut Origins,
    ) -> Vec<Promotion> {
        let (editor, is_small) = (self.editor, self.promises.small_buffers);
        let buffers: Map<Value, Buffer> = buffers.iter().map(|&it| (it.argument, it)).collect();
        let mut candidates = Vec::new();
        for site in sites::of_kernel(editor, self.builtins, kernel) {
            let source = origins.of(site.pointer()).source();
            let buffer = source.and_then(|source| buffers.get(&source).copied()).ok_or(UNTRACED);
            let candidate =
                buffer.and_then(|buffer| Ok(Promotion { site, buffer, form: self.form(site)? }));
            candidates.push(candidate.map_err(|reason| (site, reason)));
        }
        let traced: Vec<Site> = candidates.iter().flatten().map(|it| it.site).collect();
        let mut measure = |global_ids| self.extents(kernel, &traced, origins, global_ids);
        let extents = measure(if is_small { GlobalIds::NonNegative } else { GlobalIds::Any });
        // Promising small buffers also bounds the global ids, and a remark should ask for no more.
        let extents_if_small = if !is_small && editor.remarks_enabled() {
            measure(GlobalIds::NonNegative)
        } else {
            extents.clone()
        };
        let mut extents = extents.into_iter().zip(extents_if_small);
        let mut chosen = Vec::new();
        for candidate in candidates {
            let promotion = match candidate {
                Ok(promotion) => promotion,
                Err((site, reason)) => {
                    leave(editor, site.inst, reason);
                    continue;
                }
            };
            let Some((Some(extent), Some(extent_if_small))) = extents.next() else {
                leave(editor, promotion.site.inst, UNTRACED);
                continue;
            };
            match &self.doubts(promotion, extent, extent_if_small)[..] {
                [] if is_in_offset_form(editor, promotion) => {}
                [] => chosen.push(promotion),
                doubts => ask_for_promises(editor, promotion.site.inst, doubts),
            }
        }
        for call in kernel.instructions(Filter::CALLS).filter(|&call| self.is_transfer(call)) {
            leave(editor, call, TRANSFER);
        }
        chosen
    }

    /// Fails for an access that no promise would help.
    fn form(&self, site: Site) -> Result<Form, Reason> {
        let has_instruction = match site.means {
            Means::Instruction(_) => true,
            Means::Vector { rounds_to_nearest, .. } => rounds_to_nearest,
            Means::Builtin(_) => false,
        };
        let form = match self.target {
            BufferTarget::Offset => return Ok(Form::Offset),
            BufferTarget::AmdGpu => Form::AmdGpu(amdgpu::form(self.editor, site)?),
            BufferTarget::IntelBound => intel::check_bound(site).map(|()| Form::IntelBound)?,
            BufferTarget::IntelBindless => {
                intel::check_bindless(site).map(|()| Form::IntelBindless)?
            }
        };
        if has_instruction { Ok(form) } else { Err(NEEDS_POINTER) }
    }

    fn extents(
        &self,
        kernel: Function,
        sites: &[Site],
        origins: &mut Origins,
        global_ids: GlobalIds,
    ) -> Vec<Option<Extent>> {
        let _ranges = work_items::assume_ranges(kernel, self.builtins, origins, global_ids);
        let mut extents = Extents::default();
        let extent =
            |site: &Site| extents.after_step(origins, site.pointer(), &site.step(), site.inst);
        sites.iter().map(extent).collect()
    }

    fn doubts(&self, promotion: Promotion, extent: Extent, extent_if_small: Extent) -> Vec<Doubt> {
        let (editor, promises, ty) = (self.editor, self.promises, promotion.site.ty);
        // A descriptor's size is one byte short of 4 GiB.
        let limit = (1 << 32) - i128::from(self.target == BufferTarget::AmdGpu);
        let size =
            if editor.facts(ty).has_scalable { limit } else { editor.layout.store_size(ty).into() };
        let may_be_large = extent.max + size > limit && !promises.small_buffers;
        let least = if may_be_large { extent_if_small.min } else { extent.min };
        let may_be_negative = least < 0 && !promises.non_negative && !promises.displacement;
        let is_aligned =
            promotion.buffer.alignment >= 4 || promises.aligned || promises.displacement;
        [
            (may_be_negative, (MAY_BE_NEGATIVE, "assume-non-negative")),
            (may_be_large, (MAY_BE_LARGE, "assume-small-buffers")),
            (self.target.is_intel() && !is_aligned, (UNALIGNED, "assume-aligned")),
        ]
        .into_iter()
        .filter_map(|(applies, doubt)| applies.then_some(doubt))
        .collect()
    }

    fn is_transfer(&self, call: Inst) -> bool {
        matches!(self.builtins.called_by(call), Some(Builtin::GroupCopy(_) | Builtin::Block(_)))
            || Transfer::of(self.editor, call).is_some()
    }
}

/// `load`, or for a builtin `vload4`.
fn subject(inst: Inst) -> String {
    let builtin = opencl::name_of(inst).filter(|name| !name.starts_with("llvm."));
    format!("{} not promoted", builtin.as_deref().unwrap_or(inst.opcode().text()))
}

pub fn leave(editor: &Editor, inst: Inst, reason: Reason) {
    if editor.remarks_enabled() {
        editor.remark(inst, subject(inst), reason);
    }
}

/// Gives the first reason, and every promise that it takes.
fn ask_for_promises(editor: &Editor, inst: Inst, doubts: &[Doubt]) {
    if editor.remarks_enabled() {
        let promises: Vec<&str> = doubts.iter().map(|&(_, promise)| promise).collect();
        let advice = format!("; {} would allow it", promises.join(" and "));
        editor.remark_with_advice(inst, subject(inst), doubts[0].0, &advice);
    }
}

/// Whether `target=offset` has nothing left to do.
fn is_in_offset_form(editor: &Editor, Promotion { site, buffer, form }: Promotion) -> bool {
    let pointer = match (site.means, site.pointer().as_op(Opcode::AddrSpaceCast)) {
        (Means::Vector { .. } | Means::Builtin(_), Some(cast)) => cast.operand(0),
        _ => site.pointer(),
    };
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
    matches!(form, Form::Offset)
        && buffer.displacement.is_none()
        && site.step().is_zero()
        && (pointer == buffer.argument
            || pointer.as_op(Opcode::Gep).is_some_and(|gep| is_step(*gep)))
}
