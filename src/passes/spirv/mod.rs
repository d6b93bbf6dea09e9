//! The passes that are for SPIR-V alone.

pub mod break_patterns;
pub mod buffer_layouts;
pub mod builtins;
pub mod environment;
pub mod guard;
mod inputs;
pub mod opall;
pub mod split;
pub mod structurize;
pub mod texels;
pub mod transfers;
pub mod verify;

use crate::ir::{Pass, Reason};

const NOT_SPIRV: Reason = Reason { name: "NotSpirv", text: "the target is not SPIR or SPIR-V" };

/// Whether the target is SPIR or SPIR-V. Says so in a remark if not.
fn check_target(pass: &mut Pass) -> bool {
    let is_spirv = pass.target().spirv.is_some();
    if !is_spirv {
        pass.remark_on_module("nothing is changed", NOT_SPIRV);
    }
    is_spirv
}
