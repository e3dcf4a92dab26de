//! What a file is for. `session/recognition.rs` works it out.

use crate::syntax::Game;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum FileRole {
    #[default]
    Script,
    /// The file uses what only bots have, and holds nothing that marks a script.
    Bot(Game),
    /// The script hands a tank to `$answer`, which nothing declares. Only reading the whole script
    /// with its included files shows this, so only the tally of a session has this role.
    Task,
    /// The file starts as input for one of the three problems does, even with mistakes in it.
    ContestInput,
    /// The name ends in `.in`, but the file is for another tool or problem, as `Makefile.in` is.
    ForeignInput,
}

impl FileRole {
    pub(crate) fn is_bot(self) -> bool {
        matches!(self, Self::Bot(_))
    }
}
