//! Where each lane of each vector is.
//!
//! Inserts and shuffles only move entries of this table, and a lane of a vector that stays whole is
//! extracted when something first reads it.

use smallvec::SmallVec;

use crate::analysis::lane_graph::{LaneGraph, NodeId};
use crate::ir::{Builder, Constant, Editor, Inst, Piece, Value};

/// How many inserts are read through before their lanes are copied. This bounds both the cost of
/// a read and the copying for each insert.
const MAX_INSERT_DEPTH: u32 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lane {
    Scalar(Value),
    /// In one of [`LaneTable::wholes`].
    Inside {
        whole: u32,
        lane: u32,
    },
    /// Poison, or not demanded.
    Unused,
}

#[derive(Clone, Copy)]
enum Home {
    /// A vector that stays whole and has not been read yet.
    Unread,
    /// From this index of `lanes`.
    Listed(u32),
    /// A constant that is the same in every lane.
    Splat(Value),
    Whole(u32),
    Inserted {
        base: NodeId,
        lane: u32,
        scalar: Value,
        depth: u32,
    },
    Poison,
}

/// A vector that is in the output.
struct Whole {
    vector: Value,
    /// Where its entries of `extracts` start.
    extracts: usize,
    last_extract: Option<Value>,
}

pub struct LaneTable<'e> {
    editor: &'e Editor,
    /// Inserts extracts, without disturbing the caller's builder.
    extractor: Option<Builder<'e>>,
    /// Where lanes are being used now, for a vector that has no one place for its extracts.
    pub reader: Option<Inst>,
    homes: Vec<Home>,
    lanes: Vec<Lane>,
    wholes: Vec<Whole>,
    extracts: Vec<Option<Value>>,
    last_argument_extract: Option<Value>,
}

impl<'e> LaneTable<'e> {
    pub fn new(editor: &'e Editor) -> Self {
        Self {
            editor,
            extractor: None,
            reader: None,
            homes: Vec::new(),
            lanes: Vec::new(),
            wholes: Vec::new(),
            extracts: Vec::new(),
            last_argument_extract: None,
        }
    }

    pub fn start(&mut self, graph: &LaneGraph) {
        self.homes.clear();
        self.homes.extend(graph.ids().map(|_| Home::Unread));
        self.lanes.clear();
        self.wholes.clear();
        self.extracts.clear();

        self.last_argument_extract = None;
    }

    /// Gives a node a list of lanes, for [`Self::set_pieces`] to fill.
    pub fn open_unused(&mut self, id: NodeId, count: usize) {
        self.homes[id.index()] = Home::Listed(self.lanes.len() as u32);
        self.lanes.resize(self.lanes.len() + count, Lane::Unused);
    }

    /// Each piece has `count` lanes, and comes with the number of its first.
    #[inline]
    pub fn set_pieces(
        &mut self,
        id: NodeId,
        count: usize,
        pieces: impl Iterator<Item = (usize, Value)>,
    ) {
        let Home::Listed(list) = self.homes[id.index()] else {
            unreachable!("the node was opened")
        };
        for (start, piece) in pieces.map(|(start, piece)| (list as usize + start, piece)) {
            if count == 1 {
                self.lanes[start] = Lane::Scalar(piece);
            } else {
                let home = self.adopt(piece, count);
                (0..count).for_each(|lane| self.lanes[start + lane] = self.read(home, lane));
            }
        }
    }

    pub fn insert(&mut self, graph: &LaneGraph, id: NodeId, scalar: Value) {
        let (node, base) = (graph.node(id), graph.operand(id, 0));
        let depth = match self.homes[base.index()] {
            Home::Inserted { depth, .. } => depth + 1,
            _ => 1,
        };
        self.homes[id.index()] = if node.lane == u32::MAX {
            Home::Poison
        } else {
            Home::Inserted { base, lane: node.lane, scalar, depth }
        };
        if depth >= MAX_INSERT_DEPTH && node.lane != u32::MAX {
            self.flatten(graph, id);
        }
    }

    /// Lists the lanes of a chain of inserts, at the cost of one pass over each.
    fn flatten(&mut self, graph: &LaneGraph, id: NodeId) {
        let mut changes: SmallVec<[(u32, Value); 16]> = SmallVec::new();
        let mut root = id;
        while let Home::Inserted { base, lane, scalar, .. } = self.homes[root.index()] {
            changes.push((lane, scalar));
            root = base;
        }
        let (home, start) = (self.home(graph, root), self.lanes.len());
        for lane in 0..graph.node(id).lanes as usize {
            self.lanes.push(self.read(home, lane));
        }
        for (lane, scalar) in changes.into_iter().rev() {
            self.lanes[start + lane as usize] = Lane::Scalar(scalar);
        }
        self.homes[id.index()] = Home::Listed(start as u32);
    }

    pub fn shuffle(&mut self, graph: &LaneGraph, id: NodeId) {
        let (sides, inst) = ([graph.operand(id, 0), graph.operand(id, 1)], graph.node(id).inst());
        let width = graph.node(sides[0]).lanes as usize;
        let (mask, list) = (inst.shuffle_mask(), self.lanes.len());
        self.open_unused(id, mask.len());
        for (lane, picked) in mask.into_iter().enumerate() {
            if let Ok(picked) = usize::try_from(picked) {
                let side = usize::from(picked >= width);
                self.lanes[list + lane] = self.lane(graph, sides[side], picked - side * width);
            }
        }
    }

    #[inline]
    fn home(&mut self, graph: &LaneGraph, id: NodeId) -> Home {
        if let Home::Unread = self.homes[id.index()] {
            let node = graph.node(id);
            debug_assert!(node.stays_whole(), "a lane is read before it is built");
            self.homes[id.index()] = self.adopt(node.value, node.lanes as usize);
        }
        self.homes[id.index()]
    }

    #[inline(never)]
    fn adopt(&mut self, vector: Value, lanes: usize) -> Home {
        if !vector.is_constant() {
            self.wholes.push(Whole { vector, extracts: self.extracts.len(), last_extract: None });
            self.extracts.resize(self.extracts.len() + lanes, None);
            return Home::Whole(self.wholes.len() as u32 - 1);
        }
        self.editor.splat_value(vector).map_or_else(
            || {
                let home = Home::Listed(self.lanes.len() as u32);
                let lane = |lane| {
                    vector.constant_member(lane).expect("constant expressions were expanded")
                };
                self.lanes.extend((0..lanes as u64).map(lane).map(Lane::Scalar));
                home
            },
            Home::Splat,
        )
    }

    fn read(&self, home: Home, lane: usize) -> Lane {
        match home {
            Home::Listed(start) => self.lanes[start as usize + lane],
            Home::Splat(scalar) => Lane::Scalar(scalar),
            Home::Whole(whole) => Lane::Inside { whole, lane: lane as u32 },
            Home::Poison => Lane::Unused,
            Home::Unread | Home::Inserted { .. } => unreachable!("the home was resolved"),
        }
    }

    fn lane(&mut self, graph: &LaneGraph, mut id: NodeId, wanted: usize) -> Lane {
        loop {
            match self.home(graph, id) {
                Home::Inserted { lane, scalar, .. } if lane as usize == wanted => {
                    return Lane::Scalar(scalar);
                }
                Home::Inserted { base, .. } => id = base,
                home => return self.read(home, wanted),
            }
        }
    }

    /// Has the lanes describe the source variables that a vector held. No lane is built for that,
    /// since debug info must not change the code.
    pub fn describe(&mut self, graph: &LaneGraph, id: NodeId) {
        let (editor, node) = (self.editor, graph.node(id));
        let missing = || Constant::poison(node.ty.element());
        let lanes = (0..node.lanes as usize)
            .map(|lane| self.existing_scalar(graph, id, lane).unwrap_or_else(missing));
        editor.describe_as(node.value, Piece::lanes(editor.layout, node.ty, lanes));
    }

    /// A lane, if no instruction has to be built for it.
    pub fn existing_scalar(&mut self, graph: &LaneGraph, id: NodeId, lane: usize) -> Option<Value> {
        if matches!(self.homes[id.index()], Home::Unread) {
            return None;
        }
        match self.lane(graph, id, lane) {
            Lane::Scalar(scalar) => Some(scalar),
            Lane::Inside { whole, lane } => {
                self.extracts[self.wholes[whole as usize].extracts + lane as usize]
            }
            Lane::Unused => None,
        }
    }

    /// Copies lanes to cells of `out`. This is the scalarizer's innermost loop, so it looks for the
    /// home only once.
    pub fn copy_scalars(
        &mut self,
        graph: &LaneGraph,
        id: NodeId,
        moves: impl Iterator<Item = (usize, usize)>,
        out: &mut [Value],
    ) {
        match self.home(graph, id) {
            Home::Splat(scalar) => moves.for_each(|(_, cell)| out[cell] = scalar),
            Home::Listed(start) => moves.for_each(|(lane, cell)| {
                out[cell] = match self.lanes[start as usize + lane] {
                    Lane::Scalar(scalar) => scalar,
                    _ => self.scalar(graph, id, lane),
                }
            }),
            _ => moves.for_each(|(lane, cell)| out[cell] = self.scalar(graph, id, lane)),
        }
    }

    #[inline(never)]
    pub fn scalar(&mut self, graph: &LaneGraph, id: NodeId, lane: usize) -> Value {
        match self.lane(graph, id, lane) {
            Lane::Scalar(scalar) => scalar,
            Lane::Inside { whole, lane } => self.extract(whole as usize, lane as usize),
            Lane::Unused => Constant::poison(graph.node(id).ty.element()),
        }
    }

    /// Extracts stand right after the definition, so that one serves every use.
    fn extract(&mut self, whole: usize, lane: usize) -> Value {
        let Whole { vector, extracts, last_extract } = &mut self.wholes[whole];
        if let Some(known) = self.extracts[*extracts + lane] {
            return known;
        }
        let last =
            if vector.is_argument() { &mut self.last_argument_extract } else { last_extract };
        let shared = self.editor.point_after(last.unwrap_or(*vector));
        let place = shared.or(self.reader).expect("lanes are read for an instruction");
        let builder = self.extractor.get_or_insert_with(|| self.editor.before(place));
        builder.move_before(place);
        let scalar = builder.extract(*vector, lane).name_after(*vector, ".i", lane);
        if shared.is_some() {
            (*last, self.extracts[*extracts + lane]) = (Some(scalar), Some(scalar));
        }
        scalar
    }

    /// A scalar if `count` is one, or else a vector, built at the builder if need be.
    #[inline]
    pub fn piece(
        &mut self,
        builder: &Builder,
        graph: &LaneGraph,
        id: NodeId,
        start: usize,
        count: usize,
    ) -> Value {
        if count == 1 {
            self.scalar(graph, id, start)
        } else {
            self.vector(builder, graph, id, start, count)
        }
    }

    pub fn vector(
        &mut self,
        builder: &Builder,
        graph: &LaneGraph,
        id: NodeId,
        start: usize,
        count: usize,
    ) -> Value {
        self.existing_vector(graph, id, start, count).unwrap_or_else(|| {
            let lanes: SmallVec<[Value; 16]> =
                (start..start + count).map(|lane| self.scalar(graph, id, lane)).collect();
            builder.vector(&lanes)
        })
    }

    /// The vector that has just these lanes, in this order.
    fn existing_vector(
        &mut self,
        graph: &LaneGraph,
        id: NodeId,
        start: usize,
        count: usize,
    ) -> Option<Value> {
        let Lane::Inside { whole, lane: 0 } = self.lane(graph, id, start) else { return None };
        let vector = self.wholes[whole as usize].vector;
        let is_in_place =
            |at: usize| self.lane(graph, id, start + at) == Lane::Inside { whole, lane: at as u32 };
        (vector.ty().lanes() == Some(count) && (1..count).all(is_in_place)).then_some(vector)
    }
}
