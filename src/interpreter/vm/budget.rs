//! A machine's limits on steps, work and memory.

use crate::interpreter::value::{LimitExceeded, MEMORY_LIMIT, Meter};

/// The machine looks for Ctrl-C after this many steps.
const PORTION: u64 = 10_000;
/// Near the limit, memory is counted this often while as much again is allocated.
const COUNTS_PER_LIMIT: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Budget {
    /// The steps that are left of the current portion.
    pub(super) fuel: u64,
    /// The steps that are left after the current portion.
    reserve: u64,
    pub(super) max_steps: u64,
    pub(super) memory_limit: usize,
    pub(super) meter: Meter,
}

impl Budget {
    pub(super) fn new(max_steps: u64, meter: Meter) -> Self {
        Self { fuel: 0, reserve: max_steps, max_steps, memory_limit: MEMORY_LIMIT, meter }
    }

    pub(super) fn steps_left(&self) -> u64 {
        self.fuel + self.reserve
    }

    pub(super) fn steps_taken(&self) -> u64 {
        self.max_steps - self.steps_left()
    }

    pub(super) fn set_steps_left(&mut self, steps: u64) {
        (self.fuel, self.reserve) = (0, steps);
    }

    pub(super) fn refuel(&mut self) -> Result<(), LimitExceeded> {
        self.meter.check()?;
        self.fuel = self.reserve.min(PORTION);
        self.reserve -= self.fuel;
        if self.fuel == 0 { Err(LimitExceeded::Steps) } else { Ok(()) }
    }

    /// Takes a step, from a new portion if this one is used up.
    pub(super) fn refuel_and_step(&mut self) -> Result<(), LimitExceeded> {
        if self.fuel == 0 {
            self.refuel()?;
        }
        self.fuel -= 1;
        Ok(())
    }

    /// Makes the next step begin a new portion.
    pub(super) fn end_portion(&mut self) {
        self.set_steps_left(self.steps_left());
    }

    pub(super) fn set_memory_limit(&mut self, bytes: usize) {
        if bytes < self.memory_limit {
            self.meter.set_room(0);
        }
        self.memory_limit = bytes;
    }

    /// Takes a fresh count of the bytes in use.
    pub(super) fn note_memory(&mut self, bytes: usize) -> Result<(), LimitExceeded> {
        let room = self.memory_limit.checked_sub(bytes).ok_or(LimitExceeded::Memory)?;
        self.meter.set_room(room.max(self.memory_limit / COUNTS_PER_LIMIT).min(MEMORY_LIMIT));
        Ok(())
    }
}
