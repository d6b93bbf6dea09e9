//! One run of a pass, as a row of scopes. IR is freed only between them.
//!
//! A pass holds a [`Pass`], which gives out no handle. To read or edit IR it opens a scope, and gets
//! an [`Editor`] for as long as its closure runs. What it erases there is only taken out of the
//! module; it is freed when the closure has returned.
//!
//! No handle can outlive its scope, and the compiler checks that. Handles are raw pointers, so they
//! are neither `Send` nor `Sync`, while each closure must be: it can capture nothing that holds a
//! handle, and so has nowhere to leave one. A `static` must be `Sync` too, and the crate forbids
//! `thread_local!`. Nor can scopes nest, since opening one borrows the `Pass` mutably.

use std::ffi::CStr;
use std::fmt::Display;
use std::sync::Mutex;

use super::dialect::Recognized;
use super::{Editor, Filter, Function, Module, Outcome, Reason, Recognize, Survey, Value};
use crate::ffi::llvm::core::LLVMGetLastFunction;
use crate::ffi::llvm::prelude::{LLVMModuleRef, LLVMValueRef};
use crate::ffi::shim::{sp_prefetch, sp_remove_unreachable_blocks};
use crate::target::Target;

/// How many functions share a scope in [`Pass::rewrite_batches`]. Few enough that what is freed is
/// still in the cache when it is used again.
const BATCH: usize = 16;

pub struct Pass {
    editor: Editor,
    /// The one function of a pass that runs among function passes.
    only: Option<Function>,
    /// That of the pipeline, if the pass is part of one.
    survey: Option<Survey>,
}

/// What a function pass remembers of its module. Looking through the module for each function would
/// be quadratic.
#[derive(Default)]
pub struct ModuleMemo(Mutex<Option<([usize; 2], Recognized)>>);

impl ModuleMemo {
    fn dialect(&self, module: Module, recognize: Recognize) -> Recognized {
        // New declarations go to the end of the list.
        let key = [module.raw().addr(), unsafe { LLVMGetLastFunction(module.raw()) }.addr()];
        let mut memo = self.0.lock().expect("a panic ends the process");
        memo.take_if(|(known, _)| *known != key);
        memo.get_or_insert_with(|| (key, recognize(module))).1
    }
}

impl Pass {
    /// Runs a module pass, and says whether it changed anything.
    ///
    /// # Safety
    /// The host lends `module` for the call.
    pub unsafe fn on_module(
        module: LLVMModuleRef,
        name: &'static CStr,
        recognize: Recognize,
        survey: Option<Survey>,
        body: impl FnOnce(&mut Self),
    ) -> bool {
        let mut pass =
            Self { editor: Editor::new(Module::new(module), name, recognize), only: None, survey };
        body(&mut pass);
        if pass.editor.has_changed() {
            pass.survey.iter().for_each(Survey::forget);
            pass.editor.erase_unused_built_ins();
            pass.editor.free_erased();
        }
        pass.editor.has_changed()
    }

    /// Runs a function pass, which may add declarations but not remove them.
    ///
    /// # Safety
    /// The host lends `function` for the call.
    pub unsafe fn on_function(
        function: LLVMValueRef,
        name: &'static CStr,
        recognize: Recognize,
        memo: &ModuleMemo,
        body: impl FnOnce(&mut Self),
    ) -> bool {
        let function = Function(Value::new(function));
        let editor = Editor::new(Module::of(function), name, recognize);
        editor.dialect.get_or_init(|| memo.dialect(editor.module, recognize));
        let mut pass = Self { editor, only: Some(function), survey: None };
        body(&mut pass);
        pass.editor.has_changed()
    }

    pub fn target(&self) -> &'static Target {
        self.editor.target
    }

    /// Whether it is known, without a look of its own, that no instruction matches and that no storage
    /// or signature holds a vector, a nested array or an odd integer.
    pub fn lacks(&self, filter: Filter) -> bool {
        let is_fresh = !self.editor.has_changed();
        self.survey.as_ref().is_some_and(|it| is_fresh && !it.may_have(&self.editor, filter))
    }

    /// Gives later remarks and errors the name of the pass that this one is a part of.
    pub fn report_as(&mut self, name: &'static CStr) {
        self.editor.pass = name;
    }

    /// One scope. A refusal is reported, and after any error no further scope runs.
    pub fn rewrite(&mut self, body: impl FnOnce(&Editor) -> Outcome + Send) {
        if !self.editor.has_errors() {
            self.editor.report(body(&self.editor));
            self.editor.free_erased();
        }
    }

    /// The same for a body that refuses nothing.
    pub fn edit(&mut self, body: impl FnOnce(&Editor) + Send) {
        self.rewrite(|editor| {
            body(editor);
            Ok(())
        });
    }

    /// Asks a question of the module.
    pub fn holds(&mut self, question: impl FnOnce(&Editor) -> bool + Send) -> bool {
        let answer = question(&self.editor);
        self.editor.free_erased();
        answer
    }

    /// A scope for each function that `has_work`. Its unreachable blocks are removed first, since an
    /// instruction there may even use itself.
    pub fn rewrite_functions(
        &mut self,
        has_work: impl Fn(&Editor, Function) -> bool + Sync,
        body: impl Fn(&Editor, Function) -> Outcome + Sync,
    ) {
        self.in_batches(1, has_work, |editor, batch| body(editor, batch[0]));
    }

    /// The same for a body that refuses nothing.
    pub fn edit_functions(
        &mut self,
        has_work: impl Fn(&Editor, Function) -> bool + Sync,
        body: impl Fn(&Editor, Function) + Sync,
    ) {
        self.rewrite_functions(has_work, |editor, function| {
            body(editor, function);
            Ok(())
        });
    }

    /// The same with a few functions to a scope, for a body that keeps buffers from one to the next.
    pub fn rewrite_batches(
        &mut self,
        has_work: impl Fn(&Editor, Function) -> bool + Sync,
        body: impl Fn(&Editor, &[Function]) -> Outcome + Sync,
    ) {
        self.in_batches(BATCH, has_work, body);
    }

    /// A remark that is about no one instruction.
    pub fn remark_on_module(&mut self, what: impl Display, why: Reason) {
        if let Some(function) = self.functions().first() {
            self.editor.remark(function.entry().first(), what, why);
        }
    }

    /// `change` may free anything, and says whether it changed the module.
    pub(super) fn outside_scopes(&mut self, change: impl FnOnce(&Editor) -> bool) {
        assert!(self.only.is_none(), "a function pass may not change other functions");
        self.editor.free_erased();
        if !self.editor.has_errors() && change(&self.editor) {
            self.editor.mark_changed();
        }
        self.editor.forget_functions();
        self.editor.free_erased();
    }

    fn functions(&self) -> Vec<Function> {
        self.only.map_or_else(|| self.editor.module.definitions(), |only| vec![only])
    }

    fn in_batches(
        &mut self,
        size: usize,
        has_work: impl Fn(&Editor, Function) -> bool,
        body: impl Fn(&Editor, &[Function]) -> Outcome,
    ) {
        let mut functions = self.functions().into_iter();
        let mut batch = Vec::with_capacity(size);
        while !self.editor.has_errors() {
            // A pass that takes batches reads all of nearly every function.
            let prefetch = |function: &Function| {
                if size > 1 {
                    unsafe { sp_prefetch(function.raw()) }
                }
            };
            let prefetched = functions.by_ref().inspect(prefetch);
            batch.extend(prefetched.filter(|&it| has_work(&self.editor, it)).take(size));
            if batch.is_empty() {
                break;
            }
            batch.iter().for_each(|&function| self.remove_unreachable_blocks(function));
            self.editor.report(body(&self.editor, &batch));
            // Globals stay for now: one of them may be a function that is still to come.
            self.editor.free_erased_instructions();
            batch.clear();
        }
        self.editor.free_erased();
    }

    fn remove_unreachable_blocks(&mut self, function: Function) {
        if self.editor.blocks_in_order(function).len() < function.block_count() {
            unsafe { sp_remove_unreachable_blocks(function.raw()) };
            self.editor.mark_changed();
        }
    }
}
