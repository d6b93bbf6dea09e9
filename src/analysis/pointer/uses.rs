//! What a user does with a pointer.

use crate::ir::intrinsics::Intrinsic;
use crate::ir::{Access, Editor, Inst, Opcode, Value};

/// `memcpy`, `memmove` or `memset`.
#[derive(Clone, Copy)]
pub struct Transfer {
    pub call: Inst,
    pub kind: TransferKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TransferKind {
    Copy,
    Move,
    Fill,
}

impl Transfer {
    pub fn of(editor: &Editor, call: Inst) -> Option<Self> {
        let kind = match editor.intrinsic(call)? {
            Intrinsic::MemCopy => TransferKind::Copy,
            Intrinsic::MemMove => TransferKind::Move,
            Intrinsic::MemSet => TransferKind::Fill,
            _ => return None,
        };
        Some(Self { call, kind })
    }

    /// The pointer and its alignment.
    pub fn destination(self) -> (Value, u64) {
        (self.call.operand(0), self.call.argument_alignment(0).unwrap_or(1))
    }

    pub fn source(self) -> Option<(Value, u64)> {
        (self.kind != TransferKind::Fill)
            .then(|| (self.call.operand(1), self.call.argument_alignment(1).unwrap_or(1)))
    }

    /// Whether it may not become a call of a library.
    pub fn is_inline(self) -> bool {
        self.call.callee().is_some_and(|callee| callee.name().contains(".inline."))
    }

    pub fn fill_byte(self) -> Value {
        self.call.operand(1)
    }

    /// The length, if it is constant and the transfer is not volatile.
    pub fn plain_length(self) -> Option<u64> {
        self.call
            .operand(2)
            .as_signed()
            .and_then(|bytes| u64::try_from(bytes).ok())
            .filter(|_| self.call.operand(3).is_zero())
    }
}

#[derive(Clone, Copy)]
pub enum Use {
    /// A GEP, as an instruction or a constant.
    Step,
    /// The same address under another name: a cast or a `freeze`.
    Alias,
    /// A phi or a select.
    Merge(Inst),
    Access(Access),
    Transfer(Transfer),
    Lifetime(Inst),
    Compare(Inst),
    /// Anything else, after which any code may have the pointer.
    Escape,
}

impl Use {
    pub fn of(editor: &Editor, pointer: Value, user: Value) -> Self {
        let is_pointer = user.ty().is_pointer();
        match (user.operator(), user.as_inst()) {
            (Some(Opcode::Gep), _) if is_pointer => Self::Step,
            (Some(Opcode::AddrSpaceCast | Opcode::BitCast | Opcode::Freeze), _) if is_pointer => {
                Self::Alias
            }
            (Some(Opcode::Phi | Opcode::Select), Some(inst)) => Self::Merge(inst),
            (Some(Opcode::ICmp), Some(inst)) => Self::Compare(inst),
            (Some(Opcode::Call), Some(call))
                if editor.intrinsic(call) == Some(Intrinsic::Lifetime) =>
            {
                Self::Lifetime(call)
            }
            (Some(Opcode::Call), Some(call)) => {
                Transfer::of(editor, call).map_or(Self::Escape, Self::Transfer)
            }
            (_, Some(inst)) => {
                let is_only_address = |access: &Access| {
                    inst.operands()
                        .enumerate()
                        .all(|(at, operand)| (operand == pointer) == (at == access.pointer_index()))
                };
                inst.as_access().filter(is_only_address).map_or(Self::Escape, Self::Access)
            }
            _ => Self::Escape,
        }
    }
}
