//! The passes that are for DXIL alone.

pub mod verify_scalar;
