//! Reads IR and changes nothing.

#![forbid(unsafe_code)]

pub mod boundaries;
pub mod extents;
pub mod lane_graph;
pub mod offsets;
pub mod origins;
pub mod quantifiers;
pub mod split_rules;
pub mod uses;
