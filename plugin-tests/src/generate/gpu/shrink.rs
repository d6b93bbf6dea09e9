//! Leaves statements out of a program, to find the few that a fault needs.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::syntax::{Block, Function, Program, Statement};

/// Drops the statements with these numbers, and gives how many the program had. They are numbered
/// through the helpers and then `main`, each after those inside it.
pub fn omit(program: &mut Program, omitted: &HashSet<usize>) -> usize {
    let mut pruner = Pruner { omitted, count: 0, helpers: HashMap::new() };
    for helper in &mut program.helpers {
        let mut pruned = Function::clone(helper);
        pruner.prune(&mut pruned.body);
        *helper = Rc::new(pruned);
        pruner.helpers.insert(helper.name.clone(), helper.clone());
    }
    pruner.prune(&mut program.main.body);
    pruner.count
}

struct Pruner<'p> {
    omitted: &'p HashSet<usize>,
    count: usize,
    /// The new form of each helper so far. A helper only calls earlier ones.
    helpers: HashMap<String, Rc<Function>>,
}

impl Pruner<'_> {
    fn prune(&mut self, block: &mut Block) {
        block.retain_mut(|statement| {
            match statement {
                Statement::If(_, if_true, if_false) => {
                    self.prune(if_true);
                    self.prune(if_false);
                }
                Statement::Switch(_, cases) => {
                    cases.iter_mut().for_each(|case| self.prune(&mut case.body))
                }
                Statement::Loop(repeated) => self.prune(&mut repeated.body),
                Statement::Call(_, callee, _) => *callee = self.helpers[&callee.name].clone(),
                _ => {}
            }
            self.count += 1;
            !self.omitted.contains(&(self.count - 1))
        });
    }
}
