//! A progress bar for work that can be counted. It is drawn only where standard error is a terminal.
//!
//! Any thread may call `inc` on it, and dropping it clears the line. Drop it before printing.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const TICK: Duration = Duration::from_millis(100);

/// `what` follows the count, as in `3/40 graded`.
pub(super) fn progress_bar(total: u64, what: &'static str) -> ProgressBar {
    let template = "{spinner} [{bar:30}] {human_pos}/{human_len} {wide_msg}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new(total)
        .with_style(style.progress_chars("=> "))
        .with_message(what)
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        // It keeps turning while one step takes long.
        bar.enable_steady_tick(TICK);
    }
    bar
}
