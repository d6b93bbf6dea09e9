//! The rewrites that passes share.

#![forbid(unsafe_code)]

pub mod addresses;
pub mod aggregates;
pub mod dynamic_index;
pub mod expand;
pub mod lanes;
pub mod logical;
pub mod masks;
pub mod memory;
pub mod offsets;
pub mod scalarize;
pub mod signatures;
pub mod storage;
