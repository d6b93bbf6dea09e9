//! Seeded generators of programs that print their results and have no undefined behavior.

pub mod all_any;
mod c_source;
mod data;
mod dxc_math;
mod dxc_matrices;
pub mod gpu;
pub mod kernels;
mod large_aggregates;
mod matrix_intrinsics;
pub mod operations;
pub mod types;
mod vectors;
pub mod writer;

use anyhow::Result;
use clap::ValueEnum;
use fastrand::Rng;

use self::gpu::{Feature, GpuProgram, Level};
use crate::Target;
use crate::case::{Case, Expected, Program};
use crate::passes::Pipeline;
use crate::{Run, Toolchain, name_of};

pub use c_source::{C_FLAGS, c_source};
pub use dxc_matrices::MATRIX_KINDS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Generator {
    /// Vector instructions and intrinsics
    Vectors,
    /// Vectors in globals, allocas, aggregates and signatures
    Data,
    /// C with vector data, through clang -O0
    CO0,
    /// C with vector data, through clang -O2
    CO2,
    /// Whole accesses to aggregates of thousands of elements
    LargeAggregates,
    /// Matrices as DXC writes them
    DxcMatrices,
    /// DXC's intrinsics and matrix operators
    DxcMath,
    /// The llvm.matrix intrinsics
    MatrixIntrinsics,
    /// Kernels for promote-buffers
    Kernels,
    /// Modules from llvm-stress, which are not run
    Stress,
    /// Whole shaders for Vulkan as clang 22 leaves them, which are not run
    VulkanShaders,
    /// The same for DXIL
    DxilShaders,
}

impl Generator {
    pub fn program(self, toolchain: &Toolchain, seed: u64) -> Result<Program> {
        let unchanged = |ir| Program::new(ir, Expected::Unchanged);
        let compiled = |level| {
            let mut clang = toolchain.tool("clang");
            clang.args([level, "-S", "-emit-llvm", "-o", "-"]).args(C_FLAGS);
            clang.read(&c_source(seed, 3)).map(unchanged)
        };
        let shader = |target| -> Result<Program> {
            let level = Level::value_variants()[seed as usize % 4];
            let program = GpuProgram::generate(target, &Feature::mix(seed), seed);
            let mut ir = program.hlsl_to_ir(toolchain.tool("clang"), level)?;
            // clang 22's optimizer sometimes moves a convergence token to where opt refuses it.
            if toolchain.tool("opt").arg("-disable-output").read(&ir).is_err() {
                ir = program.hlsl_to_ir(toolchain.tool("clang"), Level::O0)?;
            }
            Ok(Program::new(ir, Expected::NotRunnable))
        };
        Ok(match self {
            Self::VulkanShaders => shader(Target::Vulkan)?,
            Self::DxilShaders => shader(Target::Dxil)?,
            Self::Vectors => unchanged(vectors::generate(toolchain, seed)),
            Self::Data => unchanged(data::generate(toolchain, seed)),
            Self::CO0 => compiled("-O0")?,
            Self::CO2 => compiled("-O2")?,
            Self::LargeAggregates => large_aggregates::generate(toolchain, seed),
            Self::DxcMatrices => dxc_matrices::generate(toolchain, seed),
            Self::DxcMath => dxc_math::generate(toolchain, seed),
            Self::MatrixIntrinsics => matrix_intrinsics::generate(toolchain, seed),
            Self::Kernels => kernels::Promotion::random(seed).program(toolchain, seed)?,
            Self::Stress => {
                let mut stress = toolchain.tool("llvm-stress");
                stress.args([&format!("-seed={seed}"), "-size=300"]);
                Program::new(stress.read("")?, Expected::NotRunnable)
            }
        })
    }

    /// The program of `seed` with the given passes.
    pub fn case_with(self, toolchain: &Toolchain, seed: u64, pipeline: Pipeline) -> Result<Case> {
        let name = format!("{}-{seed}", name_of(&self));
        Ok(Case { name, program: self.program(toolchain, seed)?, pipeline })
    }

    /// The program of `seed` with passes that suit it, which the seed picks too.
    pub fn case(self, toolchain: &Toolchain, seed: u64) -> Result<Case> {
        // Not the program's own sequence, or the passes would follow its first choices.
        let mut rng = Rng::with_seed(!seed);
        // These programs cannot run until a certain pass has lowered them.
        let mut pass_or_pipeline = |pass| {
            let passes = if rng.bool() { pass } else { "dxil-pipeline" };
            Pipeline::on_some_target(passes, &mut rng)
        };
        let pipeline = match self {
            Self::LargeAggregates => pass_or_pipeline("scalarize-aggregates"),
            Self::DxcMatrices | Self::MatrixIntrinsics => pass_or_pipeline("dxil-matrix-lowering"),
            Self::DxcMath => pass_or_pipeline("dxc-import"),
            Self::Kernels => kernels::Promotion::random(seed).pipeline(),
            Self::VulkanShaders => Pipeline::shuffled(Target::Vulkan, &mut rng),
            Self::DxilShaders => Pipeline::shuffled(Target::Dxil, &mut rng),
            _ => Pipeline::random(&mut rng),
        };
        self.case_with(toolchain, seed, pipeline)
    }
}
