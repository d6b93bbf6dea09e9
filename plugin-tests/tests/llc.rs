//! llc runs the passes before its back end, and clang, which calls the same hook, runs them once.

use std::process::Command;

use anyhow::Result;
use plugin_tests::dispatch::{Buffer, Dispatch};
use plugin_tests::spirv::Spirv;
use plugin_tests::{Run, Target, Toolchain, require_llvm};

const MASK_ALL: &str = include_str!("../programs/spirv/mask-all.ll");
const KERNEL_IR: &str = include_str!("../cmake-project/kernel.ll");
const KERNEL_C: &str = include_str!("../cmake-project/kernel.c");

fn llc() -> Command {
    let toolchain = Toolchain::from_env();
    let mut llc = toolchain.tool("llc");
    llc.arg(format!("-load-pass-plugin={}", toolchain.plugin().display()));
    llc
}

#[test]
fn llc_alone_compiles_a_shader_that_stock_llc_cannot() -> Result<()> {
    require_llvm!(Toolchain::from_env(), 22, "a plugin in llc");
    assert_ne!(llc().arg("-shader-passes=none").finish(MASK_ALL)?.code, Some(0));
    let spirv = Spirv::compile(llc().arg("-filetype=obj"), MASK_ALL, Target::Vulkan)?;
    assert_eq!(spirv.all_and_any_count(), 1);
    let buffers = vec![Buffer::Storage(vec![1, 2, 3, 4, 1, 2, 0, 4]), Buffer::Storage(vec![7, 7])];
    assert_eq!(spirv.run(&Dispatch { buffers, groups: 2, threads: 1 })?[1], [1, 0]);
    Ok(())
}

#[test]
fn llc_leaves_a_cpu_alone_unless_a_pipeline_is_named() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "a plugin in llc");
    let x86 = "-mtriple=x86_64";
    let unasked = llc().args([x86, "-pass-remarks-missed=shader-passes"]).finish(KERNEL_IR)?;
    assert_eq!(unasked.stdout, toolchain.tool("llc").arg(x86).read(KERNEL_IR)?);
    assert!(unasked.stderr.contains("-shader-passes=shader-pipeline"), "{unasked:?}");
    let named = llc().args([x86, "-shader-passes=shader-pipeline,verify"]).read(KERNEL_IR)?;
    assert_eq!(named.matches("mulss").count(), 4, "{named}");
    Ok(())
}

#[test]
fn a_failure_in_llc_leaves_no_output() -> Result<()> {
    require_llvm!(Toolchain::from_env(), 22, "a plugin in llc");
    for (passes, message) in [
        ("typo", "'typo'"),
        ("dxil-verify-scalar", "is not at a boundary"),
        ("trigger-panic", "internal error in trigger-panic"),
    ] {
        let folder = tempfile::tempdir()?;
        let mut llc = llc();
        llc.arg(format!("-shader-passes={passes}")).arg("-o").arg(folder.path().join("output"));
        let finished = llc.finish(MASK_ALL)?;
        assert!(finished.code == Some(1) && finished.stderr.contains(message), "{finished:?}");
        assert_eq!(folder.path().read_dir()?.count(), 0, "{passes} left a file");
    }
    Ok(())
}

#[test]
fn llc_and_clang_each_run_the_passes_once() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "a plugin in llc");
    let dump = "-print-after=spirv-opall-lowering";
    let mut runs = vec![llc().arg(dump).finish(MASK_ALL)?];
    for level in ["-O0", "-O2"] {
        let mut clang = toolchain.clang();
        clang.args(["--target=spirv64", level, "-mllvm", dump, "-S", "-o", "-", "-x", "c", "-"]);
        runs.push(clang.finish(KERNEL_C)?);
    }
    for run in runs {
        assert_eq!(run.success()?.stderr.matches("IR Dump After").count(), 1);
    }
    Ok(())
}

#[test]
fn after_an_error_clang_does_not_run_its_back_end() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the SPIR-V back end");
    // The back end crashes on this module, which the verifier only reads.
    let mut clang = toolchain.clang_running("dxil-verify-scalar");
    clang.args(["--target=spirv-unknown-vulkan1.3-compute", "-S", "-o", "-", "-x", "ir", "-"]);
    let finished = clang.finish(MASK_ALL)?;
    assert!(finished.is_clean_error() && !finished.stderr.contains("backend"), "{finished:?}");
    assert!(finished.stderr.contains("is not at a boundary"), "{finished:?}");
    Ok(())
}
