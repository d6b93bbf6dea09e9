//! Kernels that apply many operations to the same operands, of any width and lane count.

use std::fmt::{self, Write};

use anyhow::Result;
use lazy_regex::{regex_captures, regex_replace_all};

use crate::kernel::Kernel;
use crate::{Target, Toolchain};

/// An integer or a float, or a vector of them.
#[derive(Clone, Copy)]
pub struct Number {
    pub bits: usize,
    is_float: bool,
    lanes: Option<usize>,
}

impl Number {
    pub const fn int(bits: usize) -> Self {
        Self { bits, is_float: false, lanes: None }
    }

    pub const fn float(bits: usize) -> Self {
        Self { is_float: true, ..Self::int(bits) }
    }

    pub const fn vector(self, lanes: usize) -> Self {
        Self { lanes: Some(lanes), ..self }
    }

    /// `lane` with as many lanes as this has.
    pub fn of(self, lane: Self) -> Self {
        Self { lanes: self.lanes, ..lane }
    }

    pub fn lane_count(self) -> usize {
        self.lanes.unwrap_or(1)
    }

    /// How many words hold one lane.
    pub fn words(self) -> usize {
        self.bits.div_ceil(32)
    }

    fn lane(self) -> Self {
        Self { lanes: None, ..self }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (self.lanes, self.is_float, self.bits) {
            (Some(lanes), ..) => write!(out, "<{lanes} x {}>", self.lane()),
            (_, true, 16) => out.write_str("half"),
            (_, true, 32) => out.write_str("float"),
            (_, true, _) => out.write_str("double"),
            (_, _, bits) => write!(out, "i{bits}"),
        }
    }
}

/// The body of a kernel. In its text, `T` stands for the type under test and `B` for as many bools,
/// and `#5` is that constant in every lane.
pub struct Operations {
    pub ty: Number,
    text: String,
    definitions: String,
    values: usize,
    inputs: usize,
    /// The instruction that each output word shows.
    shown: Vec<String>,
}

impl Operations {
    pub fn new(ty: Number) -> Self {
        let (text, definitions) = Default::default();
        Self { ty, text, definitions, values: 0, inputs: 0, shown: Vec::new() }
    }

    fn spell(&self, text: &str) -> String {
        let text =
            regex_replace_all!(r"#(-?[\d.]+)", text, |_, number: &str| match self.ty.lanes {
                Some(_) => format!("splat ({} {number})", self.ty.lane()),
                None => number.to_owned(),
            });
        let spelled = regex_replace_all!(r"\b[TB]\b", &text, |name| {
            if name == "T" { self.ty } else { self.ty.of(Number::int(1)) }.to_string()
        });
        spelled.into_owned()
    }

    /// Adds instructions and blocks as they are.
    pub fn add(&mut self, code: &str) {
        let code = self.spell(code);
        _ = writeln!(self.text, "{code}");
    }

    /// Adds globals and functions.
    pub fn define(&mut self, code: &str) {
        let code = self.spell(code);
        _ = writeln!(self.definitions, "{code}");
    }

    /// Adds an instruction, and gives its name.
    pub fn compute(&mut self, instruction: &str) -> String {
        self.values += 1;
        let name = format!("%v{}", self.values);
        self.add(&format!("{name} = {instruction}"));
        name
    }

    fn resize(&mut self, value: String, from: usize, to: usize) -> String {
        let cast = if from < to { "zext" } else { "trunc" };
        if from == to { value } else { self.compute(&format!("{cast} i{from} {value} to i{to}")) }
    }

    /// Defines `name` from the next words of the row.
    pub fn read(&mut self, name: &str, ty: Number) {
        let (bits, lane_type, mut whole) = (ty.bits, ty.lane(), "poison".to_owned());
        for lane in 0..ty.lane_count() {
            let mut pattern = "0".to_owned();
            for start in (0..bits).step_by(32) {
                let word = self.resize(format!("%in{}", self.inputs), 32, bits);
                let placed = self.compute(&format!("shl i{bits} {word}, {start}"));
                pattern = self.compute(&format!("or i{bits} {placed}, {pattern}"));
                self.inputs += 1;
            }
            let value = self.compute(&format!("bitcast i{bits} {pattern} to {lane_type}"));
            whole = match ty.lanes {
                Some(_) => self.compute(&format!(
                    "insertelement {ty} {whole}, {lane_type} {value}, i32 {lane}"
                )),
                None => value,
            };
        }
        self.add(&format!("{name} = freeze {ty} {whole}"));
    }

    /// Adds an instruction, and outputs its result. Every NaN is shown as the same bits.
    pub fn show_as(&mut self, ty: Number, instruction: &str) {
        let (bits, lane_type, result) = (ty.bits, ty.lane(), self.compute(instruction));
        for lane in 0..ty.lane_count() {
            let value = match ty.lanes {
                Some(_) => self.compute(&format!("extractelement {ty} {result}, i32 {lane}")),
                None => result.clone(),
            };
            let mut pattern = self.compute(&format!("bitcast {lane_type} {value} to i{bits}"));
            if ty.is_float {
                let is_nan =
                    self.compute(&format!("call i1 @llvm.is.fpclass({lane_type} {value}, i32 3)"));
                pattern =
                    self.compute(&format!("select i1 {is_nan}, i{bits} -1, i{bits} {pattern}"));
            }
            for start in (0..bits).step_by(32) {
                let lowered = self.compute(&format!("lshr i{bits} {pattern}, {start}"));
                let word = self.resize(lowered, bits, 32);
                self.add(&format!("%out{} = add i32 {word}, 0", self.shown.len()));
                self.shown.push(self.spell(instruction));
            }
        }
    }

    /// For a result of the type under test.
    pub fn show(&mut self, instruction: &str) {
        self.show_as(self.ty, instruction);
    }

    /// For a result of as many lanes.
    pub fn show_lanes(&mut self, lane: Number, instruction: &str) {
        self.show_as(self.ty.of(lane), instruction);
    }

    /// For an intrinsic that gives `{ T, second }`.
    pub fn show_pair(&mut self, second: Number, call: &str) {
        let pair = format!("{{ T, {} }}", self.ty.of(second));
        let result = self.compute(&format!("call {pair} @llvm.{call}"));
        self.show(&format!("extractvalue {pair} {result}, 0 ; {call}"));
        self.show_lanes(second, &format!("extractvalue {pair} {result}, 1 ; {call}"));
    }

    pub fn kernel(&self) -> Kernel {
        Kernel::new(&self.text).with_definitions(&self.definitions)
    }

    /// Fails, and names the instruction, unless each target gives the host's values. Each tuple has
    /// the words of one lane of each operand, and a vector takes its lanes from tuples in a row.
    pub fn check(
        &self,
        toolchain: &Toolchain,
        targets: &[Target],
        tuples: &[Vec<Vec<u32>>],
    ) -> Result<()> {
        let lanes = self.ty.lane_count();
        let row = |first: usize| -> Vec<u32> {
            let tuple = |lane| &tuples[(first + lane) % tuples.len()];
            let operand = |at: usize| (0..lanes).flat_map(move |lane| tuple(lane)[at].clone());
            (0..tuples[0].len()).flat_map(operand).collect()
        };
        let rows: Vec<_> = (0..tuples.len()).step_by(lanes).map(row).collect();
        self.kernel().check_on(toolchain, targets, &rows).map_err(|error| {
            let message = format!("{error:#}");
            let word =
                regex_captures!(r"word (\d+) is", &message).and_then(|(_, word)| word.parse().ok());
            let culprit = word.map_or("", |word: usize| &self.shown[word]);
            error.context(format!("for {} {culprit}", self.ty))
        })
    }
}
