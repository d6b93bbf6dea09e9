//! Branches and loops. A region splits the block where the builder stands, and leaves the builder
//! just after itself. Splitting costs as much as the rest of the block, so work through one from its end.

use super::{Builder, UNNAMED};
use crate::ffi::llvm::core::*;
use crate::ffi::shim::*;
use crate::ir::{Block, Compare, Inst, Opcode, Value};

impl Builder<'_> {
    pub fn ret(&self, value: Value) {
        unsafe { LLVMBuildRet(self.raw, value.raw()) };
    }

    /// Runs `body` only if `condition` holds. If it gives a value and a default, returns the one
    /// that applies.
    pub fn when(
        &self,
        condition: Value,
        body: impl FnOnce() -> Option<(Value, Value)>,
    ) -> Option<Value> {
        let (head, inside, rest) = self.open_region();
        unsafe { LLVMBuildCondBr(self.raw, condition.raw(), inside.raw(), rest.block().raw()) };
        let exit = self.enter(inside, rest);
        let choice = body();
        self.move_before(rest);
        choice.map(|(computed, default)| {
            let phi = self.phi(computed.ty());
            phi.add_incoming(computed, exit.block());
            phi.add_incoming(default, head);
            *phi
        })
    }

    /// Runs `body` for each `i32` from zero up to `count`, which is at least one.
    pub fn repeat(&self, count: u64, body: impl FnOnce(Value)) {
        let (head, inside, rest) = self.open_region();
        unsafe { LLVMBuildBr(self.raw, inside.raw()) };
        let exit = self.enter(inside, rest);
        let index = self.phi(self.editor.module.int(32));
        body(*index);
        let next = self.binary_const(Opcode::Add, *index, 1);
        let again = self.compare_const(Compare::ULT, next, count as i64);
        unsafe { LLVMBuildCondBr(self.raw, again.raw(), inside.raw(), rest.block().raw()) };
        index.add_incoming(self.i32(0), head);
        index.add_incoming(next, exit.block());
        self.editor.erase(exit);
        self.move_before(rest);
    }

    /// The block so far, at whose end the builder now stands; an empty block after it; and the
    /// instruction that starts the rest.
    fn open_region(&self) -> (Block, Block, Inst) {
        let (head, rest) = (self.block(), Inst(Value::new(unsafe { sp_split_block(self.raw) })));
        let inside = unsafe {
            LLVMInsertBasicBlockInContext(self.editor.module.context(), rest.block().raw(), UNNAMED)
        };
        unsafe { LLVMPositionBuilderAtEnd(self.raw, head.raw()) };
        (head, Block::new(inside).expect("LLVM made the block"), rest)
    }

    /// Ends `inside` with a branch to `rest`, and stands before that branch.
    fn enter(&self, inside: Block, rest: Inst) -> Inst {
        unsafe { LLVMPositionBuilderAtEnd(self.raw, inside.raw()) };
        let exit = Inst(Value::new(unsafe { LLVMBuildBr(self.raw, rest.block().raw()) }));
        self.move_before(exit);
        exit
    }
}
