//! Shaders give the right all and any on lavapipe, for every pattern of true and false lanes.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use plugin_tests::case::all_hold;
use plugin_tests::dispatch::{Buffer, Dispatch};
use plugin_tests::generate::all_any::{Form, Spelling, WORDS_PER_INVOCATION};
use plugin_tests::generate::types::{I32, Type};
use plugin_tests::spirv::Spirv;
use plugin_tests::{Target, Toolchain, require_llvm};

/// Every pattern of lanes, once with each pair of a false and a true word.
fn inputs(lane: &Type) -> Vec<u32> {
    let floats = [[0.0, 1.0], [-0.0, -0.5], [-0.0, f32::NAN], [f32::NAN, f32::INFINITY]];
    let integers = [[0, 1], [0, u32::MAX], [0, 0x100], [0, 0x8000]];
    let pairs = if lane.is_float() { floats.map(|pair| pair.map(f32::to_bits)) } else { integers };
    let lanes = itertools::iproduct!(pairs, 0..1 << WORDS_PER_INVOCATION, 0..WORDS_PER_INVOCATION);
    lanes.map(|(pair, pattern, lane)| pair[pattern >> lane & 1]).collect()
}

fn check(spirv: &Spirv, spelling: &Spelling, words: &[u32]) -> Result<()> {
    let invocations = words.len() / WORDS_PER_INVOCATION;
    let buffers =
        vec![Buffer::Storage(words.to_vec()), Buffer::Storage(vec![u32::MAX; invocations])];
    let after = spirv.run(&Dispatch { buffers, groups: invocations.try_into()?, threads: 1 })?;
    for (lanes, &result) in words.chunks(WORDS_PER_INVOCATION).zip_eq(&after[1]) {
        let expected = spelling.expected(lanes);
        ensure!(result == expected, "lanes {lanes:x?} give {result:b}, not {expected:b}");
    }
    Ok(())
}

#[test]
fn every_spelling_in_ir_gives_the_right_answer() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the SPIR-V back end");

    all_hold(Spelling::every(Target::Vulkan), |spelling| {
        let spirv = Spirv::from_ir(&toolchain, &spelling.vulkan_shader());
        spirv
            .and_then(|spirv| check(&spirv, &spelling, &inputs(&spelling.lane)))
            .with_context(|| format!("{spelling:?}"))
    })
}

/// `TEST` gives all in bit 0 and any in bit 1.
const HLSL: &str = "
    [[vk::binding(0)]] RWStructuredBuffer<vector<LANE, 4> > In;
    [[vk::binding(1)]] RWStructuredBuffer<uint> Out;
    template <class T> uint builtins(T v) { return all(v) + 2 * any(v); }
    template <int N> uint of_bools(vector<LANE, N> v) { vector<bool, N> b = v != 0; return builtins(b); }
    uint chains(bool2 b) { return (b.x && b.y) + 2 * (b.x || b.y); }
    uint chains(bool3 b) { return (b.x && b.y && b.z) + 2 * (b.x || b.y || b.z); }
    uint chains(bool4 b) { return (b.x && b.y && b.z && b.w) + 2 * (b.x || b.y || b.z || b.w); }
    template <int N> uint by_lane(vector<LANE, N> v) { return chains(v != 0); }
    [numthreads(1, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
      vector<LANE, 4> v = In[2 * id.x];
      Out[id.x] = TEST(v.xy) | TEST(v.xyz) << 2 | TEST(v) << 4;
    }";

fn check_hlsl(flags: &[&str]) -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "HLSL");

    let tests = [
        ("builtins", Form::SpvIntrinsic),
        ("of_bools", Form::BoolVector),
        ("by_lane", Form::SelectChain),
    ];
    all_hold(
        itertools::iproduct!(tests, [("int", I32), ("float", Type::Float)]),
        |((test, form), (name, lane))| {
            let spirv = Spirv::from_source(
                &toolchain,
                Target::Vulkan,
                &HLSL.replace("TEST", test).replace("LANE", name),
                flags,
            );
            let mut words = inputs(&lane);
            if lane.is_float() && form != Form::SpvIntrinsic {
                // HLSL's `!=` assumes that there is no NaN or infinity.
                words
                    .iter_mut()
                    .filter(|word| !f32::from_bits(**word).is_finite())
                    .for_each(|word| *word = 2_f32.to_bits());
            }
            let spelling = Spelling { form, lane, widths: vec![2, 3, 4] };
            spirv
                .and_then(|spirv| check(&spirv, &spelling, &words))
                .with_context(|| format!("{test} on {name}"))
        },
    )
}

#[test]
fn hlsl_gives_the_right_answer() -> Result<()> {
    check_hlsl(&[])
}

#[test]
fn fully_scalarized_hlsl_gives_the_right_answer() -> Result<()> {
    check_hlsl(&["-mllvm", "-shader-passes=dxil-pipeline"])
}
