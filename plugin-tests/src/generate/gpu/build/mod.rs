//! Makes the tree of a program from a seed: its types, objects, helpers and `main`.

mod constants;
mod control;
mod dice;
mod objects;
mod places;
mod shapes;
mod statements;
mod values;

use std::rc::Rc;

use dice::Dice;
use places::Access;
use values::composed;

use super::Feature;
use super::idioms::{IDIOMS, Idiom};
use super::syntax::{
    Block, Expr, Function, Global, Home, Operator, Place, Program, Stage, Statement, Variable,
};
use super::types::{FLOAT, INT, Struct, Type, UINT};
use crate::Target;

/// No driver has a smaller wave, so a group is always one wave.
const THREADS: usize = 4;
const GROUPS: usize = 2;
const INPUT_WORDS: usize = 12;
/// How many of the inputs are small numbers for indices.
const KNOWN_INPUTS: usize = 2;
const RESULTS_PER_THREAD: usize = 4;
/// How deeply control flow nests.
const DEPTH: usize = 3;

struct Builder {
    dice: Dice,
    target: Target,
    features: Vec<Feature>,
    stage: Stage,
    names: usize,
    shapes: Vec<Type>,
    structs: Vec<Rc<Struct>>,
    globals: Vec<Global>,
    idioms: Vec<&'static Idiom>,
    helpers: Vec<Rc<Function>>,
    /// The words of the input buffer, which are the same in every thread.
    inputs: Vec<Expr>,
    /// `None` if there is only one.
    thread: Option<ThreadNumbers>,
    scope: Scope,
}

struct ThreadNumbers {
    in_group: Expr,
    in_dispatch: Expr,
}

/// What the next statement may use and do.
#[derive(Clone, Default)]
struct Scope {
    objects: Vec<Object>,
    /// Buffers of one type to choose between.
    buffers: Vec<Place>,
    words: Vec<Expr>,
    bounded: Vec<Bounded>,
    /// The words that values are mixed into.
    results: Vec<Place>,
    /// The type that the function returns.
    result: Option<Type>,
    may_return: bool,
    is_in_loop: bool,
}

/// A variable, or the part of one that belongs to this thread.
#[derive(Clone)]
struct Object {
    place: Place,
    access: Access,
}

/// An integer that is never below `low` or above `high`.
#[derive(Clone)]
struct Bounded {
    value: Expr,
    low: usize,
    high: usize,
}

pub fn program(target: Target, features: &[Feature], seed: u64) -> Program {
    let mut builder = Builder::new(target, features, seed);
    builder.choose_shapes();
    let mut body = builder.declare_input();
    let output = builder.declare_output();
    body.extend(builder.declare_objects());
    if builder.has(Feature::Helpers) {
        (0..builder.dice.roll(1..=2)).for_each(|_| builder.define_helper());
    }
    let main = builder.main(body);
    let Builder { stage, structs, globals, idioms, helpers, .. } = builder;
    Program { target, stage, structs, globals, idioms, helpers, main, output }
}

impl Builder {
    fn new(target: Target, features: &[Feature], seed: u64) -> Self {
        let dice = Dice::new(seed);
        let mut features = Vec::from_iter(features.iter().copied().filter(|it| it.suits(target)));
        let needs_threads =
            |feature: &Feature| matches!(feature, Feature::Threads | Feature::Waves);
        let stage = if features.contains(&Feature::Stages) {
            features.retain(|feature| !needs_threads(feature));
            dice.pick(&[Stage::Vertex, Stage::Pixel])
        } else if features.iter().any(needs_threads) {
            Stage::Compute { groups: GROUPS, threads: THREADS }
        } else {
            Stage::Compute { groups: 1, threads: 1 }
        };
        let mut idioms = dice.shuffled(IDIOMS);
        idioms.truncate(if features.contains(&Feature::Idioms) { 3 } else { 0 });
        Self {
            dice,
            target,
            features,
            stage,
            idioms,
            names: 0,
            shapes: Vec::new(),
            structs: Vec::new(),
            globals: Vec::new(),
            helpers: Vec::new(),
            inputs: Vec::new(),
            thread: None,
            scope: Scope::default(),
        }
    }

    fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    fn is_hlsl(&self) -> bool {
        self.target != Target::Opencl
    }

    fn thread_count(&self) -> usize {
        if let Stage::Compute { groups, threads } = self.stage { groups * threads } else { 1 }
    }

    fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn variable(&mut self, stem: &str, ty: Type, home: Home) -> Rc<Variable> {
        Rc::new(Variable { name: self.name(stem), ty, home })
    }

    /// Forgets afterwards what `build` adds to the scope.
    fn scoped<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.clone();
        let built = build(self);
        self.scope = outer;
        built
    }

    /// Declares the input buffer and the thread's numbers, and reads the inputs that are indices.
    fn declare_input(&mut self) -> Block {
        let number = |index| match index {
            ..KNOWN_INPUTS => self.dice.roll(1..=4),
            _ => self.dice.roll(..1 << self.dice.pick(&[4, 8, 32, 32])),
        };
        let numbers = Vec::from_iter((0..INPUT_WORDS).map(number));
        let ty = Type::from(UINT).array(INPUT_WORDS);
        let words = numbers.iter().map(|&number| Expr::number(UINT, number)).collect();
        let input =
            self.global("In", ty.clone(), Home::InputBuffer, Some(Expr::Compose(ty, words)));
        self.inputs = (0..INPUT_WORDS).map(|it| input.at(Expr::number(INT, it)).read()).collect();
        self.scope.words = self.inputs.clone();
        if self.thread_count() > 1 {
            self.declare_thread_numbers(&input);
        }
        let declare = |(index, &number): (usize, &usize)| {
            let scalar = self.dice.pick(&[INT, INT, UINT]);
            let variable = self.variable("x", scalar.into(), Home::Local);
            let value = Place::from(&variable).read();
            self.scope.bounded.push(Bounded { value, low: number, high: number });
            Statement::Declare(variable, Some(self.inputs[index].clone().convert(scalar.alone())))
        };
        numbers[..KNOWN_INPUTS].iter().enumerate().map(declare).collect()
    }

    fn declare_thread_numbers(&mut self, input: &Place) {
        let in_group = self.global("me", UINT.into(), Home::ThreadInGroup, None).read();
        let in_dispatch = self.global("id", UINT.into(), Home::ThreadInDispatch, None).read();
        self.scope.bounded.push(Bounded { value: in_group.clone(), low: 0, high: THREADS - 1 });
        // Most words differ between threads, so that they part ways.
        for (offset, word) in self.scope.words.iter_mut().enumerate().skip(KNOWN_INPUTS) {
            let index = in_dispatch.clone().with_number(Operator::Add, offset);
            *word = input.at(index.with_number(Operator::Remainder, INPUT_WORDS)).read();
        }
        self.thread = Some(ThreadNumbers { in_group, in_dispatch });
    }

    fn declare_output(&mut self) -> Rc<Variable> {
        let ty = Type::from(UINT).array(RESULTS_PER_THREAD * self.thread_count());
        let zeros = composed(&ty, &|scalar| Expr::number(scalar, 0));
        let output = self.global("Out", ty, Home::Buffer, Some(zeros));
        let index = |result| match &self.thread {
            Some(thread) => {
                let first =
                    thread.in_dispatch.clone().with_number(Operator::Multiply, RESULTS_PER_THREAD);
                first.with_number(Operator::Add, result)
            }
            None => Expr::number(INT, result),
        };
        self.scope.results = (0..RESULTS_PER_THREAD).map(|it| output.at(index(it))).collect();
        output.variable
    }

    /// Its first two parameters are an index that is 1 or 2, and any word.
    fn define_helper(&mut self) {
        let is_available = |ty: &Type| self.place(Access::Read, |found| found == ty).is_some();
        let result = self.shape_where(is_available);
        let changed = self.shape_where(is_available);
        let position = self.variable("x", INT.into(), Home::Local);
        let word = self.variable("w", UINT.into(), Home::Local);
        let mut data = vec![self.variable("a", result.clone(), Home::Local)];
        if self.dice.chance(50) {
            data.push(self.variable("r", changed, Home::Reference));
        }

        let passed = data.iter().map(|it| Object { place: it.into(), access: Access::Write });
        let globals =
            self.scope.objects.iter().filter(|it| self.helpers_see(it.place.variable.home));
        let objects = globals.cloned().chain(passed).collect();
        let body = self.scoped(|this| {
            this.scope = Scope {
                objects,
                words: vec![Place::from(&word).read()],
                bounded: vec![Bounded { value: Place::from(&position).read(), low: 1, high: 2 }],
                result: Some(result.clone()),
                may_return: true,
                ..Scope::default()
            };
            let sum = this.local(UINT.into());
            this.scope.results.push(Place::from(&sum));
            let mut body = vec![Statement::Declare(sum, Some(this.word()))];
            body.extend(this.statements(this.dice.roll(2..=3), DEPTH - 1));
            body.push(Statement::Return(this.value(&result, 1)));
            body
        });
        let parameters = itertools::chain([position, word], data).collect();
        let name = self.name("helper");
        self.helpers.push(Rc::new(Function { name, parameters, result: Some(result), body }));
    }

    fn helpers_see(&self, home: Home) -> bool {
        match home {
            Home::Static | Home::Table => true,
            Home::InputBuffer | Home::Uniform | Home::Pushed => self.is_hlsl(),
            // A helper does not know which part is its thread's.
            Home::Buffer | Home::Shared => self.is_hlsl() && self.thread.is_none(),
            _ => false,
        }
    }

    fn main(&mut self, mut body: Block) -> Function {
        let parameters = Vec::from_iter(self.declare_stage_input());
        if self.thread.is_some() {
            body.extend(self.exchange(DEPTH - 1));
        }
        // Only now, since a thread that has returned would miss a barrier.
        self.scope.may_return = true;
        let count = self.dice.roll(3..=5) - usize::from(self.thread.is_some());
        body.extend(self.statements(count, DEPTH));
        body.extend(self.digest());
        let result = self.scope.result.clone();
        body.extend(result.as_ref().map(|ty| Statement::Return(self.value(ty, 1))));
        Function { name: "main".into(), parameters, result, body }
    }

    /// Gives a vertex or pixel shader its parameter and the type of its result.
    fn declare_stage_input(&mut self) -> Option<Rc<Variable>> {
        if matches!(self.stage, Stage::Compute { .. }) {
            return None;
        }
        // For DXIL, clang 22 crashes on the padding that it puts after three lanes.
        let lanes: &[usize] = if self.target == Target::Dxil { &[1, 2, 4] } else { &[1, 2, 3, 4] };
        let fields =
            [4, self.dice.pick(lanes), self.dice.pick(lanes)].map(|it| FLOAT.lanes(it).into());
        let varyings = self.new_struct(fields.into(), &["SV_Position", "NORMAL", "TEXCOORD0"]);
        let is_vertex = self.stage == Stage::Vertex;
        self.scope.result = Some(if is_vertex { varyings.clone() } else { FLOAT.lanes(4).into() });
        Some(self.local(varyings))
    }
}
