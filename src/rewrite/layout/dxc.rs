//! Restores the layout that DXC meant.
//!
//! DXC packs vectors at the alignment of a lane and holds a matrix as one flat sequence, with bools
//! as `i32`. Stock LLVM gives the same types other sizes, while the lengths of copies in the module
//! are DXC's. As arrays, the types have DXC's sizes again. Every pass that looks at bytes starts here.

use super::{Shapes, Style, Survey};
use crate::analysis::boundaries;
use crate::analysis::pointer::origins::Origins;
use crate::analysis::split_rules::SplitRules;
use crate::ir::{
    Access, AccessKind, Attachments, Builder, Compare, Constant, Editor, Filter, Function,
    InBounds, Inst, Opcode, Outcome, Pass, Type, Value,
};
use crate::rewrite::aggregates::{self, Scope};
use crate::rewrite::memory::{Place, split_vector_access};

/// What memory holds for an element of a matrix.
pub fn cell_type(editor: &Editor, element: Type) -> Type {
    if element.is_bool() { editor.module.int(32) } else { element }
}

/// A matrix in memory.
#[derive(Clone, Copy)]
pub struct Cells {
    pub pointer: Value,
    pub element: Type,
    /// The instruction whose metadata the accesses take.
    pub model: Inst,
}

impl Cells {
    pub fn at(self, builder: &Builder, position: Value) -> Place {
        let cell = cell_type(builder.editor, self.element);
        let pointer = if position.is_zero() {
            self.pointer
        } else {
            builder.gep(cell, self.pointer, &[position], InBounds::Yes)
        };
        Place {
            pointer,
            alignment: builder.editor.layout.alignment(cell),
            model: self.model,
            attachments: Attachments::Scopes,
        }
    }

    pub fn load(self, builder: &Builder, position: Value) -> Value {
        let cell =
            self.at(builder, position).load(builder, cell_type(builder.editor, self.element));
        if self.element.is_bool() { builder.compare_const(Compare::NE, cell, 0) } else { cell }
    }

    pub fn store(self, builder: &Builder, position: Value, element: Value) {
        self.at(builder, position).store(
            builder,
            builder.cast(Opcode::ZExt, element, cell_type(builder.editor, element.ty())),
        );
    }

    pub fn load_all(self, builder: &Builder, count: usize) -> Vec<Value> {
        (0..count as i64).map(|position| self.load(builder, builder.i32(position))).collect()
    }

    pub fn store_all(self, builder: &Builder, elements: &[Value]) {
        (0..)
            .zip(elements)
            .for_each(|(position, &element)| self.store(builder, builder.i32(position), element));
    }
}

pub fn element_type(matrix: Type) -> Type {
    matrix.member(0).element().element()
}

pub fn matrix_value(builder: &Builder, matrix: Type, elements: &[Value]) -> Value {
    let rows = (0..).zip(elements.chunks(matrix.member(0).element().member_count() as usize));
    rows.fold(Constant::poison(matrix), |whole, (row, lanes)| {
        builder.insert_member(whole, builder.vector(lanes), &[0, row])
    })
}

pub fn matrix_elements(builder: &Builder, matrix: Value) -> Vec<Value> {
    (0..matrix.ty().member(0).member_count() as u32)
        .flat_map(|row| builder.lanes(builder.extract_member(matrix, &[0, row])))
        .collect()
}

pub fn restore_layout(pass: &mut Pass) {
    if !pass.holds(Editor::is_from_dxc) {
        return;
    }
    aggregates::split(pass, Scope::DownToMatrices);
    pass.edit(restore_types);
}

fn restore_types(editor: &Editor) -> Outcome {
    let mut shapes = Shapes::new(editor, Style::Dxc, SplitRules::default());
    editor.module.definitions().into_iter().for_each(|function| restore_accesses(editor, function));
    Survey::of(&shapes)?.retype(&mut shapes)?;
    for function in editor.module.functions() {
        for site in function.instructions(Filter::CALLS).map(|call| *call).chain([*function]) {
            editor.retype_pointees(site, |ty| {
                if shapes.check(ty, site).unwrap_or(false) { shapes.of(ty) } else { ty }
            });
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
        if let Some((rows, columns)) = ty.dxc_matrix_shape() {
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
