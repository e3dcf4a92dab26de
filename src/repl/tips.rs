//! Advice for a newcomer, in each state that one may not know the way out of.

use super::duel::FIGHT_NAMES;
use super::timeline::Timeline;
use crate::syntax::Awaiting;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Tip {
    MessageOpened,
    MessageSaysEnd,
    InBlock,
    InBrackets,
    InCountedCase,
    InDuel,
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
            _ if timeline.open_duel().is_some_and(|duel| duel.names() == FIGHT_NAMES) => {
                Some(Self::InDuel)
            }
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
            Self::InDuel => {
                "you are Player: type MOVE, STOP, SHOOT or a TURN, and WAIT to play the second,\n\
                 as in `TURN 90; MOVE; WAIT`. Shots fly twice as fast as tanks drive. Hit Foe,\n\
                 or keep nearer to the centre `o` than it does. `:help fight` tells more"
            }
            Self::OrdersWithoutTime => {
                "orders take no time: `WAIT 1` runs the clock, and `END` plays the battle out"
            }
        }
    }
}

/// How to go on in a battle whose bot has failed, and will again if the same lines come.
pub(super) fn way_past_fault(timeline: &Timeline) -> String {
    if timeline.duel().is_some() {
        return "a fault forfeits the duel; `:fight` starts anew, with the file as it then is"
            .to_owned();
    }
    let entries = &timeline.entries()[timeline.start_of_battle().unwrap_or_default()..];
    let with_bots = entries
        .iter()
        .filter(|entry| entry.progress.as_ref().is_some_and(|progress| progress.has_bots));
    format!(
        "correct the bot, go back with `:undo {}`, and a new `BOT` line reads it again",
        with_bots.count()
    )
}
