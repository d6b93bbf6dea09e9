//! Where pointers come from, how far they go, and what is done with them.

pub mod extents;
pub mod offset;
pub mod origins;
pub mod uses;
