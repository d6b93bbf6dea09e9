//! Random graphs are walked before and after their plan, with the same decisions.

use std::collections::HashMap;

use fastrand::Rng;

use super::Graph;
use super::dominators::Dominators;
use super::loops::Loops;
use super::structure::{self, Added, Ending, Plan};

/// The reachable nodes in reverse post-order.
fn renumbered(successors: &[Vec<usize>]) -> Graph {
    fn visit(node: usize, successors: &[Vec<usize>], seen: &mut [bool], order: &mut Vec<usize>) {
        if !std::mem::replace(&mut seen[node], true) {
            successors[node].iter().rev().for_each(|&next| visit(next, successors, seen, order));
            order.insert(0, node);
        }
    }
    let mut order = Vec::new();
    visit(0, successors, &mut vec![false; successors.len()], &mut order);
    let number =
        |node: &usize| order.iter().position(|other| other == node).expect("it was reached");
    Graph::new(order.iter().map(|&node| successors[node].iter().map(number).collect()).collect())
}

fn random_graph(rng: &mut Rng) -> Graph {
    let count = rng.usize(2..14);
    let successors = |node: usize| {
        let edges = if node + 1 == count { 0 } else { [0, 1, 1, 2, 2, 2, 2, 3][rng.usize(..8)] };
        let target = |_| {
            if node > 0 && rng.u8(..6) == 0 {
                rng.usize(1..=node)
            } else {
                rng.usize(node + 1..count.min(node + 5))
            }
        };
        (0..edges).map(target).collect()
    };
    renumbered(&(0..count).map(successors).collect::<Vec<_>>())
}

fn plan_of(graph: &Graph) -> Option<Plan> {
    let dominators = Dominators::of(graph);
    structure::plan(graph, &dominators, &Loops::of(graph, &dominators, |_| Vec::new())?, &|_| {
        Ending::Return
    })
}

fn applied(graph: &Graph, plan: &Plan) -> Vec<Vec<usize>> {
    let mut successors = graph.successors.clone();
    successors.resize(graph.len() + plan.added.len(), Vec::new());
    for &((node, slot), to) in &plan.links {
        let length = successors[node].len().max(slot + 1);
        successors[node].resize(length, usize::MAX);
        successors[node][slot] = to;
    }
    successors
}

/// The first nodes of the graph that are visited.
fn walk(graph: &Graph, plan: &Plan, mut rng: Rng) -> Vec<usize> {
    let (successors, records) =
        (applied(graph, plan), plan.records.iter().copied().collect::<HashMap<_, _>>());
    let (mut node, mut record, mut visited) = (0usize, None, Vec::new());
    while visited.len() < 60 {
        let slot = match node.checked_sub(graph.len()).map(|at| plan.added[at]) {
            None => {
                visited.push(node);
                rng.usize(..graph.successors[node].len().max(1))
            }
            Some(Added::Test(wanted)) => {
                usize::from(record.expect("something was recorded") != wanted)
            }
            Some(_) => 0,
        };
        record = records.get(&(node, slot)).copied().or(record);
        let Some(&next) = successors[node].get(slot) else { break };
        node = next;
    }
    visited
}

#[test]
fn plan_keeps_every_walk_and_leaves_nothing_to_plan() {
    let mut changed = 0;
    for seed in 0..20_000 {
        let graph = random_graph(&mut Rng::with_seed(seed));
        let Some(plan) = plan_of(&graph) else { continue };
        for decisions in (0..8).map(Rng::with_seed) {
            let before = walk(&graph, &Plan::default(), decisions.clone());
            assert_eq!(walk(&graph, &plan, decisions), before, "{:?}", graph.successors);
        }
        let again =
            plan_of(&renumbered(&applied(&graph, &plan))).expect("no cycle has a new entry");
        assert!(again.links.is_empty(), "{:?}", graph.successors);
        changed += u32::from(!plan.links.is_empty());
    }
    assert!(changed > 5000, "only {changed} graphs needed a change");
}

#[test]
fn dominator_is_on_every_path() {
    for seed in 0..2000 {
        let graph = random_graph(&mut Rng::with_seed(seed));
        let dominators = Dominators::of(&graph);
        for above in 0..graph.len() {
            let (mut reached, mut pending) = (vec![false; graph.len()], vec![0]);
            while let Some(node) = pending.pop() {
                if node != above && !std::mem::replace(&mut reached[node], true) {
                    pending.extend(&graph.successors[node]);
                }
            }
            assert!(
                (0..graph.len()).all(|below| dominators.dominates(above, below) != reached[below])
            );
        }
    }
}
