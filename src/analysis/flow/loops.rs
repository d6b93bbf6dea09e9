//! The loops of a graph, and how they nest.

use super::Graph;
use super::dominators::Dominators;

/// Whether each cycle can be entered at one block only.
pub fn is_reducible(graph: &Graph) -> bool {
    Loops::of(graph, &Dominators::of(graph), |_| Vec::new()).is_some()
}

/// A loop is known by its header.
pub struct Loops {
    /// The innermost loop of each node. For a header that is its own.
    innermost: Vec<Option<usize>>,
    /// For each header, the loop around its own.
    outer: Vec<Option<usize>>,
}

impl Loops {
    /// None if a cycle can be entered at more than one node. `members` gives, for a header, nodes
    /// that count as part of its loop though they lie on a way out of it.
    pub fn of(
        graph: &Graph,
        dominators: &Dominators,
        members: impl Fn(usize) -> Vec<usize>,
    ) -> Option<Self> {
        let mut loops = Self { innermost: vec![None; graph.len()], outer: vec![None; graph.len()] };
        // The outermost loop so far of each header, with shortcuts.
        let mut leaders: Vec<usize> = (0..graph.len()).collect();
        for header in (0..graph.len()).rev() {
            let mut pending = graph.predecessors[header].clone();
            pending.retain(|&from| from >= header);
            if !pending.iter().all(|&latch| dominators.dominates(header, latch)) {
                return None;
            }
            if pending.is_empty() {
                continue;
            }
            pending.extend(members(header));
            loops.innermost[header] = Some(header);
            while let Some(mut node) = pending.pop() {
                while leaders[node] != node {
                    leaders[node] = leaders[leaders[node]];
                    node = leaders[node];
                }
                if node != header {
                    let is_header = loops.innermost[node].is_some();
                    *if is_header { &mut loops.outer[node] } else { &mut loops.innermost[node] } =
                        Some(header);
                    leaders[node] = header;
                    pending.extend(&graph.predecessors[node]);
                }
            }
        }
        Some(loops)
    }

    pub fn is_header(&self, node: usize) -> bool {
        self.innermost[node] == Some(node)
    }

    /// The loop that a node stands in. A header stands, with all its loop, in the loop around it.
    fn level(&self, node: usize) -> Option<usize> {
        if self.is_header(node) { self.outer[node] } else { self.innermost[node] }
    }

    /// The outermost loop that is left on the way from `from` to `to`, which it dominates.
    pub fn last_left(&self, from: usize, to: usize) -> Option<usize> {
        self.around(from).take_while(|&header| Some(header) != self.level(to)).last()
    }

    /// The loops that hold a node, from the inside out.
    pub fn around(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.innermost[node], |&header| self.outer[header])
    }
}
