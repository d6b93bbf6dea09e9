//! Widening and splitting integers.

pub mod masks;
