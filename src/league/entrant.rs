//! A bot that takes part in a league, and how it can fail.

use std::path::{Path, PathBuf};

use super::disclosure::Disclosure;
use super::stop::Stop;
use crate::diagnostic::{Diagnostic, quoted};
use crate::language::tr;
use crate::session::BotSource;

/// A bot in a league. All threads share it.
pub(crate) struct Entrant {
    /// No other entrant has this name.
    pub(crate) name: String,
    /// The stem of the bot's file. It decides the random numbers of the bot's games.
    pub(crate) stem: String,
    /// The full path of the bot's file, which orders bots of one stem. A built-in bot's is empty.
    pub(crate) path: String,
    /// The bot's file as the user knows it. A built-in bot has none.
    pub(crate) file: Option<PathBuf>,
    /// With an error here, the bot loses every game.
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
        /// A sentence that says what is wrong with the answer.
        objection: String,
        /// What the program has written to standard error.
        details: String,
    },
    Other {
        /// A sentence that says what has happened.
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
        Self::plain(tr!("the bot is too large: {error}", error))
    }

    /// The fault in one line.
    pub(crate) fn summary(&self, disclosure: Disclosure) -> String {
        match self {
            Self::Script(error) if disclosure == Disclosure::Sources => {
                tr!("line {line}: {message}", line = error.line(), message = error.message())
            }
            _ => self.what(disclosure),
        }
    }

    /// A sentence that says what has happened. An error's message may quote the
    /// script, so only its code is given.
    pub(super) fn what(&self, disclosure: Disclosure) -> String {
        match self {
            Self::Script(error) => {
                tr!(
                    "the bot has the error `{code}` in line {line}",
                    code = error.code(),
                    line = error.line()
                )
            }
            Self::BadAnswer { answer, objection, .. } => match disclosure {
                Disclosure::Orders => {
                    tr!("the program gave an answer that the rules do not allow").to_owned()
                }
                Disclosure::Sources => tr!(
                    "the program answered {answer}, but {objection}",
                    answer = quoted(answer),
                    objection
                ),
            },
            Self::Other { what, .. } => what.clone(),
        }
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
