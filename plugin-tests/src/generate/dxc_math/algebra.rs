//! Products, transposes, determinants, geometry and the other operations across lanes.

use itertools::{Itertools, iproduct};

use super::super::types::{BOOL, I32, Type};
use super::Form::{self, Matrix, Scalar, Vector};
use super::{Shader, floats, integers, op};

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// `a` times `x`, plus `b` times `y`.
fn blend(a: &[f64], x: f64, b: &[f64], y: f64) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a * x + b * y).collect()
}

/// By Leibniz's formula, which the plugin does not use.
fn determinant(size: usize, elements: &[f64]) -> f64 {
    let term = |columns: Vec<usize>| {
        let inversions = columns.iter().array_combinations().filter(|[a, b]| a > b).count();
        let factors = columns.iter().enumerate().map(|(row, column)| elements[row * size + column]);
        factors.product::<f64>() * if inversions % 2 == 0 { 1.0 } else { -1.0 }
    };
    (0..size).permutations(size).map(term).sum()
}

impl Shader {
    pub(super) fn algebra(&mut self) {
        for is_float in [true, false] {
            self.products(is_float);
            self.rearrangements(is_float);
        }
        let size = self.rows;
        let elements = self.whole_numbers(size * size, 3);
        let expected = floats(Scalar, &self.float, &[determinant(size, &elements)]);
        self.check(op(132), &[floats(Matrix(size, size), &self.float, &elements)], &expected);
        self.geometry();
        self.lighting();
    }

    /// Checks `mul` or `dot`, where the left factor has `inner` columns and the right as many rows.
    fn product(
        &mut self,
        opcode: usize,
        is_float: bool,
        inner: usize,
        [left, right, result]: [Form; 3],
    ) {
        let [a, b] = [left, right].map(|form| self.whole_numbers(form.count(), 9));
        let columns = b.len() / inner;
        let element = |(row, column): (usize, usize)| {
            (0..inner).map(|at| a[row * inner + at] * b[at * columns + column]).sum()
        };
        let expected = iproduct!(0..a.len() / inner, 0..columns).map(element).collect_vec();
        let operands = [self.either(is_float, left, &a), self.either(is_float, right, &b)];
        self.check(op(opcode), &operands, &self.either(is_float, result, &expected));
    }

    fn products(&mut self, is_float: bool) {
        let (rows, columns, matrix) = (self.rows, self.columns, self.matrix());
        let [mul, dot] = if is_float { [167, 134] } else { self.w.pick(&[[167, 134], [354, 349]]) };
        for form in [Scalar, Vector(columns), matrix] {
            self.product(mul, is_float, 1, [Scalar, form, form]);
            self.product(mul, is_float, 1, [form, Scalar, form]);
        }
        for opcode in [mul, dot] {
            self.product(opcode, is_float, columns, [Vector(columns), Vector(columns), Scalar]);
        }
        self.product(mul, is_float, rows, [Vector(rows), matrix, Vector(columns)]);
        self.product(mul, is_float, columns, [matrix, Vector(columns), Vector(rows)]);
        for width in 1..=4 {
            self.product(
                mul,
                is_float,
                columns,
                [matrix, Matrix(columns, width), Matrix(rows, width)],
            );
        }
    }

    /// `transpose`, `all`, `any` and `dst`.
    fn rearrangements(&mut self, is_float: bool) {
        let (rows, columns) = (self.rows, self.columns);
        let elements = self.whole_numbers(rows * columns, 99);
        let turned =
            iproduct!(0..columns, 0..rows).map(|(column, row)| elements[row * columns + column]);
        let expected = self.either(is_float, Matrix(columns, rows), &turned.collect_vec());
        self.check(op(215), &[self.either(is_float, self.matrix(), &elements)], &expected);

        for (form, usual) in iproduct!(self.forms(op(105)), [0.0, -2.0]) {
            // At most one element differs, so that the answer hangs on it.
            let mut elements = vec![usual; form.count()];
            elements[self.w.rng.usize(..form.count())] = self.w.pick(&[0.0, 3.0]);
            let (operand, set) = (
                [self.either(is_float, form, &elements)],
                elements.iter().filter(|&&it| it != 0.0).count(),
            );
            self.check(
                op(105),
                &operand,
                &integers(Scalar, &BOOL, &[(set == form.count()).into()]),
            );
            self.check(op(107), &operand, &integers(Scalar, &BOOL, &[(set > 0).into()]));
        }

        let [a, b] = [(); 2].map(|()| self.whole_numbers(4, 9));
        let distance = vec![1.0, a[1] * b[1], a[2], b[3]];
        let [a, b, distance] = [a, b, distance].map(|it| self.either(is_float, Vector(4), &it));
        self.check(op(138), &[a, b], &distance);
    }

    fn geometry(&mut self) {
        let (lanes, ty) = (self.columns, self.float.clone());
        let vector = |numbers: &[f64]| floats(Vector(numbers.len()), &ty, numbers);
        let scalar = |number| floats(Scalar, &ty, &[number]);
        let [a, b, c] = [1..=8, -8..=8, -8..=8].map(|range| self.eighths(lanes, range));
        let (length, cosine, gap) = (dot(&a, &a).sqrt(), dot(&a, &b), blend(&a, 1.0, &b, -1.0));
        let both = [vector(&a), vector(&b)];
        self.check(op(156), &both[..1], &scalar(length));
        self.check(op(168), &both[..1], &vector(&blend(&a, length.recip(), &b, 0.0)));
        self.check(op(133), &both, &scalar(dot(&gap, &gap).sqrt()));
        self.check(op(178), &both, &vector(&blend(&a, 1.0, &b, -2.0 * cosine)));
        let facing = if dot(&b, &c) < 0.0 { 1.0 } else { -1.0 };
        self.check(
            op(143),
            &[vector(&a), vector(&b), vector(&c)],
            &vector(&blend(&a, facing, &b, 0.0)),
        );

        // A ratio of a half always refracts. With no normal, one of two never does.
        let along = 0.5 * cosine + (1.0 - 0.25 * (1.0 - cosine * cosine)).sqrt();
        self.check(
            op(179),
            &[vector(&a), vector(&b), scalar(0.5)],
            &vector(&blend(&a, 0.5, &b, -along)),
        );
        let zero = vector(&vec![0.0; lanes]);
        self.check(op(179), &[vector(&a), zero.clone(), scalar(2.0)], &zero);

        let [a, b] = [(); 2].map(|()| self.eighths(3, -24..=24));
        let cross = [0, 1, 2]
            .map(|at| a[(at + 1) % 3] * b[(at + 2) % 3] - a[(at + 2) % 3] * b[(at + 1) % 3]);
        self.check(op(124), &[vector(&a), vector(&b)], &vector(&cross));
    }

    /// `lit`, `D3DCOLORtoUBYTE4` and `dot2add`.
    fn lighting(&mut self) {
        let [light, half, power] = [-4..=8, -4..=8, 1..=24].map(|range| self.eighths(1, range)[0]);
        let specular = if light < 0.0 || half < 0.0 { 0.0 } else { half.powf(power) };
        let operands = [light, half, power].map(|number| floats(Scalar, &self.float, &[number]));
        self.check(
            op(158),
            &operands,
            &floats(Vector(4), &self.float, &[1.0, light.max(0.0), specular, 1.0]),
        );

        let bytes = [(); 4].map(|()| self.w.rng.u8(..));
        let color =
            floats(Vector(4), &Type::Float, &bytes.map(|byte| (f32::from(byte) / 255.0).into()));
        self.check(
            op(9),
            &[color],
            &integers(Vector(4), &I32, &[2, 1, 0, 3].map(|at| bytes[at].into())),
        );

        let [a, b] = [(); 2].map(|()| self.eighths(2, -999..=999));
        let [a_halves, b_halves] = [&a, &b].map(|pair| floats(Vector(2), &Type::Half, pair));
        let [start, sum] = [0.5, 0.5 + dot(&a, &b)].map(|it| floats(Scalar, &Type::Float, &[it]));
        self.check(op(135), &[a_halves, b_halves, start], &sum);
    }
}
