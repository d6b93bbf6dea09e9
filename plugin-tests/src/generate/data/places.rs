//! Parts of objects, and the many ways to spell their addresses.

use super::{Data, Manner};
use crate::generate::types::{I8, I32, I64, Type, Value, int};

/// A pointer to a value of a known type.
#[derive(Clone)]
pub struct Place {
    pub pointer: Value,
    pub ty: Type,
    pub alignment: usize,
}

#[derive(Clone, Copy)]
struct Index {
    position: usize,
    is_dynamic: bool,
}

/// The way from an object to one of its members.
#[derive(Clone)]
pub struct Path(Vec<Index>);

impl Path {
    pub fn constant(positions: &[usize]) -> Self {
        Self(positions.iter().map(|&position| Index { position, is_dynamic: false }).collect())
    }
}

fn is_struct(ty: &Type) -> bool {
    matches!(ty, Type::Struct(_) | Type::PackedStruct(_))
}

impl Data {
    /// A random way into `ty` that ends at the first type that `stop` accepts, or at a scalar.
    fn path(&mut self, mut ty: &Type, mut stop: impl FnMut(&mut Self, &Type) -> bool) -> Path {
        let mut indices = Vec::new();
        while ty.count() > 0 && !stop(self, ty) {
            let position = self.w.rng.usize(..ty.count());
            let must_be_constant =
                is_struct(ty) || (ty.is_vector() && self.manner == Manner::Splittable);
            indices.push(Index { position, is_dynamic: !must_be_constant && self.w.rng.bool() });
            ty = ty.member(position);
        }
        Path(indices)
    }

    /// A part of some object: the first on a random way down that `stop` accepts, or a scalar.
    pub fn place_where(&mut self, stop: impl FnMut(&mut Self, &Type) -> bool) -> Place {
        let object = self.w.pick(&self.objects);
        self.place_in(&object, stop)
    }

    pub fn place_in(&mut self, whole: &Place, stop: impl FnMut(&mut Self, &Type) -> bool) -> Place {
        let path = self.path(&whole.ty, stop);
        self.address(whole, &path)
    }

    pub fn any_place(&mut self) -> Place {
        self.place_where(Self::anywhere)
    }

    /// Stops at any depth, but mostly at vectors.
    pub fn anywhere(&mut self, ty: &Type) -> bool {
        self.w.one_in(if ty.is_vector() { 2 } else { 4 })
    }

    /// Two places of one type and address space, which are the same or do not overlap.
    pub fn two_places(&mut self) -> [Place; 2] {
        let first = self.w.pick(&self.objects);
        let is_alike =
            |other: &&Place| other.ty == first.ty && other.pointer.ty == first.pointer.ty;
        let alike: Vec<_> = self.objects.iter().filter(is_alike).cloned().collect();
        let second = self.w.pick(&alike);
        let path = self.path(&first.ty, Self::anywhere);
        let (mut other_path, mut ty) = (path.clone(), &first.ty);
        for index in &mut other_path.0 {
            if !is_struct(ty) {
                index.position = self.w.rng.usize(..ty.count());
            }
            ty = ty.member(index.position);
        }
        let mut places = [self.address(&first, &path), self.address(&second, &other_path)];
        let alignment = places[0].alignment.min(places[1].alignment);
        places.iter_mut().for_each(|place| place.alignment = alignment);
        places
    }

    /// Writes the address of a member of `whole`, as one GEP or as several.
    pub fn address(&mut self, whole: &Place, path: &Path) -> Place {
        let (mut place, mut rest) = (whole.clone(), &path.0[..]);
        while !rest.is_empty() {
            let taken =
                if self.w.rng.bool() { rest.len() } else { self.w.rng.usize(1..=rest.len()) };
            place = self.descend(&place, &rest[..taken]);
            rest = &rest[taken..];
        }
        place
    }

    fn descend(&mut self, from: &Place, indices: &[Index]) -> Place {
        let (mut ty, mut alignment) = (&from.ty, from.alignment);
        let (mut operands, mut constant_bytes, mut scaled) = (Vec::new(), 0, Vec::new());
        for index in indices {
            let index_type = if is_struct(ty) { I32 } else { self.w.pick(&[I32, I32, I64, I8]) };
            let (operand, bytes) = if index.is_dynamic {
                let (operand, stride) = (
                    self.w.opaque(&index_type, index.position as i64),
                    self.layout.size(ty.member(0)),
                );
                scaled.push((operand.clone(), stride));
                (operand, stride)
            } else {
                let offset = self.layout.offset(ty, index.position);
                constant_bytes += offset;
                (index_type.value(index.position), offset)
            };
            operands.push(operand);
            alignment = 1 << (alignment | bytes).trailing_zeros();
            ty = ty.member(index.position);
        }
        let pointer = match self.w.rng.u8(..6) {
            0 | 1 => self.byte_address(&from.pointer, constant_bytes, &scaled),
            2 if !is_struct(&from.ty) => self.w.gep(from.ty.member(0), &from.pointer, &operands),
            _ => self.w.gep(&from.ty, &from.pointer, &[vec![int(0)], operands].concat()),
        };
        Place { pointer, ty: ty.clone(), alignment }
    }

    /// The forms that the optimizer leaves: offsets in bytes, and GEPs that step over byte arrays.
    fn byte_address(
        &mut self,
        base: &Value,
        constant_bytes: usize,
        scaled: &[(Value, usize)],
    ) -> Value {
        let mut pointer = base.clone();
        for (index, stride) in scaled {
            let index = self.w.resize(index, &I64);
            pointer = match self.w.rng.u8(..3) {
                0 => self.w.gep(&I8.array(*stride), &pointer, &[index]),
                choice => {
                    let bytes = if choice == 1 && stride.is_power_of_two() {
                        self.w.binary_with("shl nsw", &index, stride.ilog2().into())
                    } else {
                        self.w.binary_with("mul nsw", &index, *stride as i64)
                    };
                    self.w.gep(&I8, &pointer, &[bytes])
                }
            };
        }
        if constant_bytes == 0 {
            pointer
        } else {
            self.w.gep(&I8, &pointer, &[I64.value(constant_bytes)])
        }
    }
}
