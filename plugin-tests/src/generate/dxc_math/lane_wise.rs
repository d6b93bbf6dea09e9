//! The operations that treat each element by itself, on matrices and on vectors or scalars.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::super::types::{BOOL, I32, Type};
use super::{Data, Form, Shader, floats, integers, op};

type Operation = (&'static str, usize);
/// The numbers to try, in eighths.
type Range = RangeInclusive<i64>;

const ANY: Range = -24..=24;
const POSITIVE: Range = 1..=24;
const UNIT: Range = -8..=8;

const fn binop(opcode: usize) -> Operation {
    ("binop", opcode)
}

const fn unop(opcode: usize) -> Operation {
    ("unop", opcode)
}

type FloatFunction = (Operation, &'static [Range], fn(&[f64]) -> f64);

#[rustfmt::skip]
fn float_functions() -> Vec<FloatFunction> {
    vec![
        (op(103), &[ANY], |x| x[0].abs()),
        (op(118), &[ANY], |x| x[0].ceil()),
        (op(119), &[ANY, -8..=0, 0..=8], |x| x[0].clamp(x[1], x[2])),
        (op(121), &[ANY], |x| x[0].cos()),
        (op(131), &[ANY], |x| x[0].to_degrees()),
        (op(139), &[ANY], |x| x[0].exp()),
        (op(140), &[ANY], |x| x[0].exp2()),
        (op(146), &[ANY], |x| x[0].floor()),
        (op(147), &[ANY, ANY, ANY], |x| x[0] * x[1] + x[2]),
        (op(148), &[ANY, POSITIVE], |x| x[0] % x[1]),
        (op(148), &[ANY, -24..=-1], |x| x[0] % x[1]),
        (op(149), &[ANY], |x| x[0].rem_euclid(1.0)),
        (op(155), &[ANY, ANY], |x| x[0] * 2f64.powf(x[1])),
        (op(157), &[ANY, ANY, UNIT], |x| x[0] * (1.0 - x[2]) + x[1] * x[2]),
        (op(159), &[POSITIVE], |x| x[0].ln()),
        (op(160), &[POSITIVE], |x| x[0].log10()),
        (op(161), &[POSITIVE], |x| x[0].log2()),
        (op(162), &[ANY, ANY, ANY], |x| x[0] * x[1] + x[2]),
        (op(163), &[ANY, ANY], |x| x[0].max(x[1])),
        (op(164), &[ANY, ANY], |x| x[0].min(x[1])),
        (op(174), &[POSITIVE, ANY], |x| x[0].powf(x[1])),
        (op(176), &[-999..=999], |x| x[0].to_radians()),
        (op(177), &[POSITIVE], |x| x[0].recip()),
        (op(181), &[ANY], |x| x[0].round_ties_even()),
        (op(182), &[POSITIVE], |x| x[0].powf(-0.5)),
        (op(183), &[-4..=12], |x| x[0].clamp(0.0, 1.0)),
        (op(186), &[ANY], |x| x[0].sin()),
        (op(189), &[-8..=0, 1..=8, UNIT], |x| {
            let t = ((x[2] - x[0]) / (x[1] - x[0])).clamp(0.0, 1.0);
            3.0 * t.powi(2) - 2.0 * t.powi(3)
        }),
        (op(191), &[POSITIVE], |x| x[0].sqrt()),
        (op(192), &[-2..=2, -2..=2], |x| f64::from(x[1] >= x[0])),
        (op(216), &[ANY], |x| x[0].trunc()),
        (unop(1), &[ANY], |x| x[0] + 1.0),
        (unop(2), &[ANY], |x| x[0] - 1.0),
        (unop(3), &[ANY], |x| x[0] + 1.0),
        (unop(4), &[ANY], |x| x[0] - 1.0),
        (unop(5), &[ANY], |x| x[0]),
        (unop(6), &[ANY], |x| -x[0]),
        (binop(1), &[ANY, ANY], |x| x[0] * x[1]),
        (binop(2), &[ANY, POSITIVE], |x| x[0] / x[1]),
        (binop(3), &[ANY, POSITIVE], |x| x[0] % x[1]),
        (binop(4), &[ANY, ANY], |x| x[0] + x[1]),
        (binop(5), &[ANY, ANY], |x| x[0] - x[1]),
    ]
}

/// Those that need an intrinsic which LLVM 18 cannot run.
#[rustfmt::skip]
fn newer_float_functions() -> Vec<FloatFunction> {
    vec![
        (op(104), &[UNIT], |x| x[0].acos()),
        (op(111), &[UNIT], |x| x[0].asin()),
        (op(116), &[ANY], |x| x[0].atan()),
        (op(117), &[1..=4, -4..=4], |x| x[0].atan2(x[1])),
        (op(117), &[-4..=-1, -4..=4], |x| x[0].atan2(x[1])),
        (op(122), &[ANY], |x| x[0].cosh()),
        (op(188), &[ANY], |x| x[0].sinh()),
        (op(193), &[UNIT], |x| x[0].tan()),
        (op(194), &[ANY], |x| x[0].tanh()),
    ]
}

/// The same for floats and for integers.
type Predicate = (Operation, usize, fn(&[f64]) -> bool);

#[rustfmt::skip]
fn predicates() -> Vec<Predicate> {
    vec![
        (binop(8), 2, |x| x[0] < x[1]),
        (binop(9), 2, |x| x[0] > x[1]),
        (binop(10), 2, |x| x[0] <= x[1]),
        (binop(11), 2, |x| x[0] >= x[1]),
        (binop(12), 2, |x| x[0] == x[1]),
        (binop(13), 2, |x| x[0] != x[1]),
        (binop(17), 2, |x| x[0] != 0.0 && x[1] != 0.0),
        (binop(18), 2, |x| x[0] != 0.0 || x[1] != 0.0),
        (unop(8), 1, |x| x[0] == 0.0),
        (op(106), 2, |x| x[0] != 0.0 && x[1] != 0.0),
        (op(169), 2, |x| x[0] != 0.0 || x[1] != 0.0),
    ]
}

/// The operands of an integer function, read in both ways.
struct Operands {
    s: Vec<i128>,
    u: Vec<i128>,
    bits: i128,
}

/// The width of a result.
#[derive(Clone, Copy)]
enum Gives {
    Same,
    Word,
    Bool,
}

type IntegerFunction = (Operation, usize, Gives, fn(&Operands) -> i128);

/// The position of the highest bit that is set, or -1.
fn highest(number: i128) -> i128 {
    number.checked_ilog2().map_or(-1, i128::from)
}

#[rustfmt::skip]
fn integer_functions() -> Vec<IntegerFunction> {
    use Gives::*;
    vec![
        (op(103), 1, Same, |x| x.s[0].abs()),
        (op(119), 3, Same, |x| x.s[0].max(x.s[1]).min(x.s[2])),
        (op(123), 1, Word, |x| x.u[0].count_ones().into()),
        (op(144), 1, Word, |x| highest(if x.s[0] < 0 { !x.s[0] } else { x.s[0] })),
        (op(145), 1, Word, |x| highest(x.u[0] & -x.u[0])),
        (op(162), 3, Same, |x| x.s[0] * x.s[1] + x.s[2]),
        (op(163), 2, Same, |x| x.s[0].max(x.s[1])),
        (op(164), 2, Same, |x| x.s[0].min(x.s[1])),
        (op(180), 1, Same, |x| x.u[0].reverse_bits() >> (128 - x.bits)),
        (op(185), 1, Word, |x| x.s[0].signum()),
        (op(347), 1, Same, |x| x.u[0]),
        (op(348), 3, Same, |x| x.u[0].max(x.u[1]).min(x.u[2])),
        (op(350), 1, Word, |x| highest(x.u[0])),
        (op(351), 3, Same, |x| x.u[0].wrapping_mul(x.u[1]).wrapping_add(x.u[2])),
        (op(352), 2, Same, |x| x.u[0].max(x.u[1])),
        (op(353), 2, Same, |x| x.u[0].min(x.u[1])),
        (op(355), 1, Word, |x| x.u[0].signum()),
        (unop(1), 1, Same, |x| x.s[0] + 1),
        (unop(2), 1, Same, |x| x.s[0] - 1),
        (unop(6), 1, Same, |x| -x.s[0]),
        (unop(7), 1, Same, |x| !x.s[0]),
        (binop(1), 2, Same, |x| x.s[0] * x.s[1]),
        (binop(2), 2, Same, |x| x.s[0] / x.s[1]),
        (binop(3), 2, Same, |x| x.s[0] % x.s[1]),
        (binop(4), 2, Same, |x| x.s[0] + x.s[1]),
        (binop(5), 2, Same, |x| x.s[0] - x.s[1]),
        (binop(6), 2, Same, |x| x.s[0] << (x.u[1] % x.bits)),
        (binop(7), 2, Same, |x| x.s[0] >> (x.u[1] % x.bits)),
        (binop(14), 2, Same, |x| x.s[0] & x.s[1]),
        (binop(15), 2, Same, |x| x.s[0] ^ x.s[1]),
        (binop(16), 2, Same, |x| x.s[0] | x.s[1]),
        (binop(19), 2, Same, |x| x.u[0] / x.u[1]),
        (binop(20), 2, Same, |x| x.u[0] % x.u[1]),
        (binop(21), 2, Same, |x| x.u[0] >> (x.u[1] % x.bits)),
        (binop(22), 2, Bool, |x| (x.u[0] < x.u[1]).into()),
        (binop(23), 2, Bool, |x| (x.u[0] > x.u[1]).into()),
        (binop(24), 2, Bool, |x| (x.u[0] <= x.u[1]).into()),
        (binop(25), 2, Bool, |x| (x.u[0] >= x.u[1]).into()),
    ]
}

const DIVISIONS: [Operation; 4] = [binop(2), binop(3), binop(19), binop(20)];

/// Applies `function` to the first number of each list, then to the second, and so on.
fn across<T: Copy, R>(lists: &[Vec<T>], function: impl Fn(&[T]) -> R) -> Vec<R> {
    (0..lists[0].len())
        .map(|at| function(&lists.iter().map(|list| list[at]).collect_vec()))
        .collect()
}

impl Shader {
    pub(super) fn lane_wise(&mut self, llvm: u32) {
        let newer = newer_float_functions().into_iter().filter(|_| llvm >= 19);
        for function in float_functions().into_iter().chain(newer) {
            self.forms(function.0).into_iter().for_each(|form| self.float_function(function, form));
        }
        for function in integer_functions() {
            self.forms(function.0)
                .into_iter()
                .for_each(|form| self.integer_function(function, form));
        }
        for predicate in predicates() {
            self.forms(predicate.0).into_iter().for_each(|form| self.predicate(predicate, form));
        }
        for form in self.forms(op(0)) {
            self.selects(form);
            self.signs_and_classes(form);
            self.two_results(form);
        }
    }

    /// Operators are calls only on matrices.
    pub(super) fn forms(&mut self, operation: Operation) -> Vec<Form> {
        let other =
            self.w.pick(&[Form::Scalar, Form::Vector(self.columns), Form::Vector(self.rows)]);
        [self.matrix()].into_iter().chain((operation.0 == op(0).0).then_some(other)).collect()
    }

    fn float_function(&mut self, (operation, ranges, model): FloatFunction, form: Form) {
        let lists =
            ranges.iter().map(|range| self.eighths(form.count(), range.clone())).collect_vec();
        let operands = lists.iter().map(|list| floats(form, &self.float, list)).collect_vec();
        self.check(operation, &operands, &floats(form, &self.float, &across(&lists, model)));
    }

    fn integer_function(&mut self, (operation, arity, gives, model): IntegerFunction, form: Form) {
        let (ty, bits) = (self.integer.clone(), self.integer.bits());
        let mut lists = (0..arity).map(|_| self.bit_patterns(form.count(), bits)).collect_vec();
        if DIVISIONS.contains(&operation) {
            lists[1].iter_mut().filter(|divisor| matches!(divisor, 0 | -1)).for_each(|it| *it = -7);
        }
        let results = across(&lists, |numbers| {
            let s = numbers.iter().map(|&number| i128::from(number)).collect_vec();
            let u = s.iter().map(|number| number & ((1 << bits) - 1)).collect();
            model(&Operands { s, u, bits: bits as i128 }) as i64
        });
        let result = match gives {
            Gives::Same => &ty,
            Gives::Word => &I32,
            Gives::Bool => &BOOL,
        };
        let operands = lists.iter().map(|list| integers(form, &ty, list)).collect_vec();
        self.check(operation, &operands, &integers(form, result, &results));
    }

    /// Whole numbers, as the shader's floats or as its integers.
    pub(super) fn either(&self, is_float: bool, form: Form, numbers: &[f64]) -> Data {
        if is_float {
            return floats(form, &self.float, numbers);
        }
        integers(form, &self.integer, &numbers.iter().map(|&number| number as i64).collect_vec())
    }

    pub(super) fn whole_numbers(&mut self, count: usize, limit: i64) -> Vec<f64> {
        self.eighths(count, -limit..=limit).into_iter().map(|eighth| 8.0 * eighth).collect()
    }

    fn predicate(&mut self, (operation, arity, model): Predicate, form: Form) {
        for is_float in [true, false] {
            let lists = (0..arity).map(|_| self.whole_numbers(form.count(), 1)).collect_vec();
            let operands = lists.iter().map(|list| self.either(is_float, form, list)).collect_vec();
            let truths = across(&lists, |numbers| model(numbers).into());
            self.check(operation, &operands, &integers(form, &BOOL, &truths));
        }
    }

    /// The intrinsic with a condition for each element, and the operator with one for all.
    fn selects(&mut self, form: Form) {
        for (operation, conditions) in [(op(184), form), (("select", 0), Form::Scalar)] {
            let truths = self.bit_patterns(conditions.count(), 1);
            let choices = [(); 2].map(|()| self.whole_numbers(form.count(), 99));
            let choose = |at: usize| choices[1 - truths[at % truths.len()] as usize][at];
            let chosen = (0..form.count()).map(choose).collect_vec();
            let is_float = self.w.rng.bool();
            let [then, otherwise, chosen] =
                [&choices[0], &choices[1], &chosen].map(|it| self.either(is_float, form, it));
            self.check(
                operation,
                &[integers(conditions, &BOOL, &truths), then, otherwise],
                &chosen,
            );
        }
    }

    fn signs_and_classes(&mut self, form: Form) {
        let ty = self.float.clone();
        let smallest_normal = match ty {
            Type::Half => 2f64.powi(-14),
            Type::Float => f32::MIN_POSITIVE.into(),
            _ => f64::MIN_POSITIVE,
        };
        let samples = [
            0.0,
            -1.5,
            smallest_normal,
            -smallest_normal / 2.0,
            f64::INFINITY,
            f64::NEG_INFINITY,
            f64::NAN,
        ];
        let numbers = (0..form.count()).map(|_| self.w.pick(&samples)).collect_vec();
        let mut check = |opcode, result: &Type, model: &dyn Fn(f64) -> i64| {
            let expected = numbers.iter().map(|&number| model(number)).collect_vec();
            self.check(
                op(opcode),
                &[floats(form, &ty, &numbers)],
                &integers(form, result, &expected),
            );
        };
        check(152, &BOOL, &|x| x.is_finite().into());
        check(153, &BOOL, &|x| x.is_infinite().into());
        check(154, &BOOL, &|x| x.is_nan().into());
        check(394, &BOOL, &|x| (x.is_finite() && x.abs() >= smallest_normal).into());
        check(185, &I32, &|x| x.partial_cmp(&0.0).map_or(0, |order| order as i64));
    }

    /// `sincos`, `modf` and `frexp`.
    fn two_results(&mut self, form: Form) {
        let (numbers, ty) = (self.eighths(form.count(), ANY), self.float.clone());
        let mapped = |ty: &Type, model: &dyn Fn(f64) -> f64| {
            floats(form, ty, &numbers.iter().map(|&number| model(number)).collect_vec())
        };
        let x = [floats(form, &ty, &numbers)];
        self.check_with_outputs(
            ("op.", 187),
            &x,
            None,
            &[mapped(&ty, &f64::sin), mapped(&ty, &f64::cos)],
        );
        self.check_with_outputs(
            ("op.", 165),
            &x,
            Some(&mapped(&ty, &f64::fract)),
            &[mapped(&ty, &f64::trunc)],
        );

        let exponent = |x: f64| if x == 0.0 { 0.0 } else { x.abs().log2().floor() + 1.0 };
        let mantissas = mapped(&Type::Float, &|x| x.abs() / exponent(x).exp2());
        let x = [floats(form, &Type::Float, &numbers)];
        self.check_with_outputs(
            ("op.", 150),
            &x,
            Some(&mantissas),
            &[mapped(&Type::Float, &exponent)],
        );
    }
}
