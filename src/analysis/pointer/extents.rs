//! The least and the greatest byte offset that a pointer can have from its root.

use smallvec::SmallVec;

use super::offset::Offset;
use super::origins::{Derivation, Origins};
use crate::ir::{Inst, Map, Ranges, Set, Value};

/// Stands for no bound. It is far beyond any address, and far from overflowing.
const UNBOUNDED: i128 = 1 << 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Extent {
    pub min: i128,
    pub max: i128,
}

#[derive(Default)]
pub struct Extents {
    ranges: Ranges,
    /// None for a pointer that nothing reaches.
    known: Map<Value, Option<Extent>>,
}

/// A pointer that is computed from another, and what it adds.
struct Edge {
    to: Value,
    added: Extent,
}

impl Extents {
    /// For a pointer with a single root.
    pub fn of(&mut self, origins: &mut Origins, pointer: Value) -> Option<Extent> {
        let (edges, order) = self.explore(origins, pointer);
        // One sweep settles all but loops. A bound that moves after that has none.
        let mut is_settled = Set::default();
        let mut pending: Vec<Value> = order.into_iter().rev().collect();
        while let Some(from) = pending.pop() {
            is_settled.insert(from);
            let Some(start) = self.known[&from] else { continue };
            for &Edge { to, added } in edges.get(&from).into_iter().flatten() {
                let reached = Extent {
                    min: (start.min + added.min).max(-UNBOUNDED),
                    max: (start.max + added.max).min(UNBOUNDED),
                };
                let (old, widens) = (self.known[&to], is_settled.contains(&to));
                let new = old.map_or(reached, |old| Extent {
                    min: if reached.min >= old.min {
                        old.min
                    } else if widens {
                        -UNBOUNDED
                    } else {
                        reached.min
                    },
                    max: if reached.max <= old.max {
                        old.max
                    } else if widens {
                        UNBOUNDED
                    } else {
                        reached.max
                    },
                });
                if self.known.insert(to, Some(new)) != Some(Some(new)) && widens {
                    pending.push(to);
                }
            }
        }
        self.known[&pointer]
    }

    /// The same for the address `step` on from `pointer`, when `place` runs.
    pub fn after_step(
        &mut self,
        origins: &mut Origins,
        pointer: Value,
        step: &Offset,
        place: Inst,
    ) -> Option<Extent> {
        let (start, (min, max)) =
            (self.of(origins, pointer)?, step.bounds(&mut self.ranges, place));
        Some(Extent { min: start.min + min.max(-UNBOUNDED), max: start.max + max.min(UNBOUNDED) })
    }

    /// The pointers behind this one that are not solved yet, each after its inputs except around a
    /// loop, and the edges out of each.
    fn explore(
        &mut self,
        origins: &mut Origins,
        pointer: Value,
    ) -> (Map<Value, SmallVec<[Edge; 1]>>, Vec<Value>) {
        const NOTHING: Extent = Extent { min: 0, max: 0 };
        let (mut edges, mut order) = (Map::<Value, SmallVec<[Edge; 1]>>::default(), Vec::new());
        let (mut pending, mut seen) = (vec![(pointer, false)], Set::default());
        while let Some((value, is_finished)) = pending.pop() {
            if is_finished || (self.known.contains_key(&value) && seen.insert(value)) {
                order.push(value);
            }
            if is_finished || !seen.insert(value) {
                continue;
            }
            pending.push((value, true));
            let derivation = origins.derivation(value);
            self.known.insert(value, matches!(derivation, Derivation::Root).then_some(NOTHING));
            let inputs: Vec<(Value, Extent)> = match derivation {
                Derivation::Root | Derivation::Unreached => Vec::new(),
                Derivation::Merge(merge) => merge.merged().map(|input| (input, NOTHING)).collect(),
                Derivation::Step(base, offset) => {
                    let constant = offset.as_constant().map(|bytes| (bytes.into(), bytes.into()));
                    let (min, max) = constant
                        .or_else(|| Some(offset.bounds(&mut self.ranges, value.as_inst()?)))
                        .unwrap_or((-UNBOUNDED, UNBOUNDED));
                    vec![(base, Extent { min: min.max(-UNBOUNDED), max: max.min(UNBOUNDED) })]
                }
            };
            for (input, added) in inputs {
                edges.entry(input).or_default().push(Edge { to: value, added });
                pending.push((input, false));
            }
        }
        (edges, order)
    }
}
