//! The part of `spirv-fit-environment` that declares and decorates a shader's inputs.

use std::ffi::CStr;

use crate::ir::{Constant, Editor, Function, Global, Opcode, Value};

pub const INPUTS: u32 = 7;
pub const OUTPUTS: u32 = 8;

const DECORATIONS: &CStr = c"spirv.Decorations";
// SPIR-V's numbers for two decorations and two built-in variables.
const BUILT_IN: i64 = 11;
const FLAT: i64 = 14;
const SUBGROUP_SIZE: i64 = 36;
const SUBGROUP_LOCAL_INVOCATION_ID: i64 = 41;

pub fn fit(editor: &Editor) {
    let stages =
        Vec::from_iter(editor.module.functions().filter_map(|it| it.attribute("hlsl.shader")));
    let is_pixel_shader = !stages.is_empty() && stages.iter().all(|stage| stage == "pixel");
    // The back end lacks the first, and would not make the second flat.
    read_variable(editor, "llvm.spv.wave.get.lane.count", "lane.count", SUBGROUP_SIZE);
    if is_pixel_shader {
        read_variable(
            editor,
            "__hlsl_wave_get_lane_index",
            "lane.index",
            SUBGROUP_LOCAL_INVOCATION_ID,
        );
        editor.module.variables().for_each(|variable| stop_interpolation(editor, variable));
    }
}

/// Has each call of `query` read a built-in variable.
fn read_variable(editor: &Editor, query: &str, name: &str, built_in: i64) {
    let word = editor.module.int(32);
    let mut calls = editor.module.function(query).map(Function::calls).unwrap_or_default();
    calls.retain(|call| call.opcode() == Opcode::Call && call.ty() == word);
    if !calls.is_empty() {
        let input = editor.module.declare_input(word, INPUTS, name);
        editor.set_attachment(input, DECORATIONS, &[decoration(editor, &[BUILT_IN, built_in])]);
        for call in calls {
            editor.replace(call, *editor.before(call).load(call.ty(), *input, 4));
        }
    }
}

/// Vulkan cannot interpolate integers and doubles, and wants that said.
fn stop_interpolation(editor: &Editor, variable: Global) {
    let lane = variable.stored_type().innermost_element().0.scalar();
    if variable.ty().address_space() == INPUTS
        && (lane.is_integer() || lane.float_bits() == Some(64))
    {
        let operands = |node: Value| node.metadata_operands().into_iter().flatten().collect();
        let mut decorations: Vec<Vec<Value>> =
            variable.attachment(DECORATIONS).into_iter().flatten().map(operands).collect();
        let flat = decoration(editor, &[FLAT]);
        if !decorations.contains(&flat) {
            decorations.push(flat);
            editor.set_attachment(variable, DECORATIONS, &decorations);
        }
    }
}

fn decoration(editor: &Editor, numbers: &[i64]) -> Vec<Value> {
    numbers.iter().map(|&number| Constant::int(editor.module.int(32), number)).collect()
}
