//! Matrices from DXC and from clang become element accesses with the right values.

use anyhow::{Result, ensure};
use lazy_regex::regex;
use plugin_tests::case::all_hold_in_parallel;
use plugin_tests::generate::{Generator, MATRIX_KINDS};
use plugin_tests::{Run, Target, Toolchain, require_llvm};

fn check(generator: Generator, seeds: u64) -> Result<()> {
    let toolchain = Toolchain::from_env();
    all_hold_in_parallel(0..seeds, |seed| {
        let case = generator.case(&toolchain, seed)?;
        let lowered = case.check_named(&toolchain)?;
        let leftover =
            regex!(r#"@"dx\.hl\.subscript.*|@llvm\.matrix\..*|(alloca|global) %class\.matrix.*"#)
                .find(&lowered);
        ensure!(leftover.is_none(), "{case} leaves {leftover:?}");
        Ok(())
    })
}

#[test]
fn every_dxc_shape_orientation_subscript_and_storage_keeps_its_elements() -> Result<()> {
    check(Generator::DxcMatrices, MATRIX_KINDS)
}

/// A call that is left cannot run, so the right values also show that each is lowered.
#[test]
fn every_dxc_operation_computes_the_right_values_in_every_shape() -> Result<()> {
    check(Generator::DxcMath, MATRIX_KINDS)
}

#[test]
fn matrix_intrinsics_compute_the_right_values_in_every_shape() -> Result<()> {
    check(Generator::MatrixIntrinsics, 16)
}

/// A whole store would overwrite what other threads wrote to other elements.
#[test]
fn writing_one_groupshared_element_stores_only_that_element() -> Result<()> {
    const SOURCE: &str = r#"
        groupshared matrix<float, 4, 4> m;
        RWBuffer<float> Out : register(u0);
        [numthreads(4, 4, 1)] void main(uint3 id : SV_GroupThreadID) {
          m[id.x][id.y] = id.z;
          GroupMemoryBarrierWithGroupSync();
          Out[id.x] = m[id.y][id.x];
        }"#;
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "HLSL");
    for level in ["-O0", "-O2"] {
        let mut clang = toolchain.clang();
        let ir = clang
            .args([level, "-S", "-emit-llvm", "-o", "-"])
            .args(Target::Dxil.hlsl_flags())
            .read(SOURCE)?;
        // At -O0 the entry point may keep an unused copy of the function that it inlined.
        let entry = regex!(r"(?ms)^define void @main\(.*?^}")
            .find(&ir)
            .expect("the shader has an entry point");
        let stores = regex!(r"store (\S+) .*, ptr addrspace\(3\)").captures_iter(entry.as_str());
        let stored_types: Vec<_> = stores.map(|store| store[1].to_owned()).collect();
        assert_eq!(stored_types, ["float"], "at {level}:\n{ir}");
    }
    Ok(())
}
