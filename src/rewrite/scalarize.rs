//! Splits the vector instructions of a function, in three steps.
//!
//! 1. [`expand`] writes what works across lanes in terms of plain vector instructions.
//! 2. [`dynamic_index`] makes every lane index a constant.
//! 3. [`Splitter`] builds the demanded lanes of what is left.
//!
//! Most functions need only the last, so the first two do not even look at them.

use super::dynamic_index::{self, Strategy};
use super::expand;
use super::lanes::Splitter;
use crate::analysis::boundaries;
use crate::analysis::lane_graph::{LaneGraph, Purpose};
use crate::analysis::split_rules::SplitRules;
use crate::ir::{Editor, Filter, Function, Inst, Outcome};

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
        let (editor, rules) = (self.editor, &self.rules);
        self.remark_on_parameters(function);
        let list = || {
            editor.sweep();
            editor.instructions_in_order(function, Filter::VECTOR_CODE)
        };
        let mut instructions = list();
        let needs_preparing =
            |&inst: &Inst| expand::may_apply(editor, inst) || dynamic_index::applies(inst);
        if instructions.iter().any(needs_preparing) {
            expand::constant_expressions(editor, &instructions);
            expand::all(editor, rules, &list())?;
            // The builder folds an expansion of constants into more expressions.
            expand::constant_expressions(editor, &list());
            if rules.variable_indices {
                dynamic_index::lower(editor, rules, &list(), Strategy::SelectsForFewLanes)?;
            }
            instructions = list();
        }
        let mut purpose = Purpose::Split;
        while !instructions.is_empty() {
            self.graph.build(editor, rules, &instructions, purpose)?;
            // A variable index that was left may be a constant once the lanes are known.
            if !self.splitter.split(&self.graph) || rules.variable_indices {
                break;
            }
            (instructions, purpose) = (list(), Purpose::SplitAgain);
        }
        Ok(())
    }

    fn remark_on_parameters(&self, function: Function) {
        let editor = self.editor;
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
