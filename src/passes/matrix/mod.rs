//! `dxil-matrix-lowering`: turns HLSL's matrices, from DXC and from clang, into element accesses.
//!
//! ```llvm
//! %m = load <16 x float>, ptr addrspace(3) @m
//! %n = insertelement <16 x float> %m, float %x, i32 %i
//! store <16 x float> %n, ptr addrspace(3) @m
//! ; becomes
//! %p = getelementptr inbounds float, ptr addrspace(3) @m, i32 %i.clamped
//! store float %x, ptr addrspace(3) %p
//! ```
//!
//! Afterwards no matrix subscript, matrix variable or `llvm.matrix.*` call is left. Subscripts and
//! accesses into resources and constant buffers stay as they are.

mod dxc_calls;
mod dxc_values;
mod dxc_views;
mod narrowing;

use crate::analysis::split_rules::SplitRules;
use crate::ir::intrinsics::Intrinsic;
use crate::ir::{Editor, Filter, Function, Inst, Outcome};
use crate::rewrite::expand;
use crate::rewrite::storage::dxc;

pub fn run(editor: &Editor, rules: SplitRules) -> Outcome {
    dxc::restore_layout(editor)?;
    let has_intrinsics =
        editor.module.functions().any(|function| function.name().starts_with("llvm.matrix."));
    for function in editor.module.definitions() {
        if editor.is_from_dxc() {
            dxc_calls::lower(editor, function);
        }
        if has_intrinsics {
            lower_intrinsics(editor, function, &rules)?;
        }
        narrowing::narrow_accesses(editor, function);
    }
    Ok(())
}

fn lower_intrinsics(editor: &Editor, function: Function, rules: &SplitRules) -> Outcome {
    let as_matrix = |call: Inst| match editor.intrinsic(call) {
        Some(Intrinsic::Matrix(matrix)) => Some((call, matrix)),
        _ => None,
    };
    for (call, matrix) in
        editor.instructions_in_order(function, Filter::CALLS).into_iter().filter_map(as_matrix)
    {
        rules.piece_of(editor.layout, call)?;
        let builder = editor.before(call).with_math_flags_of(call);
        expand::matrix::expand(&builder, call, matrix).replace(&builder, call);
    }
    editor.sweep();
    Ok(())
}
