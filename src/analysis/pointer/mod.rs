//! Where pointers come from, how far they go, and what is done with them.

pub mod extents;
pub mod leftovers;
pub mod objects;
pub mod offset;
pub mod origins;
pub mod route;
#[cfg(test)]
mod route_tests;
pub mod uses;
