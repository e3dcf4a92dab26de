//! A league's standings as text, CSV and JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::disclosure::Disclosure;
use super::schedule::League;
use super::standings::LeagueRow;
use super::tally::{Counts, Results};
use crate::diagnostic::{Palette, grouped};
use crate::language::{msg, tr, trn};
use crate::report::table::{Cell, Column, SheetFormat, Table};
use crate::report::write_json_line;
use crate::solvers::tournament::SERIES_MATCHES;
use crate::syntax::Game;
use Column::{Number, Text};

pub(crate) fn text(league: &League, rows: &[LeagueRow], palette: Palette) -> String {
    let mut table = Table::new([
        Number(tr!("rank")),
        Text(tr!("bot")),
        Number(tr!("score")),
        Number(tr!("95% interval")),
        Number(tr!("wins")),
        Number(tr!("losses")),
        Number(tr!("draws")),
        Number(tr!("faults")),
    ]);
    for row in rows {
        table.push(shown_cells(league, row).map(Cell::from));
    }
    format!("{}\n{}\n", table.to_text(palette), legend(league))
}

/// A row for people to read.
pub(crate) fn shown_cells(league: &League, row: &LeagueRow) -> [String; 8] {
    let [rank, bot, score, low, high, wins, losses, draws, faults] = cells(league, row);
    let interval = if low.is_empty() { "-".to_owned() } else { tr!("{low} to {high}", low, high) };
    [rank, bot, score, interval, wins, losses, draws, faults]
}

/// What was played, and what a score is.
pub(crate) fn legend(league: &League) -> String {
    let (all, each) = (grouped(league.game_count()), grouped(league.games));
    let played = match league.game {
        Game::Battle => trn!(
            all,
            "{count} duel, {each} for each pair. A score is the share of wins, with a draw as half a win.",
            "{count} duels, {each} for each pair. A score is the share of wins, with a draw as half a win.",
            each
        ),
        Game::Tournament => tr!(
            "{all} series of {matches} matches, {each} for each pair. A score is the average of \
            wins minus losses per series.",
            all,
            matches = grouped(SERIES_MATCHES),
            each
        ),
    };
    let bots = league.entrants.len();
    if league.pairs.len() == bots * (bots - 1) / 2 {
        return played;
    }
    let warning =
        tr!("Not all pairs have played each other: compare only bots that had the same opponents.");
    format!("{played}\n{warning}")
}

/// A bot that was left out has a row with nothing but its name.
pub(crate) fn sheet(
    league: &League,
    rows: &[LeagueRow],
    left_out: &[&str],
    format: SheetFormat,
) -> Table<9> {
    let number = |heading| Number(format.heading(heading));
    let mut table = Table::new([
        number(msg!("rank")),
        Text(format.heading(msg!("bot"))),
        number(msg!("score")),
        number(msg!("low")),
        number(msg!("high")),
        number(msg!("wins")),
        number(msg!("losses")),
        number(msg!("draws")),
        number(msg!("faults")),
    ]);
    for row in rows {
        table.push(cells(league, row).map(Cell::from));
    }
    for name in left_out {
        table.push(["", name, "", "", "", "", "", "", ""].map(Cell::from));
    }
    table
}

fn cells(league: &League, row: &LeagueRow) -> [String; 9] {
    let (Counts { wins, losses, draws }, name) = (row.counts, &league.entrants[row.bot].name);
    let [low, high] =
        row.interval.map(|ends| ends.map(|end| score(end, league.game))).unwrap_or_default();
    let [wins, losses, draws, faults] =
        [wins, losses, draws, row.faults].map(|count| count.to_string());
    let (rank, score) = (row.rank.to_string(), score(row.score, league.game));
    [rank, name.clone(), score, low, high, wins, losses, draws, faults]
}

pub(crate) fn score(value: f64, game: Game) -> String {
    match game {
        Game::Battle => format!("{value:.3}"),
        // Adding zero turns a negative zero into a plain one.
        Game::Tournament => format!("{:.1}", (value * 10.0).round() / 10.0 + 0.0),
    }
}

#[derive(Serialize)]
#[serde(tag = "kind", rename = "standing")]
struct StandingObject<'a> {
    rank: usize,
    bot: &'a str,
    score: f64,
    #[serde(flatten)]
    counts: Counts,
    faults: u64,
    interval: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_fault: Option<String>,
}

pub(crate) fn write_json(
    out: &mut impl Write,
    league: &League,
    rows: &[LeagueRow],
    results: &Results,
) -> io::Result<()> {
    let rounded = |value: f64| (value * 1e4).round() / 1e4 + 0.0;
    rows.iter().try_for_each(|row| {
        let object = StandingObject {
            rank: row.rank,
            bot: &league.entrants[row.bot].name,
            score: rounded(row.score),
            counts: row.counts,
            faults: row.faults,
            interval: row.interval.map(|ends| ends.map(rounded)),
            first_fault: results.first_faults[row.bot]
                .as_ref()
                .map(|first| first.fault.summary(Disclosure::Sources)),
        };
        write_json_line(out, &object)
    })
}
