//! Shrinks a failing module with `llvm-reduce`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use plugin_tests::case::{Case, Expected, Program, Property};
use plugin_tests::passes::Pipeline;
use plugin_tests::{Run, Target, Toolchain, name_of};

/// A module, and the way in which it fails.
#[derive(Args)]
pub struct Probe {
    pub property: Property,
    pub target: Target,
    pub passes: String,
    pub file: PathBuf,
}

impl Probe {
    /// `llvm-reduce` brings in undefined behavior, under which any two outputs may differ.
    pub fn is_reducible(&self) -> bool {
        !matches!(self.property, Property::SameBehavior | Property::MemorySafe)
    }

    pub fn still_fails(&self, toolchain: &Toolchain) -> Result<bool> {
        let case = Case {
            name: self.file.display().to_string(),
            program: Program::new(std::fs::read_to_string(&self.file)?, Expected::NotRunnable),
            pipeline: Pipeline::new(&self.passes, self.target),
        };
        Ok(case.check(toolchain).is_err_and(|violation| violation.property == self.property))
    }

    /// Gives the path of the smaller module.
    pub fn reduce(&self, toolchain: &Toolchain) -> Result<PathBuf> {
        let reduced = self.file.with_extension("reduced.ll");
        let probe = ["violates", &name_of(&self.property), &name_of(&self.target), &self.passes];
        let finished = toolchain
            .tool("llvm-reduce")
            .arg("--test")
            .arg(std::env::current_exe()?)
            .args(probe.map(|argument| format!("--test-arg={argument}")))
            .arg("-o")
            .args([&reduced, &self.file])
            .finish("")?;
        // It saves after each step, so a run that meets the time cap still leaves its best result.
        if !reduced.exists() {
            finished.success()?;
        }
        Ok(reduced)
    }
}
