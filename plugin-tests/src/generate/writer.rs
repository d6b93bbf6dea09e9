//! Writes a module as text that every supported LLVM parses.

use std::collections::BTreeSet;
use std::fmt::Display;

use fastrand::Rng;
use itertools::Itertools;

use super::types::{BOOL, I32, I64, POINTER, Type, Value, int};
use crate::case::{Expected, Program};

/// `@show` prints a label and a number. `@opaque` hides a number from every optimizer.
const RUNTIME: &str = r#"
@format = private constant [9 x i8] c"%d %lld\0A\00"
@hidden = internal global i64 0
declare i32 @printf(ptr, ...)

define void @show(i32 %label, i64 %number) noinline {
  %length = call i32 (ptr, ...) @printf(ptr @format, i32 %label, i64 %number)
  ret void
}

define i64 @opaque(i64 %number) noinline {
  store volatile i64 %number, ptr @hidden
  %same = load volatile i64, ptr @hidden
  ret i64 %same
}
"#;

/// A function under construction.
#[derive(Default)]
struct Body {
    allocas: Vec<String>,
    lines: Vec<String>,
    block: Option<String>,
}

pub struct Writer {
    pub rng: Rng,
    definitions: Vec<String>,
    declarations: BTreeSet<String>,
    body: Body,
    names: usize,
    /// What the calls of `expect` so far will print.
    expected: String,
}

impl Writer {
    pub fn new(seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            definitions: Vec::new(),
            declarations: BTreeSet::new(),
            body: Body::default(),
            names: 0,
            expected: String::new(),
        }
    }

    /// Everything that was defined and declared.
    pub fn into_text(self) -> String {
        self.definitions.into_iter().chain(self.declarations).join("\n") + "\n"
    }

    /// A runnable module whose `main` holds the instructions written outside any function.
    pub fn into_program(mut self, header: &str) -> String {
        let body = std::mem::take(&mut self.body);
        self.define_function("i32 @main()", body, &int(0));
        format!("{header}{RUNTIME}{}", self.into_text())
    }

    /// Like [`Self::into_program`], for a program that prints only through [`Self::expect`].
    pub fn into_checked_program(mut self, header: &str) -> Program {
        let expected = Expected::Output(std::mem::take(&mut self.expected));
        Program::new(self.into_program(header), expected)
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    pub fn one_in(&mut self, chances: u32) -> bool {
        self.rng.u32(..chances) == 0
    }

    pub fn fresh_name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    /// Adds a type, a global or a function.
    pub fn define(&mut self, definition: String) {
        self.definitions.push(definition);
    }

    /// Adds a line to the module, unless it is there already.
    pub fn declare(&mut self, declaration: String) {
        self.declarations.insert(declaration);
    }

    /// `kind` is what stands between the name and the address space, such as `internal`.
    pub fn global(
        &mut self,
        kind: &str,
        space: u32,
        initializer: &Value,
        alignment: usize,
    ) -> Value {
        let name = self.fresh_name("@g");
        let (linkage, keyword) =
            kind.strip_suffix("constant").map_or((kind, "global"), |rest| (rest, "constant"));
        self.define(format!(
            "{name} = {linkage} addrspace({space}) {keyword} {initializer}, align {alignment}"
        ));
        Type::Pointer { space }.value(name)
    }

    /// An alloca in the entry block. `contents` is a type, perhaps followed by a count.
    pub fn alloca(&mut self, contents: impl Display, alignment: usize) -> Value {
        let name = self.fresh_name("%a");
        self.body.allocas.push(format!("{name} = alloca {contents}, align {alignment}"));
        POINTER.value(name)
    }

    pub fn line(&mut self, line: String) {
        self.body.lines.push(line);
    }

    /// Writes an instruction whose result has type `ty`.
    pub fn emit(&mut self, ty: &Type, instruction: String) -> Value {
        if *ty == Type::Void {
            self.line(instruction);
            return ty.value("");
        }
        let name = self.fresh_name("%v");
        self.line(format!("{name} = {instruction}"));
        ty.value(name)
    }

    pub fn binary(&mut self, operation: &str, left: &Value, right: &Value) -> Value {
        self.emit(&left.ty, format!("{operation} {left}, {}", right.text))
    }

    /// `operation` with the constant `number` as its second operand.
    pub fn binary_with(&mut self, operation: &str, left: &Value, number: i64) -> Value {
        self.binary(operation, left, &left.ty.number(number))
    }

    /// `fadd` or `add`, as the type requires.
    pub fn add(&mut self, left: &Value, right: &Value) -> Value {
        self.binary(if left.ty.is_float() { "fadd" } else { "add" }, left, right)
    }

    pub fn compare(&mut self, predicate: &str, left: &Value, right: &Value) -> Value {
        let operation = if left.ty.is_float() { "fcmp" } else { "icmp" };
        self.emit(
            &left.ty.with_scalar(&BOOL),
            format!("{operation} {predicate} {left}, {}", right.text),
        )
    }

    pub fn select(&mut self, condition: &Value, yes: &Value, no: &Value) -> Value {
        self.emit(&yes.ty, format!("select {condition}, {yes}, {no}"))
    }

    pub fn cast(&mut self, operation: &str, value: &Value, ty: &Type) -> Value {
        self.emit(ty, format!("{operation} {value} to {ty}"))
    }

    /// Truncates or zero-extends integers.
    pub fn resize(&mut self, value: &Value, ty: &Type) -> Value {
        match value.ty.bits().cmp(&ty.bits()) {
            std::cmp::Ordering::Less => self.cast("zext", value, ty),
            std::cmp::Ordering::Equal => value.clone(),
            std::cmp::Ordering::Greater => self.cast("trunc", value, ty),
        }
    }

    /// The high halves of products of `i64` lanes, by way of `i128`. `extension` is `zext` or `sext`.
    pub fn high_product(&mut self, extension: &str, factors: [&Value; 2]) -> Value {
        let ty = &factors[0].ty;
        let [left, right] =
            factors.map(|factor| self.cast(extension, factor, &ty.with_scalar(&Type::Int(128))));
        let product = self.binary("mul", &left, &right);
        let shift = self.pick(&["lshr", "ashr"]);
        let high = self.binary_with(shift, &product, 64);
        self.resize(&high, ty)
    }

    pub fn extract(&mut self, vector: &Value, index: &Value) -> Value {
        self.emit(vector.ty.scalar(), format!("extractelement {vector}, {index}"))
    }

    pub fn insert(&mut self, vector: &Value, lane: &Value, index: &Value) -> Value {
        self.emit(&vector.ty, format!("insertelement {vector}, {lane}, {index}"))
    }

    /// A `None` in the mask is a poison lane.
    pub fn shuffle(&mut self, left: &Value, right: &Value, mask: &[Option<usize>]) -> Value {
        let lanes = mask.iter().map(|lane| lane.map_or(I32.value("poison"), int));
        let constant = I32.vector(mask.len()).constant(lanes);
        let ty = left.ty.scalar().vector(mask.len());
        self.emit(&ty, format!("shufflevector {left}, {right}, {constant}"))
    }

    pub fn splat(&mut self, lane: &Value, lanes: usize) -> Value {
        let poison = lane.ty.vector(lanes).value("poison");
        let first = self.insert(&poison, lane, &int(0));
        self.shuffle(&first, &poison, &vec![Some(0); lanes])
    }

    /// A lane, element or field.
    pub fn member(&mut self, value: &Value, index: usize) -> Value {
        if value.ty.is_vector() {
            return self.extract(value, &int(index));
        }
        self.emit(value.ty.member(index), format!("extractvalue {value}, {index}"))
    }

    /// `value` with another lane, element or field.
    pub fn with_member(&mut self, value: &Value, index: usize, member: &Value) -> Value {
        if value.ty.is_vector() {
            return self.insert(value, member, &int(index));
        }
        self.emit(&value.ty, format!("insertvalue {value}, {member}, {index}"))
    }

    pub fn load(&mut self, ty: &Type, pointer: &Value, alignment: usize) -> Value {
        self.emit(ty, format!("load {ty}, {pointer}, align {alignment}"))
    }

    pub fn store(&mut self, value: &Value, pointer: &Value, alignment: usize) {
        self.line(format!("store {value}, {pointer}, align {alignment}"));
    }

    /// An in-bounds address. Where it can be a constant expression, it often is one.
    pub fn gep(&mut self, source: &Type, base: &Value, indices: &[Value]) -> Value {
        let operands = format!("{source}, {base}, {}", indices.iter().join(", "));
        let flag = self.pick(&["inbounds ", "inbounds ", ""]);
        if base.is_constant() && indices.iter().all(Value::is_constant) && !self.one_in(3) {
            return base.ty.value(format!("getelementptr {flag}({operands})"));
        }
        let lanes = indices.iter().find(|index| index.ty.is_vector());
        let ty = lanes.map_or(base.ty.clone(), |index| index.ty.with_scalar(base.ty.scalar()));
        self.emit(&ty, format!("getelementptr {flag}{operands}"))
    }

    /// Calls a function that this module defines.
    pub fn call(&mut self, result: &Type, name: &str, arguments: &[&Value]) -> Value {
        self.emit(result, format!("call {result} {name}({})", arguments.iter().join(", ")))
    }

    /// Declares a function and calls it.
    pub fn call_external(&mut self, result: &Type, name: &str, arguments: &[&Value]) -> Value {
        let parameters = arguments.iter().map(|argument| &argument.ty).join(", ");
        self.declare(format!("declare {result} {name}({parameters})"));
        self.call(result, name, arguments)
    }

    /// Calls `llvm.<name>`. Give the name and operands of LLVM 18, which later majors upgrade.
    pub fn intrinsic(
        &mut self,
        result: &Type,
        name: &str,
        overloads: &[&Type],
        arguments: &[&Value],
    ) -> Value {
        let suffix: String = overloads.iter().map(|ty| format!(".{}", ty.mangled())).collect();
        self.call_external(result, &format!("@llvm.{name}{suffix}"), arguments)
    }

    /// Calls an intrinsic that returns the type of its first argument and is overloaded on that alone.
    pub fn same_type_intrinsic(&mut self, name: &str, arguments: &[&Value]) -> Value {
        let ty = &arguments[0].ty;
        self.intrinsic(ty, name, &[ty], arguments)
    }

    /// A scalar that holds `number` only at run time.
    pub fn opaque(&mut self, ty: &Type, number: i64) -> Value {
        let hidden = self.call(&I64, "@opaque", &[&I64.number(number)]);
        if ty.is_float() { self.cast("sitofp", &hidden, ty) } else { self.resize(&hidden, ty) }
    }

    /// An `i32` that is a constant half of the time.
    pub fn index(&mut self, number: usize) -> Value {
        if self.rng.bool() { int(number) } else { self.opaque(&I32, number as i64) }
    }

    /// `count` whole numbers, small enough for exact floating-point arithmetic.
    pub fn small_numbers(&mut self, count: usize) -> Vec<i64> {
        (0..count).map(|_| self.rng.i64(-99..100)).collect()
    }

    /// A vector of `numbers` that no pass can fold.
    pub fn opaque_vector(&mut self, lane: &Type, numbers: &[i64]) -> Value {
        let global = self.global("", 0, &lane.vector(numbers.len()).numbers(numbers), 16);
        self.load(&lane.vector(numbers.len()), &global, 16)
    }

    /// `kind` is `memcpy` or `memmove`.
    pub fn copy(&mut self, kind: &str, to: &Value, from: &Value, bytes: &Value) {
        self.intrinsic(
            &Type::Void,
            kind,
            &[&to.ty, &from.ty, &bytes.ty],
            &[to, from, bytes, &BOOL.number(0)],
        );
    }

    pub fn opaque_condition(&mut self) -> Value {
        let truth = self.rng.i64(0..2);
        self.opaque(&BOOL, truth)
    }

    /// Prints every scalar of `value`, labelled with the number in the scalar's name.
    pub fn show(&mut self, value: &Value) {
        if value.ty.count() == 0 {
            let number = self.observable_bits(value);
            self.print(value, &number);
        }
        for index in 0..value.ty.count() {
            let member = self.member(value, index);
            self.show(&member);
        }
    }

    /// Prints a scalar or a vector whose lanes must be the whole `numbers`.
    ///
    /// The calls must run once each, in the order in which they were written.
    pub fn expect(&mut self, value: &Value, numbers: &[i64]) {
        assert_eq!(numbers.len(), value.ty.count().max(1), "one number for each lane");
        for (index, expected) in numbers.iter().enumerate() {
            let lane = if value.ty.is_vector() { self.member(value, index) } else { value.clone() };
            let number = match lane.ty {
                Type::Int(1 | 64) => self.resize(&lane, &I64),
                Type::Int(_) => self.cast("sext", &lane, &I64),
                _ => self.cast("fptosi", &lane, &I64),
            };
            let label = self.print(&lane, &number);
            self.expected += &format!("{label} {expected}\n");
        }
    }

    /// Gives the label that it prints before `number`.
    fn print(&mut self, origin: &Value, number: &Value) -> usize {
        let label = origin.text.trim_start_matches("%v").parse().unwrap_or(0);
        self.call(&Type::Void, "@show", &[&int(label), number]);
        label
    }

    fn observable_bits(&mut self, scalar: &Value) -> Value {
        if !scalar.ty.is_float() {
            return self.resize(scalar, &I64);
        }
        let number = self.without_nan(scalar);
        let bits = self.cast("bitcast", &number, &Type::Int(scalar.ty.bits()));
        self.resize(&bits, &I64)
    }

    /// Replaces NaNs, whose sign and payload LLVM leaves open, by an ordinary number.
    pub fn without_nan(&mut self, value: &Value) -> Value {
        if !value.ty.is_float() {
            return value.clone();
        }
        let is_nan = self.compare("uno", value, value);
        self.select(&is_nan, &value.ty.number(-12345), value)
    }

    fn current_block(&self) -> String {
        self.body.block.clone().unwrap_or("entry".into())
    }

    fn start_block(&mut self, label: &str) {
        self.line(format!("{label}:"));
        self.body.block = Some(label.to_owned());
    }

    fn define_function(&mut self, signature: &str, body: Body, returned: &Value) {
        let lines = body.allocas.iter().chain(&body.lines).join("\n  ");
        self.define(format!("define {signature} {{\nentry:\n  {lines}\n  ret {returned}\n}}"));
    }
}

impl AsMut<Writer> for Writer {
    fn as_mut(&mut self) -> &mut Writer {
        self
    }
}

/// Control flow, for a [`Writer`] or a generator that holds one.
pub trait ControlFlow: AsMut<Writer> + Sized {
    /// Defines a function that returns what `body` gives, and gives its name.
    fn function(
        &mut self,
        qualifiers: &str,
        parameters: &[Type],
        body: impl FnOnce(&mut Self, &[Value]) -> Value,
    ) -> String {
        let w = self.as_mut();
        let name = w.fresh_name("@f");
        let arguments: Vec<_> = parameters.iter().map(|ty| ty.value(w.fresh_name("%p"))).collect();
        let caller = std::mem::take(&mut w.body);
        let returned = body(self, &arguments);
        let w = self.as_mut();
        let body = std::mem::replace(&mut w.body, caller);
        let signature =
            format!("{qualifiers} {} {name}({})", returned.ty, arguments.iter().join(", "));
        w.define_function(&signature, body, &returned);
        name
    }

    /// Branches on `condition`, calls `arm` in the true and then the false block, and merges the results.
    fn branch(&mut self, condition: &Value, mut arm: impl FnMut(&mut Self) -> Value) -> Value {
        let [yes, no, join] = ["then", "else", "join"].map(|name| self.as_mut().fresh_name(name));
        self.as_mut().line(format!("br {condition}, label %{yes}, label %{no}"));
        let [(ty, first), (_, second)] = [yes, no].map(|label| {
            self.as_mut().start_block(&label);
            let Value { ty, text } = arm(self);
            let w = self.as_mut();
            w.line(format!("br label %{join}"));
            (ty, format!("[ {text}, %{} ]", w.current_block()))
        });
        let w = self.as_mut();
        w.start_block(&join);
        w.emit(&ty, format!("phi {ty} {first}, {second}"))
    }

    /// Runs `step` on a counter and the carried values, `trips` times and at least once.
    /// Gives what the last step gave.
    fn repeat(
        &mut self,
        trips: &Value,
        initial: &[Value],
        step: impl FnOnce(&mut Self, &Value, &[Value]) -> Vec<Value>,
    ) -> Vec<Value> {
        let w = self.as_mut();
        let (before, header, exit) =
            (w.current_block(), w.fresh_name("loop"), w.fresh_name("exit"));
        w.line(format!("br label %{header}"));
        w.start_block(&header);
        let first_phi = w.body.lines.len();
        let start = trips.ty.number(0);
        let phis: Vec<_> = (initial.iter().chain([&start]))
            .map(|Value { ty, text }| w.emit(ty, format!("phi {ty} [ {text}, %{before} ]")))
            .collect();
        let (counter, carried) = phis.split_last().expect("the counter has a phi");
        let results = step(self, counter, carried);

        let w = self.as_mut();
        let (latch, count) = (w.current_block(), w.binary_with("add nuw nsw", counter, 1));
        for (phi, next) in w.body.lines[first_phi..].iter_mut().zip(results.iter().chain([&count]))
        {
            *phi += &format!(", [ {}, %{latch} ]", next.text);
        }
        let again = w.compare("ult", &count, trips);
        w.line(format!("br {again}, label %{header}, label %{exit}"));
        w.start_block(&exit);
        results
    }
}

impl<T: AsMut<Writer>> ControlFlow for T {}
