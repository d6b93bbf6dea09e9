//! `spirv-fit-transfers`: leaves only the copies and fills that the back end gets right in a kernel.
//!
//! One of no bytes goes, since SPIR-V forbids it. The `.inline` forms, which the back end does not
//! know, become plain. It takes a `memmove` of constant length for a `memcpy`, so that goes through a
//! variable, or if it is long has its length hidden, which gets it a loop.

use crate::analysis::pointer::uses::{Transfer, TransferKind};
use crate::ir::{Editor, Filter, Function, Pass};
use crate::target::Addressing;

const MAX_VARIABLE_BYTES: u64 = 256;

pub fn run(pass: &mut Pass) {
    let is_kernel =
        pass.target().spirv.is_some() && pass.target().addressing == Addressing::Physical;
    if is_kernel && !pass.lacks(Filter::CALLS) {
        pass.edit_functions(
            |editor, function| misfits(editor, function).next().is_some(),
            |editor, function| {
                let misfits: Vec<_> = misfits(editor, function).collect();
                misfits.into_iter().for_each(|(transfer, bytes)| rewrite(editor, transfer, bytes));
            },
        );
    }
}

fn misfits(editor: &Editor, function: Function) -> impl Iterator<Item = (Transfer, u64)> {
    function.instructions(Filter::CALLS).filter_map(|call| {
        let transfer = Transfer::of(editor, call)?;
        let bytes = transfer.plain_length()?;
        (bytes == 0 || transfer.kind == TransferKind::Move || transfer.is_inline())
            .then_some((transfer, bytes))
    })
}

fn rewrite(editor: &Editor, transfer: Transfer, bytes: u64) {
    let (call, to) = (transfer.call, transfer.destination());
    let builder = editor.before(call);
    match transfer.source() {
        _ if bytes == 0 => {}
        None => _ = builder.memset(to, transfer.fill_byte(), bytes),
        Some(from) if transfer.kind == TransferKind::Copy => _ = builder.memcpy(to, from, bytes),
        Some(from) if bytes <= MAX_VARIABLE_BYTES => {
            let slot = builder.entry_alloca(editor.module.int(32).array(bytes.div_ceil(4)));
            builder.memcpy((slot, 4), from, bytes);
            builder.memcpy(to, (slot, 4), bytes);
        }
        Some(_) => return editor.set_operand(*call, 2, builder.opaque(call.operand(2))),
    }
    editor.erase(call);
}
