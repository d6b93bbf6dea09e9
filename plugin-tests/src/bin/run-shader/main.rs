//! Runs a shader for the tests, in a process of its own so that a driver crash fails only one case.

mod lavapipe;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use itertools::Itertools;
use lavapipe::Lavapipe;

/// Runs a compute shader on lavapipe.
///
/// Binding 0 holds the decimal words on standard input. Binding 1 has one word for each invocation,
/// and is printed afterwards.
#[derive(Parser)]
struct Options {
    /// A SPIR-V module that spirv-val accepts
    shader: PathBuf,
    invocations: usize,
}

fn main() -> Result<()> {
    let Options { shader, invocations } = Options::parse();
    let input = std::io::read_to_string(std::io::stdin())?;
    let words: Vec<u32> = input.split_whitespace().map(str::parse).try_collect()?;
    let results = Lavapipe::open()?.run(&std::fs::read(shader)?, &words, invocations)?;
    println!("{}", results.iter().join("\n"));
    Ok(())
}
