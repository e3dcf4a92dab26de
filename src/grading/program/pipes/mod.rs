//! A program's three standard streams, served without ever blocking on one of them.
//!
//! On Unix the calling thread polls them, which is quickest. Elsewhere each has a thread.

#[cfg_attr(unix, path = "polled.rs")]
#[cfg_attr(not(unix), path = "threaded.rs")]
mod system;

pub(super) use system::Pipes;

/// The most that is read at once.
const BLOCK: usize = 16 * 1024;

#[derive(Clone, Copy)]
pub(super) enum Stream {
    Stdout,
    Stderr,
}
