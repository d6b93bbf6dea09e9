//! What a module's triple says about vectors and address spaces.

use super::{Module, TypeFacts};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Dxil,
    /// SPIR-V for shaders, with logical addressing.
    Vulkan,
    /// SPIR, and SPIR-V for kernels.
    OpenCl,
    AmdGpu,
    Nvptx,
    Cpu,
}

/// What an address space is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    /// May point at any of the others.
    Generic,
    Private,
    Workgroup,
    Global,
    Constant,
    /// Laid out by the graphics API: constant buffers, resources, inputs and outputs.
    Interface,
}

impl Target {
    pub fn of(module: Module) -> Self {
        let triple = module.triple();
        match triple.split('-').next().unwrap_or_default() {
            arch if arch.starts_with("dxil") => Self::Dxil,
            arch if arch.starts_with("spirv") && triple.contains("-vulkan") => Self::Vulkan,
            arch if arch == "spirv" || arch.starts_with("spirv1.") => Self::Vulkan,
            arch if arch.starts_with("spir") => Self::OpenCl,
            "amdgcn" | "r600" => Self::AmdGpu,
            "nvptx" | "nvptx64" => Self::Nvptx,
            _ => Self::Cpu,
        }
    }

    pub fn is_spirv(self) -> bool {
        matches!(self, Self::Vulkan | Self::OpenCl)
    }

    /// Whether integers have 8, 16, 32 or 64 bits, and nothing widens or splits the others.
    pub fn has_few_integer_widths(self) -> bool {
        self == Self::Dxil || self.is_spirv()
    }

    /// Whether an address must be a typed path from a variable, rather than a number.
    pub fn has_logical_addressing(self) -> bool {
        matches!(self, Self::Dxil | Self::Vulkan)
    }

    /// The vector widths that a SPIR-V environment has, as in [`TypeFacts::widths`].
    pub fn spirv_widths(self) -> u32 {
        let widths: &[usize] = if self == Self::Vulkan { &[2, 3, 4] } else { &[2, 3, 4, 8, 16] };
        widths.iter().map(|&lanes| TypeFacts::width_bit(lanes)).sum()
    }

    pub fn has_spirv_width(self, lanes: usize) -> bool {
        self.is_spirv() && self.spirv_widths() & TypeFacts::width_bit(lanes) != 0
    }

    pub fn space(self, number: u32) -> Space {
        use Target::*;
        match (self, number) {
            (Dxil, 2) | (Vulkan, 7 | 8 | 11 | 12 | 13) => Space::Interface,
            (_, 3) => Space::Workgroup,
            (Dxil | Vulkan | OpenCl, 0) | (Vulkan, 10) | (AmdGpu | Nvptx, 5) => Space::Private,
            (AmdGpu | Nvptx, 4) | (AmdGpu, 6) | (Vulkan | OpenCl | Cpu, 2) => Space::Constant,
            (_, 1) => Space::Global,
            _ => Space::Generic,
        }
    }
}
