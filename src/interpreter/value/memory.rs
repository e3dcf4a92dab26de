//! Counts the memory that some values hold.
//!
//! Values keep no account of their own, which would slow every allocation. The machine counts what
//! it can reach, whenever it has allocated enough to have passed the limit.

use std::rc::Rc;

use foldhash::HashSet;

use super::{Value, cost};

/// The most bytes that a script's values, call frames and functions may hold together.
pub(crate) const MEMORY_LIMIT: usize = 512 << 20;
/// The rough size in bytes of an empty text, list or map.
pub(super) const HEADER: usize = 80;

#[derive(Default)]
pub(crate) struct MemoryCount {
    pub(crate) bytes: usize,
    values: usize,
    /// The addresses of the shared values that have been counted.
    seen: HashSet<usize>,
}

impl MemoryCount {
    pub(crate) fn add(&mut self, values: &[Value]) {
        (self.bytes, self.values) = (self.bytes + size_of_val(values), self.values + values.len());
        for value in values.iter().filter(|value| !value.is_plain()) {
            match value {
                Value::Long(text) if self.is_new(text) => self.bytes += HEADER + text.capacity(),
                Value::List(list) if self.is_new(list) => {
                    self.bytes += HEADER + list.spare_bytes();
                    self.add(list.items());
                }
                Value::Map(map) if self.is_new(map) => map.count_memory(self),
                _ => {}
            }
        }
    }

    /// What the counting has cost.
    pub(crate) fn work(&self) -> usize {
        self.values * cost::ITEM + self.seen.len() * 4 * cost::ALLOCATION
    }

    pub(super) fn is_new<T>(&mut self, shared: &Rc<T>) -> bool {
        Rc::strong_count(shared) == 1 || self.seen.insert(Rc::as_ptr(shared).addr())
    }
}
