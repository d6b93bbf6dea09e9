//! An access through a pointer that is chosen among several objects becomes one for each, under a
//! branch. The optimizer makes such pointers out of `c ? a[i] : b[i]`.
//!
//! The objects get made-up addresses far apart, so one integer says both which and where.

use super::Object;
use crate::analysis::pointer::offset::Offset;
use crate::analysis::pointer::origins::{Derivation, Kinds, Origins};
use crate::ir::{
    Access, Compare, Constant, Editor, Function, InBounds, Inst, Map, Opcode, Set, Value,
};
use crate::rewrite::address::arithmetic::{self, RootOffsets};
use crate::target::Space;

/// The distance between made-up addresses, and so the greatest size of an object.
const SPACING: u64 = 1 << 22;
const MAX_OBJECTS: usize = 1 << 9;
/// How many pointers are looked through to find the objects of one access.
const MAX_SEARCH: usize = 256;

pub fn branch_on_objects(editor: &Editor, function: Function) {
    let mut offsets = RootOffsets::new(editor);
    let (mut starts, mut chosen) = (Map::<Value, i64>::default(), Vec::new());
    for access in function.accesses() {
        let Some(objects) = objects_behind(editor, &mut offsets.origins, access.pointer()) else {
            continue;
        };
        if starts.len() + objects.len() <= MAX_OBJECTS {
            for &object in &objects {
                let next = (starts.len() as u64 * SPACING) as i64;
                offsets.start_at(object, *starts.entry(object).or_insert(next));
            }
            chosen.push((access, objects));
        }
    }
    let mut branch = |(access, objects): (Access, Vec<Value>)| {
        let address = offsets.of(access.pointer());
        let candidates = objects.into_iter().map(|object| (object, starts[&object]));
        (access.inst, access_each(editor, access, &address, candidates))
    };
    // An offset may depend on one of the loads, so none is replaced until all have been used.
    for (inst, result) in chosen.into_iter().map(&mut branch).collect::<Vec<_>>() {
        match result {
            Some(result) => editor.replace(inst, result),
            None => editor.erase(inst),
        }
    }
    offsets.finish();
}

/// Repeats an access for each object and its start. Returns the result, if it is used.
fn access_each(
    editor: &Editor,
    access: Access,
    address: &Offset,
    objects: impl Iterator<Item = (Value, i64)>,
) -> Option<Value> {
    let builder = &editor.before(access.inst);
    // A poison address was undefined to use, so it may be branched on.
    let address = arithmetic::emit(builder, address, editor.module.int(32));
    objects.fold(None, |earlier, (object, start)| {
        let bytes = builder.binary_const(Opcode::Sub, address, start);
        builder.when(builder.compare_const(Compare::ULT, bytes, SPACING as i64), || {
            let pointer = builder.gep(editor.module.int(8), object, &[bytes], InBounds::No);
            let copy = builder.copy_of(access.inst);
            copy.redirect_operand(access.pointer_index(), pointer);
            access
                .inst
                .is_used()
                .then(|| (*copy, earlier.unwrap_or_else(|| Constant::poison(copy.ty()))))
        })
    })
}

/// The variables and allocas that a pointer may be inside, if there are several and nothing else.
fn objects_behind(editor: &Editor, origins: &mut Origins, pointer: Value) -> Option<Vec<Value>> {
    let origin = origins.of(pointer);
    let others = Kinds::ARGUMENT | Kinds::RESOURCE | Kinds::UNKNOWN | Kinds::VIA_INTEGER;
    if origin.root.is_some() || origin.is_unreached() || origin.kinds.intersects(others) {
        return None;
    }
    let (mut objects, mut pending, mut seen) = (Vec::new(), vec![pointer], Set::default());
    while let Some(value) = pending.pop() {
        if !seen.insert(value) {
            continue;
        }
        match origins.derivation(value) {
            _ if seen.len() > MAX_SEARCH => return None,
            Derivation::Root => {
                // A declaration may be larger than its type says, and a late alloca may not exist yet.
                let is_known = if value.is_global() {
                    !value.is_declaration() || editor.space(value) == Space::Workgroup
                } else {
                    value.as_inst().is_some_and(Inst::is_in_entry)
                };
                objects.push(
                    Object::behind(editor, origins, value)
                        .filter(|object| is_known && editor.layout.size(object.ty) < SPACING)?
                        .base,
                );
            }
            Derivation::Unreached => {}
            Derivation::Step(base, _) => pending.push(base),
            Derivation::Merge(merge) => pending.extend(merge.merged().rev()),
        }
    }
    Some(objects)
}
