//! The vector instructions of one function as a graph, with the lanes that are demanded of each.
//!
//! Nodes, their links and their demands lie in flat arrays that are reused from one function to
//! the next. Demand flows backwards from the uses that are not split, to a fixed point.

use super::expressions::computes_on_vector;
use std::ops::Range;

use super::boundaries;
use super::pointer::origins::Origins;
use super::split_rules::SplitRules;
use crate::ir::intrinsics::{Intrinsic, Math};
use crate::ir::{Editor, Inst, Map, Opcode, Outcome, Reason, Type, Value};

const NOT_SPLIT: Reason = Reason { name: "Parameter", text: "the pass was asked to leave it" };
const IN_AGGREGATE: Reason =
    Reason { name: "Aggregate", text: "it is a member of a struct or an array" };

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NodeId(u32);

impl NodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A vector that stays whole: a constant, an argument, or the result of a boundary.
    Source,
    /// An instruction that stays, and needs its vector operands whole.
    Boundary,
    LaneWise,
    /// Lane-wise, and every lane is computed even if it is unused.
    Effectful,
    Phi,
    Shuffle,
    /// With a constant index, like `Extract`.
    Insert,
    Extract,
    /// A bitcast that changes the number of lanes.
    Regroup,
    Load,
    Store,
}

#[derive(Clone, Copy)]
pub struct Node {
    pub value: Value,
    inst: Option<Inst>,
    pub kind: Kind,
    /// Of the result, or of the value that is stored, before anything is split.
    pub ty: Type,
    /// One for a scalar.
    pub lanes: u32,
    /// How many lanes stay together. Zero for an extract from a type that is not split.
    pub piece: u32,
    /// The lane of an insert or an extract; `u32::MAX` if it is out of range.
    pub lane: u32,
    /// An insert into a vector that stays whole, or into another such insert. A chain of them is
    /// already the form in which a boundary gets its vector, so it need not be rebuilt.
    pub is_glue: bool,
    pub is_needed_whole: bool,
    /// An extract of a lane that an earlier one reads too.
    is_repeat: bool,
    links: u32,
    link_count: u32,
    demand: u32,
}

impl Node {
    pub fn inst(&self) -> Inst {
        self.inst.expect("a source may be no instruction")
    }

    pub fn stays_whole(&self) -> bool {
        matches!(self.kind, Kind::Source | Kind::Boundary)
    }

    fn words(&self) -> Range<usize> {
        self.demand as usize..(self.demand + self.lanes.div_ceil(64)) as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Unused lanes are about to be deleted.
    Split,
    /// The code stays, so a lane that is divided by matters even if the quotient is unused.
    Inspect,
}

#[derive(Default)]
pub struct LaneGraph {
    /// Instructions first, in order; then the sources that are not instructions.
    nodes: Vec<Node>,
    /// For each operand of each node, the node of that operand if it is a vector.
    links: Vec<Option<NodeId>>,
    demands: Vec<u64>,
    /// Like `demands`, for the lanes that an extract reads.
    extracted: Vec<u64>,
    ids: Map<Value, NodeId>,
    work: Vec<NodeId>,
    queued: Vec<bool>,
    /// The instructions that keep a vector which the rules would split, if remarks are on.
    pub kept: Vec<(Inst, Reason)>,
    expressions: Map<Value, bool>,
    /// Whether an operand is a constant expression that computes on a vector.
    pub has_expressions: bool,
}

/// The source lanes that hold the bits of lane `lane` when `from` lanes are regrouped into `to`.
/// Both byte orders number lanes from the same end, so the answer is the same for both.
pub fn overlapping_lanes(lane: usize, from: usize, to: usize) -> Range<usize> {
    lane * from / to..((lane + 1) * from).div_ceil(to)
}

impl LaneGraph {
    /// `instructions` include all that make or use a vector; to split them, each after those that it uses.
    pub fn build(
        &mut self,
        editor: &Editor,
        rules: &SplitRules,
        instructions: &[Inst],
        purpose: Purpose,
    ) -> Outcome {
        self.nodes.clear();
        self.links.clear();
        self.kept.clear();
        self.has_expressions = false;
        self.demands.clear();
        self.extracted.clear();
        // Clearing costs as much as the capacity, which one large function could leave high.
        if self.ids.capacity() > 8 * instructions.len() + 256 {
            self.ids = Map::default();
        }
        self.ids.clear();
        // Constants and arguments get nodes too.
        self.ids.reserve(2 * instructions.len());
        let mut origins = Origins::new(editor);
        for &inst in instructions {
            let (kind, piece) = match classify(editor, rules, inst, &mut origins)? {
                Ok(split) => split,
                Err(reason) => {
                    self.kept.extend(reason.map(|reason| (inst, reason)));
                    (Kind::Boundary, 1)
                }
            };
            self.add_node(*inst, Some(inst), kind, piece);
        }
        for id in 0..instructions.len() {
            self.link(NodeId(id as u32));
        }
        self.solve(editor, purpose);
        self.check_demanded_lanes(rules)
    }

    fn check_demanded_lanes(&self, rules: &SplitRules) -> Outcome {
        let is_wide = |node: &&Node| node.lanes as usize > rules.max_lanes && !node.stays_whole();
        for node in self.nodes.iter().filter(is_wide) {
            let demanded: u32 =
                self.demands[node.words()].iter().map(|word| word.count_ones()).sum();
            if demanded as usize > rules.max_lanes {
                rules.check_lanes(node.ty, node.value)?;
            }
        }
        Ok(())
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = NodeId> + use<> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    pub fn find(&self, vector: Value) -> Option<NodeId> {
        self.ids.get(&vector).copied()
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    pub fn links(&self, id: NodeId) -> &[Option<NodeId>] {
        let node = self.node(id);
        &self.links[node.links as usize..][..node.link_count as usize]
    }

    /// The node of an operand that is known to be a vector.
    pub fn operand(&self, id: NodeId, index: usize) -> NodeId {
        self.links(id)[index].expect("the operand is a vector")
    }

    pub fn is_demanded(&self, id: NodeId, lane: usize) -> bool {
        self.demands[self.node(id).demand as usize + lane / 64] >> (lane % 64) & 1 != 0
    }

    /// Whether the instruction of a node is in the output as it is.
    pub fn survives(&self, id: NodeId) -> bool {
        let node = self.node(id);
        match node.kind {
            Kind::Source | Kind::Boundary => true,
            Kind::Insert => node.is_glue && node.is_needed_whole,
            Kind::Extract => {
                let vector = self.node(self.operand(id, 0));
                let is_needed = || {
                    node.lane != u32::MAX
                        && self.is_demanded(id, 0)
                        && !node.is_repeat
                        && !vector.value.is_constant()
                };
                vector.stays_whole() && (node.piece == 0 || is_needed())
            }
            _ => false,
        }
    }

    fn add_node(&mut self, value: Value, inst: Option<Inst>, kind: Kind, piece: usize) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        let ty = if kind == Kind::Store { value.operand(0) } else { value }.ty();
        let vector_lanes = ty.lanes();
        if vector_lanes.is_some() && kind != Kind::Store {
            self.ids.insert(value, id);
        }
        let node = Node {
            value,
            inst,
            kind,
            ty,
            lanes: vector_lanes.unwrap_or(1) as u32,
            piece: piece as u32,
            lane: 0,
            is_glue: false,
            is_needed_whole: false,
            is_repeat: false,
            links: 0,
            link_count: 0,
            demand: self.demands.len() as u32,
        };
        for _ in node.words() {
            self.demands.push(0);
            self.extracted.push(0);
        }
        self.nodes.push(node);
        id
    }

    fn link(&mut self, id: NodeId) {
        let (value, start) = (self.node(id).value, self.links.len());
        for operand in value.operands() {
            let mut link = self.find(operand);
            if link.is_none() {
                self.has_expressions |= operand.is_compound_constant()
                    && computes_on_vector(operand, &mut self.expressions);
                link =
                    operand.ty().is_vector().then(|| self.add_node(operand, None, Kind::Source, 1));
            }
            self.links.push(link);
        }
        let mut node = Node {
            links: start as u32,
            link_count: (self.links.len() - start) as u32,
            ..*self.node(id)
        };
        if matches!(node.kind, Kind::Insert | Kind::Extract) {
            let vector = self.node(self.links[start].expect("the operand is a vector"));
            let lane = node.inst().constant_lane().filter(|&lane| lane < vector.lanes.into());
            node.lane = lane.map_or(u32::MAX, |lane| lane as u32);
            node.is_glue = node.kind == Kind::Insert
                && lane.is_some()
                && (vector.is_glue || vector.stays_whole());
            let is_shared =
                || vector.stays_whole() && value.is_used() && vector.value.has_point_after();
            if let Some(lane) = lane.filter(|_| node.kind == Kind::Extract && is_shared()) {
                let word = vector.demand as usize + lane as usize / 64;
                node.is_repeat = self.extracted[word] >> (lane % 64) & 1 != 0;
                self.extracted[word] |= 1 << (lane % 64);
            }
        }
        self.nodes[id.index()] = node;
    }

    fn solve(&mut self, editor: &Editor, purpose: Purpose) {
        self.work.clear();
        self.work.extend(self.ids());
        self.queued.clear();
        self.queued.resize(self.nodes.len(), true);
        while let Some(id) = self.work.pop() {
            self.queued[id.index()] = false;
            self.propagate(editor, id, purpose);
        }
    }

    fn propagate(&mut self, editor: &Editor, id: NodeId, purpose: Purpose) {
        let node = *self.node(id);
        let is_root = match node.kind {
            Kind::Store | Kind::Effectful => true,
            Kind::Extract | Kind::Regroup => !node.ty.is_vector() && node.value.is_used(),
            _ => false,
        };
        if is_root {
            node.words().for_each(|word| self.demands[word] = u64::MAX);
        }
        let links = (node.links..node.links + node.link_count).map(|at| at as usize);
        let demanded = |graph: &Self, lane: &usize| graph.is_demanded(id, *lane);
        match node.kind {
            Kind::Source | Kind::Load => {}
            Kind::Boundary => links.for_each(|at| {
                self.links[at].into_iter().for_each(|operand| self.need_whole(operand))
            }),
            Kind::LaneWise | Kind::Effectful | Kind::Phi | Kind::Store => {
                if purpose == Purpose::Inspect && divides(editor, node.inst()) {
                    links.clone().for_each(|at| {
                        self.links[at].into_iter().for_each(|operand| self.demand_all(operand))
                    });
                }
                if node.piece > 1 {
                    self.round_up_to_pieces(id);
                }
                links.for_each(|at| {
                    self.links[at]
                        .into_iter()
                        .for_each(|operand| self.demand_like(operand, &node, None))
                });
            }
            Kind::Insert | Kind::Extract if node.lane == u32::MAX => {}
            Kind::Insert => {
                let vector = self.operand(id, 0);
                if self.survives(id) {
                    self.need_whole(vector);
                }
                self.demand_like(vector, &node, Some(node.lane as usize));
            }
            Kind::Extract if self.is_demanded(id, 0) => {
                self.demand(self.operand(id, 0), node.lane as usize)
            }
            Kind::Extract => {}
            Kind::Shuffle => {
                let (sides, inst) = ([self.operand(id, 0), self.operand(id, 1)], node.inst());
                let width = self.node(sides[0]).lanes as usize;
                for (lane, &picked) in inst.shuffle_mask().iter().enumerate() {
                    if let Some(picked) =
                        usize::try_from(picked).ok().filter(|_| demanded(self, &lane))
                    {
                        self.demand(sides[picked / width], picked % width);
                    }
                }
            }
            Kind::Regroup => {
                let Some(source) = self.links(id)[0] else { return };
                let (from, to) = (self.node(source).lanes as usize, node.lanes as usize);
                for lane in 0..to {
                    if demanded(self, &lane) {
                        overlapping_lanes(lane, from, to)
                            .for_each(|part| self.demand(source, part));
                    }
                }
            }
        }
    }

    /// A piece is computed whole, so its other lanes must not be poison: one could be a divisor.
    fn round_up_to_pieces(&mut self, id: NodeId) {
        let Node { lanes, piece, demand, .. } = *self.node(id);
        for start in (0..lanes as usize).step_by(piece as usize) {
            let piece = start..(start + piece as usize).min(lanes as usize);
            if piece.clone().any(|lane| self.is_demanded(id, lane)) {
                piece
                    .for_each(|lane| self.demands[demand as usize + lane / 64] |= 1 << (lane % 64));
            }
        }
    }

    fn need_whole(&mut self, id: NodeId) {
        if !std::mem::replace(&mut self.nodes[id.index()].is_needed_whole, true) {
            self.demand_all(id);
            self.enqueue(id);
        }
    }

    fn demand_all(&mut self, id: NodeId) {
        self.node(id).words().for_each(|word| self.demand_bits(id, word, u64::MAX));
    }

    fn demand(&mut self, id: NodeId, lane: usize) {
        self.demand_bits(id, self.node(id).demand as usize + lane / 64, 1 << (lane % 64));
    }

    /// Demands of `id` the lanes that are demanded of `user`.
    fn demand_like(&mut self, id: NodeId, user: &Node, except: Option<usize>) {
        for (at, (word, wanted)) in self.node(id).words().zip(user.words()).enumerate() {
            let excluded = except.filter(|lane| lane / 64 == at).map_or(0, |lane| 1 << (lane % 64));
            self.demand_bits(id, word, self.demands[wanted] & !excluded);
        }
    }

    fn demand_bits(&mut self, id: NodeId, word: usize, bits: u64) {
        if bits & !self.demands[word] != 0 {
            self.demands[word] |= bits;
            self.enqueue(id);
        }
    }

    fn enqueue(&mut self, id: NodeId) {
        if !std::mem::replace(&mut self.queued[id.index()], true) {
            self.work.push(id);
        }
    }
}

fn divides(editor: &Editor, inst: Inst) -> bool {
    inst.opcode().can_trap()
        || matches!(
            editor.intrinsic(inst),
            Some(Intrinsic::LaneWise(Some(
                Math::SDivFix
                    | Math::UDivFix
                    | Math::SDivFixSat
                    | Math::UDivFixSat
                    | Math::MaskedSDiv
                    | Math::MaskedUDiv
                    | Math::MaskedSRem
                    | Math::MaskedURem
            )))
        )
}

/// How an instruction is split, and how many lanes each piece has. For one that stays whole, the
/// error holds the reason to give in a remark, or `None` if it needs no remark.
type Verdict = Result<(Kind, usize), Option<Reason>>;

fn classify(
    editor: &Editor,
    rules: &SplitRules,
    inst: Inst,
    origins: &mut Origins,
) -> Outcome<Verdict> {
    let kind = match (boundaries::of_instruction(editor, inst, origins), inst.opcode()) {
        (Some(reason), _) => Err(reason),
        (_, Opcode::ExtractValue | Opcode::InsertValue) => Err(IN_AGGREGATE),
        (_, Opcode::Load | Opcode::Store) if !rules.loads_and_stores => Err(NOT_SPLIT),
        (_, Opcode::ExtractElement | Opcode::InsertElement) if inst.constant_lane().is_none() => {
            Err(NOT_SPLIT)
        }
        (_, Opcode::ExtractElement) if !inst.operand(0).ty().is_vector() => {
            Err(boundaries::SCALABLE)
        }
        // Whatever its type, the vector may come from an instruction that is split.
        (_, Opcode::ExtractElement) => {
            return Ok(Ok((
                Kind::Extract,
                rules.piece_lanes(editor.layout, inst.operand(0).ty()).unwrap_or(0),
            )));
        }
        (_, Opcode::InsertElement) => Ok(Kind::Insert),
        (_, Opcode::Load) => Ok(Kind::Load),
        (_, Opcode::Store) => Ok(Kind::Store),
        (_, Opcode::Phi) => Ok(Kind::Phi),
        (_, Opcode::Shuffle) => Ok(Kind::Shuffle),
        (_, Opcode::BitCast) if inst.ty().lanes() != inst.operand(0).ty().lanes() => {
            Ok(Kind::Regroup)
        }
        (_, Opcode::Call) => match editor.intrinsic(inst).filter(|_| inst.ty().is_vector()) {
            Some(Intrinsic::LaneWise(_)) => Ok(Kind::LaneWise),
            Some(Intrinsic::Constrained) => Ok(Kind::Effectful),
            _ => Err(boundaries::INTRINSIC),
        },
        _ if inst.ty().is_vector() => Ok(Kind::LaneWise),
        _ => Err(boundaries::OPAQUE),
    };
    Ok(match kind {
        // The usual case needs no look at the operands, which have as many lanes.
        Ok(Kind::LaneWise) if rules.splits_everything() => {
            rules.check_view(editor.layout, inst.ty(), *inst).map(|()| Ok((Kind::LaneWise, 1)))?
        }
        Ok(kind) => {
            rules.piece_of_view(editor.layout, inst)?.map(|piece| (kind, piece)).ok_or(None)
        }
        Err(_) if !editor.remarks_enabled() => Err(None),
        Err(reason) => {
            let is_wanted = |value: Value| rules.piece_lanes(editor.layout, value.ty()).is_some();
            Err(inst.operands().chain([*inst]).any(is_wanted).then_some(reason))
        }
    })
}
