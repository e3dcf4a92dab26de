//! A bot that takes part in a league, and how it can fail.

use std::path::Path;

use super::disclosure::Disclosure;
use super::stop::Stop;
use crate::diagnostic::{Diagnostic, quoted};
use crate::session::BotSource;

/// Threads share it.
pub(crate) struct Entrant {
    /// No other in the league has it.
    pub(crate) name: String,
    /// The stem of the bot's file, which is its name unless another file has the same stem.
    pub(crate) stem: String,
    /// The error makes it lose every game.
    pub(crate) playable: Result<Playable, BotFault>,
}

/// The name of a file that plays beside the built-in bot `name`, and must not pass for it.
pub(super) fn name_beside_built_in(name: &str, path: &Path) -> String {
    match path.extension() {
        Some(extension) => format!("{name}.{}", extension.display()),
        None => format!("./{name}"),
    }
}

pub(crate) enum Playable {
    Script(BotSource),
    #[cfg(feature = "terminal")]
    Program(crate::grading::program::Program),
}

/// Why a bot loses a game without having been beaten.
#[derive(Clone, Debug)]
pub(crate) enum BotFault {
    Script(Diagnostic),
    /// A program has answered with a line that the protocol does not allow.
    BadAnswer {
        answer: String,
        /// The rest of a sentence that starts by quoting the answer.
        objection: String,
        /// What the program has written to standard error.
        details: String,
    },
    Other {
        /// The rest of a sentence that starts with the bot's name.
        what: String,
        /// What a compiler or a program has said of it.
        details: String,
    },
}

/// Why a bot has not taken its turn.
pub(super) enum NoTurn {
    Fault(BotFault),
    /// The league cannot go on.
    Stop(Stop),
}

impl BotFault {
    pub(crate) fn plain(what: impl Into<String>) -> Self {
        Self::Other { what: what.into(), details: String::new() }
    }

    /// Takes the error of [`BotSource::read`].
    pub(crate) fn too_large(error: &std::io::Error) -> Self {
        Self::plain(format!("is too large: {error}"))
    }

    /// In one line.
    pub(crate) fn summary(&self, disclosure: Disclosure) -> String {
        match self {
            Self::Script(error) if disclosure == Disclosure::Sources => {
                format!("line {}: {}", error.line(), error.message())
            }
            _ => format!("it {}", self.what(disclosure)),
        }
    }

    /// The rest of a sentence that starts with the bot's name. An error's message may quote the
    /// script, so only its code is given.
    pub(super) fn what(&self, disclosure: Disclosure) -> String {
        match self {
            Self::Script(error) => {
                format!("has the error `{}` in line {}", error.code(), error.line())
            }
            Self::BadAnswer { answer, objection, .. } => match disclosure {
                Disclosure::Orders => "gave an answer that the rules do not allow".to_owned(),
                Disclosure::Sources => format!("answered {}, {objection}", quoted(answer)),
            },
            Self::Other { what, .. } => what.clone(),
        }
    }
}

impl NoTurn {
    /// Gives the value, or else keeps the fault.
    pub(super) fn keep_fault<T>(
        turn: Result<T, Self>,
        fault: &mut Option<BotFault>,
    ) -> Result<Option<T>, Stop> {
        match turn {
            Ok(value) => return Ok(Some(value)),
            Err(Self::Fault(found)) => *fault = Some(found),
            Err(Self::Stop(stop)) => return Err(stop),
        }
        Ok(None)
    }
}

impl From<BotFault> for NoTurn {
    fn from(fault: BotFault) -> Self {
        Self::Fault(fault)
    }
}

impl From<Diagnostic> for NoTurn {
    fn from(error: Diagnostic) -> Self {
        Self::Fault(BotFault::Script(error))
    }
}
