//! Advice for a newcomer, at the moment when it is needed.

use std::collections::HashSet;

use super::Repl;
use crate::syntax::Awaiting;

/// A state that one may not know the way out of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Situation {
    MessageOpened,
    MessageSaysEnd,
    InBlock,
    InCountedCase,
    OrdersWithoutTime,
}

impl Situation {
    /// Each tip comes once, except in a message, where `:help` would be taken for text.
    pub(super) fn needs_tip(self, known: &HashSet<Self>) -> bool {
        matches!(self, Self::MessageOpened | Self::MessageSaysEnd) || !known.contains(&self)
    }

    pub(super) fn tip(self) -> &'static str {
        match self {
            Self::MessageOpened => {
                "type the text, then `END` on a line of its own; Ctrl-C drops the message"
            }
            Self::MessageSaysEnd => {
                "a first line is always text: type `END` again, or Ctrl-C to drop the message"
            }
            Self::InBlock => "the block runs once `}` closes it; Ctrl-C drops it",
            Self::InCountedCase => {
                "a header's case closes after the lines that it promises; `:undo` goes back"
            }
            Self::OrdersWithoutTime => {
                "orders take no time: `WAIT 1` runs the clock, and `END` plays the battle out"
            }
        }
    }
}

impl Repl {
    pub(super) fn situation(&self) -> Option<Situation> {
        match self.session.awaiting() {
            Awaiting::EndOfMessage if self.draft.len() == 1 => Some(Situation::MessageOpened),
            Awaiting::EndOfMessage => {
                let says_end = |(_, text): (_, &str)| text.trim().eq_ignore_ascii_case("END");
                (self.draft.len() == 2 && self.draft.text().split_once('\n').is_some_and(says_end))
                    .then_some(Situation::MessageSaysEnd)
            }
            Awaiting::EndOfBlock => Some(Situation::InBlock),
            Awaiting::Nothing if self.is_in_counted_case() => Some(Situation::InCountedCase),
            Awaiting::Nothing => {
                let progress = self.timeline.progress()?;
                (progress.is_open && progress.clock == 0 && progress.latest_order.is_some())
                    .then_some(Situation::OrdersWithoutTime)
            }
        }
    }
}
