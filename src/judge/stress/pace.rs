//! How much input a program can take at once, so that slowness is not reported as a hang.

use std::time::Duration;

use super::batches::FULL_BATCH;
use crate::judge::case::ContestCase;

pub(super) struct Pace {
    timeout: Duration,
    /// The lines and the time of the longest input that it has got right.
    longest_pass: (usize, Duration),
    most_lines: usize,
}

impl Pace {
    pub(super) fn new(timeout: Duration) -> Self {
        Self { timeout, longest_pass: (0, Duration::ZERO), most_lines: usize::MAX }
    }

    pub(super) fn note_pass(&mut self, lines: usize, elapsed: Duration) {
        self.longest_pass = self.longest_pass.max((lines, elapsed));
    }

    /// It was too slow for this many lines, so later runs get far fewer.
    pub(super) fn note_overload(&mut self, lines: usize) {
        self.most_lines = self.most_lines.min(lines / 4);
    }

    /// A case longer than a whole batch must promise to take a small part of the time allowed.
    pub(super) fn admits(&self, case: &impl ContestCase) -> bool {
        let (lines, elapsed) = self.longest_pass;
        let is_quick = 4 * elapsed.as_nanos() * (case.lines() as u128)
            < self.timeout.as_nanos() * lines as u128;
        case.lines() <= FULL_BATCH || is_quick
    }

    /// How many of these cases the next run gets. That is at least one.
    pub(super) fn portion(&self, cases: &[impl ContestCase]) -> usize {
        let mut lines = 0;
        let fitting = cases.iter().take_while(|case| {
            lines += case.lines();
            lines <= self.most_lines
        });
        fitting.count().max(1)
    }

    /// A time limit that input which it can answer is unlikely to reach.
    pub(super) fn short_timeout(&self) -> Duration {
        let (_, elapsed) = self.longest_pass;
        (3 * elapsed).clamp(self.timeout / 16, self.timeout)
    }
}
