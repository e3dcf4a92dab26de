//! How much input a program can take at once, so that slowness is not reported as a hang.

use std::time::Duration;

use super::settings::StressSettings;
use super::supply::FULL_BATCH;
use crate::contest::case::ContestCase;

pub(super) struct Pace {
    settings: StressSettings,
    /// The lines and the time of the longest input that the program has got through.
    pub(super) longest: (usize, Duration),
    most_lines: usize,
    /// The time of its quickest run, which is mostly that of starting it.
    quickest: Option<Duration>,
}

impl Pace {
    pub(super) fn new(settings: StressSettings) -> Self {
        Self { settings, longest: (0, Duration::ZERO), most_lines: usize::MAX, quickest: None }
    }

    pub(super) fn note_finish(&mut self, lines: usize, elapsed: Duration) {
        self.longest = self.longest.max((lines, elapsed));
        self.quickest = Some(self.quickest.map_or(elapsed, |quickest| quickest.min(elapsed)));
    }

    /// The program was too slow for this many lines, so later runs get far fewer.
    pub(super) fn note_overload(&mut self, lines: usize) {
        self.most_lines = self.most_lines.min(lines / 4);
    }

    /// A case longer than a whole batch must promise to take a small part of the time allowed.
    pub(super) fn admits(&self, case: &impl ContestCase) -> bool {
        let (lines, elapsed) = self.longest;
        let is_quick = 4 * elapsed.as_nanos() * (case.lines() as u128)
            < self.settings.timeout.as_nanos() * lines as u128;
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

    /// How long a failure is looked into, and again how long it is shrunk. A program that is slow
    /// to start gets more, and so does one whose search was given more.
    pub(super) fn time_for_failure(&self) -> Duration {
        let search = self.settings.duration.max(StressSettings::DEFAULT_DURATION);
        (self.quickest.unwrap_or_default() * 300).clamp(search.mul_f64(0.3), search)
    }

    /// A time limit that the program is unlikely to reach on input which it can answer.
    pub(super) fn short_timeout(&self, lines: usize) -> Duration {
        let ((_, elapsed), timeout) = (self.longest, self.settings.timeout);
        let sixteenths = u32::try_from(lines / (FULL_BATCH / 8)).unwrap_or(u32::MAX).min(15) + 1;
        (3 * elapsed + timeout / 16 * sixteenths).min(timeout)
    }
}
