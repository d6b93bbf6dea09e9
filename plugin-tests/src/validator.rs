//! Runs `spirv-val`.

use std::path::Path;

use anyhow::{Context, Result};
use lazy_regex::regex_replace_all;
use tempfile::NamedTempFile;

use crate::drivers::spirv_tool;
use crate::fault::Fault;
use crate::{Finished, Run, Target};

/// LLVM 22 makes every barrier sequentially consistent, whatever the IR, and Vulkan forbids that.
const BARRIER_RULE: &str = "MemorySemantics-10866";

/// Fails on any broken rule but [`BARRIER_RULE`].
pub(crate) fn validate(module: &Path, target: Target) -> Result<()> {
    let mut verdict = spirv_val(module, target)?;
    if verdict.stderr.contains(BARRIER_RULE) {
        // The validator stops at its first complaint, which must not hide the later ones.
        verdict = spirv_val(with_legal_barriers(module)?.path(), target)?;
    }
    verdict.success().context(Fault::InvalidSpirv).map(drop)
}

fn spirv_val(module: &Path, target: Target) -> Result<Finished> {
    let environment: &[&str] = match target {
        Target::Vulkan => &["--target-env", "vulkan1.3", "--scalar-block-layout"],
        _ => &["--target-env", "spv1.6"],
    };
    spirv_tool("spirv-val").args(environment).arg(module).finish("")
}

/// A copy of `module` whose barriers acquire and release the group's memory.
fn with_legal_barriers(module: &Path) -> Result<NamedTempFile> {
    const ACQUIRE_RELEASE: u32 = 0x8;
    const WORKGROUP_MEMORY: u32 = 0x100;
    let text = spirv_tool("spirv-dis").arg(module).read("")?;
    let text = regex_replace_all!(r"(OpControlBarrier \S+ \S+) \S+", &text, "$1 %legal");
    let text = regex_replace_all!(r"(\S+) = OpTypeInt 32 0", &text, |line, word| {
        format!("{line}\n%legal = OpConstant {word} {}", ACQUIRE_RELEASE | WORKGROUP_MEMORY)
    });
    let copy = NamedTempFile::new()?;
    spirv_tool("spirv-as")
        .args(["--target-env", "vulkan1.3", "-", "-o"])
        .arg(copy.path())
        .read(&text)?;
    Ok(copy)
}
