//! The rule of one shot a second, which holds for every bot and for both tanks of a duel.

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::language::{Prose, tr};

/// A tank's gun during one second.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gun {
    has_fired: bool,
}

impl Gun {
    pub(crate) fn has_fired(self) -> bool {
        self.has_fired
    }

    /// Takes the shot of this second. `message` is the error for a further shot.
    pub(crate) fn fire(&mut self, message: Prose, span: &Span) -> Result<(), Diagnostic> {
        if self.has_fired {
            return Err(Diagnostic::error(Code::BotRule, span.clone(), message)
                .with_help(tr!("orders take no time; `WAIT 1` goes on to the next second")));
        }
        self.has_fired = true;
        Ok(())
    }
}
