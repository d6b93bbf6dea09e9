//! Matrices as `dxc -fcgl` writes them, checked against a model of their elements.

use itertools::Itertools;

use super::types::{BOOL, I32, POINTER, Type, Value, int};
use super::writer::{ControlFlow, Writer};
use crate::Toolchain;
use crate::case::Program;

/// Any run of this many seeds has every shape with every element type.
pub const MATRIX_KINDS: u64 = 4 * 4 * 3;

#[derive(Clone, Copy, PartialEq)]
enum Orientation {
    ColumnMajor,
    RowMajor,
}

#[derive(Clone, Copy)]
enum Storage {
    Local,
    Static,
    Groupshared,
    ArrayElement,
    StructField,
    InoutParameter,
}

/// One program has one matrix type, in both orientations and every kind of storage.
pub fn generate(toolchain: &Toolchain, seed: u64) -> Program {
    let (rows, columns) = (1 + (seed % 4) as usize, 1 + (seed / 4 % 4) as usize);
    let (word, element) =
        [("int", I32), ("float", Type::Float), ("bool", BOOL)][(seed / 16 % 3) as usize].clone();
    let ty = Type::Named(format!("%class.matrix.{word}.{rows}.{columns}"));
    let mut w = Writer::new(seed);
    w.define(format!("{ty} = type {{ {} }}", element.vector(columns).array(rows)));
    let mut matrices =
        Matrices { w, ty, element, rows, columns, orientation: Orientation::RowMajor };
    for orientation in [Orientation::ColumnMajor, Orientation::RowMajor] {
        use Storage::*;
        matrices.orientation = orientation;
        for storage in [Local, Static, Groupshared, ArrayElement, StructField, InoutParameter] {
            matrices.exercise_in(storage);
        }
    }
    matrices.w.into_checked_program(&toolchain.host_header(""))
}

struct Matrices {
    w: Writer,
    ty: Type,
    element: Type,
    rows: usize,
    columns: usize,
    orientation: Orientation,
}

impl AsMut<Writer> for Matrices {
    fn as_mut(&mut self) -> &mut Writer {
        &mut self.w
    }
}

/// A matrix in memory, and the elements that it must hold, row by row.
struct Variable {
    pointer: Value,
    elements: Vec<i64>,
}

/// What a subscript gives: a pointer whose lanes stand for some elements.
struct View {
    pointer: Value,
    ty: Type,
    elements: Vec<usize>,
}

/// How DXC's function names spell a pointer.
fn typed_pointer(pointee: &Type, pointer: &Type) -> String {
    format!("{pointee}{}*", pointer.to_string().trim_start_matches("ptr"))
}

/// Calls a `dx.hl` function. Pointer arguments point to `pointee`. A pointer result points to
/// `result`, in the space of the first argument.
pub(super) fn dxc_call(
    w: &mut Writer,
    (operation, opcode): (&str, usize),
    result: &Type,
    pointee: &Type,
    arguments: &[&Value],
) -> Value {
    let opcode = int(opcode);
    let arguments = [&[&opcode], arguments].concat();
    let spell = |argument: &&Value| match &argument.ty {
        pointer @ Type::Pointer { .. } => typed_pointer(pointee, pointer),
        other => other.to_string(),
    };
    let parameters = arguments.iter().map(spell).join(", ");
    let (returned, spelled) = if operation.starts_with("subscript") {
        (&arguments[1].ty, typed_pointer(result, &arguments[1].ty))
    } else {
        (result, result.to_string())
    };
    w.call_external(
        returned,
        &format!("@\"dx.hl.{operation}.{spelled} ({parameters})\""),
        &arguments,
    )
}

impl Matrices {
    fn count(&self) -> usize {
        self.rows * self.columns
    }

    fn in_memory(&self) -> Type {
        if self.element == BOOL { I32 } else { self.element.clone() }
    }

    fn oriented<T>(&self, column_major: T, row_major: T) -> T {
        if self.orientation == Orientation::ColumnMajor { column_major } else { row_major }
    }

    /// Where the element that is `index` in row order lies in storage.
    fn position(&self, index: usize) -> usize {
        self.oriented(index % self.columns * self.rows + index / self.columns, index)
    }

    fn numbers(&mut self, count: usize) -> Vec<i64> {
        let mask = if self.element == BOOL { 1 } else { -1 };
        self.w.small_numbers(count).iter().map(|number| number & mask).collect()
    }

    fn call(
        &mut self,
        operation: &str,
        opcode: usize,
        result: &Type,
        arguments: &[&Value],
    ) -> Value {
        dxc_call(&mut self.w, (operation, opcode), result, &self.ty, arguments)
    }

    fn store_whole(&mut self, pointer: &Value) -> Variable {
        let (ty, elements) = (self.ty.clone(), self.numbers(self.count()));
        let operands = if self.w.rng.bool() {
            vec![self.element.vector(elements.len()).numbers(&elements)]
        } else {
            elements.iter().map(|&number| self.element.number(number)).collect()
        };
        let mut value = self.call("init.rn", 0, &ty, &operands.iter().collect_vec());
        if self.orientation == Orientation::ColumnMajor {
            value = self.call("cast.rowMatToColMat", 7, &ty, &[&value]);
        }
        let (operation, opcode) = self.oriented(("matldst.colStore", 1), ("matldst.rowStore", 3));
        self.call(operation, opcode, &ty, &[pointer, &value]);
        Variable { pointer: pointer.clone(), elements }
    }

    fn expect_whole(&mut self, variable: &Variable) {
        let (ty, flat) = (self.ty.clone(), self.element.vector(self.count()));
        let (operation, opcode) = self.oriented(("matldst.colLoad", 0), ("matldst.rowLoad", 2));
        let mut value = self.call(operation, opcode, &ty, &[&variable.pointer]);
        if self.orientation == Orientation::ColumnMajor {
            value = self.call("cast.colMatToRowMat", 6, &ty, &[&value]);
        }
        let lanes = self.call("cast.rowMatToVec", 5, &flat, &[&value]);
        self.w.expect(&lanes, &variable.elements);
    }

    /// A global whose initializer is in storage order, whatever the rows of its type suggest.
    fn initialized_static(&mut self) -> Variable {
        let elements = self.numbers(self.count());
        let stored = (0..self.count())
            .sorted_by_key(|&index| self.position(index))
            .map(|index| elements[index])
            .collect_vec();
        let row = self.element.vector(self.columns);
        let rows = row
            .array(self.rows)
            .constant(stored.chunks(self.columns).map(|chunk| row.numbers(chunk)));
        Variable { pointer: self.w.global("internal", 0, &self.ty.constant([rows]), 4), elements }
    }

    /// Two matrices side by side in `container`, as members `first` and `first + 1`.
    fn exercise_beside_neighbor(&mut self, container: &Type, first: usize) {
        let base = if self.w.rng.bool() {
            self.w.alloca(container, 4)
        } else {
            self.w.global("internal", 0, &container.value("zeroinitializer"), 4)
        };
        let [neighbor, mut variable] =
            self.w.pick(&[[first, first + 1], [first + 1, first]]).map(|member| {
                let index = if let Type::Array(..) = container {
                    self.w.index(member)
                } else {
                    int(member)
                };
                let pointer = self.w.gep(container, &base, &[int(0), index]);
                self.store_whole(&pointer)
            });
        self.exercise(&mut variable);
        self.expect_whole(&neighbor);
    }

    fn exercise_in(&mut self, storage: Storage) {
        let ty = self.ty.clone();
        let mut variable = match storage {
            Storage::ArrayElement => return self.exercise_beside_neighbor(&ty.array(3), 1),
            Storage::StructField => {
                return self.exercise_beside_neighbor(&Type::Struct(vec![I32, ty.clone(), ty]), 1);
            }
            Storage::Static => self.initialized_static(),
            Storage::Groupshared => {
                let shared = self.w.global("internal", 3, &ty.value("undef"), 4);
                let generic = POINTER.value(format!("addrspacecast ({shared} to ptr)"));
                Variable {
                    pointer: self.w.pick(&[shared.clone(), generic]),
                    ..self.store_whole(&shared)
                }
            }
            Storage::Local | Storage::InoutParameter => {
                let local = self.w.alloca(ty, 4);
                self.store_whole(&local)
            }
        };
        if let Storage::InoutParameter = storage {
            let local = variable.pointer.clone();
            let callee = self.function("internal", &[POINTER], |this, arguments| {
                variable.pointer = arguments[0].clone();
                this.exercise(&mut variable);
                int(0)
            });
            self.w.call(&I32, &callee, &[&local]);
            self.expect_whole(&Variable { pointer: local, ..variable });
        } else {
            self.exercise(&mut variable);
        }
    }

    /// Reads and writes through each form of subscript, whole and by lane, then checks every element.
    fn exercise(&mut self, variable: &mut Variable) {
        for subscript in [Self::row, Self::swizzle] {
            let whole = subscript(self, &variable.pointer);
            self.read_and_write(variable, &whole);
            let lane = subscript(self, &variable.pointer);
            let lane = self.lane_of(lane);
            self.read_and_write(variable, &lane);
            // A view is not a copy: it must show writes made through other views.
            self.expect_view(variable, &whole);
        }
        self.expect_whole(variable);
    }

    /// `m[i]`
    fn row(&mut self, matrix: &Value) -> View {
        let row = self.w.rng.usize(..self.rows);
        let elements = (row * self.columns..(row + 1) * self.columns).collect_vec();
        let start = self.w.index(self.position(elements[0]));
        let positions = (0..self.columns).map(|column| match self.position(elements[column]) {
            position if start.is_constant() => int(position),
            _ => self.w.binary_with("add", &start, self.position(column) as i64),
        });
        let arguments = [matrix.clone()].into_iter().chain(positions).collect_vec();
        let ty = self.in_memory().vector(self.columns);
        let (operation, opcode) =
            self.oriented(("subscript.colMajor[].rn", 1), ("subscript.rowMajor[].rn", 2));
        View {
            pointer: self.call(operation, opcode, &ty, &arguments.iter().collect_vec()),
            ty,
            elements,
        }
    }

    /// `m._11_22`, which names no element twice so that it can be written.
    fn swizzle(&mut self, matrix: &Value) -> View {
        let mut elements = (0..self.count()).collect_vec();
        self.w.rng.shuffle(&mut elements);
        elements.truncate(self.w.rng.usize(1..=4));
        let positions = I32
            .vector(elements.len())
            .constant(elements.iter().map(|&index| int(self.position(index))));
        let ty = if elements.len() == 1 {
            self.in_memory()
        } else {
            self.in_memory().vector(elements.len())
        };
        let (operation, opcode) =
            self.oriented(("subscript.colMajor_m.rn", 3), ("subscript.rowMajor_m.rn", 4));
        View { pointer: self.call(operation, opcode, &ty, &[matrix, &positions]), ty, elements }
    }

    /// `view[j]`
    fn lane_of(&mut self, view: View) -> View {
        if !view.ty.is_vector() {
            return view;
        }
        let lane = self.w.rng.usize(..view.elements.len());
        let index = self.w.index(lane);
        let pointer = self.w.gep(&view.ty, &view.pointer, &[int(0), index]);
        View { pointer, ty: self.in_memory(), elements: vec![view.elements[lane]] }
    }

    fn expect_view(&mut self, variable: &Variable, view: &View) {
        let value = self.w.load(&view.ty, &view.pointer, 4);
        self.w.expect(
            &value,
            &view.elements.iter().map(|&index| variable.elements[index]).collect_vec(),
        );
    }

    fn read_and_write(&mut self, variable: &mut Variable, view: &View) {
        self.expect_view(variable, view);
        let numbers = self.numbers(view.elements.len());
        let value = if view.ty.is_vector() {
            view.ty.numbers(&numbers)
        } else {
            view.ty.number(numbers[0])
        };
        self.w.store(&value, &view.pointer, 4);
        for (&index, number) in view.elements.iter().zip(numbers) {
            variable.elements[index] = number;
        }
    }
}
