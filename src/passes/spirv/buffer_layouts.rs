//! `spirv-buffer-layouts`: declares as plain words each buffer that the back end would lay out wrongly.
//!
//! ```llvm
//! @b = external addrspace(12) global float       ; cbuffer { float3 a; float b; }
//! %x = load float, ptr addrspace(12) @b
//! ; becomes a load at byte 12 of
//! target("spirv.VulkanBuffer", { [1 x <4 x i32>] }, 2, 0)
//! ```
//!
//! A constant buffer is read where HLSL's packing rules put its members. A storage buffer whose
//! members are not aligned, or whose bytes are accessed as words, keeps every offset. Any other
//! buffer keeps its type. `legalize-addressing` must follow.

use crate::analysis::hlsl_packing::{self, ROW};
use crate::analysis::pointer::offset::Offset;
use crate::analysis::pointer::origins::Origins;
use crate::ir::intrinsics::{Handle, Intrinsic, Native, Resource};
use crate::ir::{
    Access, ConstantBuffer, Editor, Filter, Function, InBounds, Inst, Map, Opcode, Outcome, Pass,
    Refusal, Set, Type, TypeKind, Value,
};
use crate::passes::addressing;
use crate::rewrite::address::arithmetic::advance;
use crate::target::{Conventions, Faults};

const PUSH_CONSTANTS: u32 = 13;

pub fn run(pass: &mut Pass) {
    if !pass.target().conventions.contains(Conventions::PATHS_INTO_BUFFERS)
        || pass.lacks(Filter::POINTERS)
    {
        return;
    }
    pass.edit(|editor| {
        let declared: Vec<_> = editor.module.variables().filter(|it| it.is_declaration()).collect();
        declared.into_iter().for_each(|variable| widen_push_constants(editor, *variable));
    });
    let has_misfits = |editor: &Editor, function| !misfit_handles(editor, function).is_empty();
    if pass.holds(|editor| editor.module.functions().any(|function| has_misfits(editor, function)))
    {
        addressing::resolve_choices(pass);
        pass.edit_functions(has_misfits, |editor, function| {
            misfit_handles(editor, function)
                .into_iter()
                .for_each(|(handle, cell)| retype_storage(editor, handle, cell))
        });
    }
    if pass.holds(|editor| !misfit_blocks(editor).is_empty()) {
        // Only a typed path says which member is meant, so each load gets one first.
        pass.edit(|editor| {
            for member in
                misfit_blocks(editor).into_iter().flat_map(|buffer| buffer.members).flatten()
            {
                editor.supersede(
                    *member,
                    editor.clone_storage(
                        *member,
                        hlsl_packing::with_plain_arrays(member.stored_type()),
                    ),
                );
            }
        });
        addressing::address_interface(pass);
        pass.rewrite(|editor| {
            misfit_blocks(editor).iter().try_for_each(|buffer| retype_block(editor, buffer))
        });
    }
}

/// The back end puts three-lane vectors side by side in an array, where LLVM and Vulkan leave room
/// for a fourth lane.
fn widen_push_constants(editor: &Editor, variable: Value) {
    fn widened(editor: &Editor, ty: Type) -> Type {
        let mut parts: Vec<Type> =
            ty.parts().into_iter().map(|part| widened(editor, part)).collect();
        if ty.is_array() && parts[0].lanes() == Some(3) {
            let wide = parts[0].element().vector(4);
            parts[0] =
                if editor.layout.size(wide) == editor.layout.stride(ty) { wide } else { parts[0] };
        }
        ty.with_parts(&parts)
    }
    let ty = variable.stored_type();
    if variable.ty().address_space() == PUSH_CONSTANTS
        && !editor.facts(ty).is_too_deep()
        && widened(editor, ty) != ty
    {
        editor.supersede(variable, editor.clone_storage(variable, widened(editor, ty)));
    }
}

/// The size of the smallest scalar in `ty`, and whether the back end puts every scalar where LLVM has
/// it. `start` is the bitwise or of the offsets and strides that lead to `ty`, so it has their alignment.
fn survey(editor: &Editor, ty: Type, start: u64) -> (u64, bool) {
    let layout = editor.layout;
    let start = if ty.is_aggregate() || ty.is_vector() { start } else { start | layout.size(ty) };
    match ty.kind() {
        TypeKind::Struct => (0..ty.member_count())
            .map(|field| survey(editor, ty.member(field), start | layout.member_offset(ty, field)))
            .fold((8, true), |all, one| (all.0.min(one.0), all.1 && one.1)),
        TypeKind::Array | TypeKind::Vector => {
            let (smallest, fits) = survey(editor, ty.element(), start | layout.stride(ty));
            // The back end would leave no room after three lanes.
            (smallest, fits && layout.store_size(ty.element()) == layout.stride(ty))
        }
        _ => (layout.size(ty), start.is_multiple_of(layout.size(ty)) && !ty.is_bool()),
    }
}

/// The handles of storage buffers that need another element, with that element.
fn misfit_handles(editor: &Editor, function: Function) -> Vec<(Inst, Type)> {
    let (mut origins, byte) = (Origins::new(editor), editor.module.int(8));
    let element = |handle: Value| match Handle::of(handle.ty())? {
        Handle::Buffer { element } => {
            Some(element).filter(|&it| it.is_sized() && !editor.facts(it).is_too_deep())
        }
        Handle::Block { .. } => None,
    };
    let mut handles: Vec<Inst> = function.instructions(Filter::CALLS).collect();
    handles.retain(|call| {
        editor.intrinsic(*call) == Some(Intrinsic::Resource(Resource::Handle))
            && element(**call).is_some()
    });
    let mut is_word_in_bytes = |access: Access| {
        let root = origins
            .of(access.pointer())
            .root
            .and_then(Value::as_inst)
            .filter(|call| call.opcode() == Opcode::Call);
        access.ty() != byte
            && root.and_then(|call| call.arguments().next()).and_then(element) == Some(byte)
    };
    let has_words = handles.iter().any(|handle| element(**handle) == Some(byte))
        && function.accesses().any(&mut is_word_in_bytes);
    let cell = |handle: Inst| {
        let element = element(*handle)?;
        let (smallest, is_aligned) = survey(editor, element, editor.layout.size(element));
        let bytes = if element == byte {
            has_words.then_some(4)
        } else {
            (!is_aligned).then_some(smallest.min(4))
        };
        Some((handle, editor.module.int(8 * bytes? as u32)))
    };
    handles.into_iter().filter_map(cell).collect()
}

fn retype_storage(editor: &Editor, old: Inst, cell: Type) {
    let Some(Handle::Buffer { element }) = Handle::of(old.ty()) else { return };
    let new = editor.before(old).intrinsic_like(
        old,
        old.ty().with_contents(cell.array(0)),
        &old.arguments().collect::<Vec<_>>(),
    );
    for user in old.users().filter_map(Value::as_inst) {
        let builder = &editor.before(user);
        let arguments: Vec<Value> = user
            .opcode()
            .is_call()
            .then(|| user.arguments().map(|it| if it == *old { *new } else { it }))
            .into_iter()
            .flatten()
            .collect();
        let replacement = match editor.intrinsic(user) {
            Some(Intrinsic::ResourcePointer) => {
                let first = builder.intrinsic_like(user, user.ty(), &[*new, builder.i32(0)]);
                builder.gep(element, *first, &[user.operand(1)], InBounds::No)
            }
            Some(Intrinsic::Resource(Resource::Handle)) => {
                *builder.intrinsic_like(user, user.ty(), &arguments)
            }
            _ => continue,
        };
        editor.replace(user, replacement);
    }
    editor.erase_if_unused(*old);
    editor.erase_if_unused(*new);
}

/// The constant buffers that need a new type. One can stay only if a single function reads it, and its
/// members are scalars, vectors or arrays of whole rows that lie where LLVM has them.
fn misfit_blocks(editor: &Editor) -> Vec<ConstantBuffer> {
    let is_plain = |field: Type| {
        let is_rows = |array: Type| {
            array.element().is_vector()
                && editor.layout.store_size(array.element()).is_multiple_of(ROW)
        };
        if field.is_array() { is_rows(field) } else { !field.is_aggregate() && !field.is_padding() }
    };
    let mut buffers = editor.module.constant_buffers();
    buffers.retain(|buffer| {
        let Some(Handle::Block { members }) = Handle::of(buffer.handle.stored_type()) else {
            return false;
        };
        let is_in_place = |(field, offset)| {
            is_plain(members.member(field)) && editor.layout.member_offset(members, field) == offset
        };
        let makers: Set<Function> = buffer.handle.users().filter_map(Value::owner).collect();
        !editor.facts(members).is_too_deep()
            && (makers.len() > 1
                || !(0..).zip(hlsl_packing::offsets(editor, members)).all(is_in_place))
    });
    buffers
}

fn retype_block(editor: &Editor, buffer: &ConstantBuffer) -> Outcome {
    let Some(Handle::Block { members: fields }) = Handle::of(buffer.handle.stored_type()) else {
        return Ok(());
    };
    let stores: Vec<Inst> =
        buffer.handle.users().filter_map(|user| user.as_op(Opcode::Store)).collect();
    let maker = stores
        .first()
        .and_then(|store| store.operand(0).as_op(Opcode::Call))
        .filter(|call| call.arguments().all(Value::is_constant));
    let rows =
        editor.module.int(32).vector(4).array(hlsl_packing::size(editor, fields).div_ceil(ROW));
    let handle_type =
        buffer.handle.stored_type().with_contents(rows.literal_struct(&[rows], false));
    let starts = fields
        .parts()
        .into_iter()
        .zip(hlsl_packing::offsets(editor, fields))
        .filter(|(field, _)| !field.is_padding());
    let mut blocks = Map::default();
    for (member, (_, start)) in buffer
        .members
        .iter()
        .zip(starts)
        .filter_map(|(member, start)| Some((**member.as_ref()?, start)))
    {
        for (load, offset) in loads(editor, member)? {
            let maker = maker.ok_or_else(|| {
                Refusal::new(*load.inst, "the constant buffer has no constant binding")
            })?;
            let block = *blocks.entry(load.inst.function()).or_insert_with(|| {
                let builder = editor.before(editor.start_of(load.inst.function().entry()));
                let handle = builder.intrinsic_like(
                    maker,
                    handle_type,
                    &maker.arguments().collect::<Vec<_>>(),
                );
                *builder.intrinsic(
                    Native::SpirvPointer,
                    &[member.ty(), handle_type],
                    member.ty(),
                    &[*handle, builder.i32(0)],
                )
            });
            let builder = &editor.before(load.inst);
            editor.set_operand(
                *load.inst,
                0,
                advance(builder, builder.offset(block, start), &offset, editor.module.int(32)),
            );
            load.inst.set_alignment(editor.layout.size(load.ty().scalar()).next_power_of_two());
        }
        editor.erase_object(member);
    }
    stores.into_iter().for_each(|store| editor.erase(store));
    editor.erase_object(*buffer.handle);
    Ok(())
}

/// Each load of a member, with its true offset from the member's start.
fn loads(editor: &Editor, member: Value) -> Outcome<Vec<(Access, Offset)>> {
    let refuse = |site: Value| {
        Refusal::new(
            site,
            "only loads of its members can read this constant buffer, and none of its padding. \
        clang 22 reads the wrong place for a struct's field that follows a gap; fill the gap with a field",
        )
    };
    let mut loads = Vec::new();
    for user in member.users().filter(|user| user.is_used() || !user.is_constant()) {
        let (pointer, offset) = match user.operator() {
            Some(Opcode::Gep) => {
                let offset =
                    (user.gep_source() == member.stored_type()).then(|| true_offset(editor, user));
                (
                    user,
                    offset
                        .flatten()
                        .ok_or_else(|| refuse(if user.is_constant() { member } else { user }))?,
                )
            }
            _ => (member, Offset::default()),
        };
        for user in if pointer == member { vec![user] } else { pointer.users().collect() } {
            let load = user
                .as_op(Opcode::Load)
                .and_then(Inst::as_access)
                .filter(|load| !load.ty().is_aggregate());
            loads.push((
                load.ok_or_else(|| refuse(if user.is_constant() { member } else { user }))?,
                offset.clone(),
            ));
        }
    }
    Ok(loads)
}

fn true_offset(editor: &Editor, gep: Value) -> Option<Offset> {
    let (mut ty, mut offset) = (gep.gep_source(), Offset::default());
    gep.operand(1).is_zero().then_some(())?;
    for index in gep.operands().skip(2) {
        if ty.kind() == TypeKind::Struct {
            let field = index.as_unsigned()?;
            let follows_gap = || (0..field).any(|earlier| ty.member(earlier).is_padding());
            (!editor.target.faults.contains(Faults::MISCOUNTS_PADDED_FIELDS) || !follows_gap())
                .then_some(())?;
            offset.constant += hlsl_packing::offsets(editor, ty)[field as usize] as i64;
        } else {
            offset.add_index(index, hlsl_packing::stride(editor, ty) as i64);
        }
        ty = ty.member(index.as_unsigned().unwrap_or(0));
    }
    Some(offset)
}
