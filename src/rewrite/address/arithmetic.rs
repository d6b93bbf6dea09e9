//! Computes [`Offset`]s at run time.

use crate::analysis::pointer::offset::{Offset, Term};
use crate::analysis::pointer::origins::{Derivation, Origins};
use crate::ir::{Builder, Constant, Editor, Inst, Map, Opcode, Type, Value};

/// Past this many terms, an offset is computed where it stands, so a long chain of GEPs stays linear.
const MAX_TERMS: usize = 4;

/// The value of an offset in `ty`, wrapping.
pub fn emit(builder: &Builder, offset: &Offset, ty: Type) -> Value {
    let product = |term: &Term| {
        // An index that was widened only to be narrowed again is taken as it was.
        let is_undone = |cast: &Inst| {
            matches!(cast.opcode(), Opcode::ZExt | Opcode::SExt)
                && term.shift == 0
                && cast.ty().integer_bits() > ty.integer_bits()
        };
        let index = match term.index.as_inst().filter(is_undone) {
            Some(cast) => builder.resize(cast.opcode(), cast.operand(0), ty),
            None => builder.resize(
                Opcode::SExt,
                builder.binary_const(Opcode::AShr, term.index, term.shift.into()),
                ty,
            ),
        };
        builder.binary_const(Opcode::Mul, index, term.scale)
    };
    let sum =
        offset.terms.iter().map(product).reduce(|sum, term| builder.binary(Opcode::Add, sum, term));
    sum.map_or_else(
        || Constant::int(ty, offset.constant),
        |sum| builder.binary_const(Opcode::Add, sum, offset.constant),
    )
}

/// An offset as a GEP index, if that takes no instruction.
pub fn as_index(editor: &Editor, offset: &Offset) -> Option<Value> {
    match offset.terms[..] {
        [] => Some(Constant::int(
            editor.module.int(if i32::try_from(offset.constant).is_ok() { 32 } else { 64 }),
            offset.constant,
        )),
        [Term { index, shift: 0, scale: 1 }] if offset.constant == 0 => Some(index),
        _ => None,
    }
}

/// The offsets of pointers from the one root that [`Origins`] finds for each, modulo 2^32. A phi
/// or select of pointers gets a twin that merges their offsets.
pub struct RootOffsets<'e> {
    editor: &'e Editor,
    pub origins: Origins<'e>,
    known: Map<Value, Offset>,
    /// Merges of pointers, and their twins, which have no operands yet.
    open: Vec<(Inst, Inst)>,
    /// The pointers that were looked through, and the twins. Many die once the accesses have moved.
    passed: Vec<Inst>,
}

impl<'e> RootOffsets<'e> {
    pub fn new(editor: &'e Editor) -> Self {
        Self {
            editor,
            origins: Origins::new(editor),
            known: Map::default(),
            open: Vec::new(),
            passed: Vec::new(),
        }
    }

    /// Counts from `start` instead of zero for the pointers into `root`. Comes before any offset is asked for.
    pub fn start_at(&mut self, root: Value, start: i64) {
        self.known.insert(root, Offset::constant(start));
    }

    pub fn of(&mut self, pointer: Value) -> Offset {
        let offset = self.follow(pointer);
        let int = self.editor.module.int(32);
        while let Some((merge, twin)) = self.open.pop() {
            if merge.opcode() == Opcode::Select {
                for side in [1, 2] {
                    let offset = self.follow(merge.operand(side));
                    twin.redirect_operand(side, emit(&self.editor.before(twin), &offset, int));
                }
                continue;
            }
            self.editor.fill_phis(merge, &[twin], |builder, edge| {
                [emit(builder, &self.follow(merge.operand(edge)), int)]
            });
        }
        offset
    }

    /// Erases the pointer arithmetic that nothing needs any more.
    pub fn finish(self) {
        self.editor.erase_dead_cycles(&self.passed);
    }

    fn follow(&mut self, pointer: Value) -> Offset {
        let mut steps = Vec::new();
        let mut value = pointer;
        let mut offset = loop {
            if let Some(known) = self.known.get(&value) {
                break known.clone();
            }
            match self.origins.derivation(value) {
                Derivation::Root | Derivation::Unreached => break Offset::default(),
                Derivation::Merge(merge) => break self.merge(merge),
                Derivation::Step(base, step) => {
                    self.passed.extend(value.as_inst());
                    steps.push((value, step));
                    value = base;
                }
            }
        };
        for (value, step) in steps.into_iter().rev() {
            offset.add(&step);
            if let Some(inst) = value.as_inst().filter(|_| offset.terms.len() > MAX_TERMS) {
                offset = self.collapse(inst, offset);
            }
            self.known.insert(value, offset.clone());
        }
        offset
    }

    fn merge(&mut self, merge: Inst) -> Offset {
        let (builder, int) = (self.editor.before(merge), self.editor.module.int(32));
        let twin = match merge.opcode() {
            Opcode::Phi => builder.phi(int),
            _ => builder.open_select(merge.operand(0), int),
        };
        self.open.push((merge, twin));
        self.passed.extend([merge, twin]);
        let mut offset = Offset::default();
        offset.add_index(*twin, 1);
        self.known.insert(*merge, offset.clone());
        offset
    }

    /// One term for many, in the largest unit that they share.
    fn collapse(&self, place: Inst, mut offset: Offset) -> Offset {
        let mut collapsed = Offset::constant(std::mem::take(&mut offset.constant));
        let unit = offset
            .terms
            .iter()
            .fold(0, |unit, term| num_integer::gcd(unit, term.scale.unsigned_abs()));
        let sum =
            emit(&self.editor.before(place), &offset.take_steps(unit), self.editor.module.int(32));
        self.editor.erase_if_unused(sum);
        collapsed.add_index(sum, unit as i64);
        collapsed
    }
}
