//! The ways in which a GPU program can fail between its source and its results.

use std::fmt;
use std::process::Command;

use anyhow::{Context, Result, anyhow};
use itertools::Itertools;
use lazy_regex::regex;

use crate::Run;

/// The context of an error, by which a campaign sorts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// A signal, a panic, a time-out or an abort in the back end.
    CompilerCrash,
    /// A diagnostic, which on a correct program can only be the plugin's.
    PluginError,
    InvalidSpirv,
    DriverFailure,
    WrongValue,
}

impl Fault {
    pub const ALL: [Self; 5] = [
        Self::CompilerCrash,
        Self::PluginError,
        Self::InvalidSpirv,
        Self::DriverFailure,
        Self::WrongValue,
    ];

    /// `None` if the test itself could not run.
    pub fn of(error: &anyhow::Error) -> Option<Self> {
        error.downcast_ref().copied()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::CompilerCrash => "compiler crash",
            Self::PluginError => "plugin error",
            Self::InvalidSpirv => "invalid SPIR-V",
            Self::DriverFailure => "driver failure",
            Self::WrongValue => "wrong value",
        })
    }
}

/// The standard output of `clang`, `opt` or `llc`.
pub(crate) fn compile(compiler: &mut Command, input: &str) -> Result<String> {
    let mut finished = compiler.finish(input)?;
    let aborted = ["LLVM ERROR", "error in backend"].iter().any(|it| finished.stderr.contains(it));
    let refused = finished.is_clean_error() && !aborted;
    let fault = if refused { Fault::PluginError } else { Fault::CompilerCrash };
    finished.stderr = gist(&finished.stderr);
    Ok(finished.success().context(fault)?.stdout)
}

/// Leaves out what every crash prints, so that the message or the failing pass comes first.
fn gist(stderr: &str) -> String {
    let usual = regex!(
        r"^(PLEASE submit|Stack dump|\d+\s+\S+\s+0x|\d+\.\s+(Program arg|<eof>|Code gen|Optimizer|Running pass 'Function Pass))"
    );
    stderr.lines().filter(|line| !usual.is_match(line)).join("\n")
}

/// Fails with the first word that differs.
pub fn same_words(expected: &[u32], actual: &[u32]) -> Result<()> {
    let difference = match expected.iter().zip(actual).position(|(left, right)| left != right) {
        Some(at) => anyhow!("word {at} is {:#x}, not {:#x}", actual[at], expected[at]),
        None if expected.len() == actual.len() => return Ok(()),
        None => anyhow!("there are {} words, not {}", actual.len(), expected.len()),
    };
    Err(difference.context(Fault::WrongValue))
}
