//! `expand-mulh` agrees with 128-bit arithmetic.

use anyhow::Result;
use fastrand::Rng;
use itertools::{Itertools, iproduct};
use plugin_tests::case::{Case, Expected, Program};
use plugin_tests::generate::types::{BOOL, I64, Type, Value, int};
use plugin_tests::generate::writer::{ControlFlow, Writer};
use plugin_tests::passes::Pipeline;
use plugin_tests::spirv::Spirv;
use plugin_tests::{Target, Toolchain, require_llvm};

const RANDOM_PAIRS: usize = 100_000;

fn pairs() -> Vec<[i64; 2]> {
    let near_powers = iproduct!([0, 1, 16, 31, 32, 33, 62, 63], -1..=1, [1, -1]);
    let boundaries = near_powers
        .map(|(power, step, sign)| (1_i64 << power).wrapping_add(step).wrapping_mul(sign))
        .collect_vec();
    let mut rng = Rng::with_seed(0);
    // Every magnitude, so that about half of the products overflow.
    let mut random = || rng.i64(..) >> (rng.u32(..64) * rng.u32(..4).min(1));
    let random_pairs = (0..RANDOM_PAIRS).map(|_| [random(), random()]);
    iproduct!(&boundaries, &boundaries).map(|(&a, &b)| [a, b]).chain(random_pairs).collect()
}

/// Prints what `operation` gives for each pair, and compares that with `reference`.
fn check(
    operation: impl FnOnce(&mut Writer, &Value, &Value) -> Value,
    reference: impl Fn(i64, i64) -> i64,
) -> Result<()> {
    let (toolchain, pairs) = (Toolchain::from_env(), pairs());
    let mut w = Writer::new(0);
    let function = w.function("", &[I64, I64], |w, factors| operation(w, &factors[0], &factors[1]));
    let ir =
        toolchain.host_header("") + &w.into_text().replace(&format!("{function}("), "@product(");

    let mut w = Writer::new(0);
    let table =
        w.global("constant", 0, &I64.array(2 * pairs.len()).numbers(pairs.as_flattened()), 8);
    w.repeat(&int(pairs.len()), &[], |w, index, _| {
        let [a, b] = [0, 1].map(|side| {
            let address = w.gep(&I64.array(2), &table, &[index.clone(), int(side)]);
            w.load(&I64, &address, 8)
        });
        let result = w.call(&I64, "@product", &[&a, &b]);
        w.call(&Type::Void, "@show", &[&int(0), &result]);
        Vec::new()
    });
    let expected = pairs.iter().map(|&[a, b]| format!("0 {}\n", reference(a, b))).collect();
    let program = Program { ir, driver: w.into_program(""), expected: Expected::Output(expected) };

    let case = Case {
        name: "products".into(),
        program,
        pipeline: Pipeline::new("expand-mulh", Target::Dxil),
    };
    let lowered = case.check(&toolchain)?;
    assert!(!lowered.contains(" i128") && !lowered.contains("with.overflow"), "{lowered}");
    Ok(())
}

/// The low half, with its bits inverted on overflow.
fn checked_product(w: &mut Writer, name: &str, factors: [&Value; 2]) -> Value {
    let pair = w.intrinsic(&Type::Struct(vec![I64, BOOL]), name, &[&I64], &factors);
    let [low, overflowed] = [0, 1].map(|field| w.member(&pair, field));
    let inversion = w.cast("sext", &overflowed, &I64);
    w.binary("xor", &low, &inversion)
}

#[test]
fn unsigned_high_half_is_exact() -> Result<()> {
    check(
        |w, a, b| w.high_product("zext", [a, b]),
        |a, b| ((u128::from(a as u64) * u128::from(b as u64)) >> 64) as i64,
    )
}

#[test]
fn signed_high_half_is_exact() -> Result<()> {
    check(
        |w, a, b| w.high_product("sext", [a, b]),
        |a, b| ((i128::from(a) * i128::from(b)) >> 64) as i64,
    )
}

#[test]
fn unsigned_overflow_is_exact() -> Result<()> {
    let reference =
        |a: i64, b| a.wrapping_mul(b) ^ -i64::from((a as u64).overflowing_mul(b as u64).1);
    check(|w, a, b| checked_product(w, "umul.with.overflow", [a, b]), reference)
}

#[test]
fn signed_overflow_is_exact() -> Result<()> {
    let reference = |a: i64, b| a.wrapping_mul(b) ^ -i64::from(a.overflowing_mul(b).1);
    check(|w, a, b| checked_product(w, "smul.with.overflow", [a, b]), reference)
}

/// The optimizer recognizes this long multiplication and rebuilds it in `i128`.
#[test]
fn opencl_kernel_with_a_high_product_gives_valid_spirv() -> Result<()> {
    const SOURCE: &str = "
        kernel void high(global ulong *x) {
          ulong al = x[0] & 0xffffffff, ah = x[0] >> 32, bl = x[1] & 0xffffffff, bh = x[1] >> 32;
          ulong m = ah * bl + (al * bl >> 32), n = al * bh + (m & 0xffffffff);
          x[2] = ah * bh + (m >> 32) + (n >> 32);
          x[3] = (unsigned _BitInt(128))x[4] * x[5] >> 64;
        }";
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the SPIR-V back end");
    let spirv = Spirv::from_opencl(&toolchain, SOURCE)?;
    assert!(!spirv.assembly.contains("OpTypeInt 128"), "{}", spirv.assembly);
    Ok(())
}
