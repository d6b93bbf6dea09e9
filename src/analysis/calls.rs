//! Which definitions call which.

use crate::ir::{Filter, Function, Map};

pub struct CallGraph {
    pub functions: Vec<Function>,
    /// For each function, the number of the callee of each of its calls.
    callees: Vec<Vec<usize>>,
}

impl CallGraph {
    /// Of `roots` and of all that they call.
    pub fn from(roots: Vec<Function>) -> Self {
        let mut numbers: Map<Function, usize> = roots.iter().copied().zip(0..).collect();
        let mut graph = Self { functions: roots, callees: Vec::new() };
        while let Some(&caller) = graph.functions.get(graph.callees.len()) {
            let callees = caller.instructions(Filter::CALLS).filter_map(|call| call.callee());
            let number = |callee| {
                *numbers.entry(callee).or_insert_with(|| {
                    graph.functions.push(callee);
                    graph.functions.len() - 1
                })
            };
            let callees = callees.filter(|callee| !callee.is_declaration()).map(number).collect();
            graph.callees.push(callees);
        }
        graph
    }

    /// The functions that lead to no recursion, each after those that it calls.
    pub fn callees_first(&self) -> Vec<Function> {
        self.order().into_iter().map(|number| self.functions[number]).collect()
    }

    /// One function of each cycle of calls that it finds.
    pub fn recursive(&self) -> Vec<Function> {
        // The function from which each was first visited. None is visited that leads to no recursion.
        const HARMLESS: usize = usize::MAX;
        let mut visits = vec![None; self.functions.len()];
        self.order().into_iter().for_each(|number| visits[number] = Some(HARMLESS));
        let mut found = Vec::new();
        for start in 0..self.functions.len() {
            let mut at = start;
            while visits[at].is_none() {
                visits[at] = Some(start);
                let onward = self.callees[at].iter().find(|&&to| visits[to] != Some(HARMLESS));
                at = *onward.expect("it leads to recursion through a callee");
            }
            found.extend((visits[at] == Some(start)).then_some(self.functions[at]));
        }
        found
    }

    fn order(&self) -> Vec<usize> {
        let mut callers = vec![Vec::new(); self.functions.len()];
        for (caller, callees) in self.callees.iter().enumerate() {
            callees.iter().for_each(|&callee| callers[callee].push(caller));
        }
        let mut waiting: Vec<usize> = self.callees.iter().map(Vec::len).collect();
        let mut order: Vec<usize> = (0..waiting.len()).filter(|&it| waiting[it] == 0).collect();
        let mut done = 0;
        while let Some(&callee) = order.get(done) {
            for &caller in &callers[callee] {
                waiting[caller] -= 1;
                order.extend((waiting[caller] == 0).then_some(caller));
            }
            done += 1;
        }
        order
    }
}
