//! Lists how each game of each pair has ended.

use std::io::{self, Write};

use serde::Serialize;

use super::schedule::League;
use super::tally::{GameOutcome, LISTED_GAMES, Results};
use crate::diagnostic::{Palette, grouped, ranges, visible};
use crate::language::tr;
use crate::report::table::{Cell, Column, Table};
use crate::report::write_json_line;

#[derive(Serialize)]
#[serde(tag = "kind", rename = "pair")]
struct PairObject<'a> {
    bots: [&'a str; 2],
    games: &'a [GameOutcome],
}

pub(crate) fn text(league: &League, results: &Results, palette: Palette) -> String {
    let headings =
        [tr!("bot"), tr!("opponent"), tr!("games lost"), tr!("games drawn"), tr!("games won")];
    let mut table = Table::new(headings.map(Column::Text));
    for (bots, games) in league.pairs.iter().zip(&results.games) {
        let [bot, opponent] = bots.map(|bot| visible(&league.entrants[bot].name).into_owned());
        let lost = numbers(games, |game| game.is_loss_for(0));
        let [drawn, won] = [GameOutcome::Drawn, GameOutcome::Won]
            .map(|wanted| numbers(games, |game| game == wanted));
        table.push([bot, opponent, lost, drawn, won].map(Cell::from));
    }
    let mut text = table.to_text(palette);
    if league.games > LISTED_GAMES {
        text += &tr!(
            "Only the first {count} games of each pair are listed.",
            count = grouped(LISTED_GAMES)
        );
        text.push('\n');
    }
    text
}

pub(crate) fn write_json(
    out: &mut impl Write,
    league: &League,
    results: &Results,
) -> io::Result<()> {
    league.pairs.iter().zip(&results.games).try_for_each(|(bots, games)| {
        write_json_line(
            out,
            &PairObject { bots: bots.map(|bot| &*league.entrants[bot].name), games },
        )
    })
}

/// As in `1-3 7`.
fn numbers(games: &[GameOutcome], is_wanted: impl Fn(GameOutcome) -> bool) -> String {
    ranges((1..=games.len()).filter(|number| is_wanted(games[number - 1])), " ")
}
