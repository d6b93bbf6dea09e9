//! Cuts the bytes of a copy or a fill into the scalars and vectors that a row of elements has there.

use crate::ir::{Editor, Type, TypeKind};

/// More accesses than this become a loop.
const MAX_UNROLLED: u64 = 64;

#[derive(Clone, PartialEq, Eq)]
pub enum Part {
    One {
        distance: u64,
        ty: Type,
    },
    /// Bytes that belong to no member, as an integer of their size.
    Gap {
        distance: u64,
        ty: Type,
    },
    /// The parts of `count` elements, whose distances count from each element's start.
    Loop {
        distance: u64,
        count: u64,
        element: Type,
        body: Vec<Part>,
    },
}

#[derive(Clone, Copy)]
pub struct Cutter<'e> {
    pub editor: &'e Editor,
    /// Whether a vector or a scalar that lies wholly inside may be one part.
    pub keeps: &'e dyn Fn(Type) -> bool,
    /// Whether a field stands for padding.
    pub is_filler: &'e dyn Fn(Type) -> bool,
}

impl Cutter<'_> {
    /// The parts of `length` bytes that start `phase` bytes into an element.
    pub fn row(self, element: Type, phase: u64, length: u64) -> Vec<Part> {
        let mut parts = Vec::new();
        self.elements(element, -(phase as i64), u64::MAX >> 2, length, &mut parts);
        parts
    }

    /// Adds what lies below `length` of a value that starts at `start`, which may be negative.
    fn cut(self, ty: Type, start: i64, length: u64, parts: &mut Vec<Part>) {
        let layout = self.editor.layout;
        let (size, data) = (layout.size(ty) as i64, layout.store_size(ty) as i64);
        if start + size <= 0 || start >= length as i64 {
            return;
        }
        match ty.kind() {
            // clang writes padding so. A long one is better served by a loop.
            TypeKind::Array if ty.element() == self.editor.module.int(8) && size <= 64 => {
                self.bytes(start..start + size, length, parts, false)
            }
            TypeKind::Array => self.elements(ty.element(), start, size as u64, length, parts),
            TypeKind::Struct => {
                let mut end = start;
                for field in
                    (0..ty.member_count()).filter(|&field| !(self.is_filler)(ty.member(field)))
                {
                    let at = start + layout.member_offset(ty, field) as i64;
                    self.bytes(end..at, length, parts, true);
                    self.cut(ty.member(field), at, length, parts);
                    end = at + layout.size(ty.member(field)) as i64;
                }
                self.bytes(end..start + size, length, parts, true);
            }
            kind => {
                if start >= 0 && start + data <= length as i64 && (self.keeps)(ty) {
                    parts.push(Part::One { distance: start as u64, ty });
                } else if kind == TypeKind::Vector && layout.has_array_lanes(ty) {
                    self.elements(ty.element(), start, data as u64, length, parts);
                } else {
                    self.bytes(start..start + data, length, parts, false);
                }
                self.bytes(start + data..start + size, length, parts, true);
            }
        }
    }

    fn elements(self, element: Type, start: i64, size: u64, length: u64, parts: &mut Vec<Part>) {
        let stride = self.editor.layout.size(element) as i64;
        let end = (start + size as i64).min(length as i64);
        let mut at = if start < 0 && stride > 0 { -(-start % stride) } else { start };
        while at < end && stride > 0 {
            let count = ((end - at) / stride) as u64;
            let accesses = count.saturating_mul(self.editor.facts(element).scalars);
            if at >= 0 && count > 1 && accesses > MAX_UNROLLED {
                let body = self.row(element, 0, stride as u64);
                parts.push(Part::Loop { distance: at as u64, count, element, body });
                at += count as i64 * stride;
            } else {
                self.cut(element, at, length, parts);
                at += stride;
            }
        }
    }

    /// In words where it can be, since shaders have no bytes.
    fn bytes(self, span: std::ops::Range<i64>, length: u64, parts: &mut Vec<Part>, is_gap: bool) {
        let (mut distance, end) =
            (span.start.max(0) as u64, span.end.clamp(0, length as i64) as u64);
        while distance < end {
            let size = 1 << (end - distance).ilog2().min(2).min(distance.trailing_zeros());
            let ty = self.editor.module.int(8 * size as u32);
            parts.push(if is_gap {
                Part::Gap { distance, ty }
            } else {
                Part::One { distance, ty }
            });
            distance += size;
        }
    }
}

pub fn has_gap(parts: &[Part]) -> bool {
    parts.iter().any(|part| match part {
        Part::One { .. } => false,
        Part::Gap { .. } => true,
        Part::Loop { body, .. } => has_gap(body),
    })
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::ir::testing::{random_type, with_editor};

    /// The bytes that the parts touch, in order.
    fn bytes(editor: &Editor, parts: &[Part], start: u64) -> Vec<u64> {
        let of_part = |part: &Part| match part {
            Part::One { distance, ty } | Part::Gap { distance, ty } => (start + distance..)
                .take(editor.layout.store_size(*ty) as usize)
                .collect::<Vec<_>>(),
            Part::Loop { distance, count, element, body } => (0..*count)
                .flat_map(|at| {
                    bytes(editor, body, start + distance + at * editor.layout.size(*element))
                })
                .collect(),
        };
        parts.iter().flat_map(of_part).collect()
    }

    #[test]
    fn parts_cover_each_byte_once() {
        with_editor(|editor| {
            let cutter = Cutter { editor, keeps: &|_| true, is_filler: &|_| false };
            for seed in 0..1000 {
                let rng = &mut Rng::with_seed(seed);
                let element = random_type(editor, rng, 3);
                let (phase, length) = (rng.u64(..editor.layout.size(element)), rng.u64(..900));
                let covered = bytes(editor, &cutter.row(element, phase, length), 0);
                assert!(covered.into_iter().eq(0..length), "{element} from {phase} for {length}");
            }
        });
    }
}
