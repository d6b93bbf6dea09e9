//! The plugin makes no memory error and leaks nothing.

use anyhow::Result;
use plugin_tests::generate::Generator;
use plugin_tests::passes::Pipeline;
use plugin_tests::{Target, Toolchain, require_llvm};

/// The sample is small. `scripts/fuzz --valgrind` takes a larger one.
fn check(generator: Generator, pipeline: Pipeline) -> Result<()> {
    let toolchain = Toolchain::from_env();
    Ok(generator.case_with(&toolchain, 1, pipeline)?.check_memory(&toolchain)?)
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

#[test]
fn lowering_a_whole_shader_is_memory_safe() -> Result<()> {
    require_llvm!(Toolchain::from_env(), 22, "HLSL");
    check(Generator::VulkanShaders, Pipeline::new("spirv-pipeline", Target::Vulkan))
}
