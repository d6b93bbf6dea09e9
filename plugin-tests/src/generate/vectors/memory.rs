//! Steps that move vectors through memory.

use super::intrinsics::Predicate;
use super::{Step, Vectors};
use crate::generate::types::{I8, I32, I64, POINTER, Type, Value, int};

pub const STEPS: &[Step] = &[
    store_and_reload,
    store_and_reload,
    update_in_place,
    extract_from_loaded,
    masked_access,
    compressed_access,
    predicated_access,
    gather_or_scatter,
    pointer_lanes,
];

/// An array of scalars in a global, which a step reads and writes as vectors.
struct Buffer {
    pointer: Value,
    contents: Type,
    alignment: usize,
}

impl Buffer {
    /// Holds at least the lanes of `ty`; the length is a power of two.
    fn new(v: &mut Vectors, ty: &Type) -> Self {
        let contents = ty.scalar().array(ty.count().next_power_of_two());
        let numbers = v.w.small_numbers(contents.count());
        let linkage = v.w.pick(&["", "internal"]);
        let pointer = v.w.global(linkage, 0, &contents.numbers(&numbers), 16);
        Self { pointer, contents, alignment: ty.scalar().bits() / 8 }
    }

    fn read(&self, v: &mut Vectors) -> Value {
        let ty = self.contents.member(0).vector(self.contents.count());
        v.w.load(&ty, &self.pointer, self.alignment)
    }

    /// A pointer to any element for each lane of `ty`.
    fn pointers(&self, v: &mut Vectors, ty: &Type) -> Value {
        let index_type = ty.with_scalar(&v.w.pick(&[I8, I32, I64]));
        let indices = v.small_integers(&index_type, self.contents.count() as i64 - 1);
        match v.w.rng.u8(..3) {
            0 => v.w.gep(ty.scalar(), &self.pointer, &[indices]),
            1 => v.w.gep(&self.contents, &self.pointer, &[int(0), indices]),
            _ => {
                let bases = v.w.splat(&self.pointer, ty.count());
                v.w.gep(ty.scalar(), &bases, &[indices])
            }
        }
    }
}

/// Lanes narrower than a byte, or of an odd width, are bit-packed in memory.
fn store_and_reload(v: &mut Vectors) -> Value {
    let source = v.any_operand();
    let value = v.w.without_nan(&source);
    let bits = value.ty.bits();
    let slot = v.w.alloca(I8.array(bits.div_ceil(8)), 16);
    let alignment = v.w.pick(&[1, 4, 16]);
    v.w.store(&value, &slot, alignment);
    // The bits that fill the last byte are unspecified, and so is reading them as another type.
    let ty = if bits.is_multiple_of(8) { v.type_of_width(bits) } else { value.ty };
    let loaded = v.w.load(&ty, &slot, alignment);
    v.w.without_nan(&loaded)
}

/// A vector variable, an index into it, and what a load of it gave before a possible overwrite.
fn loaded_variable(v: &mut Vectors) -> (Value, Value, Value) {
    let ty = v.any_type();
    let [initial, later] = v.operands(&ty);
    let slot = v.w.alloca(&ty, 16);
    v.w.store(&initial, &slot, 16);
    let loaded = v.w.load(&ty, &slot, 16);
    if v.w.one_in(3) {
        v.w.store(&later, &slot, 16);
    }
    let lane = v.w.rng.usize(..ty.count());
    let index = v.w.index(lane);
    (slot, index, loaded)
}

fn update_in_place(v: &mut Vectors) -> Value {
    let (slot, index, loaded) = loaded_variable(v);
    let lane = v.operand(loaded.ty.scalar());
    let updated = v.w.insert(&loaded, &lane, &index);
    v.w.store(&updated, &slot, 16);
    v.w.load(&loaded.ty, &slot, 16)
}

fn extract_from_loaded(v: &mut Vectors) -> Value {
    let (_, index, loaded) = loaded_variable(v);
    v.w.extract(&loaded, &index)
}

/// A buffer, and a value and a mask to access it with.
fn masked_operands(v: &mut Vectors) -> (Buffer, Value, Value) {
    let ty = v.native_type();
    (Buffer::new(v, &ty), v.operand(&ty), v.mask_for(&ty))
}

/// Reads with the first intrinsic or writes with the second, which take the same operands.
fn read_or_write(
    v: &mut Vectors,
    [read, write]: [&str; 2],
    buffer: &Buffer,
    address: &Value,
    value: &Value,
    mask: &Value,
) -> Value {
    let (overloads, alignment) = ([&value.ty, &address.ty], int(buffer.alignment));
    if v.w.rng.bool() {
        return v.w.intrinsic(&value.ty, read, &overloads, &[address, &alignment, mask, value]);
    }
    v.w.intrinsic(&Type::Void, write, &overloads, &[value, address, &alignment, mask]);
    buffer.read(v)
}

fn masked_access(v: &mut Vectors) -> Value {
    let (buffer, value, mask) = masked_operands(v);
    read_or_write(v, ["masked.load", "masked.store"], &buffer, &buffer.pointer, &value, &mask)
}

fn gather_or_scatter(v: &mut Vectors) -> Value {
    let (buffer, value, mask) = masked_operands(v);
    let valid = buffer.pointers(v, &value.ty);
    // A disabled lane must not be touched.
    let pointers = v.w.select(&mask, &valid, &valid.ty.value("zeroinitializer"));
    read_or_write(v, ["masked.gather", "masked.scatter"], &buffer, &pointers, &value, &mask)
}

fn compressed_access(v: &mut Vectors) -> Value {
    let (buffer, value, mask) = masked_operands(v);
    let ty = &value.ty;
    if v.w.rng.bool() {
        return v.w.intrinsic(ty, "masked.expandload", &[ty], &[&buffer.pointer, &mask, &value]);
    }
    v.w.intrinsic(&Type::Void, "masked.compressstore", &[ty], &[&value, &buffer.pointer, &mask]);
    buffer.read(v)
}

fn predicated_access(v: &mut Vectors) -> Value {
    let ty = v.native_type();
    let (buffer, value) = (Buffer::new(v, &ty), v.operand(&ty));
    let Predicate { mask, length, enabled } = Predicate::new(v, &ty);
    // Without the attribute these assume the alignment of the whole vector.
    let pointer = POINTER.value(format!("align {} {}", buffer.alignment, buffer.pointer.text));
    if v.w.rng.bool() {
        let loaded = v.w.intrinsic(&ty, "vp.load", &[&ty, &POINTER], &[&pointer, &mask, &length]);
        return v.w.select(&enabled, &loaded, &value);
    }
    v.w.intrinsic(&Type::Void, "vp.store", &[&ty, &POINTER], &[&value, &pointer, &mask, &length]);
    buffer.read(v)
}

fn pointer_lanes(v: &mut Vectors) -> Value {
    let ty = v.native_type();
    let buffer = Buffer::new(v, &ty);
    let [left, right] = [(); 2].map(|()| buffer.pointers(v, &ty));
    match v.w.rng.u8(..3) {
        0 => v.w.compare("ult", &left, &right),
        1 => {
            let [left, right] = [left, right]
                .map(|pointers| v.w.cast("ptrtoint", &pointers, &ty.with_scalar(&I64)));
            v.w.binary("sub", &left, &right)
        }
        _ => {
            let lane = v.w.rng.usize(..ty.count());
            let index = v.w.opaque(&I32, lane as i64);
            let pointer = v.w.extract(&left, &index);
            v.w.load(ty.scalar(), &pointer, buffer.alignment)
        }
    }
}
