//! Runs a shader or a kernel for the tests, in a process of its own so that a driver crash fails
//! only one case.

mod lavapipe;
mod pocl;

use std::io::{Write, stdin, stdout};
use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use lavapipe::Lavapipe;
use plugin_tests::dispatch::Dispatch;
use plugin_tests::drivers::Code;
use pocl::Pocl;

/// Runs a compute shader on lavapipe, or a kernel on PoCL.
///
/// Reads the dispatch as JSON from standard input, and prints the words of each buffer afterwards.
#[derive(Parser)]
struct Options {
    code: Code,
    file: PathBuf,
}

fn main() -> Result<()> {
    let Options { code, file } = Options::parse();
    let dispatch: Dispatch = serde_json::from_reader(stdin().lock())?;
    let bytes = std::fs::read(file)?;
    let contents = match code {
        Code::Shader => Lavapipe::open()?.run(&bytes, &dispatch)?,
        Code::Kernel => Pocl::open()?.run_spirv(&bytes, &dispatch)?,
        Code::KernelSource => Pocl::open()?.run_source(str::from_utf8(&bytes)?, &dispatch)?,
    };
    Ok(stdout().write_all(&serde_json::to_vec(&contents)?)?)
}
