//! Decodes a call of `dx.hl.<group>.<operation>.<signature>`, whose first argument is an opcode.

use super::call::{Call, Kind, Lowered};
use super::conversions::Cast;
use super::lane_wise::{Function, TwoResults};
use super::matrices::matrix_size;
use super::tessellation::Patch;
use super::threads::Results;
use super::{Fault, KNOWN_RELEASES, opcodes};
use crate::ir::intrinsics::{Geometry, Quantifier};
use crate::ir::{Inst, Type, Value};

pub const PREFIX: &str = "dx.hl.";

#[derive(Clone, Copy)]
pub enum Operation {
    /// `m[i]`, with one index for each column.
    Row,
    /// `m._11_22`, with a constant vector of indices.
    Swizzle,
    Load,
    Store,
    Init,
    Cast(Cast),
    /// Each element of the result comes from the same element of each operand.
    LaneWise(Kind, Function),
    /// The same with one operand and two results, of which one or both are `out` parameters.
    TwoResults(Kind, TwoResults),
    Select,
    Geometry(Geometry),
    /// `all` or `any`.
    Test(Quantifier),
    /// Every form of `mul`.
    Product,
    Transpose,
    Determinant,
    /// On vectors of fixed sizes, whose lanes each have their own meaning.
    WholeVectors(fn(Call) -> Lowered),
    Tessellation(Patch),
    /// Needs other threads or the rasterizer, but treats each lane of its first operand by itself.
    EachLane(Results),
    /// Works on a resource, or on the state of the stage that the shader runs in.
    Interface,
}

/// Why a call cannot be lowered.
pub enum Undecodable {
    /// An opcode that a later DXC may have added.
    Unknown(String),
    Malformed(Fault),
}

impl Undecodable {
    pub fn message(self, callee: &str) -> String {
        match self {
            Self::Unknown(what) => {
                format!("unknown {what} in a call of \"{callee}\": {KNOWN_RELEASES}")
            }
            Self::Malformed(fault) => format!("malformed call of \"{callee}\": {fault}"),
        }
    }
}

/// What an instruction does, if it is a call of DXC's that cannot stay.
pub fn to_lower(
    call: Inst,
    is_in_resource: &mut dyn FnMut(Value) -> bool,
) -> Option<Result<Operation, Undecodable>> {
    let callee = call.callee().filter(|callee| callee.name_starts_with(PREFIX))?;
    let mut touches_resource =
        || call.arguments().any(|argument| argument.ty().is_pointer() && is_in_resource(argument));
    match decode(&callee.name()[PREFIX.len()..], call) {
        Ok(operation) if stays(operation, call) || touches_resource() => None,
        decoded => Some(decoded),
    }
}

fn stays(operation: Operation, call: Inst) -> bool {
    let has_lanes = |ty: Type| ty.is_vector() || matrix_size(ty).is_some();
    match operation {
        Operation::Interface => true,
        Operation::EachLane(_) => {
            !call.arguments().nth(1).is_some_and(|first| has_lanes(first.ty()))
        }
        // It can choose between samplers too.
        Operation::Select => !has_lanes(call.ty()) && !Kind::Any.includes(call.ty()),
        _ => false,
    }
}

fn decode(name: &str, call: Inst) -> Result<Operation, Undecodable> {
    let mut words = name.split('.');
    let (group, spelled) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let opcode = (call.arguments().next().and_then(Value::as_unsigned))
        .ok_or_else(|| Undecodable::Malformed("its opcode is not a constant".into()))?;
    let operation = opcodes::look_up(group, opcode, call.argument_count() - 1)
        .ok_or_else(|| Undecodable::Unknown(format!("opcode {opcode} of {group}")))?;
    match opcodes::spelled_as(group, spelled) {
        Some(named) if named != opcode => Err(Undecodable::Malformed(format!(
            "its opcode is {opcode}, but that of {spelled} is {named}"
        ))),
        _ => Ok(operation),
    }
}
