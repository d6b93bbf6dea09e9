//! Phis and selects that choose a number wherever another chooses a pointer or a handle.

use crate::ir::{Builder, Editor, Inst, Opcode, Type, Value};

/// A phi or a select beside `merge`, with no inputs yet. They may lead back to it.
pub fn open(editor: &Editor, merge: Inst, ty: Type) -> Inst {
    let builder = editor.before(merge);
    match merge.opcode() {
        Opcode::Phi => builder.phi(ty),
        _ => builder.open_select(merge.operand(0), ty),
    }
}

/// Gives `new` what `convert` makes of each input of `merge`.
pub fn close(
    editor: &Editor,
    merge: Inst,
    new: Inst,
    mut convert: impl FnMut(&Builder, Value) -> Value,
) {
    if merge.opcode() == Opcode::Phi {
        return editor
            .fill_phis(merge, &[new], |builder, edge| [convert(builder, merge.operand(edge))]);
    }
    for side in [1, 2] {
        new.redirect_operand(side, convert(&editor.before(new), merge.operand(side)));
    }
}
