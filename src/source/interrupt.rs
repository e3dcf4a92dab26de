//! Catches Ctrl-C for the prompt, and holds it back during work that must not stop halfway, such as
//! writing a file.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

#[cfg(windows)]
pub(crate) use windows::{catch_console_keys, uninterrupted};

/// From now on, Ctrl-C and Ctrl-\ set the flag and no longer end rbc.
pub(crate) fn catch_interrupt_keys(interrupt: Arc<AtomicBool>) -> io::Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGINT, SIGQUIT};
        signal_hook::flag::register(SIGINT, interrupt.clone())?;
        signal_hook::flag::register(SIGQUIT, interrupt).map(drop)
    }
    #[cfg(windows)]
    catch_console_keys(interrupt, Arc::default())
}

/// A signal that would end rbc takes effect after `work`. Threads that `work` starts never get one.
#[cfg(unix)]
pub(crate) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    use nix::sys::signal::Signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use nix::sys::signal::{SigSet, SigmaskHow};
    let signals = SigSet::from_iter([SIGINT, SIGTERM, SIGHUP, SIGQUIT]);
    let earlier = signals.thread_swap_mask(SigmaskHow::SIG_BLOCK).expect("the signals are valid");
    let result = work();
    earlier.thread_set_mask().expect("the mask is valid");
    result
}

/// A process has only one handler for Ctrl-C and Ctrl-Break, which therefore serves both purposes.
#[cfg(windows)]
mod windows {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::sync::{Arc, LazyLock, OnceLock, RwLock};
    use std::{io, process};

    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

    struct Catcher {
        interrupt: Arc<AtomicBool>,
        released: Arc<AtomicBool>,
    }

    static CATCHER: OnceLock<Catcher> = OnceLock::new();
    /// Each piece of uninterrupted work holds it for reading.
    static WORK: RwLock<()> = RwLock::new(());
    static HANDLER: LazyLock<Result<(), String>> =
        LazyLock::new(|| ctrlc::set_handler(on_key).map_err(|error| error.to_string()));

    pub(crate) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
        LazyLock::force(&HANDLER);
        let _in_progress = WORK.read();
        work()
    }

    /// The keys set `interrupt` and do not end rbc, until `released` is set. A process may call
    /// this only once.
    pub(crate) fn catch_console_keys(
        interrupt: Arc<AtomicBool>,
        released: Arc<AtomicBool>,
    ) -> io::Result<()> {
        CATCHER.get_or_init(|| Catcher { interrupt, released });
        HANDLER.clone().map_err(io::Error::other)
    }

    fn on_key() {
        match CATCHER.get() {
            Some(catcher) if !catcher.released.load(Ordering::Relaxed) => {
                catcher.interrupt.store(true, Ordering::Relaxed);
            }
            _ => {
                let _no_work = WORK.write();
                process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
            }
        }
    }
}
