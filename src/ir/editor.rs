//! A scope's view of the module, and every replacement and deletion that is made in it.

use std::cell::{Cell, OnceCell, RefCell};
use std::ffi::CStr;
use std::rc::Rc;

use super::dialect::{Dialect, Plain, Recognize, Recognized};
use super::intrinsics::{self, Intrinsic};
use super::{
    Block, Builder, Constant, DataLayout, Function, Inst, Map, Module, Set, Type, TypeFacts, Value,
    fold_bottom_up,
};
use crate::ffi::llvm::core::*;
use crate::ffi::llvm::prelude::LLVMMetadataRef;
use crate::ffi::shim::*;
use crate::target::{Conventions, Space, Target};

pub struct Editor {
    pub module: Module,
    pub layout: DataLayout,
    pub target: &'static Target,
    pub(super) pass: &'static CStr,
    changed: Cell<bool>,
    /// Operands of erased instructions, which may have lost their last use.
    orphans: RefCell<Vec<Inst>>,
    erased: RefCell<Vec<Inst>>,
    /// Each with the global that takes its place, if any.
    erased_globals: RefCell<Vec<(Value, Option<Value>)>>,
    intrinsics: RefCell<Map<Function, Option<Intrinsic>>>,
    pub(super) lane_callees: RefCell<Map<(Function, usize), Function>>,
    recognize: Recognize,
    pub(super) dialect: OnceCell<Recognized>,
    /// The first `i32` constants, each of which costs a look-up in LLVM.
    pub(super) lane_numbers: [OnceCell<Value>; 16],
    pub(super) splats: RefCell<Map<Value, Option<Value>>>,
    /// The debug locations of parts, by that of the whole, their first bit and their size.
    pub(super) narrowed_locations: RefCell<Map<(LLVMMetadataRef, u64, u64), LLVMMetadataRef>>,
    pub(super) block_orders: RefCell<Map<Function, Rc<[Block]>>>,
    pub(super) last_phis: RefCell<Map<Block, Inst>>,
    /// Blocks that have been split, and so hold nothing that must stand at the top of one.
    pub(super) split_blocks: RefCell<Set<Block>>,
    pub(super) type_facts: RefCell<Map<Type, TypeFacts>>,
    pub(super) metadata_kinds: OnceCell<Vec<u32>>,
    pub(super) remarks_enabled: OnceCell<bool>,
    pub(super) must_exit: Cell<bool>,
}

impl Editor {
    pub(super) fn new(module: Module, pass: &'static CStr, recognize: Recognize) -> Self {
        Self {
            module,
            layout: DataLayout::of(module),
            target: module.target(),
            pass,
            changed: Cell::default(),
            orphans: RefCell::default(),
            erased: RefCell::default(),
            erased_globals: RefCell::default(),
            intrinsics: RefCell::default(),
            lane_callees: RefCell::default(),
            recognize,
            dialect: OnceCell::new(),
            lane_numbers: Default::default(),
            splats: RefCell::default(),
            narrowed_locations: RefCell::default(),
            block_orders: RefCell::default(),
            last_phis: RefCell::default(),
            split_blocks: RefCell::default(),
            type_facts: RefCell::default(),
            metadata_kinds: OnceCell::new(),
            remarks_enabled: OnceCell::new(),
            must_exit: Cell::default(),
        }
    }

    /// What the table of intrinsics says of a call.
    pub fn intrinsic(&self, call: Inst) -> Option<Intrinsic> {
        self.intrinsic_of(call.callee()?)
    }

    /// What the table of intrinsics says of a declaration.
    pub fn intrinsic_of(&self, callee: Function) -> Option<Intrinsic> {
        // A function with a body does what that says, even under the name of one of OpenCL's.
        let by_name = || callee.is_declaration().then(|| intrinsics::look_up(&callee.name()))?;
        let look_up = || by_name().or_else(|| self.dialect().intrinsic(callee));
        *self.intrinsics.borrow_mut().entry(callee).or_insert_with(look_up)
    }

    pub fn dialect(&self) -> &'static dyn Dialect {
        self.dialect.get_or_init(|| (self.recognize)(self.module)).unwrap_or(&Plain)
    }

    pub fn space(&self, pointer: Value) -> Space {
        self.target.space(pointer.ty().address_space())
    }

    pub fn mark_changed(&self) {
        self.changed.set(true);
    }

    pub(super) fn has_changed(&self) -> bool {
        self.changed.get()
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

    /// Has an atomic operation or a fence reach no further than the target allows.
    pub fn fit_scope(&self, inst: Inst) {
        if self.target.conventions.contains(Conventions::ATOMICS_WITHIN_DEVICE)
            && unsafe { sp_limit_to_device(inst.raw()) }
        {
            self.mark_changed();
        }
    }

    /// Has a `switch` test a condition of another type, against a new value for each case.
    pub fn retype_switch(&self, switch: Inst, condition: Value, cases: &[Value]) {
        assert_eq!(cases.len(), switch.case_values().len(), "a case is missing");
        debug_assert!(cases.iter().all(|case| case.fits_unsigned() && case.ty() == condition.ty()));
        self.mark_changed();
        self.erase_if_unused(switch.operand(0));
        unsafe { sp_retype_switch(switch.raw(), condition.raw(), Value::raw_array(cases)) }
    }

    /// For an instruction or an argument. A global has [`Self::supersede`].
    pub fn replace_uses(&self, old: Value, new: Value) {
        assert!(
            old.ty() == new.ty() && old != new && !old.is_constant(),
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

    /// Replaces each instruction by its result, or erases it if it has none. For a rewrite in which
    /// one result may be needed to build another, and so none can be replaced until all are built.
    pub fn replace_all(&self, results: impl IntoIterator<Item = (Inst, Option<Value>)>) {
        for (inst, result) in results.into_iter().collect::<Vec<_>>() {
            match result {
                Some(result) => self.replace(inst, result),
                None => self.erase(inst),
            }
        }
    }

    /// Takes an instruction out of the module. Its handle stays good, as all do, for the whole scope.
    pub fn erase(&self, inst: Inst) {
        assert!(!inst.is_erased(), "an instruction is erased twice");
        self.mark_changed();
        inst.operands().for_each(|operand| self.erase_if_unused(operand));
        unsafe { sp_detach(inst.raw()) };
        self.erased.borrow_mut().push(inst);
    }

    /// Has `value` erased later if it is by then an instruction with no use and no effect.
    pub fn erase_if_unused(&self, value: Value) {
        self.orphans.borrow_mut().extend(value.as_inst());
    }

    /// Does now what [`Self::erase_if_unused`] leaves to the end of the scope.
    pub fn erase_unused(&self) {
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

    /// Erases those of `candidates` that only use each other, as phis around a loop can.
    pub fn erase_dead_cycles(&self, candidates: &[Inst]) {
        self.erase_unused();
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

    /// Erases instructions that only use each other. Faster than erasing each, but their operands
    /// are not looked at.
    pub fn erase_group(&self, group: &[Inst]) {
        self.changed.set(self.changed.get() || !group.is_empty());
        let mut erased = self.erased.borrow_mut();
        let known = erased.len();
        erased.extend_from_slice(group);
        let count = unsafe { sp_detach_group(erased[known..].as_mut_ptr().cast(), group.len()) };
        erased.truncate(known + count);
    }

    /// Erases an alloca, or at the end of the scope a global. It has no uses left that matter.
    pub fn erase_object(&self, object: Value) {
        match object.as_inst() {
            Some(alloca) => self.erase(alloca),
            None => self.erase_global(object, None),
        }
    }

    /// Puts `new` in the place of an alloca, or at the end of the scope in that of a global: LLVM
    /// frees each constant that holds a replaced address.
    pub fn supersede(&self, old: Value, new: Value) {
        assert!(old.ty() == new.ty() && old.is_constant() == new.is_constant());
        new.take_name(old);
        match old.as_inst() {
            Some(alloca) => self.replace(alloca, new),
            None => self.erase_global(old, Some(new)),
        }
    }

    fn erase_global(&self, global: Value, successor: Option<Value>) {
        assert!(global.is_global());
        self.mark_changed();
        self.erased_globals.borrow_mut().push((global, successor));
    }

    pub(super) fn erase_unused_built_ins(&self) {
        let is_dead = |function: &Function| {
            function.is_declaration()
                && !function.is_used()
                && (intrinsics::is_built_in(&function.name())
                    || self.dialect().is_built_in(*function))
        };
        self.module.functions().filter(is_dead).for_each(|function| self.erase_object(*function));
    }
}

/// The end of a scope. These take `&mut self`, which no scope's body has.
impl Editor {
    pub(super) fn free_erased_instructions(&mut self) {
        self.erase_unused();
        self.block_orders.get_mut().clear();
        self.last_phis.take();
        self.split_blocks.take();
        let erased = self.erased.get_mut();
        unsafe { sp_free_instructions(erased.as_ptr().cast(), erased.len()) };
        erased.clear();
    }

    pub(super) fn free_erased(&mut self) {
        self.free_erased_instructions();
        let mut globals = self.erased_globals.take();
        if globals.is_empty() {
            return;
        }
        let mut seen = Set::default();
        globals.retain(|&(global, _)| seen.insert(global));
        self.redirect_initializers(&globals);
        for &(global, successor) in &globals {
            unsafe {
                sp_replace_global(global.raw(), successor.map_or(std::ptr::null_mut(), Value::raw))
            }
        }
        globals.into_iter().for_each(|(global, _)| unsafe { sp_free_global(global.raw()) });
        self.forget_functions();
    }

    pub(super) fn forget_functions(&mut self) {
        self.intrinsics.take();
        self.lane_callees.take();
    }

    /// Rebuilds each initializer once. Replacing the globals one by one would rebuild a table of
    /// their addresses once for each entry.
    fn redirect_initializers(&self, globals: &[(Value, Option<Value>)]) {
        let mut new: Map<Value, Value> =
            globals.iter().filter_map(|&(old, new)| Some((old, new?))).collect();
        for variable in self.module.variables().filter(|_| globals.len() > 1) {
            if let Some(old) = variable.initializer() {
                let rebuilt =
                    fold_bottom_up(old, &mut new, Value::constant_parts, Constant::with_operands);
                variable.set_initializer(rebuilt);
            }
        }
    }
}
