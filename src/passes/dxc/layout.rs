//! Restores the layout that DXC meant.
//!
//! DXC packs vectors at the alignment of a lane and holds a matrix as one flat sequence, with bools
//! as `i32`. Stock LLVM gives the same types other sizes, while the lengths of copies in the module
//! are DXC's. As arrays, the types have DXC's sizes again.

use super::dialect::TRIPLE;
use super::matrices::{Cells, element_type, matrix_elements, matrix_size, matrix_value};
use crate::analysis::boundaries;
use crate::analysis::pointer::origins::Origins;
use crate::analysis::split_rules::SplitRules;
use crate::ir::{Access, AccessKind, Editor, Filter, Function, InBounds, Inst, Outcome, Pass};
use crate::rewrite::aggregates::{self, Scope};
use crate::rewrite::layout::{Shapes, Style, Survey};
use crate::rewrite::memory::{Place, split_vector_access};

pub fn restore(pass: &mut Pass) {
    pass.edit(pack_vectors);
    aggregates::split(pass, Scope::DownToMatrices);
    pass.rewrite(restore_types);
}

/// Resources keep their types, so theirs must have DXC's sizes as they are: a copy of a struct that
/// holds a texture would otherwise stop short of the members after it.
fn pack_vectors(editor: &Editor) {
    const AT_LANE_ALIGNMENT: &str = "v48:16-v64:32-v96:32-v128:32-v192:64-v256:64";
    let layout = editor.module.layout_text();
    if editor.module.triple() == TRIPLE && !layout.is_empty() && !layout.contains("-v") {
        editor.module.set_layout_text(&format!("{layout}-{AT_LANE_ALIGNMENT}"));
        editor.mark_changed();
    }
}

fn restore_types(editor: &Editor) -> Outcome {
    let mut shapes = Shapes::new(editor, Style::Dense, SplitRules::default());
    editor.module.definitions().into_iter().for_each(|function| restore_accesses(editor, function));
    Survey::of(&shapes)?.retype(&mut shapes)?;
    for function in editor.module.functions() {
        for site in function.instructions(Filter::CALLS).map(|call| *call).chain([*function]) {
            shapes.retype_pointees(site);
        }
    }
    Ok(())
}

/// Plain loads and stores of matrices and vectors, whose layout or alignment LLVM would misread.
fn restore_accesses(editor: &Editor, function: Function) {
    let (layout, mut origins) = (editor.layout, Origins::new(editor));
    let accesses: Vec<Access> = function
        .instructions(Filter::VECTORS | Filter::AGGREGATES)
        .filter_map(Inst::as_access)
        .collect();
    for access in
        accesses.into_iter().filter(|&access| boundaries::of_access(access, &mut origins).is_none())
    {
        let (ty, pointer, model) = (access.ty(), access.pointer(), access.inst);
        if let Some((rows, columns)) = matrix_size(ty) {
            let (builder, cells) =
                (&editor.before(model), Cells { pointer, element: element_type(ty), model });
            if access.kind == AccessKind::Load {
                editor.replace(
                    model,
                    matrix_value(builder, ty, &cells.load_all(builder, rows * columns)),
                );
            } else {
                cells.store_all(builder, &matrix_elements(builder, access.stored()));
                editor.erase(model);
            }
        } else if ty.is_vector() && !layout.has_array_lanes(ty) {
            let (builder, alignment) = (&editor.before(model), layout.alignment(ty.element()));
            let lane = |lane| {
                builder.gep(ty.element(), pointer, &[builder.i32(lane as i64)], InBounds::Yes)
            };
            split_vector_access(builder, access, |at| {
                Some(Place { pointer: lane(at), alignment, ..Place::of(builder, access) })
            });
        } else if ty.is_vector() && access.alignment() > layout.alignment(ty.element()) {
            editor.mark_changed();
            model.set_alignment(layout.alignment(ty.element()));
        }
    }
}
