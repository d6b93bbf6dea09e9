//! Where each byte of an object goes when its vectors lose their padding.

use crate::ir::{DataLayout, Type};

/// Bytes that move together, or that are all padding.
#[derive(Clone, Copy)]
pub struct Run {
    pub old: u64,
    /// For padding, where the next data goes.
    pub new: u64,
    pub length: u64,
    pub is_padding: bool,
}

impl Run {
    /// How far the bytes move.
    pub fn shift(self) -> i64 {
        self.new.wrapping_sub(self.old) as i64
    }
}

/// The map for a row of elements, of any length.
#[derive(Clone, Copy)]
pub struct ByteMap {
    layout: DataLayout,
    pub old: Type,
    pub new: Type,
}

impl ByteMap {
    /// `new` is `old` in the packed style, so parts that have kept their size have kept their layout.
    pub fn new(layout: DataLayout, old: Type, new: Type) -> Self {
        Self { layout, old, new }
    }

    pub fn old_stride(self) -> u64 {
        self.layout.size(self.old)
    }

    pub fn new_stride(self) -> u64 {
        self.layout.size(self.new)
    }

    /// The run from `offset` on. The one after it may continue it.
    pub fn at(self, offset: u64) -> Run {
        let layout = self.layout;
        let (mut old, mut new) = (self.old, self.new);
        let (mut inside, mut base) =
            (offset % self.old_stride(), offset / self.old_stride() * self.new_stride());
        let run = |new, length, is_padding| Run { old: offset, new, length, is_padding };
        loop {
            let (old_size, new_size) = (layout.size(old), layout.size(new));
            if old_size == new_size || old.is_vector() {
                return if inside < new_size {
                    run(base + inside, new_size - inside, false)
                } else {
                    run(base + new_size, old_size - inside, true)
                };
            }
            let (index, within) = layout.member_at(old, inside);
            if within >= layout.size(old.member(index)) {
                let next = |ty: Type, size| {
                    if index + 1 < ty.member_count() {
                        layout.member_offset(ty, index + 1)
                    } else {
                        size
                    }
                };
                return run(base + next(new, new_size), next(old, old_size) - inside, true);
            }
            (inside, base) = (within, base + layout.member_offset(new, index));
            (old, new) = (old.member(index), new.member(index));
        }
    }

    /// The runs that cover `length` bytes from `offset`.
    pub fn runs(self, offset: u64, length: u64) -> impl Iterator<Item = Run> {
        let end = offset.saturating_add(length);
        let from = move |offset: u64| {
            (offset < end)
                .then(|| self.at(offset))
                .map(|run| Run { length: run.length.min(end - offset), ..run })
        };
        std::iter::successors(from(offset), move |run| from(run.old + run.length))
    }

    /// Whether these bytes are all data and stay together.
    pub fn is_contiguous(self, offset: u64, length: u64) -> bool {
        let shift = self.at(offset).shift();
        self.runs(offset, length).all(|run| !run.is_padding && run.shift() == shift)
    }

    /// How many bytes are left of `length` from `offset`.
    pub fn new_length(self, offset: u64, length: u64) -> u64 {
        self.at(offset + length).new - self.at(offset).new
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::super::{Shapes, Style};
    use super::*;
    use crate::analysis::split_rules::SplitRules;
    use crate::ir::testing::{random_type, with_editor};

    /// The offset and the size of each scalar.
    fn scalars(layout: DataLayout, ty: Type, start: u64) -> Vec<(u64, u64)> {
        let of_member = |at| scalars(layout, ty.member(at), start + layout.member_offset(ty, at));
        match ty.member_count() {
            0 => vec![(start, layout.size(ty))],
            count => (0..count).flat_map(of_member).collect(),
        }
    }

    #[test]
    fn scalars_stay_whole_in_order_and_inside_the_new_element() {
        with_editor(|editor| {
            let (layout, mut shrunk) = (editor.layout, 0);
            let mut shapes = Shapes::new(editor, Style::Padded, SplitRules::default());
            for seed in 0..1000 {
                let old = random_type(editor, &mut Rng::with_seed(seed), 3);
                let map = ByteMap::new(layout, old, shapes.in_style(Style::Packed, old));
                let (homes, mut end) = (scalars(layout, map.new.array(2), 0), 0);
                for (offset, size) in scalars(layout, old.array(2), 0) {
                    let new = map.at(offset).new;
                    assert!(map.is_contiguous(offset, size) && new >= end, "{old} at {offset}");
                    assert!(homes.contains(&(new, size)), "{old} at {offset}");
                    end = new + size;
                }
                let runs = map.runs(0, 2 * map.old_stride());
                assert_eq!(runs.map(|run| run.length).sum::<u64>(), 2 * map.old_stride());
                assert_eq!(map.new_length(0, 2 * map.old_stride()), 2 * map.new_stride());
                shrunk += u32::from(map.new_stride() < map.old_stride());
            }
            assert!(shrunk > 100, "only {shrunk} types had padding to lose");
        });
    }
}
