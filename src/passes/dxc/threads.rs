//! Derivatives, wave and quad operations, and the like. No instruction can stand in for these, so
//! they stay calls of DXC's, one for each lane. The calls stand where the whole one stood, and so
//! have the same threads taking part.

use super::call::{Call, Lowered, Shape, undefined_for};
use super::callee_name;
use crate::ir::intrinsics::Combine;
use crate::ir::{Function, Opcode, Type, Value};
use crate::rewrite::vector::expand::{Expansion, fold};

/// What the calls for the lanes return.
#[derive(Clone, Copy)]
pub enum Results {
    Lanes,
    /// The threads that agree on that lane. Those in every mask agree on the whole.
    Masks,
    None,
}

/// Only the first operand is split. Another one picks threads or a sample, for all lanes alike.
pub fn each_lane(call: Call, results: Results) -> Lowered {
    let (inst, builder) = (call.inst(), call.builder());
    let mut operands: Vec<Value> = inst.operands().collect();
    Shape::of(operands[1].ty())?;
    let lanes = call.elements(operands[1]);
    let result = match results {
        Results::Lanes => Shape::of(inst.ty())?.element,
        Results::Masks if !inst.ty().scalar().is_integer() => return Err(undefined_for(inst.ty())),
        Results::Masks | Results::None => inst.ty(),
    };
    *operands.last_mut().expect("a call has a callee") = *overload(call, result, lanes[0].ty());
    let mut call_on = |lane| {
        operands[1] = lane;
        builder.like(inst, result, &operands)
    };
    let calls: Vec<Value> = lanes.into_iter().map(&mut call_on).collect();
    Ok(match results {
        Results::Lanes => Expansion::Lanes(calls),
        Results::Masks => Expansion::Value(fold(builder, Combine::Binary(Opcode::And), calls)),
        Results::None => Expansion::Nothing,
    })
}

/// The function that DXC declares for the same operation on a scalar.
fn overload(call: Call, result: Type, lane: Type) -> Function {
    let mut parameters: Vec<Type> = call.inst().arguments().map(Value::ty).collect();
    parameters[1] = lane;
    let spelled: Vec<String> = parameters.iter().map(Type::to_string).collect();
    // In `dx.hl.op.wave.<2 x float> (i32, <2 x float>)`, the fourth word stands for the attributes.
    let name = callee_name(call.inst());
    let stem: Vec<&str> = name.split('.').take(4).collect();
    let name = format!("{}.{result} ({})", stem.join("."), spelled.join(", "));
    let model = call.inst().callee().expect("it was decoded by its callee");
    call.builder().editor.declare_like(model, &name, result.function(&parameters))
}
