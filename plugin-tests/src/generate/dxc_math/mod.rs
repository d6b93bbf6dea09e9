//! Every operation of DXC's that only computes, checked against values that are worked out here.

mod algebra;
mod lane_wise;
mod packed;
mod tessellation;

use std::collections::BTreeSet;

use itertools::Itertools;

use super::dxc_matrices::dxc_call;
use super::types::{BOOL, I32, I64, Type, Value, int};
use super::writer::Writer;
use crate::Toolchain;
use crate::case::Program;

/// Any run of [`super::MATRIX_KINDS`] seeds has every shape with every width of element, and gives
/// each operand of each operation both orientations in every shape.
pub fn generate(toolchain: &Toolchain, seed: u64) -> Program {
    let (rows, columns) = (1 + (seed % 4) as usize, 1 + (seed / 4 % 4) as usize);
    let round = (seed / 16 % 3) as usize;
    let mut shader = Shader {
        w: Writer::new(seed),
        rows,
        columns,
        float: [Type::Float, Type::Double, Type::Half][round].clone(),
        integer: [I32, I64, Type::Int(16)][round].clone(),
        stored_matrices: round,
        matrix_types: BTreeSet::new(),
    };
    shader.lane_wise(toolchain.major());
    shader.algebra();
    shader.packed();
    shader.tessellation(seed as usize % 4);
    shader.w.into_checked_program(&toolchain.host_header(""))
}

struct Shader {
    w: Writer,
    rows: usize,
    columns: usize,
    float: Type,
    integer: Type,
    /// The matrices in memory take turns at being row-major.
    stored_matrices: usize,
    matrix_types: BTreeSet<String>,
}

#[derive(Clone, Copy)]
enum Form {
    Scalar,
    Vector(usize),
    Matrix(usize, usize),
}

impl Form {
    fn count(self) -> usize {
        match self {
            Self::Scalar => 1,
            Self::Vector(lanes) => lanes,
            Self::Matrix(rows, columns) => rows * columns,
        }
    }
}

/// Numbers of one type, in one form. Those of a matrix are listed row by row.
#[derive(Clone)]
struct Data {
    form: Form,
    element: Type,
    numbers: Numbers,
}

#[derive(Clone)]
enum Numbers {
    Floats(Vec<f64>),
    Integers(Vec<i64>),
}

fn floats(form: Form, element: &Type, numbers: &[f64]) -> Data {
    Data { form, element: element.clone(), numbers: Numbers::Floats(numbers.into()) }
}

fn integers(form: Form, element: &Type, numbers: &[i64]) -> Data {
    let wrapped = numbers.iter().map(|&number| wrap(number, element.bits())).collect();
    Data { form, element: element.clone(), numbers: Numbers::Integers(wrapped) }
}

/// The low bits as a signed number, or as 0 or 1 if there is only one.
fn wrap(number: i64, bits: usize) -> i64 {
    if bits == 1 { number & 1 } else { number << (64 - bits) >> (64 - bits) }
}

/// IR spells a float of any width as the bits of the same number in a double.
fn float_constant(ty: &Type, number: f64) -> Value {
    ty.value(format!("0x{:016X}", number.to_bits()))
}

impl Shader {
    fn matrix(&self) -> Form {
        Form::Matrix(self.rows, self.columns)
    }

    /// Multiples of an eighth, which every type of float holds exactly.
    fn eighths(&mut self, count: usize, range: std::ops::RangeInclusive<i64>) -> Vec<f64> {
        (0..count).map(|_| self.w.rng.i64(range.clone()) as f64 / 8.0).collect()
    }

    /// Numbers of any size, with those at the edges more often than chance would have them.
    fn bit_patterns(&mut self, count: usize, bits: usize) -> Vec<i64> {
        let mut pattern = || {
            let any = self.w.rng.i64(..) >> self.w.rng.u32(..64);
            wrap(self.w.pick(&[any, any, any, any, 0, -1, 1 << (bits - 1)]), bits)
        };
        (0..count).map(|_| pattern()).collect()
    }

    fn type_of(&mut self, form: Form, element: &Type) -> Type {
        let Form::Matrix(rows, columns) = form else {
            return if let Form::Vector(lanes) = form {
                element.vector(lanes)
            } else {
                element.clone()
            };
        };
        let name = format!("%class.matrix.{element}.{rows}.{columns}");
        if self.matrix_types.insert(name.clone()) {
            self.w.define(format!("{name} = type {{ {} }}", element.vector(columns).array(rows)));
        }
        Type::Named(name)
    }

    fn call(&mut self, operation: (&str, usize), result: &Type, arguments: &[&Value]) -> Value {
        dxc_call(&mut self.w, operation, result, &arguments[0].ty, arguments)
    }

    /// The same matrix after a trip through a variable.
    fn by_way_of_memory(&mut self, matrix: &Value) -> Value {
        let (ty, variable) = (&matrix.ty, self.w.alloca(&matrix.ty, 8));
        self.stored_matrices += 1;
        if self.stored_matrices.is_multiple_of(2) {
            self.call(("matldst.rowStore", 3), ty, &[&variable, matrix]);
            return dxc_call(&mut self.w, ("matldst.rowLoad", 2), ty, ty, &[&variable]);
        }
        let columns = self.call(("cast.rowMatToColMat", 7), ty, &[matrix]);
        self.call(("matldst.colStore", 1), ty, &[&variable, &columns]);
        let columns = dxc_call(&mut self.w, ("matldst.colLoad", 0), ty, ty, &[&variable]);
        self.call(("cast.colMatToRowMat", 6), ty, &[&columns])
    }

    /// A value that is known only at run time.
    fn operand(&mut self, Data { form, element, numbers }: &Data) -> Value {
        let cell = if *element == BOOL { &I32 } else { element };
        let constants = match numbers {
            Numbers::Floats(all) => all.iter().map(|&it| float_constant(cell, it)).collect_vec(),
            Numbers::Integers(all) => all.iter().map(|&it| cell.number(it)).collect_vec(),
        };
        let flat = cell.vector(form.count());
        let global = self.w.global("internal", 0, &flat.constant(constants), 8);
        let mut lanes = self.w.load(&flat, &global, 2);
        if *element == BOOL {
            lanes = self.w.compare("ne", &lanes, &flat.number(0));
        }
        match form {
            Form::Scalar => self.w.member(&lanes, 0),
            Form::Vector(_) => lanes,
            Form::Matrix(..) => {
                let ty = self.type_of(*form, element);
                let matrix = self.call(("init.rn", 0), &ty, &[&lanes]);
                self.by_way_of_memory(&matrix)
            }
        }
    }

    /// Checks an operation whose results are returned, or else written to `out` parameters.
    fn check_with_outputs(
        &mut self,
        operation: (&str, usize),
        operands: &[Data],
        returned: Option<&Data>,
        outputs: &[Data],
    ) {
        let mut arguments = operands.iter().map(|operand| self.operand(operand)).collect_vec();
        let types = outputs.iter().map(|it| self.type_of(it.form, &it.element)).collect_vec();
        arguments.extend(types.iter().map(|ty| self.w.alloca(ty, 8)));
        let ty = returned.map_or(Type::Void, |it| self.type_of(it.form, &it.element));
        let value = self.call(operation, &ty, &arguments.iter().collect_vec());
        returned.into_iter().for_each(|expected| self.expect(&value, expected));
        for ((expected, ty), pointer) in
            outputs.iter().zip(&types).zip(&arguments[operands.len()..])
        {
            let value = self.w.load(ty, pointer, 2);
            self.expect(&value, expected);
        }
    }

    fn check(&mut self, operation: (&str, usize), operands: &[Data], expected: &Data) {
        self.check_with_outputs(operation, operands, Some(expected), &[]);
    }

    fn expect(&mut self, value: &Value, Data { form, element, numbers }: &Data) {
        let mut value = value.clone();
        if let Form::Matrix(..) = form {
            let matrix = self.by_way_of_memory(&value);
            value = self.call(("cast.rowMatToVec", 5), &element.vector(form.count()), &[&matrix]);
        }
        match numbers {
            Numbers::Integers(expected) => self.w.expect(&value, expected),
            Numbers::Floats(expected) => {
                for (at, &number) in expected.iter().enumerate() {
                    let lane = if value.ty.is_vector() {
                        self.w.extract(&value, &int(at))
                    } else {
                        value.clone()
                    };
                    self.expect_near(&lane, number);
                }
            }
        }
    }

    fn expect_near(&mut self, value: &Value, number: f64) {
        let precision = if value.ty == Type::Half { 0.03 } else { 0.0001 };
        let margin = precision * (1.0 + number.abs());
        let wide = match value.ty {
            Type::Double => value.clone(),
            _ => self.w.cast("fpext", value, &Type::Double),
        };
        let [above, below] =
            [("oge", number - margin), ("ole", number + margin)].map(|(predicate, bound)| {
                self.w.compare(predicate, &wide, &float_constant(&Type::Double, bound))
            });
        let is_near = self.w.binary("and", &above, &below);
        self.w.expect(&is_near, &[1]);
    }
}

/// An intrinsic, as opposed to an operator.
fn op(opcode: usize) -> (&'static str, usize) {
    ("op.rn", opcode)
}
