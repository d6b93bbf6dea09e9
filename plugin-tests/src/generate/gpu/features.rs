//! What a generated program may contain, so that failures can be sorted by kind.

use clap::ValueEnum;
use fastrand::Rng;

use crate::Target;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Feature {
    /// Structs, arrays and vectors in locals, statics, tables and shared memory; always present
    Addressing,
    /// Choices between elements, fields and whole objects; in OpenCL also between pointers
    Choices,
    /// Structured buffers; with choices, also either of two buffers and local arrays of them
    Buffers,
    /// Matrices (HLSL)
    Matrices,
    /// Bools, and integers and floats of 16 and 64 bits
    Widths,
    /// Integer code that the optimizer turns into intrinsics and odd widths
    Idioms,
    /// Nested branches, switches and loops, with break, continue and early returns
    ControlFlow,
    /// Helper functions, with value and inout parameters
    Helpers,
    /// Constant buffers; on Vulkan also push constants
    Constants,
    /// Several threads and groups, with barriers (Vulkan, OpenCL)
    Threads,
    /// Wave operations, in several threads (Vulkan)
    Waves,
    /// Vertex and pixel shaders, which are compiled but not run (HLSL)
    Stages,
}

impl Feature {
    /// Whether programs for `target` can have it.
    pub fn suits(self, target: Target) -> bool {
        match self {
            Self::Matrices | Self::Stages => target != Target::Opencl,
            Self::Threads => target != Target::Dxil,
            Self::Waves => target == Target::Vulkan,
            _ => true,
        }
    }

    /// Some of the features. Leaving many out lets the others occur densely.
    pub fn mix(seed: u64) -> Vec<Self> {
        // Not the program's own sequence, or its first choices would follow these.
        let mut rng = Rng::with_seed(!seed);
        let percent = |feature| match feature {
            Self::Addressing => 100,
            Self::Threads | Self::Waves => 20,
            Self::Stages => 6,
            _ => 55,
        };
        Self::value_variants().iter().copied().filter(|&it| rng.u8(..100) < percent(it)).collect()
    }
}
