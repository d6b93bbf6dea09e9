//! Counting and moving bits. Every target is best at that on `i32`, so other widths go by chunks.

use crate::analysis::legality;
use crate::ir::Opcode;
use crate::ir::intrinsics::{Math, Native};
use crate::rewrite::formula::Term;
use crate::target::Operation;

const CHUNK: i64 = 32;

/// From the lowest. The last is filled up with zeros.
fn chunks(x: Term) -> Vec<Term> {
    (0..x.bits()).step_by(CHUNK as usize).map(|start| (x >> start).with_bits(CHUNK)).collect()
}

pub fn count_ones(x: Term) -> Term {
    let counts = chunks(x).into_iter().map(|chunk| chunk.math(Math::CountOnes, &[]));
    counts.reduce(|sum, count| sum + count).expect("there is a chunk").with_bits(x.bits())
}

/// `ctlz` or `cttz`.
pub fn count_zeros<'f>(math: Math, x: Term<'f>, zero_is_poison: Term<'f>) -> Term<'f> {
    if x.bits() == CHUNK {
        return count_zeros_of_chunk(math, x, zero_is_poison);
    }
    let (mut chunks, mut filling) = (chunks(x), -x.bits() & (CHUNK - 1));
    if math == Math::TrailingZeros {
        chunks.reverse();
        if filling != 0 && zero_is_poison.is_zero() {
            // A bit just past the width stops the count there.
            chunks[0] = chunks[0] | chunks[0].bit(CHUNK - filling);
        }
        filling = 0;
    }
    // The chunks now run towards the end where counting starts, so the last that is not zero decides.
    let count =
        chunks[1..].iter().fold(chunks[0].math(math, &[zero_is_poison]), |further, chunk| {
            chunk.eq(0).select(further + CHUNK, chunk.math(math, &[zero_is_poison.like(1)]))
        });
    (count - filling).with_bits(x.bits())
}

fn count_zeros_of_chunk<'f>(math: Math, x: Term<'f>, zero_is_poison: Term<'f>) -> Term<'f> {
    let has = |operation| legality::has_for(x.editor(), operation, [x.ty()]);
    let search = |native| {
        x.formula.term(*x.formula.builder.intrinsic(native, &[x.ty()], x.ty(), &[x.value]))
    };
    let is_leading = math == Math::LeadingZeros;
    // The targets' searches give -1 when no bit is set.
    let found = match (has(Operation::SpirvFirstBit), has(Operation::DxilFirstBit)) {
        (true, _) if is_leading => return x.like(CHUNK - 1) - search(Native::SpirvHighestBit),
        (true, _) => search(Native::SpirvLowestBit),
        (_, true) if is_leading => search(Native::DxilHighestBit),
        (_, true) => search(Native::DxilLowestBit),
        _ if is_leading => {
            let from_highest_down = [1, 2, 4, 8, 16].into_iter().fold(x, |set, by| set | set >> by);
            return (!from_highest_down).math(Math::CountOnes, &[]);
        }
        _ => return (!x & (x - 1)).math(Math::CountOnes, &[]),
    };
    if zero_is_poison.is_zero() { found.math(Math::UMin, &[x.like(CHUNK)]) } else { found }
}

/// `bitreverse` or `bswap`.
pub fn reverse(math: Math, x: Term) -> Term {
    let (bits, unit) = (x.bits(), if math == Math::ByteSwap { 8 } else { 1 });
    if bits == CHUNK || bits == 2 * unit {
        // Swaps the halves, then the halves of each, and so on.
        let distances = std::iter::successors(Some(bits / 2), |by| Some(by / 2));
        return distances.take_while(|&by| by >= unit).fold(x, |x, by| {
            let lower_halves =
                if 2 * by == bits { -1 } else { ((1 << bits) - 1) / ((1 << by) + 1) };
            (x & lower_halves) << by | (x >> by) & lower_halves
        });
    }
    let place = |(at, chunk): (i64, _)| {
        let (reversed, start) = (Term::math(chunk, math, &[]), bits - CHUNK * (at + 1));
        (reversed >> (-start).max(0)).with_bits(bits) << start.max(0)
    };
    (0..).zip(chunks(x)).map(place).fold(x.like(0), |whole, part| whole | part)
}

pub fn funnel_shift<'f>(math: Math, high: Term<'f>, low: Term<'f>, amount: Term<'f>) -> Term<'f> {
    let (bits, is_left) = (high.bits(), math == Math::FunnelLeft);
    let amount = match bits.count_ones() {
        1 => amount & (bits - 1),
        _ => amount.binary(Opcode::URem, bits),
    };
    // The other operand moves by the rest of the width. Unless that is known not to be all of it,
    // which would be poison, it moves in two steps.
    let (first, second) = match amount.as_number() {
        Some(0) => return if is_left { high } else { low },
        Some(_) => (amount.like(0), amount.like(bits) - amount),
        None => (amount.like(1), amount.like(bits - 1) - amount),
    };
    if is_left {
        high << amount | low >> first >> second
    } else {
        high << first << second | low >> amount
    }
}

pub fn carryless_product<'f>(x: Term<'f>, y: Term<'f>) -> Term<'f> {
    let [product, ..] = x.formula.iterate(x.bits(), [x.like(0), x, y], |_, [product, x, y]| {
        [(y & 1).eq(0).select(product, product ^ x), x + x, y >> 1.min(y.bits() - 1)]
    });
    product
}

/// `pdep` or `pext`. Each round pairs the next set bit of the mask with the next of the low bits.
pub fn move_masked<'f>(math: Math, x: Term<'f>, mask: Term<'f>) -> Term<'f> {
    let [moved, ..] =
        x.formula.iterate(x.bits(), [x.like(0), mask, x.like(1)], |_, [moved, mask, low]| {
            let masked = mask & (mask.like(0) - mask);
            let (from, to) = if math == Math::DepositBits { (low, masked) } else { (masked, low) };
            [(x & from).eq(0).select(moved, moved | to), mask ^ masked, low + low]
        });
    moved
}
