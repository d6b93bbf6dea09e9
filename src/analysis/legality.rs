//! Whether the target has an instruction or a call. The rewrites and the verifiers both ask here.

use crate::ir::intrinsics::{self, Hint, Intrinsic, Math, Native};
use crate::ir::{Compare, Editor, Filter, Inst, Opcode, Type, Value};
use crate::target::{Faults, Operation, Types};

/// Every instruction for which [`has_operation`] can be false.
pub const OPERATIONS: Filter = Filter::of(&[Opcode::Call, Opcode::FNeg, Opcode::FCmp])
    .or(Filter::of(&CONVERSIONS))
    .or(Filter::UNUSUAL_FLOATS);

const CONVERSIONS: [Opcode; 6] = [
    Opcode::FpExt,
    Opcode::FpTrunc,
    Opcode::FpToUi,
    Opcode::FpToSi,
    Opcode::UiToFp,
    Opcode::SiToFp,
];

/// The types of the result and the operands.
pub fn types_of(inst: Inst) -> impl Iterator<Item = Type> {
    [inst.ty()].into_iter().chain(inst.operands().map(Value::ty))
}

/// A type that `inst` makes or uses, and that holds an integer of a width that the target lacks.
pub fn odd_integer(editor: &Editor, inst: Inst) -> Option<Type> {
    types_of(inst).find(|&ty| editor.facts(ty).has_odd_integer)
}

/// A type that `inst` makes or uses, and that is a float that the target lacks.
pub fn odd_float(editor: &Editor, inst: Inst) -> Option<Type> {
    let is_odd = |lane: Type| match lane.is_bfloat() {
        true => !editor.target.has_operation(Operation::BrainFloat, Types::empty()),
        false => lane.float_bits().is_none() && !editor.target.has_every_operation(),
    };
    types_of(inst).find(|ty| ty.scalar().is_float() && is_odd(ty.scalar()))
}

/// Whether the target computes `inst` rightly. This leaves aside memory intrinsics, most of the target's own
/// intrinsics, and the integer widths of plain instructions.
pub fn has_operation(editor: &Editor, inst: Inst) -> bool {
    if editor.target.has_every_operation() {
        return true;
    }
    if inst.matches(Filter::UNUSUAL_FLOATS) && odd_float(editor, inst).is_some() {
        return false;
    }
    let has = |operation| has_for(editor, operation, inst.operands().take(1).map(Value::ty));
    match (inst.opcode(), editor.intrinsic(inst)) {
        (Opcode::FNeg, _) => has(Operation::Negate),
        (Opcode::FCmp, _) if matches!(inst.predicate(), Some(Compare::ORD | Compare::UNO)) => {
            has(Operation::OrderTest)
        }
        (opcode, _) if opcode.is_cast() => {
            has_cast(editor, opcode, inst.operand(0).ty(), inst.ty())
        }
        (_, Some(Intrinsic::LaneWise(Some(math)))) => {
            let result = Some(inst.ty()).filter(|ty| !ty.is_aggregate());
            has_math(editor, math, inst.arguments().map(Value::ty).chain(result))
        }
        (_, Some(Intrinsic::LaneWise(None))) => faulty_native(editor, inst).is_none(),
        (_, Some(Intrinsic::Hint(Hint::Annotation))) => has_for(editor, Operation::Hints, []),
        (_, Some(intrinsic)) => !is_only_in_llvm(intrinsic),
        _ => true,
    }
}

/// Which of the target's own operations `call` is, if its back end gets that wrong.
pub fn faulty_native(editor: &Editor, call: Inst) -> Option<Native> {
    use Native::*;
    let ty = call.arguments().next()?.ty();
    let has_search = |ty| has_for(editor, Operation::SpirvFirstBit, [ty]);
    // Most calls end here, which saves reading their names.
    (ty.scalar().is_integer() && has_search(call.ty())).then_some(())?;
    intrinsics::native(&call.callee()?.name()).filter(|native| match native {
        SpirvLowestBit | SpirvHighestBit | SpirvHighestSignedBit => !has_search(ty),
        SpirvSignedByteDot | SpirvUnsignedByteDot => {
            editor.target.faults.contains(Faults::SPOILS_BYTE_DOTS)
        }
        _ => false,
    })
}

/// Whether the target has an intrinsic with these types of operands and result.
pub fn has_math(editor: &Editor, math: Math, types: impl IntoIterator<Item = Type>) -> bool {
    let mut types = types.into_iter().peekable();
    // A bool that comes later is a flag, like that of `ctlz`.
    let is_on_bools = types.peek().is_some_and(|ty| ty.scalar().is_bool());
    let is_flag = |ty: &Type| ty.is_bool() && !matches!(math, Math::FpToSiSat | Math::FpToUiSat);
    editor.target.has_every_operation()
        || family(math).is_some_and(|operation| {
            !is_on_bools && has_for(editor, operation, types.filter(|ty| !is_flag(ty)))
        })
}

pub fn has_cast(editor: &Editor, opcode: Opcode, from: Type, to: Type) -> bool {
    let floats = [from, to].into_iter().filter(|ty| ty.scalar().float_bits().is_some());
    !CONVERSIONS.contains(&opcode)
        || !to.is_vector()
        || has_for(editor, Operation::VectorConversion, floats)
}

pub fn has_for(
    editor: &Editor,
    operation: Operation,
    types: impl IntoIterator<Item = Type>,
) -> bool {
    editor.target.has_operation(operation, types.into_iter().map(classify).collect())
}

fn classify(ty: Type) -> Types {
    let lane = ty.scalar();
    let kind = match (lane.integer_bits(), lane.float_bits()) {
        (Some(8), _) => Types::I8,
        (Some(16), _) => Types::I16,
        (Some(32), _) => Types::I32,
        (Some(64), _) => Types::I64,
        (_, Some(16)) => Types::HALF,
        (_, Some(32)) => Types::FLOAT,
        (_, Some(64)) => Types::DOUBLE,
        _ => Types::OTHER,
    };
    if ty.is_vector() { kind | Types::VECTORS } else { kind }
}

/// Whether no GPU has an intrinsic, on any type.
fn is_only_in_llvm(intrinsic: Intrinsic) -> bool {
    use Intrinsic::*;
    matches!(
        intrinsic,
        Constrained
            | Reduce(_)
            | Move(_)
            | Search(_)
            | Masked(_)
            | Predicated(_)
            | Matrix(_)
            | Conversion(_)
            | IsConstant
            | Hint(_)
            | ProcessorOnly
    )
}

/// None for what no target has.
fn family(math: Math) -> Option<Operation> {
    use Math::*;
    Some(match math {
        Abs | SMax | SMin | UMax | UMin => Operation::IntegerRange,
        CountOnes => Operation::CountOnes,
        LeadingZeros | TrailingZeros => Operation::CountZeros,
        BitReverse => Operation::BitReverse,
        SAddSat | UAddSat | SSubSat | USubSat => Operation::Saturation,
        UAddOverflow => Operation::AddWithCarry,
        USubOverflow => Operation::SubtractWithBorrow,
        Expect | ArithmeticFence => Operation::Hints,
        FAbs | MinNum | MaxNum | FMulAdd => Operation::FloatBasics,
        CopySign => Operation::CopySign,
        Fma => Operation::Fma,
        Sqrt => Operation::Sqrt,
        Pow | Exp | Exp2 | Log | Log2 | Sin | Cos | Tan | Asin | Acos | Atan | Atan2 | Sinh
        | Cosh | Tanh => Operation::Transcendental,
        Log10 => Operation::Log10,
        Powi => Operation::IntegerPower,
        Floor | Ceil | Trunc | RoundEven => Operation::Rounding,
        Rint | NearbyInt => Operation::RoundingByMode,
        Round => Operation::RoundingAway,
        FpToSiSat | FpToUiSat => Operation::SaturatingConversion,
        _ => return None,
    })
}
