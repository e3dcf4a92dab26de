//! How a command ends.

use std::io;
use std::path::Path;
use std::process::ExitCode;

pub(super) use crate::diagnostic::Failure;
use crate::grading::program::Signals;
use crate::language::{tr, trn};

/// The exit statuses, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Fine = 0,
    /// The script, test or program under stress is wrong.
    Wrong = 1,
    /// Wrong usage, or a file cannot be read or written.
    Trouble = 2,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

impl Failure {
    /// For a `--case` that the script, which has `cases` of them, does not reach.
    pub(super) fn no_such_case(script: &Path, wanted: u64, cases: u64) -> Self {
        let script = script.display();
        match cases {
            0 => Self::usage(
                tr!("`{script}` has no case", script),
                tr!("a case is a message, a tournament or a battle"),
            ),
            _ => Self::usage(
                trn!(
                    cases,
                    "there is no case {wanted}: `{script}` has {count} case",
                    "there is no case {wanted}: `{script}` has {count} cases",
                    wanted,
                    script
                ),
                tr!("give `--case` a number from 1 to {cases}, or leave it out", cases),
            ),
        }
    }

    /// For an error in writing after a script has run: a closed pipe must not hide its status.
    pub(super) fn unless_wrong_anyway(error: io::Error, status: Status) -> Result<(), Self> {
        match error.into() {
            Self::ClosedPipe if status == Status::Wrong => Ok(()),
            failure => Err(failure),
        }
    }
}

/// While the result is held, Ctrl-C ends the work at hand instead of rbc.
pub(super) fn catch_signals() -> Result<Signals, Failure> {
    Signals::catch().map_err(|error| Failure::io(tr!("cannot handle Ctrl-C"), &error))
}
