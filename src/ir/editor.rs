//! One run of a pass: its view of the module, and every replacement and deletion that it makes.

use std::cell::{Cell, OnceCell, RefCell};
use std::ffi::CStr;

use super::intrinsics::{self, Intrinsic};
use super::{
    Block, Builder, DataLayout, Function, Inst, Map, Module, Opcode, Outcome, Set, Space, Target,
    Type, TypeFacts, Value,
};
use crate::ffi::llvm::core::*;
use crate::ffi::shim::*;

const DXC_TRIPLE: &str = "dxil-ms-dx";

pub struct Editor {
    pub module: Module,
    pub layout: DataLayout,
    pub target: Target,
    pub(super) pass: &'static CStr,
    changed: Cell<bool>,
    /// Operands of erased instructions, which may have lost their last use.
    orphans: RefCell<Vec<Inst>>,
    erased: RefCell<Vec<Inst>>,
    erased_globals: RefCell<Vec<Value>>,
    intrinsics: RefCell<Map<Function, Option<Intrinsic>>>,
    from_dxc: OnceCell<bool>,
    /// The first `i32` constants, each of which costs a look-up in LLVM.
    pub(super) lane_numbers: [OnceCell<Value>; 16],
    pub(super) last_phis: RefCell<Map<Block, Inst>>,
    pub(super) type_facts: RefCell<Map<Type, TypeFacts>>,
    pub(super) metadata_kinds: OnceCell<Vec<u32>>,
    pub(super) remarks_enabled: OnceCell<bool>,
    pub(super) must_exit: Cell<bool>,
}

impl Editor {
    /// Runs a module pass, and says whether it changed anything.
    pub fn run_on_module(
        module: Module,
        pass: &'static CStr,
        body: impl FnOnce(&Self) -> Outcome,
    ) -> bool {
        let editor = Self::run(module, pass, body);
        if editor.changed.get() {
            editor.erase_dead_globals();
        }
        editor.changed.get()
    }

    /// Runs a function pass, which may add declarations but not remove them.
    pub fn run_on_function(
        function: Function,
        pass: &'static CStr,
        body: impl FnOnce(&Self) -> Outcome,
    ) -> bool {
        let body = |editor: &Self| {
            // Looking through the module for each function would be quadratic.
            editor.from_dxc.get_or_init(|| editor.module.triple() == DXC_TRIPLE);
            body(editor)
        };
        Self::run(Module::of(function), pass, body).changed.get()
    }

    fn run(module: Module, pass: &'static CStr, body: impl FnOnce(&Self) -> Outcome) -> Self {
        let editor = Self {
            module,
            layout: DataLayout::of(module),
            target: Target::of(module),
            pass,
            changed: Cell::default(),
            orphans: RefCell::default(),
            erased: RefCell::default(),
            erased_globals: RefCell::default(),
            intrinsics: RefCell::default(),
            from_dxc: OnceCell::new(),
            lane_numbers: Default::default(),
            last_phis: RefCell::default(),
            type_facts: RefCell::default(),
            metadata_kinds: OnceCell::new(),
            remarks_enabled: OnceCell::new(),
            must_exit: Cell::default(),
        };
        if !editor.has_errors() {
            if let Err(refusal) = body(&editor) {
                editor.error(refusal);
            }
            editor.exit_on_unhandled_error();
            editor.sweep();
        }
        editor
    }

    /// What the table of intrinsics says of a call.
    pub fn intrinsic(&self, call: Inst) -> Option<Intrinsic> {
        let callee = call.callee()?;
        *self
            .intrinsics
            .borrow_mut()
            .entry(callee)
            .or_insert_with(|| intrinsics::look_up(&callee.name()))
    }

    /// Whether this is DXC's high-level IR.
    pub fn is_from_dxc(&self) -> bool {
        *self.from_dxc.get_or_init(|| {
            self.module.triple() == DXC_TRIPLE
                || self
                    .module
                    .functions()
                    .any(|function| function.name().starts_with(intrinsics::DXC_PREFIX))
        })
    }

    pub fn space(&self, pointer: Value) -> Space {
        self.target.space(pointer.ty().address_space())
    }

    pub fn mark_changed(&self) {
        self.changed.set(true);
    }

    /// A builder that inserts before `inst`, with its debug location.
    pub fn before(&self, inst: Inst) -> Builder<'_> {
        self.mark_changed();
        Builder::before(self, inst)
    }

    pub fn set_operand(&self, user: Value, index: usize, value: Value) {
        self.mark_changed();
        self.erase_if_unused(user.operand(index));
        user.redirect_operand(index, value);
    }

    /// Has a `switch` test a zero-extended form of its condition.
    pub fn widen_switch(&self, switch: Inst, condition: Value) {
        debug_assert!(switch.opcode() == Opcode::Switch);
        self.erase_if_unused(switch.operand(0));
        unsafe { sp_widen_switch(switch.raw(), condition.raw()) }
    }

    pub fn replace_uses(&self, old: Value, new: Value) {
        assert!(
            old.ty() == new.ty() && old != new,
            "a replacement is another value of the same type"
        );
        self.mark_changed();
        unsafe { LLVMReplaceAllUsesWith(old.raw(), new.raw()) }
    }

    /// Puts `new` in the place of `old`, under its name, and erases `old`.
    pub fn replace(&self, old: Inst, new: Value) {
        if new.as_inst().is_some() {
            new.take_name(*old);
        }
        self.replace_uses(*old, new);
        self.erase(old);
        self.erase_if_unused(new);
    }

    /// Takes an instruction out of the module. Its handle stays good until the next sweep.
    pub fn erase(&self, inst: Inst) {
        self.mark_changed();
        inst.operands().for_each(|operand| self.erase_if_unused(operand));
        unsafe { sp_detach(inst.raw()) };
        self.erased.borrow_mut().push(inst);
    }

    /// Has the next sweep erase `value` if it is an instruction with no use and no effect.
    pub fn erase_if_unused(&self, value: Value) {
        self.orphans.borrow_mut().extend(value.as_inst());
    }

    /// Erases those of `candidates` that only use each other, as phis around a loop can.
    pub fn erase_dead_cycles(&self, candidates: &[Inst]) {
        self.erase_orphans();
        let mut dead: Set<Value> =
            candidates.iter().filter(|inst| !inst.is_erased()).map(|inst| **inst).collect();
        let is_used_outside = |inst: &&Inst| inst.users().any(|user| !dead.contains(&user));
        let mut live: Vec<Value> =
            candidates.iter().filter(is_used_outside).map(|inst| **inst).collect();
        while let Some(value) = live.pop() {
            if dead.remove(&value) {
                live.extend(value.operands());
            }
        }
        for &inst in candidates.iter().filter(|inst| dead.remove(inst)) {
            self.erase(inst);
        }
    }

    /// Frees at once instructions that only use each other, and sweeps. Faster than erasing each,
    /// but their operands are not looked at.
    pub fn erase_group_and_sweep(&self, group: &[Inst]) {
        if !group.is_empty() {
            self.mark_changed();
            debug_assert!(group.iter().all(|inst| !self.orphans.borrow().contains(inst)));
            unsafe { sp_erase_group(group.as_ptr().cast(), group.len()) };
        }
        self.sweep();
    }

    /// Erases what has lost its last use, and frees every erased instruction.
    pub fn sweep(&self) {
        self.erase_orphans();
        self.last_phis.take();
        for inst in self.erased.borrow_mut().drain(..) {
            unsafe { LLVMDeleteInstruction(inst.raw()) }
        }
    }

    fn erase_orphans(&self) {
        let next_orphan = || self.orphans.borrow_mut().pop();
        while let Some(orphan) = next_orphan() {
            if !orphan.is_used()
                && !orphan.is_erased()
                && unsafe { sp_is_trivially_dead(orphan.raw()) }
            {
                self.erase(orphan);
            }
        }
    }

    /// Erases an alloca, a variable, an alias or a function that has no uses left.
    pub fn erase_object(&self, object: Value) {
        match object.as_inst() {
            Some(alloca) => self.erase(alloca),
            None => {
                self.mark_changed();
                self.erased_globals.borrow_mut().push(object);
            }
        }
    }

    fn erase_dead_globals(&self) {
        let is_dead_declaration = |function: &Function| {
            function.is_declaration()
                && !function.is_used()
                && intrinsics::is_built_in(&function.name())
        };
        let mut dead = self.erased_globals.take();
        dead.extend(self.module.functions().filter(is_dead_declaration).map(|function| *function));
        for global in dead {
            unsafe { sp_erase_global(global.raw()) }
        }
    }
}
