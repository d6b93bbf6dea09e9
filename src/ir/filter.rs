//! Which instructions to visit. The others are skipped without a call from Rust for each.

use std::iter::successors;
use std::ops::BitOr;
use std::rc::Rc;

use super::{Block, Editor, Function, Inst, Opcode, Value};
use crate::ffi::shim::*;

/// An instruction passes if it has one of the opcodes, or makes or uses one of the kinds of value.
#[derive(Clone, Copy)]
pub struct Filter(pub(super) SpFilter);

impl Filter {
    /// Makes or uses a vector.
    pub const VECTORS: Self = Self::values(SP_VECTOR);
    /// Makes or uses a struct or an array.
    pub const AGGREGATES: Self = Self::values(SP_AGGREGATE);
    /// Makes or uses a pointer.
    pub const POINTERS: Self = Self::values(SP_POINTER);
    /// Uses a constant that is built of other constants.
    pub const EXPRESSIONS: Self = Self::values(SP_COMPOUND_CONSTANT);
    pub const ALL: Self = Self(SpFilter { opcodes: [u64::MAX; 2], ..Self::values(0).0 });
    /// Uses undef or poison.
    pub const UNDEFINED: Self = Self::values(SP_UNDEFINED);
    /// Makes or uses a float other than `half`, `float` and `double`, or a vector of them.
    pub const UNUSUAL_FLOATS: Self = Self::values(SP_OTHER_FLOAT);
    /// A load or a store that is atomic.
    pub const ATOMIC_MOVES: Self = Self::values(SP_ATOMIC_MOVE);
    /// Makes or uses a vector, a struct or an array, if only within a constant.
    pub const COMPOSITES: Self = Self::VECTORS.or(Self::AGGREGATES).or(Self::EXPRESSIONS);
    pub const ALLOCAS: Self = Self::of(&[Opcode::Alloca]);
    pub const GEPS: Self = Self::of(&[Opcode::Gep]);
    pub const ACCESSES: Self =
        Self::of(&[Opcode::Load, Opcode::Store, Opcode::AtomicRmw, Opcode::CmpXchg]);
    pub const CALLS: Self = Self::of(&[Opcode::Call, Opcode::Invoke, Opcode::CallBr]);
    /// All that may read or write memory, and the calls that do not.
    pub const MEMORY: Self = Self::ACCESSES.or(Self::CALLS).or(Self::of(&[
        Opcode::Fence,
        Opcode::VaArg,
        Opcode::CatchPad,
        Opcode::CatchRet,
    ]));

    pub const fn of(mut opcodes: &[Opcode]) -> Self {
        let mut bits = [0; 2];
        while let [opcode, rest @ ..] = opcodes {
            let number = opcode.raw() as usize;
            bits[number / 64] |= 1 << (number % 64);
            opcodes = rest;
        }
        Self(SpFilter { opcodes: bits, values: 0, integer_widths: 0 })
    }

    /// Makes or uses an integer of any other width, or a vector of them.
    pub fn integers_other_than(widths: &[u32]) -> Self {
        let integer_widths = widths.iter().fold(0, |listed, bits| listed | 1 << (bits - 1));
        Self(SpFilter { integer_widths, ..Self::values(SP_OTHER_INTEGER).0 })
    }

    const fn values(values: u32) -> Self {
        Self(SpFilter { opcodes: [0; 2], values, integer_widths: 0 })
    }

    /// Whether it shares an opcode or a kind of value with `other`.
    pub(super) fn meets(self, other: Self) -> bool {
        let ([a, b], [c, d]) = (self.0.opcodes, other.0.opcodes);
        (a & c) | (b & d) != 0 || self.0.values & other.0.values != 0
    }

    pub const fn or(self, other: Self) -> Self {
        let ([a, b], [c, d]) = (self.0.opcodes, other.0.opcodes);
        Self(SpFilter {
            opcodes: [a | c, b | d],
            values: self.0.values | other.0.values,
            integer_widths: self.0.integer_widths | other.0.integer_widths,
        })
    }
}

impl BitOr for Filter {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.or(other)
    }
}

impl Inst {
    pub fn matches(self, filter: Filter) -> bool {
        unsafe { sp_matches(self.raw(), &filter.0) }
    }
}

impl Block {
    pub fn instructions(self, filter: Filter) -> impl Iterator<Item = Inst> {
        let matching = move |from: Inst| {
            Value::maybe(unsafe { sp_first_matching(from.raw(), &filter.0) }).map(Inst)
        };
        successors(matching(self.first()), move |inst| matching(inst.next()?))
    }
}

impl Function {
    /// The matching instructions in the order of the listing, unreachable ones too.
    pub fn instructions(self, filter: Filter) -> impl Iterator<Item = Inst> {
        self.blocks().flat_map(move |block| block.instructions(filter))
    }

    pub fn has_any(self, filter: Filter) -> bool {
        self.instructions(filter).next().is_some()
    }
}

impl Editor {
    /// The matching instructions that can be reached, each after those that it uses, phis aside.
    pub fn instructions_in_order(&self, function: Function, filter: Filter) -> Vec<Inst> {
        let mut instructions = Vec::with_capacity(64);
        for block in self.blocks_in_order(function).iter() {
            instructions.extend(block.instructions(filter));
        }
        instructions
    }

    /// [`Function::blocks_in_order`], remembered until a block is added.
    pub fn blocks_in_order(&self, function: Function) -> Rc<[Block]> {
        let compute = || function.blocks_in_order().into();
        self.block_orders.borrow_mut().entry(function).or_insert_with(compute).clone()
    }

    pub(super) fn mark_blocks_changed(&self) {
        self.mark_changed();
        self.block_orders.borrow_mut().clear();
    }
}
