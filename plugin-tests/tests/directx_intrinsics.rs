//! The `llvm.dx.*` intrinsics that work across lanes expand to code with the right values.

use anyhow::Result;
use plugin_tests::case::Case;
use plugin_tests::generate::types::{BOOL, I32, I64, Type};
use plugin_tests::generate::writer::Writer;
use plugin_tests::passes::Pipeline;
use plugin_tests::{Target, Toolchain};

fn check(write: impl FnOnce(&mut Writer)) -> Result<()> {
    let (toolchain, mut w) = (Toolchain::from_env(), Writer::new(0));
    write(&mut w);
    let program = w.into_checked_program(&toolchain.host_header(""));
    let pipeline = Pipeline::new("dxil-scalarizer", Target::Dxil);
    Case { name: "intrinsics".into(), program, pipeline }.check(&toolchain)?;
    Ok(())
}

#[test]
fn all_and_any_see_every_lane() -> Result<()> {
    check(|w| {
        for (lane, width) in itertools::iproduct!([BOOL, Type::Int(16), I64, Type::Float], 1..=4) {
            for pattern in 0..1 << width {
                let numbers: Vec<i64> = (0..width).map(|index| -(pattern >> index & 1)).collect();
                let vector = w.opaque_vector(&lane, &numbers);
                for (name, expected) in
                    [("dx.all", !numbers.contains(&0)), ("dx.any", pattern != 0)]
                {
                    let result = w.intrinsic(&BOOL, name, &[&vector.ty], &[&vector]);
                    w.expect(&result, &[expected.into()]);
                }
            }
        }
    })
}

#[test]
fn nan_is_true_and_negative_zero_is_false() -> Result<()> {
    check(|w| {
        let ty = Type::Float.vector(2);
        for (lane, expected) in [("0x7FF8000000000000", 1), ("-0.0", 0)] {
            let global =
                w.global("", 0, &ty.constant([lane, lane].map(|text| Type::Float.value(text))), 8);
            let vector = w.load(&ty, &global, 8);
            for name in ["dx.all", "dx.any"] {
                let result = w.intrinsic(&BOOL, name, &[&ty], &[&vector]);
                w.expect(&result, &[expected]);
            }
        }
    })
}

#[test]
fn dot_products_sum_every_lane() -> Result<()> {
    check(|w| {
        let kinds = [
            ("dx.fdot", Type::Float),
            ("dx.fdot", Type::Double),
            ("dx.sdot", I32),
            ("dx.udot", I64),
        ];
        for ((name, lane), width) in itertools::iproduct!(kinds, 1..=4) {
            let [a, b] = [(); 2].map(|()| w.small_numbers(width));
            let [left, right] = [&a, &b].map(|numbers| w.opaque_vector(&lane, numbers));
            let result = w.intrinsic(&lane, name, &[&left.ty], &[&left, &right]);
            w.expect(&result, &[a.iter().zip(&b).map(|(a, b)| a * b).sum()]);
        }
    })
}

#[test]
fn cross_product_is_right_handed() -> Result<()> {
    check(|w| {
        let [left, right] =
            [[2, 3, 5], [7, 11, 13]].map(|numbers| w.opaque_vector(&Type::Float, &numbers));
        let result = w.same_type_intrinsic("dx.cross", &[&left, &right]);
        w.expect(&result, &[-16, 9, 1]);
    })
}

#[test]
fn normalize_divides_by_the_length() -> Result<()> {
    check(|w| {
        let with_whole_lengths: [(&[i64], i64); 4] =
            [(&[-2], 2), (&[3, -4], 5), (&[2, 3, 6], 7), (&[1, -2, 4, 10], 11)];
        for (numbers, length) in with_whole_lengths {
            let vector = w.opaque_vector(&Type::Float, numbers);
            let unit = w.same_type_intrinsic("dx.normalize", &[&vector]);
            // Three digits are compared, since the last bits depend on how it is expanded.
            let scaled = w.binary_with("fmul", &unit, 1000 * length);
            let rounded = w.same_type_intrinsic("round", &[&scaled]);
            w.expect(&rounded, &numbers.iter().map(|number| 1000 * number).collect::<Vec<_>>());
        }
    })
}
