//! Generated shaders and kernels give the right values on each target, feature by feature.
//!
//! `scripts/fuzz print-gpu TARGET SEED --features LIST` prints a failing program.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use itertools::{Itertools, iproduct};
use plugin_tests::case::all_hold;
use plugin_tests::fault::Fault;
use plugin_tests::generate::gpu::Feature::{self, *};
use plugin_tests::generate::gpu::{GpuProgram, Level};
use plugin_tests::{Target, Toolchain, name_of, require_llvm};

type Check = fn(&GpuProgram, &Toolchain, Level) -> Result<()>;

fn check_seeds(
    check: Check,
    target: Target,
    level: Level,
    seeds: Range<u64>,
    features: impl Fn(u64) -> Vec<Feature>,
) -> Result<()> {
    let toolchain = Toolchain::from_env();
    require_llvm!(toolchain, 22, "HLSL and the SPIR-V back end");
    all_hold(seeds, |seed| {
        let features = features(seed);
        let names = features.iter().map(name_of).join(",");
        check(&GpuProgram::generate(target, &features, seed), &toolchain, level)
            .with_context(|| format!("{} {seed} --features {names} -{level:?}", name_of(&target)))
    })
}

/// Fewer for OpenCL, since PoCL takes several times as long to start.
fn seeds(target: Target) -> Range<u64> {
    if target == Target::Opencl { 0..3 } else { 0..6 }
}

/// A module with a test for each list of features, and one for each level on a mix of them.
macro_rules! tests_for {
    ($module:ident, $target:expr, $($name:ident: $features:expr),+ $(,)?) => {
        mod $module {
            use super::*;

            $(#[test]
            fn $name() -> Result<()> {
                check_seeds(GpuProgram::check, $target, Level::O2, seeds($target), |_| $features.into())
            })+

            #[test]
            fn mixed_features_at_every_level() -> Result<()> {
                all_hold((0..).zip(Level::value_variants()), |(index, &level)| {
                    let seeds = 100 + 2 * index..102 + 2 * index;
                    check_seeds(GpuProgram::check, $target, level, seeds, Feature::mix)
                })
            }
        }
    };
}

tests_for!(vulkan, Target::Vulkan,
    addressing: [Addressing],
    choices: [Choices],
    buffers: [Buffers, Choices],
    matrices: [Matrices],
    widths: [Widths],
    idioms: [Idioms],
    control_flow: [ControlFlow],
    helpers: [Helpers],
    constants: [Constants],
    threads: [Threads],
    waves: [Waves, ControlFlow],
    stages: [Stages],
);

tests_for!(opencl, Target::Opencl,
    addressing: [Addressing],
    choices: [Choices],
    buffers: [Buffers, Choices],
    widths: [Widths],
    idioms: [Idioms],
    control_flow: [ControlFlow],
    helpers: [Helpers],
    constants: [Constants],
    threads: [Threads],
);

tests_for!(dxil, Target::Dxil,
    addressing: [Addressing],
    choices: [Choices],
    buffers: [Buffers, Choices],
    matrices: [Matrices],
    widths: [Widths],
    idioms: [Idioms],
    control_flow: [ControlFlow],
    helpers: [Helpers],
    constants: [Constants],
    stages: [Stages],
);

/// The back end alone gets each of these wrong. It gives an array of two pointers the room of one,
/// counts the rounds of a loop in an `i2`, and widens `ushort4` by its sign.
#[test]
fn kernels_avoid_the_faults_of_the_back_end() -> Result<()> {
    all_hold([12, 289, 551], |seed| {
        check_seeds(GpuProgram::check, Target::Opencl, Level::O2, seed..seed + 1, Feature::mix)
    })
}

/// The generator itself, which is the judge in all the tests above.
mod generator {
    use super::*;

    #[test]
    fn agrees_with_unoptimized_hlsl() -> Result<()> {
        // Without `repair-arguments`, a helper may write past the copy of an `inout` bool.
        let without_helpers =
            |seed| Feature::mix(seed).into_iter().filter(|&it| it != Helpers).collect();
        check_seeds(
            GpuProgram::check_without_plugin,
            Target::Dxil,
            Level::O0,
            0..25,
            without_helpers,
        )
    }

    #[test]
    fn agrees_with_the_compiler_in_pocl() -> Result<()> {
        let with_threads = |seed| [Feature::mix(seed), vec![Threads]].concat();
        check_seeds(GpuProgram::check_without_plugin, Target::Opencl, Level::O0, 0..4, with_threads)
    }

    /// Its evaluator panics on a race, an index out of range, an overflow or a read before any write.
    #[test]
    fn gives_one_well_defined_program_for_each_seed() {
        for (target, seed) in iproduct!(GpuProgram::TARGETS, 0..40) {
            let source = || GpuProgram::generate(target, &Feature::mix(seed), seed).source;
            assert_eq!(source(), source(), "{target:?} {seed}");
        }
    }

    #[test]
    fn shrinks_a_program_to_what_a_fault_needs() {
        let has_switch = |program: &GpuProgram| program.source.contains("switch");
        let generate = |seed| GpuProgram::generate(Target::Dxil, &[ControlFlow], seed);
        let seed = (0..).find(|&seed| has_switch(&generate(seed))).expect("the seeds never end");
        let shrunk = GpuProgram::shrunk(Target::Dxil, &[ControlFlow], seed, has_switch);
        assert_eq!(shrunk.source.matches("switch").count(), 1, "{}", shrunk.source);
        assert!(2 * shrunk.source.len() < generate(seed).source.len(), "{}", shrunk.source);
    }

    #[test]
    fn notices_a_result_that_is_off_by_one() -> Result<()> {
        let toolchain = Toolchain::from_env();
        require_llvm!(toolchain, 22, "HLSL");
        all_hold(0..5, |seed| {
            let mut program = GpuProgram::generate(Target::Dxil, &[Addressing], seed);
            program.source = program.source.replace("* 31u) + ", "* 31u) + 1u + ");
            let error = program.check_without_plugin(&toolchain, Level::O0).err();
            let fault = error.as_ref().and_then(Fault::of);
            ensure!(fault == Some(Fault::WrongValue), "seed {seed} gives {error:?}");
            Ok(())
        })
    }
}
