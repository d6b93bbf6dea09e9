//! The meaning of expressions and places, in one thread.

use itertools::{Itertools, izip};

use super::memory::{Addresses, Memory, Thread};
use crate::generate::gpu::syntax::{Builtin, Expr, Operator, Place, Step};
use crate::generate::gpu::types::{Cell, Scalar, Type};

impl Memory {
    pub fn locate(&mut self, thread: Thread, place: &Place) -> Addresses {
        let (mut addresses, mut ty) =
            (self.find(thread, &place.variable), place.variable.ty.clone());
        for step in &place.steps {
            let inner = step.apply(&ty);
            let member = |index: usize| {
                let members = ty.members();
                assert!(index < members.len(), "an index is out of range");
                let start: usize = members[..index].iter().map(Type::cells).sum();
                addresses[start..][..inner.cells()].to_vec()
            };
            addresses = match step {
                Step::Index(index) => member(self.scalar(thread, index) as usize),
                Step::Field(field) => member(*field),
                Step::Swizzle(lanes) => lanes.iter().map(|&lane| addresses[lane]).collect(),
            };
            ty = inner;
        }
        addresses
    }

    pub fn scalar(&mut self, thread: Thread, expr: &Expr) -> Cell {
        self.value(thread, expr)[0]
    }

    /// Also evaluates what a condition rules out, which is just as well defined.
    pub fn value(&mut self, thread: Thread, expr: &Expr) -> Vec<Cell> {
        let mut values =
            |exprs: &[Expr]| exprs.iter().map(|it| self.value(thread, it)).collect_vec();
        match expr {
            Expr::Literal(vector, number) => vec![*number; vector.lanes],
            Expr::Read(place) => {
                let addresses = self.locate(thread, place);
                self.read(thread, &addresses)
            }
            Expr::Compose(_, members) => values(members).concat(),
            Expr::Convert(to, from) => {
                let lanes = self.value(thread, from).into_iter().cycle().take(to.lanes);
                lanes.map(|lane| to.scalar.convert(lane)).collect()
            }
            Expr::Binary(operator, operands) => {
                let (scalar, operands) = (expr.ty().scalars()[0], values(&operands[..]));
                let lanes = izip!(&operands[0], &operands[1]);
                lanes.map(|(&left, &right)| binary(*operator, scalar, left, right)).collect()
            }
            Expr::Builtin(function, arguments) => {
                builtin(*function, arguments[0].vector().scalar, &values(arguments))
            }
            Expr::Choose(operands) => {
                let operands = values(&operands[..]);
                let lanes = izip!(operands[0].iter().cycle(), &operands[1], &operands[2]);
                lanes.map(|(&test, &yes, &no)| if test != 0 { yes } else { no }).collect()
            }
            Expr::Idiom(idiom, operands) => {
                let operands = values(&operands[..]).concat();
                vec![(idiom.meaning)(operands[0] as u32, operands[1] as u32).into()]
            }
        }
    }
}

fn binary(operator: Operator, result: Scalar, left: Cell, right: Cell) -> Cell {
    let exact = match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left.wrapping_mul(right),
        Operator::Divide => left / right,
        Operator::Remainder => left % right,
        Operator::And | Operator::Both => left & right,
        Operator::Or | Operator::Either => left | right,
        Operator::Xor => left ^ right,
        Operator::ShiftLeft => left << right,
        Operator::ShiftRight => left >> right,
        Operator::Less => (left < right).into(),
        Operator::AtLeast => (left >= right).into(),
        Operator::Equal => (left == right).into(),
        Operator::Unequal => (left != right).into(),
    };
    let wrapped = result.convert(exact);
    assert!(
        wrapped == exact || matches!(result, Scalar::Unsigned(_)),
        "a signed integer overflows"
    );
    wrapped
}

fn builtin(function: Builtin, scalar: Scalar, arguments: &[Vec<Cell>]) -> Vec<Cell> {
    let mut lanes = arguments[0].iter().copied();
    let reverse = |lane| (lane as u64).reverse_bits() >> (u64::BITS - scalar.bits());
    match function {
        Builtin::Min => lanes.zip(&arguments[1]).map(|(left, &right)| left.min(right)).collect(),
        Builtin::Max => lanes.zip(&arguments[1]).map(|(left, &right)| left.max(right)).collect(),
        Builtin::CountBits => lanes.map(|lane| lane.count_ones().into()).collect(),
        Builtin::ReverseBits => lanes.map(|lane| reverse(lane).into()).collect(),
        Builtin::Any => vec![lanes.any(|lane| lane != 0).into()],
        Builtin::All => vec![lanes.all(|lane| lane != 0).into()],
    }
}
