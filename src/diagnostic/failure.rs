//! An error that is not about a place in a script, such as wrong usage or an unreadable file.

use std::path::Path;
use std::{fmt, io};

use super::wording::{explained, io_reason, visible};
use crate::language::tr;

/// Why a command could not do its job.
#[derive(Debug)]
pub(crate) enum Failure {
    Trouble {
        message: String,
        help: Option<String>,
    },
    /// Whoever read the output has had enough, which is no error.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self::Trouble { message: message.into(), help: None }
    }

    pub(crate) fn usage(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Trouble { message: message.into(), help: Some(help.into()) }
    }

    pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Self {
        Self::io(&tr!("cannot read `{path}`", path = path.display()), error)
    }

    pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Self {
        Self::io(&tr!("cannot write `{path}`", path = path.display()), error)
    }

    pub(crate) fn cannot_make_folder(path: &Path, error: &io::Error) -> Self {
        Self::io(&tr!("cannot create the folder `{path}`", path = path.display()), error)
    }

    /// `failure` is a sentence that says what could not be done.
    pub(crate) fn io(failure: &str, error: &io::Error) -> Self {
        Self::new(explained(failure, &io_reason(error)))
    }
}

/// An error in writing to standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::io(tr!("cannot write the output"), &error),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Trouble { message, .. } => f.write_str(&visible(message)),
            Self::ClosedPipe => f.write_str(tr!("the output was closed")),
        }
    }
}
