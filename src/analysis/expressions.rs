//! Constant expressions that compute on some kind of type.

use crate::ir::{Map, Type, Value, fold_bottom_up};

/// The operands of an expression, or the lanes of a vector that may hold one.
pub fn parts(constant: Value) -> Vec<Value> {
    if constant.is_expression() || (constant.is_compound_constant() && constant.ty().is_vector()) {
        constant.operands().collect()
    } else {
        Vec::new()
    }
}

/// Whether a constant is, or is built of, an expression that makes or uses a wanted type.
pub fn computes_on(
    constant: Value,
    is_wanted: impl Fn(Type) -> bool,
    known: &mut Map<Value, bool>,
) -> bool {
    fold_bottom_up(constant, known, parts, |constant, parts| {
        let has_wanted_type =
            || constant.operands().chain([constant]).map(Value::ty).any(&is_wanted);
        parts.contains(&true) || (constant.is_expression() && has_wanted_type())
    })
}

pub fn computes_on_vector(constant: Value, known: &mut Map<Value, bool>) -> bool {
    computes_on(constant, Type::is_vector, known)
}
