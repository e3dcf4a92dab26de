//! Shows a text above the prompt, unless a key comes first.
//!
//! A paste that the terminal does not bracket arrives as single lines, and rustyline does not tell
//! whether more are waiting. This is how such a paste gets one board and not hundreds. Its own
//! `ExternalPrinter` cannot withdraw a text, and blocks while an earlier one is unread.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anstream::AutoStream;

const DELAY: Duration = Duration::from_millis(60);

/// Holds whether the text is still wanted, and is locked while that is being written.
#[derive(Clone, Default)]
pub(super) struct DelayedText(Arc<(Mutex<bool>, Condvar)>);

impl DelayedText {
    /// Runs `read`, which must [cancel](Self::cancel) at each key, and tells whether the text was
    /// shown. The line is thus still empty, and the text need only end with the prompt.
    pub(super) fn show_during<T>(&self, text: &str, read: impl FnOnce() -> T) -> (T, bool) {
        *self.lock() = true;
        let show = || {
            let waited = self.0.1.wait_timeout_while(self.lock(), DELAY, |is_wanted| *is_wanted);
            let (is_wanted, _) = waited.unwrap_or_else(PoisonError::into_inner);
            // This also turns colour on in the Windows console.
            let mut output = AutoStream::always(io::stdout());
            *is_wanted && output.write_all(text.as_bytes()).and_then(|()| output.flush()).is_ok()
        };
        thread::scope(|scope| {
            let timer = thread::Builder::new().spawn_scoped(scope, show);
            let result = read();
            self.cancel();
            (result, timer.is_ok_and(|timer| timer.join().unwrap_or(false)))
        })
    }

    pub(super) fn cancel(&self) {
        *self.lock() = false;
        self.0.1.notify_one();
    }

    fn lock(&self) -> MutexGuard<'_, bool> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
