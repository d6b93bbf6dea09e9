//! Plans how to nest a graph as ifs, switches and `do` loops, each with one way out.
//!
//! Every node is placed inside or after the node that dominates it. An edge that would leave
//! several constructs at once instead records where it was going, and runs through the end of each.
//! A node that such an edge passes by stands under a test of that record. No node is copied, and
//! all who reach a node do so together, so each wave operation keeps its threads.
//!
//! A graph that is nested already gets an empty plan.

use smallvec::{SmallVec, smallvec};

use super::Graph;
use super::dominators::Dominators;
use super::loops::Loops;

/// The deepest nesting that SPIR-V allows.
pub const MAX_DEPTH: usize = 1023;

/// How a node ends, if it has no successor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Return,
    Unreachable,
}

/// A successor of a node, by its number there. A node with none gets one.
pub type Slot = (usize, usize);

/// A node that the plan adds. They are numbered after those of the graph.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Added {
    /// Has one successor.
    Join,
    /// Takes its first successor if the record names this node, and else its second.
    Test(usize),
    /// Always takes its first successor. It gives an endless loop an end.
    Repeat,
    Return,
}

#[derive(Default)]
pub struct Plan {
    pub added: Vec<Added>,
    /// The edges that are new, or lead elsewhere now.
    pub links: Vec<(Slot, usize)>,
    /// The edges that record a node. The graph's length stands for the return.
    pub records: Vec<(Slot, usize)>,
    /// Each loop that has a new latch: its header, and that latch.
    pub latches: Vec<(usize, usize)>,
}

/// An edge that leads nowhere yet.
struct Edge {
    slot: Slot,
    /// Where those who take it may be going. With none, nobody takes it.
    targets: SmallVec<[usize; 2]>,
    is_recorded: bool,
}

struct Planner<'p> {
    graph: &'p Graph,
    loops: &'p Loops,
    ending: &'p dyn Fn(usize) -> Ending,
    /// The nodes that go after each node, and after each loop, in order.
    after_node: Vec<Vec<usize>>,
    after_loop: Vec<Vec<usize>>,
    /// Whether a node is an arm of its one predecessor.
    is_arm: Vec<bool>,
    plan: Plan,
}

/// None if the nesting would be too deep.
pub fn plan(
    graph: &Graph,
    dominators: &Dominators,
    loops: &Loops,
    ending: &dyn Fn(usize) -> Ending,
) -> Option<Plan> {
    let nothing = vec![Vec::new(); graph.len()];
    let mut planner = Planner {
        graph,
        loops,
        ending,
        after_node: nothing.clone(),
        after_loop: nothing,
        is_arm: vec![false; graph.len()],
        plan: Plan::default(),
    };
    for node in 1..graph.len() {
        let parent = dominators.parent(node);
        let entries = graph.predecessors[node].iter().filter(|&&from| from < node).count();
        match loops.last_left(parent, node) {
            Some(left) => planner.after_loop[left].push(node),
            None if entries == 1 && graph.successors[parent].len() > 1 => {
                planner.is_arm[node] = true
            }
            None => planner.after_node[parent].push(node),
        }
    }
    let open = planner.sequence(0, Entry::Outside, 0)?;
    if !matches!(open[..], [Edge { slot: (node, _), .. }] if planner.original(node).is_some_and(<[_]>::is_empty))
    {
        let end = planner.add(Added::Return);
        planner.link_all(open, end);
    }
    Some(planner.plan)
}

/// Whether a header stands for its whole loop, or is the start of that loop's body.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Entry {
    Outside,
    Inside,
}

impl<'p> Planner<'p> {
    fn original(&self, node: usize) -> Option<&'p [usize]> {
        self.graph.successors.get(node).map(Vec::as_slice)
    }

    fn add(&mut self, added: Added) -> usize {
        self.plan.added.push(added);
        self.graph.len() + self.plan.added.len() - 1
    }

    fn link(&mut self, slot: Slot, to: usize) {
        if self.original(slot.0).and_then(|successors| successors.get(slot.1)) != Some(&to) {
            self.plan.links.push((slot, to));
        }
    }

    fn link_all(&mut self, edges: Vec<Edge>, to: usize) {
        edges.into_iter().for_each(|edge| self.link(edge.slot, to));
    }

    /// Leads the edges to a new node, and returns one of that node's in their place.
    fn gather(&mut self, edges: Vec<Edge>, added: Added) -> Edge {
        let mut targets: SmallVec<[usize; 2]> =
            edges.iter().flat_map(|edge| edge.targets.clone()).collect();
        targets.sort_unstable();
        targets.dedup();
        let (node, is_recorded) = (self.add(added), targets.len() > 1);
        for mut edge in edges {
            if let (true, false, Some(&target)) =
                (is_recorded, edge.is_recorded, edge.targets.first())
            {
                // A switch has no place of its own to record each case.
                if self.original(edge.slot.0).is_some_and(|successors| successors.len() > 2) {
                    edge = self.gather(vec![edge], Added::Join);
                }
                self.plan.records.push((edge.slot, target));
            }
            self.link(edge.slot, node);
        }
        Edge { slot: (node, usize::from(added != Added::Join)), targets, is_recorded }
    }

    /// The one way out of a construct.
    fn join(&mut self, mut edges: Vec<Edge>) -> Edge {
        if edges.len() == 1 { edges.remove(0) } else { self.gather(edges, Added::Join) }
    }

    /// Leads those who are going to `node` there, and returns the edge that the others take.
    fn test(&mut self, edges: Vec<Edge>, node: usize) -> Edge {
        let is_endless = edges.iter().all(|edge| edge.targets.iter().all(|&target| target == node));
        let mut others =
            self.gather(edges, if is_endless { Added::Repeat } else { Added::Test(node) });
        self.link((others.slot.0, 0), node);
        others.targets.retain(|target| *target != node);
        others
    }

    /// Places a node with all that it dominates, and returns the edges out of the last construct.
    fn sequence(&mut self, first: usize, entry: Entry, depth: usize) -> Option<Vec<Edge>> {
        (depth <= MAX_DEPTH).then_some(())?;
        // The nodes still to place, with the next one last.
        let mut waiting = Vec::new();
        let mut open = self.construct(first, entry, depth, &mut waiting)?;
        while let Some(node) = waiting.pop() {
            if open.iter().all(|edge| edge.targets.iter().all(|&target| target == node)) {
                self.link_all(open, node);
                open = self.construct(node, Entry::Outside, depth, &mut waiting)?;
            } else {
                let others = self.test(open, node);
                let inside = self.sequence(node, Entry::Outside, depth + 1)?;
                open = vec![self.join(inside), others];
            }
        }
        Some(open)
    }

    /// Places a loop, or a node with its arms, and adds what comes after it to `waiting`.
    fn construct(
        &mut self,
        node: usize,
        entry: Entry,
        depth: usize,
        waiting: &mut Vec<usize>,
    ) -> Option<Vec<Edge>> {
        if entry == Entry::Outside && self.loops.is_header(node) {
            let body = self.sequence(node, Entry::Inside, depth + 1)?;
            waiting.extend(self.after_loop[node].iter().rev());
            return Some(vec![self.close_loop(node, body)]);
        }
        waiting.extend(self.after_node[node].iter().rev());
        let edge = |slot, targets| Edge { slot: (node, slot), targets, is_recorded: false };
        let successors = &self.graph.successors[node];
        if successors.is_empty() {
            let returns = (self.ending)(node) == Ending::Return;
            return Some(vec![edge(0, returns.then_some(self.graph.len()).into_iter().collect())]);
        }
        let arm = |(slot, &to): (usize, &usize)| {
            if to > node && self.is_arm[to] {
                self.sequence(to, Entry::Outside, depth + 1).map(|inside| self.join(inside))
            } else {
                Some(edge(slot, smallvec![to]))
            }
        };
        successors.iter().enumerate().map(arm).collect()
    }

    /// Returns the one way out.
    fn close_loop(&mut self, header: usize, mut body: Vec<Edge>) -> Edge {
        let is_back = |edge: &Edge| edge.targets[..] == [header];
        if let [first, second] = &body[..]
            && first.slot.0 == second.slot.0
            && is_back(first) != is_back(second)
        {
            return body.remove(usize::from(is_back(first)));
        }
        let exit = self.test(body, header);
        self.plan.latches.push((header, exit.slot.0));
        exit
    }
}
