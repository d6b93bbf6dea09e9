//! Copies by a whole work-group, and their events.

use super::Call;
use crate::ir::intrinsics::symbol_of;
use crate::ir::{Constant, Editor, Filter, Opcode, Type, Value};

/// The back end gives a plain copy a stride of 32 bits, where SPIR-V wants a `size_t`.
pub fn with_stride(call: &Call) -> Option<Value> {
    const EVENT: &str = "9ocl_event";
    let [to, from, count, event] = call.arguments[..] else { return None };
    let leading = call.codes.strip_suffix(EVENT).filter(|_| count.ty().is_integer())?;
    let size = leading.chars().last()?;
    let symbol = symbol_of("async_work_group_strided_copy", &format!("{leading}{size}{EVENT}"));
    Some(call.perform(
        &symbol,
        call.inst.ty(),
        &[to, from, count, Constant::int(count.ty(), 1), event],
    ))
}

/// The back end spoils the null event at its second use in a function, and aborts on one in a phi.
/// So each function uses it once, in a `freeze`.
pub fn share_null_events(editor: &Editor, event: Type) {
    if !event.is_event() {
        return;
    }
    let null = Constant::zero(event);
    for function in editor.module.definitions() {
        let mut users: Vec<_> = function.instructions(Filter::ALL).collect();
        users
            .retain(|user| user.opcode() != Opcode::Freeze && user.operands().any(|it| it == null));
        if !users.is_empty() {
            let shared = editor.before(editor.start_of(function.entry())).opaque(null);
            users.into_iter().for_each(|user| user.redirect_uses(null, shared));
        }
    }
}
