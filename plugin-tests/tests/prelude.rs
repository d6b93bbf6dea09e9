//! The HLSL prelude takes everyday code, and its formulas give the right values.

use anyhow::Result;
use plugin_tests::dispatch::{Buffer, Dispatch};
use plugin_tests::spirv::Spirv;
use plugin_tests::{Run, Target, Toolchain, require_llvm};

const CHECKS: &str = include_str!("../programs/prelude.hlsl");
const INTERLOCKED: &str = include_str!("../programs/interlocked.hlsl");
const COMPARE_EXCHANGE: &str = "
    RWStructuredBuffer<uint> Words : register(u0);
    [numthreads(1, 1, 1)] void main() {
      InterlockedCompareExchange(Words[0], 1, 10, Words[3]);
      InterlockedCompareExchange(Words[1], 1, 20, Words[4]);
      InterlockedCompareStore(Words[2], 3, 30);
    }";

fn for_dxil(source: &str, flags: &[&str]) -> Result<String> {
    let mut clang = Toolchain::from_env().clang();
    clang.args(Target::Dxil.hlsl_flags()).args(["-O2", "-S", "-emit-llvm", "-o", "-"]);
    clang.args(flags).read(source)
}

#[test]
fn every_check_holds_on_lavapipe() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "HLSL");
    let is_check = |line: &&str| line.starts_with("  CHECK(") || line.starts_with("  NEAR(");
    let checks: Vec<&str> = CHECKS.lines().filter(is_check).collect();
    let buffers = vec![
        Buffer::Storage(vec![0; checks.len()]),
        Buffer::Storage(vec![0, 1, 2, 3]),
        Buffer::Uniform(vec![4, 0, 0, 0]),
    ];
    let dispatch = Dispatch { buffers, groups: 1, threads: 1 };
    for level in ["-O0", "-O2"] {
        let after =
            Spirv::from_source(&toolchain, Target::Vulkan, CHECKS, &[level])?.run(&dispatch)?;
        assert_eq!(after[1][0] as usize, checks.len());
        let failed: Vec<_> = checks.iter().zip(&after[0]).filter(|check| *check.1 != 1).collect();
        assert!(failed.is_empty(), "at {level}: {failed:#?}");
    }
    Ok(())
}

#[test]
fn it_serves_dxil_and_16_bit_types_and_stands_short_macros() -> Result<()> {
    require_llvm!(Toolchain::from_env(), 22, "HLSL");
    let mut flags = vec!["-Xclang", "-fnative-half-type", "-Xclang", "-fnative-int16-type"];
    flags.extend(["-DA", "-DB", "-DC", "-DK", "-DM", "-DN=64", "-DR", "-DT=float"]);
    Toolchain::from_env().opt("dxil-verify-scalar").read(&for_dxil(CHECKS, &flags)?).map(drop)
}

#[test]
fn interlocked_functions_update_memory_in_place() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "HLSL");
    let buffers = vec![Buffer::Storage(vec![0, 0xfff, 0, 0, 3, 0]), Buffer::Storage(vec![0, 0])];
    let dispatch = Dispatch { buffers, groups: 1, threads: 8 };
    for level in ["-O0", "-O2"] {
        let spirv = Spirv::from_source(&toolchain, Target::Vulkan, INTERLOCKED, &[level])?;
        let expected = [vec![0xff, 0xf00, 8, 7 << 29, 10, 73], vec![-2_i32 as u32, 1]];
        assert_eq!(spirv.run(&dispatch)?, expected, "{level}");
    }
    assert_eq!(for_dxil(INTERLOCKED, &[])?.matches("atomicrmw").count(), 9);
    Ok(())
}

#[test]
fn compare_and_exchange_works_on_dxil_and_is_refused_for_vulkan() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "HLSL");
    let buffers = vec![Buffer::Storage(vec![1, 2, 3, 0, 0])];
    let dispatch = Dispatch { buffers, groups: 1, threads: 1 };
    let after = plugin_tests::dxil::run(&toolchain, &for_dxil(COMPARE_EXCHANGE, &[])?, &dispatch)?;
    assert_eq!(after[0], [10, 2, 30, 1, 2]);

    let mut clang = toolchain.clang();
    let vulkan =
        clang.args(Target::Vulkan.hlsl_flags()).arg("-fsyntax-only").finish(COMPARE_EXCHANGE)?;
    assert!(
        vulkan.is_clean_error() && vulkan.stderr.contains("compare-and-exchange"),
        "{vulkan:?}"
    );
    Ok(())
}
