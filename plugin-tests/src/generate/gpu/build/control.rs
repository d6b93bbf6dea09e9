//! Builds branches, switches, loops and barriers.

use std::rc::Rc;

use super::places::Access;
use super::{Bounded, Builder, Object};
use crate::generate::gpu::Feature;
use crate::generate::gpu::syntax::{
    Block, Case, Expr, Home, Loop, LoopKind, Operator, Place, Statement, Variable,
};
use crate::generate::gpu::types::{Cell, INT, UINT};

impl Builder {
    pub fn control(&mut self, depth: usize) -> Block {
        vec![match self.dice.roll(..10) {
            0..4 => self.branch(depth),
            4..8 => self.repeat(depth),
            _ => self.switch(depth),
        }]
    }

    /// A nested block, with a way out now and then.
    fn nested(&mut self, depth: usize) -> Block {
        self.scoped(|this| {
            let mut block = this.statements(this.dice.roll(..=1), depth);
            if let Some(jump) = this.jump().filter(|_| this.dice.chance(45)) {
                let mut last_steps = this.block(this.dice.roll(..=1), 0);
                last_steps.push(jump);
                block.push(Statement::If(this.condition(0), last_steps, Block::new()));
            }
            block.extend(this.statements(1, depth));
            block
        })
    }

    fn jump(&self) -> Option<Statement> {
        // The results of a `main` that returns early show little, so that is rare.
        let is_helper = self.scope.result.is_some();
        if self.scope.may_return && self.dice.chance(if is_helper { 50 } else { 12 }) {
            let value = match &self.scope.result {
                Some(ty) => Some(self.value(ty, 0)?),
                None => None,
            };
            return Some(Statement::Return(value));
        }
        let leave = if self.dice.chance(50) { Statement::Break } else { Statement::Continue };
        self.scope.is_in_loop.then_some(leave)
    }

    fn branch(&mut self, depth: usize) -> Statement {
        let condition = self.condition(self.dice.roll(..=1));
        let if_true = self.nested(depth);
        let if_false = if self.dice.chance(60) { self.nested(depth) } else { Block::new() };
        Statement::If(condition, if_true, if_false)
    }

    fn switch(&mut self, depth: usize) -> Statement {
        // Threads that reach a case by different values need not be together in a wave operation.
        let may_merge = !self.has(Feature::Waves);
        let mut labels = self.dice.shuffled(0..4 as Cell);
        let selector = self.vector(UINT.alone(), 0).with_number(Operator::And, 3);
        let mut cases = Vec::new();
        for _ in 0..self.dice.roll(2..=3) {
            let count = if may_merge && labels.len() == 4 { self.dice.roll(1..=2) } else { 1 };
            let mut body = self.nested(depth.saturating_sub(1));
            if !may_merge || self.dice.chance(85) {
                body.push(Statement::Break);
            }
            cases.push(Case { labels: labels.drain(..count).collect(), body });
        }
        if may_merge && self.dice.chance(50) {
            cases.push(Case { labels: Vec::new(), body: self.block(1, 0) });
        }
        Statement::Switch(selector, cases)
    }

    fn repeat(&mut self, depth: usize) -> Statement {
        let kind = self.dice.pick(&[LoopKind::For, LoopKind::For, LoopKind::While, LoopKind::Do]);
        let (most, counter) = (self.dice.roll(2..=4), self.counter());
        let limit = match self.dice.roll(..4) {
            0 => Expr::number(UINT, most),
            1 => self.vector(UINT.alone(), 0).with_number(Operator::Remainder, most + 1),
            _ => self.word().with_number(Operator::Remainder, most).with_number(Operator::Add, 1),
        };
        let mut condition = below(&counter, limit);
        if self.dice.chance(20) {
            condition = condition.with(Operator::Both, self.condition(0));
        }
        let body = self.scoped(|this| {
            let low = usize::from(kind != LoopKind::For);
            let value = Place::from(&counter).read();
            this.scope
                .words
                .push(value.clone().convert(UINT.alone()).with(Operator::Add, this.word()));
            this.scope.bounded.push(Bounded { value, low, high: low + most - 1 });
            this.scope.is_in_loop = true;
            this.nested(depth)
        });
        Statement::Loop(Loop { kind, counter, condition, body })
    }

    fn counter(&mut self) -> Rc<Variable> {
        self.variable("i", self.dice.pick(&[INT, UINT]).into(), Home::Local)
    }

    /// `for` up to a `uint`, with a body that is given the counter.
    pub fn count_to(
        &mut self,
        limit: Expr,
        body: impl FnOnce(&mut Self, Expr) -> Block,
    ) -> Statement {
        let counter = self.counter();
        let body = body(self, Place::from(&counter).read());
        Statement::Loop(Loop {
            kind: LoopKind::For,
            condition: below(&counter, limit),
            counter,
            body,
        })
    }

    /// Each thread works on its own part of shared memory, and then reads any part.
    pub fn exchange(&mut self, depth: usize) -> Block {
        let round = |this: &mut Self| {
            let mut block = this.block(this.dice.roll(1..=2), depth);
            block.push(Statement::Barrier);
            block.extend(this.scoped(|this| {
                let mut reads = Block::new();
                for index in 0..this.scope.objects.len() {
                    let variable = this.scope.objects[index].place.variable.clone();
                    if variable.home == Home::Shared {
                        let whole = Place::from(&variable);
                        reads.push(this.record(this.scalar_in(&whole)));
                        this.scope.objects[index] = Object { place: whole, access: Access::Read };
                    }
                }
                reads.extend(this.statements(1, depth));
                reads
            }));
            block.push(Statement::Barrier);
            block
        };
        if self.dice.chance(60) {
            return round(self);
        }
        // The same in every thread, which a loop with a barrier needs.
        let rounds = self
            .dice
            .pick(&self.inputs)
            .with_number(Operator::And, 1)
            .with_number(Operator::Add, 1);
        vec![self.count_to(rounds, |this, _| round(this))]
    }
}

fn below(counter: &Rc<Variable>, limit: Expr) -> Expr {
    let count = Place::from(counter).read();
    let limit = match limit {
        Expr::Literal(_, number) => Expr::Literal(count.vector(), number),
        computed => computed.convert(count.vector()),
    };
    count.with(Operator::Less, limit)
}
