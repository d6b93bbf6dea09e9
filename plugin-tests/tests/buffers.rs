//! `promote-buffers` and `print<buffer-access>` on generated kernels.

use anyhow::{Result, ensure};
use itertools::iproduct;
use lazy_regex::regex_is_match;
use plugin_tests::case::{Case, all_hold};
use plugin_tests::generate::kernels::{Form, Promise, Promotion};
use plugin_tests::{Run, Target, Toolchain};

/// Runs kernels under each promise. `marker` is text that only a promoted access has.
fn check(form: Form, marker: &str) -> Result<()> {
    let toolchain = Toolchain::from_env();
    all_hold(iproduct!(Promotion::PROMISES, 0..3), |(promise, seed)| {
        let promotion = Promotion { form, promise };
        let program = promotion.program(&toolchain, seed)?;
        let case = Case { name: format!("kernel {seed}"), program, pipeline: promotion.pipeline() };
        let promoted = case.check_named(&toolchain)?;
        let count = |ir: &str| ir.matches(marker).count();
        ensure!(count(&promoted) > count(&case.program.ir), "{case} promotes nothing");
        Ok(())
    })
}

#[test]
fn offset_form_keeps_results() -> Result<()> {
    check(Form::Offset, "zext i32")
}

#[test]
fn amdgpu_form_keeps_results() -> Result<()> {
    check(Form::Amdgpu, "@llvm.amdgcn.raw.ptr.buffer.")
}

#[test]
fn intel_bound_form_keeps_results() -> Result<()> {
    check(Form::IntelBound, "addrspace(13107")
}

#[test]
fn intel_bindless_form_keeps_results() -> Result<()> {
    check(Form::IntelBindless, "@llvm.genx.GenISA.")
}

/// Checks the assembly of `kernel`, promoted, on one processor of each descriptor format.
fn check_amdgpu_assembly(kernel: &str, holds: impl Fn(&str) -> bool) -> Result<()> {
    let toolchain = Toolchain::from_env();
    let passes = Promotion { form: Form::Amdgpu, promise: Promise::NonNegative }.pipeline().passes;
    all_hold(["-mcpu=gfx900", "-mcpu=gfx1030", "-mcpu=gfx1100"], |processor| {
        let promoted =
            toolchain.opt(&passes).arg(processor).read(&(Target::Amdgpu.header() + kernel))?;
        let assembly = toolchain.tool("llc").arg(processor).read(&promoted)?;
        let uses_buffers = assembly.contains("buffer_load") && assembly.contains("buffer_store");
        ensure!(uses_buffers && holds(&assembly), "with {processor}:\n{assembly}");
        Ok(())
    })
}

#[test]
fn generated_kernels_compile_to_buffer_instructions() -> Result<()> {
    let promotion = Promotion { form: Form::Amdgpu, promise: Promise::NonNegative };
    all_hold(0..3, |seed| {
        check_amdgpu_assembly(&promotion.kernel(seed, 20), |assembly| {
            assembly.contains("global_atomic") && !assembly.contains("buffer_atomic")
        })
    })
}

/// Instruction selection crashes on buffer intrinsics of these types.
#[test]
fn wide_and_byte_vectors_compile_to_buffer_instructions() -> Result<()> {
    all_hold(["<8 x float>", "<4 x i8>"], |ty| {
        let kernel = format!(
            "define amdgpu_kernel void @copy(ptr addrspace(1) %in, ptr addrspace(1) %out, i16 %n) {{
               %i = zext i16 %n to i64
               %p = getelementptr inbounds {ty}, ptr addrspace(1) %in, i64 %i
               %v = load {ty}, ptr addrspace(1) %p
               store {ty} %v, ptr addrspace(1) %out
               ret void
             }}"
        );
        check_amdgpu_assembly(&kernel, |assembly| {
            !regex_is_match!(r"(global|flat)_(load|store)", assembly)
        })
    })
}

#[test]
fn access_report_is_complete_and_changes_nothing() -> Result<()> {
    let toolchain = Toolchain::from_env();
    all_hold(0..4, |seed| {
        let kernel = Promotion::random(seed).kernel(seed, 20);
        let report = |passes| toolchain.opt(passes).finish(&kernel)?.success();
        let (text, json) = (report("print<buffer-access>")?, report("print<buffer-access;json>")?);
        ensure!(text.stdout == report("verify")?.stdout, "seed {seed}: the module changed");
        ensure!(
            regex_is_match!(r"non-argument: load=\w+ store=\w+ atomic=\w+\n$", &text.stderr),
            "{}",
            text.stderr
        );
        serde_json::from_str::<serde_json::Value>(&json.stderr)?;
        Ok(())
    })
}
