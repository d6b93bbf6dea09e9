//! Errors and remarks.

use std::fmt::Display;

use super::{Editor, Inst, Value};
use crate::ffi::shim::*;

/// Input that a pass must lower and cannot.
pub struct Refusal {
    /// An instruction, a function or a global.
    site: Value,
    message: String,
}

pub type Outcome<T = ()> = Result<T, Refusal>;

impl Refusal {
    pub fn new(site: Value, message: impl Into<String>) -> Self {
        Self { site, message: message.into() }
    }
}

/// Why something is left as it is.
#[derive(Clone, Copy)]
pub struct Reason {
    /// What identifies the remark in an optimization record.
    pub name: &'static str,
    pub text: &'static str,
}

impl Editor {
    pub fn remarks_enabled(&self) -> bool {
        *self.remarks_enabled.get_or_init(|| unsafe {
            sp_remarks_enabled(self.module.context(), self.pass.as_ptr())
        })
    }

    /// A missed-optimization remark, `what: why`.
    pub fn remark(&self, site: Inst, what: impl Display, why: Reason) {
        self.remark_with_advice(site, what, why, "");
    }

    /// The same, with `advice` at its end.
    pub fn remark_with_advice(&self, site: Inst, what: impl Display, why: Reason, advice: &str) {
        if self.remarks_enabled() {
            let message = format!("{what}: {}{advice}", why.text);
            unsafe {
                sp_remark_missed(
                    self.pass.as_ptr(),
                    why.name.into(),
                    site.raw(),
                    message.as_str().into(),
                )
            }
        }
    }

    /// Reports an error, and lets the pass go on to find more.
    pub fn error(&self, refusal: Refusal) {
        let message = format!("{}: {}", self.pass.to_string_lossy(), refusal.message);
        if !unsafe { sp_error(refusal.site.raw(), message.as_str().into()) } {
            self.must_exit.set(true);
        }
    }

    /// Whether the host has seen an error, after which it will discard the module.
    pub fn has_errors(&self) -> bool {
        unsafe { sp_has_errors(self.module.context()) }
    }

    /// Reports how a scope ended. After an error, a host with a handler, like clang, ends the
    /// compilation itself. One without, like opt, does not.
    pub(super) fn report(&self, outcome: Outcome) {
        outcome.unwrap_or_else(|refusal| self.error(refusal));
        if self.must_exit.get() {
            unsafe { sp_exit_with_failure() }
        }
    }
}
