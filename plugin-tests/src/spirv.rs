//! Compiles to SPIR-V, validates the result, and runs it.

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use lazy_regex::regex;
use tempfile::NamedTempFile;

use crate::dispatch::{Contents, Dispatch};
use crate::drivers::{self, Code, spirv_tool};
use crate::validator::validate;
use crate::{Run, Target, Toolchain, fault};

/// A module that `spirv-val` has accepted.
pub struct Spirv {
    file: NamedTempFile,
    pub target: Target,
    pub assembly: String,
}

impl Spirv {
    /// Runs `spirv-pipeline` and then `llc`.
    pub fn from_ir(toolchain: &Toolchain, ir: &str) -> Result<Self> {
        let lowered = fault::compile(&mut toolchain.opt("spirv-pipeline"), ir)?;
        let target = if ir.contains("-vulkan") { Target::Vulkan } else { Target::Opencl };
        Self::compile(toolchain.tool("llc").arg("-filetype=obj"), &lowered, target)
    }

    /// Runs `clang -O2` with the plugin, on HLSL for Vulkan or on OpenCL C. `flags` come last.
    pub fn from_source(
        toolchain: &Toolchain,
        target: Target,
        source: &str,
        flags: &[&str],
    ) -> Result<Self> {
        Self::from_source_by(toolchain.clang(), target, source, flags)
    }

    /// The same with any `clang`.
    pub fn from_source_by(
        mut clang: Command,
        target: Target,
        source: &str,
        flags: &[&str],
    ) -> Result<Self> {
        if target == Target::Vulkan {
            // With none named, clang may use every extension, some of which `spirv-val` and lavapipe predate.
            clang.arg("-fspv-extension=SPV_KHR_16bit_storage").args(target.hlsl_flags());
        } else {
            clang.args(["--target=spirv64v1.2", "-fintegrated-objemitter", "-x", "cl", "-"]);
        }
        Self::compile(clang.args(["-O2", "-c"]).args(flags), source, target)
    }

    /// Runs `clang -O2` with the plugin on OpenCL C.
    pub fn from_opencl(toolchain: &Toolchain, source: &str) -> Result<Self> {
        Self::from_source(toolchain, Target::Opencl, source, &[])
    }

    /// Runs a compiler that takes `-o`.
    pub fn compile(compiler: &mut Command, input: &str, target: Target) -> Result<Self> {
        let file = NamedTempFile::new()?;
        fault::compile(compiler.arg("-o").arg(file.path()), input)?;
        Self::validated(file, target)
    }

    /// Reads a binary that something else has built.
    pub fn read(path: &Path, target: Target) -> Result<Self> {
        let file = NamedTempFile::new()?;
        std::fs::copy(path, &file)?;
        Self::validated(file, target)
    }

    fn validated(file: NamedTempFile, target: Target) -> Result<Self> {
        validate(file.path(), target)?;
        let assembly = spirv_tool("spirv-dis").arg(file.path()).read("")?;
        Ok(Self { file, target, assembly })
    }

    /// Runs a shader on lavapipe, or a kernel on PoCL. See [`drivers::can_run`].
    pub fn run(&self, dispatch: &Dispatch) -> Result<Contents> {
        let code = if self.target == Target::Vulkan { Code::Shader } else { Code::Kernel };
        // lavapipe rounds doubles wrongly if those of a subgroup do not fit a register, as without AVX-512.
        let rounds_doubles = regex!(r"OpExtInst %(v\d)?double %\w+ (Trunc|Floor|Ceil|Round|Fract)")
            .is_match(&self.assembly);
        let environment: &[_] =
            if rounds_doubles { &[("LP_NATIVE_VECTOR_WIDTH", "128")] } else { &[] };
        drivers::run(code, self.file.path(), dispatch, environment)
    }

    /// How many `OpAll` and `OpAny` instructions there are.
    pub fn all_and_any_count(&self) -> usize {
        regex!(r"= Op(All|Any) ").find_iter(&self.assembly).count()
    }
}
