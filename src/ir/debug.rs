//! Source locations, and the debug info of variables that are split or moved.

use super::{DataLayout, Inst, Type, Value};
use crate::ffi::borrow_text;
use crate::ffi::llvm::core::*;
use crate::ffi::shim::*;

/// `bits` bits from bit `start` of a variable, and what holds them now.
pub struct Piece {
    pub value: Value,
    /// Bytes into `value`, if that is storage.
    pub offset: u64,
    pub start: u64,
    pub bits: u64,
}

impl Piece {
    /// The lanes of a vector, in order.
    pub fn lanes(
        layout: DataLayout,
        vector: Type,
        lanes: impl Iterator<Item = Value>,
    ) -> impl Iterator<Item = Self> {
        let bits = layout.bits(vector.element());
        (0..).zip(lanes).map(move |(lane, value)| Self {
            value,
            offset: 0,
            start: lane * bits,
            bits,
        })
    }
}

impl Value {
    /// Whether a source variable is described by this value or storage.
    pub fn has_debug_users(self) -> bool {
        unsafe { sp_has_debug_users(self.raw()) }
    }

    /// Describes those variables as fragments instead.
    pub fn describe_as(self, pieces: impl Iterator<Item = Piece>) {
        let raw = |piece: Piece| SpPiece {
            value: piece.value.raw(),
            offset: piece.offset,
            start: piece.start,
            bits: piece.bits,
        };
        let pieces: Vec<SpPiece> = pieces.map(raw).collect();
        unsafe { sp_describe_pieces(self.raw(), pieces.as_ptr(), pieces.len()) }
    }
}

impl Inst {
    /// `file:line:column`, if there is debug info.
    pub fn source_location(self) -> Option<String> {
        let (line, column) =
            unsafe { (LLVMGetDebugLocLine(self.raw()), LLVMGetDebugLocColumn(self.raw())) };
        (line != 0).then(|| {
            let mut size = 0;
            let file = unsafe {
                borrow_text(LLVMGetDebugLocFilename(self.raw(), &mut size), size as usize)
            };
            format!("{file}:{line}:{column}")
        })
    }
}
