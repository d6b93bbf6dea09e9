//! Opcodes and predicates.

use super::Type;
use crate::ffi::llvm::{LLVMIntPredicate, LLVMOpcode, LLVMRealPredicate};

macro_rules! opcodes {
    ($($name:ident = $raw:ident $text:literal,)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Opcode {
            $($name,)*
            /// A cast that only some versions of LLVM have.
            OtherCast,
            Other,
        }

        impl Opcode {
            pub(super) fn new(raw: LLVMOpcode) -> Self {
                match raw {
                    $(LLVMOpcode::$raw => Self::$name,)*
                    _ => Self::Other,
                }
            }

            pub(super) const fn raw(self) -> LLVMOpcode {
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
    CatchSwitch = LLVMCatchSwitch "catchswitch", CatchPad = LLVMCatchPad "catchpad", CatchRet = LLVMCatchRet "catchret",
    Br = LLVMBr "br", Unreachable = LLVMUnreachable "unreachable", VaArg = LLVMVAArg "va_arg",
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
    pub const ULE: Self = Self::Int(LLVMIntPredicate::LLVMIntULE);
    pub const UGT: Self = Self::Int(LLVMIntPredicate::LLVMIntUGT);
    pub const SLT: Self = Self::Int(LLVMIntPredicate::LLVMIntSLT);
    pub const UGE: Self = Self::Int(LLVMIntPredicate::LLVMIntUGE);
    pub const SGE: Self = Self::Int(LLVMIntPredicate::LLVMIntSGE);
    pub const SGT: Self = Self::Int(LLVMIntPredicate::LLVMIntSGT);
    pub const OEQ: Self = Self::Float(LLVMRealPredicate::LLVMRealOEQ);
    pub const OGT: Self = Self::Float(LLVMRealPredicate::LLVMRealOGT);
    pub const OGE: Self = Self::Float(LLVMRealPredicate::LLVMRealOGE);
    pub const ORD: Self = Self::Float(LLVMRealPredicate::LLVMRealORD);
    pub const UEQ: Self = Self::Float(LLVMRealPredicate::LLVMRealUEQ);
    pub const UNO: Self = Self::Float(LLVMRealPredicate::LLVMRealUNO);
    pub const OLT: Self = Self::Float(LLVMRealPredicate::LLVMRealOLT);
    pub const ONE: Self = Self::Float(LLVMRealPredicate::LLVMRealONE);
    pub const UNE: Self = Self::Float(LLVMRealPredicate::LLVMRealUNE);

    pub fn is_equality(self) -> bool {
        self == Self::EQ || self == Self::NE
    }

    /// `<` or `>` on integers.
    pub fn is_strict(self) -> bool {
        [Self::ULT, Self::UGT].contains(&self.unsigned())
    }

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

    /// The same order on signed numbers.
    pub fn signed(self) -> Self {
        use LLVMIntPredicate::*;
        let mut signed =
            [LLVMIntSGT, LLVMIntSGE, LLVMIntSLT, LLVMIntSLE].map(Self::Int).into_iter();
        signed.find(|signed| signed.unsigned() == self).unwrap_or(self)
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
