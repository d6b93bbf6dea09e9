//! `spirv-hide-carries`: keeps a sum apart from the test of whether it wrapped.
//!
//! ```llvm
//! %sum = add i64 %a, %b
//! %carry = icmp ult i64 %sum, %a
//! ; becomes
//! %sum = add i64 %a, %b
//! %hidden = freeze i64 %sum
//! %carry = icmp ult i64 %hidden, %a
//! ```
//!
//! The back end would join the two into `OpIAddCarry`, which PoCL lacks. A `freeze` costs no
//! instruction there. On other targets nothing changes.

use crate::ir::{Compare, Filter, Function, Inst, Opcode, Pass, Set, Value};
use crate::target::Faults;

pub fn run(pass: &mut Pass) {
    if pass.target().faults.contains(Faults::JOINS_SUM_AND_CARRY)
        && !pass.lacks(Filter::of(&[Opcode::ICmp]))
    {
        pass.rewrite_functions(
            |_, function| !carry_tests(function).is_empty(),
            |editor, function| {
                for (test, side) in carry_tests(function) {
                    editor.set_operand(*test, side, editor.before(test).opaque(test.operand(side)));
                }
                Ok(())
            },
        );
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
