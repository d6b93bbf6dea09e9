//! Where a pointer comes from, and its offset from there if that is constant.
//!
//! Traces back through GEPs, casts, selects, phis and integer round trips. Each value is solved
//! once, and its answer can grow only a few times, so the cost is linear even around loops.

use crate::target::Space;
use bitflags::bitflags;
use num_integer::gcd;

use smallvec::{SmallVec, smallvec};

use super::offset::Offset;
use crate::ir::intrinsics::{Handle, Intrinsic};
use crate::ir::{Editor, Inst, Map, Opcode, Value, sign_extend};

bitflags! {
    /// A set of kinds of source.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct Kinds: u16 {
        const ARGUMENT = 1;
        const GLOBAL = 1 << 1;
        const ALLOCA = 1 << 2;
        /// A resource, a constant buffer or an interface variable, whose layout is not ours.
        const RESOURCE = 1 << 3;
        /// Loaded, returned by a call, or computed in a way that is not followed.
        const UNKNOWN = 1 << 4;
        /// Not a source, but a note that the pointer has been an integer on the way. LLVM then lets
        /// it reach any object whose address is known.
        const VIA_INTEGER = 1 << 5;
        /// Not a source either, but a note that the pointer has come through a phi.
        const VIA_PHI = 1 << 6;
        /// An integer that derives from no pointer.
        const NUMBER = 1 << 7;
/// Comes with `UNKNOWN` if a step on the way cannot be followed.
const LOST = 1 << 8;
/// Comes with `RESOURCE` for an element of a texture or a typed buffer, which has no parts.
const TEXEL = 1 << 9;
    }
}

/// With no kinds, nothing is known to reach the value: it is poison, or not yet solved.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Origin {
    pub kinds: Kinds,
    /// The value that every path starts from, if they all start from one.
    pub root: Option<Value>,
    pub offset: Option<i64>,
    /// What is known of the offset from whichever root it is.
    pub grid: Grid,
}

/// The numbers that are `phase` more than a multiple of `unit`. With a unit of zero, `phase` alone.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Grid {
    pub unit: u64,
    pub phase: i64,
}

impl Grid {
    const ANY: Self = Self { unit: 1, phase: 0 };

    fn new(unit: u64, phase: i64) -> Self {
        match i64::try_from(unit) {
            Ok(0) => Self { unit, phase },
            Ok(modulus) => Self { unit, phase: phase.rem_euclid(modulus) },
            Err(_) => Self::ANY,
        }
    }

    fn join(self, other: Self) -> Self {
        Self::new(gcd(gcd(self.unit, other.unit), self.phase.abs_diff(other.phase)), self.phase)
    }

    fn moved(self, step: &Offset) -> Self {
        self.phase
            .checked_add(step.constant)
            .map_or(Self::ANY, |phase| Self::new(gcd(self.unit, step.unit()), phase))
    }
}

impl Origin {
    const UNKNOWN: Self = Self {
        kinds: Kinds::UNKNOWN.union(Kinds::LOST),
        root: None,
        offset: None,
        grid: Grid::ANY,
    };
    const NUMBER: Self = Self { kinds: Kinds::NUMBER, root: None, offset: None, grid: Grid::ANY };

    /// The one argument, global or alloca behind the pointer.
    pub fn source(self) -> Option<Value> {
        self.root.filter(|_| self.kinds.intersects(Kinds::ARGUMENT | Kinds::GLOBAL | Kinds::ALLOCA))
    }

    /// The root, if it has one value in a call of the function. One that is made again in a loop, or
    /// only on some paths, cannot stand in for a pointer that has come through a phi.
    pub fn steady_root(self) -> Option<Value> {
        self.root.filter(|root| {
            !self.kinds.intersects(Kinds::VIA_PHI) || root.as_inst().is_none_or(Inst::is_in_entry)
        })
    }

    /// Whether every path to it is one of GEPs, casts and merges from a root.
    pub fn is_traced(self) -> bool {
        !self.is_unreached() && !self.kinds.intersects(Kinds::VIA_INTEGER | Kinds::LOST)
    }

    pub fn is_resource(self) -> bool {
        self.kinds.intersects(Kinds::RESOURCE)
    }

    pub fn is_unreached(self) -> bool {
        self.kinds == Kinds::default()
    }

    pub fn is_number(self) -> bool {
        self == Self::NUMBER
    }

    fn join(self, other: Self) -> Self {
        if self.is_unreached() || other.is_unreached() {
            return if self.is_unreached() { other } else { self };
        }
        let root = self.root.filter(|_| self.root == other.root);
        Self {
            kinds: self.kinds | other.kinds,
            root,
            offset: self.offset.filter(|_| root.is_some() && self.offset == other.offset),
            grid: self.grid.join(other.grid),
        }
    }

    fn via_phi(self) -> Self {
        if self.root.is_some() { Self { kinds: self.kinds | Kinds::VIA_PHI, ..self } } else { self }
    }

    fn moved(self, step: &Offset) -> Self {
        let offset =
            self.offset.zip(step.as_constant()).map(|(offset, bytes)| offset.wrapping_add(bytes));
        Self { offset, grid: self.grid.moved(step), ..self }
    }

    fn moved_by(self, number: Value) -> Self {
        let mut step = Offset::default();
        step.add_index(number, 1);
        self.moved(&step)
    }
}

/// How a pointer is computed.
pub enum Derivation {
    Root,
    /// From poison, or from itself in unreachable code.
    Unreached,
    /// From another, by adding to it.
    Step(Value, Offset),
    /// A phi or a select.
    Merge(Inst),
}

/// Good until the pointers that it has seen are edited.
pub struct Origins<'e> {
    pub editor: &'e Editor,
    known: Map<Value, Origin>,
    is_start: fn(&Editor, Value) -> bool,
}

/// The operands that decide where a pointer or an integer comes from.
fn inputs(value: Value) -> SmallVec<[Value; 2]> {
    use Opcode::*;
    let is_integer = value.ty().is_integer();
    match value.operator() {
        _ if !is_integer && !value.ty().is_pointer() => SmallVec::new(),
        Some(Gep | AddrSpaceCast | Freeze | PtrToInt | IntToPtr | Trunc | ZExt | SExt) => {
            smallvec![value.operand(0)]
        }
        Some(BitCast) if value.operand(0).ty().is_pointer() => smallvec![value.operand(0)],
        Some(Select) => value.operands().skip(1).collect(),
        Some(Phi) => value.operands().collect(),
        Some(opcode) if opcode.is_binary() => value.operands().collect(),
        None if value.is_alias() && !value.is_interposable() => smallvec![value.operand(0)],
        _ => SmallVec::new(),
    }
}

/// Whether a global is laid out by the graphics API.
pub fn is_interface(editor: &Editor, global: Value) -> bool {
    let space = editor.space(global);
    space == Space::Interface
        || (space != Space::Workgroup
            && global.is_declaration()
            && editor.dialect().declares_interface())
}

impl<'e> Origins<'e> {
    pub fn new(editor: &'e Editor) -> Self {
        Self::starting_at(editor, |_, _| false)
    }

    /// Takes each pointer for which `is_start` holds for a root, whatever it is computed from.
    pub fn starting_at(editor: &'e Editor, is_start: fn(&Editor, Value) -> bool) -> Self {
        Self { editor, known: Map::default(), is_start }
    }

    fn inputs(&self, value: Value) -> SmallVec<[Value; 2]> {
        if (self.is_start)(self.editor, value) { SmallVec::new() } else { inputs(value) }
    }

    pub fn of(&mut self, pointer: Value) -> Origin {
        if let Some(&known) = self.known.get(&pointer) {
            return known;
        }
        let mut users: Map<Value, SmallVec<[Value; 2]>> = Map::default();
        let mut pending: SmallVec<[Value; 8]> = smallvec![pointer];
        self.known.insert(pointer, Origin::default());
        let mut next = 0;
        while let Some(&value) = pending.get(next) {
            next += 1;
            for input in self.inputs(value) {
                users.entry(input).or_default().push(value);
                self.known.entry(input).or_insert_with(|| {
                    pending.push(input);
                    Origin::default()
                });
            }
        }
        // A phi takes in one changed input at a time, so that a wide one is not reread for each.
        let mut work: Vec<(Value, Option<Value>)> =
            pending.into_iter().map(|value| (value, None)).collect();
        while let Some((value, changed)) = work.pop() {
            let old = self.known[&value];
            let new = old.join(match changed {
                Some(input) if value.operator() == Some(Opcode::Phi) => {
                    self.known[&input].via_phi()
                }
                _ => self.transfer(value),
            });
            if new != old {
                self.known.insert(value, new);
                work.extend(
                    users.get(&value).into_iter().flatten().map(|&user| (user, Some(value))),
                );
            }
        }
        self.known[&pointer]
    }

    /// One step back from a pointer that has a single root.
    pub fn derivation(&mut self, pointer: Value) -> Derivation {
        let (origin, mut added) = (self.of(pointer), Offset::default());
        let base = match (pointer.operator(), pointer.as_inst()) {
            _ if origin.is_unreached() => return Derivation::Unreached,
            _ if origin.root == Some(pointer) => return Derivation::Root,
            (Some(Opcode::Phi | Opcode::Select), Some(merge)) => return Derivation::Merge(merge),
            (Some(Opcode::Gep), _) => {
                added = Offset::of_gep(self.editor, pointer)
                    .expect("a GEP that was traced has a fixed stride");
                0
            }
            (Some(Opcode::Add), _) => {
                let number = usize::from(!self.of(pointer.operand(0)).is_number());
                added.add_index(pointer.operand(number), 1);
                1 - number
            }
            _ => 0,
        };
        Derivation::Step(pointer.operand(base), added)
    }

    fn transfer(&self, value: Value) -> Origin {
        let inputs = self.inputs(value);
        let Some(first) = inputs.first().map(|input| self.known[input]) else {
            return self.root(value);
        };
        let layout = self.editor.layout;
        let joined =
            || inputs.iter().fold(Origin::default(), |all, input| all.join(self.known[input]));
        match value.operator() {
            Some(Opcode::Phi) => joined().via_phi(),
            None
            | Some(Opcode::Select | Opcode::Freeze | Opcode::BitCast | Opcode::AddrSpaceCast) => {
                joined()
            }
            _ if inputs.iter().any(|input| self.known[input].is_unreached()) => Origin::default(),
            Some(Opcode::Gep) => {
                let Some(step) = Offset::of_gep(self.editor, value) else { return Origin::UNKNOWN };
                let moved = first.moved(&step);
                Origin {
                    offset: moved
                        .offset
                        .map(|offset| sign_extend(offset, layout.index_bits(value.ty()))),
                    ..moved
                }
            }
            Some(Opcode::PtrToInt) if layout.bits(value.ty()) >= layout.bits(inputs[0].ty()) => {
                Origin { kinds: first.kinds | Kinds::VIA_INTEGER, ..first }
            }
            Some(Opcode::IntToPtr) if self.survives_round_trip(first, value) => first,
            Some(Opcode::IntToPtr) if first.is_number() => self.root(value),
            Some(Opcode::IntToPtr | Opcode::PtrToInt) => Origin::UNKNOWN,
            _ if joined().is_number() => Origin::NUMBER,
            Some(Opcode::Add) if first.is_number() => self.known[&inputs[1]].moved_by(inputs[0]),
            Some(Opcode::Add) if self.known[&inputs[1]].is_number() => first.moved_by(inputs[1]),
            _ => Origin::UNKNOWN,
        }
    }

    /// An integer means the same address again only if it is whole and in the same address space.
    fn survives_round_trip(&self, integer: Origin, pointer: Value) -> bool {
        let layout = self.editor.layout;
        !integer.kinds.intersects(Kinds::NUMBER)
            && layout.bits(pointer.operand(0).ty()) >= layout.bits(pointer.ty())
            && integer.root.is_none_or(|root| {
                root.ty() == pointer.ty() || self.editor.space(pointer) == Space::Generic
            })
    }

    fn root(&self, value: Value) -> Origin {
        let editor = self.editor;
        if value.is_undefined() {
            return Origin::default();
        }
        if !value.ty().is_pointer() {
            return if value.ty().is_integer() { Origin::NUMBER } else { Origin::UNKNOWN };
        }
        let resource = if editor.space(value) == Space::Interface {
            Kinds::RESOURCE
        } else {
            Kinds::default()
        };
        let kinds = match value.as_inst() {
            Some(inst) if inst.opcode() == Opcode::Alloca => Kinds::ALLOCA,
            Some(inst) => match editor.intrinsic(inst) {
                Some(Intrinsic::ResourcePointer) if Handle::of(inst.operand(0).ty()).is_none() => {
                    Kinds::RESOURCE | Kinds::TEXEL
                }
                Some(Intrinsic::ResourcePointer | Intrinsic::Subscript) => Kinds::RESOURCE,
                _ => Kinds::UNKNOWN,
            },
            None if value.is_argument() => Kinds::ARGUMENT,
            None if value.is_global() && is_interface(editor, value) => {
                Kinds::GLOBAL | Kinds::RESOURCE
            }
            None if value.is_global() => Kinds::GLOBAL,
            None => Kinds::UNKNOWN,
        };
        Origin {
            kinds: kinds | resource,
            root: Some(value),
            offset: Some(0),
            grid: Grid::default(),
        }
    }
}
