//! Programs reach each driver with their buffers, and a failure on the way gets its right name.

use anyhow::Result;
use itertools::Itertools;
use plugin_tests::case::all_hold;
use plugin_tests::dispatch::{Buffer, Dispatch};
use plugin_tests::drivers::can_run;
use plugin_tests::fault::Fault;
use plugin_tests::kernel::Kernel;
use plugin_tests::spirv::Spirv;
use plugin_tests::{Target, Toolchain, require_llvm};

const PIXEL: &str = "--target=spirv-unknown-vulkan1.3-pixel";

/// Each thread gets the input of its neighbour in the group, times a constant.
fn exchange(extra: impl IntoIterator<Item = Buffer>) -> Dispatch {
    let mut buffers = vec![Buffer::Storage(vec![1, 2, 3, 4]), Buffer::Uniform(vec![10, 0, 0, 0])];
    buffers.extend(extra);
    Dispatch { buffers, groups: 2, threads: 2 }
}

#[test]
fn shader_gets_every_kind_of_buffer_in_several_groups() -> Result<()> {
    const SOURCE: &str = "
        [[vk::binding(0)]] RWStructuredBuffer<uint> Words;
        [[vk::binding(1)]] cbuffer Constants { uint factor; };
        struct Pushed { uint addend; };
        [[vk::push_constant]] Pushed pushed;
        groupshared uint seen[2];
        [numthreads(2, 1, 1)] void main(uint3 id : SV_DispatchThreadID, uint me : SV_GroupIndex) {
          seen[me] = Words[id.x];
          GroupMemoryBarrierWithGroupSync();
          Words[id.x] = seen[me ^ 1] * factor + pushed.addend;
        }";
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "HLSL");
    let spirv = Spirv::from_source(&toolchain, Target::Vulkan, SOURCE, &[])?;
    assert_eq!(spirv.run(&exchange([Buffer::PushConstants(vec![5])]))?[0], [25, 15, 45, 35]);
    Ok(())
}

#[test]
fn kernel_gets_every_kind_of_buffer_in_several_groups() -> Result<()> {
    const SOURCE: &str = "
        kernel void entry(global uint *words, constant uint *factor) {
          local uint seen[2];
          seen[get_local_id(0)] = words[get_global_id(0)];
          barrier(CLK_LOCAL_MEM_FENCE);
          words[get_global_id(0)] = seen[get_local_id(0) ^ 1] * *factor;
        }";
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the SPIR-V back end");
    let spirv = Spirv::from_opencl(&toolchain, SOURCE)?;
    if can_run(Target::Opencl) {
        assert_eq!(spirv.run(&exchange([]))?[0], [20, 10, 40, 30]);
    }
    Ok(())
}

#[test]
fn every_target_computes_each_row() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the SPIR-V back end");
    let kernel = Kernel::new(
        "%out0 = sub i32 %in0, %in1
         %out1 = call i32 @llvm.umax.i32(i32 %in0, i32 %in1)",
    );
    let rows = (0..100_u32).map(|row| [row * row, 50 * row]).collect_vec();
    let expected = rows.iter().map(|&[a, b]| [a.wrapping_sub(b), a.max(b)]).collect_vec();
    assert_eq!(kernel.run(&toolchain, Target::Host, &rows)?, expected);
    kernel.check(&toolchain, &rows)
}

#[test]
fn host_stands_in_for_the_operations_of_dxil() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "DXIL's intrinsics");
    let kernel = Kernel::new(
        "%out0 = call i32 @llvm.dx.firstbitlow(i32 %in0)
         %out1 = call i32 @llvm.dx.firstbituhigh(i32 %in0)
         %float = bitcast i32 %in0 to float
         %nan = call i1 @llvm.dx.isnan(float %float)
         %infinite = call i1 @llvm.dx.isinf(float %float)
         %out2 = call i32 @word(i1 %nan)
         %out3 = call i32 @word(i1 %infinite)",
    )
    .with_definitions("define i32 @word(i1 %bit) { %word = zext i1 %bit to i32 ret i32 %word }");
    let rows = [[0], [0x60], [0xff80_0000], [0x7fc0_0000]];
    let expected = [[u32::MAX, u32::MAX, 0, 0], [5, 25, 0, 0], [23, 0, 0, 1], [22, 1, 1, 0]];
    assert_eq!(kernel.run(&toolchain, Target::Host, &rows)?, expected);
    Ok(())
}

#[test]
fn result_that_differs_from_the_host_is_reported() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the SPIR-V back end");
    // A three-lane vector takes 12 bytes in DXIL's layout, which the host is given, and 16 in SPIR-V.
    let kernel = Kernel::new(
        "%size = ptrtoint ptr getelementptr (<3 x i32>, ptr null, i32 1) to i32
         %out0 = add i32 %in0, %size",
    );
    let error = kernel.check_on(&toolchain, &[Target::Opencl], &[[1]]).err();
    let report = error.map(|error| error.to_string()).unwrap_or_default();
    assert!(!can_run(Target::Opencl) || report.contains("word 0 is 0x11, not 0xd"), "{report}");
    Ok(())
}

#[test]
fn barrier_hides_no_other_fault_from_the_validator() -> Result<()> {
    // Without the passes `word` is at offset 2, and the validator checks layouts after barriers.
    const SOURCE: &str = "
        struct Packed { uint16_t short_word; uint word; };
        [[vk::binding(0)]] RWStructuredBuffer<Packed> Items;
        [numthreads(1, 1, 1)] void main() {
          GroupMemoryBarrierWithGroupSync();
          Items[0].word = 1;
        }";
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "HLSL");
    let flags = [
        "-mllvm",
        "-shader-passes=verify",
        "-Xclang",
        "-fnative-int16-type",
        "-Xclang",
        "-fnative-half-type",
    ];
    let error = Spirv::from_source(&toolchain, Target::Vulkan, SOURCE, &flags).err();
    let error = error.expect("the shader is invalid");
    assert_eq!(Fault::of(&error), Some(Fault::InvalidSpirv), "{error:#}");
    assert!(format!("{error:#}").contains("layout rules"), "{error:#}");
    Ok(())
}

#[test]
fn kernel_reads_a_flexible_member() -> Result<()> {
    const SOURCE: &str = "
        struct List { uint length, items[]; };
        kernel void entry(global struct List *list, constant uint *factor) {
          list->items[get_global_id(0) % 2 + 1] = list->items[0] * *factor;
        }";
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the SPIR-V back end");
    let spirv = Spirv::from_source(&toolchain, Target::Opencl, SOURCE, &["-O0"])?;
    if can_run(Target::Opencl) {
        assert_eq!(spirv.run(&exchange([]))?[0], [1, 2, 20, 20]);
    }
    Ok(())
}

#[test]
fn pixel_shader_with_inputs_of_integers_is_valid() -> Result<()> {
    const SOURCE: &str = "
        struct Input { uint2 cell : CELL; bool is_lit : LIT; double depth : DEPTH; };
        float4 main(Input input) : SV_Target {
          if (input.is_lit) clip(-1);
          return input.cell.y + (float)input.depth + WaveGetLaneIndex() + WaveGetLaneCount();
        }";
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "HLSL");

    let spirv = Spirv::from_source(&toolchain, Target::Vulkan, SOURCE, &[PIXEL])?;
    assert_eq!(spirv.assembly.matches(" Flat\n").count(), 5);
    Ok(())
}

#[test]
fn clip_is_valid_anywhere_before_it_can_demote() -> Result<()> {
    const BODIES: [&str; 4] = [
        "clip(-1); return p;",
        "if (p.y > 1) { p.x = B[1]; clip(-1); B[0] = 1; } return p;",
        "for (int i = 0; i < p.x; i++) if (B[i]) { clip(-1); break; } return B[2];",
        "switch (B[0]) { case 0: clip(-1); case 1: B[1] = 2; } return B[1];",
    ];
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "HLSL");
    all_hold(BODIES, |body| {
        let source = format!(
            "RWStructuredBuffer<uint> B; float4 main(float4 p : SV_Position) : SV_Target {{ {body} }}"
        );
        let spirv = Spirv::from_source(&toolchain, Target::Vulkan, &source, &[PIXEL])?;
        anyhow::ensure!(spirv.assembly.contains("OpKill"), "{body}");
        Ok(())
    })
}
