//! Computes on integers of any width in words that the target has.
//!
//! An `i24` lives in the low bits of an `i32`, and an `i128` in two `i64`: see [`shape`]. A vector
//! has a vector for each word. The bits above a value's width are left as they fall, and cleared or
//! filled with its sign only for a use that reads them: see [`words`].
//!
//! The caller chooses the instructions. Where they meet others, a value is taken apart after its
//! definition, or put together again before its use.

mod arithmetic;
mod bit_string;
mod bools;
mod division;
mod instructions;
pub mod masks;
mod memory;
mod shape;
mod words;

pub use self::memory::is_byte_in_word;
pub use self::shape::Shape;

use self::words::{Padding, Words};
use super::formula::{Formula, Sign, Term};
use super::{expressions, operation};
use crate::analysis::legality::types_of;
use crate::ir::intrinsics::Intrinsic;
use crate::ir::{Editor, Filter, Function, Inst, Opcode, Piece, Set, Type, Value};

/// The widths of words. Narrower integers are optional features of a device.
const WORD_WIDTHS: &[u32] = &[32, 64];

/// Whether [`rewrite_function`] changes `inst`. What it leaves are calls, returns, atomic accesses
/// and structs, whose types are not its to change.
pub fn needs_rewriting(editor: &Editor, widths: &[u32], inst: Inst) -> bool {
    match inst.opcode() {
        Opcode::Call => {
            is_math(editor, inst) && types_of(inst).any(|ty| is_odd(widths, ty))
                || bools::is_in_intrinsic(editor, inst)
        }
        _ => bools::applies(inst) || instructions::applies(editor, widths, inst),
    }
}

fn is_odd(widths: &[u32], ty: Type) -> bool {
    ty.scalar().integer_bits().is_some_and(|bits| bits != 1 && !widths.contains(&bits))
}

/// Whether `inst` calls one of LLVM's own intrinsics that a formula may stand for.
pub fn is_math(editor: &Editor, inst: Inst) -> bool {
    matches!(
        editor.intrinsic(inst),
        Some(Intrinsic::LaneWise(Some(_)) | Intrinsic::Hint(_) | Intrinsic::Constrained)
    )
}

/// Leaves only `widths` and bools in a function, in three rounds that each leave simpler operations.
pub fn rewrite_function(editor: &Editor, widths: &'static [u32], function: Function) {
    let work = || {
        editor.erase_unused();
        let mut work = editor.instructions_in_order(function, Filter::integers_other_than(widths));
        work.retain(|&inst| needs_rewriting(editor, widths, inst));
        work
    };
    let users = editor.instructions_in_order(function, Filter::EXPRESSIONS);
    expressions::unfold(editor, &users, |ty| is_odd(widths, ty));
    for call in work().into_iter().filter(|inst| inst.opcode() == Opcode::Call) {
        operation::expand(editor, call);
    }
    work().into_iter().for_each(|inst| simplify(editor, inst));
    rewrite(editor, widths, &work());
}

/// Writes what has no form in words in terms of what has one, at the same width.
fn simplify(editor: &Editor, inst: Inst) {
    use Opcode::*;
    let is_wide = |ty: Type| ty.scalar().integer_bits() > Some(64);
    let (opcode, formula) = (inst.opcode(), &Formula::before(editor, inst));
    let operand = |index| formula.term(inst.operand(index));
    let sign = Sign::signed_if(matches!(opcode, SDiv | SRem | FpToSi | SiToFp));
    let result = match opcode {
        _ if bools::applies(inst) => bools::as_logic(formula),
        UDiv | SDiv if is_wide(inst.ty()) => {
            division::divide(sign, operand(0), operand(1)).quotient
        }
        URem | SRem if is_wide(inst.ty()) => {
            division::divide(sign, operand(0), operand(1)).remainder
        }
        FpToUi | FpToSi if is_wide(inst.ty()) => {
            operation::float_to_wide(sign, operand(0), formula.term(*inst).bits())
        }
        UiToFp | SiToFp if is_wide(inst.operand(0).ty()) => {
            operation::wide_to_float(sign, operand(0), inst.ty())
        }
        _ => return,
    };
    editor.replace(inst, result.value);
}

/// The instructions that `accepts` and that are joined to `seeds` by integers of `bits` bits.
pub fn connected(seeds: &[Inst], bits: u32, accepts: impl Fn(Inst) -> bool) -> Vec<Inst> {
    let joins = |value: &Value| {
        value.ty().scalar().integer_bits() == Some(bits) && is_odd(WORD_WIDTHS, value.ty())
    };
    let mut found = seeds.to_vec();
    let (mut seen, mut next): (Set<Inst>, _) = (found.iter().copied().collect(), 0);
    while let Some(&inst) = found.get(next) {
        let users = Some(*inst).filter(joins).into_iter().flat_map(Value::users);
        let neighbours = inst.operands().filter(joins).chain(users).filter_map(Value::as_inst);
        found.extend(neighbours.filter(|&other| seen.insert(other) && accepts(other)));
        next += 1;
    }
    found
}

/// Rewrites only these instructions of one function, in words of 32 and 64 bits.
pub fn rewrite_only(editor: &Editor, chosen: &[Inst]) {
    let Some(first) = chosen.first() else { return };
    let chosen: Set<Inst> = chosen.iter().copied().collect();
    let mut work =
        editor.instructions_in_order(first.function(), Filter::integers_other_than(WORD_WIDTHS));
    work.retain(|inst| chosen.contains(inst));
    rewrite(editor, WORD_WIDTHS, &work);
}

/// Each of `work` comes after those that it uses, phis aside.
fn rewrite(editor: &Editor, widths: &'static [u32], work: &[Inst]) {
    let Some(function) = work.first().map(|inst| inst.function()) else { return };
    let words = &Words::new(editor, widths);
    let mut replaced = Vec::new();
    for &inst in work.iter().filter(|&&inst| instructions::applies(editor, widths, inst)) {
        let formula = &Formula::before(editor, inst);
        match instructions::rewrite(words, formula) {
            Some((result, padding)) if words.is_odd(inst.ty()) => {
                describe(editor, inst, &result);
                words.define(*inst, &result, padding);
                replaced.push(inst);
            }
            Some((result, _)) => editor.replace(inst, result[0].value),
            None => {}
        }
    }
    let phis: Vec<Inst> = replaced.iter().filter_map(|inst| inst.as_op(Opcode::Phi)).collect();
    phis.iter().for_each(|&phi| close_phi(words, phi));
    retire(words, &replaced);
    if !phis.is_empty() {
        // A word that nobody reads can still feed itself around a loop.
        let is_pure = |inst: &Inst| {
            use Opcode::*;
            inst.opcode().is_binary()
                || inst.opcode().is_cast()
                || matches!(inst.opcode(), Phi | Select | ICmp | Freeze)
        };
        let integers = editor.instructions_in_order(function, Filter::integers_other_than(&[]));
        editor.erase_dead_cycles(&integers.into_iter().filter(is_pure).collect::<Vec<_>>());
    }
}

/// Has the name and the source variables of `inst` follow it into its words.
fn describe(editor: &Editor, inst: Inst, words: &[Term]) {
    if words.len() == 1 && words[0].value.as_inst().is_some() {
        words[0].value.take_name(*inst);
    }
    if inst.has_debug_users() && inst.ty().is_integer() {
        let piece = |((start, bits), word): ((i64, i64), &Term)| Piece {
            value: word.value,
            offset: 0,
            start: start as u64,
            bits: bits as u64,
        };
        editor.describe_as(*inst, Shape::of(inst.ty()).spans().zip(words).map(piece));
    }
}

fn close_phi(words: &Words, phi: Inst) {
    let phis: Vec<Inst> = words.held(*phi).into_iter().filter_map(Value::as_inst).collect();
    words.editor.fill_phis(phi, &phis, |builder, edge| {
        let formula = Formula::before(words.editor, builder.position());
        let incoming = words.of(&formula, phi.operand(edge), Padding::Any);
        incoming.iter().map(|word| word.value).collect::<Vec<_>>()
    });
}

/// Erases the instructions whose words are known, and rebuilds those that others still use.
fn retire(words: &Words, replaced: &[Inst]) {
    let editor = words.editor;
    let is_replaced: Set<Value> = replaced.iter().map(|inst| **inst).collect();
    for &inst in replaced {
        // Only now, so that a word which is the result of a later instruction has its name.
        for (at, word) in words.held(*inst).into_iter().enumerate() {
            word.name_after(*inst, ".w", at);
        }
        if inst.users().any(|user| !is_replaced.contains(&user)) {
            let place =
                editor.point_after(*inst).expect("an instruction without one is not chosen");
            let formula =
                &Formula::before(editor, if inst.opcode() == Opcode::Phi { place } else { inst });
            let held: Vec<Term> =
                words.held(*inst).into_iter().map(|word| formula.term(word)).collect();
            let whole = Shape::of(inst.ty()).join(&held).value;
            if whole.as_inst().is_some() {
                whole.take_name(*inst);
            }
            editor.replace_uses(*inst, whole);
        }
    }
    replaced.iter().rev().for_each(|&inst| editor.erase(inst));
}
