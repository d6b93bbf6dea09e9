//! HLSL with vector data comes out of clang scalar.

use anyhow::Result;
use plugin_tests::{Run, Target, Toolchain, require_llvm};

#[test]
fn vector_data_is_scalar_at_every_level() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "HLSL");
    for level in ["-O0", "-O2"] {
        let mut clang = toolchain.clang();
        clang.args(Target::Dxil.hlsl_flags());
        clang.args([
            "--target=dxil-pc-shadermodel6.6-library",
            level,
            "-S",
            "-emit-llvm",
            "-o",
            "-",
        ]);
        let ir = clang.read(include_str!("../programs/vector-data.hlsl"))?;
        toolchain.opt("dxil-verify-scalar").read(&ir)?;
        assert!(
            ir.contains("[12 x float]"),
            "groupshared float3[4] is not packed at {level}:\n{ir}"
        );
    }
    Ok(())
}
