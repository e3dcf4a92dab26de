//! Advice for a newcomer, in each state that one may not know the way out of.

use super::timeline::Timeline;
use crate::syntax::Awaiting;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Tip {
    MessageOpened,
    MessageSaysEnd,
    InBlock,
    InBrackets,
    InCountedCase,
    OrdersWithoutTime,
}

impl Tip {
    pub(super) fn of(timeline: &Timeline) -> Option<Self> {
        match (timeline.awaiting(), timeline.draft()) {
            (Awaiting::EndOfMessage, [_]) => Some(Self::MessageOpened),
            (Awaiting::EndOfMessage, [_, first]) => {
                first.text().trim().eq_ignore_ascii_case("END").then_some(Self::MessageSaysEnd)
            }
            (Awaiting::EndOfMessage, _) => None,
            (Awaiting::EndOfBlock, _) => Some(Self::InBlock),
            (Awaiting::ClosingBracket, _) => Some(Self::InBrackets),
            _ if timeline.is_in_counted_case() => Some(Self::InCountedCase),
            _ => {
                let progress = timeline.progress()?;
                (progress.is_open && progress.clock == 0 && progress.latest_order.is_some())
                    .then_some(Self::OrdersWithoutTime)
            }
        }
    }

    /// Each tip comes once, except in a message, where `:help` would be taken for text.
    pub(super) fn repeats(self) -> bool {
        matches!(self, Self::MessageOpened | Self::MessageSaysEnd)
    }

    pub(super) fn text(self) -> &'static str {
        match self {
            Self::MessageOpened => {
                "type the text, then `END` on a line of its own; Ctrl-C drops the message"
            }
            Self::MessageSaysEnd => {
                "a first line is always text: type `END` again, or Ctrl-C to drop the message"
            }
            Self::InBlock => "the block runs once `}` closes it; Ctrl-C drops it",
            Self::InBrackets => "the line goes on until its bracket closes; Ctrl-C drops it",
            Self::InCountedCase => {
                "a header's case closes after the lines that it promises; `:undo` goes back"
            }
            Self::OrdersWithoutTime => {
                "orders take no time: `WAIT 1` runs the clock, and `END` plays the battle out"
            }
        }
    }
}
