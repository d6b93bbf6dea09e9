//! Removes the byte arrays with which clang pads a struct, on a target that has no `i8`.

use crate::analysis::pointer::origins::is_interface;
use crate::analysis::pointer::uses::Use;
use crate::ir::{
    Constant, Editor, Filter, Function, Inst, Map, Type, TypeKind, Value, fold_bottom_up,
};

/// Writes them as words. The struct's other fields can then keep their types, and no byte moves.
pub fn widen(editor: &Editor) {
    let is_ours =
        |it: &Value| !it.is_global() || (!it.is_declaration() && !is_interface(editor, *it));
    let objects: Vec<Value> = editor.module.objects().filter(is_ours).collect();
    let mut types = Map::default();
    for object in objects {
        let (old, facts) = (object.stored_type(), editor.facts(object.stored_type()));
        if !facts.has_odd_integer || facts.has_unsized || facts.has_scalable || facts.is_too_deep()
        {
            continue;
        }
        let ty =
            fold_bottom_up(old, &mut types, Type::parts, |ty, parts| widened(editor, ty, parts));
        let initializer = object.as_variable().and_then(|variable| variable.initializer());
        let initializer = initializer.map(|old| Constant::uniform_like(old, ty));
        if ty != old && initializer != Some(None) {
            editor
                .supersede(object, editor.clone_storage(object, ty).holding(initializer.flatten()));
        }
    }
}

/// The optimizer gives padding that is copied a variable of its own. Once the copy has left the
/// padding out, only its lifetime is left.
pub fn erase_leftovers(editor: &Editor, function: Function) {
    let is_leftover = |alloca: &Inst| {
        editor.facts(alloca.allocated_type()).has_odd_integer
            && alloca.is_used()
            && alloca
                .users()
                .all(|user| matches!(Use::of(editor, **alloca, user), Use::Lifetime(_)))
    };
    for alloca in function.instructions(Filter::ALLOCAS).filter(is_leftover).collect::<Vec<_>>() {
        alloca.users().filter_map(Value::as_inst).for_each(|marker| editor.erase(marker));
    }
}

fn widened(editor: &Editor, ty: Type, parts: &[Type]) -> Type {
    let (layout, byte) = (editor.layout, editor.module.int(8));
    if ty.kind() != TypeKind::Struct {
        return ty.with_parts(parts);
    }
    let field = |(number, &field): (u64, &Type)| {
        let room = layout.member_offset(ty, number) | layout.size(field) | layout.size(ty);
        let cell = 1 << room.trailing_zeros().min(2);
        match field.is_array() && field.element() == byte {
            true => editor.module.int(8 * cell as u32).array(field.member_count() / cell),
            false => field,
        }
    };
    let new = ty.with_parts(&(0..).zip(parts).map(field).collect::<Vec<_>>());
    // With a greater alignment it could move within another struct.
    if layout.alignment(new) == layout.alignment(ty) { new } else { ty.with_parts(parts) }
}
