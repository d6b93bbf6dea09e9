//! Byte offsets as linear forms: a constant plus indices times their strides.
//!
//! A GEP's source type only says how to count bytes, so every address is read this way.

use smallvec::{SmallVec, smallvec};

use crate::ir::{Editor, Inst, Opcode, Ranges, TypeKind, Value, sign_extend};

/// How far into the arithmetic of an index to look for its stride.
const REFINEMENT_DEPTH: u32 = 6;

/// `(index >> shift) * scale` bytes, signed. The bits that are shifted out are zero.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Term<Index = Value> {
    pub index: Index,
    pub shift: u32,
    pub scale: i64,
    /// The GEP that it comes from is poison if the index is negative.
    pub is_unsigned: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Offset<Index = Value> {
    pub constant: i64,
    pub terms: SmallVec<[Term<Index>; 2]>,
}

impl<Index> Default for Offset<Index> {
    fn default() -> Self {
        Self { constant: 0, terms: SmallVec::new() }
    }
}

impl<Index> Term<Index> {
    pub fn new(index: Index, scale: i64) -> Self {
        Self { index, shift: 0, scale, is_unsigned: false }
    }

    pub fn steps_by(&self, stride: u64) -> bool {
        self.scale.unsigned_abs().is_multiple_of(stride)
    }
}

/// Arithmetic, which wraps.
impl<Index: Copy + Eq> Offset<Index> {
    pub fn constant(constant: i64) -> Self {
        Self { constant, ..Self::default() }
    }

    pub fn of(index: Index) -> Self {
        Self { constant: 0, terms: smallvec![Term::new(index, 1)] }
    }

    /// The same form in other indices.
    pub fn map<Other: Copy + Eq>(&self, mut convert: impl FnMut(Index) -> Other) -> Offset<Other> {
        let mut mapped = Offset::constant(self.constant);
        for &Term { index, shift, scale, is_unsigned } in &self.terms {
            mapped.add_term(Term { index: convert(index), shift, scale, is_unsigned });
        }
        mapped
    }

    /// The greatest number that every scale is a multiple of; zero for a constant.
    pub fn unit(&self) -> u64 {
        self.terms.iter().fold(0, |unit, term| num_integer::gcd(unit, term.scale.unsigned_abs()))
    }

    /// The least and the greatest value, given those of each index.
    pub fn bounds_by(
        &self,
        mut of_index: impl FnMut(&Term<Index>) -> (i128, i128),
    ) -> (i128, i128) {
        self.terms.iter().fold((self.constant.into(), self.constant.into()), |(low, high), term| {
            let (min, max) = of_index(term);
            let ends = if term.is_unsigned { [min.max(0), max.max(0)] } else { [min, max] };
            let [a, b] = ends.map(|end| (end >> term.shift) * i128::from(term.scale));
            (low.saturating_add(a.min(b)), high.saturating_add(a.max(b)))
        })
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn is_zero(&self) -> bool {
        self.as_constant() == Some(0)
    }

    pub fn add_term(&mut self, term: Term<Index>) {
        match self
            .terms
            .iter_mut()
            .find(|other| (other.index, other.shift) == (term.index, term.shift))
        {
            Some(other) => {
                other.scale = other.scale.wrapping_add(term.scale);
                other.is_unsigned |= term.is_unsigned;
            }
            None => self.terms.push(term),
        }
        self.terms.retain(|term| term.scale != 0);
    }

    pub fn add(&mut self, other: &Self) {
        self.constant = self.constant.wrapping_add(other.constant);
        other.terms.iter().for_each(|&term| self.add_term(term));
    }

    /// Removes the whole steps of `stride` and returns their count. What stays has a constant
    /// below `stride`, and the terms that are not multiples of it.
    pub fn take_steps(&mut self, stride: u64) -> Self {
        let Some(divisor) = i64::try_from(stride).ok().filter(|&divisor| divisor > 0) else {
            return Self::default();
        };
        let whole = self.terms.iter().filter(|term| term.steps_by(stride));
        let terms = whole.map(|&term| Term { scale: term.scale / divisor, ..term }).collect();
        self.terms.retain(|term| !term.steps_by(stride));
        let constant = self.constant.div_euclid(divisor);
        self.constant = self.constant.rem_euclid(divisor);
        Self { constant, terms }
    }

    pub fn scaled(mut self, factor: i64) -> Self {
        self.constant = self.constant.wrapping_mul(factor);
        self.terms.iter_mut().for_each(|term| term.scale = term.scale.wrapping_mul(factor));
        self
    }
}

/// Offsets in a program.
impl Offset {
    /// What a GEP adds to its base. None if it makes a vector of pointers or steps by a scalable type.
    pub fn of_gep(editor: &Editor, gep: Value) -> Option<Self> {
        let layout = editor.layout;
        let mut ty = gep.gep_source();
        if !gep.ty().is_pointer() || editor.facts(ty).has_scalable {
            return None;
        }
        let mut offset = Self::default();
        for (position, index) in gep.operands().skip(1).enumerate() {
            if position == 0 {
                offset.add_index(index, layout.size(ty) as i64);
            } else if ty.kind() == TypeKind::Struct {
                let field = index.as_unsigned()?;
                offset.constant =
                    offset.constant.wrapping_add(layout.member_offset(ty, field) as i64);
                ty = ty.member(field);
            } else {
                offset.add_index(index, layout.stride(ty) as i64);
                ty = ty.element();
            }
        }
        if !offset.terms.is_empty() && gep.is_gep_unsigned() {
            offset.terms.iter_mut().for_each(|term| term.is_unsigned = true);
        }
        offset.constant = sign_extend(offset.constant, layout.index_bits(gep.ty()));
        Some(offset)
    }

    pub fn add_index(&mut self, index: Value, scale: i64) {
        match index.as_signed() {
            Some(steps) => self.constant = self.constant.wrapping_add(steps.wrapping_mul(scale)),
            None => self.add_term(Term::new(index, scale)),
        }
    }

    /// The same offset with as much as can be shown written in steps of `stride`. The optimizer
    /// hides strides in the index, as in `gep i8, %p, (shl %i, 4)`.
    pub fn refined(&self, stride: u64, ranges: &mut Ranges, place: Option<Inst>) -> Self {
        let mut refined = Self::constant(self.constant);
        let mut pending: SmallVec<[(Term, u32); 4]> =
            self.terms.iter().rev().map(|&term| (term, 0)).collect();
        while let Some((term, depth)) = pending.pop() {
            if term.shift != 0 || term.steps_by(stride) {
                refined.add_term(term);
            } else if let Some(parts) = look_inside(term).filter(|_| depth < REFINEMENT_DEPTH) {
                refined.constant = refined.constant.wrapping_add(parts.constant);
                pending.extend(parts.terms.iter().rev().map(|&part| (part, depth + 1)));
            } else {
                let missing = stride.trailing_zeros().saturating_sub(term.scale.trailing_zeros());
                let known = place.map_or(0, |place| ranges.of(term.index, place).trailing_zeros);
                let fits = term.index.ty().integer_bits().is_some_and(|bits| missing < bits);
                let shift = if known >= missing && fits { missing } else { 0 };
                refined.add_term(Term { shift, scale: term.scale << shift, ..term });
            }
        }
        refined
    }

    /// The least and the greatest value that the offset can have when `place` runs.
    pub fn bounds(&self, ranges: &mut Ranges, place: Inst) -> (i128, i128) {
        self.bounds_by(|term| {
            let range = ranges.of(term.index, place);
            (range.min.into(), range.max.into())
        })
    }
}

/// A term by the operands of its index. Only arithmetic that cannot wrap keeps its meaning when
/// the scale changes.
fn look_inside(term: Term) -> Option<Offset> {
    let inst = term.index.as_inst()?;
    let mut parts = Offset::default();
    match inst.opcode() {
        Opcode::SExt => parts.add_index(inst.operand(0), term.scale),
        _ if !inst.has_no_signed_wrap() => return None,
        Opcode::Add | Opcode::Or => {
            inst.operands().for_each(|operand| parts.add_index(operand, term.scale))
        }
        Opcode::Mul => {
            parts.add_index(inst.operand(0), term.scale.checked_mul(inst.operand(1).as_signed()?)?)
        }
        Opcode::Shl => {
            let bits = inst.operand(1).as_unsigned().filter(|&bits| bits < 62)?;
            parts.add_index(inst.operand(0), term.scale.checked_mul(1 << bits)?);
        }
        _ => return None,
    }
    Some(parts)
}

#[cfg(test)]
impl<Index: Copy> Offset<Index> {
    pub fn evaluate(&self, value_of: impl Fn(Index) -> i64) -> i64 {
        let terms = self.terms.iter().map(|term| (value_of(term.index) >> term.shift) * term.scale);
        self.constant + terms.sum::<i64>()
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// Two forms in the indices 0 to 2, and a value for each index.
    fn cases() -> impl Iterator<Item = ([Offset<usize>; 2], [i64; 3], Rng)> {
        (0..2000).map(Rng::with_seed).map(|mut rng| {
            let forms = [(); 2].map(|()| {
                let mut form = Offset::constant(rng.i64(-99..99));
                (0..rng.u8(..5))
                    .for_each(|_| form.add_term(Term::new(rng.usize(..3), 2 * rng.i64(-8..8))));
                form
            });
            (forms, [(); 3].map(|()| rng.i64(-9..=9)), rng)
        })
    }

    #[test]
    fn sums_and_multiples_keep_their_values() {
        for ([mut sum, other], values, _) in cases() {
            let right = sum.evaluate(|at| values[at]) - 3 * other.evaluate(|at| values[at]);
            sum.add(&other.scaled(-3));
            assert_eq!(sum.evaluate(|at| values[at]), right);
            assert!(sum.terms.len() <= 3 && sum.terms.iter().all(|term| term.scale != 0));
        }
    }

    #[test]
    fn steps_and_rest_add_up_to_the_whole() {
        for ([mut rest, _], values, mut rng) in cases() {
            let (whole, stride) = (rest.evaluate(|at| values[at]), rng.i64(1..20));
            let steps = rest.take_steps(stride as u64);
            assert_eq!(
                steps.evaluate(|at| values[at]) * stride + rest.evaluate(|at| values[at]),
                whole
            );
            assert!((0..stride).contains(&rest.constant));
            assert!(!rest.terms.iter().any(|term| term.steps_by(stride as u64)));
        }
    }

    #[test]
    fn every_value_lies_within_the_bounds_and_on_the_unit() {
        for ([form, _], values, _) in cases() {
            let (value, (low, high)) =
                (form.evaluate(|at| values[at]), form.bounds_by(|_| (-9, 9)));
            assert!((low..=high).contains(&value.into()));
            assert!(value.abs_diff(form.constant).is_multiple_of(form.unit()));
        }
    }
}
