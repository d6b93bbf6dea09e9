//! Functions and blocks, and ways to walk them.

use super::Opcode;
use crate::ffi::shim::sp_can_be_inlined;
use std::iter::successors;

use std::ptr::NonNull;

use super::value::value_kind;
use super::{Access, Editor, Filter, Inst, Set, Type, Value};

use crate::ffi::llvm::core::*;
use crate::ffi::llvm::prelude::LLVMBasicBlockRef;
use crate::ffi::llvm::{LLVMBasicBlock, LLVMCallConv};

value_kind!(
    /// A function, defined or declared.
    Function, as_function, LLVMIsAFunction
);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Block(NonNull<LLVMBasicBlock>);

impl Function {
    pub fn signature(self) -> Type {
        Type::new(unsafe { LLVMGlobalGetValueType(self.raw()) })
    }

    pub fn return_type(self) -> Type {
        Type::new(unsafe { LLVMGetReturnType(self.signature().raw()) })
    }

    /// The types of the parameters, and then that of the result.
    pub fn signature_types(self) -> impl Iterator<Item = Type> {
        self.parameters().map(Value::ty).chain([self.return_type()])
    }

    /// The instructions that call it, the oldest first.
    pub fn calls(self) -> Vec<Inst> {
        let users = self.users().rev().filter_map(Value::as_inst);
        users.filter(|call| call.callee() == Some(self)).collect()
    }

    pub fn is_variadic(self) -> bool {
        unsafe { LLVMIsFunctionVarArg(self.signature().raw()) != 0 }
    }

    pub fn parameters(self) -> impl ExactSizeIterator<Item = Value> + Clone {
        (0..unsafe { LLVMCountParams(self.raw()) })
            .map(move |at| Value::new(unsafe { LLVMGetParam(self.raw(), at) }))
    }

    /// Whether its calling convention lets a `tail` call be relied on.
    pub fn guarantees_tail_calls(self) -> bool {
        // `tailcc` and `swifttailcc`, which the C API has no names for.
        const TAIL: [u32; 2] = [18, 20];
        let convention = unsafe { LLVMGetFunctionCallConv(self.raw()) };
        let others = [LLVMCallConv::LLVMGHCCallConv as u32, LLVMCallConv::LLVMHiPECallConv as u32];
        TAIL.contains(&convention) || others.contains(&convention)
    }

    /// The accesses in the order of the listing.
    pub fn accesses(self) -> impl Iterator<Item = Access> {
        self.instructions(Filter::ACCESSES).filter_map(Inst::as_access)
    }

    /// Whether it has several blocks, and no way between them but `br` and `switch`.
    pub fn has_plain_branches(self) -> bool {
        use Opcode::*;
        let is_plain =
            |block: Block| matches!(block.terminator().opcode(), Br | Switch | Ret | Unreachable);
        self.blocks().nth(1).is_some() && self.blocks().all(is_plain)
    }

    pub fn can_be_inlined(self) -> bool {
        unsafe { sp_can_be_inlined(self.raw()) }
    }

    pub fn is_spir_kernel(self) -> bool {
        unsafe {
            LLVMGetFunctionCallConv(self.raw()) == LLVMCallConv::LLVMSPIRKERNELCallConv as u32
        }
    }

    /// A kernel or a shader, which a driver calls whatever its linkage.
    pub fn is_entry_point(self) -> bool {
        use LLVMCallConv::*;
        let convention = unsafe { LLVMGetFunctionCallConv(self.raw()) };
        [LLVMSPIRKERNELCallConv, LLVMAMDGPUKERNELCallConv, LLVMPTXKernelCallConv]
            .into_iter()
            .any(|kernel| kernel as u32 == convention)
            || self.attribute("hlsl.shader").is_some()
    }

    pub fn entry(self) -> Block {
        self.blocks().next().expect("the function has a body")
    }

    pub(super) fn block_count(self) -> usize {
        unsafe { LLVMCountBasicBlocks(self.raw()) as usize }
    }

    pub fn blocks(self) -> impl Iterator<Item = Block> {
        let first = Block::new(unsafe { LLVMGetFirstBasicBlock(self.raw()) });
        successors(first, |block| Block::new(unsafe { LLVMGetNextBasicBlock(block.raw()) }))
    }

    /// The reachable blocks in reverse post-order, which has a definition before its uses except
    /// those in phis.
    pub(super) fn blocks_in_order(self) -> Vec<Block> {
        let count = self.block_count();
        if count == 1 {
            return vec![self.entry()];
        }
        let mut visited = Set::with_capacity_and_hasher(count, Default::default());
        let (mut order, mut path) = (Vec::with_capacity(count), Vec::with_capacity(count));
        path.push((self.entry(), self.entry().successors()));
        visited.insert(self.entry());
        while let Some((block, successors)) = path.last_mut() {
            // Taking the last successor first keeps the order of the listing where it can.
            match successors.rfind(|&next| visited.insert(next)) {
                Some(next) => path.push((next, next.successors())),
                None => {
                    order.push(*block);
                    path.pop();
                }
            }
        }
        order.reverse();
        order
    }
}

impl Editor {
    /// A block at the end of a function, which holds an `unreachable`.
    pub fn add_block(&self, function: Function) -> Block {
        let builder = self.before(function.entry().first());
        self.mark_blocks_changed();
        let block = unsafe {
            LLVMAppendBasicBlockInContext(self.module.context(), function.raw(), c"".as_ptr())
        };
        let block = Block::new(block).expect("LLVM made the block");
        builder.end_with_unreachable(block);
        block
    }

    /// Leaves the phis of both blocks as they are.
    pub fn redirect_edge(&self, terminator: Inst, successor: usize, to: Block) {
        assert!(successor < unsafe { LLVMGetNumSuccessors(terminator.raw()) } as usize);
        self.mark_blocks_changed();
        unsafe { LLVMSetSuccessor(terminator.raw(), successor as u32, to.raw()) }
    }

    /// Lists the blocks in the order in which they run.
    pub fn sort_blocks(&self, function: Function) {
        self.mark_blocks_changed();
        for pair in self.blocks_in_order(function).windows(2) {
            unsafe { LLVMMoveBasicBlockAfter(pair[1].raw(), pair[0].raw()) }
        }
    }
}

impl Block {
    pub(super) fn new(raw: LLVMBasicBlockRef) -> Option<Self> {
        NonNull::new(raw).map(Self)
    }

    pub(super) fn raw(self) -> LLVMBasicBlockRef {
        self.0.as_ptr()
    }

    pub fn function(self) -> Function {
        Function(Value::new(unsafe { LLVMGetBasicBlockParent(self.raw()) }))
    }

    pub fn first(self) -> Inst {
        Inst(Value::new(unsafe { LLVMGetFirstInstruction(self.raw()) }))
    }

    pub fn terminator(self) -> Inst {
        Inst(Value::new(unsafe { LLVMGetLastInstruction(self.raw()) }))
    }

    pub fn successors(self) -> impl DoubleEndedIterator<Item = Block> {
        let terminator = self.terminator().raw();
        (0..unsafe { LLVMGetNumSuccessors(terminator) })
            .filter_map(move |at| Self::new(unsafe { LLVMGetSuccessor(terminator, at) }))
    }

    /// The block of the only edge that leads here.
    pub fn single_predecessor(self) -> Option<Block> {
        let label = Value::new(unsafe { LLVMBasicBlockAsValue(self.raw()) });
        label.only_user()?.as_inst().map(Inst::block)
    }
}
