//! `shader_passes_run` serves C and Python, and gives each failure back to its host.

use std::path::Path;

use anyhow::Result;
use plugin_tests::host::{build_host, build_host_from_checkout, llvm_library};
use plugin_tests::{Run, Toolchain, capped, unpack_archive, workspace_root};
use tempfile::TempDir;

const KERNEL: &str = include_str!("../cmake-project/kernel.ll");

fn body(ir: &str) -> &str {
    &ir[ir.find("define").unwrap_or_default()..]
}

fn lowered_by_opt(passes: &str) -> Result<String> {
    Ok(body(&Toolchain::from_env().opt(passes).read(KERNEL)?).to_owned())
}

#[test]
fn both_examples_work_from_the_archive() -> Result<()> {
    let (toolchain, folder) = (Toolchain::from_env(), TempDir::with_prefix("my host ")?);
    let prefix = unpack_archive(&toolchain, folder.path())?;
    let library = prefix.join(format!("lib/libshader_passes-llvm{}.so", toolchain.major()));
    let examples = prefix.join("share/shader-passes/examples");
    let in_c = [build_host(&examples.join("host.c"), &prefix, &library, &folder)?];
    let in_python =
        ["python3".into(), examples.join("host.py"), llvm_library(toolchain.prefix()), library];

    for host in [&in_c[..], &in_python] {
        let run =
            |arguments: &[&str]| capped(&host[0]).args(&host[1..]).args(arguments).finish(KERNEL);
        let ir = run(&["/dev/stdin"])?.success()?.stdout;
        assert!(ir.contains("fmul float"), "{ir}");
        assert_eq!(body(&ir), lowered_by_opt("shader-pipeline")?);
        let mistake = run(&["/dev/stdin", "typo"])?;
        assert!(mistake.is_clean_error() && mistake.stderr.contains("'typo'"), "{mistake:?}");
    }
    Ok(())
}

#[test]
fn the_pipeline_is_read_as_opt_reads_it() -> Result<()> {
    let folder = TempDir::new()?;
    let host = build_host_from_checkout("examples/host.c", &folder)?;
    for passes in [
        "function(dxil-scalarizer<no-load-store>,instnamer),verify",
        "default<O2>,sp-dxil-pipeline",
    ] {
        let ir = capped(&host).args(["/dev/stdin", passes]).read(KERNEL)?;
        assert_eq!(body(&ir), lowered_by_opt(passes)?, "{passes}");
    }
    Ok(())
}

#[test]
fn each_failure_comes_back_as_a_message() -> Result<()> {
    const INVALID: &str = "define i32 @f() { %a = add i32 %b, 1 %b = add i32 %a, 1 ret i32 %b }";
    let folder = TempDir::new()?;
    let host = build_host_from_checkout("examples/host.c", &folder)?;
    for (passes, input, message) in [
        ("dxil-scalarizer<loads>", KERNEL, "unknown parameter 'loads'"),
        ("function(dxil-pipeline)", KERNEL, "dxil-pipeline is a module pass"),
        ("function(", KERNEL, "the pipeline: invalid pipeline"),
        ("dxil-scalarizer<max-lanes=2>,verify", KERNEL, "in function square"),
        ("trigger-panic,verify", KERNEL, "internal error in trigger-panic"),
        ("shader-pipeline", INVALID, "the module is not valid IR"),
    ] {
        // The example puts its name before a message, which shows that the call returned.
        let finished = capped(&host).args(["/dev/stdin", passes]).finish(input)?;
        let returned = finished.stderr.split_once("host: ").unwrap_or_default().1;
        assert!(finished.code == Some(1) && returned.contains(message), "{finished:?}");
    }
    Ok(())
}

#[test]
fn threads_and_earlier_failures_do_not_disturb_a_call() -> Result<()> {
    let folder = TempDir::new()?;
    let host = build_host_from_checkout("plugin-tests/programs/hosts/threads.c", &folder)?;
    let finished = capped(host).arg(KERNEL).finish("")?.success()?;
    assert_eq!(body(&finished.stdout), lowered_by_opt("shader-pipeline")?);
    assert_eq!(finished.stderr, "");
    Ok(())
}

/// What two calls say in a host that loads the LLVM of `prefix`, and reloads the plugin in between.
fn answers_in(prefix: &Path) -> Result<String> {
    let folder = TempDir::new()?;
    let host = folder.path().join("host");
    let source = workspace_root().join("plugin-tests/programs/hosts/reload.c");
    capped("cc").arg(source).arg("-o").arg(&host).read("")?;
    capped(host).arg(llvm_library(prefix)).arg(Toolchain::from_env().plugin()).read("")
}

#[test]
fn the_library_may_be_closed_and_opened_again() -> Result<()> {
    assert_eq!(answers_in(Toolchain::from_env().prefix())?, "1: the module is null\n".repeat(2));
    Ok(())
}

#[test]
fn a_host_of_another_major_gets_both_versions_and_goes_on() -> Result<()> {
    let toolchain = Toolchain::from_env();
    let message =
        format!("1: shader-passes was built for LLVM {}, but the host is", toolchain.major());
    for prefix in toolchain.other_prefixes() {
        let answers = answers_in(&prefix)?;
        assert_eq!(answers.matches(&message).count(), 2, "{answers}");
    }
    Ok(())
}
