//! Which metadata still holds on the parts of an instruction.

use crate::ffi::llvm::prelude::LLVMContextRef;
use std::ffi::CStr;

use super::{Editor, Global, Inst, Module, Value};
use crate::ffi::borrow_text;
use crate::ffi::llvm::core::*;
use crate::ffi::shim::*;

#[derive(Clone, Copy)]
pub enum Attachments {
    None,
    /// Which other accesses it cannot alias, whatever its type.
    Scopes,
    /// That, and all else that holds for any part of the bytes that an access touches.
    Access,
    /// That, and what holds for each lane of a value.
    Lanes,
    /// What holds for a call whatever it returns.
    Call,
    /// The hints for a loop, on its edge back.
    Loop,
    All,
}

const LOOP: [&CStr; 1] = [c"llvm.loop"];
const CALL: [&CStr; 1] = [c"prof"];
const SCOPES: [&CStr; 2] = [c"alias.scope", c"noalias"];
const ACCESS: [&CStr; 11] = [
    c"tbaa",
    c"invariant.load",
    c"noalias.addrspace",
    c"llvm.mem.parallel_loop_access",
    c"llvm.access.group",
    c"nontemporal",
    c"mmra",
    c"nosanitize",
    c"pcsections",
    c"annotation",
    c"amdgpu.noclobber",
];
const LANES: [&CStr; 7] =
    [c"fpmath", c"range", c"noundef", c"nofpclass", c"unpredictable", c"prof", c"dx.precise"];

pub(super) fn metadata_kind(context: LLVMContextRef, name: &CStr) -> u32 {
    unsafe { LLVMGetMDKindIDInContext(context, name.as_ptr(), name.count_bytes() as u32) }
}

fn kinds(module: Module) -> Vec<u32> {
    let kind = |name| metadata_kind(module.context(), name);
    LOOP.into_iter().chain(CALL).chain(SCOPES).chain(ACCESS).chain(LANES).map(kind).collect()
}

impl Editor {
    pub(super) fn metadata_kinds(&self, which: Attachments) -> &[u32] {
        let kinds = self.metadata_kinds.get_or_init(|| kinds(self.module));
        let start = LOOP.len() + CALL.len();
        let scopes_end = start + SCOPES.len();
        match which {
            Attachments::None | Attachments::All => &[],
            Attachments::Loop => &kinds[..LOOP.len()],
            Attachments::Call => &kinds[LOOP.len()..scopes_end],
            Attachments::Scopes => &kinds[start..scopes_end],
            Attachments::Access => &kinds[start..scopes_end + ACCESS.len()],
            Attachments::Lanes => &kinds[start..],
        }
    }

    /// Copies to a new instruction what holds of the metadata of `from`.
    pub fn copy_metadata(&self, to: Value, from: Inst, which: Attachments) {
        if let (Attachments::All, Some(to)) = (which, to.as_inst()) {
            return unsafe { sp_copy_all_attachments(to.raw(), from.raw()) };
        }
        let kinds = self.metadata_kinds(which);
        unsafe { sp_copy_attachments(to.raw(), from.raw(), kinds.as_ptr(), kinds.len()) }
    }
}

impl Module {
    /// The nodes that a line like `!llvm.ident = !{...}` lists.
    pub fn named_metadata(self, name: &CStr) -> Vec<Value> {
        let count = unsafe { LLVMGetNamedMetadataNumOperands(self.raw(), name.as_ptr()) };
        let mut nodes = vec![std::ptr::null_mut(); count as usize];
        unsafe { LLVMGetNamedMetadataOperands(self.raw(), name.as_ptr(), nodes.as_mut_ptr()) };
        nodes.into_iter().map(Value::new).collect()
    }
}

impl Editor {
    /// Attaches to a variable a node that lists a node for each row.
    pub fn set_attachment(&self, variable: Global, name: &CStr, rows: &[Vec<Value>]) {
        self.mark_changed();
        let context = self.module.context();
        let node = |mut operands: Vec<_>| unsafe {
            LLVMMDNodeInContext2(context, operands.as_mut_ptr(), operands.len())
        };
        let row = |row: &Vec<Value>| {
            node(row.iter().map(|it| unsafe { LLVMValueAsMetadata(it.raw()) }).collect())
        };
        let list = node(rows.iter().map(row).collect());
        unsafe { LLVMGlobalSetMetadata(variable.raw(), metadata_kind(context, name), list) }
    }
}

impl Value {
    /// The operands of an attachment of a function or a variable, such as `!reqd_work_group_size`.
    pub fn attachment(self, name: &CStr) -> Vec<Option<Value>> {
        assert!(self.passes(LLVMIsAGlobalObject));
        let (context, mut count) = (self.ty().context(), 0);
        let kind = metadata_kind(context, name);
        unsafe {
            let entries = LLVMGlobalCopyAllMetadata(self.raw(), &mut count);
            let found =
                (0..count as u32).find(|&at| LLVMValueMetadataEntriesGetKind(entries, at) == kind);
            let node = found.map(|at| LLVMValueMetadataEntriesGetMetadata(entries, at));
            LLVMDisposeValueMetadataEntries(entries);
            node.map(|node| Value::new(LLVMMetadataAsValue(context, node)).metadata_operands())
                .unwrap_or_default()
        }
    }

    /// The operands of a metadata node, with None for `null`. A constant comes as itself.
    pub fn metadata_operands(self) -> Vec<Option<Value>> {
        debug_assert!(self.passes(LLVMIsAMDNode));
        let count = unsafe { LLVMGetMDNodeNumOperands(self.raw()) };
        let mut operands = vec![std::ptr::null_mut(); count as usize];
        unsafe { LLVMGetMDNodeOperands(self.raw(), operands.as_mut_ptr()) };
        operands.into_iter().map(Value::maybe).collect()
    }

    /// The text of a `metadata !"..."` operand.
    pub fn metadata_text(self) -> String {
        let mut size = 0;
        unsafe { borrow_text(LLVMGetMDString(self.raw(), &mut size), size as usize) }.into_owned()
    }
}
