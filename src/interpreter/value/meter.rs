//! Counts the work that is done on values, so that the limits bound time as well as steps.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// What things cost, in units of work. A unit is about the time that it takes to copy a byte.
pub(crate) mod cost {
    pub(crate) const INSTRUCTION: usize = 10;
    /// To look at a character.
    pub(crate) const CHARACTER: usize = 20;
    /// To copy, compare or drop an item.
    pub(crate) const ITEM: usize = 20;
    /// To allocate, to find a key or to print an item.
    pub(crate) const ALLOCATION: usize = 200;
}

/// Any script may do this much work, which takes a few seconds.
const BASE_ALLOWANCE: u64 = 1 << 35;
const ALLOWANCE_PER_STEP: u64 = 2000;
/// Ctrl-C is looked for after this much work, which takes about a millisecond.
const CHECK_INTERVAL: u64 = 10_000_000;

/// The limit that an operation would pass, or Ctrl-C.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Excess {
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

    /// For values whose size is bounded by the script's own text.
    pub(crate) fn unlimited() -> Self {
        Self::new(u64::MAX, Arc::default())
    }

    #[inline]
    pub(crate) fn spend(&mut self, work: usize) -> Result<(), Excess> {
        self.work += work as u64;
        if self.work < self.next_check { Ok(()) } else { self.check() }
    }

    #[inline]
    pub(crate) fn spend_if_no_check_is_due(&mut self, work: usize) -> bool {
        let is_spent = self.work + (work as u64) < self.next_check;
        self.work += if is_spent { work as u64 } else { 0 };
        is_spent
    }

    /// Counts new memory, and the work of filling it.
    #[inline]
    pub(crate) fn allocate(&mut self, bytes: usize) -> Result<(), Excess> {
        self.room = self.room.saturating_sub(bytes);
        self.spend(bytes + cost::ALLOCATION)
    }

    #[cold]
    pub(crate) fn check(&mut self) -> Result<(), Excess> {
        if self.interrupt.load(Ordering::Relaxed) {
            return Err(Excess::Interrupt);
        }
        if self.work > self.allowance {
            return Err(Excess::Work);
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

    /// Goes on from another count of work, and gives the old one.
    pub(crate) fn replace_work(&mut self, work: u64) -> u64 {
        self.next_check = 0;
        std::mem::replace(&mut self.work, work)
    }
}
