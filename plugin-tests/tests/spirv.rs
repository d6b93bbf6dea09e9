//! Every spelling of all and any compiles to valid SPIR-V, with `OpAll` or `OpAny` where it fits.

use anyhow::{Context, Result, ensure};
use lazy_regex::regex_is_match;
use plugin_tests::case::all_hold;
use plugin_tests::generate::all_any::{Form, Spelling};
use plugin_tests::generate::types::I32;
use plugin_tests::spirv::Spirv;
use plugin_tests::{Target, Toolchain, programs_in, require_llvm};

#[test]
fn modules_that_stock_llvm_rejects_become_valid() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the SPIR-V back end");
    all_hold(programs_in("spirv")?, |(name, ir)| {
        let count = Spirv::from_ir(&toolchain, &ir).context(name.clone())?.all_and_any_count();
        let header_promises_one = regex_is_match!(r"one\s(; )?Op(All|Any)", &ir);
        ensure!(!header_promises_one || count == 1, "{name} has {count} of OpAll and OpAny");
        Ok(())
    })
}

#[test]
fn every_spelling_is_valid_for_opencl() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the SPIR-V back end");
    let triples = ["spirv32-unknown-unknown", "spirv64-unknown-unknown"];
    all_hold(
        itertools::iproduct!(triples, Spelling::every(Target::Opencl)),
        |(triple, spelling)| {
            let spirv = Spirv::from_ir(&toolchain, &spelling.opencl_kernel(triple));
            spirv.map(drop).with_context(|| format!("{spelling:?} on {triple}"))
        },
    )
}

fn compile(toolchain: &Toolchain, spelling: &Spelling, target: Target) -> Result<Spirv> {
    let ir = match target {
        Target::Vulkan => spelling.vulkan_shader(),
        _ => spelling.opencl_kernel("spirv64-unknown-unknown"),
    };
    Spirv::from_ir(toolchain, &ir).with_context(|| format!("{spelling:?} for {target:?}"))
}

#[test]
fn each_test_of_four_lanes_is_one_instruction() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the SPIR-V back end");
    let with_target =
        |target| Spelling::every(target).into_iter().map(move |spelling| (target, spelling));
    all_hold(
        [Target::Vulkan, Target::Opencl].into_iter().flat_map(with_target),
        |(target, spelling)| {
            let spelling = Spelling { widths: vec![4], ..spelling };
            let count = compile(&toolchain, &spelling, target)?.all_and_any_count();
            ensure!(
                count == 2,
                "{spelling:?} for {target:?}: {count} instructions for one all and one any"
            );
            Ok(())
        },
    )
}

#[test]
fn legal_intrinsic_keeps_the_zeros_of_its_environment() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the SPIR-V back end");
    let spelling = Spelling { form: Form::SpvIntrinsic, lane: I32, widths: vec![4] };
    for (target, zeros) in [
        (Target::Vulkan, "OpConstantComposite %v4uint"),
        (Target::Opencl, "OpConstantNull %v4uint"),
    ] {
        let assembly = compile(&toolchain, &spelling, target)?.assembly;
        assert!(assembly.contains(zeros), "no {zeros} in\n{assembly}");
    }
    Ok(())
}

#[test]
fn opencl_source_gets_one_instruction_for_each_test() -> Result<()> {
    const SOURCE: &str = "
        kernel void tests(global int4 *a, global int4 *b, global float8 *f, global int *out) {
          int4 x = a[1], y = b[1];
          out[0] = all(a[0]);
          out[1] = any(f[0] < f[1]);
          out[2] = (x.x == y.x) & (x.y == y.y) & (x.z == y.z) & (x.w == y.w);
        }";
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the SPIR-V back end");
    let spirv = Spirv::from_opencl(&toolchain, SOURCE)?;
    // clang also emits each kernel as a function that other kernels can call.
    let copies = spirv.assembly.matches("OpFunctionEnd").count();
    assert_eq!(spirv.all_and_any_count(), 3 * copies, "{}", spirv.assembly);
    Ok(())
}
