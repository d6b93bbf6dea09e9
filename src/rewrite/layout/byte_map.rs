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
