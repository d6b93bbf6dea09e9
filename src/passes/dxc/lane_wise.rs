//! Applies a function to scalars, vectors and matrices alike.
//!
//! On vectors it is built once, as vector instructions, so that the scalarizer can leave out the
//! lanes that nobody uses and SPIR-V can keep them whole. On matrices it is built for each element.

use super::Fault;
use super::call::{Call, Kind, Lowered, Shape, lanes, undefined_for};
use super::number::is_true;
use crate::ir::Value;
use crate::rewrite::formula::Term;
use crate::rewrite::vector::expand::Expansion;

pub type Unary = fn(Term) -> Term;
pub type Binary = for<'f> fn(Term<'f>, Term<'f>) -> Term<'f>;
pub type Ternary = for<'f> fn(Term<'f>, Term<'f>, Term<'f>) -> Term<'f>;
pub type TwoResults = fn(Term) -> [Term; 2];

#[derive(Clone, Copy)]
pub enum Function {
    Unary(Unary),
    Binary(Binary),
    Ternary(Ternary),
}

pub fn apply(call: Call, kind: Kind, function: Function) -> Lowered {
    match function {
        Function::Unary(function) => map(call, alike(call.operands()?, kind)?, |[x]| function(x)),
        Function::Binary(function) => {
            map(call, alike(call.operands()?, kind)?, |[x, y]| function(x, y))
        }
        Function::Ternary(function) => {
            map(call, alike(call.operands()?, kind)?, |[x, y, z]| function(x, y, z))
        }
    }
}

/// One condition may stand for all elements.
pub fn select(call: Call) -> Lowered {
    let [condition, then, otherwise] = call.operands()?;
    let (tests, choices) = (Shape::of(condition.ty())?, Shape::of(then.ty())?);
    alike([then, otherwise], Kind::Any)?;
    if Kind::Any.includes(condition.ty()) {
        let condition = is_true(call.term(condition));
        map(call, [then, otherwise], |[then, otherwise]| condition.select(then, otherwise))
    } else if tests.matrix == choices.matrix && condition.ty().lanes() == then.ty().lanes() {
        map(call, [condition, then, otherwise], |[test, x, y]| is_true(test).select(x, y))
    } else {
        Err(undefined_for(condition.ty()))
    }
}

/// The last result goes to the last operand, and the first is returned unless it has a pointer too.
pub fn two_results(call: Call, kind: Kind, function: TwoResults) -> Lowered {
    let (operand, first_pointer, second_pointer) = match call.operands() {
        Ok([operand, first, second]) => (operand, Some(first), second),
        Err(_) => call.operands().map(|[operand, second]| (operand, None, second))?,
    };
    Shape::of_kind(operand.ty(), kind)?;
    let (first, second): (Vec<_>, Vec<_>) =
        call.terms(operand).into_iter().map(|element| function(element).into()).unzip();
    first_pointer.map_or(Ok(()), |pointer| call.output(pointer, &first))?;
    call.output(second_pointer, &second)?;
    if first_pointer.is_some() { Ok(Expansion::Nothing) } else { lanes(first) }
}

/// The operands, if they all have one type, of this kind.
pub fn alike<const N: usize>(operands: [Value; N], kind: Kind) -> Result<[Value; N], Fault> {
    let ty = operands[0].ty();
    Shape::of_kind(ty, kind)?;
    // Matrices of `int` and of `uint` are types of different names that hold the same.
    let body = |value: &Value| value.ty().parts().first().copied().unwrap_or(value.ty());
    match operands.iter().find(|it| Shape::of(it.ty()).is_err() || body(it) != body(&operands[0])) {
        Some(other) => Err(format!("it mixes {ty} and {}", other.ty())),
        None => Ok(operands),
    }
}

/// The operands have as many elements each.
fn map<'f, const N: usize>(
    call: Call<'f>,
    operands: [Value; N],
    function: impl Fn([Term<'f>; N]) -> Term<'f>,
) -> Lowered {
    if !operands[0].ty().is_aggregate() {
        return Ok(Expansion::Value(function(operands.map(|operand| call.term(operand))).value));
    }
    let elements = operands.map(|operand| call.terms(operand));
    lanes((0..elements[0].len()).map(|at| function(elements.each_ref().map(|all| all[at]))))
}
