//! Splits the vector instructions of a function, in three steps.
//!
//! 1. [`expand`] writes what works across lanes in terms of plain vector instructions.
//! 2. [`dynamic_index`] makes every lane index a constant.
//! 3. [`Splitter`] builds the demanded lanes of what is left.
//!
//! Most functions need only the last, and then their instructions are read only once.

use super::dynamic_index::{self, Strategy};
use super::expand;
use super::lanes::Splitter;
use crate::analysis::boundaries;
use crate::analysis::expressions::computes_on_vector;
use crate::analysis::lane_graph::{Kind, LaneGraph, Node, Purpose};
use crate::analysis::split_rules::SplitRules;
use crate::ir::{Editor, Filter, Function, Inst, Map, Outcome, Type, Value};
use crate::rewrite::expressions;

const CANDIDATES: Filter = Filter::VECTORS.or(Filter::EXPRESSIONS);

pub fn has_work(editor: &Editor, function: Function) -> bool {
    let mut known = Map::default();
    function.instructions(CANDIDATES).any(|inst| is_vector_code(inst, &mut known))
        || editor.remarks_enabled()
}

/// Whether an instruction makes or uses a vector, if only inside a constant expression.
fn is_vector_code(inst: Inst, known: &mut Map<Value, bool>) -> bool {
    inst.matches(Filter::VECTORS)
        || inst.operands().any(|operand| computes_on_vector(operand, known))
}

pub struct Scalarizer<'e> {
    editor: &'e Editor,
    rules: SplitRules,
    graph: LaneGraph,
    splitter: Splitter<'e>,
}

impl<'e> Scalarizer<'e> {
    pub fn new(editor: &'e Editor, rules: SplitRules) -> Self {
        Self { editor, rules, graph: LaneGraph::default(), splitter: Splitter::new(editor) }
    }

    pub fn run(&mut self, function: Function) -> Outcome {
        let (editor, rules) = (self.editor, self.rules);
        self.analyse(function)?;
        if self.needs_preparing() {
            expressions::unfold(editor, &self.list(function), Type::is_vector);
            expand::all(editor, &rules, &self.list(function))?;
            // The builder folds an expansion of constants into more expressions.
            expressions::unfold(editor, &self.list(function), Type::is_vector);
            if rules.variable_indices {
                editor.erase_unused();
                dynamic_index::lower(editor, &rules, function, Strategy::SelectsForFewLanes)?;
            }
            self.analyse(function)?;
        }
        self.remark_on_boundaries(function);
        // A variable index that is left may be a constant once the lanes are known.
        while self.splitter.split(&self.graph) && !rules.variable_indices {
            self.analyse(function)?;
        }
        Ok(())
    }

    fn list(&self, function: Function) -> Vec<Inst> {
        self.editor.erase_unused();
        self.editor.instructions_in_order(function, CANDIDATES)
    }

    fn analyse(&mut self, function: Function) -> Outcome {
        self.graph.build(self.editor, &self.rules, &self.list(function), Purpose::Split)
    }

    fn needs_preparing(&self) -> bool {
        let is_unusual = |node: &&Node| {
            matches!(node.kind, Kind::Boundary | Kind::Load | Kind::Store | Kind::Regroup)
        };
        let mut unusual =
            self.graph.ids().map(|id| self.graph.node(id)).filter(is_unusual).map(Node::inst);
        self.graph.has_expressions
            || unusual.any(|inst| {
                expand::needs_expansion(self.editor, inst) || dynamic_index::applies(inst)
            })
    }

    fn remark_on_boundaries(&self, function: Function) {
        let editor = self.editor;
        for &(inst, reason) in &self.graph.kept {
            editor.remark(inst, format_args!("vector {} kept whole", inst.opcode().text()), reason);
        }
        if editor.remarks_enabled() {
            for parameter in function
                .parameters()
                .filter(|parameter| self.rules.splits_within(editor.facts(parameter.ty())))
            {
                let what = format_args!("{} parameter kept whole", parameter.ty());
                editor.remark(function.entry().first(), what, boundaries::SIGNATURE);
            }
        }
    }
}
