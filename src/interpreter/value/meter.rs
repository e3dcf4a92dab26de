//! Counts the work that is done on values, so that the limits bound time as well as steps.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// What things cost, in units of work. A unit is about a tenth of a nanosecond, which is the time
/// that it takes to copy a byte.
///
/// A cost that is too low lets an endless script run for long, and one that is too high stops a
/// script that would have ended soon. The benchmark shows how long each kind of work may go on.
pub(crate) mod cost {
    pub(crate) const INSTRUCTION: usize = 20;
    /// The extra cost of an instruction that hashes, allocates or frees.
    pub(crate) const COSTLY_INSTRUCTION: usize = 120;
    /// The extra cost of an instruction that no handler has accepted.
    pub(crate) const SLOW_INSTRUCTION: usize = 270;
    /// To look at a character.
    pub(crate) const CHARACTER: usize = 20;
    /// To look at an item.
    pub(crate) const ITEM: usize = 20;
    /// To copy an item and later drop it, apart from the memory that it takes.
    pub(crate) const COPY: usize = 16;
    /// To compare two items, apart from their contents.
    pub(crate) const COMPARISON: usize = 35;
    /// To reach the contents of a long text, a list or a map.
    pub(crate) const INDIRECTION: usize = 60;
    /// To allocate, to find a key or to print an item.
    pub(crate) const ALLOCATION: usize = 200;
}

/// Any script may do this much work. With the default step limit, the total takes about five seconds.
const BASE_ALLOWANCE: u64 = 25_000_000_000;
const ALLOWANCE_PER_STEP: u64 = 200;
/// A larger value does not stay in the processor's cache, and takes twice as long to fill.
const CACHED_BYTES: usize = 2 << 20;
/// Ctrl-C is looked for after this much work, which takes about a millisecond.
const CHECK_INTERVAL: u64 = 10_000_000;

/// The limit that an operation would pass, or Ctrl-C.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LimitExceeded {
    Text,
    Items,
    Depth,
    Memory,
    Steps,
    Work,
    Interrupt,
}

#[derive(Clone, Debug)]
pub(crate) struct Meter {
    work: u64,
    allowance: u64,
    next_check: u64,
    /// The bytes that may still be allocated before the memory in use must be counted again.
    room: usize,
    interrupt: Arc<AtomicBool>,
}

impl Meter {
    pub(crate) fn new(max_steps: u64, interrupt: Arc<AtomicBool>) -> Self {
        let allowance = max_steps.saturating_mul(ALLOWANCE_PER_STEP).saturating_add(BASE_ALLOWANCE);
        Self::with_allowance(allowance, interrupt)
    }

    pub(crate) fn with_allowance(allowance: u64, interrupt: Arc<AtomicBool>) -> Self {
        Self { work: 0, allowance, next_check: 0, room: 0, interrupt }
    }

    /// A meter for values whose size is bounded by the script's own text.
    pub(crate) fn unlimited() -> Self {
        Self::with_allowance(u64::MAX, Arc::default())
    }

    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<(), LimitExceeded> {
        self.spend_large(work as u64)
    }

    /// Spends work that may not fit into a `usize`.
    #[inline]
    pub(crate) fn spend_large(&mut self, work: u64) -> Result<(), LimitExceeded> {
        self.work += work;
        if self.work < self.next_check { Ok(()) } else { self.check() }
    }

    /// Counts work where no error can be reported. A later check finds the limit exceeded.
    #[inline]
    pub(crate) fn spend_unchecked(&mut self, work: usize) {
        self.work += work as u64;
    }

    #[inline]
    pub(crate) fn spend_if_no_check_is_due(&mut self, work: usize) -> bool {
        let is_spent = self.work + (work as u64) < self.next_check;
        self.work += if is_spent { work as u64 } else { 0 };
        is_spent
    }

    /// Counts new memory, and the work of filling it.
    #[inline]
    pub(crate) fn allocate(&mut self, bytes: usize) -> Result<(), LimitExceeded> {
        self.room = self.room.saturating_sub(bytes);
        self.spend(cost::ALLOCATION + if bytes > CACHED_BYTES { 2 * bytes } else { bytes })
    }

    #[cold]
    pub(crate) fn check(&mut self) -> Result<(), LimitExceeded> {
        if self.interrupt.load(Ordering::Relaxed) {
            return Err(LimitExceeded::Interrupt);
        }
        if self.work > self.allowance {
            return Err(LimitExceeded::Work);
        }
        self.next_check = self.work + CHECK_INTERVAL;
        Ok(())
    }

    #[inline]
    pub(crate) fn has_room(&self) -> bool {
        self.room > 0
    }

    pub(crate) fn set_room(&mut self, bytes: usize) {
        self.room = bytes;
    }

    /// Gives the work so far, and starts counting again from zero.
    pub(crate) fn take_work(&mut self) -> u64 {
        self.next_check = 0;
        std::mem::take(&mut self.work)
    }
}
