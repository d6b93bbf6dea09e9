//! Instructions, and the constant expressions that have the same opcodes.

use super::function::attribute_kind;
use super::value::value_kind;
use super::{Block, Function, InBounds, Type, Value};
use crate::ffi::llvm::core::*;
use crate::ffi::llvm::{LLVMAtomicOrdering, LLVMIntPredicate, LLVMOpcode, LLVMRealPredicate};
use crate::ffi::shim::*;

value_kind!(
    /// An instruction.
    Inst, as_inst, LLVMIsAInstruction
);

macro_rules! opcodes {
    ($($name:ident = $raw:ident $text:literal,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Opcode {
            $($name,)*
            /// A cast that only some versions of LLVM have.
            OtherCast,
            Other,
        }

        impl Opcode {
            fn new(raw: LLVMOpcode) -> Self {
                match raw {
                    $(LLVMOpcode::$raw => Self::$name,)*
                    _ => Self::Other,
                }
            }

            pub(super) fn raw(self) -> LLVMOpcode {
                match self {
                    $(Self::$name => LLVMOpcode::$raw,)*
                    Self::OtherCast | Self::Other => panic!("an unknown opcode cannot be built"),
                }
            }

            pub fn text(self) -> &'static str {
                match self {
                    $(Self::$name => $text,)*
                    Self::OtherCast => "cast",
                    Self::Other => "instruction",
                }
            }
        }
    };
}

opcodes! {
    Ret = LLVMRet "ret", Switch = LLVMSwitch "switch", LandingPad = LLVMLandingPad "landingpad",
    CatchSwitch = LLVMCatchSwitch "catchswitch", CatchPad = LLVMCatchPad "catchpad",
    CleanupPad = LLVMCleanupPad "cleanuppad", Invoke = LLVMInvoke "invoke", CallBr = LLVMCallBr "callbr", Call = LLVMCall "call",
    FNeg = LLVMFNeg "fneg", FAdd = LLVMFAdd "fadd", FSub = LLVMFSub "fsub", FMul = LLVMFMul "fmul",
    FDiv = LLVMFDiv "fdiv", FRem = LLVMFRem "frem", Add = LLVMAdd "add", Sub = LLVMSub "sub",
    Mul = LLVMMul "mul", UDiv = LLVMUDiv "udiv", SDiv = LLVMSDiv "sdiv", URem = LLVMURem "urem",
    SRem = LLVMSRem "srem", Shl = LLVMShl "shl", LShr = LLVMLShr "lshr", AShr = LLVMAShr "ashr",
    And = LLVMAnd "and", Or = LLVMOr "or", Xor = LLVMXor "xor", ICmp = LLVMICmp "icmp",
    FCmp = LLVMFCmp "fcmp", Phi = LLVMPHI "phi", Select = LLVMSelect "select", Freeze = LLVMFreeze "freeze",
    Alloca = LLVMAlloca "alloca", Load = LLVMLoad "load", Store = LLVMStore "store",
    Gep = LLVMGetElementPtr "getelementptr", AtomicRmw = LLVMAtomicRMW "atomicrmw",
    CmpXchg = LLVMAtomicCmpXchg "cmpxchg", Fence = LLVMFence "fence", Trunc = LLVMTrunc "trunc",
    ZExt = LLVMZExt "zext", SExt = LLVMSExt "sext", FpToUi = LLVMFPToUI "fptoui",
    FpToSi = LLVMFPToSI "fptosi", UiToFp = LLVMUIToFP "uitofp", SiToFp = LLVMSIToFP "sitofp",
    FpTrunc = LLVMFPTrunc "fptrunc", FpExt = LLVMFPExt "fpext", PtrToInt = LLVMPtrToInt "ptrtoint",
    IntToPtr = LLVMIntToPtr "inttoptr", BitCast = LLVMBitCast "bitcast",
    AddrSpaceCast = LLVMAddrSpaceCast "addrspacecast",
    ExtractElement = LLVMExtractElement "extractelement", InsertElement = LLVMInsertElement "insertelement",
    Shuffle = LLVMShuffleVector "shufflevector", ExtractValue = LLVMExtractValue "extractvalue",
    InsertValue = LLVMInsertValue "insertvalue",
}

impl Opcode {
    /// Integer division, which is undefined for some divisors.
    pub fn can_trap(self) -> bool {
        matches!(self, Self::UDiv | Self::SDiv | Self::URem | Self::SRem)
    }

    pub fn is_binary(self) -> bool {
        use Opcode::*;
        self.can_trap()
            || matches!(
                self,
                FAdd | FSub
                    | FMul
                    | FDiv
                    | FRem
                    | Add
                    | Sub
                    | Mul
                    | Shl
                    | LShr
                    | AShr
                    | And
                    | Or
                    | Xor
            )
    }

    pub fn is_cast(self) -> bool {
        use Opcode::*;
        matches!(
            self,
            Trunc
                | ZExt
                | SExt
                | FpToUi
                | FpToSi
                | UiToFp
                | SiToFp
                | FpTrunc
                | FpExt
                | PtrToInt
                | IntToPtr
                | BitCast
                | AddrSpaceCast
                | OtherCast
        )
    }

    pub fn is_call(self) -> bool {
        matches!(self, Self::Call | Self::Invoke | Self::CallBr)
    }
}

/// The predicate of a comparison.
#[derive(Clone, Copy, PartialEq)]
pub enum Compare {
    Int(LLVMIntPredicate),
    Float(LLVMRealPredicate),
}

impl Compare {
    pub const EQ: Self = Self::Int(LLVMIntPredicate::LLVMIntEQ);
    pub const NE: Self = Self::Int(LLVMIntPredicate::LLVMIntNE);
    pub const ULT: Self = Self::Int(LLVMIntPredicate::LLVMIntULT);
    pub const UGT: Self = Self::Int(LLVMIntPredicate::LLVMIntUGT);
    pub const SLT: Self = Self::Int(LLVMIntPredicate::LLVMIntSLT);
    pub const OLT: Self = Self::Float(LLVMRealPredicate::LLVMRealOLT);
    pub const ONE: Self = Self::Float(LLVMRealPredicate::LLVMRealONE);
    pub const UNE: Self = Self::Float(LLVMRealPredicate::LLVMRealUNE);

    pub fn is_signed(self) -> bool {
        self != self.unsigned()
    }

    /// The same order on unsigned numbers.
    pub fn unsigned(self) -> Self {
        use LLVMIntPredicate::*;
        match self {
            Self::Int(LLVMIntSGT) => Self::Int(LLVMIntUGT),
            Self::Int(LLVMIntSGE) => Self::Int(LLVMIntUGE),
            Self::Int(LLVMIntSLT) => Self::Int(LLVMIntULT),
            Self::Int(LLVMIntSLE) => Self::Int(LLVMIntULE),
            other => other,
        }
    }

    /// The predicate that IR spells as `text`, for operands of type `ty`.
    pub fn parse(text: &str, ty: Type) -> Option<Self> {
        use {LLVMIntPredicate::*, LLVMRealPredicate::*};
        #[rustfmt::skip]
        const INT: [(&str, LLVMIntPredicate); 10] = [
            ("eq", LLVMIntEQ), ("ne", LLVMIntNE), ("ugt", LLVMIntUGT), ("uge", LLVMIntUGE), ("ult", LLVMIntULT),
            ("ule", LLVMIntULE), ("sgt", LLVMIntSGT), ("sge", LLVMIntSGE), ("slt", LLVMIntSLT), ("sle", LLVMIntSLE),
        ];
        #[rustfmt::skip]
        const FLOAT: [(&str, LLVMRealPredicate); 14] = [
            ("oeq", LLVMRealOEQ), ("ogt", LLVMRealOGT), ("oge", LLVMRealOGE), ("olt", LLVMRealOLT), ("ole", LLVMRealOLE),
            ("one", LLVMRealONE), ("ord", LLVMRealORD), ("uno", LLVMRealUNO), ("ueq", LLVMRealUEQ), ("ugt", LLVMRealUGT),
            ("uge", LLVMRealUGE), ("ult", LLVMRealULT), ("ule", LLVMRealULE), ("une", LLVMRealUNE),
        ];
        if ty.scalar().is_float() {
            FLOAT.iter().find(|entry| entry.0 == text).map(|entry| Self::Float(entry.1))
        } else {
            INT.iter().find(|entry| entry.0 == text).map(|entry| Self::Int(entry.1))
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AccessKind {
    Load,
    Store,
    /// `atomicrmw` or `cmpxchg`.
    Update,
}

/// A load, a store or an atomic update.
#[derive(Clone, Copy)]
pub struct Access {
    pub inst: Inst,
    pub kind: AccessKind,
}

impl Access {
    pub fn pointer_index(self) -> usize {
        usize::from(self.kind == AccessKind::Store)
    }

    pub fn pointer(self) -> Value {
        self.inst.operand(self.pointer_index())
    }

    /// What a store writes.
    pub fn stored(self) -> Value {
        debug_assert!(self.kind == AccessKind::Store);
        self.inst.operand(0)
    }

    pub fn ty(self) -> Type {
        match self.kind {
            AccessKind::Load => self.inst.ty(),
            AccessKind::Store => self.stored().ty(),
            AccessKind::Update => self.inst.operand(1).ty(),
        }
    }

    pub fn alignment(self) -> u64 {
        self.inst.alignment()
    }

    pub fn is_volatile(self) -> bool {
        unsafe { sp_is_volatile(self.inst.raw()) }
    }

    pub fn is_atomic(self) -> bool {
        self.kind == AccessKind::Update
            || unsafe { LLVMGetOrdering(self.inst.raw()) }
                != LLVMAtomicOrdering::LLVMAtomicOrderingNotAtomic
    }

    /// Neither volatile nor atomic, so that it may be split.
    pub fn is_simple(self) -> bool {
        !self.is_volatile() && !self.is_atomic()
    }
}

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

    pub fn as_access(self) -> Option<Access> {
        let kind = match self.opcode() {
            Opcode::Load => AccessKind::Load,
            Opcode::Store => AccessKind::Store,
            Opcode::AtomicRmw | Opcode::CmpXchg => AccessKind::Update,
            _ => return None,
        };
        Some(Access { inst: self, kind })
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

    pub fn allocated_type(self) -> Type {
        debug_assert!(self.opcode() == Opcode::Alloca);
        Type::new(unsafe { LLVMGetAllocatedType(self.raw()) })
    }

    /// For each lane of a shuffle, its lane in the two operands laid end to end, or -1 for poison.
    pub fn shuffle_mask(&self) -> &[i32] {
        debug_assert!(self.opcode() == Opcode::Shuffle);
        let mut count = 0;
        unsafe { std::slice::from_raw_parts(sp_shuffle_mask(self.raw(), &mut count), count) }
    }

    /// The indices of an `extractvalue` or `insertvalue`.
    pub fn member_path(&self) -> &[u32] {
        debug_assert!(matches!(self.opcode(), Opcode::ExtractValue | Opcode::InsertValue));
        unsafe {
            std::slice::from_raw_parts(
                LLVMGetIndices(self.raw()),
                LLVMGetNumIndices(self.raw()) as usize,
            )
        }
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
