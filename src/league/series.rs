//! One series of rock-paper-scissors matches between two bots.

use super::entrant::{BotFault, NoTurn};
use super::running_bot::Starter;
use super::stop::{Stop, check_interrupt};
use super::tally::GameResult;
use crate::interpreter::{BotTurn, Detail, Settings};
use crate::language::tr;
use crate::solvers::tournament::{Move, SERIES_MATCHES};
use crate::syntax::Game;

/// For each match and bot: what it printed, and its move unless it had a fault.
pub(crate) struct SeriesRecord(pub(crate) Vec<[(BotTurn, Option<Move>); 2]>);

/// With [`Detail::Events`] the series is recorded.
pub(super) fn play(
    starters: [&Starter; 2],
    settings: &Settings,
) -> Result<(GameResult, Option<SeriesRecord>), Stop> {
    let (mut result, mut moves) = (GameResult::default(), [None; 2]);
    let mut record = (settings.detail == Detail::Events).then(Vec::new);
    let start = |side: usize| starters[side].start(Game::Tournament, side, settings);
    let mut bots = [start(0)?, start(1)?];
    for played in 0..SERIES_MATCHES {
        let (replies, mut turns) = ([moves[1], moves[0]], <[BotTurn; 2]>::default());
        for (side, bot) in bots.iter_mut().enumerate() {
            let thrown = bot.throw(replies[side], &mut turns[side]);
            let thrown = thrown.and_then(|shown| shown.ok_or_else(|| ended_early(played).into()));
            moves[side] = NoTurn::keep_fault(thrown, &mut result.faults[side])?;
        }
        if let (Some(record), [first, second]) = (&mut record, turns) {
            record.push([(first, moves[0]), (second, moves[1])]);
        }
        let [Some(first), Some(second)] = moves else {
            result.forfeit(SERIES_MATCHES - played);
            break;
        };
        result.add(first.against(second));
        check_interrupt()?;
    }
    for (side, bot) in bots.into_iter().enumerate() {
        if result.faults[side].is_none() {
            bot.finish(moves[1 - side]);
        }
    }
    Ok((result, record.map(SeriesRecord)))
}

fn ended_early(played: u64) -> BotFault {
    BotFault::plain(tr!(
        "the bot ended after {played} of the {matches} matches; `WHILE TRUE {{ throw(…) }}` \
            plays them all",
        played,
        matches = SERIES_MATCHES
    ))
}
