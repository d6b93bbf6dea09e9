//! Programs that keep vectors in globals, allocas and aggregates, and reach them in many ways.
//!
//! Every scalar is written before it is read, and padding is read only right after a write to it.

mod accesses;
mod places;

use super::types::{I8, I32, I64, Layout, POINTER, Type, Value};
use super::writer::Writer;
use crate::Toolchain;
use places::{Path, Place};

const STEPS_PER_PROGRAM: usize = 10;
const MOST_SCALARS_IN_AN_OBJECT: usize = 36;

/// How much a program does that could stop its storage from being laid out anew.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Manner {
    /// Private arrays of vectors with constant lanes, which can be split into lanes.
    Splittable,
    /// Private storage whose uses can all be understood, so it can be packed.
    Packable,
    /// Anything defined, so storage may have to keep its padding.
    Unruly,
}

struct Data {
    w: Writer,
    layout: Layout,
    manner: Manner,
    objects: Vec<Place>,
}

impl AsMut<Writer> for Data {
    fn as_mut(&mut self) -> &mut Writer {
        &mut self.w
    }
}

pub fn generate(toolchain: &Toolchain, seed: u64) -> String {
    let mut w = Writer::new(seed);
    let layout = w.pick(&[Layout::Stride16, Layout::Stride16, Layout::Stride12]);
    let manner = w.pick(&[Manner::Splittable, Manner::Packable, Manner::Packable, Manner::Unruly]);
    let mut data = Data { w, layout, manner, objects: Vec::new() };
    for _ in 0..data.w.rng.u8(1..=2) {
        // Objects of one type can be copied, selected and merged.
        let ty = data.object_type();
        for _ in 0..data.w.rng.u8(1..=2) {
            let object = if data.w.one_in(3) { data.local(&ty) } else { data.global(&ty) };
            data.objects.push(object);
        }
    }
    for _ in 0..STEPS_PER_PROGRAM {
        accesses::any(&mut data);
    }
    for object in data.objects.clone() {
        // Leaving a lane unread lets it vanish.
        let unread_lane = data.w.rng.usize(..8);
        data.show_object(&object, unread_lane);
        if !object.pointer.is_constant() && data.w.one_in(3) {
            data.mark_lifetime("end", &object);
        }
    }
    data.w.into_program(&toolchain.host_header(layout.overrides()))
}

/// The indices that lead to each scalar of `ty`.
fn scalar_paths(ty: &Type) -> Vec<Vec<usize>> {
    if ty.count() == 0 {
        return vec![Vec::new()];
    }
    let below = |(index, member)| {
        scalar_paths(member).into_iter().map(move |rest| [vec![index], rest].concat())
    };
    ty.members().enumerate().flat_map(below).collect()
}

impl Data {
    fn scalar_type(&mut self) -> Type {
        self.w.pick(&[Type::Float, Type::Float, I32, I32, I8, Type::Int(16), I64, Type::Double])
    }

    fn vector_type(&mut self) -> Type {
        self.scalar_type().vector(self.w.pick(&[1, 2, 3, 3, 3, 3, 4, 5]))
    }

    fn nested_type(&mut self, depth: u32) -> Type {
        if depth == 0 {
            return if self.w.one_in(5) { self.scalar_type() } else { self.vector_type() };
        }
        let member = |this: &mut Self| {
            let depth = this.w.rng.u32(..depth);
            this.nested_type(depth)
        };
        if !self.w.one_in(3) {
            return member(self).array(self.w.rng.usize(1..=4));
        }
        let fields = (0..self.w.rng.u8(1..=3)).map(|_| member(self)).collect();
        if self.w.one_in(4) { Type::PackedStruct(fields) } else { Type::Struct(fields) }
    }

    fn object_type(&mut self) -> Type {
        if self.manner == Manner::Splittable {
            return self.vector_type().array(self.w.rng.usize(1..=5));
        }
        loop {
            let depth = self.w.pick(&[0, 1, 1, 2, 2, 3, 3]);
            let ty = self.nested_type(depth);
            if ty.count() > 0 && scalar_paths(&ty).len() <= MOST_SCALARS_IN_AN_OBJECT {
                return ty;
            }
        }
    }

    fn constant(&mut self, ty: &Type) -> Value {
        if ty.count() == 0 {
            return ty.number(self.w.rng.i64(-99..100));
        }
        match self.w.rng.u8(..10) {
            0 => ty.value("zeroinitializer"),
            1 if ty.is_vector() => ty.number(7),
            _ => ty.constant(ty.members().map(|member| self.constant(member))),
        }
    }

    fn global(&mut self, ty: &Type) -> Place {
        let linkage = match self.manner {
            Manner::Unruly => self.w.pick(&["", "internal", "weak"]),
            _ => self.w.pick(&["internal", "private"]),
        };
        let is_groupshared = self.manner != Manner::Splittable && self.w.one_in(3);
        let initializer = if is_groupshared { ty.value("undef") } else { self.constant(ty) };
        let alignment = self.layout.alignment(ty);
        let space = if is_groupshared { 3 } else { 0 };
        let mut pointer = self.w.global(linkage, space, &initializer, alignment);
        if is_groupshared && self.w.one_in(3) {
            pointer = POINTER.value(format!("addrspacecast ({pointer} to ptr)"));
        }
        let object = Place { pointer, ty: ty.clone(), alignment };
        if is_groupshared {
            self.initialize(&object);
        }
        object
    }

    fn local(&mut self, ty: &Type) -> Place {
        let alignment = self.layout.alignment(ty);
        let pointer = match ty {
            Type::Array(length, element) if self.w.one_in(4) => {
                self.w.alloca(format!("{element}, i32 {length}"), alignment)
            }
            Type::Array(length, element)
                if self.manner != Manner::Splittable && self.w.one_in(6) =>
            {
                let count = self.w.opaque(&I32, *length as i64);
                self.w.emit(&POINTER, format!("alloca {element}, {count}, align {alignment}"))
            }
            _ => {
                let pointer = self.w.alloca(ty, alignment);
                if self.w.rng.bool() {
                    self.mark_lifetime(
                        "start",
                        &Place { pointer: pointer.clone(), ty: ty.clone(), alignment },
                    );
                }
                pointer
            }
        };
        let object = Place { pointer, ty: ty.clone(), alignment };
        self.initialize(&object);
        object
    }

    fn mark_lifetime(&mut self, event: &str, object: &Place) {
        let arguments = [&self.size_of(&object.ty), &object.pointer];
        self.w.intrinsic(&Type::Void, &format!("lifetime.{event}"), &[&POINTER], &arguments);
    }

    fn size_of(&self, ty: &Type) -> Value {
        I64.value(self.layout.size(ty))
    }

    fn initialize(&mut self, object: &Place) {
        let value = self.constant(&object.ty);
        match self.w.rng.u8(..4) {
            0 if self.manner != Manner::Splittable => accesses::fill(self, object),
            1 if self.manner != Manner::Splittable => {
                let source =
                    self.w.global("private unnamed_addr constant", 0, &value, object.alignment);
                self.w.copy("memcpy", &object.pointer, &source, &self.size_of(&object.ty));
            }
            2 => self.store(&value, object),
            _ => {
                for index in 0..object.ty.count() {
                    let member = self.address(object, &Path::constant(&[index]));
                    let value = self.constant(&member.ty);
                    self.store(&value, &member);
                }
            }
        }
    }

    fn load(&mut self, place: &Place) -> Value {
        self.w.load(&place.ty, &place.pointer, place.alignment)
    }

    fn store(&mut self, value: &Value, place: &Place) {
        self.w.store(value, &place.pointer, place.alignment);
    }

    /// `value` with one of its scalars, or all the lanes of one of its vectors, changed.
    fn changed(&mut self, value: &Value) -> Value {
        if value.ty.is_aggregate() || (value.ty.is_vector() && self.w.one_in(3)) {
            let index = self.w.rng.usize(..value.ty.count());
            let member = self.w.member(value, index);
            let member = self.changed(&member);
            return self.w.with_member(value, index, &member);
        }
        let addend = self.constant(&value.ty);
        self.w.add(value, &addend)
    }

    fn show_object(&mut self, object: &Place, unread_lane: usize) {
        for indices in scalar_paths(&object.ty) {
            if indices.last() != Some(&unread_lane) {
                let place = self.address(object, &Path::constant(&indices));
                let scalar = self.load(&place);
                self.w.show(&scalar);
            }
        }
    }
}
