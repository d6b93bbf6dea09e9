//! `spirv-break-patterns`: rewrites the patterns of instructions that the back end would misread.
//!
//! ```llvm
//! %byte = trunc i64 %x to i8
//! %word = zext i8 %byte to i32
//! %carry = icmp ult i64 %sum, %a
//! ; becomes
//! %low = trunc i64 %x to i32
//! %word = and i32 %low, 255
//! %hidden = freeze i64 %sum
//! %carry = icmp ult i64 %hidden, %a
//! ```
//!
//! The back end would give the `and` operands of two widths. It would also join a sum and the test
//! of its carry into `OpIAddCarry`, which PoCL lacks; a `freeze` costs no instruction there.
//! In a kernel, a GEP through an empty array also steps by bytes, a variable that holds pointers is
//! read and indexed as integers, and a mask in a function with a loop is hidden behind a `freeze`.
//! Before SPIR-V 1.6, a `discard` gets an `if` of its own. On other targets nothing changes.

use std::iter::successors;

use crate::analysis::flow::Flow;
use crate::analysis::pointer::offset::Offset;
use crate::ir::{Compare, Editor, Filter, Function, Inst, Opcode, Pass, Set, Type, Value};
use crate::rewrite::address::arithmetic::emit;
use crate::rewrite::formula::Formula;
use crate::rewrite::repeats::{self, Simplify};
use crate::target::{Conventions, Faults};

const EXTENSIONS: Filter = Filter::of(&[Opcode::ZExt]);
const MASKS: Filter = Filter::of(&[Opcode::And, Opcode::URem, Opcode::AShr, Opcode::Trunc]);
const READS_AND_STEPS: Filter = Filter::of(&[Opcode::Load, Opcode::Gep]);

pub fn run(pass: &mut Pass) {
    let may_have =
        |pass: &Pass, fault, filter| pass.target().faults.contains(fault) && !pass.lacks(filter);
    if may_have(pass, Faults::MISJOINS_CASTS, EXTENSIONS) {
        pass.edit_functions(
            |_, function| {
                function.instructions(EXTENSIONS).any(|inst| source_to_mask(inst).is_some())
            },
            |editor, function| {
                let extensions = editor.instructions_in_order(function, EXTENSIONS);
                extensions.into_iter().for_each(|extension| mask_instead(editor, extension));
                repeats::share(editor, function, Simplify::No);
            },
        );
    }
    if pass.target().conventions.contains(Conventions::DISCARD_ENDS_BLOCK)
        && !pass.lacks(Filter::CALLS)
    {
        mend_each(pass, bare_discards, set_aside);
    }
    if may_have(pass, Faults::LACKS_EMPTY_ARRAYS, Filter::GEPS) {
        mend_each(pass, steps_through_empty_arrays, step_by_bytes);
    }
    if may_have(pass, Faults::SHRINKS_VARIABLES_OF_POINTERS, READS_AND_STEPS) {
        let misread = |_: &Editor, function: Function| {
            function
                .instructions(READS_AND_STEPS)
                .filter(|&it| takes_variable_for_pointer(it))
                .collect()
        };
        mend_each(pass, misread, use_integers);
    }
    if may_have(pass, Faults::NARROWS_LOOP_COUNTERS, MASKS) {
        let in_loops = |editor: &Editor, function| {
            if has_loop(editor, function) { bare_masks(editor, function) } else { Vec::new() }
        };
        mend_each(pass, in_loops, hide);
    }
    if may_have(pass, Faults::JOINS_SUM_AND_CARRY, Filter::of(&[Opcode::ICmp])) {
        mend_each(
            pass,
            |_, function| carry_tests(function),
            |editor, (test, side)| {
                editor.set_operand(*test, side, editor.before(test).opaque(test.operand(side)));
            },
        );
    }
}

fn mend_each<Site>(
    pass: &mut Pass,
    find: fn(&Editor, Function) -> Vec<Site>,
    mend: fn(&Editor, Site),
) {
    pass.edit_functions(
        |editor, function| !find(editor, function).is_empty(),
        |editor, function| find(editor, function).into_iter().for_each(|site| mend(editor, site)),
    );
}

/// The back end drops the instruction after a `discard`, which it takes for the end of a plain `if`.
fn bare_discards(editor: &Editor, function: Function) -> Vec<Inst> {
    let Some(discard) = editor.module.function("llvm.spv.discard") else { return Vec::new() };
    let ends_plain_if = |call: Inst| {
        let (block, branch) = (call.block(), call.next()?.as_op(Opcode::Br)?);
        let (after, test) = (block.successors().next()?, block.single_predecessor()?);
        let is_skipped =
            test.terminator().opcode() == Opcode::Br && test.successors().any(|it| it == after);
        Some(branch.operand_count() == 1 && is_skipped && after.first().opcode() != Opcode::Phi)
    };
    let calls = function.instructions(Filter::CALLS).filter(|call| call.callee() == Some(discard));
    calls
        .filter(|&call| call.opcode() == Opcode::Call && ends_plain_if(call) != Some(true))
        .collect()
}

fn set_aside(editor: &Editor, discard: Inst) {
    let builder = editor.before(discard);
    builder.when(builder.opaque(builder.bool(true)), || {
        builder.copy_of(discard);
        None
    });
    editor.erase(discard);
}

fn steps_through_empty_arrays(editor: &Editor, function: Function) -> Vec<Inst> {
    let is_misfit = |gep: &Inst| {
        let source = gep.gep_source();
        source.is_aggregate()
            && editor.facts(source).has_empty_array
            && Offset::of_gep(editor, **gep).is_some()
    };
    function.instructions(Filter::GEPS).filter(is_misfit).collect()
}

fn step_by_bytes(editor: &Editor, gep: Inst) {
    let offset = Offset::of_gep(editor, *gep).expect("the GEP was chosen for having one");
    let (builder, index_type) =
        (editor.before(gep), editor.module.int(editor.layout.index_bits(gep.ty())));
    let bytes = emit(&builder, &offset, index_type);
    editor.replace(
        gep,
        builder.gep(editor.module.int(8), gep.operand(0), &[bytes], gep.gep_in_bounds()),
    );
}

fn has_loop(editor: &Editor, function: Function) -> bool {
    function.blocks().nth(1).is_some() && {
        let graph = Flow::of(editor, function).graph;
        (0..graph.len()).any(|node| graph.successors[node].iter().any(|&to| to <= node))
    }
}

/// What LLVM's scalar evolution reads as a cast to a width that the target lacks: `x & 3` is an `i2` to it.
fn bare_masks(editor: &Editor, function: Function) -> Vec<Inst> {
    let is_whole_word = |mask: u64| {
        mask.count_ones() == mask.trailing_ones()
            && mask > 1
            && editor.target.has_integer(mask.count_ones())
    };
    let is_mask =
        |inst: &Inst| match (inst.opcode(), inst.operands().nth(1).and_then(Value::as_unsigned)) {
            (Opcode::And, Some(mask)) => !is_whole_word(mask),
            (Opcode::URem, Some(divisor)) => {
                divisor.is_power_of_two() && !is_whole_word(divisor - 1)
            }
            (Opcode::AShr, Some(_)) => {
                matches!(inst.operand(0).operator(), Some(Opcode::Shl | Opcode::Add))
            }
            (Opcode::Trunc, _) => inst.ty().is_bool(),
            _ => false,
        };
    let is_bare = |inst: &Inst| inst.users().any(|user| user.operator() != Some(Opcode::Freeze));
    function.instructions(MASKS).filter(is_mask).filter(is_bare).collect()
}

fn hide(editor: &Editor, mask: Inst) {
    let hidden = editor.before(mask.next().expect("a mask ends no block")).opaque(*mask);
    editor.replace_uses(*mask, hidden);
    hidden.redirect_operand(0, *mask);
}

/// Whether `inst` reads a pointer straight from a struct or an array, or steps through it by pointers.
/// The back end then forgets the type of the variable, and declares it as whatever its next user wants.
fn takes_variable_for_pointer(inst: Inst) -> bool {
    let base = inst.operand(0);
    let seen = if inst.opcode() == Opcode::Gep { inst.gep_source() } else { inst.ty() };
    seen.innermost_element().0.is_pointer()
        && inst.ty().is_pointer()
        && (base.as_variable().is_some() || base.as_op(Opcode::Alloca).is_some())
        && base.stored_type().is_aggregate()
}

/// Has it read or step by integers of the same size.
fn use_integers(editor: &Editor, inst: Inst) {
    fn as_integers(editor: &Editor, ty: Type) -> Type {
        match ty.is_array() {
            true => as_integers(editor, ty.element()).array(ty.member_count()),
            false => editor.module.int(editor.layout.bits(ty) as u32),
        }
    }
    let (builder, base) = (editor.before(inst), inst.operand(0));
    let new = match inst.as_access() {
        Some(load) => {
            let address = builder.load_like(load, as_integers(editor, inst.ty()), base);
            builder.cast(Opcode::IntToPtr, *address, inst.ty())
        }
        None => {
            let (source, indices) =
                (as_integers(editor, inst.gep_source()), Vec::from_iter(inst.operands().skip(1)));
            builder.gep(source, base, &indices, inst.gep_in_bounds())
        }
    };
    editor.replace(inst, new);
}

/// What was truncated to give the operand of a `zext`, unless that has the type of the result.
fn source_to_mask(extension: Inst) -> Option<Value> {
    // The back end looks through a bitcast that does nothing.
    let uncast = |value: &Value| {
        Some(value.as_op(Opcode::BitCast)?.operand(0)).filter(|it| it.ty() == value.ty())
    };
    let source = |value: &Value| {
        Some(successors(Some(*value), uncast).last()?.as_op(Opcode::Trunc)?.operand(0))
    };
    let first = source(&extension.operand(0)).filter(|first| first.ty() != extension.ty());
    successors(first, source).last()
}

fn mask_instead(editor: &Editor, extension: Inst) {
    if let Some(source) = source_to_mask(extension) {
        let formula = Formula::before(editor, extension);
        let [result, narrow] = [*extension, extension.operand(0)].map(|value| formula.term(value));
        let masked = formula.term(source).with_bits(result.bits()) & result.low_bits(narrow.bits());
        editor.replace(extension, masked.value);
    }
}

/// Each comparison that the back end would take for a carry, and the operand that gives it away.
fn carry_tests(function: Function) -> Vec<(Inst, usize)> {
    let (tests, sums): (Vec<Inst>, Vec<Inst>) = function
        .instructions(Filter::of(&[Opcode::ICmp, Opcode::Add]))
        .filter(|inst| inst.ty().is_integer())
        .partition(|inst| inst.opcode() == Opcode::ICmp);
    let steps: Set<(Value, i64)> =
        sums.iter().filter_map(|sum| Some((sum.operand(0), sum.operand(1).as_signed()?))).collect();
    let is_sum_with = |value: Value, is_term: &dyn Fn(Value) -> bool| {
        value.as_op(Opcode::Add).is_some_and(|sum| sum.operands().any(is_term))
    };
    let side_to_hide = |test: Inst| {
        let [x, y] = [0, 1].map(|side| test.operand(side));
        match (test.predicate()?, y.as_signed()) {
            (Compare::ULT, _) => is_sum_with(x, &|term| term == y).then_some(0),
            (Compare::UGT, _) => is_sum_with(y, &|term| term == x).then_some(1),
            // `x + 1` wraps if it is 0, which is if `x` is -1, and `x + -1` unless `x` is 0.
            (Compare::EQ, Some(0)) => {
                is_sum_with(x, &|term| term.as_signed() == Some(1)).then_some(0)
            }
            (Compare::EQ, Some(-1)) => steps.contains(&(x, 1)).then_some(0),
            (Compare::NE, Some(0)) => steps.contains(&(x, -1)).then_some(0),
            _ => None,
        }
    };
    tests.into_iter().filter_map(|test| Some((test, side_to_hide(test)?))).collect()
}
