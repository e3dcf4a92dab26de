//! A clock that stands still while rbc does, so that a program is not blamed for that time.

use std::sync::{Mutex, PoisonError};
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
