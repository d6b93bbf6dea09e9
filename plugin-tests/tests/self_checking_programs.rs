//! The programs in `programs/`, whose `main` returns zero if every value is right.

use anyhow::Result;
use plugin_tests::case::{Case, Expected, Program, check_all};
use plugin_tests::passes::{Pipeline, REWRITING};
use plugin_tests::{Run, Target, Toolchain, programs_in, skip};

/// The programs are written for this major. Older ones lack some of their syntax and intrinsics.
const WRITTEN_FOR: u32 = 22;

fn check(folder: &str, pipeline: impl Fn(usize) -> Pipeline) -> Result<()> {
    let toolchain = Toolchain::from_env();
    let mut cases = Vec::new();
    for (index, (name, text)) in programs_in(folder)?.into_iter().enumerate() {
        let program =
            Program::new(toolchain.host_header("") + &text, Expected::Output(String::new()));
        // DXC's calls run only once they are lowered.
        let try_as_written = || {
            if text.contains("dx.hl.") {
                toolchain.tool("opt").arg("-S").read(&text)
            } else {
                program.execute(&toolchain, &program.ir)
            }
        };
        if toolchain.major() < WRITTEN_FOR && try_as_written().is_err() {
            skip(&format!("LLVM {} cannot parse or run {name} as written", toolchain.major()));
            continue;
        }
        cases.push(Ok(Case { name, program, pipeline: pipeline(index) }));
    }
    check_all(&toolchain, cases)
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
fn vector_programs_pass_after_one_pass_alone() -> Result<()> {
    check("vectors", |index| Pipeline::new(REWRITING[index % REWRITING.len()], Target::Host))
}

#[test]
fn matrix_programs_pass_after_matrix_lowering() -> Result<()> {
    check("matrices", |_| Pipeline::new("dxil-matrix-lowering", Target::Host))
}

#[test]
fn matrix_programs_pass_after_dxil_pipeline() -> Result<()> {
    check("matrices", |_| Pipeline::new("dxil-pipeline", Target::Dxil))
}
