//! Which blocks lie on every path to which.

use std::rc::Rc;

use crate::ir::{Block, Editor, Function, Map};

/// The reachable blocks are numbered in reverse post-order, so a dominator has the lower number.
pub struct Dominators {
    pub blocks: Rc<[Block]>,
    pub predecessors: Vec<Vec<usize>>,
    numbers: Map<Block, usize>,
    /// The entry is its own.
    parents: Vec<usize>,
    /// Where each subtree starts and ends in a walk of the tree.
    spans: Vec<(usize, usize)>,
}

impl Dominators {
    pub fn of(editor: &Editor, function: Function) -> Self {
        let blocks = editor.blocks_in_order(function);
        let numbers: Map<Block, usize> = blocks.iter().copied().zip(0..).collect();
        let mut predecessors = vec![Vec::new(); blocks.len()];
        for (from, block) in blocks.iter().enumerate() {
            block.successors().for_each(|to| predecessors[numbers[&to]].push(from));
        }
        let parents = immediate_dominators(&predecessors);
        let mut sizes = vec![1; blocks.len()];
        (1..blocks.len()).rev().for_each(|block| sizes[parents[block]] += sizes[block]);
        let (mut spans, mut next) = (vec![(0, blocks.len())], vec![1]);
        for block in 1..blocks.len() {
            let start = next[parents[block]];
            next[parents[block]] += sizes[block];
            spans.push((start, start + sizes[block]));
            next.push(start + 1);
        }
        Self { blocks, predecessors, numbers, parents, spans }
    }

    pub fn number(&self, block: Block) -> usize {
        self.numbers[&block]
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
        let mut order: Vec<usize> = (0..self.blocks.len()).collect();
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
