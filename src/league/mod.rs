//! Lets bots play each other: duels, or series of rock-paper-scissors matches.
//!
//! A game depends only on the league's seed, the stems of the two bots and its number. So the table
//! is the same with any number of threads, and one game can be played again without the others.

mod disclosure;
mod duel;
mod entrant;
pub(crate) mod fault;
pub(crate) mod games;
#[cfg(feature = "terminal")]
pub(crate) mod lineup;
mod played_game;
#[cfg(feature = "terminal")]
mod program_bot;
mod replays;
mod running_bot;
mod schedule;
mod series;
mod standings;
mod stop;
pub(crate) mod table;
mod tally;

pub(crate) use disclosure::Disclosure;
pub(crate) use entrant::BotFault;
pub(crate) use played_game::{GameRecord, PlayedGame, SeriesRecord};
pub(crate) use replays::{PackedDuel, Replays};
pub(crate) use schedule::League;
pub(crate) use standings::{LeagueRow, standings};
pub(crate) use tally::{Counts, GameId, GameOutcome, Meeting, Results};
