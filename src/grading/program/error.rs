//! Why a file does not become a program.

use std::{fmt, io};

use super::language::SourceLanguage;
use super::process::Stop;
use super::rejection::Rejection;
use super::script::BadInterpreter;
use crate::diagnostic::io_reason;
use crate::language::tr;

/// Only [`Self::Rejected`] is the author's fault. The others display as a clause about the file.
#[derive(Debug)]
pub(crate) enum BuildError {
    Rejected(Rejection),
    BrokenToolchain(BrokenToolchain),
    /// The file is neither a source nor an executable.
    NotAProgram,
    BadInterpreter(BadInterpreter),
    Unreadable(io::Error),
    Stopped(Stop),
}

/// A language that this machine cannot build or run. It displays as a whole message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BrokenToolchain {
    pub(super) language: SourceLanguage,
    /// How the trial program failed. `None` if no compiler was found.
    pub(super) trial_failure: Option<String>,
}

impl BuildError {
    pub(super) fn rejected(reason: impl Into<String>) -> Self {
        Self::Rejected(Rejection::Other(reason.into()))
    }
}

impl BrokenToolchain {
    pub(crate) fn is_installed(&self) -> bool {
        self.trial_failure.is_some()
    }
}

impl fmt::Display for BrokenToolchain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (language, tool) = (self.language.name(), self.language.compilers()[0]);
        f.write_str(&match &self.trial_failure {
            None => {
                tr!(
                    "{language} needs `{tool}`, which is not installed or does not work",
                    language,
                    tool
                )
            }
            Some(failure) => {
                tr!(
                    "a correct {language} program fails on this machine: {failure}",
                    language,
                    failure
                )
            }
        })
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rejected(rejection) => f.write_str(&rejection.summary()),
            Self::BrokenToolchain(toolchain) => toolchain.fmt(f),
            Self::NotAProgram => {
                f.write_str(tr!("the file is neither a source file nor an executable"))
            }
            Self::BadInterpreter(interpreter) => interpreter.fmt(f),
            Self::Unreadable(error) => {
                f.write_str(&tr!("cannot read the file: {reason}", reason = io_reason(error)))
            }
            Self::Stopped(stop) => stop.fmt(f),
        }
    }
}

impl<T: Into<Stop>> From<T> for BuildError {
    fn from(stop: T) -> Self {
        Self::Stopped(stop.into())
    }
}
