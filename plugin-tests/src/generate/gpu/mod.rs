//! Whole shaders and kernels as people write them, and the words that each must give.
//!
//! `build` makes a tree from a seed, `print` spells it as HLSL or OpenCL C, and `evaluate` works out
//! its results. No program has undefined behavior or a race: `evaluate` panics on either.

mod build;
mod evaluate;
mod features;
mod idioms;
mod packing;
mod print;
mod shrink;
mod syntax;
mod types;

use std::collections::HashSet;
use std::panic::catch_unwind;
use std::process::Command;

use anyhow::Result;
use clap::ValueEnum;
pub use features::Feature;
use packing::{Packer, Packing};
use syntax::{Global, Home, Program, Stage};

use crate::dispatch::{Buffer, Contents, Dispatch};
use crate::drivers::{self, can_run};
use crate::fault::{self, same_words};
use crate::spirv::Spirv;
use crate::{Target, Toolchain, dxil};

/// How much clang optimizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Level {
    #[value(name = "0")]
    O0,
    #[value(name = "1")]
    O1,
    #[value(name = "2")]
    O2,
    #[value(name = "3")]
    O3,
}

impl Level {
    fn flag(self) -> &'static str {
        ["-O0", "-O1", "-O2", "-O3"][self as usize]
    }
}

/// A program for Vulkan, OpenCL or DXIL.
pub struct GpuProgram {
    pub source: String,
    target: Target,
    flags: String,
    /// `None` for a stage that is not run.
    trial: Option<Trial>,
}

/// What a program is given, and what one of its buffers must hold afterwards.
struct Trial {
    dispatch: Dispatch,
    output: usize,
    expected: Vec<u32>,
}

impl GpuProgram {
    pub const TARGETS: [Target; 3] = [Target::Vulkan, Target::Opencl, Target::Dxil];

    /// Features that do not suit `target` are left out.
    pub fn generate(target: Target, features: &[Feature], seed: u64) -> Self {
        Self::of(&build::program(target, features, seed))
    }

    /// The same without each statement that `fails` holds without.
    pub fn shrunk(
        target: Target,
        features: &[Feature],
        seed: u64,
        fails: impl Fn(&Self) -> bool,
    ) -> Self {
        let without = |omitted: &HashSet<usize>| {
            let mut program = build::program(target, features, seed);
            let count = shrink::omit(&mut program, omitted);
            (Self::of(&program), count)
        };
        let mut omitted = HashSet::new();
        for number in (0..without(&omitted).1).rev() {
            omitted.insert(number);
            // A program that has become undefined makes the evaluator panic.
            let shorter = catch_unwind(|| without(&omitted));
            if !shorter.is_ok_and(|(shorter, _)| fails(&shorter)) {
                omitted.remove(&number);
            }
        }
        without(&omitted).0
    }

    fn of(program: &Program) -> Self {
        let (source, flags) = (print::source(program), flags_for(program));
        Self { source, target: program.target, flags, trial: Trial::of(program) }
    }

    /// Compiles with the plugin, runs the result and compares its words. An error has a
    /// [`fault::Fault`].
    pub fn check(&self, toolchain: &Toolchain, level: Level) -> Result<()> {
        if self.target == Target::Dxil {
            let clang = toolchain.clang_running("dxil-pipeline,dxil-verify");
            return self.check_dxil(toolchain, clang, level);
        }
        let spirv = Spirv::from_source(toolchain, self.target, &self.source, &self.flags(level))?;
        if can_run(self.target) { self.compare(|dispatch| spirv.run(dispatch)) } else { Ok(()) }
    }

    /// Tests the generator and clang's front end instead, where neither the plugin nor the SPIR-V
    /// back end can be at fault: DXIL's IR runs as it is, and PoCL compiles OpenCL from source.
    /// Nothing runs Vulkan's IR, so that is only compiled.
    pub fn check_without_plugin(&self, toolchain: &Toolchain, level: Level) -> Result<()> {
        match self.target {
            Target::Dxil => self.check_dxil(toolchain, toolchain.tool("clang"), level),
            Target::Opencl if can_run(self.target) => {
                self.compare(|dispatch| drivers::run_source(&self.source, dispatch))
            }
            Target::Opencl => Ok(()),
            _ => self.hlsl_to_ir(toolchain.tool("clang"), level).map(drop),
        }
    }

    /// What clang needs beyond the language and the source.
    pub fn flags(&self, level: Level) -> Vec<&str> {
        self.flags.split(' ').chain([level.flag()]).collect()
    }

    fn check_dxil(&self, toolchain: &Toolchain, clang: Command, level: Level) -> Result<()> {
        let ir = self.hlsl_to_ir(clang, level)?;
        self.compare(|dispatch| dxil::run(toolchain, &ir, dispatch))
    }

    pub fn hlsl_to_ir(&self, mut clang: Command, level: Level) -> Result<String> {
        clang.args(self.target.hlsl_flags()).args(self.flags(level));
        fault::compile(clang.args(["-S", "-emit-llvm", "-o", "-"]), &self.source)
    }

    fn compare(&self, run: impl FnOnce(&Dispatch) -> Result<Contents>) -> Result<()> {
        let Some(Trial { dispatch, output, expected }) = &self.trial else { return Ok(()) };
        same_words(expected, &run(dispatch)?[*output])
    }
}

fn flags_for(program: &Program) -> String {
    let platform = match program.target {
        Target::Opencl => return "--target=spirv64 -cl-std=CL2.0 -w".into(),
        Target::Vulkan => "spirv-unknown-vulkan1.3",
        _ => "dxil-pc-shadermodel6.6",
    };
    let stage = match program.stage {
        Stage::Compute { .. } => "compute",
        Stage::Vertex => "vertex",
        Stage::Pixel => "pixel",
    };
    format!("--target={platform}-{stage} -Xclang -fnative-half-type -Xclang -fnative-int16-type")
}

impl Trial {
    fn of(program: &Program) -> Option<Self> {
        let Stage::Compute { groups, threads } = program.stage else { return None };
        let (of_buffers, of_constants) = match program.target {
            Target::Opencl => (Packing::Aligned, Packing::Aligned),
            _ => (Packing::Tight, Packing::Registers),
        };
        let storage = program.buffers().map(|global| {
            // No layout takes more than this, and the program alone reads what it wrote there.
            let scratch = || vec![0; 8 * global.variable.ty.cells()];
            Buffer::Storage(pack([global], of_buffers).unwrap_or_else(scratch))
        });
        let uniform = pack(program.globals_in(&[Home::Uniform]), of_constants);
        let pushed = pack(program.globals_in(&[Home::Pushed]), Packing::Aligned);
        let buffers =
            storage.chain(uniform.map(Buffer::Uniform)).chain(pushed.map(Buffer::PushConstants));
        let expected = evaluate::run(program, groups, threads, &program.output);
        Some(Self {
            dispatch: Dispatch {
                buffers: buffers.collect(),
                groups: groups as u32,
                threads: threads as u32,
            },
            output: program
                .buffers()
                .position(|it| it.variable.name == program.output.name)
                .expect("the output is a buffer"),
            expected: expected.into_iter().map(|word| word as u32).collect(),
        })
    }
}

/// The initial values of `globals`, one after another, if they have any.
fn pack<'a>(globals: impl IntoIterator<Item = &'a Global>, packing: Packing) -> Option<Vec<u32>> {
    let mut packer = Packer::new(packing);
    for Global { variable, initial } in globals {
        packer.push(&variable.ty, &evaluate::constant(initial.as_ref()?));
    }
    Some(packer.into_words()).filter(|words| !words.is_empty())
}
