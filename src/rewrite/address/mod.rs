//! Building addresses: arithmetic on offsets, and the typed paths that DXIL and Vulkan need.

pub mod accesses;
pub mod arithmetic;
pub mod cells;
pub mod choices;
mod copy_parts;
mod merges;
pub mod padding;
mod parameters;
mod paths;
mod pieces;
pub mod root_offsets;
pub mod slots;
pub mod transfers;
pub mod typed_geps;
