//! The words of each value so far, and what is known of the bits that they have to spare.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::Shape;
use crate::ir::{Editor, Map, Type, Value};
use crate::rewrite::formula::{Formula, Sign, Term};

/// What the last word has above the width of its integer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Padding {
    Any,
    Zeros,
    Sign,
}

impl From<Sign> for Padding {
    fn from(sign: Sign) -> Self {
        sign.pick(Self::Zeros, Self::Sign)
    }
}

#[derive(Clone)]
struct Held {
    words: SmallVec<[Value; 2]>,
    padding: Padding,
}

pub struct Words<'e> {
    pub editor: &'e Editor,
    widths: &'static [u32],
    held: RefCell<Map<Value, Held>>,
    /// Last words that have been given a padding, by the word, its spare bits and the padding.
    padded: RefCell<Map<(Value, i64, Padding), Value>>,
}

impl<'e> Words<'e> {
    pub fn new(editor: &'e Editor, widths: &'static [u32]) -> Self {
        Self { editor, widths, held: RefCell::default(), padded: RefCell::default() }
    }

    pub fn is_odd(&self, ty: Type) -> bool {
        super::is_odd(self.widths, ty)
    }

    /// An integer that stays is its own only word.
    pub fn shape(&self, ty: Type) -> Shape {
        let bits = self.editor.layout.bits(ty.scalar()) as i64;
        if self.is_odd(ty) { Shape::with_bits(bits) } else { Shape::whole(bits) }
    }

    /// The type of each word of `ty`.
    pub fn word_type(&self, ty: Type) -> Type {
        ty.with_scalar(self.editor.module.int(self.shape(ty).word_bits as u32))
    }

    pub fn define(&self, value: Value, words: &[Term], padding: Padding) {
        let words = words.iter().map(|word| word.value).collect();
        self.held.borrow_mut().insert(value, Held { words, padding });
    }

    /// The words that a value was defined with.
    pub fn held(&self, value: Value) -> SmallVec<[Value; 2]> {
        self.held.borrow()[&value].words.clone()
    }

    /// The padding that costs nothing. None for a constant, which has any for free.
    pub fn padding(&self, value: Value) -> Option<Padding> {
        let held = || self.held.borrow().get(&value).map_or(Padding::Zeros, |held| held.padding);
        (!value.is_constant()).then(held)
    }

    /// The padding that two values both have for free.
    pub fn common_padding(&self, first: Value, second: Value) -> Padding {
        match (self.padding(first), self.padding(second)) {
            (Some(first), Some(second)) if first != second => Padding::Any,
            (first, second) => first.or(second).unwrap_or(Padding::Zeros),
        }
    }

    /// The words of an integer, for use in `formula`.
    pub fn of<'f>(&self, formula: &'f Formula, value: Value, wanted: Padding) -> Vec<Term<'f>> {
        if !self.is_odd(value.ty()) {
            return vec![formula.term(value)];
        }
        let known = self.held.borrow().get(&value).cloned();
        let Held { mut words, padding } = known.unwrap_or_else(|| self.take_apart(formula, value));
        let spare = Shape::of(value.ty()).spare_bits();
        if wanted != Padding::Any && wanted != padding && spare != 0 {
            let last = words.last_mut().expect("there is a word");
            *last = self.pad(formula, *last, spare, wanted);
        }
        words.into_iter().map(|word| formula.term(word)).collect()
    }

    /// For a value whose definition stays.
    fn take_apart(&self, user: &Formula, value: Value) -> Held {
        let (words, is_shared) = self.derive(user, value, |whole| {
            Shape::of(value.ty()).split(whole).iter().map(|word| word.value).collect()
        });
        let held = Held { words, padding: Padding::Zeros };
        if is_shared {
            self.held.borrow_mut().insert(value, held.clone());
        }
        held
    }

    fn pad(&self, user: &Formula, word: Value, spare: i64, padding: Padding) -> Value {
        if let Some(&known) = self.padded.borrow().get(&(word, spare, padding)) {
            return known;
        }
        let (padded, is_shared) = self.derive(user, word, |word| pad(word, spare, padding).value);
        if is_shared {
            self.padded.borrow_mut().insert((word, spare, padding), padded);
        }
        padded
    }

    /// Computes something from `source` just after its definition, where that serves every user, and
    /// says so. A constant has no such place, so there it is computed for this user alone.
    fn derive<T>(
        &self,
        user: &Formula,
        source: Value,
        compute: impl FnOnce(Term) -> T,
    ) -> (T, bool) {
        match (!source.is_constant()).then(|| self.editor.point_after(source)).flatten() {
            Some(place) => (compute(Formula::before(self.editor, place).term(source)), true),
            None => (compute(user.term(source)), false),
        }
    }
}

/// Clears the highest `spare` bits of a word, or fills them with the bit below.
pub fn pad(word: Term, spare: i64, padding: Padding) -> Term {
    match padding {
        Padding::Any => word,
        Padding::Zeros => word & word.low_bits(word.bits() - spare),
        Padding::Sign => (word << spare).shift_right(Sign::Signed, spare),
    }
}
