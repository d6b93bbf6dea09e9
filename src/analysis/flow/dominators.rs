//! Which blocks lie on every path to which.

use super::Graph;

pub struct Dominators {
    /// The entry is its own.
    parents: Vec<usize>,
    /// Where each subtree starts and ends in a walk of the tree.
    spans: Vec<(usize, usize)>,
}

impl Dominators {
    pub fn of(graph: &Graph) -> Self {
        let (parents, count) = (immediate_dominators(&graph.predecessors), graph.len());
        let mut sizes = vec![1; count];
        (1..count).rev().for_each(|block| sizes[parents[block]] += sizes[block]);
        let (mut spans, mut next) = (vec![(0, count)], vec![1]);
        for block in 1..count {
            let start = next[parents[block]];
            next[parents[block]] += sizes[block];
            spans.push((start, start + sizes[block]));
            next.push(start + 1);
        }
        Self { parents, spans }
    }

    pub fn parent(&self, block: usize) -> usize {
        self.parents[block]
    }

    /// A block dominates itself.
    pub fn dominates(&self, above: usize, below: usize) -> bool {
        (self.spans[above].0..self.spans[above].1).contains(&self.spans[below].0)
    }

    /// Each block before those that it dominates, and those with no other in between.
    pub fn tree_order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.spans.len()).collect();
        order.sort_unstable_by_key(|&block| self.spans[block].0);
        order
    }
}

/// The iteration of Cooper, Harvey and Kennedy.
fn immediate_dominators(predecessors: &[Vec<usize>]) -> Vec<usize> {
    const UNKNOWN: usize = usize::MAX;
    let mut parents = vec![UNKNOWN; predecessors.len()];
    parents[0] = 0;
    let mut is_changed = true;
    while std::mem::take(&mut is_changed) {
        for block in 1..predecessors.len() {
            let meet = |mut left: usize, mut right: usize| {
                while left != right {
                    if left > right { left = parents[left] } else { right = parents[right] }
                }
                left
            };
            // The latest first, so that a chain of early exits is climbed only once.
            let known =
                predecessors[block].iter().rev().copied().filter(|&from| parents[from] != UNKNOWN);
            let parent = known.reduce(meet).expect("a predecessor comes earlier");
            is_changed |= std::mem::replace(&mut parents[block], parent) != parent;
        }
    }
    parents
}
