//! Turns `memcpy`, `memmove` and `memset` of constant size into accesses to the elements of the
//! storage that they touch, for targets that have no bytes to copy.

use crate::analysis::pointer::origins::Origins;
use crate::analysis::pointer::uses::{Transfer, TransferKind};
use crate::ir::{
    Attachments, Builder, Constant, Editor, Filter, Function, InBounds, Opcode, Reason, Type, Value,
};
use crate::rewrite::address::Object;
use crate::rewrite::address::arithmetic::RootOffsets;
use crate::rewrite::memory::Place;

const TOO_IRREGULAR: Reason =
    Reason { name: "Irregular", text: "one element of the storage has too many parts to unroll" };

/// More accesses than this become a loop.
const MAX_UNROLLED: usize = 64;
/// The most accesses in the body of that loop.
const MAX_LOOP_BODY: usize = 1024;

/// A transfer, and the storage that gives its accesses their types.
struct Job {
    transfer: Transfer,
    length: u64,
    element: Type,
    /// Where in an element the transfer starts.
    phase: u64,
    may_overlap: bool,
}

pub fn unroll(editor: &Editor, function: Function) {
    let mut offsets = RootOffsets::new(editor);
    let transfers = function
        .instructions(Filter::CALLS)
        .filter_map(|call| Transfer::of(editor, call))
        .collect::<Vec<_>>();
    let jobs: Vec<Job> =
        transfers.into_iter().filter_map(|transfer| plan(editor, &mut offsets, transfer)).collect();
    // Backwards, so that a loop that splits its block has little to move.
    jobs.iter().for_each(|job| job.apply(editor));
    offsets.finish();
}

fn plan(editor: &Editor, offsets: &mut RootOffsets, transfer: Transfer) -> Option<Job> {
    let (layout, mut length) = (editor.layout, transfer.plain_length()?);
    let pointers = [Some(transfer.destination()), transfer.source()]
        .map(|side| side.map(|(pointer, _)| pointer));
    let origins: &mut Origins = &mut offsets.origins;
    if pointers.into_iter().flatten().any(|pointer| origins.of(pointer).is_resource()) {
        return None;
    }
    let sides = pointers.map(|pointer| {
        pointer.and_then(|pointer| Some((pointer, Object::behind(editor, origins, pointer)?)))
    });
    // For DXIL, clang counts 16 bytes for a vector that has 12, and so copies past the end.
    let is_defined =
        |&(_, object): &(Value, Object)| !object.base.is_global() || !object.base.is_declaration();
    for (pointer, object) in sides.into_iter().flatten().filter(is_defined) {
        let start = origins.of(pointer).offset.unwrap_or(0).max(0) as u64;
        length = length.min(layout.size(object.ty).saturating_sub(start));
    }
    let (pointer, object) = sides.into_iter().flatten().next()?;
    let element =
        Some(object.ty.innermost_element().0).filter(|&element| layout.size(element) > 0)?;
    let phase = offsets.of(pointer).constant.rem_euclid(layout.size(element) as i64) as u64;
    let are_distinct = matches!(sides, [Some((_, to)), Some((_, from))] if to.base != from.base);
    Some(Job {
        transfer,
        length,
        element,
        phase,
        may_overlap: transfer.kind == TransferKind::Move && !are_distinct,
    })
}

impl Job {
    /// The distance and the type of each access that covers the first `length` bytes.
    fn parts(&self, editor: &Editor, length: u64) -> impl Iterator<Item = (u64, Type)> {
        let (layout, byte) = (editor.layout, editor.module.int(8));
        let is_nonzero_fill =
            self.transfer.kind == TransferKind::Fill && !self.transfer.fill_byte().is_zero();
        let locate = move |distance: u64| {
            let (mut ty, mut inside) =
                (self.element, (self.phase + distance) % layout.size(self.element));
            while ty.is_aggregate() && inside < layout.size(ty) {
                let (index, within) = layout.member_at(ty, inside);
                (ty, inside) = (ty.member(index), within);
            }
            (ty, inside)
        };
        let is_gap = move |distance| {
            Some(locate(distance)).is_some_and(|(ty, inside)| inside >= layout.store_size(ty))
        };
        let part = move |distance: u64| {
            let (ty, inside) = locate(distance);
            let is_whole = !ty.is_aggregate()
                && inside == 0
                && layout.bits(ty) == 8 * layout.store_size(ty)
                && layout.store_size(ty) <= length - distance;
            let can_fill = || (ty.is_integer() || ty.is_float()) && layout.bits(ty) <= 64;
            // A gap between fields is copied in words where it can be, since shaders have no bytes.
            let is_word_gap = (self.phase + distance).is_multiple_of(4)
                && length - distance >= 4
                && (distance..distance + 4).all(is_gap);
            (
                distance,
                if is_whole && (!is_nonzero_fill || can_fill()) {
                    ty
                } else if is_word_gap {
                    editor.module.int(32)
                } else {
                    byte
                },
            )
        };
        let from = move |distance: u64| (distance < length).then(|| part(distance));
        std::iter::successors(from(0), move |&(distance, ty)| {
            from(distance + layout.store_size(ty))
        })
    }

    fn apply(&self, editor: &Editor) {
        let (call, stride) = (self.transfer.call, editor.layout.size(self.element));
        let is_long = self.parts(editor, self.length).nth(MAX_UNROLLED).is_some()
            && self.length >= 2 * stride;
        if self.parts(editor, self.length.min(stride)).nth(MAX_LOOP_BODY).is_some() {
            return editor.remark(call, "transfer kept whole", TOO_IRREGULAR);
        }
        let builder = &editor.before(call);
        let place = |(pointer, alignment): (Value, u64)| {
            // Nor can clang's alignments be trusted beyond that of the element.
            let alignment = alignment.min(editor.layout.alignment(self.element));
            Place { pointer, alignment, model: call, attachments: Attachments::Scopes }
        };
        let (to, from) = (place(self.transfer.destination()), self.transfer.source().map(place));
        if !is_long {
            self.move_bytes(builder, to, from, self.length);
        } else if self.may_overlap {
            let cells = self.element.array((self.phase + self.length).div_ceil(stride));
            let buffer = place((builder.entry_alloca(cells), stride.next_power_of_two()));
            let buffer =
                Place { attachments: Attachments::None, ..buffer.offset(builder, self.phase) };
            self.move_in_loop(builder, buffer, from);
            self.move_in_loop(builder, to, Some(buffer));
        } else {
            self.move_in_loop(builder, to, from);
        }
        editor.erase(call);
    }

    fn move_in_loop(&self, builder: &Builder, to: Place, from: Option<Place>) {
        let stride = builder.editor.layout.size(self.element);
        let rounds = self.length / stride;
        let advance = |place: Place, round| {
            place.moved(builder.gep(self.element, place.pointer, &[round], InBounds::Yes), stride)
        };
        builder.repeat(rounds, |round| {
            self.move_bytes(
                builder,
                advance(to, round),
                from.map(|from| advance(from, round)),
                stride,
            )
        });
        if !self.length.is_multiple_of(stride) {
            let rest = |place: Place| place.offset(builder, rounds * stride);
            self.move_bytes(builder, rest(to), from.map(rest), self.length % stride);
        }
    }

    /// Reads everything before it writes anything, which is right for a move too.
    fn move_bytes(&self, builder: &Builder, to: Place, from: Option<Place>, length: u64) {
        let read = |(distance, ty)| {
            (
                distance,
                from.map_or_else(
                    || self.filled(builder, ty),
                    |from| from.offset(builder, distance).load(builder, ty),
                ),
            )
        };
        for (distance, value) in self.parts(builder.editor, length).map(read).collect::<Vec<_>>() {
            to.offset(builder, distance).store(builder, value);
        }
    }

    fn filled(&self, builder: &Builder, ty: Type) -> Value {
        let byte = self.transfer.fill_byte();
        if byte.is_zero() {
            return Constant::zero(ty);
        }
        let bits = builder.editor.layout.bits(ty) as u32;
        let ones = (u64::MAX >> (64 - bits)) / 0xff;
        let repeated = builder.binary_const(
            Opcode::Mul,
            builder.cast(Opcode::ZExt, byte, builder.editor.module.int(bits)),
            ones as i64,
        );
        builder.cast(Opcode::BitCast, repeated, ty)
    }
}
