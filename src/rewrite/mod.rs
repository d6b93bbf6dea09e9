//! The rewrites that passes share.

#![forbid(unsafe_code)]

pub mod address;
pub mod aggregates;
pub mod expressions;
pub mod formula;
pub mod integer;
pub mod layout;
pub mod memory;
pub mod operation;
pub mod repeats;
pub mod signatures;
pub mod vector;
