//! Builds the demanded lanes of each node of a [`LaneGraph`], then erases the vector instructions.

mod regroup;
mod rows;
mod table;

use std::ops::Range;

use smallvec::SmallVec;

use self::rows::Rows;
use self::table::LaneTable;
use crate::analysis::lane_graph::{Kind, LaneGraph, Node, NodeId};
use crate::ir::{Builder, Constant, Editor, Fate, Inst, Opcode, Type, Value};
use crate::rewrite::memory::Place;

/// The first lane and the length of each piece of a node.
fn pieces(node: &Node) -> impl Iterator<Item = (usize, usize)> + use<> {
    let (lanes, piece) = (node.lanes as usize, node.piece as usize);
    (0..lanes).step_by(piece).map(move |start| (start, piece.min(lanes - start)))
}

/// A phi for some lanes, whose incoming values may not exist until the whole function is built.
struct OpenPhi {
    phi: Inst,
    node: NodeId,
    start: usize,
    count: usize,
}

/// Keeps its buffers and caches from one function to the next.
pub struct Splitter<'e> {
    editor: &'e Editor,
    table: LaneTable<'e>,

    open_phis: Vec<OpenPhi>,
    /// Vector instructions, and the vectors rebuilt for the boundaries that use them.
    rebuilt: Vec<(Value, Value)>,
    /// The nodes that have been split, and whose instructions are still to be erased.
    spent: Vec<NodeId>,
    kept_extracts: Vec<NodeId>,
    dead: Vec<Inst>,
    rows: Rows,
}

impl<'e> Splitter<'e> {
    pub fn new(editor: &'e Editor) -> Self {
        Self {
            editor,
            table: LaneTable::new(editor),

            open_phis: Vec::new(),
            rebuilt: Vec::new(),
            spent: Vec::new(),
            kept_extracts: Vec::new(),
            dead: Vec::new(),
            rows: Rows::default(),
        }
    }

    /// Says whether there was anything to split.
    pub fn split(&mut self, graph: &LaneGraph) -> bool {
        let Some(first) = graph.ids().find(|&id| !graph.survives(id)) else { return false };
        let builder = self.editor.before(graph.node(first).inst());

        self.table.start(graph);
        for id in graph.ids() {
            self.build(&builder, graph, id);
        }
        self.close_phis(graph);
        self.finish(graph);
        true
    }

    fn build(&mut self, builder: &Builder, graph: &LaneGraph, id: NodeId) {
        let node = graph.node(id);
        if node.stays_whole() {
            return;
        }
        let inst = node.inst();
        if graph.survives(id) {
            match node.kind {
                Kind::Insert => self.table.insert(graph, id, inst.operand(1)),
                _ => self.kept_extracts.extend((node.lane != u32::MAX).then_some(id)),
            }
            return;
        }
        if !matches!(node.kind, Kind::Shuffle | Kind::Insert | Kind::Extract) {
            builder.move_before(inst);
        }
        self.table.reader = Some(inst);
        self.spent.push(id);
        match node.kind {
            Kind::Source | Kind::Boundary => {}
            Kind::LaneWise | Kind::Effectful => self.lane_wise(builder, graph, id),
            Kind::Phi => self.open_phi(builder, graph, id),
            Kind::Shuffle => self.table.shuffle(graph, id),
            Kind::Insert => self.table.insert(graph, id, inst.operand(1)),
            Kind::Extract => self.extract(graph, id),
            Kind::Regroup => self.regroup(builder, graph, id),
            Kind::Load => self.load(builder, graph, id),
            Kind::Store => self.store(builder, graph, id),
        }
        if node.is_needed_whole {
            self.rebuild(builder, graph, id);
        }
    }

    fn lane_wise(&mut self, builder: &Builder, graph: &LaneGraph, id: NodeId) {
        let node = graph.node(id);
        let (lanes, piece) = (node.lanes as usize, node.piece as usize);
        // Only the last piece can be shorter than the others.
        let full = if piece == 1 { lanes } else { lanes - lanes % piece };
        self.table.open_unused(id, lanes);
        self.equal_pieces(builder, graph, id, 0..full, piece);
        if full < lanes {
            self.equal_pieces(builder, graph, id, full..lanes, lanes - full);
        }
    }

    /// Builds the pieces of a lane-wise instruction that cover `lanes` and have `count` lanes each.
    fn equal_pieces(
        &mut self,
        builder: &Builder,
        graph: &LaneGraph,
        id: NodeId,
        lanes: Range<usize>,
        count: usize,
    ) {
        let (node, rows) = (graph.node(id), &mut self.rows);
        let inst = node.inst();
        rows.read(builder, graph, &mut self.table, id, lanes.clone(), count);
        if node.kind == Kind::LaneWise {
            rows.merge_repeats();
        }
        let is_last = lanes.end == node.lanes as usize && !node.is_needed_whole;
        rows.build(
            builder,
            inst,
            if is_last { Fate::Spent } else { Fate::Kept },
            node.ty.element().piece(count),
        );
        self.spent.pop_if(|_| rows.results.last() == Some(&inst));

        if inst.has_name() {
            for (start, result) in rows.distinct_results() {
                result.name_after(*inst, ".i", start / node.piece as usize);
            }
        }
        self.table.set_pieces(id, count, rows.pieces());
    }

    /// Gives a node the pieces that `make` builds, where they are demanded.
    fn define_pieces(
        &mut self,
        graph: &LaneGraph,
        id: NodeId,
        mut make: impl FnMut(Type, usize, usize) -> Value,
    ) {
        let node = graph.node(id);
        let lane_type = node.ty.element();
        self.table.open_unused(id, node.lanes as usize);
        for (number, (start, count)) in pieces(node).enumerate() {
            if (start..start + count).any(|lane| graph.is_demanded(id, lane)) {
                let piece =
                    make(lane_type.piece(count), start, count).name_after(node.value, ".i", number);
                self.table.set_pieces(id, count, [(start, piece)].into_iter());
            }
        }
    }

    fn open_phi(&mut self, builder: &Builder, graph: &LaneGraph, id: NodeId) {
        let mut open = std::mem::take(&mut self.open_phis);
        self.define_pieces(graph, id, |ty, start, count| {
            let phi = builder.like(graph.node(id).inst(), ty, &[]);
            open.extend(phi.as_inst().map(|phi| OpenPhi { phi, node: id, start, count }));
            phi
        });
        self.open_phis = open;
    }

    fn close_phis(&mut self, graph: &LaneGraph) {
        let Self { editor, table, open_phis, .. } = self;
        for open in open_phis.chunk_by(|a, b| a.node == b.node) {
            let (node, phis) = (open[0].node, open.iter().map(|open| open.phi));
            let phis: SmallVec<[Inst; 16]> = phis.collect();
            editor.fill_phis(graph.node(node).inst(), &phis, |builder, edge| {
                table.reader = Some(builder.position());
                let from = graph.operand(node, edge);
                let piece =
                    |open: &OpenPhi| table.piece(builder, graph, from, open.start, open.count);
                open.iter().map(piece).collect::<SmallVec<[Value; 16]>>()
            });
        }
        open_phis.clear();
    }

    fn extract(&mut self, graph: &LaneGraph, id: NodeId) {
        let node = graph.node(id);
        if node.lane == u32::MAX {
            self.editor.replace_uses(node.value, Constant::poison(node.ty));
        } else if graph.is_demanded(id, 0) {
            self.editor.replace_uses(
                node.value,
                self.table.scalar(graph, graph.operand(id, 0), node.lane as usize),
            );
        }
    }

    fn regroup(&mut self, builder: &Builder, graph: &LaneGraph, id: NodeId) {
        let node = graph.node(id);
        let (source, link) = (node.value.operand(0), graph.links(id)[0]);
        let from = link.map_or_else(|| source.ty(), |link| graph.node(link).ty);
        let mut regrouper = regroup::Regrouper::new(builder, from, node.ty);
        let mut build = |table: &mut LaneTable, lane| {
            regrouper.lane(lane, |part| link.map_or(source, |link| table.scalar(graph, link, part)))
        };
        if node.ty.is_vector() {
            self.table.open_unused(id, node.lanes as usize);
            for lane in (0..node.lanes as usize).filter(|&lane| graph.is_demanded(id, lane)) {
                let scalar = build(&mut self.table, lane).name_after(node.value, ".i", lane);
                self.table.set_pieces(id, 1, [(lane, scalar)].into_iter());
            }
        } else if graph.is_demanded(id, 0) {
            let scalar = build(&mut self.table, 0);
            scalar.take_name(node.value);
            self.editor.replace_uses(node.value, scalar);
        }
    }

    fn load(&mut self, builder: &Builder, graph: &LaneGraph, id: NodeId) {
        let access = graph.node(id).inst().as_access().expect("a load is an access");
        let vector = graph.node(id).ty;
        let place = Place::typed(builder, access, vector);
        self.define_pieces(graph, id, |ty, start, _| {
            place.lane(builder, vector, start).load(builder, ty)
        });
    }

    fn store(&mut self, builder: &Builder, graph: &LaneGraph, id: NodeId) {
        let access = graph.node(id).inst().as_access().expect("a store is an access");
        let vector = graph.node(id).ty;
        let place = Place::typed(builder, access, vector);
        for (start, count) in pieces(graph.node(id)) {
            let piece = self.table.piece(builder, graph, graph.operand(id, 0), start, count);
            // Whatever the memory holds is as good as poison.
            if !piece.is_poison() {
                place.lane(builder, vector, start).store(builder, piece);
            }
        }
    }

    /// Puts the lanes of a node together again for the boundaries that use it.
    fn rebuild(&mut self, builder: &Builder, graph: &LaneGraph, id: NodeId) {
        let node = graph.node(id);
        let mut gather_before = |place| {
            builder.move_before(place);
            self.table.reader = Some(place);
            self.table.vector(builder, graph, id, 0, node.lanes as usize)
        };
        let place = if node.kind == Kind::Phi {
            self.editor.point_after(node.value)
        } else {
            Some(node.inst())
        };
        if let Some(place) = place {
            let vector = gather_before(place);
            self.rebuilt.push((node.value, vector));
            return;
        }
        // The block of the phi can hold nothing more, so each boundary gets its own copy.
        let is_boundary =
            |user: &Value| user.operator().is_some_and(|opcode| opcode != Opcode::Phi);
        for user in
            node.value.users().filter(is_boundary).filter_map(Value::as_inst).collect::<Vec<_>>()
        {
            let vector = gather_before(user);
            user.redirect_uses(node.value, vector);
            self.editor.erase_if_unused(vector);
        }
    }

    fn finish(&mut self, graph: &LaneGraph) {
        let editor = self.editor;
        for id in self.kept_extracts.drain(..) {
            // The lane may have been extracted again, at the definition, for code that was split.
            let node = graph.node(id);
            if let Some(twin) =
                self.table.existing_scalar(graph, graph.operand(id, 0), node.lane as usize)
            {
                editor.replace_uses(node.value, twin);
                self.dead.push(node.inst());
            }
        }
        for &id in &self.spent {
            let node = graph.node(id);
            self.dead.push(node.inst());
            if node.value.has_debug_users() && node.ty.is_vector() {
                self.table.describe(graph, id);
            }
        }
        for (old, new) in self.rebuilt.drain(..) {
            if !new.is_argument() {
                new.take_name(old);
            }
            editor.replace_uses(old, new);
        }
        // What fed only lanes that nobody wants dies with them.
        for id in self.spent.drain(..) {
            for (at, &link) in graph.links(id).iter().enumerate() {
                let may_die = |link| graph.node(link).kind != Kind::Source && graph.survives(link);
                if link.is_none_or(may_die) {
                    editor.erase_if_unused(graph.node(id).value.operand(at));
                }
            }
        }
        editor.erase_group(&self.dead);
        self.dead.clear();
    }
}
