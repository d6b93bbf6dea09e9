//! Control flow, as a graph of numbers.

pub mod dominators;
pub mod loops;
pub mod structure;
#[cfg(test)]
mod structure_tests;

use std::rc::Rc;

use crate::ir::{Block, Editor, Function, Map};

/// The nodes are numbered in reverse post-order, so only an edge that closes a cycle leads down.
pub struct Graph {
    pub successors: Vec<Vec<usize>>,
    pub predecessors: Vec<Vec<usize>>,
}

impl Graph {
    pub fn new(successors: Vec<Vec<usize>>) -> Self {
        let mut predecessors = vec![Vec::new(); successors.len()];
        for (from, targets) in successors.iter().enumerate() {
            targets.iter().for_each(|&to| predecessors[to].push(from));
        }
        Self { successors, predecessors }
    }

    pub fn len(&self) -> usize {
        self.successors.len()
    }
}

/// The reachable blocks of a function, and their graph.
pub struct Flow {
    pub blocks: Rc<[Block]>,
    pub numbers: Map<Block, usize>,
    pub graph: Graph,
}

impl Flow {
    pub fn of(editor: &Editor, function: Function) -> Self {
        let blocks = editor.blocks_in_order(function);
        let numbers: Map<Block, usize> = blocks.iter().copied().zip(0..).collect();
        let successors = |block: &Block| block.successors().map(|to| numbers[&to]).collect();
        Self { graph: Graph::new(blocks.iter().map(successors).collect()), blocks, numbers }
    }
}
