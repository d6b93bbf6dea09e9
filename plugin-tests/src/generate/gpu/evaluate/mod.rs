//! Works out what a program must write, without any compiler.
//!
//! The threads of a group take each statement together, as one wave. So a barrier has nothing to
//! wait for, and a wave operation sees just the threads that the source brings to it.

mod expressions;
mod memory;

use std::mem::take;

use itertools::Itertools;
use memory::{Memory, Thread};

use super::syntax::{
    Case, Expr, Function, Global, Home, Loop, LoopKind, Program, Referent, Statement, Variable,
    WaveOperation,
};
use super::types::{Cell, Scalar};

type Threads = Vec<Thread>;

/// The value of an expression that reads nothing.
pub fn constant(expr: &Expr) -> Vec<Cell> {
    Memory::default().value(0, expr)
}

/// What `buffer` holds after a dispatch of `program`.
pub fn run(program: &Program, groups: usize, threads: usize, buffer: &Variable) -> Vec<Cell> {
    let (mut machine, all) = (Machine::default(), Threads::from_iter(0..threads));
    for group in 0..groups {
        for global in &program.globals {
            if group == 0 || global.variable.home != Home::Buffer {
                machine.define(global, &all, group);
            }
        }
        machine.memory.barrier();
        machine.block(&program.main.body, all.clone());
        machine.memory.barrier();
    }
    let addresses = machine.memory.find(0, buffer);
    machine.memory.read(0, &addresses)
}

#[derive(Default)]
struct Machine {
    memory: Memory,
    /// The threads that wait at the end of the innermost loop or switch.
    broken: Threads,
    /// The threads that wait for the next turn of the innermost loop.
    continued: Threads,
    /// The results of the innermost call so far.
    returned: Vec<(Thread, Vec<Cell>)>,
}

impl Machine {
    fn define(&mut self, Global { variable, initial }: &Global, threads: &[Thread], group: usize) {
        let initial = initial.as_ref().map(constant);
        let common = self.memory.allocate(variable);
        if let Some(cells) = &initial {
            self.memory.write(0, &common, cells);
        }
        for &thread in threads {
            let number = |number: usize| Some(vec![number as Cell]);
            match variable.home {
                Home::Static => self.declare(thread, variable, initial.clone()),
                Home::ThreadInGroup => self.declare(thread, variable, number(thread)),
                Home::ThreadInDispatch => {
                    self.declare(thread, variable, number(group * threads.len() + thread));
                }
                _ => self.memory.bind(thread, variable, common.clone()),
            }
        }
    }

    fn declare(&mut self, thread: Thread, variable: &Variable, initial: Option<Vec<Cell>>) {
        let addresses = self.memory.allocate(variable);
        if let Some(cells) = initial {
            self.memory.write(thread, &addresses, &cells);
        }
        self.memory.bind(thread, variable, addresses);
    }

    /// Gives the threads that reach the end.
    fn block(&mut self, block: &[Statement], threads: Threads) -> Threads {
        block.iter().fold(threads, |threads, statement| self.statement(statement, threads))
    }

    fn statement(&mut self, statement: &Statement, mut threads: Threads) -> Threads {
        match statement {
            _ if threads.is_empty() => {}
            Statement::Declare(variable, initial) => {
                for &thread in &threads {
                    let initial = initial.as_ref().map(|it| self.memory.value(thread, it));
                    self.declare(thread, variable, initial);
                }
            }
            Statement::Bind(variable, referent) => {
                threads.iter().for_each(|&thread| self.bind(thread, variable, referent));
            }
            Statement::Assign(place, value) => {
                for &thread in &threads {
                    let cells = self.memory.value(thread, value);
                    let addresses = self.memory.locate(thread, place);
                    self.memory.write(thread, &addresses, &cells);
                }
            }
            Statement::If(condition, if_true, if_false) => {
                let (yes, no) = self.split(condition, threads);
                return [self.block(if_true, yes), self.block(if_false, no)].concat();
            }
            Statement::Switch(selector, cases) => return self.switch(selector, cases, threads),
            Statement::Loop(repeated) => return self.repeat(repeated, threads),
            Statement::Break => self.broken.append(&mut threads),
            Statement::Continue => self.continued.append(&mut threads),
            Statement::Return(value) => {
                for thread in take(&mut threads) {
                    let cells = value.as_ref().map(|it| self.memory.value(thread, it));
                    self.returned.push((thread, cells.unwrap_or_default()));
                }
            }
            Statement::Call(result, function, arguments) => {
                for (thread, cells) in self.call(function, arguments, &threads) {
                    self.declare(thread, result, Some(cells));
                }
            }
            Statement::Wave(result, operation, operand) => {
                let values = threads.iter().map(|&it| self.memory.value(it, operand));
                let combined =
                    values.reduce(|sofar, next| combine(*operation, result, sofar, next));
                threads.iter().for_each(|&thread| self.declare(thread, result, combined.clone()));
            }
            Statement::Barrier => self.memory.barrier(),
        }
        threads
    }

    fn bind(&mut self, thread: Thread, variable: &Variable, referent: &Referent) {
        let addresses = match referent {
            Referent::Either(condition, places) => {
                let is_false = self.memory.scalar(thread, condition) == 0;
                self.memory.locate(thread, &places[usize::from(is_false)])
            }
            Referent::Each(places) => {
                places.iter().flat_map(|place| self.memory.locate(thread, place)).collect()
            }
        };
        self.memory.bind(thread, variable, addresses);
    }

    /// The threads in which `condition` holds, and the others.
    fn split(&mut self, condition: &Expr, threads: Threads) -> (Threads, Threads) {
        threads.into_iter().partition(|&thread| self.memory.scalar(thread, condition) != 0)
    }

    fn switch(&mut self, selector: &Expr, cases: &[Case], threads: Threads) -> Threads {
        let mut entering = threads.into_iter().into_group_map_by(|&thread| {
            let value = self.memory.scalar(thread, selector);
            let labelled = cases.iter().position(|case| case.labels.contains(&value));
            labelled.or_else(|| cases.iter().position(|case| case.labels.is_empty()))
        });
        let (outer, mut falling) = (take(&mut self.broken), Threads::new());
        for (number, case) in cases.iter().enumerate() {
            falling.extend(entering.remove(&Some(number)).unwrap_or_default());
            falling = self.block(&case.body, falling);
        }
        let unmatched = entering.remove(&None).unwrap_or_default();
        [falling, unmatched, std::mem::replace(&mut self.broken, outer)].concat()
    }

    fn repeat(&mut self, repeated: &Loop, mut threads: Threads) -> Threads {
        let Loop { kind, counter, condition, body } = repeated;
        let (outer_broken, outer_continued) = (take(&mut self.broken), take(&mut self.continued));
        let set_counter = |machine: &mut Self, threads: &[Thread], count| {
            threads.iter().for_each(|&thread| machine.declare(thread, counter, Some(vec![count])));
        };
        let mut turns = 0;
        while !threads.is_empty() {
            set_counter(self, &threads, turns);
            if *kind != LoopKind::Do || turns > 0 {
                let (staying, leaving) = self.split(condition, threads);
                self.broken.extend(leaving);
                threads = staying;
            }
            turns += 1;
            if *kind != LoopKind::For {
                set_counter(self, &threads, turns);
            }
            threads = self.block(body, threads);
            threads.append(&mut self.continued);
        }
        self.continued = outer_continued;
        std::mem::replace(&mut self.broken, outer_broken)
    }

    fn call(
        &mut self,
        function: &Function,
        arguments: &[Expr],
        threads: &[Thread],
    ) -> Vec<(Thread, Vec<Cell>)> {
        let passed = function.parameters.iter().zip(arguments);
        for (&thread, (parameter, argument)) in itertools::iproduct!(threads, passed) {
            if let (Home::Reference, Expr::Read(place)) = (parameter.home, argument) {
                let addresses = self.memory.locate(thread, place);
                self.memory.bind(thread, parameter, addresses);
            } else {
                let cells = self.memory.value(thread, argument);
                self.declare(thread, parameter, Some(cells));
            }
        }
        let outer = take(&mut self.returned);
        self.block(&function.body, threads.to_vec());
        std::mem::replace(&mut self.returned, outer)
    }
}

/// Adds one thread's operand to a wave's result.
fn combine(
    operation: WaveOperation,
    result: &Variable,
    sofar: Vec<Cell>,
    next: Vec<Cell>,
) -> Vec<Cell> {
    let lane = |(sofar, next, scalar): (Cell, Cell, Scalar)| match operation {
        WaveOperation::Sum | WaveOperation::CountBits => scalar.convert(sofar + next),
        WaveOperation::Min | WaveOperation::AllTrue => sofar.min(next),
        WaveOperation::Max | WaveOperation::AnyTrue => sofar.max(next),
    };
    itertools::izip!(sofar, next, result.ty.scalars()).map(lane).collect()
}
