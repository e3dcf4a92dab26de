//! Progress bars. One is drawn only where standard error is a terminal.
//!
//! Any thread may call `inc` on it, and dropping it clears the line. Drop it before printing.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const TICK: Duration = Duration::from_millis(100);

/// `what` follows the count, as in `3/40 graded`.
pub(super) fn progress_bar(total: u64, what: &'static str) -> ProgressBar {
    bar_with(total, "{spinner} [{bar:30}] {human_pos}/{human_len} {wide_msg}", what)
}

/// For work whose message says more than a count would.
pub(super) fn progress_bar_without_count(total: u64, message: &'static str) -> ProgressBar {
    bar_with(total, "{spinner} [{bar:30}] {wide_msg}", message)
}

fn bar_with(total: u64, template: &str, message: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new(total)
        .with_style(style.progress_chars("=> "))
        .with_message(message)
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        // The spinner keeps turning while one step takes long.
        bar.enable_steady_tick(TICK);
    }
    bar
}
