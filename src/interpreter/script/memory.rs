//! Counts the bytes that values hold, so that a script with many large ones ends in an error.

use std::cell::{Cell, RefCell};

/// The most bytes that all texts and lists may hold together.
pub(super) const MEMORY_LIMIT: usize = 512 << 20;

thread_local! {
    /// Values cannot leave their thread, so each thread keeps its own count.
    static HELD: Cell<usize> = const { Cell::new(0) };
    static IS_ENFORCED: Cell<bool> = const { Cell::new(true) };
    static RELEASE_CACHES: RefCell<Box<dyn Fn()>> = RefCell::new(Box::new(|| ()));
}

pub(super) fn is_exhausted() -> bool {
    HELD.get() > MEMORY_LIMIT && {
        RELEASE_CACHES.with_borrow(|release| release());
        HELD.get() > MEMORY_LIMIT && IS_ENFORCED.get()
    }
}

/// Sets what this thread calls to drop spare values, such as snapshots, before it reports the limit.
pub(crate) fn before_limit(release: impl Fn() + 'static) {
    RELEASE_CACHES.set(Box::new(release));
}

/// For running again what is known to keep within the limit.
pub(crate) fn without_limit<T>(run: impl FnOnce() -> T) -> T {
    let was_enforced = IS_ENFORCED.replace(false);
    let result = run();
    IS_ENFORCED.set(was_enforced);
    result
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
