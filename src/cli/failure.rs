//! How a command ends.

use std::path::Path;
use std::process::ExitCode;
use std::{fmt, io};

use crate::diagnostic::{counted, io_reason, visible};
use crate::grading::program::Signals;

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

/// Why a command could not do its job.
#[derive(Debug)]
pub(super) enum Failure {
    Trouble {
        message: String,
        help: Option<String>,
    },
    /// Whoever read the output has had enough, which is no error.
    ClosedPipe,
}

impl Failure {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self::Trouble { message: message.into(), help: None }
    }

    pub(super) fn usage(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Trouble { message: message.into(), help: Some(help.into()) }
    }

    /// For a `--case` that the script, which has `cases` of them, does not reach.
    pub(super) fn no_such_case(script: &Path, wanted: u64, cases: u64) -> Self {
        let script = script.display();
        match cases {
            0 => Self::usage(
                format!("`{script}` holds no case"),
                "a case is a message, a tournament or a battle",
            ),
            _ => Self::usage(
                format!("there is no case {wanted}: `{script}` holds {}", counted(cases, "case")),
                format!("give `--case` a number from 1 to {cases}, or leave it out"),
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

    pub(super) fn unreadable(path: &Path, error: &io::Error) -> Self {
        Self::io(&format!("read `{}`", path.display()), error)
    }

    pub(super) fn unwritable(path: &Path, error: &io::Error) -> Self {
        Self::io(&format!("write `{}`", path.display()), error)
    }

    pub(super) fn cannot_make_folder(path: &Path, error: &io::Error) -> Self {
        Self::io(&format!("make the folder `{}`", path.display()), error)
    }

    /// `doing` completes "cannot …", as in ``read `a.rbc` ``.
    pub(super) fn io(doing: &str, error: &io::Error) -> Self {
        Self::new(format!("cannot {doing}: {}", io_reason(error)))
    }
}

/// While the result is held, Ctrl-C ends the work at hand instead of rbc.
pub(super) fn catch_signals() -> Result<Signals, Failure> {
    Signals::catch().map_err(|error| Failure::io("catch Ctrl-C", &error))
}

/// An error in writing to standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::io("write the output", &error),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Trouble { message, .. } => f.write_str(&visible(message)),
            Self::ClosedPipe => f.write_str("the output was closed"),
        }
    }
}
