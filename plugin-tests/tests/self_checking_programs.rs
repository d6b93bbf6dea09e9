//! The programs in `programs/`, whose `main` returns zero if every value is right.

use anyhow::{Context, Result};
use plugin_tests::case::{Case, Expected, Program, all_hold, all_hold_in_parallel, check_all};
use plugin_tests::passes::{Pipeline, REWRITING};
use plugin_tests::{Run, Target, Toolchain, programs_in, skip};

/// The programs are written for this major. Older ones lack some of their syntax and intrinsics.
const WRITTEN_FOR: u32 = 22;

/// The programs in `folder` that this LLVM can take.
fn programs(toolchain: &Toolchain, folder: &str) -> Result<Vec<(String, Program)>> {
    let mut programs = Vec::new();
    for (name, text) in programs_in(folder)? {
        let program =
            Program::new(toolchain.host_header("") + &text, Expected::Output(String::new()));
        // DXC's calls run only once they are lowered.
        let try_as_written = || {
            if text.contains("dx.hl.") {
                toolchain.tool("opt").arg("-S").read(&text)
            } else {
                program.execute(toolchain, &program.ir)
            }
        };
        if toolchain.major() < WRITTEN_FOR && try_as_written().is_err() {
            skip(&format!("LLVM {} cannot parse or run {name} as written", toolchain.major()));
            continue;
        }
        programs.push((name, program));
    }
    Ok(programs)
}

fn check(folder: &str, pipeline: impl Fn(usize) -> Pipeline) -> Result<()> {
    let toolchain = Toolchain::from_env();
    let case = |(index, (name, program))| Ok(Case { name, program, pipeline: pipeline(index) });
    check_all(&toolchain, programs(&toolchain, folder)?.into_iter().enumerate().map(case))
}

/// Whether the passes do anything to the program. If not, running it would show nothing about them.
fn has_work(toolchain: &Toolchain, Case { program, pipeline, .. }: &Case) -> Result<bool> {
    let flags = pipeline.target.opt_flags(&program.ir);
    let ir = pipeline.target.without_odd_exports(&program.ir);
    let after = |passes| toolchain.opt(passes).args(&flags).read(&ir);
    Ok(after(&pipeline.passes)? != after("verify")?)
}

#[test]
fn vector_programs_pass_after_the_scalarizer() -> Result<()> {
    check("vectors", |_| Pipeline::new("dxil-scalarizer", Target::Host))
}

#[test]
fn vector_programs_pass_after_dxil_pipeline() -> Result<()> {
    check("vectors", |_| Pipeline::new("dxil-pipeline", Target::Dxil))
}

#[test]
fn vector_programs_pass_after_spirv_pipeline() -> Result<()> {
    check("vectors", |index| {
        Pipeline::new("spirv-pipeline", [Target::Vulkan, Target::Opencl][index % 2])
    })
}

#[test]
fn vector_programs_pass_after_each_pass_that_changes_them() -> Result<()> {
    let toolchain = Toolchain::from_env();
    let programs = programs(&toolchain, "vectors")?;
    // The scalarizer has its test above, and no program here has a high product: see `mulh.rs`.
    // Nor is one a kernel or a shader: see `gpu_programs.rs`.
    let tested_elsewhere = [
        "dxil-scalarizer",
        "expand-mulh",
        "repair-arguments",
        "spirv-break-patterns",
        "spirv-buffer-layouts",
        "spirv-fit-builtins",
        "spirv-fit-texels",
        "spirv-fit-transfers",
    ];
    let passes = REWRITING.into_iter().filter(|pass| !tested_elsewhere.contains(pass));
    all_hold_in_parallel(passes, |pass| {
        let target = match pass.split('-').next() {
            Some("spirv") => Target::Vulkan,
            // These do nothing on a target that has every integer, operation and address.
            Some("legalize" | "expand" | "prepare") => Target::Dxil,
            _ => Target::Host,
        };
        let mut cases = Vec::new();
        for (name, program) in programs.clone() {
            let case = Case { name, program, pipeline: Pipeline::new(pass, target) };
            if has_work(&toolchain, &case)? {
                cases.push(Ok(case));
            }
        }
        // This fails too if the pass changes no program at all.
        check_all(&toolchain, cases).context(pass)
    })
}

#[test]
fn matrix_programs_pass_after_matrix_lowering() -> Result<()> {
    check("matrices", |_| Pipeline::new("dxil-matrix-lowering", Target::Host))
}

#[test]
fn matrix_programs_pass_after_dxil_pipeline() -> Result<()> {
    check("matrices", |_| Pipeline::new("dxil-pipeline", Target::Dxil))
}

#[test]
#[cfg(target_arch = "x86_64")]
fn programs_that_rely_on_calling_conventions_pass_before_and_after() -> Result<()> {
    all_hold(["verify", "dxil-data-scalarization", "dxil-pipeline"], |passes| {
        check("x86", |_| Pipeline::new(passes, Target::Host))
    })
}
