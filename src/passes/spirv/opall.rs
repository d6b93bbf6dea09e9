//! `spirv-opall-lowering`: writes every spelling of all and any as one `OpAll` or `OpAny`.
//!
//! ```llvm
//! %bits = bitcast <4 x i1> %mask to i4
//! %none = icmp eq i4 %bits, 0
//! ; becomes, for Vulkan,
//! %any = call i1 @llvm.spv.any.v4i1(<4 x i1> %mask)
//! %none = xor i1 %any, true
//! ```
//!
//! For OpenCL the call is of `__spirv_Any`, which the Khronos translator reads too. Afterwards no
//! mask is cast to an integer: its other uses are computed in `i32`. A legal `llvm.spv.all` stays,
//! since the back end gives it the zero constant that its environment needs.

use crate::analysis::quantifiers::{self, Against, Chain, Test, Truth};
use crate::ir::intrinsics::{self, Native, Quantifier};
use crate::ir::{Builder, Editor, Filter, Function, Inst, Opcode, Pass, Type, Value};
use crate::rewrite::integer::masks;
use crate::rewrite::vector::expand::{lane_truth, quantify};
use crate::target::Spelling;

pub fn run(pass: &mut Pass) {
    if super::check_target(pass) && !pass.lacks(Filter::VECTORS | Filter::CALLS) {
        pass.edit_functions(|_, function| function.has_any(Filter::VECTORS | Filter::CALLS), lower);
    }
}

fn lower(editor: &Editor, function: Function) {
    let mut instructions = editor.instructions_in_order(function, Filter::VECTORS | Filter::CALLS);
    for &inst in &instructions {
        let tests: Vec<(Inst, Test)> = match inst.opcode() {
            _ if inst.is_erased() => continue,
            Opcode::Call => quantifiers::of_call(editor, inst)
                .filter(|test| !is_selectable(editor, inst, test))
                .map(|test| (inst, test))
                .into_iter()
                .collect(),
            Opcode::BitCast => quantifiers::of_comparisons_with(inst),
            Opcode::ExtractElement => quantifiers::chains_from(inst)
                .into_iter()
                .map(|chain| compare_whole(editor, chain))
                .collect(),
            _ => continue,
        };
        for (spelling, test) in tests.into_iter().filter(|(spelling, _)| !spelling.is_erased()) {
            let builder = editor.before(spelling).with_math_flags_of(spelling);
            // A call gives 1 for true. A chain gives what its lanes hold, which may be -1.
            let lanes = quantifiers::widened_mask(test.operand)
                .filter(|_| spelling.opcode() != Opcode::Call);
            let widen = lanes.map_or(Opcode::ZExt, Inst::opcode);
            editor.replace(
                spelling,
                builder.cast(widen, ask(&builder, simplify(test)), spelling.ty()),
            );
        }
    }
    instructions.retain(|&inst| !inst.is_erased());
    masks::widen(editor, &instructions);
}

/// A chain of comparisons of lanes is a test of one comparison of vectors.
fn compare_whole(editor: &Editor, Chain { last_link, test, comparison }: Chain) -> (Inst, Test) {
    let Some((predicate, against)) = comparison else { return (last_link, test) };
    let builder = editor.before(last_link);
    let other = match against {
        Against::Vector(vector) => vector,
        Against::Scalars(scalars) => builder.vector(&scalars),
    };
    let mask = builder.compare(predicate, test.operand, other);
    editor.erase_if_unused(mask);
    (last_link, Test { operand: mask, ..test })
}

fn spelling(editor: &Editor) -> Option<Spelling> {
    editor.target.spirv.map(|spirv| spirv.all_and_any)
}

/// Whether a call already becomes one instruction.
fn is_selectable(editor: &Editor, call: Inst, test: &Test) -> bool {
    let (ty, name) =
        (test.operand.ty(), call.callee().map(|callee| callee.name()).unwrap_or_default());
    let is_intrinsic =
        matches!(intrinsics::native(&name), Some(Native::SpirvAll | Native::SpirvAny));
    let is_builtin = spelling(editor) == Some(Spelling::Builtin)
        && ty.scalar().is_bool()
        && name == intrinsics::spirv_test_name(test.quantifier, ty.member_count());
    (is_intrinsic || is_builtin) && ty.lanes().is_some_and(|lanes| editor.target.vectors.has(lanes))
}

/// Looks through the conversions between a mask and integers.
fn simplify(test: Test) -> Test {
    let Some(inst) = test.operand.as_inst() else { return test };
    let is_widened_mask = quantifiers::widened_mask(*inst).is_some();
    match inst.opcode() {
        Opcode::SExt if is_widened_mask => Test { operand: inst.operand(0), ..test },
        Opcode::ZExt if is_widened_mask && test.truth != Truth::Negative => {
            Test { operand: inst.operand(0), ..test }
        }
        Opcode::Shuffle => {
            let picks_low_bits = |&(words, width): &(Value, usize)| {
                inst.shuffle_mask().iter().map(|&lane| lane as usize).eq((0..words
                    .ty()
                    .member_count()
                    as usize)
                    .map(|word| word * width))
            };
            let words = quantifiers::words_behind(inst.operand(0)).filter(picks_low_bits);
            words.map_or(test, |(operand, _)| {
                simplify(Test { operand, truth: Truth::LowBit, ..test })
            })
        }
        _ => test,
    }
}

fn ask(builder: &Builder, test: Test) -> Value {
    let (target, lanes) = (builder.editor.target, test.operand.ty().lanes().unwrap_or(1));
    let Some(width) = (2..=lanes.min(16)).rfind(|&width| target.vectors.has(width)) else {
        return quantify(builder, test);
    };
    // The last piece may overlap the one before: asking twice about a lane changes nothing.
    let pieces = (0..lanes).step_by(width).map(|start| {
        let piece = piece(builder, test.operand, start.min(lanes - width), width);
        let mask = lane_truth(builder, piece, test.truth);
        // Frozen before they are combined, or a poison lane would spoil the lane that hides it.
        if test.short_circuits { builder.freeze(mask) } else { mask }
    });
    let opcode = test.quantifier.connective();
    let mask =
        pieces.reduce(|left, right| builder.binary(opcode, left, right)).expect("there is a piece");
    let answer = call(builder, test.quantifier, mask);
    if test.is_negated { builder.not(answer) } else { answer }
}

/// Some lanes of a vector, from its parts where it has any: the back end cannot shuffle a wide mask.
fn piece(builder: &Builder, vector: Value, start: usize, width: usize) -> Value {
    let narrow = |ty: Type| ty.element().vector(width);
    match vector.as_inst().map(|inst| (inst, inst.opcode())) {
        _ if vector.ty().lanes() == Some(width) => vector,
        Some((compare, Opcode::ICmp | Opcode::FCmp))
            if !compare.operand(0).ty().scalar().is_bool() =>
        {
            builder.like(
                compare,
                narrow(compare.ty()),
                &[0, 1].map(|side| piece(builder, compare.operand(side), start, width)),
            )
        }
        Some((shuffle, Opcode::Shuffle)) => {
            let mask = shuffle.shuffle_mask();
            let picks = || mask[start..][..width].iter().map(|&lane| usize::try_from(lane).ok());
            let is_whole = |side: &usize| {
                shuffle.operand(*side).ty().lanes() == Some(width)
                    && picks().eq((side * width..).take(width).map(Some))
            };
            (0..2).find(is_whole).map_or_else(
                || builder.shuffle(shuffle.operand(0), shuffle.operand(1), picks()),
                |side| shuffle.operand(side),
            )
        }
        _ => builder.swizzle(vector, start..start + width),
    }
}

fn call(builder: &Builder, quantifier: Quantifier, mask: Value) -> Value {
    let (module, bool) = (builder.editor.module, mask.ty().element());
    if spelling(builder.editor) == Some(Spelling::Intrinsic) {
        return *builder.intrinsic(
            if quantifier == Quantifier::All { Native::SpirvAll } else { Native::SpirvAny },
            &[mask.ty()],
            bool,
            &[mask],
        );
    }
    *builder.call(
        module.declare_spir_builtin(
            &intrinsics::spirv_test_name(quantifier, mask.ty().member_count()),
            bool.function(&[mask.ty()]),
        ),
        &[mask],
    )
}
