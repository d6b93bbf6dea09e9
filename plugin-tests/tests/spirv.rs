//! Every spelling of all and any compiles to valid SPIR-V, with `OpAll` or `OpAny` where it fits.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use plugin_tests::case::all_hold;
use plugin_tests::dispatch::{Buffer, Dispatch};
use plugin_tests::drivers::can_run;
use plugin_tests::fault::same_words;
use plugin_tests::generate::all_any::{Form, Spelling};
use plugin_tests::generate::types::I32;
use plugin_tests::spirv::Spirv;
use plugin_tests::{Target, Toolchain, programs_in, require_llvm};

/// What a program in `programs/spirv` writes for the words that it reads.
type Meaning = fn([i32; 5]) -> Vec<i32>;

/// How many `OpAll` and `OpAny` the program has, and its meaning if it needs only plain buffers.
fn promise(name: &str) -> Result<(usize, Option<Meaning>)> {
    fn all(lanes: &[i32], test: fn(i32) -> bool) -> Vec<i32> {
        vec![lanes.iter().copied().all(test).into()]
    }
    let (count, meaning): (_, Meaning) = match name.trim_end_matches(".ll") {
        "bool-vector-lanes"
        | "builtin-call-in-shader"
        | "lane-chain"
        | "mask-all"
        | "reduce-and" => (1, |words| all(&words[..4], |lane| lane > 0)),
        "directx-all" => (1, |words| all(&words[..4], |lane| lane != 0)),
        "eight-lanes-in-shader" => (1, |words| all(&words[..4], |lane| lane != 0 && lane != 1)),
        "five-lanes" => (1, |words| all(&words, |lane| lane != 0)),
        "mask-none" => (1, |words| all(&words[..4], |lane| lane <= 0)),
        "opencl-all" => (1, |words| all(&words[..4], |lane| lane < 0)),
        "one-lane" => (0, |words| all(&words[..1], |lane| lane != 0)),
        "mask-count" => (0, |words| vec![words[..4].iter().map(|&lane| i32::from(lane > 0)).sum()]),
        "scalarize-buffer-vector" => (0, |words| words[..4].iter().map(|lane| lane + 1).collect()),
        "scalarize-texel" => return Ok((0, None)),
        _ => bail!("say here what the program must give"),
    };
    Ok((count, Some(meaning)))
}

fn check_meaning(spirv: &Spirv, meaning: Meaning) -> Result<()> {
    // Each test above holds for some of these, and fails for others.
    const INPUTS: [[i32; 5]; 3] = [[2, 3, 4, 5, 6], [-1, -2, -3, -4, 0], [0, 1, -3, 4, 5]];
    let unsigned = |words: &[i32]| words.iter().map(|&word| word as u32).collect_vec();
    INPUTS.into_iter().try_for_each(|input| {
        let expected = unsigned(&meaning(input));
        let buffers = [unsigned(&input), vec![0xdead_beef; expected.len()]].map(Buffer::Storage);
        let after = spirv.run(&Dispatch { buffers: buffers.into(), groups: 1, threads: 1 })?;
        same_words(&expected, &after[1]).with_context(|| format!("for {input:?}"))
    })
}

#[test]
fn modules_that_stock_llvm_rejects_become_valid_and_right() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the SPIR-V back end");
    let check = |name: &str, ir: &str| {
        let (promised, meaning) = promise(name)?;
        let spirv = Spirv::from_ir(&toolchain, &ir.replace("@k(", "@entry("))?;
        let count = spirv.all_and_any_count();
        ensure!(count == promised, "there are {count} of OpAll and OpAny, not {promised}");
        meaning.filter(|_| can_run(spirv.target)).map_or(Ok(()), |it| check_meaning(&spirv, it))
    };
    all_hold(programs_in("spirv")?, |(name, ir)| check(&name, &ir).context(name))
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
