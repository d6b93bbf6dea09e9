//! The campaign on whole shaders and kernels, which run on drivers.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use itertools::Itertools;
use plugin_tests::drivers::can_run;
use plugin_tests::fault::Fault;
use plugin_tests::generate::gpu::{Feature, GpuProgram, Level};
use plugin_tests::{Target, Toolchain, name_of};
use rayon::prelude::*;

use crate::{Seeds, one_line};

/// Which programs the seeds stand for.
#[derive(Args)]
pub struct Kind {
    #[arg(value_parser = target_parser())]
    target: Target,
    /// What the programs contain [default: a mix that each seed picks]
    #[arg(long, value_delimiter = ',')]
    features: Vec<Feature>,
    /// What they never contain
    #[arg(long, value_delimiter = ',', value_name = "FEATURES", hide_possible_values = true)]
    without: Vec<Feature>,
    /// clang's optimization level
    #[arg(short = 'O', default_value = "2")]
    level: Level,
}

fn target_parser() -> impl TypedValueParser<Value = Target> {
    let names = GpuProgram::TARGETS.iter().filter_map(ValueEnum::to_possible_value);
    PossibleValuesParser::new(names).try_map(|name| Target::from_str(&name, false))
}

impl Kind {
    fn features(&self, seed: u64) -> Vec<Feature> {
        let mut features =
            if self.features.is_empty() { Feature::mix(seed) } else { self.features.clone() };
        features.retain(|feature| feature.suits(self.target) && !self.without.contains(feature));
        features
    }

    pub fn program(&self, seed: u64) -> GpuProgram {
        GpuProgram::generate(self.target, &self.features(seed), seed)
    }

    /// The source, after comments that say how it was made and how it is compiled.
    pub fn listing(&self, seed: u64, program: &GpuProgram) -> String {
        let features = self.features(seed).iter().map(name_of).join(",");
        let flags = program.flags(self.level).join(" ");
        format!("// seed {seed}, features {features}\n// {flags}\n{}", program.source)
    }
}

#[derive(Args)]
pub struct Campaign {
    #[command(flatten)]
    kind: Kind,
    #[command(flatten)]
    seeds: Seeds,
    /// Test the generator and clang's front end instead: DXIL's IR runs as it is, PoCL compiles
    /// OpenCL from source, and Vulkan's IR is only made
    #[arg(long)]
    without_plugin: bool,
    /// Save each failing program without the statements that its fault does not need
    #[arg(long)]
    shrink: bool,
}

impl Campaign {
    /// Whether every program passed.
    pub fn run(&self, toolchain: &Toolchain) -> Result<bool> {
        let Kind { target, features, .. } = &self.kind;
        for feature in features {
            ensure!(feature.suits(*target), "{} has no {}", name_of(target), name_of(feature));
        }
        ensure!(can_run(*target), "there is no driver for {}", name_of(target));
        if self.shrink {
            std::panic::set_hook(Box::new(|_| {}));
        }
        let faults: Vec<_> = (self.seeds.start()?.into_par_iter())
            .filter_map(|seed| self.try_seed(toolchain, seed).transpose())
            .collect::<Result<_>>()?;
        for fault in Fault::ALL {
            println!("{fault:>15}: {}", faults.iter().filter(|&&found| found == fault).count());
        }
        println!("{} passed, {} failed", self.seeds.seeds - faults.len() as u64, faults.len());
        Ok(faults.is_empty())
    }

    /// Reports and saves the program of `seed` if it fails.
    fn try_seed(&self, toolchain: &Toolchain, seed: u64) -> Result<Option<Fault>> {
        let check =
            if self.without_plugin { GpuProgram::check_without_plugin } else { GpuProgram::check };
        let mut program = self.kind.program(seed);
        let Err(error) = check(&program, toolchain, self.kind.level) else {
            return Ok(None);
        };
        let Some(fault) = Fault::of(&error) else { return Err(error) };
        let summary = one_line(&format!("{error:#}"));
        println!("seed {seed}: {summary:.300}");
        if self.shrink {
            // Any wrong value will do. Another message may only say that the source is broken now.
            let start = |error: &anyhow::Error| format!("{:.70}", one_line(&format!("{error:#}")));
            let is_same = |other: anyhow::Error| match fault {
                Fault::WrongValue => Fault::of(&other) == Some(fault),
                _ => start(&other) == start(&error),
            };
            let fails = |it: &GpuProgram| check(it, toolchain, self.kind.level).is_err_and(is_same);
            program = GpuProgram::shrunk(self.kind.target, &self.kind.features(seed), seed, fails);
        }
        let listing = format!("// {summary}\n{}", self.kind.listing(seed, &program));
        self.seeds.save(self.file_name(seed), &listing)?;
        Ok(Some(fault))
    }

    fn file_name(&self, seed: u64) -> PathBuf {
        let Kind { target, level, .. } = &self.kind;
        let extension = if *target == Target::Opencl { "cl" } else { "hlsl" };
        format!("{}-{level:?}-{seed}.{extension}", name_of(target)).into()
    }
}
