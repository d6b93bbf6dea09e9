//! The passes that are for DXIL alone.

pub mod remove_poison;
pub mod verify;
pub mod verify_scalar;
