//! The intrinsics that the passes call, each with its name after `llvm.`.

/// An intrinsic that can be called.
pub trait Callee: Copy {
    fn name(self) -> &'static str;
}

macro_rules! callees {
    ($(#[$doc:meta])* $kind:ident { $($variant:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum $kind {
            $($variant,)*
        }

        impl Callee for $kind {
            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        impl $kind {
            pub(super) fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

callees! {
    /// LLVM's own lane-wise operations.
    Math {
        // Integers.
        Abs = "abs", SMax = "smax", SMin = "smin", UMax = "umax", UMin = "umin", SCmp = "scmp",
        UCmp = "ucmp", ByteSwap = "bswap", BitReverse = "bitreverse", CountOnes = "ctpop",
        LeadingZeros = "ctlz", TrailingZeros = "cttz", FunnelLeft = "fshl", FunnelRight = "fshr",
        CarrylessMul = "clmul", SAddSat = "sadd.sat", UAddSat = "uadd.sat", SSubSat = "ssub.sat",
        USubSat = "usub.sat", SShlSat = "sshl.sat", UShlSat = "ushl.sat", SMulFix = "smul.fix",
        UMulFix = "umul.fix", SDivFix = "sdiv.fix", UDivFix = "udiv.fix",
        SMulFixSat = "smul.fix.sat", UMulFixSat = "umul.fix.sat", SDivFixSat = "sdiv.fix.sat",
        UDivFixSat = "udiv.fix.sat", DepositBits = "pdep", ExtractBits = "pext",
        MaskedSDiv = "masked.sdiv", MaskedUDiv = "masked.udiv", MaskedSRem = "masked.srem",
        MaskedURem = "masked.urem",
        SAddOverflow = "sadd.with.overflow", UAddOverflow = "uadd.with.overflow",
        SSubOverflow = "ssub.with.overflow", USubOverflow = "usub.with.overflow",
        SMulOverflow = "smul.with.overflow", UMulOverflow = "umul.with.overflow",
        // Floating point.
        FAbs = "fabs", CopySign = "copysign", Sqrt = "sqrt", Fma = "fma", FMulAdd = "fmuladd",
        Pow = "pow", Powi = "powi", Exp = "exp", Exp2 = "exp2", Exp10 = "exp10", Log = "log",
        Log2 = "log2", Log10 = "log10", Sin = "sin", Cos = "cos", Tan = "tan", Asin = "asin",
        Acos = "acos", Atan = "atan", Atan2 = "atan2", Sinh = "sinh", Cosh = "cosh", Tanh = "tanh",
        SinCos = "sincos", SinCosPi = "sincospi", Ldexp = "ldexp", Frexp = "frexp", Modf = "modf",
        Floor = "floor", Ceil = "ceil", Trunc = "trunc", Rint = "rint", NearbyInt = "nearbyint",
        Round = "round", RoundEven = "roundeven", LRound = "lround", LlRound = "llround",
        LRint = "lrint", LlRint = "llrint", MinNum = "minnum", MaxNum = "maxnum",
        Minimum = "minimum", Maximum = "maximum", MinimumNum = "minimumnum",
        MaximumNum = "maximumnum", Canonicalize = "canonicalize",
        ArithmeticFence = "arithmetic.fence", IsFpClass = "is.fpclass", FpToSiSat = "fptosi.sat",
        FpToUiSat = "fptoui.sat", FpTruncRound = "fptrunc.round",
        ToHalfBits = "convert.to.fp16", FromHalfBits = "convert.from.fp16",
        ToArbitraryFloat = "convert.to.arbitrary.fp", FromArbitraryFloat = "convert.from.arbitrary.fp",
        // Others.
        PtrMask = "ptrmask", Expect = "expect", SsaCopy = "ssa.copy",
    }
}

callees! {
    /// The operations that one target needs.
    Native {
        SpirvAll = "spv.all", SpirvAny = "spv.any", SpirvPointer = "spv.resource.getpointer",
        SpirvHighestBit = "spv.firstbituhigh", SpirvLowestBit = "spv.firstbitlow",
        SpirvHighestSignedBit = "spv.firstbitshigh",
        SpirvSignedByteDot = "spv.dot4add.i8packed", SpirvUnsignedByteDot = "spv.dot4add.u8packed",
        DxilHighestBit = "dx.firstbituhigh", DxilLowestBit = "dx.firstbitlow",
        AmdGpuDescriptor = "amdgcn.make.buffer.rsrc",
        AmdGpuLoad = "amdgcn.raw.ptr.buffer.load", AmdGpuStore = "amdgcn.raw.ptr.buffer.store",
        IntelLoad = "genx.GenISA.ldraw.indexed", IntelLoadVector = "genx.GenISA.ldrawvector.indexed",
        IntelStore = "genx.GenISA.storeraw.indexed", IntelStoreVector = "genx.GenISA.storerawvector.indexed",
    }
}
