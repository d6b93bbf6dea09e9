//! The plugin makes no memory error and leaks nothing.

use anyhow::Result;
use plugin_tests::generate::Generator;
use plugin_tests::passes::Pipeline;
use plugin_tests::{Run, Target, Toolchain, capped};

/// One run takes seconds, most of them to load LLVM, so the sample is small.
fn check(generator: Generator, pipeline: Pipeline) -> Result<()> {
    let toolchain = Toolchain::from_env();
    let ir = generator.program(&toolchain, 1)?.ir;
    let finished = capped("valgrind")
        .args([
            "--quiet",
            "--leak-check=full",
            "--show-leak-kinds=definite,indirect",
            "--num-callers=60",
            "--keep-debuginfo=yes",
        ])
        .arg(toolchain.tool_path("opt"))
        .args(toolchain.opt_arguments(&pipeline.passes))
        .args(pipeline.target.opt_flags(&ir))
        .arg("-disable-output")
        .finish(&ir)?
        .success()?;
    // LLVM has findings of its own. Ours have the plugin in one of their stacks.
    let reports = lazy_regex::regex!(r"(?m)^==\d+== $").split(&finished.stderr);
    let ours: Vec<_> = reports.filter(|report| report.contains("shader_passes")).collect();
    assert!(ours.is_empty(), "{}", ours.join("\n"));
    Ok(())
}

#[test]
fn lowering_vector_code_is_memory_safe() -> Result<()> {
    check(
        Generator::Vectors,
        Pipeline::new("spirv-pipeline,dxil-pipeline,dxil-verify-scalar", Target::Vulkan),
    )
}

#[test]
fn lowering_vector_data_is_memory_safe() -> Result<()> {
    check(Generator::CO0, Pipeline::new("debugify,dxil-pipeline", Target::Dxil))
}

#[test]
fn lowering_matrices_is_memory_safe() -> Result<()> {
    check(Generator::DxcMatrices, Pipeline::new("dxil-pipeline", Target::Dxil))
}

#[test]
fn promoting_buffers_is_memory_safe() -> Result<()> {
    check(
        Generator::Kernels,
        Pipeline::new(
            "print<buffer-access>,promote-buffers<target=offset;assume-small-buffers;displacement>",
            Target::Host,
        ),
    )
}
