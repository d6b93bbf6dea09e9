//! Gives a variable the type that its accesses can reach without a branch. No byte moves.
//!
//! An index that may run from one row into the next needs a flat array. One that may run from one
//! field into the next, or into padding, needs an array of plain cells, which are words as a rule.

use super::accesses;
use super::pieces::{Planner, is_plain_number};
use super::transfers;
use crate::analysis::pointer::objects::{Kind, Object};
use crate::analysis::pointer::route::Route;
use crate::analysis::pointer::uses::Transfer;
use crate::analysis::split_rules::SplitRules;
use crate::ir::{
    Access, AccessKind, Constant, Editor, Filter, Function, Map, Outcome, Type, Value,
    fold_bottom_up,
};
use crate::rewrite::layout::{self, Shapes, Style};

/// An initializer of more cells than this, unless they are all alike, is not worth listing.
const MAX_LISTED_CELLS: u64 = 1 << 22;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    #[default]
    AsItIs,
    Flat,
    Cells,
}

/// What the accesses to one variable ask for.
#[derive(Default)]
struct Needs {
    form: Form,
    /// The type of an atomic access, which no other cell could serve.
    atomic: Option<Type>,
    /// The size of its smallest store, if that is less than a word.
    smallest_store: Option<u64>,
    /// A pointer or a handle is stored in it, or it has atomics of two types.
    has_no_cells: bool,
    /// Variables that it is copied to or from without their padding.
    partners: Vec<Value>,
}

struct Survey<'e> {
    editor: &'e Editor,
    /// In the order of their first use.
    objects: Vec<Object>,
    needs: Map<Value, Needs>,
    leaves: Map<Type, Leaves>,
}

/// What the scalars of a type are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Leaves {
    Legal,
    /// Some are integers that the target lacks.
    Illegal,
    /// Some are pointers or handles.
    NotNumbers,
}

pub fn retype(editor: &Editor, index_bits: u32) -> Outcome {
    let mut survey =
        Survey { editor, objects: Vec::new(), needs: Map::default(), leaves: Map::default() };
    editor.module.definitions().into_iter().for_each(|function| survey.read(function, index_bits));
    survey.spread_to_partners();
    let mut shapes = Shapes::new(editor, Style::Flat, SplitRules::default());
    for object in std::mem::take(&mut survey.objects) {
        let new = match survey.needs[&object.base].form {
            Form::AsItIs => None,
            Form::Flat if shapes.changes(object.ty) => {
                Some(layout::retyped(&mut shapes, Style::Flat, object.base)?)
            }
            Form::Flat => None,
            Form::Cells => survey.as_cells(object),
        };
        new.inspect(|&new| editor.supersede(object.base, new));
    }
    Ok(())
}

impl Survey<'_> {
    fn leaves(&mut self, ty: Type) -> Leaves {
        let target = self.editor.target;
        fold_bottom_up(ty, &mut self.leaves, Type::parts, |ty, parts| {
            match ty.scalar().integer_bits() {
                _ if ty.is_aggregate() => parts.iter().copied().max().unwrap_or(Leaves::Legal),
                Some(1) if !ty.is_vector() => Leaves::Legal,
                Some(bits) if target.integers.is_some_and(|widths| !widths.contains(&bits)) => {
                    Leaves::Illegal
                }
                Some(_) => Leaves::Legal,
                None if ty.scalar().is_float() => Leaves::Legal,
                None => Leaves::NotNumbers,
            }
        })
    }

    fn needs(&mut self, object: Object) -> &mut Needs {
        if !self.needs.contains_key(&object.base) {
            let leaves = self.leaves(object.ty);
            let form = if leaves == Leaves::Illegal { Form::Cells } else { Form::AsItIs };
            self.needs.insert(
                object.base,
                Needs { form, has_no_cells: leaves == Leaves::NotNumbers, ..Needs::default() },
            );
            self.objects.push(object);
        }
        self.needs.get_mut(&object.base).expect("it was just added")
    }

    fn read(&mut self, function: Function, index_bits: u32) {
        let mut planner = Planner::new(self.editor, index_bits);
        for inst in self.editor.instructions_in_order(function, Filter::ACCESSES | Filter::CALLS) {
            if let Some(access) = inst.as_access() {
                self.read_access(&mut planner, access);
            } else if let Some(transfer) = Transfer::of(self.editor, inst) {
                let sides = transfers::variables(&mut planner, transfer);
                let bases: Vec<Value> = sides.iter().map(|side| side.base).collect();
                sides.into_iter().for_each(|side| self.needs(side).partners.extend(&bases));
            }
        }
        planner.into_offsets().finish(&[]);
    }

    fn read_access(&mut self, planner: &mut Planner, access: Access) {
        let Some(site) = planner.site_of(access).filter(|site| site.object.kind == Kind::Variable)
        else {
            return;
        };
        let (editor, ty) = (self.editor, access.ty());
        let form_for = |(piece, route): (Option<u64>, &Route)| match route.only_end() {
            None if route.ends().is_empty() => Form::AsItIs,
            None => Form::Cells,
            // Writing a part of a scalar would race with a thread that writes another part.
            Some(end)
                if access.kind == AccessKind::Store
                    && site.object.is_shared(editor)
                    && piece.is_some_and(|size| size < editor.layout.size(end.ty)) =>
            {
                Form::Cells
            }
            Some(_) if matches!(route, Route::Divide { .. }) => Form::Flat,
            Some(_) => Form::AsItIs,
        };
        let form = accesses::plan(planner, &site, access)
            .map_or(Some(Form::Cells), |plan| plan.routes().into_iter().map(form_for).max());
        let is_numbers = self.leaves(ty) != Leaves::NotNumbers;
        let needs = self.needs(site.object);
        needs.form = needs.form.max(form.unwrap_or_default());
        needs.has_no_cells |= !is_numbers;
        if !access.is_simple()
            && is_plain_number(editor, ty)
            && (access.is_atomic() || needs.atomic.is_none())
        {
            needs.has_no_cells |= *needs.atomic.get_or_insert(ty) != ty;
        } else if access.kind == AccessKind::Store && is_numbers {
            let bytes = editor.layout.store_size(ty.scalar())
                | site.offset.unit()
                | site.offset.constant as u64;
            let size = 1 << bytes.trailing_zeros().min(2);
            needs.smallest_store = Some(needs.smallest_store.map_or(size, |other| other.min(size)));
        }
    }

    /// Once a variable is an array of cells, its former padding can hold data. Whatever it is copied to
    /// or from must then be cells too, or the copy would lose that data.
    fn spread_to_partners(&mut self) {
        let bases = self.objects.iter().map(|object| object.base);
        let mut pending: Vec<Value> =
            bases.filter(|base| self.needs[base].form == Form::Cells).collect();
        while let Some(base) = pending.pop() {
            for partner in self
                .needs
                .get_mut(&base)
                .map(|needs| std::mem::take(&mut needs.partners))
                .unwrap_or_default()
            {
                let needs = self.needs.get_mut(&partner).expect("a partner was surveyed");
                if std::mem::replace(&mut needs.form, Form::Cells) != Form::Cells {
                    pending.push(partner);
                }
            }
        }
    }

    fn as_cells(&self, object: Object) -> Option<Value> {
        let (editor, layout, needs) = (self.editor, self.editor.layout, &self.needs[&object.base]);
        let narrow =
            needs.smallest_store.filter(|_| object.is_shared(editor)).map(|bytes| 8 * bytes as u32);
        let cell = needs.atomic.unwrap_or_else(|| {
            editor.module.int(narrow.filter(|&bits| editor.target.has_integer(bits)).unwrap_or(32))
        });
        let (size, stride) = (layout.size(object.ty), layout.size(cell));
        let ty = cell.array(size.div_ceil(stride));
        // Only a definition can grow to a whole number of cells.
        let is_declared =
            object.base.is_global() && object.base.is_declaration() && object.is_open(editor);
        if needs.has_no_cells || ty == object.ty || (is_declared && !size.is_multiple_of(stride)) {
            return None;
        }
        let initializer = object.base.as_variable().and_then(|variable| variable.initializer());
        let initializer = match initializer {
            None => None,
            Some(old) => Some(Constant::uniform_like(old, ty).or_else(|| {
                let cells =
                    (0..ty.member_count()).map(|at| layout.read_constant(old, at * stride, cell));
                let cells: Vec<Value> = (ty.member_count() <= MAX_LISTED_CELLS)
                    .then(|| cells.collect::<Option<_>>())??;
                Some(Constant::composite(ty, &cells))
            })?),
        };
        let new = editor.clone_storage(object.base, ty);
        new.set_alignment(new.alignment().max(stride));
        Some(new.holding(initializer))
    }
}
