//! Shows how far a stress test has come.

use std::time::Duration;

use indicatif::ProgressBar;

use crate::cli::progress::progress_bar_without_count;
use crate::diagnostic::grouped;
use crate::grading::stress::StressProgress;
use crate::language::{tr, trn};

const STEPS: u32 = 100;

/// Dropping the bar clears its line.
pub(super) fn new_bar() -> ProgressBar {
    progress_bar_without_count(STEPS.into(), tr!("searching"))
}

/// `duration` is that of the search.
pub(super) fn show(bar: &ProgressBar, duration: Duration, progress: StressProgress) {
    let (steps, message) = match progress {
        StressProgress::Searching { elapsed, cases } => (
            (elapsed * STEPS).as_nanos() / duration.as_nanos(),
            tr!(
                "searching: {cases} correct so far",
                cases = trn!(grouped(cases), "{count} case", "{count} cases")
            ),
        ),
        StressProgress::Trying { done, files } => (
            done as u128 * u128::from(STEPS) / files as u128,
            tr!("trying file {number} of {files}", number = done + 1, files),
        ),
        StressProgress::Diagnosing => {
            (STEPS.into(), tr!("found a mistake; looking for its cause").into())
        }
        StressProgress::Shrinking { lines } => (
            STEPS.into(),
            tr!(
                "found a mistake; shrinking the input: {lines}",
                lines = trn!(grouped(lines), "{count} line", "{count} lines")
            ),
        ),
    };
    bar.set_position(steps.try_into().unwrap_or(u64::MAX));
    bar.set_message(message);
}
