//! Splitting vectors into lanes.

pub mod dynamic_index;
pub mod expand;
pub mod lanes;
pub mod narrowing;
pub mod scalarize;
