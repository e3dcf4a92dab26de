//! Shows a text above the prompt, but only if no further line comes soon.
//!
//! A paste that the terminal does not bracket arrives as single lines, and the line editor does
//! not tell whether more are waiting. This is how such a paste gets one board and not hundreds.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use rustyline::ExternalPrinter;

const LULL: Duration = Duration::from_millis(60);

/// Runs `read`, and tells whether it took long enough for the text to be shown.
pub(super) fn show_in_lull<T>(
    printer: &mut (dyn ExternalPrinter + Send),
    text: String,
    read: impl FnOnce() -> T,
) -> (T, bool) {
    if text.is_empty() {
        return (read(), false);
    }
    let (reading, has_read) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let timer = scope.spawn(move || {
            has_read.recv_timeout(LULL) == Err(RecvTimeoutError::Timeout)
                && printer.print(text).is_ok()
        });
        let result = read();
        drop(reading);
        (result, timer.join().unwrap_or(false))
    })
}
