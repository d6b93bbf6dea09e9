//! Generated programs keep their behavior under every pass, parameter and order of passes.
//!
//! Each case also checks that the output verifies, is deterministic, is left alone by a second run,
//! and after `dxil-pipeline` is scalar. `campaign print GENERATOR SEED` prints a failing program.

use std::ops::Range;

use anyhow::Result;
use fastrand::Rng;
use itertools::iproduct;
use plugin_tests::case::check_all;
use plugin_tests::generate::Generator::{self, CO0, CO2, Data, LargeAggregates, Stress, Vectors};
use plugin_tests::passes::{Pipeline, REWRITING, WITH_PARAMETERS};
use plugin_tests::{Target, Toolchain};

fn check(
    generators: &[Generator],
    seeds: Range<u64>,
    pipeline: impl Fn(u64) -> Pipeline,
) -> Result<()> {
    let toolchain = Toolchain::from_env();
    let cases = iproduct!(generators, seeds)
        .map(|(generator, seed)| generator.case_with(&toolchain, seed, pipeline(seed)));
    check_all(&toolchain, cases)
}

/// Gives each of `passes` its turn.
fn in_turn<'a>(passes: &'a [&str]) -> impl Fn(u64) -> Pipeline + 'a {
    |seed| Pipeline::on_some_target(passes[seed as usize % passes.len()], &mut Rng::with_seed(seed))
}

#[test]
fn scalarizer_keeps_behavior() -> Result<()> {
    check(&[Vectors, Data], 0..20, in_turn(&["dxil-scalarizer"]))
}

#[test]
fn each_pass_alone_keeps_behavior() -> Result<()> {
    check(&[Vectors, Data], 100..100 + 3 * REWRITING.len() as u64, in_turn(&REWRITING))
}

#[test]
fn each_parameter_keeps_behavior() -> Result<()> {
    check(&[Vectors, Data], 200..200 + 2 * WITH_PARAMETERS.len() as u64, in_turn(&WITH_PARAMETERS))
}

#[test]
fn any_order_of_passes_keeps_behavior() -> Result<()> {
    check(&[Vectors, Data, CO2], 300..312, |seed| {
        Pipeline::random_order(&mut Rng::with_seed(!seed))
    })
}

#[test]
fn dxil_pipeline_keeps_behavior_on_the_host() -> Result<()> {
    check(&[Vectors, Data], 400..420, |_| Pipeline::new("dxil-pipeline", Target::Host))
}

#[test]
fn dxil_pipeline_keeps_behavior_with_its_dxil_only_rewrites() -> Result<()> {
    check(&[Vectors, Data], 500..520, |_| Pipeline::new("dxil-pipeline", Target::Dxil))
}

#[test]
fn spirv_pipeline_keeps_behavior() -> Result<()> {
    check(&[Vectors, Data], 600..620, in_turn(&["spirv-pipeline"]))
}

#[test]
fn dxil_pipeline_keeps_the_behavior_of_compiled_c() -> Result<()> {
    check(&[CO0, CO2], 700..708, in_turn(&["dxil-pipeline"]))
}

#[test]
fn aggregates_too_large_to_unroll_keep_their_values() -> Result<()> {
    check(&[LargeAggregates], 0..10, in_turn(&["scalarize-aggregates", "dxil-pipeline"]))
}

#[test]
fn stress_modules_come_out_valid_and_scalar() -> Result<()> {
    check(&[Stress], 0..30, in_turn(&["dxil-pipeline"]))
}

#[test]
fn stress_modules_survive_each_pass_and_parameter() -> Result<()> {
    let passes = [&REWRITING[..], &WITH_PARAMETERS].concat();
    check(&[Stress], 100..100 + passes.len() as u64, in_turn(&passes))
}
