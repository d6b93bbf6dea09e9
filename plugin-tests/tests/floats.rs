//! The formulas for floats give the host's values on lavapipe, on PoCL and for DXIL.

use anyhow::Result;
use fastrand::Rng;
use itertools::iproduct;
use plugin_tests::case::all_hold;
use plugin_tests::generate::operations::{Number, Operations};
use plugin_tests::kernel::Kernel;
use plugin_tests::{Target, Toolchain, require_llvm};

const BOOL: Number = Number::int(1);
const WORD: Number = Number::int(32);
const HALF: Number = Number::float(16);
const FLOAT: Number = Number::float(32);
const DOUBLE: Number = Number::float(64);

/// Vulkan lets a driver flush subnormal numbers, and round roots and fused products as it likes.
const EXACT: [Target; 2] = [Target::Opencl, Target::Dxil];

#[derive(Clone, Copy, PartialEq)]
enum Subnormals {
    Tried,
    Avoided,
}

/// The words of `%a`, `%b` and `%c`, and of an exponent. For `half`, `%a` takes every value.
fn tuples(ty: Number, subnormals: Subnormals) -> Vec<Vec<Vec<u32>>> {
    let fraction_bits = [10, 23, 52][ty.bits.ilog2() as usize - 4];
    let (bias, mut rng) = ((1_u64 << (ty.bits - fraction_bits - 2)) - 1, Rng::with_seed(0));
    let float = |rng: &mut Rng| {
        let near_one = (bias - 2 + rng.u64(..fraction_bits as u64 + 5)).min(2 * bias);
        let exponent =
            [0, 1, 2 * bias + 1, rng.u64(..=2 * bias), bias, near_one, near_one][rng.usize(..7)];
        let fraction = [0, u64::MAX, rng.u64(..), rng.u64(..) << rng.u32(..64)][rng.usize(..4)]
            >> (64 - fraction_bits);
        u64::from(rng.bool()) << (ty.bits - 1) | exponent << fraction_bits | fraction
    };
    let words = |mut bits: u64| {
        let exponent = bits >> fraction_bits & (2 * bias + 1);
        if subnormals == Subnormals::Avoided && exponent == 0 {
            bits &= 1 << (ty.bits - 1);
        }
        [bits as u32, (bits >> 32) as u32][..ty.words()].to_vec()
    };
    let tuple = |at: u64| {
        let a = if ty.bits == 16 { at } else { float(&mut rng) };
        let b = if rng.u8(..8) == 0 {
            a ^ u64::from(rng.bool()) << (ty.bits - 1)
        } else {
            float(&mut rng)
        };
        let reach = [4, 3 * bias as i32, i32::MAX][rng.usize(..3)];
        vec![words(a), words(b), words(float(&mut rng)), vec![rng.i32(-reach..=reach) as u32]]
    };
    (0..if ty.bits == 16 { 1 << 16 } else { 4096 }).map(tuple).collect()
}

fn check(
    types: &[Number],
    targets: &[Target],
    subnormals: Subnormals,
    add: fn(&mut Operations),
) -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the SPIR-V back end");
    all_hold(types, |&ty| {
        let mut it = Operations::new(ty);
        ["%a", "%b", "%c"].into_iter().for_each(|name| it.read(name, ty));
        it.read("%exponent", ty.of(WORD));
        add(&mut it);
        it.check(&toolchain, targets, &tuples(ty, subnormals))
    })
}

/// With subnormal numbers where they are kept, and without on Vulkan.
fn check_everywhere(types: &[Number], add: fn(&mut Operations)) -> Result<()> {
    check(types, &EXACT, Subnormals::Tried, add)?;
    check(types, &[Target::Vulkan], Subnormals::Avoided, add)
}

const TYPES: [Number; 4] = [HALF, FLOAT, DOUBLE, FLOAT.vector(3)];

#[test]
fn signs_and_order_hold_for_nan_and_both_zeros() -> Result<()> {
    check_everywhere(&[HALF.vector(2), FLOAT, DOUBLE], |it| {
        for name in ["minimum", "maximum", "minimumnum", "maximumnum", "copysign"] {
            it.show(&format!("call T @llvm.{name}(T %a, T %b)"));
        }
        it.show("fneg T %a");
        it.show("call T @llvm.fabs(T %a)");
        it.show_lanes(BOOL, "fcmp ord T %a, %b");
        it.show_lanes(BOOL, "fcmp uno T %a, %b");
    })
}

#[test]
fn classes_and_exponents_are_read_from_the_bits() -> Result<()> {
    check(&TYPES, &Kernel::TARGETS, Subnormals::Tried, |it| {
        for classes in [1, 2, 0x60, 0x90, 0x1f8, 0x207, 0x2a5, 0x15a, 0x3c0, 0x3ff] {
            it.show_lanes(BOOL, &format!("call B @llvm.is.fpclass(T %a, i32 {classes})"));
        }
        // The exponent of an infinity or a NaN is unspecified.
        it.add("%is.finite = call B @llvm.is.fpclass(T %a, i32 504)\n%finite = select B %is.finite, T %a, T #1.0");
        it.show_pair(WORD, "frexp(T %finite)");
    })
}

#[test]
fn rounding_is_exact() -> Result<()> {
    check_everywhere(&TYPES, |it| {
        for name in ["floor", "ceil", "trunc", "round", "roundeven", "rint", "nearbyint"] {
            it.show(&format!("call T @llvm.{name}(T %a)"));
        }
        // The host cannot run this on a half.
        if it.ty.bits > 16 {
            it.show_pair(Number::float(it.ty.bits), "modf(T %a)");
        }
    })
}

#[test]
fn conversions_to_integers_saturate_or_are_exact() -> Result<()> {
    check_everywhere(&TYPES, |it| {
        for (name, bits) in iproduct!(["fptosi", "fptoui"], [1, 5, 32, 64, 100]) {
            let result = it.ty.of(Number::int(bits));
            it.show_as(result, &format!("call {result} @llvm.{name}.sat(T %a)"));
        }
    })?;
    check_everywhere(&[FLOAT, DOUBLE], |it| {
        it.add(
            "%size = call T @llvm.fabs(T %a)
             %fits = fcmp olt T %size, #1073741824.0
             %small = select B %fits, T %a, T #2.5",
        );
        for name in ["lround", "llround", "lrint", "llrint"] {
            it.show_as(Number::int(64), &format!("call i64 @llvm.{name}(T %small)"));
        }
    })
}

#[test]
fn conversions_from_wide_integers_round_once() -> Result<()> {
    check(&[FLOAT, DOUBLE], &EXACT, Subnormals::Tried, |it| {
        // A few bits anywhere, and often one far below that breaks a tie.
        let bits = it.ty.bits;
        it.add(&format!(
            "%pattern = bitcast T %a to i{bits}
             %spread = zext i{bits} %pattern to i128
             %amount = zext i32 %exponent to i128
             %turned = call i128 @llvm.fshl(i128 %spread, i128 %spread, i128 %amount)
             %low = and i128 %spread, 1
             %wide = xor i128 %turned, %low"
        ));
        for (name, bits) in iproduct!(["sitofp", "uitofp"], [1, 5, 40, 65]) {
            let narrow = it.compute(&format!("trunc i128 %wide to i{bits}"));
            it.show(&format!("{name} i{bits} {narrow} to T"));
        }
        it.show("sitofp i128 %wide to T");
        it.show("uitofp i128 %wide to T");
    })
}

#[test]
fn scaling_roots_and_fused_products_round_once() -> Result<()> {
    check(&TYPES, &EXACT, Subnormals::Tried, |it| {
        let exponent = it.ty.of(WORD);
        it.show(&format!("call T @llvm.ldexp(T %a, {exponent} %exponent)"));
        it.show("call T @llvm.sqrt(T %a)");
        it.show("call T @llvm.canonicalize(T %a)");
        // The host goes through `float` for a half, and so rounds twice.
        if it.ty.bits > 16 {
            it.show("call T @llvm.fma(T %a, T %b, T %c)");
        }
    })
}

/// The host has neither of these, so the rows come with their answers.
#[test]
fn directed_rounding_and_half_turns_give_known_values() -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "the SPIR-V back end");
    let mut it = Operations::new(FLOAT);
    it.read("%a", FLOAT);
    it.read("%turns", FLOAT);
    for mode in ["towardzero", "upward", "downward", "tonearest", "tonearestaway"] {
        it.show_as(
            HALF,
            &format!("call half @llvm.fptrunc.round(T %a, metadata !\"round.{mode}\")"),
        );
    }
    it.show_pair(FLOAT, "sincospi(T %turns)");
    let tie = 1.0 + 2_f32.powi(-11);
    let cases = [
        ([tie, 0.5], [0x3c00, 0x3c01, 0x3c00, 0x3c00, 0x3c01], [1.0, 0.0]),
        ([-tie, -0.5], [0xbc00, 0xbc00, 0xbc01, 0xbc00, 0xbc01], [-1.0, 0.0]),
        ([1e6, 1001.0], [0x7bff, 0x7c00, 0x7bff, 0x7c00, 0x7c00], [0.0, -1.0]),
        ([2.0, 1e30], [0x4000; 5], [0.0, 1.0]),
    ];
    all_hold(
        Kernel::TARGETS.into_iter().filter(|&it| plugin_tests::drivers::can_run(it)),
        |target| {
            let results =
                it.kernel().run(&toolchain, target, &cases.map(|case| case.0.map(f32::to_bits)))?;
            for (words, (_, halves, waves)) in results.iter().zip(cases) {
                assert_eq!(words[..5], halves, "on {target:?}");
                assert_eq!([words[5], words[6]].map(f32::from_bits), waves, "on {target:?}");
            }
            Ok(())
        },
    )
}

#[test]
fn integer_powers_of_powers_of_two_are_exact() -> Result<()> {
    check(&[FLOAT, DOUBLE, FLOAT.vector(2)], &Kernel::TARGETS, Subnormals::Avoided, |it| {
        it.add(
            "%is.less = fcmp olt T %a, %b
             %base = select B %is.less, T #-2.0, T #0.25
             %some = lshr i32 %in0, 7
             %few = urem i32 %some, 41
             %power = sub i32 %few, 20",
        );
        for power in ["%power", "0", "1", "6", "-5"] {
            it.show(&format!("call T @llvm.powi(T %base, i32 {power})"));
        }
    })
}
