//! Source locations, and the debug info of variables that are split or moved.

use std::ffi::c_void;

use smallvec::SmallVec;

use super::{DataLayout, Editor, Inst, Opcode, Type, Value};
use crate::ffi::llvm::core::*;
use crate::ffi::llvm::prelude::LLVMMetadataRef;
use crate::ffi::shim::*;
use crate::ffi::{borrow_text, shim};

/// `bits` bits from bit `start` of a variable, and what holds them now.
#[derive(Clone, Copy)]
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

    fn descriptions(self) -> SmallVec<[SpDescription; 4]> {
        unsafe extern "C" fn push(list: *mut c_void, description: shim::SpDescription) {
            unsafe { (*list.cast::<SmallVec<[SpDescription; 4]>>()).push(description) }
        }
        let mut list = SmallVec::new();
        unsafe { sp_list_descriptions(self.raw(), Some(push), (&raw mut list).cast()) };
        list
    }
}

impl Editor {
    /// Describes the variables that `whole` holds as fragments instead. One whose location is
    /// computed from `whole` cannot be taken apart, and shows as optimized out.
    pub fn describe_as(&self, whole: Value, pieces: impl Iterator<Item = Piece>) {
        let pieces: SmallVec<[Piece; 16]> = pieces.collect();
        let is_storage = whole.is_global() || whole.operator() == Some(Opcode::Alloca);
        let descriptions = whole.descriptions();
        for piece in pieces.iter().filter(|_| whole.is_global()) {
            // A new variable starts with the descriptions of the one that it was cloned from.
            unsafe { sp_forget_descriptions(piece.value.raw()) }
        }
        for description in descriptions {
            let is_plain = description.is_plain && description.is_address == is_storage;
            let size = if is_plain { description.bits } else { 0 };
            let fragments: SmallVec<[SpFragment; 16]> = pieces
                .iter()
                .filter_map(|piece| self.fragment(piece, description.location, size))
                .collect();
            let left = unsafe { sp_describe(description, fragments.as_ptr(), fragments.len()) };
            Value::maybe(left).into_iter().for_each(|call| self.erase(Inst(call)));
        }
    }

    /// The part of `piece` that lies inside a variable of `size` bits at `whole`.
    fn fragment(&self, piece: &Piece, whole: LLVMMetadataRef, size: u64) -> Option<SpFragment> {
        let bits = Some(piece.bits.min(size.checked_sub(piece.start)?)).filter(|&bits| bits > 0)?;
        let narrow = || unsafe { sp_narrow_location(whole, piece.start, bits) };
        let mut known = self.narrowed_locations.borrow_mut();
        let part = if bits == size {
            whole
        } else {
            *known.entry((whole, piece.start, bits)).or_insert_with(narrow)
        };
        (!part.is_null()).then(|| SpFragment {
            value: piece.value.raw(),
            location: if piece.offset == 0 {
                part
            } else {
                unsafe { sp_move_location(part, piece.offset) }
            },
        })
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
