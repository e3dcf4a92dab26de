//! The signals that rbc handles on behalf of the programs that it runs.
//!
//! Each program has a process group of its own, which the terminal's signals do not reach.

#[cfg(unix)]
use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

#[cfg(unix)]
use signal_hook::consts::{SIGCHLD, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
#[cfg(unix)]
use signal_hook::flag;

#[cfg(windows)]
use crate::source::interrupt::catch_console_keys;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// While it is held, Ctrl-C ends every program's run, under way or to come, instead of rbc.
///
/// Dropping it gives the signals their usual effect again, so a command catches them only once.
pub(crate) struct Signals {
    released: Arc<AtomicBool>,
}

impl Signals {
    pub(crate) fn catch() -> io::Result<Self> {
        let signals = Self { released: Arc::default() };
        #[cfg(unix)]
        signals.catch_unix_signals()?;
        #[cfg(windows)]
        catch_console_keys(INTERRUPTED.clone(), signals.released.clone())?;
        Ok(signals)
    }

    /// Whether Ctrl-C, or another signal that asks rbc to end, has been caught.
    pub(crate) fn is_interrupted() -> bool {
        INTERRUPTED.load(Ordering::Relaxed)
    }

    /// The same as a flag, by which a running script is stopped.
    pub(crate) fn interrupt_flag() -> Arc<AtomicBool> {
        INTERRUPTED.clone()
    }

    #[cfg(unix)]
    fn interrupt_on(&self, signal: c_int) -> io::Result<()> {
        flag::register_conditional_default(signal, self.released.clone())?;
        flag::register(signal, INTERRUPTED.clone()).map(drop)
    }

    #[cfg(unix)]
    fn catch_unix_signals(&self) -> io::Result<()> {
        use nix::unistd::{getpgrp, getsid};
        self.interrupt_on(SIGINT)?;
        self.interrupt_on(SIGTERM)?;
        for signal in [SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal)) {
            self.interrupt_on(signal)?;
        }
        // If it were inherited as ignored, the system would discard the program's exit status.
        flag::register(SIGCHLD, Arc::default())?;
        // In the group of the session's leader there is no shell that could continue rbc.
        if !is_ignored(SIGTSTP) && getsid(None) != Ok(getpgrp()) {
            flag::register_conditional_default(SIGTSTP, self.released.clone())?;
            let request = super::process_tree::suspend_request()?;
            flag::register_usize(SIGTSTP, request.clone(), 1)?;
            flag::register_usize(SIGCONT, request, 0)?;
        }
        Ok(())
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        // A second Ctrl-C must not cost the report of what has been found.
        self.released.store(!Self::is_interrupted(), Ordering::Relaxed);
    }
}

/// Whether rbc was started with the signal ignored, as by `nohup`. Only Linux tells safe code so.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask & (1 << (signal - 1)) != 0)
}
