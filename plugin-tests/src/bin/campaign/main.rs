//! The long fuzz run: the checks of the test suite over a range of seeds.

mod gpu;
mod reduce;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, Parser, Subcommand, ValueEnum};
use itertools::Itertools;
use plugin_tests::case::Case;
use plugin_tests::generate::Generator;
use plugin_tests::passes::Pipeline;
use plugin_tests::{Target, Toolchain};
use rayon::prelude::*;

/// Tries the plugin on generated programs.
///
/// SHADER_PASSES_PLUGIN and SHADER_PASSES_LLVM name another library or LLVM prefix.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Options {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    campaign: Campaign,
}

#[derive(Subcommand)]
enum Action {
    /// Print the program of one seed
    Print { generator: Generator, seed: u64 },
    /// Compile whole shaders or kernels, run them on a driver, and compare their values
    Gpu(gpu::Campaign),
    /// Print the shader or kernel of one seed
    PrintGpu {
        #[command(flatten)]
        kind: gpu::Kind,
        seed: u64,
    },
    /// Succeed if a module still violates a property; llvm-reduce calls this
    #[command(hide = true)]
    Violates(reduce::Probe),
}

/// What every campaign is told.
#[derive(Args)]
struct Seeds {
    /// The first seed
    #[arg(long, default_value_t = 0)]
    first: u64,
    /// How many seeds each generator gets
    #[arg(long, default_value_t = 1000)]
    seeds: u64,
    #[arg(long, default_value_t = 2)]
    workers: usize,
    /// Where failing programs are saved
    #[arg(long, default_value = "target/campaign")]
    failures: PathBuf,
}

impl Seeds {
    /// Starts the workers, and gives the seeds for them.
    fn start(&self) -> Result<Range<u64>> {
        rayon::ThreadPoolBuilder::new().num_threads(self.workers).build_global()?;
        Ok(self.first..self.first + self.seeds)
    }

    fn save(&self, name: impl AsRef<Path>, program: &str) -> Result<PathBuf> {
        std::fs::create_dir_all(&self.failures)?;
        let file = self.failures.join(name);
        std::fs::write(&file, program)?;
        Ok(file)
    }
}

/// The first few lines of `report`.
fn one_line(report: &str) -> String {
    report.lines().filter(|line| !line.is_empty()).take(3).join(" | ")
}

#[derive(Args)]
struct Campaign {
    #[command(flatten)]
    seeds: Seeds,
    /// The generators to use [default: all]
    #[arg(long, value_delimiter = ',')]
    generators: Vec<Generator>,
    /// Run these passes instead of those that each seed picks
    #[arg(long)]
    passes: Option<String>,
    /// The target that --passes sees
    #[arg(long, default_value = "host", requires = "passes")]
    target: Target,
    /// Also run each case under valgrind, which takes seconds
    #[arg(long)]
    valgrind: bool,
    /// How many failing programs to shrink with llvm-reduce, at most
    #[arg(long, default_value_t = 5)]
    reduce: usize,
}

fn main() -> Result<ExitCode> {
    let (options, toolchain) = (Options::parse(), Toolchain::from_env());
    let succeeded = match options.action {
        None => options.campaign.run(&toolchain)?,
        Some(Action::Gpu(campaign)) => campaign.run(&toolchain)?,
        Some(Action::PrintGpu { kind, seed }) => {
            print!("{}", kind.listing(seed, &kind.program(seed)));
            true
        }
        Some(Action::Violates(probe)) => probe.still_fails(&toolchain)?,
        Some(Action::Print { generator, seed }) => {
            print!("{}", generator.program(&toolchain, seed)?.ir);
            true
        }
    };
    Ok(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Campaign {
    /// Whether every program passed.
    fn run(&self, toolchain: &Toolchain) -> Result<bool> {
        let generators =
            if self.generators.is_empty() { Generator::value_variants() } else { &self.generators };
        let jobs: Vec<_> = itertools::iproduct!(self.seeds.start()?, generators).collect();
        let failures: Vec<_> = jobs
            .par_iter()
            .filter_map(|&(seed, &generator)| self.try_seed(toolchain, generator, seed).transpose())
            .collect::<Result<_>>()?;
        for failure in failures.iter().filter(|failure| failure.is_reducible()).take(self.reduce) {
            match failure.reduce(toolchain) {
                Ok(path) => println!("reduced: {}", path.display()),
                Err(error) => println!("not reduced: {error:#}"),
            }
        }
        println!("{} passed, {} failed", jobs.len() - failures.len(), failures.len());
        Ok(failures.is_empty())
    }

    fn case(&self, toolchain: &Toolchain, generator: Generator, seed: u64) -> Result<Case> {
        match &self.passes {
            Some(passes) => {
                generator.case_with(toolchain, seed, Pipeline::new(passes, self.target))
            }
            None => generator.case(toolchain, seed),
        }
    }

    /// Reports and saves the program of `seed` if it fails.
    fn try_seed(
        &self,
        toolchain: &Toolchain,
        generator: Generator,
        seed: u64,
    ) -> Result<Option<reduce::Probe>> {
        let case = self.case(toolchain, generator, seed)?;
        let check_memory = |_| if self.valgrind { case.check_memory(toolchain) } else { Ok(()) };
        let Err(violation) = case.check(toolchain).and_then(check_memory) else {
            return Ok(None);
        };
        let summary = one_line(&format!("{case}: {violation}"));
        println!("{summary:.500}");
        let listing = format!("; {summary}\n{}", case.program.ir);
        let file = self.seeds.save(format!("{}.ll", case.name), &listing)?;
        let Pipeline { passes, target } = case.pipeline;
        Ok(Some(reduce::Probe { property: violation.property, target, passes, file }))
    }
}
