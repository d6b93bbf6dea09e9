//! Measures the plugin beside upstream's scalarizer, and prints Markdown tables.

mod builds;
mod interfaces;
mod measure;
mod passes;
mod shaders;

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use plugin_tests::Toolchain;
use tempfile::TempDir;

/// Measures time, memory and output size. Each figure is a median of interleaved runs.
///
/// SHADER_PASSES_PLUGIN and SHADER_PASSES_LLVM name another library or LLVM prefix.
#[derive(Parser)]
struct Options {
    /// IR files for the `files` section
    #[arg(default_values = ["/usr/lib/clc/nvptx64--nvidiacl.bc", "/usr/lib/clc/amdgcn-amd-amdhsa.bc"])]
    files: Vec<PathBuf>,
    /// The sections to measure
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "files,scalar,buffers,operations,dxc,builds,interfaces,growth,shaders"
    )]
    sections: Vec<Section>,
    /// How often each command runs
    #[arg(long, default_value = "5")]
    runs: NonZero<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Section {
    /// Every pass on the given files, also with value names and with debug info
    Files,
    /// A module with no vectors
    Scalar,
    /// The buffer passes on small and large generated input
    Buffers,
    /// The passes for integers and operations on small and large generated input
    Operations,
    /// The import of generated text from DXC
    Dxc,
    /// The time added to clang and to LTO links
    Builds,
    /// Each pass through opt, clang, llc, LTO and the C entry point
    Interfaces,
    /// Each pass on a shader of ten times the size
    Growth,
    /// Heavy shaders on a driver, with and without the plugin
    Shaders,
}

struct Benchmark {
    toolchain: Toolchain,
    folder: TempDir,
    runs: usize,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let benchmark = Benchmark {
        toolchain: Toolchain::from_env(),
        folder: tempfile::tempdir()?,
        runs: options.runs.get(),
    };
    println!(
        "LLVM {}, medians of {} interleaved runs.",
        benchmark.toolchain.major(),
        benchmark.runs
    );
    options.sections.iter().try_for_each(|section| match section {
        Section::Files => options.files.iter().try_for_each(|file| benchmark.vector_code(file)),
        Section::Scalar => benchmark.scalar_code(),
        Section::Buffers => benchmark.buffer_passes(),
        Section::Operations => benchmark.legalizations(),
        Section::Dxc => benchmark.dxc_text(),
        Section::Builds => benchmark.builds(),
        Section::Interfaces => benchmark.interfaces(),
        Section::Growth => benchmark.growth(),
        Section::Shaders => benchmark.shaders(),
    })
}
