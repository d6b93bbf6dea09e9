//! Typed buffers of every width give the right values on lavapipe, whole and lane by lane.

use anyhow::{Context, Result};
use ash::vk::Format;
use plugin_tests::case::all_hold;
use plugin_tests::dispatch::{Buffer, Dispatch};
use plugin_tests::fault::same_words;
use plugin_tests::spirv::Spirv;
use plugin_tests::{Target, Toolchain, require_llvm};

/// Runs `body` on a buffer `T`. `In[k]` is `k`, but the optimizer does not know that.
fn check(texel: &str, format: Format, body: &str, before: &[u32], after: &[u32]) -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "HLSL");
    let source = format!(
        "RWStructuredBuffer<uint> In : register(u0);
         RWBuffer<{texel}> T : register(u1);
         [numthreads(1, 1, 1)] void main() {{ {body} }}"
    );
    let buffers =
        vec![Buffer::Storage((0..4).collect()), Buffer::Texels(format.as_raw(), before.into())];
    let dispatch = Dispatch { buffers, groups: 1, threads: 1 };
    let run = |level| {
        #[rustfmt::skip]
        let flags = [
            level, "--target=spirv1.6-unknown-vulkan1.3-compute",
            "-Xclang", "-fnative-int16-type", "-Xclang", "-fnative-half-type",
        ];
        same_words(
            after,
            &Spirv::from_source(&toolchain, Target::Vulkan, &source, &flags)?.run(&dispatch)?[1],
        )
    };
    all_hold(["-O0", "-O2"], |level| run(level).context(level))
}

#[test]
fn a_store_to_one_lane_keeps_the_others() -> Result<()> {
    let body = "T[0].x = 9; T[0][In[2]] += 10; if (In[1]) T[1].wy = T[0].xz; else T[0].y = 0;";
    check(
        "uint4",
        Format::R32G32B32A32_UINT,
        body,
        &[1, 2, 3, 4, 5, 6, 7, 8],
        &[9, 2, 13, 4, 5, 13, 7, 9],
    )
}

#[test]
fn a_texel_can_be_read_as_other_types() -> Result<()> {
    let body = "uint bits = asuint(T[0].y); T[1] = asfloat(uint4((uint16_t)bits, bits >> 16, 0, 0) | 0x40000000);";
    let [before, after] = [[0; 4], [0x4000_5678, 0x4000_1234, 0x4000_0000, 0x4000_0000]]
        .map(|second| [[0, 0x1234_5678, 0, 0], second].concat());
    check("float4", Format::R32G32B32A32_SFLOAT, body, &before, &after)
}

#[test]
fn a_texel_can_be_changed_in_some_rounds_of_a_loop() -> Result<()> {
    let body = "for (uint k = 0; k <= In[3]; k++) if (In[k] & 1) T[In[1]] += k; else T[0] *= 2;";
    check("uint", Format::R32_UINT, body, &[5, 10], &[20, 14])
}

#[test]
fn two_lanes_need_no_capability() -> Result<()> {
    check("int2", Format::R32G32_SINT, "T[1] = T[0].yx; T[0].y = 7;", &[1, 2, 3, 4], &[1, 7, 2, 1])
}

#[test]
fn the_device_converts_16_bit_lanes() -> Result<()> {
    let body = "T[0].y = -T[0].x; T[1] = T[0] * (int16_t)2;";
    check("int16_t2", Format::R16G16_SINT, body, &[0x0009_0003, 0], &[0xfffd_0003, 0xfffa_0006])?;
    // One, two and three are 0x3c00, 0x4000 and 0x4200.
    let [before, after] = [[0x4000_3c00, 0], [0x4000_3c00, 0x4200]];
    check("half4", Format::R16G16B16A16_SFLOAT, "T[0].z = T[0].x + T[0].y;", &before, &after)
}
