//! What may end a league early: a signal, or a program that cannot be run.

#[cfg(feature = "terminal")]
pub(crate) use crate::grading::program::Stop;

/// Without a terminal there are neither signals nor programs.
#[cfg(not(feature = "terminal"))]
#[derive(Debug)]
pub(crate) enum Stop {}

#[cfg_attr(not(feature = "terminal"), expect(clippy::unnecessary_wraps))]
pub(super) fn check_interrupt() -> Result<(), Stop> {
    #[cfg(feature = "terminal")]
    if crate::grading::program::Signals::is_interrupted() {
        return Err(Stop::Interrupted);
    }
    Ok(())
}
