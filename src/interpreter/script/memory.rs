//! Counts the bytes that values hold, so that a script with many large ones ends in an error.

use std::cell::Cell;

/// The most bytes that all texts and lists may hold together.
pub(super) const MEMORY_LIMIT: usize = 512 << 20;

thread_local! {
    /// Values cannot leave their thread, so each thread keeps its own count.
    static HELD: Cell<usize> = const { Cell::new(0) };
}

pub(super) fn is_exhausted() -> bool {
    HELD.get() > MEMORY_LIMIT
}

/// A share of the count, given back when it is dropped.
#[derive(Debug)]
pub(super) struct Weight(usize);

impl Weight {
    pub(super) fn of(bytes: usize) -> Self {
        let mut weight = Self(0);
        weight.set(bytes);
        weight
    }

    pub(super) fn set(&mut self, bytes: usize) {
        /// About what a value costs before it holds anything.
        const OVERHEAD: usize = 80;
        HELD.set(HELD.get() - self.0 + bytes + OVERHEAD);
        self.0 = bytes + OVERHEAD;
    }
}

impl Clone for Weight {
    fn clone(&self) -> Self {
        HELD.set(HELD.get() + self.0);
        Self(self.0)
    }
}

impl Drop for Weight {
    fn drop(&mut self) {
        HELD.set(HELD.get() - self.0);
    }
}
