//! A machine's limits on steps, work and memory.

use crate::interpreter::value::{Excess, MEMORY_LIMIT, Meter};

/// The machine looks for Ctrl-C after this many steps.
const PORTION: u64 = 10_000;
/// Near the limit, memory is counted this often while as much again is allocated.
const COUNTS_PER_LIMIT: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Budget {
    /// The steps that are left of the current portion.
    pub(super) fuel: u64,
    /// Those beyond it.
    reserve: u64,
    pub(super) max_steps: u64,
    pub(super) memory_limit: usize,
    pub(super) meter: Meter,
}

/// The steps that were left and the work that was done when a `TEST` began.
#[derive(Clone, Copy, Debug)]
pub(super) struct Account {
    steps_left: u64,
    work: u64,
}

impl Budget {
    pub(super) fn new(max_steps: u64, meter: Meter) -> Self {
        Self { fuel: 0, reserve: max_steps, max_steps, memory_limit: MEMORY_LIMIT, meter }
    }

    pub(super) fn steps_left(&self) -> u64 {
        self.fuel + self.reserve
    }

    pub(super) fn refuel(&mut self) -> Result<(), Excess> {
        self.meter.check()?;
        self.fuel = self.reserve.min(PORTION);
        self.reserve -= self.fuel;
        if self.fuel == 0 { Err(Excess::Steps) } else { Ok(()) }
    }

    /// Makes the next step begin a new portion.
    pub(super) fn end_portion(&mut self) {
        (self.fuel, self.reserve) = (0, self.steps_left());
    }

    pub(super) fn set_memory_limit(&mut self, bytes: usize) {
        if bytes < self.memory_limit {
            self.meter.set_room(0);
        }
        self.memory_limit = bytes;
    }

    /// Takes a fresh count of the bytes in use.
    pub(super) fn note_memory(&mut self, bytes: usize) -> Result<(), Excess> {
        let room = self.memory_limit.checked_sub(bytes).ok_or(Excess::Memory)?;
        self.meter.set_room(room.max(self.memory_limit / COUNTS_PER_LIMIT).min(MEMORY_LIMIT));
        Ok(())
    }

    /// Makes the whole limit available, and gives the account to go back to.
    pub(super) fn start_afresh(&mut self) -> Account {
        let account = Account { steps_left: self.steps_left(), work: self.meter.replace_work(0) };
        (self.fuel, self.reserve) = (0, self.max_steps);
        account
    }

    /// Gives the steps and the work since [`Self::start_afresh`].
    pub(super) fn go_back_to(&mut self, account: Account) -> (u64, u64) {
        let steps = self.max_steps - self.steps_left();
        (self.fuel, self.reserve) = (0, account.steps_left);
        (steps, self.meter.replace_work(account.work))
    }
}
