//! The things that a program does to its objects.

use super::places::{Path, Place};
use super::{Data, Manner};
use crate::generate::types::{BOOL, I8, I32, I64, POINTER, Type, Value, int};
use crate::generate::writer::ControlFlow;

type Access = fn(&mut Data);

/// Each access, after the mildest manner that allows it.
const ACCESSES: &[(Manner, Access)] = &[
    (Manner::Splittable, update),
    (Manner::Splittable, update),
    (Manner::Splittable, assign),
    (Manner::Splittable, merge_values),
    (Manner::Splittable, pass_by_value),
    (Manner::Packable, dynamic_lane),
    (Manner::Packable, merge_pointers),
    (Manner::Packable, walk_array),
    (Manner::Packable, copy),
    (Manner::Packable, shift_array),
    (Manner::Packable, fill_somewhere),
    (Manner::Packable, atomic),
    (Manner::Packable, widened_update),
    (Manner::Packable, reinterpret),
    (Manner::Unruly, keep_value_in_padding),
    (Manner::Unruly, pass_by_pointer),
    (Manner::Unruly, escape),
    (Manner::Unruly, measure_distance),
    (Manner::Unruly, volatile_update),
];

pub fn any(d: &mut Data) {
    let allowed: Vec<_> = ACCESSES.iter().filter(|(manner, _)| *manner <= d.manner).collect();
    d.w.pick(&allowed).1(d);
}

/// Gives the new value.
fn update_place(d: &mut Data, place: &Place) -> Value {
    let old = d.load(place);
    let new = d.changed(&old);
    d.store(&new, place);
    new
}

fn update(d: &mut Data) {
    let place = d.any_place();
    update_place(d, &place);
}

fn assign(d: &mut Data) {
    let [from, to] = d.two_places();
    let value = d.load(&from);
    if d.w.rng.bool() {
        // The copy must hold what was there before this write.
        update_place(d, &from);
    }
    d.store(&value, &to);
}

/// One of two values by a select or a phi.
fn either(d: &mut Data, [first, second]: [Value; 2]) -> Value {
    let condition = d.w.opaque_condition();
    if d.w.rng.bool() {
        return d.w.select(&condition, &first, &second);
    }
    let mut arms = [first, second].into_iter();
    d.branch(&condition, |_| arms.next().expect("a branch has two arms"))
}

fn merge_values(d: &mut Data) {
    let places = d.two_places();
    let values = places.each_ref().map(|place| d.load(place));
    let mut merged = either(d, values);
    if d.w.one_in(3) {
        merged =
            d.repeat(&int(2), &[merged], |d, _, carried| vec![d.changed(&carried[0])]).remove(0);
    }
    d.store(&merged, &places[0]);
}

fn merge_pointers(d: &mut Data) {
    let [first, second] = d.two_places();
    let pointer = either(d, [first.pointer, second.pointer.clone()]);
    let part = d.place_in(&Place { pointer, ..second }, Data::anywhere);
    update_place(d, &part);
}

fn pass_by_value(d: &mut Data) {
    let places = d.two_places();
    let [first, second] = places.each_ref().map(|place| d.load(place));
    let linkage =
        if d.manner == Manner::Unruly && d.w.one_in(3) { "dso_local" } else { "internal" };
    let callee = d.function(linkage, &[first.ty.clone(), second.ty.clone()], |d, arguments| {
        let changed = d.changed(&arguments[0]);
        either(d, [changed, arguments[1].clone()])
    });
    let result = d.w.call(&first.ty, &callee, &[&first, &second]);
    d.store(&result, &places[0]);
}

fn pass_by_pointer(d: &mut Data) {
    let place = d.any_place();
    let callee = d.function("internal", std::slice::from_ref(&place.pointer.ty), |d, arguments| {
        let part =
            d.place_in(&Place { pointer: arguments[0].clone(), ..place.clone() }, Data::anywhere);
        update_place(d, &part);
        int(0)
    });
    d.w.call(&I32, &callee, &[&place.pointer]);
}

fn vector_place(d: &mut Data) -> Option<Place> {
    Some(d.place_where(|_, ty| ty.is_vector())).filter(|place| place.ty.is_vector())
}

fn array_place(d: &mut Data) -> Option<Place> {
    let is_array = |ty: &Type| matches!(ty, Type::Array(2.., _));
    Some(d.place_where(|_, ty| is_array(ty))).filter(|place| is_array(&place.ty))
}

fn dynamic_lane(d: &mut Data) {
    let Some(place) = vector_place(d) else { return };
    let [from, to] = [(); 2].map(|()| {
        let lane = d.w.rng.usize(..place.ty.count());
        d.w.opaque(&I32, lane as i64)
    });
    let vector = d.load(&place);
    let lane = d.w.extract(&vector, &from);
    let lane = d.changed(&lane);
    let vector = d.w.insert(&vector, &lane, &to);
    d.store(&vector, &place);
}

/// A loop whose pointer steps from one element to the next, and ends just past the array.
fn walk_array(d: &mut Data) {
    let Some(array) = array_place(d) else { return };
    let element = d.address(&array, &Path::constant(&[0]));
    let stride = d.layout.size(&element.ty);
    let alignment = 1 << (array.alignment | stride).trailing_zeros();
    d.repeat(&int(array.ty.count()), std::slice::from_ref(&element.pointer), |d, _, carried| {
        let current = Place { pointer: carried[0].clone(), ty: element.ty.clone(), alignment };
        let part = d.place_in(&current, Data::anywhere);
        update_place(d, &part);
        let (step, count) = d.w.pick(&[(&element.ty, 1), (&I8, stride)]);
        vec![d.w.gep(step, &current.pointer, &[int(count)])]
    });
}

fn copy(d: &mut Data) {
    let [from, to] = d.two_places();
    let kind = d.w.pick(&["memcpy", "memmove"]);
    let unpadded = from.ty.is_vector() && d.w.rng.bool();
    let bytes = if unpadded { I64.value(from.ty.bits() / 8) } else { d.size_of(&from.ty) };
    d.w.copy(kind, &to.pointer, &from.pointer, &bytes);
}

/// An overlapping move by one element, up or down.
fn shift_array(d: &mut Data) {
    let Some(array) = array_place(d) else { return };
    let [to, from] =
        d.w.pick(&[[0, 1], [1, 0]]).map(|index| d.address(&array, &Path::constant(&[index])));
    let bytes = d.layout.size(&to.ty) * d.w.rng.usize(1..array.ty.count());
    let bytes = d.w.index(bytes);
    d.w.copy("memmove", &to.pointer, &from.pointer, &bytes);
}

pub fn fill(d: &mut Data, place: &Place) {
    // None of these bytes makes a NaN.
    let byte = d.w.pick(&[0, 0, 0x41, 0x3c]);
    let byte = if d.w.one_in(4) { d.w.opaque(&I8, byte) } else { I8.number(byte) };
    let arguments = [&place.pointer, &byte, &d.size_of(&place.ty), &BOOL.number(0)];
    d.w.intrinsic(&Type::Void, "memset", &[&place.pointer.ty, &I64], &arguments);
}

fn fill_somewhere(d: &mut Data) {
    let place = d.any_place();
    fill(d, &place);
}

fn atomic(d: &mut Data) {
    let Place { pointer, ty, alignment } = d.place_where(|_, _| false);
    // DXIL has no atomic bytes, and the passes rightly refuse them.
    if alignment < ty.bits() / 8 || ty.bits() == 8 {
        return;
    }
    let (operand, order) = (d.constant(&ty), format!("monotonic, align {}", ty.bits() / 8));
    let old = d.w.emit(&ty, format!("load atomic {ty}, {pointer} {order}"));
    let result = if ty.is_float() || d.w.rng.bool() {
        let operation = d.w.pick(&["xchg", if ty.is_float() { "fadd" } else { "add" }]);
        d.w.emit(&ty, format!("atomicrmw {operation} {pointer}, {operand} {order}"))
    } else {
        d.w.emit(
            &Type::Struct(vec![ty, BOOL]),
            format!("cmpxchg {pointer}, {old}, {operand} monotonic {order}"),
        )
    };
    d.w.show(&result);
}

/// A three-lane vector with room for a fourth lane, seen as four lanes.
fn widened_place(d: &mut Data) -> Option<Place> {
    let place = vector_place(d)?;
    let ty = place.ty.scalar().vector(4);
    (place.ty.count() == 3 && d.layout.size(&place.ty) == d.layout.size(&ty))
        .then_some(Place { ty, ..place })
}

/// As clang reads and writes a `float3`.
fn widened_update(d: &mut Data) {
    let Some(place) = widened_place(d) else {
        return;
    };
    let mask = [Some(0), Some(1), Some(2), None];
    let wide = d.load(&place);
    let narrow = d.w.shuffle(&wide, &wide.ty.value("poison"), &mask[..3]);
    let narrow = d.changed(&narrow);
    let filler = d.w.pick(&[None, Some(0)]);
    let wide =
        d.w.shuffle(&narrow, &narrow.ty.value("poison"), &[mask[0], mask[1], mask[2], filler]);
    d.store(&wide, &place);
}

fn keep_value_in_padding(d: &mut Data) {
    let Some(wide) = widened_place(d) else { return };
    let padding = d.address(&wide, &Path::constant(&[3]));
    let [written, read] = [(); 2].map(|()| d.w.pick(&[&wide, &padding]));
    let value = d.constant(&written.ty);
    d.store(&value, written);
    let value = d.load(read);
    d.w.show(&value);
}

/// Reads some of a vector's bytes as another type, and writes them back.
fn reinterpret(d: &mut Data) {
    let Some(place) = vector_place(d) else { return };
    let ty = d.w.pick(&[I8, Type::Int(16), I32, I64, I32.vector(2), I8.vector(3)]);
    let Some(room) = (place.ty.bits() / 8).checked_sub(ty.bits() / 8) else {
        return;
    };
    let grain = d.w.pick(&[1, place.ty.scalar().bits() / 8]);
    let offset = d.w.rng.usize(..=room) / grain * grain;
    let offset = d.w.index(offset);
    let view = Place { pointer: d.w.gep(&I8, &place.pointer, &[offset]), ty, alignment: 1 };
    // Changed bits could make a NaN.
    let value = if place.ty.is_float() { d.load(&view) } else { update_place(d, &view) };
    d.w.show(&value);
}

/// Uses a pointer that has been through memory or through an integer.
fn escape(d: &mut Data) {
    let place = d.any_place();
    let ty = &place.pointer.ty;
    let pointer = if d.w.rng.bool() {
        let address = d.w.cast("ptrtoint", &place.pointer, &I64);
        d.w.cast("inttoptr", &address, ty)
    } else {
        let slot = if place.pointer.is_constant() {
            d.w.global("internal", 0, &place.pointer, 8)
        } else {
            let slot = d.w.alloca(POINTER, 8);
            d.w.store(&place.pointer, &slot, 8);
            slot
        };
        d.w.load(ty, &slot, 8)
    };
    let part = d.place_in(&Place { pointer, ..place }, Data::anywhere);
    update_place(d, &part);
}

fn measure_distance(d: &mut Data) {
    let object = d.w.pick(&d.objects);
    let [first, second] = [(); 2].map(|()| d.place_in(&object, Data::anywhere).pointer);
    let result = if d.w.rng.bool() {
        let predicate = d.w.pick(&["eq", "ult"]);
        d.w.compare(predicate, &first, &second)
    } else {
        let [first, second] = [first, second].map(|pointer| d.w.cast("ptrtoint", &pointer, &I64));
        d.w.binary("sub", &first, &second)
    };
    d.w.show(&result);
}

fn volatile_update(d: &mut Data) {
    let Place { pointer, ty, alignment } = d.place_where(|_, ty| ty.is_vector());
    let old = d.w.emit(&ty, format!("load volatile {ty}, {pointer}, align {alignment}"));
    let new = d.changed(&old);
    d.w.line(format!("store volatile {new}, {pointer}, align {alignment}"));
}
