//! The matrix operations of DXC's high-level IR.

pub mod calls;
mod values;
mod views;

/// What is wrong with a call.
type Fault = String;
