//! A clock that stands still while rbc does, so that a program is not blamed for that time.

use std::num::NonZero;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread::available_parallelism;
use std::time::{Duration, Instant};

/// The clock must be read this often while programs are in use.
pub(super) const TICK: Duration = Duration::from_millis(20);
/// After a longer time between two readings, rbc was stopped and was not serving the pipes.
const LONGEST_STEP: Duration = TICK.saturating_mul(3);

/// The time since the first reading.
pub(super) fn now() -> Duration {
    static LAST_READING: Mutex<Option<(Instant, Duration)>> = Mutex::new(None);
    let mut last = LAST_READING.lock().unwrap_or_else(PoisonError::into_inner);
    let instant = Instant::now();
    let time = last.map_or(Duration::ZERO, |(then, time)| time + LONGEST_STEP.min(instant - then));
    *last = Some((instant, time));
    time
}

/// Tells the time since its start, without any for which rbc was suspended.
pub(crate) struct Stopwatch(Duration);

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self(now())
    }

    pub(crate) fn elapsed(&self) -> Duration {
        now().saturating_sub(self.0)
    }
}

/// What the scheduler has given a program. Only Linux tells this, and elsewhere both times stay 0.
#[derive(Clone, Copy, Default)]
pub(super) struct SchedulerTimes {
    /// How long the program was ready to run while the processors were busy.
    pub(super) queued: Duration,
    /// The processor time of all its threads together.
    pub(super) running: Duration,
}

impl SchedulerTimes {
    pub(super) fn since(self, earlier: Self) -> Self {
        Self {
            queued: self.queued.saturating_sub(earlier.queued),
            running: self.running.saturating_sub(earlier.running),
        }
    }

    /// The part of the time that has passed which counts towards the program's limit.
    ///
    /// Waiting for other programs does not count. A program with many threads also waits for
    /// itself, so its share of all the processors counts in any case.
    pub(super) fn used_of(self, passed: Duration) -> Duration {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| available_parallelism().map_or(1, NonZero::get));
        let share = self.running / u32::try_from(*CORES).unwrap_or(u32::MAX);
        passed.saturating_sub(self.queued).max(share.min(passed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_is_charged_for_its_own_load_only() {
        let passed = Duration::from_secs(30);
        let starved = SchedulerTimes { queued: passed, running: Duration::ZERO };
        assert_eq!(starved.used_of(passed), Duration::ZERO);
        let greedy = SchedulerTimes { queued: passed, running: passed * 10_000 };
        assert_eq!(greedy.used_of(passed), passed);
        assert_eq!(SchedulerTimes::default().used_of(passed), passed);
    }
}
