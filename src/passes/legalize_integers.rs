//! `legalize-integers`: leaves only the integer widths that the target has.
//!
//! ```llvm
//! %sum = add i24 %a, %b
//! %less = icmp ult i24 %sum, 1000
//! ; becomes
//! %sum = add i32 %a, %b
//! %low = and i32 %sum, 16777215
//! %less = icmp ult i32 %low, 1000
//! ```
//!
//! Afterwards instructions, internal signatures and, where addresses are numbers, storage have only
//! those widths. Bools have only logic, and memory is accessed by 8, 16, 32 or 64 bits.
//!
//! A target without `i8` keeps `zext (load i8) to i32` and `store (trunc i32 to i8)`, and one with
//! typed addresses keeps the types of its storage: both are for `legalize-addressing`. There a
//! variable that is one bool stays a bool. A target's own intrinsics keep their types too.

use crate::analysis::boundaries::known_calls;
use crate::analysis::expressions::computes_on;
use crate::analysis::legality::{self, types_of};
use crate::analysis::split_rules::SplitRules;
use crate::ir::{
    Editor, Filter, Function, Inst, Map, Opcode, Outcome, Pass, Refusal, Type, Value, intrinsics,
};
use crate::rewrite::aggregates::{self, Scope};
use crate::rewrite::integer;
use crate::rewrite::layout::{self, Shapes, Style, Survey};
use crate::rewrite::signatures::{self, Unwanted};
use crate::target::Addressing;

/// A product takes code that grows with the square of the width.
const MAX_BITS: u32 = 4096;

pub fn run(pass: &mut Pass) {
    let Some(widths) = pass.target().integers else { return };
    if pass.lacks(candidates(widths) | Filter::EXPRESSIONS) {
        return;
    }

    let is_needed = |editor: &Editor| {
        let needs = |function| {
            odd_in_signature(editor, function).is_some() || has_work(editor, widths, function)
        };
        editor.module.definitions().into_iter().any(needs)
    };
    if pass.holds(is_needed) {
        pass.edit(check_signatures);
        signatures::spread(pass, Unwanted::OddIntegers);
        aggregates::split(pass, Scope::OddIntegers);
        pass.rewrite_functions(
            |editor, function| has_work(editor, widths, function),
            |editor, function| rewrite(editor, widths, function),
        );
    }
    pass.rewrite(retype_storage);
}

fn retype_storage(editor: &Editor) -> Outcome {
    let mut shapes = Shapes::new(editor, Style::Integers, SplitRules::default());
    if editor.target.addressing == Addressing::Physical {
        return Survey::of(&shapes)?.retype(&mut shapes);
    }
    // The rest is for `legalize-addressing`, which can read an initializer only by whole bytes.
    for variable in editor.module.variables().collect::<Vec<_>>() {
        let has_data = variable.initializer().is_some_and(|it| !it.is_zero() && !it.is_undefined());
        if has_data
            && !variable.stored_type().is_bool()
            && shapes.check(variable.stored_type(), *variable)?
        {
            editor.supersede(*variable, layout::retyped(&mut shapes, Style::Integers, *variable)?);
        }
    }
    Ok(())
}

fn odd_in_signature(editor: &Editor, function: Function) -> Option<Type> {
    function.signature_types().find(|&ty| editor.facts(ty).has_odd_integer)
}

fn check_signatures(editor: &Editor) {
    for function in editor.module.definitions() {
        if let Some(ty) =
            odd_in_signature(editor, function).filter(|_| known_calls(function).is_none())
        {
            editor.error(no_form(*function, ty, "a signature that others can see"));
        }
    }
}

fn no_form(site: Value, ty: Type, place: &str) -> Refusal {
    Refusal::new(
        site,
        format!("the target has no {ty}, and it is in {place}; use a type of 32 or 64 bits"),
    )
}

fn has_work(editor: &Editor, widths: &[u32], function: Function) -> bool {
    let (mut known, is_odd) = (Map::default(), |ty| editor.facts(ty).has_odd_integer);
    let mut is_odd_expression =
        |operand: Value| operand.is_compound_constant() && computes_on(operand, is_odd, &mut known);
    function.instructions(candidates(widths) | Filter::EXPRESSIONS).any(|inst| {
        match legality::odd_integer(editor, inst) {
            Some(_) => !may_stay(editor, inst),
            None => {
                integer::needs_rewriting(editor, widths, inst)
                    || inst.operands().any(&mut is_odd_expression)
            }
        }
    })
}

fn candidates(widths: &[u32]) -> Filter {
    Filter::integers_other_than(widths) | Filter::AGGREGATES
}

/// Whether an instruction may keep a width that the target lacks: a byte access, a call of the
/// target's own intrinsic, or the `zext` or `trunc` beside one of those.
fn may_stay(editor: &Editor, inst: Inst) -> bool {
    let is_legal = |ty: Type| !editor.facts(ty).has_odd_integer && !ty.scalar().is_bool();
    let is_asked = |value: Value| {
        matches!(
            value.operator(),
            Some(Opcode::Call | Opcode::ExtractValue | Opcode::Load | Opcode::Store)
        )
    };
    match (inst.opcode(), inst.as_access()) {
        (_, Some(access)) => !access.is_atomic() && integer::is_byte_in_word(access),
        (Opcode::ZExt, _) => is_legal(inst.ty()) && is_asked(inst.operand(0)),
        (Opcode::Trunc, _) => {
            is_legal(inst.operand(0).ty()) && inst.is_used() && inst.users().all(is_asked)
        }
        (Opcode::ExtractValue, _) => inst.operand(0).as_op(Opcode::Call).is_some(),
        (Opcode::Call, _) => {
            inst.callee().is_some_and(|callee| intrinsics::is_operation(&callee.name()))
                && !integer::is_math(editor, inst)
                && types_of(inst).all(|ty| ty.scalar().integer_bits() <= Some(64))
        }
        _ => false,
    }
}

fn rewrite(editor: &Editor, widths: &'static [u32], function: Function) -> Outcome {
    for inst in function.instructions(candidates(widths)) {
        if let Some(ty) = types_of(inst).find(|ty| ty.scalar().integer_bits() > Some(MAX_BITS)) {
            return Err(Refusal::new(*inst, format!("{ty} has more than {MAX_BITS} bits")));
        }
    }
    // Inlining leaves structs that nothing reads, and they would keep their members whole.
    function.instructions(Filter::AGGREGATES).for_each(|inst| editor.erase_if_unused(*inst));
    integer::rewrite_function(editor, widths, function);
    editor.erase_unused();
    for inst in function.instructions(candidates(widths)).filter(|&inst| !may_stay(editor, inst)) {
        let place = match inst.as_access() {
            Some(access) if access.is_atomic() => "an atomic access",
            _ if inst.opcode().is_call() => "a call whose types cannot change",
            _ if inst.matches(Filter::AGGREGATES) => "a struct or an array that stays whole",
            // It only takes a value to or from one of the others.
            _ => continue,
        };
        legality::odd_integer(editor, inst)
            .into_iter()
            .for_each(|ty| editor.error(no_form(*inst, ty, place)));
    }
    Ok(())
}
