//! Advice for a newcomer, in each state that one may not know the way out of.

use super::duel::FIGHT_NAMES;
use super::progress::Progress;
use super::timeline::Timeline;
use crate::language::tr;
use crate::syntax::Awaiting;

pub(super) fn tip(timeline: &Timeline) -> Option<&'static str> {
    let has_orders_without_time = |progress: &Progress| {
        progress.is_open && progress.clock == 0 && progress.latest_order.is_some()
    };
    let tip = match (timeline.awaiting(), timeline.draft()) {
        (Awaiting::EndOfMessage, [_]) => {
            tr!("type the text, then `END` on a line of its own; Ctrl-C cancels the message")
        }
        (Awaiting::EndOfMessage, [_, first]) if first.text().trim().eq_ignore_ascii_case("END") => {
            tr!("the first line is always text: type `END` again, or Ctrl-C to cancel")
        }
        (Awaiting::EndOfMessage, _) => return None,
        (Awaiting::EndOfBlock, _) => tr!("the block runs when `}` closes it; Ctrl-C cancels it"),
        (Awaiting::ClosingBracket, _) => {
            tr!("the line continues until its bracket closes; Ctrl-C cancels it")
        }
        _ if timeline.is_in_counted_case() => {
            tr!("this case ends after the lines that its header promises; `:undo` goes back")
        }
        _ if timeline.open_duel().is_some_and(|duel| duel.names() == FIGHT_NAMES) => {
            tr!("you are Player: type MOVE, STOP, SHOOT or a TURN, then WAIT to let a second \
            pass,\nas in `TURN 90; MOVE; WAIT`. Shots are twice as fast as tanks. Hit Foe, \
            or\nstay nearer to the centre `o` than Foe does. `:help fight` explains more")
        }
        _ if timeline.progress().is_some_and(has_orders_without_time) => {
            tr!("orders take no time: `WAIT 1` lets a second pass, and `END` finishes the battle")
        }
        _ => return None,
    };
    Some(tip)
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
