//! The properties that every pipeline must have on every program.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use lazy_regex::regex;
use rayon::prelude::*;

use crate::capped;
use crate::passes::Pipeline;
use crate::{Run, Toolchain, stand_ins};

/// A module with a way to tell whether it still works.
#[derive(Clone, Debug)]
pub struct Program {
    pub ir: String,
    /// IR that the passes never see, appended before the program runs.
    pub driver: String,
    pub expected: Expected,
}

/// What a program prints.
#[derive(Clone, Debug)]
pub enum Expected {
    /// The same as before the passes.
    Unchanged,
    Output(String),
    /// The module is not meant to run.
    NotRunnable,
}

impl Program {
    pub fn new(ir: String, expected: Expected) -> Self {
        Self { ir, driver: String::new(), expected }
    }

    /// What `ir`, a version of this program, prints on the host.
    pub fn execute(&self, toolchain: &Toolchain, ir: &str) -> Result<String> {
        toolchain.execute(&(stand_ins::for_host(ir, &self.ir) + &self.driver))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Property {
    /// The passes succeed and their output verifies.
    Valid,
    Scalar,
    Deterministic,
    Idempotent,
    SameBehavior,
    MemorySafe,
}

#[derive(Debug)]
pub struct Violation {
    pub property: Property,
    pub cause: anyhow::Error,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "not {:?}: {:#}", self.property, self.cause)
    }
}

impl std::error::Error for Violation {}

/// A program and the passes to try on it.
#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub program: Program,
    pub pipeline: Pipeline,
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Pipeline { passes, target } = &self.pipeline;
        write!(f, "{} with {passes} for {target:?}", self.name)
    }
}

impl Case {
    /// Checks every [`Property`] that applies, and gives the lowered module.
    pub fn check(&self, toolchain: &Toolchain) -> Result<String, Violation> {
        let violates = |property| move |cause| Violation { property, cause };
        let Pipeline { passes, target } = &self.pipeline;
        let ir = &target.without_odd_exports(&self.program.ir);
        let flags = target.opt_flags(ir);
        let opt = |passes: &str, ir: &str| -> Result<String> {
            Ok(toolchain.opt(passes).args(&flags).finish(ir)?.success()?.stdout)
        };

        let lowered = match (opt(passes, ir), self.pipeline.without_integers()) {
            // A host program may export a width that no GPU has. The rest is still worth trying.
            (Err(error), Some(pipeline)) if exports_missing_width(&format!("{error:#}")) => {
                return Self { pipeline, ..self.clone() }.check(toolchain);
            }
            (outcome, _) => outcome.map_err(violates(Property::Valid))?,
        };
        let second_try = if self.pipeline.leaves_no_vector() {
            // The verifier changes nothing, so one process serves two checks.
            opt(&format!("{passes},dxil-verify-scalar"), ir).map_err(violates(Property::Scalar))
        } else {
            opt(passes, ir).map_err(violates(Property::Deterministic))
        };
        same_text(&lowered, &second_try?).map_err(violates(Property::Deterministic))?;
        if self.pipeline.is_idempotent() {
            // Parsing alone may reorder the predecessors that `opt` lists in comments.
            opt(passes, &lowered)
                .and_then(|again| {
                    same_text(&lowered, &again)
                        .or_else(|_| same_text(&opt("verify", &lowered)?, &again))
                })
                .map_err(violates(Property::Idempotent))?;
        }
        self.check_behavior(toolchain, &lowered).map_err(violates(Property::SameBehavior))?;
        Ok(lowered)
    }

    /// Like [`Self::check`], with an error that says which case failed.
    pub fn check_named(&self, toolchain: &Toolchain) -> Result<String> {
        self.check(toolchain).with_context(|| self.to_string())
    }

    /// Runs the passes under valgrind. That takes seconds, most of them to load LLVM.
    pub fn check_memory(&self, toolchain: &Toolchain) -> Result<(), Violation> {
        let Pipeline { passes, target } = &self.pipeline;
        let ir = &target.without_odd_exports(&self.program.ir);
        let check = || {
            let finished = capped("valgrind")
                .args(["--quiet", "--leak-check=full", "--show-leak-kinds=definite,indirect"])
                .args(["--num-callers=60", "--keep-debuginfo=yes"])
                .arg(toolchain.tool_path("opt"))
                .args(toolchain.opt_arguments(passes))
                .args(target.opt_flags(ir))
                .arg("-disable-output")
                .finish(ir)?;
            // A refusal ends the process without freeing anything.
            if exports_missing_width(&finished.stderr) {
                return Ok(());
            }
            // LLVM has findings of its own. Ours have the plugin in one of their stacks.
            let reports = finished.success()?.stderr;
            let mut ours =
                regex!(r"(?m)^==\d+== $").split(&reports).filter(|it| it.contains("shader_passes"));
            ours.next().map_or(Ok(()), |report| bail!("{report}"))
        };
        check().map_err(|cause| Violation { property: Property::MemorySafe, cause })
    }

    fn check_behavior(&self, toolchain: &Toolchain, lowered: &str) -> Result<()> {
        let program = &self.program;
        let after = || program.execute(toolchain, lowered).context("after the passes");
        match &program.expected {
            Expected::NotRunnable => Ok(()),
            Expected::Output(output) => same_text(output, &after()?),
            Expected::Unchanged => {
                let before =
                    program.execute(toolchain, &program.ir).context("before the passes")?;
                same_text(&before, &after()?)
            }
        }
    }
}

fn exports_missing_width(message: &str) -> bool {
    ["a signature that others can see", "a call whose types cannot change", "an atomic access"]
        .iter()
        .any(|place| message.contains(&format!("and it is in {place}")))
}

/// Fails with the first line that differs.
pub fn same_text(expected: &str, actual: &str) -> Result<()> {
    let mut pairs = expected.lines().zip(actual.lines()).enumerate();
    if let Some((index, (expected, actual))) = pairs.find(|(_, (left, right))| left != right) {
        bail!("line {}: expected `{expected:.300}`, found `{actual:.300}`", index + 1);
    }
    let (wanted, found) = (expected.lines().count(), actual.lines().count());
    ensure!(expected == actual, "expected {wanted} lines, found {found}");
    Ok(())
}

/// Checks all the cases, and lists the first few that fail.
pub fn check_all(
    toolchain: &Toolchain,
    cases: impl IntoIterator<Item = Result<Case>>,
) -> Result<()> {
    all_hold(cases, |case| case?.check_named(toolchain).map(drop))
}

/// Applies `check` to every item, of which there must be some, and lists the first few failures.
pub fn all_hold<T>(
    items: impl IntoIterator<Item = T>,
    check: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let results: Vec<_> = items.into_iter().map(check).collect();
    let total = results.len();
    ensure!(total > 0, "there is nothing to check");
    let failures: Vec<_> = results.into_iter().filter_map(Result::err).collect();
    let first: Vec<_> = failures.iter().take(8).map(|failure| format!("{failure:#}")).collect();
    ensure!(failures.is_empty(), "{} of {total} failed:\n{}", failures.len(), first.join("\n"));
    Ok(())
}

/// The same on every core, for a test that would outlast the others. `check` must skip nothing, since
/// its thread does not have the name of the test.
pub fn all_hold_in_parallel<T: Send>(
    items: impl IntoIterator<Item = T>,
    check: impl Fn(T) -> Result<()> + Send + Sync,
) -> Result<()> {
    let results: Vec<_> =
        Vec::from_iter(items).into_par_iter().with_max_len(1).map(check).collect();
    all_hold(results, |result| result)
}
