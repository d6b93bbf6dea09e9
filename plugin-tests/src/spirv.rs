//! Compiles to SPIR-V, and validates the result.

use std::process::Command;

use anyhow::Result;
use lazy_regex::regex;
use tempfile::NamedTempFile;

use crate::{Run, Target, Toolchain, capped};

/// A module that `spirv-val` has accepted.
pub struct Spirv {
    pub file: NamedTempFile,
    pub assembly: String,
}

impl Spirv {
    /// Runs `spirv-pipeline` and then `llc`.
    pub fn from_ir(toolchain: &Toolchain, ir: &str) -> Result<Self> {
        let lowered = toolchain.opt("spirv-pipeline").read(ir)?;
        let target = if ir.contains("-vulkan") { Target::Vulkan } else { Target::Opencl };
        Self::compile(toolchain.tool("llc").arg("-filetype=obj"), &lowered, target)
    }

    /// Runs `clang` with the plugin on OpenCL C.
    pub fn from_opencl(toolchain: &Toolchain, source: &str) -> Result<Self> {
        let flags =
            ["--target=spirv64v1.2", "-fintegrated-objemitter", "-O2", "-c", "-x", "cl", "-"];
        Self::compile(toolchain.clang().args(flags), source, Target::Opencl)
    }

    /// Runs `clang` with the plugin on an HLSL compute shader.
    pub fn from_hlsl(toolchain: &Toolchain, source: &str, flags: &[&str]) -> Result<Self> {
        let mut clang = toolchain.clang();
        // With none named, clang may use every extension, some of which `spirv-val` and lavapipe predate.
        clang.arg("-fspv-extension=SPV_KHR_16bit_storage");
        clang.args(["-O2", "-c"]).args(flags).args(Target::Vulkan.hlsl_flags());
        Self::compile(&mut clang, source, Target::Vulkan)
    }

    fn compile(compiler: &mut Command, input: &str, target: Target) -> Result<Self> {
        let file = NamedTempFile::new()?;
        compiler.arg("-o").arg(file.path()).read(input)?;
        let environment = if target == Target::Vulkan { "vulkan1.3" } else { "spv1.6" };
        capped("spirv-val").args(["--target-env", environment]).arg(file.path()).read("")?;
        let assembly = capped("spirv-dis").arg(file.path()).read("")?;
        Ok(Self { file, assembly })
    }

    /// How many `OpAll` and `OpAny` instructions there are.
    pub fn all_and_any_count(&self) -> usize {
        regex!(r"= Op(All|Any) ").find_iter(&self.assembly).count()
    }
}
