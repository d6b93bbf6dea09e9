//! Random choices through a shared reference, so that one can be the argument of another.

use std::cell::RefCell;
use std::ops::RangeBounds;

use fastrand::Rng;

pub struct Dice(RefCell<Rng>);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(RefCell::new(Rng::with_seed(seed)))
    }

    pub fn roll(&self, range: impl RangeBounds<usize>) -> usize {
        self.0.borrow_mut().usize(range)
    }

    pub fn chance(&self, percent: usize) -> bool {
        self.roll(..100) < percent
    }

    /// # Panics
    ///
    /// If there is nothing to pick.
    pub fn pick<T: Clone>(&self, items: &[T]) -> T {
        items[self.roll(..items.len())].clone()
    }

    pub fn pick_any<T>(&self, items: impl IntoIterator<Item = T>) -> Option<T> {
        self.shuffled(items).pop()
    }

    pub fn shuffled<T>(&self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        self.0.borrow_mut().shuffle(&mut items);
        items
    }
}
