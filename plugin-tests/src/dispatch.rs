//! What a compute shader or a kernel is run with.

use serde::{Deserialize, Serialize};

/// Memory that the application supplies.
///
/// Its place in [`Dispatch::buffers`] is its binding in set 0, its register, or its place among a
/// kernel's arguments.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Buffer {
    Storage(Vec<u32>),
    /// A constant buffer; in OpenCL, a `constant` pointer.
    Uniform(Vec<u32>),
    /// Only Vulkan has these. They need no binding, so the number of their place stays unused.
    PushConstants(Vec<u32>),
    /// Only Vulkan has these: a typed buffer that can be written, with the number of its `VkFormat`.
    Texels(i32, Vec<u32>),
    /// Only OpenCL has these. It is one row of texels, each of four words.
    Image(Vec<u32>),
}

impl Buffer {
    pub fn words(&self) -> &[u32] {
        let (Self::Storage(words)
        | Self::Uniform(words)
        | Self::PushConstants(words)
        | Self::Texels(_, words)
        | Self::Image(words)) = self;
        words
    }
}

/// One run, along the x axis, of a shader's `main` or of the kernel `entry`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dispatch {
    pub buffers: Vec<Buffer>,
    pub groups: u32,
    /// The size of a group. A shader's `numthreads` must say the same.
    pub threads: u32,
}

/// The words of each of [`Dispatch::buffers`] after the run.
pub type Contents = Vec<Vec<u32>>;
