//! The results of games, added up in a way that does not depend on their order.

use serde::Serialize;

use super::entrant::BotFault;
use crate::solvers::tournament::Verdict;

/// The outcomes of so many games are kept for each pair, so that a league's memory has a bound.
pub(crate) const LISTED_GAMES: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GameId {
    /// An index into the league's pairs.
    pub(crate) pair: usize,
    /// Counts that pair's games from 1.
    pub(crate) number: u32,
}

/// A bot's duels or matches.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Counts {
    pub(crate) wins: u64,
    pub(crate) losses: u64,
    pub(crate) draws: u64,
}

/// What one game has brought to each of its two bots.
#[derive(Clone, Debug, Default)]
pub(crate) struct GameResult {
    pub(crate) counts: [Counts; 2],
    pub(crate) faults: [Option<BotFault>; 2],
}

/// One bot's games against one other.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Meeting {
    pub(crate) counts: Counts,
    /// The number of games in which the bot had a fault.
    pub(crate) faults: u64,
    /// The sum, over the games, of the square of wins less losses.
    pub(super) squares: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct FirstFault {
    pub(crate) game: GameId,
    pub(crate) fault: BotFault,
}

/// How a game has ended for the first bot of its pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GameOutcome {
    Won,
    Lost,
    Drawn,
    /// Both had a fault.
    BothLost,
}

pub(crate) struct Results {
    /// For each of the league's pairs, its games from the first on, up to [`LISTED_GAMES`].
    pub(crate) games: Vec<Vec<GameOutcome>>,
    /// For each of the league's pairs and both of its bots.
    pub(crate) meetings: Vec<[Meeting; 2]>,
    /// For each entrant.
    pub(crate) first_faults: Vec<Option<FirstFault>>,
}

impl Counts {
    pub(crate) fn lead(self) -> i64 {
        self.wins.cast_signed() - self.losses.cast_signed()
    }

    pub(super) fn add(&mut self, other: Self) {
        self.wins += other.wins;
        self.losses += other.losses;
        self.draws += other.draws;
    }
}

impl GameOutcome {
    /// `bot` is 0 or 1, by its place in the pair.
    pub(crate) fn is_loss_for(self, bot: usize) -> bool {
        self == Self::BothLost || self == [Self::Lost, Self::Won][bot]
    }
}

impl GameResult {
    /// How the game has ended for the first bot.
    pub(super) fn outcome(&self) -> GameOutcome {
        match self.counts.map(|counts| counts.lead() < 0) {
            [true, true] => GameOutcome::BothLost,
            [true, false] => GameOutcome::Lost,
            [false, true] => GameOutcome::Won,
            [false, false] => GameOutcome::Drawn,
        }
    }

    /// Takes the first side's verdict in a duel or a match.
    pub(super) fn add(&mut self, verdict: Verdict) {
        let [first, second] = &mut self.counts;
        let (one, other) = match verdict {
            Verdict::Win => (&mut first.wins, &mut second.losses),
            Verdict::Draw => (&mut first.draws, &mut second.draws),
            Verdict::Loss => (&mut first.losses, &mut second.wins),
        };
        *one += 1;
        *other += 1;
    }

    /// Each side with a fault loses so many duels or matches, and one without wins them.
    pub(super) fn forfeit(&mut self, count: u64) {
        for (counts, fault) in self.counts.iter_mut().zip(&self.faults) {
            *(if fault.is_some() { &mut counts.losses } else { &mut counts.wins }) += count;
        }
    }
}

impl Results {
    pub(crate) fn new(pairs: usize, entrants: usize) -> Self {
        Self {
            games: vec![Vec::new(); pairs],
            meetings: vec![Default::default(); pairs],
            first_faults: vec![None; entrants],
        }
    }

    /// `bots` are those of the pair, and `result` is in their order.
    pub(crate) fn add(&mut self, game: GameId, bots: [usize; 2], result: GameResult) {
        if game.number <= LISTED_GAMES {
            let (games, index) = (&mut self.games[game.pair], game.number as usize - 1);
            games.resize(games.len().max(index + 1), GameOutcome::Drawn);
            games[index] = result.outcome();
        }
        for (place, fault) in result.faults.into_iter().enumerate() {
            let (meeting, counts) = (&mut self.meetings[game.pair][place], result.counts[place]);
            meeting.counts.add(counts);
            meeting.squares += counts.lead().unsigned_abs().pow(2);
            let Some(fault) = fault else { continue };
            meeting.faults += 1;
            let first = &mut self.first_faults[bots[place]];
            if first.as_ref().is_none_or(|earliest| game < earliest.game) {
                *first = Some(FirstFault { game, fault });
            }
        }
    }
}
