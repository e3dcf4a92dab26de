//! Lets bots play each other: duels, or series of rock-paper-scissors matches.
//!
//! A game depends only on the league's seed, the stems of the two bots and its number. So the table
//! is the same with any number of threads, and one game can be played again without the others.

mod duel;
mod entrant;
mod program_bot;
mod running_bot;
mod schedule;
mod series;
mod standings;
mod tally;

pub(crate) use duel::DuelRecord;
pub(crate) use entrant::{BotFault, Entrant, Playable};
pub(crate) use schedule::{GameId, GameRecord, League, PlayedGame};
pub(crate) use series::{MATCHES, SeriesRecord};
pub(crate) use standings::{LeagueRow, standings};
pub(crate) use tally::{Counts, FirstFault, Meeting, Results};
