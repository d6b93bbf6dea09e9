//! Writes an operation that the target lacks in terms of those that it has.
//!
//! Each formula holds for every integer width and lane count, and gives exactly what LLVM's language
//! reference defines. It asks for further operations through [`Term::math`], which gives the
//! target's own where there is one, so no formula needs a second round.

mod bits;
mod conversions;
mod floats;
mod hints;
mod integers;
mod powers;
mod rounding;
mod shader;

pub use self::conversions::{float_to_wide, wide_to_float};
pub use self::floats::{Format, float_type};
pub use self::integers::{Product, multiply, negate_if};
pub use self::shader::{bytes, dot_of_bytes, highest_bit_from, lowest_bit_from};

use super::aggregates::replace_with_fields;
use super::formula::{Formula, Sign, Term};
use crate::analysis::legality;
use crate::ir::intrinsics::{self, Intrinsic, Math, Predicated};
use crate::ir::{Compare, Editor, Inst, Opcode, Type, TypeKind, Value};

/// Replaces a lane-wise operation or a hint by its formula. One that has none stays.
pub fn expand(editor: &Editor, inst: Inst) {
    let formula = &Formula::before(editor, inst);
    let count =
        if inst.opcode() == Opcode::Call { inst.argument_count() } else { inst.operand_count() };
    let operands: Vec<Term> =
        inst.operands().take(count).map(|value| formula.term(value)).collect();
    let result = match editor.intrinsic(inst) {
        Some(Intrinsic::LaneWise(Some(math))) if inst.ty().is_aggregate() => {
            if let Some(fields) = pair(math, inst.ty(), &operands) {
                replace_with_fields(&formula.builder, inst, &fields.map(|field| field.value));
            }
            return;
        }
        Some(Intrinsic::LaneWise(Some(math))) => single(math, inst.ty(), &operands),
        Some(Intrinsic::LaneWise(None)) => legality::faulty_native(editor, inst)
            .and_then(|native| shader::native(native, &operands)),
        Some(Intrinsic::Hint(hint)) => return hints::remove(editor, inst, hint),
        Some(Intrinsic::Conversion(how)) => {
            conversions::between_integers(how, &operands, inst.ty())
        }
        Some(Intrinsic::Constrained) => unconstrained(inst, &operands),
        Some(_) => None,
        None => instruction(inst.opcode(), inst.predicate(), &operands),
    };
    result.into_iter().for_each(|result| editor.replace(inst, result.value));
}

impl<'f> Term<'f> {
    /// An intrinsic on this and further operands, whose result has this type.
    pub fn math(self, math: Math, others: &[Self]) -> Self {
        call(math, self.ty(), &[&[self], others].concat())
    }
}

/// The target's own operation, or else its formula.
fn call<'f>(math: Math, result: Type, operands: &[Term<'f>]) -> Term<'f> {
    let (first, types) = (operands[0], operands.iter().map(|operand| operand.ty()));
    // The builder folds the formulas of these, but never a call.
    let folds = matches!(math, Math::Abs | Math::SMin | Math::SMax | Math::UMin | Math::UMax)
        && operands.iter().all(|operand| operand.value.is_constant());
    let is_native = !folds && legality::has_math(first.editor(), math, types.chain([result]));
    (!is_native).then(|| single(math, result, operands)).flatten().unwrap_or_else(|| {
        let overloads = match math {
            Math::Powi | Math::Ldexp => vec![result, operands[1].ty()],
            _ if result != first.ty() => vec![result, first.ty()],
            _ => vec![result],
        };
        let values: Vec<Value> = operands.iter().map(|operand| operand.value).collect();
        first.formula.term(*first.formula.builder.intrinsic(math, &overloads, result, &values))
    })
}

fn sign_of(math: Math) -> Sign {
    use Math::*;
    Sign::signed_if(matches!(
        math,
        SMax | SMin
            | SCmp
            | SAddSat
            | SSubSat
            | SShlSat
            | SMulFix
            | SMulFixSat
            | SDivFix
            | SDivFixSat
            | SAddOverflow
            | SSubOverflow
            | SMulOverflow
            | FpToSiSat
    ))
}

/// The formula of an intrinsic that has one result.
fn single<'f>(math: Math, result: Type, operands: &[Term<'f>]) -> Option<Term<'f>> {
    use Math::*;
    let (x, sign) = (operands[0], sign_of(math));
    if !has_known_format(result) || !has_known_format(x.ty()) {
        return None;
    }
    let (y, z) = (*operands.get(1).unwrap_or(&x), *operands.get(2).unwrap_or(&x));
    let masked = |opcode| x.binary(opcode, z.select(y, 1));
    Some(match math {
        Expect | SsaCopy | ArithmeticFence => x,
        PtrMask => hints::mask_pointer(x, y)?,

        Abs => integers::negate_if(x.slt(0), x),
        SMin | UMin => x.less(sign, y).select(x, y),
        SMax | UMax => x.less(sign, y).select(y, x),
        SCmp | UCmp => integers::three_way(sign, x, y, result),
        SAddSat | UAddSat => integers::saturating(Opcode::Add, sign, x, y),
        SSubSat | USubSat => integers::saturating(Opcode::Sub, sign, x, y),
        SShlSat | UShlSat => integers::saturating(Opcode::Shl, sign, x, y),
        SMulFix | UMulFix => {
            integers::fixed_product(sign, x, y, z.as_number()?).with_bits(x.bits())
        }
        SDivFix | UDivFix => {
            integers::fixed_quotient(sign, x, y, z.as_number()?).with_bits(x.bits())
        }
        SMulFixSat | UMulFixSat => {
            integers::clamp_to(x.bits(), sign, integers::fixed_product(sign, x, y, z.as_number()?))
        }
        SDivFixSat | UDivFixSat => {
            integers::clamp_to(x.bits(), sign, integers::fixed_quotient(sign, x, y, z.as_number()?))
        }
        MaskedSDiv => masked(Opcode::SDiv),
        MaskedUDiv => masked(Opcode::UDiv),
        MaskedSRem => masked(Opcode::SRem),
        MaskedURem => masked(Opcode::URem),

        CountOnes => bits::count_ones(x),
        LeadingZeros | TrailingZeros => bits::count_zeros(math, x, y),
        BitReverse | ByteSwap => bits::reverse(math, x),
        FunnelLeft | FunnelRight => bits::funnel_shift(math, x, y, z),
        CarrylessMul => bits::carryless_product(x, y),
        DepositBits | ExtractBits => bits::move_masked(math, x, y),

        FAbs => x.with_pattern(x.magnitude_bits()),
        CopySign => floats::copy_sign(x, y),
        Minimum | Maximum | MinimumNum | MaximumNum => floats::extreme(math, x, y),
        IsFpClass => floats::is_in_class(x, y.as_number()?),
        Canonicalize => x * 1.0,
        FMulAdd => {
            x.formula.inherit_flags();
            x * y + z
        }
        Fma => floats::fused_multiply_add(x, y, z)?,
        _ if floats::works_in_float(math, result, operands) => {
            floats::through_float(math, operands)
        }

        Floor | Ceil | Trunc | RoundEven | Round => rounding::to_whole(math, x),
        Rint | NearbyInt => x.math(RoundEven, &[]),
        LRound | LlRound => x.math(Round, &[]).cast(Opcode::FpToSi, result),
        LRint | LlRint => x.math(RoundEven, &[]).cast(Opcode::FpToSi, result),
        FpTruncRound => rounding::narrow(x, result, &y.value.metadata_text())?,
        FpToSiSat | FpToUiSat => conversions::saturating(sign, x, result),
        ToHalfBits => x.cast(Opcode::FpTrunc, floats::float_type(x, 16)).to_bits(),
        FromHalfBits => {
            x.cast(Opcode::BitCast, floats::float_type(x, 16)).cast(Opcode::FpExt, result)
        }

        Ldexp => powers::scale(x, y),
        Powi => powers::integer_power(x, y),
        Sqrt => powers::square_root(x),
        Exp10 => {
            x.formula.inherit_flags();
            x.like(10.0).math(Pow, &[x])
        }
        _ => return None,
    })
}

/// The formula of an intrinsic that has two results.
fn pair<'f>(math: Math, result: Type, operands: &[Term<'f>]) -> Option<[Term<'f>; 2]> {
    use Math::*;
    let x = Some(operands[0]).filter(|x| has_known_format(x.ty()))?;
    let checked = |opcode| integers::with_overflow(opcode, sign_of(math), x, operands[1]);
    Some(match math {
        SAddOverflow | UAddOverflow => checked(Opcode::Add),
        SSubOverflow | USubOverflow => checked(Opcode::Sub),
        SMulOverflow | UMulOverflow => checked(Opcode::Mul),
        Frexp => powers::fraction_and_exponent(x, result.member(1)),
        Modf => rounding::fraction_and_whole(x),
        SinCos => {
            x.formula.inherit_flags();
            [Sin, Cos].map(|math| x.math(math, &[]))
        }
        SinCosPi => powers::sine_and_cosine_of_half_turns(x),
        _ => return None,
    })
}

/// Formulas know integers, pointers, `half`, `float` and `double`, and vectors of a fixed width.
fn has_known_format(ty: Type) -> bool {
    let lane = ty.scalar();
    match lane.kind() {
        TypeKind::Float => floats::Format::of(lane).is_some(),
        kind => kind != TypeKind::ScalableVector,
    }
}

fn instruction<'f>(
    opcode: Opcode,
    predicate: Option<Compare>,
    operands: &[Term<'f>],
) -> Option<Term<'f>> {
    let x = operands.first().copied().filter(|x| has_known_format(x.ty()))?;
    match (opcode, predicate) {
        (Opcode::FNeg, _) => Some(floats::negate(x)),
        _ if opcode.is_cast() => Some(x.formula.site.ty())
            .filter(|&ty| has_known_format(ty))
            .map(|ty| x.cast(opcode, ty)),
        (_, Some(Compare::UNO)) => Some(floats::has_nan(x, operands[1])),
        (_, Some(Compare::ORD)) => Some(!floats::has_nan(x, operands[1])),
        _ => None,
    }
}

/// A GPU raises no exception and always rounds to nearest, so the plain operation is the same.
fn unconstrained<'f>(inst: Inst, operands: &[Term<'f>]) -> Option<Term<'f>> {
    let (values, notes) =
        operands.split_at(operands.partition_point(|it| it.ty().kind() != TypeKind::Other));
    let notes: Vec<String> = notes.iter().map(|note| note.value.metadata_text()).collect();
    let mut modes = notes.iter().filter_map(|note| note.strip_prefix("round."));
    if modes.any(|mode| !["dynamic", "tonearest"].contains(&mode)) {
        return None;
    }
    let x = values[0];
    Some(match intrinsics::unconstrained(&inst.callee()?.name())? {
        Predicated::Instruction(Opcode::FCmp) => {
            let predicate = Compare::parse(&notes[0], x.ty())?;
            instruction(Opcode::FCmp, Some(predicate), values)
                .unwrap_or_else(|| x.compare(predicate, values[1]))
        }
        Predicated::Instruction(opcode) if opcode.is_cast() => x.cast(opcode, inst.ty()),
        Predicated::Instruction(opcode) => x.binary(opcode, values[1]),
        Predicated::Call(math, _) => call(math, inst.ty(), values),
        _ => return None,
    })
}
