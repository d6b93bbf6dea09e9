//! Branches and loops. A region splits the block where the builder stands, and leaves the builder
//! just after itself. The block keeps its identity as the part after the region.
//! Splitting costs as much as the part before, so work through a block from its start.

use super::{Builder, UNNAMED};
use crate::ffi::llvm::core::*;
use crate::ffi::shim::*;
use crate::ir::intrinsics::{Intrinsic, Token};
use crate::ir::{Block, Compare, Constant, Inst, Opcode, Value};

impl Builder<'_> {
    pub fn ret(&self, value: Option<Value>) -> Inst {
        Inst(Value::new(match value {
            Some(value) => unsafe { LLVMBuildRet(self.raw, value.raw()) },
            None => unsafe { LLVMBuildRetVoid(self.raw) },
        }))
    }

    pub fn branch(&self, to: Block) -> Inst {
        self.editor.mark_blocks_changed();
        Inst(Value::new(unsafe { LLVMBuildBr(self.raw, to.raw()) }))
    }

    pub fn branch_if(&self, condition: Value, then: Block, otherwise: Block) -> Inst {
        self.editor.mark_blocks_changed();
        Inst(Value::new(unsafe {
            LLVMBuildCondBr(self.raw, condition.raw(), then.raw(), otherwise.raw())
        }))
    }

    pub(in crate::ir) fn end_with_unreachable(&self, empty: Block) {
        unsafe {
            LLVMPositionBuilderAtEnd(self.raw, empty.raw());
            LLVMSetCurrentDebugLocation2(self.raw, std::ptr::null_mut());
            LLVMBuildUnreachable(self.raw);
        }
    }

    /// Runs `body` only if `condition` holds. If it gives a value and a default, returns the one
    /// that applies.
    pub fn when(
        &self,
        condition: Value,
        body: impl FnOnce() -> Option<(Value, Value)>,
    ) -> Option<Value> {
        self.when_each(condition, || body().into_iter().collect()).pop()
    }

    /// The same with any number of values.
    fn when_each(
        &self,
        condition: Value,
        body: impl FnOnce() -> Vec<(Value, Value)>,
    ) -> Vec<Value> {
        let (head, inside, rest) = self.open_region();
        self.branch_if(condition, inside, rest.block());
        let exit = self.enter(inside, rest);
        let choices = body();
        self.move_before(rest);
        let merge = |(computed, default): (Value, Value)| {
            let phi = self.phi(computed.ty());
            phi.add_incoming(computed, exit.block());
            phi.add_incoming(default, head);
            *phi
        };
        choices.into_iter().map(merge).collect()
    }

    /// Runs `body` for the one of `cases` that `applies`, and returns the value that it gives, if any.
    /// A vector that the target lacks, as from a resource, is merged lane by lane.
    pub fn one_of<Case>(
        &self,
        cases: &[Case],
        applies: impl Fn(&Case) -> Value,
        mut body: impl FnMut(&Case) -> Option<Value>,
    ) -> Option<Value> {
        let mut is_split = false;
        let merged = cases.iter().fold(Vec::new(), |earlier, case| {
            self.when_each(applies(case), || {
                let Some(value) = body(case) else { return Vec::new() };
                is_split = value.ty().lanes().is_some_and(|it| !self.editor.target.vectors.has(it));
                let parts = if is_split { self.lanes(value) } else { vec![value] };
                let default = |at: usize| {
                    earlier.get(at).copied().unwrap_or_else(|| Constant::zero(parts[at].ty()))
                };
                (0..parts.len()).map(|at| (parts[at], default(at))).collect()
            })
        });
        if is_split { Some(self.vector(&merged)) } else { merged.first().copied() }
    }

    /// Runs `body` for each `i32` from zero up to `count`, which is at least one.
    pub fn repeat(&self, count: Value, body: impl FnOnce(Value)) {
        self.iterate(count, [], |index, []| {
            body(index);
            []
        });
    }

    /// The same with values that each round hands to the next. Returns those of the last.
    pub fn iterate<const N: usize>(
        &self,
        count: Value,
        initial: [Value; N],
        body: impl FnOnce(Value, [Value; N]) -> [Value; N],
    ) -> [Value; N] {
        let (head, inside, rest) = self.open_region();
        self.branch(inside);
        let exit = self.enter(inside, rest);
        let index = self.phi(self.editor.module.int(32));
        let carried = initial.map(|value| self.phi(value.ty()));
        let results = body(*index, carried.map(|phi| *phi));
        let next = self.binary_const(Opcode::Add, *index, 1);
        let again = self.compare(Compare::ULT, next, count);
        self.branch_if(again, index.block(), rest.block());
        index.add_incoming(self.i32(0), head);
        index.add_incoming(next, exit.block());
        for (at, phi) in carried.into_iter().enumerate() {
            phi.add_incoming(initial[at], head);
            phi.add_incoming(results[at], exit.block());
        }
        self.editor.erase(exit);
        self.move_before(rest);
        results
    }

    /// The block so far, at whose end the builder now stands; an empty block after it; and the
    /// instruction that starts the rest.
    fn open_region(&self) -> (Block, Block, Inst) {
        let rest = self.position();
        self.editor.mark_blocks_changed();
        self.hoist_block_openers(rest);
        let head = Block::new(unsafe { sp_split_off_head(rest.raw()) }).expect("LLVM made it");
        self.editor.last_phis.borrow_mut().remove(&rest.block());
        let inside = unsafe {
            LLVMInsertBasicBlockInContext(self.editor.module.context(), rest.block().raw(), UNNAMED)
        };
        unsafe { LLVMPositionBuilderAtEnd(self.raw, head.raw()) };
        (head, Block::new(inside).expect("LLVM made the block"), rest)
    }

    /// Moves up to `split` what must stay in the first part of its block: an alloca is static only
    /// in the entry block, and a convergence token belongs to that block or to a loop's header.
    fn hoist_block_openers(&self, split: Inst) {
        let (editor, is_entry) = (self.editor, split.is_in_entry());
        if !editor.split_blocks.borrow_mut().insert(split.block()) {
            return;
        }
        let is_opener = |inst: &Inst| match inst.opcode() {
            Opcode::Alloca => is_entry && inst.operand(0).is_constant(),
            _ => matches!(
                editor.intrinsic(*inst),
                Some(Intrinsic::Token(Token::Entry | Token::Loop))
            ),
        };
        let later: Vec<Inst> =
            std::iter::successors(split.next(), |inst| inst.next()).filter(is_opener).collect();
        later.into_iter().for_each(|inst| inst.move_before(split));
    }

    /// Ends `inside` with a branch to `rest`, and stands before that branch.
    fn enter(&self, inside: Block, rest: Inst) -> Inst {
        unsafe { LLVMPositionBuilderAtEnd(self.raw, inside.raw()) };
        let exit = self.branch(rest.block());
        self.move_before(exit);
        exit
    }
}
