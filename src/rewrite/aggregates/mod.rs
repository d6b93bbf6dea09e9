//! Splits loads, stores, phis and selects of structs and arrays into their leaves.
//!
//! Each such instruction becomes one for each leaf and a chain of `insertvalue`. Whatever reads the
//! aggregate then reads the leaves directly, so the chain survives only where a call or a return
//! needs it. Aggregates with too many leaves are kept in memory instead: see [`large`].

mod large;

use crate::target::Widths;
use std::rc::Rc;

use smallvec::SmallVec;

use super::memory::Place;
use crate::analysis::boundaries::{self, MAX_LEAVES};
use crate::analysis::pointer::origins::Origins;
use crate::ir::{
    Access, Attachments, Builder, Constant, Editor, Filter, Function, InBounds, Inst, Map, Opcode,
    Outcome, Pass, Piece, Type, Value,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    All,
    /// Only aggregates that hold a vector of a width outside these.
    WidthsOtherThan(Widths),
    /// Only aggregates that hold an integer of a width that the target lacks.
    OddIntegers,
    /// Only aggregates that hold a vector, and with each matrix as one leaf.
    DownToMatrices,
}

/// A member that has no members of its own.
pub struct Leaf {
    pub path: SmallVec<[u32; 4]>,
    pub ty: Type,
    pub offset: u64,
}

impl Scope {
    fn opens(self, editor: &Editor, ty: Type) -> bool {
        editor.has_members(ty)
            && !(self == Self::DownToMatrices && editor.matrix_storage(ty).is_some())
    }

    fn covers(self, editor: &Editor, ty: Type) -> bool {
        self.opens(editor, ty) && {
            let facts = editor.facts(ty);
            let is_wanted = match self {
                Self::All => true,
                Self::WidthsOtherThan(kept) => !kept.includes(facts.widths),
                Self::OddIntegers => facts.has_odd_integer,
                Self::DownToMatrices => facts.has_vector(),
            };
            is_wanted && !facts.has_scalable && !facts.has_unsized
        }
    }

    /// Depth first. The depth of `ty` has been checked.
    pub fn leaves(self, editor: &Editor, ty: Type) -> Vec<Leaf> {
        if !self.opens(editor, ty) {
            return vec![Leaf { path: SmallVec::new(), ty, offset: 0 }];
        }
        let of_member = |index: u64| {
            self.leaves(editor, ty.member(index)).into_iter().map(move |mut leaf| {
                leaf.path.insert(0, index as u32);
                Leaf { offset: leaf.offset + editor.layout.member_offset(ty, index), ..leaf }
            })
        };
        (0..ty.member_count()).flat_map(of_member).collect()
    }
}

/// The aggregate that an instruction loads, stores or merges whole.
fn moved_type(inst: Inst) -> Option<Type> {
    match inst.opcode() {
        Opcode::Load | Opcode::Phi | Opcode::Select | Opcode::Freeze => Some(inst.ty()),
        Opcode::Store => Some(inst.operand(0).ty()),
        _ => None,
    }
    .filter(|ty| ty.is_aggregate())
}

pub fn split(pass: &mut Pass, scope: Scope) {
    pass.rewrite_functions(
        |editor, function| has_work(editor, function, scope),
        |editor, function| split_in(editor, function, scope),
    );
}

pub fn has_work(editor: &Editor, function: Function, scope: Scope) -> bool {
    function.instructions(Filter::AGGREGATES).any(|inst| match moved_type(inst) {
        Some(ty) => scope.covers(editor, ty),
        None => {
            inst.opcode() == Opcode::ExtractValue
                && inst.operand(0).operator() == Some(Opcode::InsertValue)
        }
    })
}

pub fn split_in(editor: &Editor, function: Function, scope: Scope) -> Outcome {
    let mut instructions = editor.instructions_in_order(function, Filter::AGGREGATES);
    let is_large = |ty: Type| scope.covers(editor, ty) && editor.facts(ty).leaves > MAX_LEAVES;
    if scope != Scope::DownToMatrices
        && instructions.iter().filter_map(|&inst| moved_type(inst)).any(is_large)
    {
        large::keep_in_memory(editor, &instructions, &is_large);
        editor.erase_unused();
        instructions = editor.instructions_in_order(function, Filter::AGGREGATES);
    }
    let mut splitter = Splitter {
        editor,
        scope,
        origins: Origins::new(editor),
        shapes: Map::default(),
        parts: Map::default(),
        phis: Vec::new(),
    };
    for inst in instructions {
        splitter.visit(inst)?;
    }
    let leaf_phis = splitter.close_phis();
    editor.erase_dead_cycles(&leaf_phis);
    Ok(())
}

/// Where the value of a leaf is.
#[derive(Clone, Copy)]
enum Part {
    Known(Value),
    /// The leaf with this number of an aggregate that stays whole.
    Inside(Value, usize),
}

struct Splitter<'e> {
    editor: &'e Editor,
    scope: Scope,
    origins: Origins<'e>,
    shapes: Map<Type, Rc<[Leaf]>>,
    parts: Map<Value, Vec<Part>>,
    /// Phis of aggregates, with the phis of their leaves.
    phis: Vec<(Inst, Vec<Value>)>,
}

impl Splitter<'_> {
    fn leaves(&mut self, ty: Type) -> Rc<[Leaf]> {
        self.shapes.entry(ty).or_insert_with(|| self.scope.leaves(self.editor, ty).into()).clone()
    }

    fn parts(&mut self, value: Value) -> Vec<Part> {
        match self.parts.get(&value) {
            Some(parts) => parts.clone(),
            None if self.scope.opens(self.editor, value.ty()) => {
                (0..self.leaves(value.ty()).len()).map(|leaf| Part::Inside(value, leaf)).collect()
            }
            None => vec![Part::Known(value)],
        }
    }

    fn read(&mut self, builder: &Builder, part: Part) -> Value {
        match part {
            Part::Known(value) => value,
            Part::Inside(whole, leaf) => {
                builder.extract_member(whole, &self.leaves(whole.ty())[leaf].path)
            }
        }
    }

    fn values(&mut self, builder: &Builder, value: Value) -> Vec<Value> {
        self.parts(value).into_iter().map(|part| self.read(builder, part)).collect()
    }

    /// The leaves under the member that an `extractvalue` or `insertvalue` names. None if it names
    /// something inside a leaf.
    fn span(&mut self, inst: Inst) -> Option<std::ops::Range<usize>> {
        let (leaves, path) = (self.leaves(inst.operand(0).ty()), &inst.member_path()[..]);
        let start = leaves.partition_point(|leaf| &leaf.path[..] < path);
        let is_inside_leaf = start > 0 && path.starts_with(&leaves[start - 1].path);
        (!is_inside_leaf).then(|| {
            start..start + leaves[start..].partition_point(|leaf| leaf.path.starts_with(path))
        })
    }

    fn visit(&mut self, inst: Inst) -> Outcome {
        let (editor, opcode) = (self.editor, inst.opcode());
        let is_member = matches!(opcode, Opcode::ExtractValue | Opcode::InsertValue);
        let ty = if is_member { Some(inst.operand(0).ty()) } else { moved_type(inst) };
        let Some(ty) =
            ty.filter(|&ty| self.scope.covers(editor, ty) && editor.facts(ty).leaves <= MAX_LEAVES)
        else {
            return Ok(());
        };
        editor.check_depth(ty, *inst)?;
        if let Some(reason) = boundaries::of_instruction(editor, inst, &mut self.origins) {
            editor.remark(inst, format_args!("{} of {ty} kept whole", opcode.text()), reason);
            return Ok(());
        }
        if is_member {
            self.span(inst).into_iter().for_each(|span| self.follow_member(inst, span));
            return Ok(());
        }
        let (builder, leaves) = (&editor.before(inst), self.leaves(ty));
        let like = |leaf: &Leaf, operands: &[Value]| {
            let takes_flags = leaf.ty.scalar().is_float() || opcode == Opcode::Freeze;
            match opcode {
                _ if takes_flags => builder.like(inst, leaf.ty, operands),
                Opcode::Phi => *builder.phi(leaf.ty),
                _ => builder.select(operands[0], operands[1], operands[2]),
            }
        };
        let values: Vec<Value> = match (opcode, inst.as_access()) {
            (Opcode::Store, Some(access)) => {
                let stored = leaves
                    .iter()
                    .zip(self.values(builder, access.stored()))
                    .filter(|(_, value)| !value.is_poison());
                stored.for_each(|(leaf, value)| {
                    _ = place_of(builder, access, leaf).store(builder, value)
                });
                editor.erase(inst);
                return Ok(());
            }
            (_, Some(access)) => leaves
                .iter()
                .map(|leaf| place_of(builder, access, leaf).load(builder, leaf.ty))
                .collect(),
            (Opcode::Phi, _) => leaves.iter().map(|leaf| like(leaf, &[])).collect(),
            (Opcode::Freeze, _) => leaves
                .iter()
                .zip(self.values(builder, inst.operand(0)))
                .map(|(leaf, value)| like(leaf, &[value]))
                .collect(),
            _ => {
                let choices = self
                    .values(builder, inst.operand(1))
                    .into_iter()
                    .zip(self.values(builder, inst.operand(2)));
                leaves
                    .iter()
                    .zip(choices)
                    .map(|(leaf, (then, otherwise))| {
                        like(leaf, &[inst.operand(0), then, otherwise])
                    })
                    .collect()
            }
        };
        self.define(inst, &leaves, values);
        Ok(())
    }

    fn follow_member(&mut self, inst: Inst, span: std::ops::Range<usize>) {
        let whole = inst.operand(0);
        self.editor.erase_if_unused(*inst);
        if inst.opcode() == Opcode::InsertValue {
            let mut parts = self.parts(whole);
            parts[span].copy_from_slice(&self.parts(inst.operand(1)));
            self.parts.insert(*inst, parts);
        } else if let Some(parts) = self.parts.get(&whole).map(|parts| parts[span].to_vec()) {
            if self.scope.opens(self.editor, inst.ty()) {
                self.parts.insert(*inst, parts);
            } else if whole.operator() != Some(Opcode::ExtractValue)
                || matches!(parts[0], Part::Known(_))
            {
                let value = self.read(&self.editor.before(inst), parts[0]);
                self.editor.replace(inst, value);
            }
        }
    }

    /// Puts the leaves in the place of an aggregate.
    fn define(&mut self, inst: Inst, leaves: &[Leaf], values: Vec<Value>) {
        let (editor, is_phi) = (self.editor, inst.opcode() == Opcode::Phi);
        values
            .iter()
            .enumerate()
            .for_each(|(number, value)| _ = value.name_after(*inst, ".i", number));
        if inst.has_debug_users() {
            let piece = |(leaf, &value): (&Leaf, &Value)| Piece {
                value,
                offset: 0,
                start: 8 * leaf.offset,
                bits: editor.layout.bits(leaf.ty),
            };
            editor.describe_as(*inst, leaves.iter().zip(&values).map(piece));
        }
        let place = if is_phi { editor.point_after(*inst) } else { Some(inst) };
        let builder = editor.before(place.expect("a phi without room was left"));
        let start =
            if leaves.is_empty() { Constant::zero(inst.ty()) } else { Constant::poison(inst.ty()) };
        let whole = leaves
            .iter()
            .zip(&values)
            .fold(start, |whole, (leaf, &value)| builder.insert_member(whole, value, &leaf.path));
        self.parts.insert(whole, values.iter().map(|&value| Part::Known(value)).collect());
        if is_phi {
            editor.replace_uses(*inst, whole);
            editor.erase_if_unused(whole);
            self.phis.push((inst, values));
        } else {
            editor.replace(inst, whole);
        }
    }

    /// Returns the phis of the leaves.
    fn close_phis(&mut self) -> Vec<Inst> {
        let editor = self.editor;
        let mut made = Vec::new();
        for (phi, leaves) in std::mem::take(&mut self.phis) {
            let leaves: Vec<Inst> = leaves.into_iter().filter_map(Value::as_inst).collect();
            editor.fill_phis(phi, &leaves, |builder, edge| self.values(builder, phi.operand(edge)));
            editor.erase(phi);
            made.extend(leaves);
        }
        made
    }
}

/// Replaces an instruction that gives a struct. The struct is built only if something needs it whole.
pub fn replace_with_fields(builder: &Builder, inst: Inst, fields: &[Value]) {
    for read in inst.users().filter_map(|user| user.as_op(Opcode::ExtractValue)) {
        builder.editor.replace(read, fields[read.member_path()[0] as usize]);
    }
    let insert = |whole, (at, &field): (u32, &Value)| builder.insert_member(whole, field, &[at]);
    builder.editor.replace(inst, (0..).zip(fields).fold(Constant::poison(inst.ty()), insert));
}

fn member_address(builder: &Builder, ty: Type, pointer: Value, path: &[u32]) -> Value {
    let indices: Vec<Value> =
        [0].iter().chain(path).map(|&index| builder.i32(index.into())).collect();
    builder.gep(ty, pointer, &indices, InBounds::Yes)
}

fn place_of(builder: &Builder, access: Access, leaf: &Leaf) -> Place {
    // A type-based alias tag for the whole says nothing true about a leaf.
    let whole = Place { attachments: Attachments::Scopes, ..Place::of(builder, access) };
    whole.moved(member_address(builder, access.ty(), whole.pointer, &leaf.path), leaf.offset)
}
