//! The passes. Each opens with what it does, what holds afterwards, and what it leaves alone.

#![forbid(unsafe_code)]

pub mod aggregates;
pub mod buffers;
pub mod data_scalarization;
pub mod expand_mulh;
pub mod flatten_arrays;
pub mod matrix;
pub mod opall;
pub mod scalarizer;
pub mod spirv_legalization;
pub mod verify_scalar;
