//! A game that has been played, in the names of its bots: who has won, and why.

use std::cmp::Ordering;

use super::disclosure::Disclosure;
use super::tally::GameResult;
use crate::diagnostic::visible;
use crate::interpreter::BotTurn;
use crate::language::tr;
use crate::report::{Conclusion, Narrator, Recording, Scene};
use crate::solvers::tournament::Move;

pub(crate) struct PlayedGame<'a> {
    /// The game's number among those of its pair.
    pub(crate) number: u32,
    /// The name of each side's bot.
    pub(crate) names: [&'a str; 2],
    /// The second bot of the pair had the first side.
    pub(super) is_swapped: bool,
    pub(crate) result: GameResult,
    pub(super) record: Option<GameRecord>,
}

pub(crate) enum GameRecord {
    Duel(Box<Recording>),
    Series(SeriesRecord),
}

/// For each match and side: what the bot printed, and its move unless it had a fault.
pub(crate) type SeriesRecord = Vec<[(BotTurn, Option<Move>); 2]>;

impl PlayedGame<'_> {
    pub(crate) fn record(&self) -> &GameRecord {
        self.record.as_ref().expect("the game was recorded")
    }

    /// The result in the order of the pair's bots, and not of the sides.
    pub(crate) fn result_for_pair(&self) -> GameResult {
        let mut result = self.result.clone();
        if self.is_swapped {
            result.counts.reverse();
            result.faults.reverse();
        }
        result
    }

    /// Who has won the game and why, in texts that are safe to show.
    pub(crate) fn conclusion(&self, disclosure: Disclosure) -> Conclusion {
        let (names, counts) = (self.names, self.result.counts);
        let winner = match counts[0].lead().cmp(&counts[1].lead()) {
            Ordering::Greater => Some(0),
            Ordering::Equal => None,
            Ordering::Less => Some(1),
        };
        let faults = self.result.faults.iter().zip(names).filter_map(|(fault, name)| {
            let fault = fault.as_ref()?.summary(disclosure);
            Some(tr!("{name} has a fault: {fault}", name, fault))
        });
        let mut reasons: Vec<_> = faults.collect();
        let verdict = match winner {
            Some(side) => tr!("{name} wins", name = names[side]),
            None if reasons.is_empty() => tr!("a draw").to_owned(),
            None => tr!("both lose").to_owned(),
        };
        match self.record() {
            GameRecord::Duel(recording) => {
                let duel = recording.outcome.as_ref().and_then(|outcome| outcome.duel);
                reasons.extend(duel.map(|duel| Narrator::duel_reason(duel, names)));
            }
            GameRecord::Series(_) => {
                let best = winner.unwrap_or(0);
                let (wins, losses, draws) =
                    (counts[best].wins, counts[1 - best].wins, counts[best].draws);
                let score =
                    tr!("{wins} to {losses} matches, with {draws} drawn", wins, losses, draws);
                reasons.insert(0, score);
            }
        }
        let shown = |text: &str| visible(text).into_owned();
        let winner = winner.map(|side| shown(names[side]));
        Conclusion { winner, text: shown(&verdict), reason: shown(&reasons.join(tr!("; "))) }
    }

    /// The duel's events, with each tank named after its bot.
    pub(crate) fn renamed(&self, duel: &Recording) -> Recording {
        Recording { names: self.names.map(|name| visible(name).into()).into(), ..duel.clone() }
    }

    /// `duel` is the [renamed](Self::renamed) recording.
    pub(crate) fn scene<'r>(&self, duel: &'r mut Recording, disclosure: Disclosure) -> Scene<'r> {
        disclosure.apply(duel);
        let (number, [first, second]) = (self.number, self.names.map(visible));
        Scene::of(duel)
            .with_title(|| tr!("{first} against {second}, game {number}", first, second, number))
            .with_result(|| self.conclusion(disclosure))
    }
}
