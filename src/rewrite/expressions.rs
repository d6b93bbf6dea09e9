//! Turns constant expressions into instructions, so that they can be rewritten as those are.

use crate::analysis::expressions::{computes_on, parts};
use crate::ir::{Block, Builder, Editor, Filter, Inst, Map, Opcode, Type, Value, fold_bottom_up};

/// Does so for the operands of `instructions` that compute on a wanted type.
pub fn unfold(editor: &Editor, instructions: &[Inst], is_wanted: impl Fn(Type) -> bool) {
    let mut known = Map::default();

    for &inst in instructions
        .iter()
        .filter(|inst| inst.matches(Filter::EXPRESSIONS) && inst.opcode() != Opcode::LandingPad)
    {
        // A phi must get the same value from a block that leads to it twice.
        let mut built: Map<Block, Map<Value, Value>> = Map::default();
        for (index, operand) in inst.operands().enumerate() {
            if operand.is_compound_constant() && computes_on(operand, &is_wanted, &mut known) {
                let place = inst.place_of_use(index);
                let computed = compute(
                    &editor.before(place),
                    operand,
                    &known,
                    built.entry(place.block()).or_default(),
                );
                editor.set_operand(*inst, index, computed);
            }
        }
    }
}

fn compute(
    builder: &Builder,
    constant: Value,
    needed: &Map<Value, bool>,
    built: &mut Map<Value, Value>,
) -> Value {
    let parts_to_build = |constant| if needed[&constant] { parts(constant) } else { Vec::new() };
    fold_bottom_up(constant, built, parts_to_build, |constant, parts| {
        if !needed[&constant] {
            return constant;
        }
        if !constant.is_expression() {
            return builder.vector(parts);
        }
        let inst = builder.expression(constant);
        parts.iter().enumerate().for_each(|(index, &part)| inst.redirect_operand(index, part));
        *inst
    })
}
