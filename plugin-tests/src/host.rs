//! Builds C programs that call the C entry point.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tempfile::TempDir;

use crate::{Run, Toolchain, capped, workspace_root};

/// Compiles a C program that links `library` and LLVM, with the header under `prefix`.
pub fn build_host(
    source: &Path,
    prefix: &Path,
    library: &Path,
    folder: &TempDir,
) -> Result<PathBuf> {
    let (toolchain, program) = (Toolchain::from_env(), folder.path().join("host"));
    let mut compile = capped("cc");
    compile.args(["-Wall", "-Werror", "-Wno-deprecated-declarations", "-pthread"]);
    for folder in [prefix, toolchain.prefix()] {
        compile.arg("-I").arg(folder.join("include"));
    }
    compile.args([source, library, &llvm_library(toolchain.prefix()), Path::new("-o"), &program]);
    compile
        .args(["-Xlinker", "-rpath", "-Xlinker"])
        .arg(toolchain.prefix().join("lib"))
        .read("")?;
    Ok(program)
}

pub fn build_host_from_checkout(source: &str, folder: &TempDir) -> Result<PathBuf> {
    let root = workspace_root();
    build_host(&root.join(source), root, Toolchain::from_env().plugin(), folder)
}

pub fn llvm_library(prefix: &Path) -> PathBuf {
    let libraries = fs::read_dir(prefix.join("lib")).expect("a prefix has lib/").flatten();
    let is_llvm =
        |path: &PathBuf| lazy_regex::regex_is_match!(r"/libLLVM-\d+\.so$", &path.to_string_lossy());
    libraries.map(|entry| entry.path()).find(is_llvm).expect("LLVM is a shared library")
}
