//! `dxil-matrix-lowering`: turns HLSL's matrices into element accesses.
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

use crate::analysis::split_rules::SplitRules;
use crate::ir::intrinsics::Intrinsic;
use crate::ir::{Editor, Filter, Function, Inst, Outcome, Pass};
use crate::rewrite::vector::{expand, narrowing};

pub fn run(pass: &mut Pass, rules: SplitRules) {
    if pass.lacks(Filter::COMPOSITES) {
        return;
    }
    let is_matrix = |intrinsic| matches!(intrinsic, Some(Intrinsic::Matrix(_)));
    if pass.holds(|editor| editor.module.functions().any(|it| is_matrix(editor.intrinsic_of(it)))) {
        pass.rewrite_functions(
            |editor, function| {
                function.instructions(Filter::CALLS).any(|call| is_matrix(editor.intrinsic(call)))
            },
            |editor, function| lower_intrinsics(editor, function, &rules),
        );
    }
    narrowing::narrow_accesses(pass);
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
    Ok(())
}
