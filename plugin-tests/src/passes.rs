//! The pipelines that programs are tried with.

use fastrand::Rng;

use crate::Target;

/// Every pass that rewrites a module and is safe to run on any input.
pub const REWRITING: [&str; 24] = [
    "dxil-scalarizer",
    "dxil-data-scalarization",
    "dxil-flatten-arrays",
    "dxil-matrix-lowering",
    "scalarize-aggregates",
    "spirv-opall-lowering",
    "expand-mulh",
    "expand-operations",
    "legalize-integers",
    "legalize-addressing",
    "narrow-accesses",
    "prepare-shader",
    "spirv-split-aggregates",
    "spirv-split-data",
    "spirv-split-vectors",
    "spirv-structurize",
    "spirv-buffer-layouts",
    "spirv-guard",
    "spirv-fit-environment",
    "spirv-fit-builtins",
    "spirv-fit-texels",
    "spirv-fit-transfers",
    "spirv-break-patterns",
    "repair-arguments",
];

/// Each parameter at a value other than, or spelled differently from, its default.
pub const WITH_PARAMETERS: [&str; 17] = [
    "dxil-scalarizer<no-load-store>",
    "dxil-scalarizer<no-variable-insert-extract>",
    "dxil-scalarizer<load-store;variable-insert-extract;max-lanes=2048>",
    "dxil-scalarizer<min-bits=16>",
    "dxil-scalarizer<min-bits=32>",
    "dxil-scalarizer<no-load-store;min-bits=64>",
    "dxil-scalarizer<min-bits=128>",
    "dxil-data-scalarization<split-lanes>",
    "dxil-data-scalarization<no-split-lanes>",
    "dxil-data-scalarization<max-lanes=2048>",
    "scalarize-aggregates<vectors>",
    "scalarize-aggregates<no-vectors>",
    "dxil-pipeline<max-lanes=2048>",
    "dxil-pipeline<min-bits=32>",
    "spirv-split-aggregates<all>",
    "dxil-flatten-arrays<no-addressing>",
    "spirv-pipeline<max-lanes=2048>",
];

/// Passes, and the target that they see.
#[derive(Clone, Debug)]
pub struct Pipeline {
    pub passes: String,
    pub target: Target,
}

impl Pipeline {
    pub fn new(passes: impl Into<String>, target: Target) -> Self {
        Self { passes: passes.into(), target }
    }

    /// `passes` on one of the targets where they have work to do.
    pub fn on_some_target(passes: &str, rng: &mut Rng) -> Self {
        let targets = if passes.contains("spirv") {
            [Target::Vulkan, Target::Opencl]
        } else {
            [Target::Host, Target::Dxil]
        };
        Self::new(passes, targets[rng.usize(..targets.len())])
    }

    /// Two to five passes in any order.
    pub fn random_order(rng: &mut Rng) -> Self {
        let length = rng.usize(2..=5);
        let passes: Vec<_> = (0..length).map(|_| any_pass(rng)).collect();
        Self::on_some_target(&passes.join(","), rng)
    }

    /// One to eight passes in any order, for a module that has its target already.
    pub fn shuffled(target: Target, rng: &mut Rng) -> Self {
        // On Vulkan, `dxil-pipeline` cannot keep its promises, and `spirv-buffer-layouts` refuses
        // the loads that the passes before it should have split.
        let misfits = ["dxil-pipeline", "spirv-buffer-layouts"];
        let suits =
            |pass: &&str| target == Target::Dxil || !misfits.iter().any(|it| pass.starts_with(it));
        let length = rng.usize(1..=8);
        let passes: Vec<_> =
            std::iter::repeat_with(|| any_pass(rng)).filter(suits).take(length).collect();
        Self::new(passes.join(","), target)
    }

    /// Any pipeline, with most weight on the two that users run.
    pub fn random(rng: &mut Rng) -> Self {
        match rng.u8(..10) {
            0..3 => Self::on_some_target("dxil-pipeline", rng),
            3 => Self::on_some_target("spirv-pipeline", rng),
            4 => Self::on_some_target("dxil-scalarizer", rng),
            5..8 => Self::on_some_target(any_pass(rng), rng),
            _ => Self::random_order(rng),
        }
    }

    /// The nearest pipeline that takes integers of any width, unless this one does.
    pub fn without_integers(&self) -> Option<Self> {
        match self.target {
            Target::Dxil => Some(Self::new(&self.passes, Target::Host)),
            _ if self.passes == "spirv-vector-legalization" => None,
            Target::Vulkan | Target::Opencl => {
                Some(Self::new("spirv-vector-legalization", self.target))
            }
            Target::Host | Target::Amdgpu => None,
        }
    }

    /// Whether a second run must change nothing. In a list, a later pass may make work for an earlier.
    pub fn is_idempotent(&self) -> bool {
        !self.passes.contains(',')
    }

    /// Whether the output must satisfy `dxil-verify-scalar`.
    pub fn leaves_no_vector(&self) -> bool {
        let last = self.passes.rsplit(',').next().unwrap_or_default();
        last.starts_with("dxil-pipeline") && !last.contains("min-bits")
    }
}

fn any_pass(rng: &mut Rng) -> &'static str {
    let passes: &[&str] = if rng.bool() { &REWRITING } else { &WITH_PARAMETERS };
    passes[rng.usize(..passes.len())]
}
