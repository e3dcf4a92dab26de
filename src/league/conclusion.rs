//! A recorded game in the names of its bots: who has won, and why.

use std::cmp::Ordering;

use super::disclosure::Disclosure;
use super::schedule::{GameRecord, League, PlayedGame};
use crate::diagnostic::visible;
use crate::language::tr;
use crate::report::{Conclusion, Narrator, Recording};

/// Who has won the game and why, in texts that are safe to show.
pub(crate) fn conclusion(league: &League, game: &PlayedGame, disclosure: Disclosure) -> Conclusion {
    let (names, counts) = (names(league, game), game.result.counts);
    let winner = match counts[0].lead().cmp(&counts[1].lead()) {
        Ordering::Greater => Some(0),
        Ordering::Equal => None,
        Ordering::Less => Some(1),
    };
    let (best, other) = winner.map_or((0, 1), |side| (side, 1 - side));
    let faults = game.result.faults.iter().zip(names);
    let mut reasons: Vec<_> = faults
        .filter_map(|(fault, name)| {
            Some(tr!(
                "{name} has a fault: {fault}",
                name,
                fault = fault.as_ref()?.summary(disclosure)
            ))
        })
        .collect();
    let verdict = match winner {
        Some(side) => tr!("{name} wins", name = names[side]),
        None if reasons.is_empty() => tr!("a draw").to_owned(),
        None => tr!("both lose").to_owned(),
    };
    match game.record.as_ref().expect("the game was recorded") {
        GameRecord::Duel(recording) => {
            let duel = recording.outcome.as_ref().and_then(|outcome| outcome.duel);
            reasons.extend(duel.map(|duel| Narrator::duel_reason(duel, names)));
        }
        GameRecord::Series(_) => {
            let (wins, losses, draws) = (counts[best].wins, counts[other].wins, counts[best].draws);
            reasons.insert(
                0,
                tr!("{wins} to {losses} matches, with {draws} drawn", wins, losses, draws),
            );
        }
    }
    let shown = |text: &str| visible(text).into_owned();
    let winner = winner.map(|side| shown(names[side]));
    Conclusion { winner, text: shown(&verdict), reason: shown(&reasons.join(tr!("; "))) }
}

/// The duel's events, with each tank named after its bot.
pub(crate) fn renamed(duel: &Recording, names: [&str; 2]) -> Recording {
    Recording { names: names.map(|name| visible(name).into()).into(), ..duel.clone() }
}

/// By side.
pub(crate) fn names<'a>(league: &'a League, game: &PlayedGame) -> [&'a str; 2] {
    game.sides.map(|bot| league.entrants[bot].name.as_str())
}
