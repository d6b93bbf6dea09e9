//! Constant expressions that compute on vectors.

use crate::ir::{Map, Value, fold_bottom_up};

/// The operands of an expression, or the lanes of a vector that may hold one.
pub fn parts(constant: Value) -> Vec<Value> {
    if constant.is_expression() || (constant.is_compound_constant() && constant.ty().is_vector()) {
        constant.operands().collect()
    } else {
        Vec::new()
    }
}

/// Whether a constant is, or is built of, an expression that makes or uses a vector.
pub fn computes_on_vector(constant: Value, known: &mut Map<Value, bool>) -> bool {
    fold_bottom_up(constant, known, parts, |constant, parts| {
        let is_vector = |value: Value| value.ty().is_vector();
        parts.contains(&true)
            || (constant.is_expression()
                && (is_vector(constant) || constant.operands().any(is_vector)))
    })
}
