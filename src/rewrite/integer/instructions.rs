//! What each instruction becomes in words, and which padding it needs of its operands.

use super::bit_string::{BitString, PoisonLanes};
use super::words::{Padding, Words};
use super::{arithmetic, is_odd, masks, memory};
use crate::analysis::legality::types_of;
use crate::ir::{Compare, Editor, Inst, Opcode, Value};
use crate::rewrite::formula::{Formula, Sign, Term};

/// The words of a result, and their padding.
type Rewritten<'f> = (Vec<Term<'f>>, Padding);

/// Whether [`rewrite`] changes `inst`.
pub fn applies(editor: &Editor, widths: &[u32], inst: Inst) -> bool {
    use Opcode::*;
    let is_odd = |ty| is_odd(widths, ty);
    let is_no_number = |value: Value| is_odd(value.ty()) || value.ty().scalar().is_bool();
    match inst.opcode() {
        Load | Store => inst.as_access().is_some_and(|access| {
            !access.is_atomic()
                && !memory::is_of_bool_variable(editor, access)
                && (is_odd(access.ty()) || access.ty().scalar().is_bool())
        }),
        Switch => is_no_number(inst.operand(0)),
        BitCast if masks::converts_mask(inst) => true,
        _ if counts(inst).any(|(index, _)| is_no_number(inst.operand(index))) => true,
        Phi => is_odd(inst.ty()) && inst.has_point_after(),
        opcode => {
            let is_known = opcode.is_binary()
                || opcode.is_cast()
                || matches!(
                    opcode,
                    ICmp | Select | Freeze | ExtractElement | InsertElement | Shuffle
                );
            is_known && types_of(inst).any(is_odd)
        }
    }
}

/// The operands that can be widened without changing the instruction's type: indices, sizes and addresses.
fn counts(inst: Inst) -> impl Iterator<Item = (usize, Sign)> {
    let (indices, sign) = match inst.opcode() {
        Opcode::Gep => (1..inst.operand_count(), Sign::Signed),
        Opcode::ExtractElement => (1..2, Sign::Unsigned),
        Opcode::InsertElement => (2..3, Sign::Unsigned),
        Opcode::Alloca | Opcode::IntToPtr => (0..1, Sign::Unsigned),
        _ => (0..0, Sign::Unsigned),
    };
    indices.map(move |index| (index, sign))
}

/// Rewrites the site of `formula`. None if it has been changed in place, or erased.
pub fn rewrite<'f>(words: &Words, formula: &'f Formula) -> Option<Rewritten<'f>> {
    use Opcode::*;
    let site = Site { words, formula, inst: formula.site };
    let (inst, opcode) = (site.inst, site.inst.opcode());
    site.widen_counts();
    Some(match opcode {
        Load => memory::load(words, formula, inst.as_access()?),
        Store => {
            memory::store(words, formula, inst.as_access()?);
            return None;
        }
        Switch => {
            site.switch();
            return None;
        }
        Gep | Alloca | IntToPtr => return None,
        ExtractElement | InsertElement if !words.is_odd(inst.ty()) => return None,
        Phi | Select | Freeze | ExtractElement | InsertElement | Shuffle => site.moved(),
        ICmp => (vec![site.compare(inst.predicate()?)], Padding::Any),
        Shl | LShr | AShr => site.shift(),
        _ if opcode.is_cast() => site.cast(),
        _ => site.binary(),
    })
}

struct Site<'w, 'f> {
    words: &'w Words<'w>,
    formula: &'f Formula<'f>,
    inst: Inst,
}

impl<'f> Site<'_, 'f> {
    fn operand(&self, index: usize, padding: Padding) -> Vec<Term<'f>> {
        self.words.of(self.formula, self.inst.operand(index), padding)
    }

    fn bits_of(&self, index: usize, padding: Padding) -> BitString<'f> {
        BitString::of_integer(self.words, self.formula, self.inst.operand(index), padding)
    }

    fn common_padding(&self, first: usize, second: usize) -> Padding {
        self.words.common_padding(self.inst.operand(first), self.inst.operand(second))
    }

    /// Combines two operands word by word.
    fn each_word(
        &self,
        first: usize,
        padding: Padding,
        combine: impl Fn(Term<'f>, Term<'f>) -> Term<'f>,
    ) -> Rewritten<'f> {
        let pairs = self.operand(first, padding).into_iter().zip(self.operand(first + 1, padding));
        (pairs.map(|(x, y)| combine(x, y)).collect(), padding)
    }

    /// No index or address has more than 64 bits that matter.
    fn widen_counts(&self) {
        for (index, sign) in counts(self.inst) {
            let ty = self.inst.operand(index).ty();
            if self.words.is_odd(ty) || ty.scalar().is_bool() {
                let width = if self.words.shape(ty).bits < 32 { 32 } else { 64 };
                let count = self.bits_of(index, sign.into()).read(0, width, width);
                self.words.editor.set_operand(*self.inst, index, count.value);
            }
        }
    }

    /// A condition of several words gives way to the number of the case that it equals.
    fn switch(&self) {
        let words_of = |case| self.words.of(self.formula, case, Padding::Zeros);
        let (condition, cases) =
            (self.operand(0, Padding::Zeros), self.inst.case_values().map(words_of));
        let (condition, cases): (Term, Vec<Value>) = if let [word] = condition[..] {
            let bits = word.bits().max(32);
            (word.with_bits(bits), cases.map(|case| case[0].with_bits(bits).value).collect())
        } else {
            let number = |at: usize| self.formula.term(self.formula.builder.i32(at as i64));
            let numbers = (1..=cases.len()).map(|at| number(at).value).collect();
            let chosen = (1..).zip(cases).fold(number(0), |others, (at, case)| {
                arithmetic::compare(Compare::EQ, &condition, &case).select(number(at), others)
            });
            (chosen, numbers)
        };
        self.words.editor.retype_switch(self.inst, condition.value, &cases);
    }

    /// An instruction that passes its operands on without looking at their bits.
    fn moved(&self) -> Rewritten<'f> {
        let (inst, formula, builder) = (self.inst, self.formula, &self.formula.builder);
        let word_type = self.words.word_type(inst.ty());
        let like = |operands: &[Value]| formula.term(builder.like(inst, word_type, operands));
        match inst.opcode() {
            Opcode::Phi => {
                (self.words.shape(inst.ty()).spans().map(|_| like(&[])).collect(), Padding::Any)
            }
            // The spare bits of frozen poison can be anything, whatever was known of them.
            Opcode::Freeze => (
                self.operand(0, Padding::Any).into_iter().map(Term::freeze).collect(),
                Padding::Any,
            ),
            Opcode::Select => self.each_word(1, self.common_padding(1, 2), |x, y| {
                if x.value == y.value { x } else { like(&[inst.operand(0), x.value, y.value]) }
            }),
            Opcode::InsertElement => {
                self.each_word(0, self.common_padding(0, 1), |vector, lane| {
                    formula.term(builder.insert_at(vector.value, lane.value, inst.operand(2)))
                })
            }
            Opcode::Shuffle => self.each_word(0, self.common_padding(0, 1), |first, second| {
                let picks = inst.shuffle_mask().into_iter().map(|lane| usize::try_from(lane).ok());
                formula.term(builder.shuffle(first.value, second.value, picks))
            }),
            _ => {
                let padding = self.common_padding(0, 0);
                let extract =
                    |word: Term| formula.term(builder.extract_at(word.value, inst.operand(1)));
                (self.operand(0, padding).into_iter().map(extract).collect(), padding)
            }
        }
    }

    fn compare(&self, predicate: Compare) -> Term<'f> {
        // Filling with the sign keeps the unsigned order too.
        let has_signs = predicate.is_signed() || self.common_padding(0, 1) == Padding::Sign;
        let padding = Sign::signed_if(has_signs).into();
        arithmetic::compare(predicate, &self.operand(0, padding), &self.operand(1, padding))
    }

    fn shift(&self) -> Rewritten<'f> {
        let (opcode, amount) = (self.inst.opcode(), self.operand(1, Padding::Zeros)[0]);
        let (padding, direction) = match opcode {
            Opcode::Shl => (Padding::Any, -1),
            Opcode::LShr => (Padding::Zeros, 1),
            _ => (Padding::Sign, 1),
        };
        let shifted = match amount.as_number() {
            Some(known @ 0..=0xffff_ffff) => {
                self.bits_of(0, padding).to_integer(self.words, self.inst.ty(), direction * known)
            }
            _ => arithmetic::shift(opcode, &self.operand(0, padding), amount),
        };
        (shifted, padding)
    }

    fn cast(&self) -> Rewritten<'f> {
        use Opcode::*;
        let (words, opcode, ty) = (self.words, self.inst.opcode(), self.inst.ty());
        let source = self.formula.term(self.inst.operand(0));
        let padding = match opcode {
            Trunc | BitCast | PtrToInt | OtherCast => Padding::Any,
            SExt | SiToFp | FpToSi => Padding::Sign,
            _ => Padding::Zeros,
        };
        let result = match opcode {
            Trunc | ZExt | SExt => self.bits_of(0, padding).to_integer(words, ty, 0),
            UiToFp | SiToFp => vec![self.operand(0, padding)[0].cast(opcode, ty)],
            FpToUi | FpToSi => vec![source.cast(opcode, words.word_type(ty))],
            BitCast => {
                let between_lanes =
                    if source.ty().is_vector() { Padding::Zeros } else { Padding::Any };
                BitString::of_lanes(
                    words,
                    self.formula,
                    source.value,
                    between_lanes,
                    PoisonLanes::Kept,
                )
                .to_lanes(words, ty)
            }
            _ => {
                let bits = words.editor.layout.index_bits(source.ty()).into();
                let cast =
                    self.formula.builder.like(self.inst, source.int_type(bits), &[source.value]);
                BitString::new([(self.formula.term(cast), (0, bits))].into_iter(), Sign::Unsigned)
                    .to_integer(words, ty, 0)
            }
        };
        (result, padding)
    }

    fn binary(&self) -> Rewritten<'f> {
        use Opcode::*;
        let opcode = self.inst.opcode();
        let any = |index| self.operand(index, Padding::Any);
        let on_words = |padding| self.each_word(0, padding, |x, y| x.binary(opcode, y));
        let has_zeros = |index| self.common_padding(index, index) == Padding::Zeros;
        match opcode {
            Add | Sub => (arithmetic::with_carries(opcode, &any(0), &any(1)), Padding::Any),
            Mul => (arithmetic::multiply(&any(0), &any(1)), Padding::Any),
            UDiv | URem => on_words(Padding::Zeros),
            SDiv | SRem => on_words(Padding::Sign),
            And if has_zeros(0) || has_zeros(1) => (on_words(Padding::Any).0, Padding::Zeros),
            _ => on_words(self.common_padding(0, 1)),
        }
    }
}
