//! The plugin loads in opt and clang, and stops cleanly where it cannot work.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use lazy_regex::regex_captures;
use plugin_tests::{Finished, Run, Target, Toolchain, capped, require_llvm, workspace_root};

const KERNEL_IR: &str = include_str!("../cmake-project/kernel.ll");
const KERNEL_C: &str = include_str!("../cmake-project/kernel.c");
const SHADER: &str = include_str!("../../examples/particles.hlsl");
const PRINT_IR: [&str; 4] = ["-S", "-emit-llvm", "-o", "-"];
const C_INPUT: [&str; 3] = ["-x", "c", "-"];

fn assert_scalar(ir: &str) -> Result<()> {
    assert!(ir.contains("fmul") && !ir.contains("fmul <"), "{ir}");
    Toolchain::from_env().opt("dxil-verify-scalar").read(ir).map(drop)
}

/// `clang` on C from standard input.
fn clang_running(pipeline: &str) -> Command {
    let mut clang = Toolchain::from_env().clang_running(pipeline);
    clang.args(C_INPUT);
    clang
}

fn assert_stopped(finished: &Finished, message: &str) {
    assert!(finished.is_clean_error() && finished.stderr.contains(message), "{finished:?}");
}

#[test]
fn opt_runs_each_name_of_the_default_pipeline() -> Result<()> {
    for passes in ["shader-pipeline", "dxil-pipeline", "sp-dxil-pipeline", "default<O2>"] {
        assert_scalar(&Toolchain::from_env().opt(passes).read(KERNEL_IR)?).context(passes)?;
    }
    Ok(())
}

#[test]
fn the_default_pipeline_keeps_the_vectors_that_spirv_has() -> Result<()> {
    let module = Target::Opencl.header() + KERNEL_IR;
    let ir = Toolchain::from_env().opt("shader-pipeline").read(&module)?;
    assert!(ir.contains("fmul <4 x float>"), "{ir}");
    Ok(())
}

#[test]
fn clang_lowers_c_and_opencl_at_every_level() -> Result<()> {
    let opencl = "kernel void square(global float4 *values) { *values *= *values; }";
    for (language, source) in [("c", KERNEL_C), ("cl", opencl)] {
        for level in ["-O0", "-O2"] {
            let mut clang = Toolchain::from_env().clang_running("shader-pipeline");
            assert_scalar(&clang.args(PRINT_IR).args([level, "-x", language, "-"]).read(source)?)?;
        }
    }
    Ok(())
}

#[test]
fn targets_that_take_vectors_are_left_alone_with_a_remark() -> Result<()> {
    let toolchain = Toolchain::from_env();
    for triple in
        ["x86_64-linux-gnu", "aarch64-linux-gnu", "amdgcn-amd-amdhsa", "nvptx64-nvidia-cuda"]
    {
        let compile = |mut clang: Command| {
            clang.arg(format!("--target={triple}")).args(["-O2", "-nogpulib"]).args(PRINT_IR);
            clang.arg("-Rpass-missed=shader-passes").args(C_INPUT).finish(KERNEL_C)?.success()
        };
        let unasked = compile(toolchain.clang())?;
        assert_eq!(unasked.stdout, compile(toolchain.tool("clang"))?.stdout, "{triple}");
        let advice = "-shader-passes=shader-pipeline";
        assert_eq!(unasked.stderr.matches(advice).count(), 1, "{triple}: {}", unasked.stderr);

        let named = compile(toolchain.clang_running("shader-pipeline"))?;
        assert!(!named.stderr.contains(advice), "{triple}: {}", named.stderr);
        assert_scalar(&named.stdout).context(triple)?;
    }
    Ok(())
}

#[test]
fn the_option_may_hold_a_whole_optimizer() -> Result<()> {
    assert_scalar(&clang_running("default<O2>,dxil-pipeline").args(PRINT_IR).read(KERNEL_C)?)
}

#[test]
fn clang_lowers_hlsl_in_both_driver_modes() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "HLSL");
    assert_scalar(&toolchain.clang().args(PRINT_IR).args(Target::Dxil.hlsl_flags()).read(SHADER)?)?;

    let mut dxc = toolchain.tool("clang");
    dxc.current_dir(workspace_root().join("examples"));
    dxc.args(["--driver-mode=dxc", "-T", "cs_6_6", "-hlsl-no-stdinc", "particles.hlsl"]);
    for flag in ["-include", "prelude.hlsli", "-emit-llvm", &toolchain.compiler_plugin()] {
        dxc.args(["-Xclang", flag]);
    }
    assert_scalar(&dxc.read("")?)
}

#[test]
fn the_option_picks_another_pipeline() -> Result<()> {
    let mut clang = clang_running("dxil-scalarizer<no-load-store>");
    let ir = clang.args(PRINT_IR).read(KERNEL_C)?;
    assert!(ir.contains("fmul float") && ir.contains("load <4 x float>"), "{ir}");
    Ok(())
}

#[test]
fn none_leaves_the_output_of_stock_clang() -> Result<()> {
    let mut stock = Toolchain::from_env().tool("clang");
    let expected = stock.args(C_INPUT).args(PRINT_IR).read(KERNEL_C)?;
    assert_eq!(clang_running("none").args(PRINT_IR).read(KERNEL_C)?, expected);
    Ok(())
}

#[test]
fn the_option_takes_stock_passes_too() -> Result<()> {
    let mut clang = clang_running("dxil-pipeline,function(instnamer)");
    let ir = clang.args(PRINT_IR).args(["-O2", "-fno-discard-value-names"]).read(KERNEL_C)?;
    assert!(!ir.contains("%0"), "instnamer did not run:\n{ir}");
    assert_scalar(&ir)
}

#[test]
fn a_mistake_in_the_option_is_named() -> Result<()> {
    for (pipeline, message) in [
        ("dxil-scalariser", "'dxil-scalariser'"),
        ("dxil-scalarizer<loads>", "unknown parameter 'loads'"),
    ] {
        assert_stopped(&clang_running(pipeline).args(PRINT_IR).finish(KERNEL_C)?, message);
    }
    Ok(())
}

#[test]
fn a_vector_that_stays_has_a_remark_with_its_line() -> Result<()> {
    let source = "typedef float float4 __attribute__((ext_vector_type(4)));
                  float first(volatile float4 *vector) { float4 whole = *vector; return whole.x; }";
    let mut clang = clang_running("shader-pipeline");
    clang.args(PRINT_IR).args(["-O2", "-Rpass-missed=dxil-scalarizer"]);
    let remarks = clang.finish(source)?.success()?.stderr;
    let is_ours = |line: &str| line.starts_with("<stdin>:2:") && line.contains("volatile");
    assert!(remarks.lines().any(is_ours), "{remarks}");
    Ok(())
}

#[test]
fn timers_and_dumps_show_the_names_of_passes() -> Result<()> {
    let report = |flag| -> Result<String> {
        let mut opt = Toolchain::from_env().opt("shader-pipeline");
        Ok(opt.arg(flag).finish(KERNEL_IR)?.success()?.stderr)
    };
    let timers = report("-time-passes")?;
    for name in ["dxil-matrix-lowering", "dxil-scalarizer", "dxil-flatten-arrays"] {
        assert!(timers.contains(name), "no {name} in:\n{timers}");
    }
    let dump = report("-print-after=dxil-scalarizer")?;
    assert_eq!(dump.matches("IR Dump After").count(), 1, "{dump}");
    assert!(dump.contains("After dxil-scalarizer") && dump.contains("fmul float"), "{dump}");
    Ok(())
}

#[test]
fn a_panic_is_an_internal_error_and_leaves_no_output() -> Result<()> {
    let mut clang = clang_running("trigger-panic");
    clang.arg("-c");
    let opt = Toolchain::from_env().opt("trigger-panic");
    for (mut host, input) in [(opt, KERNEL_IR), (clang, KERNEL_C)] {
        let folder = tempfile::tempdir()?;
        let finished = host.arg("-o").arg(folder.path().join("output")).finish(input)?;
        assert_eq!(finished.code, Some(1), "{finished:?}");
        assert!(finished.stderr.contains("internal error in trigger-panic"), "{finished:?}");
        assert_eq!(folder.path().read_dir()?.count(), 0, "{host:?} left a file");
    }
    Ok(())
}

#[test]
fn a_host_of_another_major_stops_with_both_versions() -> Result<()> {
    let toolchain = Toolchain::from_env();
    for prefix in toolchain.other_prefixes() {
        let [clang, opt] = ["bin/clang", "bin/opt"].map(|tool| prefix.join(tool));
        let version = capped(&clang).arg("-dumpversion").read("")?;
        let (_, major) = regex_captures!(r"^(\d+)\.", &version).context("clang has no version")?;
        let message =
            format!("built for LLVM {}, but this tool is LLVM {major}.", toolchain.major());

        let mut compile = capped(clang);
        compile.arg(toolchain.compiler_plugin()).args(PRINT_IR).args(C_INPUT);
        assert_stopped(&compile.finish(KERNEL_C)?, &message);
        // The packages of clang 23 have no opt.
        if opt.exists() {
            let arguments = toolchain.opt_arguments("dxil-pipeline");
            assert_stopped(&capped(opt).args(arguments).arg("-S").finish(KERNEL_IR)?, &message);
        }
    }
    Ok(())
}

#[test]
fn the_library_exports_only_its_entry_points() -> Result<()> {
    let toolchain = Toolchain::from_env();
    let mut nm = toolchain.tool("llvm-nm");
    nm.args(["--dynamic", "--defined-only", "--just-symbol-name"]).arg(toolchain.plugin());
    assert_eq!(nm.read("")?, "llvmGetPassPluginInfo\nshader_passes_run\n");
    Ok(())
}

/// What `cargo check` says with the given features, where there is no LLVM.
fn failed_build(features: &str) -> Result<String> {
    let empty = tempfile::tempdir()?;
    let finished = Command::new(env!("CARGO"))
        .current_dir(workspace_root())
        .args(["check", "--locked", "--no-default-features", "--features", features])
        // Its own folder, so that the failure does not outdate a real build.
        .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("failed-builds"))
        .env("LLVM_PREFIX", empty.path())
        .finish("")?;
    assert_ne!(finished.code, Some(0), "{finished:?}");
    Ok(finished.stderr)
}

#[test]
fn a_build_that_cannot_work_says_what_to_do() -> Result<()> {
    for (features, problem, remedy) in [
        ("llvm21,llvm22", "llvm21 and llvm22 are both on", "--no-default-features"),
        ("llvm22", "LLVM 22 was not found", "set LLVM_PREFIX"),
        ("", "no LLVM feature is on", "--features llvm18"),
    ] {
        let message = failed_build(features)?;
        assert!(message.contains(problem) && message.contains(remedy), "{message}");
    }
    Ok(())
}
