//! One series of rock-paper-scissors matches between two bots.

use super::entrant::{BotFault, NoTurn};
use super::played_game::GameRecord;
use super::running_bot::RunningBot;
use super::stop::{Stop, check_interrupt};
use super::tally::GameResult;
use crate::interpreter::{BotTurn, Detail, Settings};
use crate::language::tr;
use crate::solvers::tournament::SERIES_MATCHES;

/// With [`Detail::Events`] the series is recorded.
pub(super) fn play(
    mut bots: [RunningBot; 2],
    settings: &Settings,
) -> Result<(GameResult, Option<GameRecord>), Stop> {
    let (mut result, mut moves) = (GameResult::default(), [None; 2]);
    let mut record = (settings.detail == Detail::Events).then(Vec::new);
    for played in 0..SERIES_MATCHES {
        let (replies, mut turns) = ([moves[1], moves[0]], <[BotTurn; 2]>::default());
        moves = [None; 2];
        for (side, bot) in bots.iter_mut().enumerate() {
            match bot.throw(replies[side], &mut turns[side]) {
                Ok(Some(shown)) => moves[side] = Some(shown),
                Ok(None) => result.faults[side] = Some(ended_early(played)),
                Err(NoTurn::Fault(fault)) => result.faults[side] = Some(fault),
                Err(NoTurn::Stop(stop)) => return Err(stop),
            }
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
    Ok((result, record.map(GameRecord::Series)))
}

fn ended_early(played: u64) -> BotFault {
    BotFault::plain(tr!(
        "the bot ended after {played} of the {matches} matches; `WHILE TRUE {{ throw(…) }}` \
            plays them all",
        played,
        matches = SERIES_MATCHES
    ))
}
