//! The archive that users download.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{Run, Toolchain, workspace_root};

/// Unpacks what `scripts/package` makes of the plugin under test into `folder`, and gives its prefix.
pub fn unpack_archive(toolchain: &Toolchain, folder: &Path) -> Result<PathBuf> {
    let major = toolchain.major();
    let archive = Command::new(workspace_root().join("scripts/package"))
        .current_dir(folder)
        .args(["--llvm", &major.to_string()])
        .envs(toolchain.script_environment())
        .env("CARGO_TARGET_DIR", "target")
        .read("")?;
    let archive = Path::new(archive.trim_end());
    let name = archive.file_name().context("no archive")?.to_string_lossy();
    ensure!(name.contains(&format!("-llvm{major}-")), "{name} does not name LLVM {major}");
    Command::new("tar").current_dir(folder).arg("-xf").arg(archive).read("")?;
    Ok(folder.join(name.trim_end_matches(".tar.gz")))
}
