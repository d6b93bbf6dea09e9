//! The memory of a running program. It panics on whatever would be undefined on a GPU.

use std::collections::HashMap;

use crate::generate::gpu::syntax::Variable;
use crate::generate::gpu::types::Cell;

/// A thread's number in its group.
pub type Thread = usize;
/// The address of each cell of a place.
pub type Addresses = Vec<usize>;

#[derive(Clone, Default)]
struct Slot {
    value: Option<Cell>,
    /// Who has touched it since the last barrier.
    readers: Vec<Thread>,
    writer: Option<Thread>,
}

#[derive(Default)]
pub struct Memory {
    slots: Vec<Slot>,
    /// No function is recursive, so a name has one meaning at a time in each thread.
    names: HashMap<(Thread, String), Addresses>,
}

impl Memory {
    /// Room for `variable`, with nothing in it.
    pub fn allocate(&mut self, variable: &Variable) -> Addresses {
        let start = self.slots.len();
        self.slots.resize(start + variable.ty.cells(), Slot::default());
        (start..self.slots.len()).collect()
    }

    pub fn bind(&mut self, thread: Thread, variable: &Variable, addresses: Addresses) {
        self.names.insert((thread, variable.name.clone()), addresses);
    }

    pub fn find(&self, thread: Thread, variable: &Variable) -> Addresses {
        self.names[&(thread, variable.name.clone())].clone()
    }

    pub fn read(&mut self, thread: Thread, addresses: &[usize]) -> Vec<Cell> {
        let read = |&address: &usize| {
            let slot = &mut self.slots[address];
            assert!(slot.writer.is_none_or(|writer| writer == thread), "a read races with a write");
            slot.readers.push(thread);
            slot.value.expect("memory is written before it is read")
        };
        addresses.iter().map(read).collect()
    }

    pub fn write(&mut self, thread: Thread, addresses: &[usize], cells: &[Cell]) {
        for (&address, &cell) in itertools::zip_eq(addresses, cells) {
            let slot = &mut self.slots[address];
            let is_alone = slot.readers.iter().chain(&slot.writer).all(|&other| other == thread);
            assert!(is_alone, "a write races with another access");
            (slot.value, slot.writer) = (Some(cell), Some(thread));
        }
    }

    pub fn barrier(&mut self) {
        for slot in &mut self.slots {
            *slot = Slot { value: slot.value, ..Slot::default() };
        }
    }
}
