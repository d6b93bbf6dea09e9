//! Arithmetic on rows of words, from the lowest. One word is just the shortest row.

use crate::ir::{Compare, Opcode};
use crate::rewrite::formula::{Sign, Term};
use crate::rewrite::operation::{self, Product};

/// A sum or a difference.
pub fn with_carries<'f>(opcode: Opcode, left: &[Term<'f>], right: &[Term<'f>]) -> Vec<Term<'f>> {
    let step = |x: Term<'f>, y: Term<'f>| {
        let result = x.binary(opcode, y);
        (result, if opcode == Opcode::Add { result.ult(x) } else { x.ult(y) })
    };
    let mut carry = left[0].like(0);
    let word = |(&x, &y)| {
        let (partial, first_wraps) = step(x, y);
        let (result, second_wraps) = step(partial, carry);
        carry = (first_wraps | second_wraps).with_bits(result.bits());
        result
    };
    left.iter().zip(right).map(word).collect()
}

pub fn multiply<'f>(left: &[Term<'f>], right: &[Term<'f>]) -> Vec<Term<'f>> {
    if let (Some(a), Some(b)) = (as_extended_word(left), as_extended_word(right)) {
        let Product { low, high } = operation::multiply(a, b);
        return vec![low, high];
    }
    let (count, zero) = (left.len(), left[0].like(0));
    let mut total = vec![zero; count];
    for (row, &a) in left.iter().enumerate().filter(|(_, a)| !a.is_zero()) {
        let (mut lows, mut highs) = (vec![zero; count], vec![zero; count]);
        for (at, &b) in (row..count).zip(right) {
            lows[at] = a * b;
            if let Some(high) = highs.get_mut(at + 1) {
                *high = operation::multiply((a, Sign::Unsigned), (b, Sign::Unsigned)).high;
            }
        }
        total = with_carries(Opcode::Add, &with_carries(Opcode::Add, &total, &lows), &highs);
    }
    total
}

/// The lower of two words, if the upper one only extends it.
fn as_extended_word<'f>(words: &[Term<'f>]) -> Option<(Term<'f>, Sign)> {
    let &[low, high] = words else { return None };
    let is_sign_fill = match high.value.as_op(Opcode::AShr) {
        Some(shift) => shift.operands().eq([low.value, low.like(low.bits() - 1).value]),
        None => low.value.is_constant() && high.value == low.sign_fill().value,
    };
    (high.is_zero() || is_sign_fill).then(|| (low, Sign::signed_if(!high.is_zero())))
}

/// By an amount that is known only at run time: first by whole words, then by the rest.
pub fn shift<'f>(opcode: Opcode, words: &[Term<'f>], amount: Term<'f>) -> Vec<Term<'f>> {
    let (count, bits, is_left) = (words.len(), amount.bits(), opcode == Opcode::Shl);
    if count == 1 {
        return vec![words[0].binary(opcode, amount)];
    }
    let fill = if opcode == Opcode::AShr { words[count - 1].sign_fill() } else { amount.like(0) };
    // The word that comes to `at` when all move by `distance`.
    let source = |words: &[Term<'f>], at: usize, distance: usize| {
        let from = if is_left { at.checked_sub(distance) } else { Some(at + distance) };
        from.and_then(|from| words.get(from).copied()).unwrap_or(fill)
    };
    let mut moved = words.to_vec();
    for distance in (0..).map(|power| 1 << power).take_while(|&distance| distance < count) {
        let stays = (amount & (bits * distance as i64)).eq(0);
        moved =
            (0..count).map(|at| stays.select(moved[at], source(&moved, at, distance))).collect();
    }
    let (rest, back) = (amount & (bits - 1), !amount & (bits - 1));
    // What comes in from the neighbour moves in two steps, since a shift by a whole word is poison.
    let word = |at| match source(&moved, at, 1) {
        lower if is_left => moved[at] << rest | lower >> 1 >> back,
        _ if at == count - 1 => moved[at].binary(opcode, rest),
        upper => moved[at] >> rest | upper << 1 << back,
    };
    (0..count).map(word).collect()
}

/// The highest word in which the two differ decides.
pub fn compare<'f>(predicate: Compare, left: &[Term<'f>], right: &[Term<'f>]) -> Term<'f> {
    let on_word = |at: usize| {
        left[at]
            .compare(if at == left.len() - 1 { predicate } else { predicate.unsigned() }, right[at])
    };
    (1..left.len()).fold(on_word(0), |below, at| match predicate {
        Compare::EQ => below & on_word(at),
        Compare::NE => below | on_word(at),
        _ if predicate.is_strict() && below.is_zero() => on_word(at),
        _ => left[at].eq(right[at]).select(below, on_word(at)),
    })
}
