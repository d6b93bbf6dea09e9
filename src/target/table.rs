//! The targets, and the triples that name them.

use super::Space::{Constant, Global, Interface, Private, Workgroup};
use super::{Addressing, Conventions, Faults, Spelling, Spirv, Target, Widths, operations};
use crate::ffi::MAJOR;

/// A triple that LLVM does not know. It is taken for a scalar target with ordinary memory.
const UNKNOWN: Target = Target {
    pipeline: "dxil-pipeline",
    legalizes_itself: false,
    vectors: Widths::NONE,
    integers: None,
    operations: None,
    has_poison: true,
    has_bytes: true,
    addressing: Addressing::Physical,
    spirv: None,
    conventions: Conventions::GENERIC_BUFFERS.union(Conventions::INTEL_SPACES),
    faults: Faults::empty(),
    spaces: &[(1, Global), (2, Constant), (3, Workgroup)],
};

const CPU: Target = Target { legalizes_itself: true, ..UNKNOWN };

const X86: Target = Target { faults: Faults::CHANGES_RETURNED_FLOATS, ..CPU };

const NVPTX: Target = Target {
    conventions: Conventions::empty(),
    spaces: &[(1, Global), (3, Workgroup), (4, Constant), (5, Private)],
    ..CPU
};

const AMDGPU: Target = Target {
    spaces: &[(1, Global), (3, Workgroup), (4, Constant), (5, Private), (6, Constant)],
    ..NVPTX
};

const DXIL: Target = Target {
    integers: Some(&[16, 32, 64]),
    operations: Some(operations::DXIL),
    has_poison: false,
    has_bytes: false,
    addressing: Addressing::Logical,
    conventions: Conventions::PRIVATE_WORKGROUP_MEMORY.union(Conventions::VALIDATED_AS_DXIL),
    faults: Faults::OVERALIGNS_THREE_LANES.union(Faults::SPOILS_ARGUMENT_COPIES),
    spaces: &[(0, Private), (1, Global), (2, Interface), (3, Workgroup)],
    ..UNKNOWN
};

/// From Shader Model 6.9.
const DXIL_WITH_VECTORS: Target = Target { vectors: Widths::TWO_OR_MORE, ..DXIL };

/// The triple that DXIL had in LLVM 3.7, where there is no `llvm.dx.*`.
const PLAIN_DXIL: Target = Target { operations: Some(operations::PLAIN_DXIL), ..DXIL };

/// Kernels that reach a driver as LLVM IR, or through the Khronos translator.
const SPIR: Target = Target {
    pipeline: "spirv-pipeline",
    vectors: Widths::of(&[2, 3, 4, 8, 16]),
    integers: Some(&[8, 16, 32, 64]),
    operations: Some(operations::OPENCL),
    spirv: Some(Spirv { all_and_any: Spelling::Builtin }),
    conventions: Conventions::INTEL_SPACES,
    faults: Faults::JOINS_SUM_AND_CARRY
        .union(Faults::MISJOINS_CASTS)
        .union(Faults::SHRINKS_VARIABLES_OF_POINTERS)
        .union(Faults::NARROWS_LOOP_COUNTERS)
        .union(Faults::LACKS_EMPTY_ARRAYS),
    spaces: &[(0, Private), (1, Global), (2, Constant), (3, Workgroup)],
    ..UNKNOWN
};

/// SPIR-V for kernels.
const OPENCL: Target = Target { faults: SPIR.faults.union(Faults::MISREADS_BUILTINS), ..SPIR };

/// SPIR-V for shaders, from version 1.6.
const VULKAN: Target = Target {
    vectors: Widths::of(&[2, 3, 4]),
    operations: Some(operations::VULKAN),
    has_bytes: false,
    addressing: Addressing::Logical,
    spirv: Some(Spirv { all_and_any: Spelling::Intrinsic }),
    conventions: Conventions::PATHS_INTO_BUFFERS
        .union(Conventions::BLANK_WORKGROUP_MEMORY)
        .union(Conventions::ATOMICS_WITHIN_DEVICE)
        .union(Conventions::FLAT_INTEGER_INPUTS),
    faults: Faults::NEEDS_BYTE_OFFSETS_TO_LANES
        .union(Faults::OPTIMIZES_WRONGLY)
        .union(Faults::MISJOINS_CASTS)
        .union(Faults::MISNESTS_BRANCHES)
        .union(Faults::SPOILS_ARGUMENT_COPIES)
        // Before LLVM 21 the operands have another order.
        .union(if MAJOR >= 21 { Faults::SPOILS_BYTE_DOTS } else { Faults::empty() })
        .union(if MAJOR < 23 {
            Faults::LACKS_SOME_OPERATIONS.union(Faults::MISCOUNTS_PADDED_FIELDS)
        } else {
            Faults::empty()
        }),
    #[rustfmt::skip]
    spaces: &[
        (0, Private), (1, Global), (2, Constant), (3, Workgroup), (7, Interface), (8, Interface),
        (10, Private), (11, Interface), (12, Interface), (13, Interface),
    ],
    ..OPENCL
};

const SPIRV_1_5: Target = Target {
    conventions: VULKAN
        .conventions
        .union(Conventions::IMAGES_WITH_FORMATS)
        .union(Conventions::DISCARD_ENDS_BLOCK),
    ..VULKAN
};

/// Before SPIR-V 1.5. A triple that names no version means 1.4 to the back end.
const EARLY_VULKAN: Target = Target {
    conventions: SPIRV_1_5.conventions.union(Conventions::UNIFORM_RESOURCE_INDICES),
    ..VULKAN
};

/// The two numbers after `prefix` in a triple.
fn version(triple: &str, prefix: &str) -> Option<(u32, u32)> {
    let (major, minor) =
        triple.split('-').find_map(|part| part.strip_prefix(prefix))?.split_once('.')?;
    major.parse().ok().zip(minor.parse().ok())
}

impl Target {
    /// `is_known` says whether LLVM knows the architecture.
    pub fn named(triple: &str, is_known: bool) -> &'static Self {
        let vulkan = || match version(triple, "spirv").unwrap_or((1, 4)) {
            (1, ..5) => &EARLY_VULKAN,
            (1, 5) => &SPIRV_1_5,
            _ => &VULKAN,
        };
        match triple.split('-').next().unwrap_or_default() {
            _ if triple == "dxil-ms-dx" => &PLAIN_DXIL,
            arch if arch.starts_with("dxil") && version(triple, "shadermodel") >= Some((6, 9)) => {
                &DXIL_WITH_VECTORS
            }
            arch if arch.starts_with("dxil") => &DXIL,
            arch if arch.starts_with("spirv") && triple.contains("-vulkan") => vulkan(),
            arch if arch == "spirv" || arch.starts_with("spirv1.") => vulkan(),
            arch if arch.starts_with("spirv") => &OPENCL,
            arch if arch.starts_with("spir") => &SPIR,
            "amdgcn" | "r600" => &AMDGPU,
            "nvptx" | "nvptx64" => &NVPTX,
            "x86_64" | "x86_64h" | "amd64" | "i386" | "i486" | "i586" | "i686" => &X86,
            _ if is_known => &CPU,
            _ => &UNKNOWN,
        }
    }
}
