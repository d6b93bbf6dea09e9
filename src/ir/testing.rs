//! What unit tests need. They link LLVM themselves, since no tool loads them.

use fastrand::Rng;
use static_assertions::assert_not_impl_any;

use super::{Access, Block, Builder, Editor, Function, Inst, Module, Pass, Refusal, Type, Value};
use crate::ffi::llvm::core::*;

// The build script writes this library, which only names LLVM's.
#[link(name = "llvm-for-tests")]
unsafe extern "C" {}

// What keeps each of these inside its scope.
assert_not_impl_any!(Value: Send, Sync);
assert_not_impl_any!(Inst: Send, Sync);
assert_not_impl_any!(Access: Send, Sync);
assert_not_impl_any!(Block: Send, Sync);
assert_not_impl_any!(Function: Send, Sync);
assert_not_impl_any!(Module: Send, Sync);
assert_not_impl_any!(Type: Send, Sync);
assert_not_impl_any!(Refusal: Send, Sync);
assert_not_impl_any!(Builder: Send, Sync);
assert_not_impl_any!(Editor: Send, Sync);
assert_not_impl_any!(Pass: Send, Sync);

/// Runs `body` on an empty module, in which three lanes take the room of four.
pub fn with_editor(body: impl FnOnce(&Editor) + Send) {
    unsafe {
        let context = LLVMContextCreate();
        let module = LLVMModuleCreateWithNameInContext(c"test".as_ptr(), context);
        LLVMSetDataLayout(module, c"e-i64:64-v48:64-v96:128-v192:256".as_ptr());
        Pass::on_module(module, c"test", |_| None, None, |pass| pass.edit(body));
        LLVMContextDispose(context);
    }
}

/// Integers in vectors, arrays and structs, nested up to `depth`.
pub fn random_type(editor: &Editor, rng: &mut Rng, depth: u32) -> Type {
    let scalar = editor.module.int([16, 32, 32, 64][rng.usize(..4)]);
    match rng.u32(..if depth == 0 { 2 } else { 6 }) {
        0 => scalar,
        1 => scalar.vector(rng.usize(2..=4)),
        2 | 3 => random_type(editor, rng, depth - 1).array(rng.u64(1..=4)),
        _ => {
            let fields: Vec<Type> =
                (0..rng.usize(1..=4)).map(|_| random_type(editor, rng, depth - 1)).collect();
            scalar.literal_struct(&fields, rng.u8(..4) == 0)
        }
    }
}
