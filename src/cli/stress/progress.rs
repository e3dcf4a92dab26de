//! Shows how far a stress test has come.

use std::time::Duration;

use indicatif::ProgressBar;

use crate::cli::progress::progress_bar_without_count;
use crate::grading::stress::{StressProgress, amount};

const STEPS: u32 = 100;

/// Dropping it clears the line.
pub(super) struct ProgressLine {
    bar: ProgressBar,
    duration: Duration,
}

impl ProgressLine {
    pub(super) fn new(duration: Duration) -> Self {
        Self { bar: progress_bar_without_count(STEPS.into(), "searching"), duration }
    }

    pub(super) fn show(&self, progress: StressProgress) {
        let (steps, message) = match progress {
            StressProgress::Searching { elapsed, cases } => (
                (elapsed * STEPS).as_nanos() / self.duration.as_nanos(),
                format!("searching: {} right so far", amount(cases, "case")),
            ),
            StressProgress::Trying { done, files } => (
                done as u128 * u128::from(STEPS) / files as u128,
                format!("trying file {} of {files}", done + 1),
            ),
            StressProgress::Diagnosing => {
                (STEPS.into(), "found a mistake; looking for its cause".into())
            }
            StressProgress::Shrinking { lines } => {
                (STEPS.into(), format!("found a mistake; shrinking: {}", amount(lines, "line")))
            }
        };
        self.bar.set_position(steps.try_into().unwrap_or(u64::MAX));
        self.bar.set_message(message);
    }
}
