//! The progress bar. It is drawn only where standard error is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::judge::stress::{StressProgress, amount};

const STEPS: u32 = 100;
const TICK: Duration = Duration::from_millis(100);

/// Dropping it clears the line.
pub(super) struct ProgressLine {
    bar: ProgressBar,
    duration: Duration,
}

impl ProgressLine {
    pub(super) fn new(duration: Duration) -> Self {
        let style = ProgressStyle::with_template("{spinner} [{bar:30}] {wide_msg}")
            .expect("the template is valid")
            .progress_chars("=> ");
        let bar = ProgressBar::new(STEPS.into())
            .with_style(style)
            .with_message("searching")
            .with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            // It keeps turning while a run hangs.
            bar.enable_steady_tick(TICK);
        }
        Self { bar, duration }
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
