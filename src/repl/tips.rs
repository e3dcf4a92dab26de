//! Advice for a newcomer, in each state that one may not know the way out of.

use super::duel::FIGHT_NAMES;
use super::timeline::Timeline;
use crate::language::tr;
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
                tr!("type the text, then `END` on a line of its own; Ctrl-C cancels the message")
            }
            Self::MessageSaysEnd => {
                tr!("the first line is always text: type `END` again, or Ctrl-C to cancel")
            }
            Self::InBlock => tr!("the block runs when `}` closes it; Ctrl-C cancels it"),
            Self::InBrackets => {
                tr!("the line continues until its bracket closes; Ctrl-C cancels it")
            }
            Self::InCountedCase => {
                tr!("this case ends after the lines that its header promises; `:undo` goes back")
            }
            Self::InDuel => {
                tr!("you are Player: type MOVE, STOP, SHOOT or a TURN, then WAIT to let a second \
            pass,\nas in `TURN 90; MOVE; WAIT`. Shots are twice as fast as tanks. Hit Foe, \
            or\nstay nearer to the centre `o` than Foe does. `:help fight` explains more")
            }
            Self::OrdersWithoutTime => {
                tr!(
                    "orders take no time: `WAIT 1` lets a second pass, and `END` finishes the battle"
                )
            }
        }
    }
}

/// How to go on in a battle whose bot has failed, and will again if the same lines come.
pub(super) fn way_past_fault(timeline: &Timeline) -> String {
    if timeline.duel().is_some() {
        return tr!(
            "a bot that fails loses the duel; `:fight` reads its file again and starts a new one"
        )
        .to_owned();
    }
    let entries = &timeline.entries()[timeline.start_of_battle().unwrap_or_default()..];
    let with_bots = entries
        .iter()
        .filter(|entry| entry.progress.as_ref().is_some_and(|progress| progress.has_bots));
    tr!(
        "correct the bot, go back with `:undo {count}`, and type the `BOT` line again",
        count = with_bots.count()
    )
}
