//! The passes. Each opens with what it does, what holds afterwards, and what it leaves alone.

#![forbid(unsafe_code)]

pub mod addressing;
pub mod aggregates;
pub mod buffers;
pub mod data_scalarization;
pub mod dxc;
pub mod dxil;
pub mod expand_mulh;
pub mod expand_operations;
pub mod flatten_arrays;
pub mod legalize_integers;
pub mod matrix_lowering;
pub mod prepare_shader;
pub mod repair_arguments;
pub mod scalarizer;
pub mod spirv;
mod verify;
