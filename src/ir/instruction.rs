//! Instructions, and the constant expressions that have the same opcodes.

use super::attributes::attribute_kind;
use super::value::value_kind;
use super::{Access, AccessKind, Block, Compare, Function, InBounds, Opcode, Type, Value};
use crate::ffi::llvm::core::*;
use crate::ffi::llvm::{
    LLVMAttributeFunctionIndex, LLVMFastMathFlags, LLVMFastMathNoNaNs, LLVMFastMathNoSignedZeros,
};
use crate::ffi::shim::*;
use smallvec::SmallVec;

value_kind!(
    /// An instruction.
    Inst, as_inst, LLVMIsAInstruction
);

impl Value {
    /// The opcode of an instruction or a constant expression.
    pub fn operator(self) -> Option<Opcode> {
        match self.as_inst() {
            Some(inst) => Some(inst.opcode()),
            None => {
                self.is_expression().then(|| Opcode::new(unsafe { LLVMGetConstOpcode(self.raw()) }))
            }
        }
    }

    /// This as an instruction, if it has that opcode.
    pub fn as_op(self, opcode: Opcode) -> Option<Inst> {
        self.as_inst().filter(|inst| inst.opcode() == opcode)
    }

    pub fn gep_source(self) -> Type {
        debug_assert!(self.operator() == Some(Opcode::Gep));
        Type::new(unsafe { LLVMGetGEPSourceElementType(self.raw()) })
    }

    pub fn gep_in_bounds(self) -> InBounds {
        debug_assert!(self.operator() == Some(Opcode::Gep));
        InBounds::from(unsafe { LLVMIsInBounds(self.raw()) != 0 })
    }

    /// Whether a GEP is poison if one of its indices is negative.
    pub fn is_gep_unsigned(self) -> bool {
        debug_assert!(self.operator() == Some(Opcode::Gep));
        unsafe { sp_is_gep_unsigned(self.raw()) }
    }

    /// Says so of an `inbounds` GEP instruction, where LLVM has a flag for it.
    pub fn mark_gep_unsigned(self) {
        assert!(self.as_op(Opcode::Gep).is_some());
        unsafe { sp_mark_gep_unsigned(self.raw()) }
    }

    /// The alignment of an access, an alloca or a global; zero for a global that states none.
    pub fn alignment(self) -> u64 {
        unsafe { LLVMGetAlignment(self.raw()).into() }
    }

    pub fn set_alignment(self, bytes: u64) {
        debug_assert!(bytes.is_power_of_two());
        unsafe { LLVMSetAlignment(self.raw(), bytes.min(1 << 31) as u32) }
    }
}

impl Inst {
    pub fn opcode(self) -> Opcode {
        match Opcode::new(unsafe { LLVMGetInstructionOpcode(self.raw()) }) {
            Opcode::Other if self.passes(LLVMIsACastInst) => Opcode::OtherCast,
            opcode => opcode,
        }
    }

    pub fn block(self) -> Block {
        Block::new(unsafe { LLVMGetInstructionParent(self.raw()) })
            .expect("the instruction was erased")
    }

    pub fn is_erased(self) -> bool {
        unsafe { LLVMGetInstructionParent(self.raw()) }.is_null()
    }

    pub fn function(self) -> Function {
        self.block().function()
    }

    pub fn is_in_entry(self) -> bool {
        self.block() == self.function().entry()
    }

    pub fn next(self) -> Option<Inst> {
        Value::maybe(unsafe { LLVMGetNextInstruction(self.raw()) }).map(Inst)
    }

    pub fn move_before(self, place: Inst) {
        assert!(!self.is_erased() && !place.is_erased());
        unsafe { sp_move_before(self.raw(), place.raw()) }
    }

    pub fn as_access(self) -> Option<Access> {
        let kind = match self.opcode() {
            Opcode::Load => AccessKind::Load,
            Opcode::Store => AccessKind::Store,
            Opcode::AtomicRmw | Opcode::CmpXchg => AccessKind::Update,
            _ => return None,
        };
        Some(Access { inst: self, kind })
    }

    /// Whether both compute the same, apart from flags that can make a result poison.
    pub fn can_stand_for(self, other: Inst) -> bool {
        unsafe { sp_is_identical(self.raw(), other.raw()) }
    }

    pub fn keep_flags_shared_with(self, other: Inst) {
        unsafe { sp_intersect_flags(self.raw(), other.raw()) }
    }

    pub fn make_volatile(self) {
        debug_assert!(self.as_access().is_some());
        unsafe { LLVMSetVolatile(self.raw(), 1) }
    }

    pub fn may_write(self) -> bool {
        unsafe { sp_may_write(self.raw()) }
    }

    pub fn may_read(self) -> bool {
        unsafe { sp_may_read(self.raw()) }
    }

    /// `nsw`, or `disjoint` on an `or`.
    pub fn has_no_signed_wrap(self) -> bool {
        unsafe { sp_has_no_signed_wrap(self.raw()) }
    }

    /// The predicate, if this is a comparison.
    pub fn predicate(self) -> Option<Compare> {
        match self.opcode() {
            Opcode::ICmp => Some(Compare::Int(unsafe { LLVMGetICmpPredicate(self.raw()) })),
            Opcode::FCmp => Some(Compare::Float(unsafe { LLVMGetFCmpPredicate(self.raw()) })),
            _ => None,
        }
    }

    /// `nnan`.
    pub fn assumes_no_nans(self) -> bool {
        self.math_flags() & LLVMFastMathNoNaNs != 0
    }

    /// `nsz`.
    pub fn ignores_sign_of_zero(self) -> bool {
        self.math_flags() & LLVMFastMathNoSignedZeros != 0
    }

    fn math_flags(self) -> LLVMFastMathFlags {
        let has_flags = unsafe { LLVMCanValueUseFastMathFlags(self.raw()) } != 0;
        if has_flags { unsafe { LLVMGetFastMathFlags(self.raw()) } } else { 0 }
    }

    /// What a `switch` compares its condition with.
    pub fn case_values(self) -> impl ExactSizeIterator<Item = Value> {
        debug_assert!(self.opcode() == Opcode::Switch);
        let count = unsafe { LLVMGetNumSuccessors(self.raw()) } as usize - 1;
        (0..count).map(move |case| self.switch_case(case))
    }

    pub fn allocated_type(self) -> Type {
        debug_assert!(self.opcode() == Opcode::Alloca);
        Type::new(unsafe { LLVMGetAllocatedType(self.raw()) })
    }

    /// For each lane of a shuffle, its lane in the two operands laid end to end, or -1 for poison.
    pub fn shuffle_mask(self) -> SmallVec<[i32; 16]> {
        SmallVec::from_slice(self.borrow_mask())
    }

    fn borrow_mask(&self) -> &[i32] {
        debug_assert!(self.opcode() == Opcode::Shuffle);
        let mut count = 0;
        unsafe { std::slice::from_raw_parts(sp_shuffle_mask(self.raw(), &mut count), count) }
    }

    /// The operand and the lane of it that a lane of a shuffle takes. None for poison.
    pub fn shuffled_from(self, lane: usize) -> Option<(Value, usize)> {
        let (picked, width) =
            (usize::try_from(self.borrow_mask()[lane]).ok()?, self.operand(0).ty().lanes()?);
        Some((self.operand(picked / width), picked % width))
    }

    /// The indices of an `extractvalue` or `insertvalue`.
    pub fn member_path(self) -> SmallVec<[u32; 4]> {
        debug_assert!(matches!(self.opcode(), Opcode::ExtractValue | Opcode::InsertValue));
        SmallVec::from_slice(unsafe {
            std::slice::from_raw_parts(
                LLVMGetIndices(self.raw()),
                LLVMGetNumIndices(self.raw()) as usize,
            )
        })
    }

    /// The constant lane of an `extractelement` or `insertelement`, in range or not.
    pub fn constant_lane(self) -> Option<u64> {
        let index = self.operand(self.operand_count() - 1);
        index.as_unsigned().or_else(|| index.is_undefined().then_some(u64::MAX))
    }

    /// The values that a phi or a select chooses among.
    pub fn merged(self) -> impl DoubleEndedIterator<Item = Value> {
        self.operands().skip(usize::from(self.opcode() == Opcode::Select))
    }

    /// The value of a case of a switch, not counting the default.
    pub fn switch_case(self, index: usize) -> Value {
        assert!(
            self.opcode() == Opcode::Switch
                && index + 1 < unsafe { LLVMGetNumSuccessors(self.raw()) } as usize
        );
        Value::new(unsafe { sp_switch_case(self.raw(), index as u32) })
    }

    /// The block that a phi's operand comes from.
    pub fn incoming_block(self, index: usize) -> Block {
        debug_assert!(self.opcode() == Opcode::Phi && index < self.operand_count());
        Block::new(unsafe { LLVMGetIncomingBlock(self.raw(), index as u32) })
            .expect("a phi names its blocks")
    }

    pub fn add_incoming(self, value: Value, from: Block) {
        debug_assert!(self.opcode() == Opcode::Phi && value.ty() == self.ty());
        unsafe { LLVMAddIncoming(self.raw(), &mut value.raw(), &mut from.raw(), 1) }
    }

    /// The function that a direct call names, if the call agrees with its type.
    pub fn callee(self) -> Option<Function> {
        let target = self
            .opcode()
            .is_call()
            .then(|| Value::new(unsafe { LLVMGetCalledValue(self.raw()) }))?;
        target.as_function().filter(|callee| {
            callee.signature().raw() == unsafe { LLVMGetCalledFunctionType(self.raw()) }
        })
    }

    pub fn calls_inline_assembly(self) -> bool {
        debug_assert!(self.opcode().is_call());
        Value::new(unsafe { LLVMGetCalledValue(self.raw()) }).passes(LLVMIsAInlineAsm)
    }

    pub fn argument_count(self) -> usize {
        debug_assert!(self.opcode().is_call());
        unsafe { LLVMGetNumArgOperands(self.raw()) as usize }
    }

    pub fn arguments(self) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone {
        self.operands().take(self.argument_count())
    }

    /// The `align` attribute of a call's argument.
    pub fn argument_alignment(self, index: usize) -> Option<u64> {
        Some(unsafe { sp_parameter_alignment(self.raw(), index as u32) })
            .filter(|&bytes| bytes != 0)
    }

    pub fn set_argument_alignment(self, index: usize, bytes: u64) {
        debug_assert!(self.opcode().is_call());
        unsafe {
            let attribute =
                LLVMCreateEnumAttribute(self.ty().context(), attribute_kind("align"), bytes);
            LLVMAddCallSiteAttribute(self.raw(), index as u32 + 1, attribute);
        }
    }

    /// Whether a call or its callee has an attribute such as `convergent`.
    pub fn call_has(self, name: &str) -> bool {
        debug_assert!(self.opcode().is_call());
        let (index, kind) = (LLVMAttributeFunctionIndex, attribute_kind(name));
        !unsafe { LLVMGetCallSiteEnumAttribute(self.raw(), index, kind) }.is_null()
            || self.callee().is_some_and(|callee| callee.has(name))
    }

    pub fn is_must_tail(self) -> bool {
        unsafe { sp_is_must_tail(self.raw()) }
    }

    /// Whether the only memory of the program that a call touches is what its arguments point at.
    pub fn only_accesses_arguments(self) -> bool {
        debug_assert!(self.opcode().is_call());
        unsafe { sp_only_accesses_arguments(self.raw()) }
    }

    /// Whether a call touches no memory that the program can address.
    pub fn only_accesses_hidden_memory(self) -> bool {
        debug_assert!(self.opcode().is_call());
        unsafe { sp_only_accesses_hidden_memory(self.raw()) }
    }
}
