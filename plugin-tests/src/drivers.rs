//! Finds lavapipe, PoCL and the validator, and runs programs on the two drivers.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use crate::dispatch::{Contents, Dispatch};
use crate::fault::Fault;
use crate::{Run, Target, capped, name_of, skip};

/// What a file holds, and so which driver runs it.
#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Code {
    /// SPIR-V for lavapipe
    Shader,
    /// SPIR-V for PoCL
    Kernel,
    /// OpenCL C, for the compiler in PoCL
    KernelSource,
}

/// One of the prefixes that the scripts install from conda-forge, if it is there.
fn installed(name: &str) -> Option<PathBuf> {
    let variable = |name| env::var_os(name).map(PathBuf::from);
    let cache = variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    let drivers =
        variable("SHADER_PASSES_DRIVERS").or_else(|| Some(cache?.join("shader-passes/drivers")))?;
    Some(drivers.join(name)).filter(|prefix| prefix.join("bin").exists())
}

/// Whether programs for `target` can run here. If not, the current test is listed as skipped.
pub fn can_run(target: Target) -> bool {
    let is_missing = target == Target::Opencl && installed("opencl").is_none();
    if is_missing {
        skip("running OpenCL needs conda-forge's PoCL, which scripts/test gets through micromamba");
    }
    !is_missing
}

/// A program of SPIRV-Tools, the current one if there is a choice.
pub(crate) fn spirv_tool(name: &str) -> Command {
    match installed("vulkan") {
        Some(prefix) => capped(prefix.join("bin").join(name)),
        None => {
            skip("the current SPIR-V validator and lavapipe; the system's stood in for them");
            capped(name)
        }
    }
}

/// `PATH`, with the current SPIRV-Tools first if they are installed.
pub fn path_with_spirv_tools() -> Result<OsString> {
    let path = env::var_os("PATH").unwrap_or_default();
    let tools = installed("vulkan").map(|prefix| prefix.join("bin"));
    Ok(env::join_paths(tools.into_iter().chain(env::split_paths(&path)))?)
}

/// Runs OpenCL C as PoCL itself compiles it.
pub fn run_source(source: &str, dispatch: &Dispatch) -> Result<Contents> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, source)?;
    run(Code::KernelSource, file.path(), dispatch, &[])
}

/// Runs `file` in a process of its own, so that a crash of the driver fails only one case.
pub(crate) fn run(
    code: Code,
    file: &Path,
    dispatch: &Dispatch,
    environment: &[(&str, &str)],
) -> Result<Contents> {
    let mut runner = capped(runner_path()?);
    runner.arg(name_of(&code)).arg(file).envs(environment.iter().copied());
    // PoCL leaves files in its cache even when that is turned off.
    let cache = tempfile::tempdir()?;
    match code {
        Code::Shader => choose_lavapipe(&mut runner),
        Code::Kernel | Code::KernelSource => choose_pocl(&mut runner, cache.path())?,
    }
    let finished = runner.finish(&serde_json::to_string(dispatch)?)?;
    Ok(serde_json::from_str(&finished.success().context(Fault::DriverFailure)?.stdout)?)
}

fn choose_lavapipe(runner: &mut Command) {
    runner.env("LP_NUM_THREADS", "1").env("MESA_SHADER_CACHE_DISABLE", "true");
    if let Some(prefix) = installed("vulkan") {
        let manifest = format!("share/vulkan/icd.d/lvp_icd.{}.json", env::consts::ARCH);
        runner.env("VK_ICD_FILENAMES", prefix.join(manifest));
    }
}

fn choose_pocl(runner: &mut Command, cache: &Path) -> Result<()> {
    let Some(prefix) = installed("opencl") else {
        bail!("PoCL is not installed; scripts/test and scripts/fuzz get it through micromamba");
    };
    runner.envs([
        ("OPENCL_DYLIB_PATH", prefix.join("lib/libOpenCL.so.1").as_os_str()),
        ("OCL_ICD_VENDORS", prefix.join("etc/OpenCL/vendors").as_os_str()),
        ("POCL_CACHE_DIR", cache.as_os_str()),
        ("POCL_MAX_PTHREAD_COUNT", OsStr::new("1")),
        // PoCL 7.1 would put barriers of its own into loops, and then runs a thread twice if such a
        // loop is in a case of a switch.
        ("POCL_FORCE_PARALLEL_OUTER_LOOP", OsStr::new("0")),
    ]);
    Ok(())
}

/// Cargo puts `run-shader` beside this package's other programs, and one folder above its tests.
fn runner_path() -> Result<PathBuf> {
    let this = env::current_exe()?;
    let mut places = this.ancestors().skip(1).take(2).map(|folder| folder.join("run-shader"));
    places.find(|path| path.exists()).context("build run-shader: cargo build -p plugin-tests")
}
