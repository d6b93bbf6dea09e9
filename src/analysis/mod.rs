//! Reads IR and changes nothing.

#![forbid(unsafe_code)]

pub mod boundaries;
pub mod calls;
pub mod expressions;
pub mod flow;
pub mod hlsl_packing;
pub mod lane_graph;
pub mod legality;
pub mod opencl;
pub mod pointer;
pub mod quantifiers;
pub mod split_rules;
