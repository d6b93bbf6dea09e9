//! LLVM's own passes and utilities. They free IR, so they run between the scopes of a [`Pass`].

use super::{Editor, Function, Pass, Value};
use crate::ffi::MAJOR;
use crate::ffi::shim::*;

#[derive(Clone, Copy)]
pub enum Stock {
    AlwaysInline,
    RemoveDeadGlobals,
    SplitAllocas,
    PromoteAllocas,
    FixIrreducible,
}

impl Stock {
    fn pipeline(self) -> &'static str {
        match self {
            Self::AlwaysInline => "always-inline",
            Self::RemoveDeadGlobals => "globaldce",
            // A variable that holds the address of another must go before that one can.
            Self::SplitAllocas => "sroa<preserve-cfg>,sroa<preserve-cfg>",
            Self::PromoteAllocas => "mem2reg",
            Self::FixIrreducible if MAJOR == 18 => "lowerswitch,fix-irreducible",
            Self::FixIrreducible => "lower-switch,fix-irreducible",
        }
    }
}

/// These run on `optnone` functions too.
impl Pass {
    pub fn run_on_module(&mut self, stock: Stock) {
        self.outside_scopes(|editor| unsafe {
            sp_run_on_module(editor.module.raw(), stock.pipeline().into())
        });
    }

    pub fn run_on_functions(
        &mut self,
        stock: Stock,
        has_work: impl Fn(&Editor, Function) -> bool + Sync,
    ) {
        self.outside_scopes(|editor| {
            let functions =
                editor.module.definitions().into_iter().filter(|&it| has_work(editor, it));
            let functions: Vec<Value> = functions.map(|function| *function).collect();
            !functions.is_empty()
                && unsafe {
                    sp_run_on_functions(
                        Value::raw_array(&functions),
                        functions.len(),
                        stock.pipeline().into(),
                    )
                }
        });
    }

    /// Turns the constant expressions that hold these globals into instructions.
    pub fn expand_constant_users(&mut self, globals: impl FnOnce(&Editor) -> Vec<Value> + Send) {
        self.outside_scopes(|editor| {
            let globals = globals(editor);
            assert!(globals.iter().all(|global| global.is_global()));
            unsafe { sp_expand_constant_users(Value::raw_array(&globals), globals.len()) }
        });
    }
}

impl Editor {
    /// Has the back end that runs next skip all that `optnone` would, except `stock`. False if that
    /// cannot be done.
    pub fn limit_back_end_to(&self, stock: Stock) -> bool {
        unsafe { sp_limit_back_end(self.module.context(), stock.pipeline().into()) }
    }
}
