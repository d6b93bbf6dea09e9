//! Initializers with their arrays of arrays made flat.
//!
//! A row of zeros costs LLVM nothing, while one flat array lists every element. So a long stretch of
//! zeros becomes a field of its own in a struct with the same layout, as clang itself writes it.

use super::shapes::Shapes;
use crate::ir::{Constant, Type, TypeKind, Value};

/// A stretch of this many equal elements is not listed.
const MIN_UNLISTED: u64 = 1 << 16;

/// Of the type that `shapes` gives, unless a stretch is not listed.
pub fn flatten(shapes: &mut Shapes, constant: Value) -> Value {
    let (old, new) = (constant.ty(), shapes.of(constant.ty()));
    if let Some(same) = (old == new).then_some(constant).or(Constant::uniform_like(constant, new)) {
        return same;
    }
    if old.kind() == TypeKind::Struct {
        let fields: Vec<Value> = members(constant).map(|field| flatten(shapes, field)).collect();
        let is_as_planned = fields.iter().map(|field| field.ty()).eq(new.parts());
        return if is_as_planned {
            Constant::composite(new, &fields)
        } else {
            structure(old, &fields)
        };
    }
    let mut runs = Vec::new();
    collect_runs(shapes, constant, new.element(), &mut runs);
    let is_listed =
        |&(element, count): &(Value, u64)| count < MIN_UNLISTED && element.ty() == new.element();
    let part = |runs: &[(Value, u64)]| {
        let (first, count) = runs[0];
        let uniform = Constant::uniform_like(first, first.ty().array(count));
        uniform.filter(|_| runs.len() == 1).unwrap_or_else(|| {
            let elements: Vec<Value> = runs
                .iter()
                .flat_map(|&(element, count)| (0..count).map(move |_| element))
                .collect();
            Constant::composite(first.ty().array(elements.len() as u64), &elements)
        })
    };
    let parts: Vec<Value> = runs.chunk_by(|a, b| is_listed(a) && is_listed(b)).map(part).collect();
    match parts[..] {
        [] => Constant::zero(new),
        [whole] => whole,
        _ => structure(old, &parts),
    }
}

fn members(constant: Value) -> impl Iterator<Item = Value> {
    (0..constant.ty().member_count())
        .map(move |index| constant.constant_member(index).expect("no expression is an aggregate"))
}

fn structure(model: Type, fields: &[Value]) -> Value {
    let types: Vec<Type> = fields.iter().map(|field| field.ty()).collect();
    Constant::composite(model.literal_struct(&types, model.is_packed_struct()), fields)
}

/// The elements under all levels of arrays, with how often each repeats if it is zero or undefined.
fn collect_runs(shapes: &mut Shapes, constant: Value, element: Type, runs: &mut Vec<(Value, u64)>) {
    match (Constant::uniform_like(constant, element), runs.last_mut()) {
        (Some(uniform), Some((last, count))) if *last == uniform => {
            *count += constant.ty().innermost_element().1
        }
        (Some(uniform), _) => runs.push((uniform, constant.ty().innermost_element().1)),
        _ if constant.ty().is_array() => {
            members(constant).for_each(|member| collect_runs(shapes, member, element, runs))
        }
        _ => runs.push((flatten(shapes, constant), 1)),
    }
}
