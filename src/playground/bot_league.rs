//! Lets a bot meet those that come with rbc, as `rbc league` does with one bot alone.

use std::io::Write;
use std::path::Path;

use anstyle::Style;

use super::files::Files;
use super::result::{PackedBattle, Point, RunResult};
use super::transcript::Transcript;
use crate::diagnostic::{Palette, visible};
use crate::language::tr;
use crate::league::{
    BotFault, Counts, Disclosure, GameOutcome, League, Replays, fault, standings, table,
};
use crate::session::BotSource;
use crate::syntax::Game;

/// The index of the user's bot among the entrants.
const OWN: usize = 0;

pub(super) fn play(files: &Files, name: &str, game: Game, out: &mut Transcript) -> RunResult {
    let source = BotSource::read(files.source(name), &*files.bytes(name));
    let league = League::against_built_in(game, Path::new(name), source, files.options());
    let replays = Replays::new(&league, true, Disclosure::Sources);
    let results = league
        .play(|work| vec![work()], &|id| replays.wants(id), &|id, game| replays.keep(id, game))
        .expect("only programs and signals stop a league");
    let rows = standings(&league, &results);
    let own = rows.iter().find(|row| row.bot == OWN).expect("each entrant has a row");
    if let Some(first) = &results.first_faults[OWN] {
        out.line(Style::new(), &format!("{}:", fault::heading(&league, own, first)));
        match &first.fault {
            BotFault::Script(error) => out.diagnostic(error),
            other => {
                let report = fault::report(name, other, Disclosure::Sources, Palette::Colour);
                out.line(Style::new(), &report);
            }
        }
    }
    _ = write!(out, "{}", table::text(&league, &rows, Palette::Colour));

    let opponents = league.entrants.iter().skip(1);
    let points = opponents.clone().zip(&results.meetings).map(|(opponent, meetings)| {
        let Counts { wins, losses, draws } = meetings[OWN].counts;
        let detail = tr!("{wins} won, {losses} lost, {draws} drawn", wins, losses, draws);
        Point::new(wins > losses, &tr!("against {bot}", bot = opponent.name), &detail)
    });
    let battles = opponents.zip(replays.into_lists()).flat_map(|(opponent, duels)| {
        duels.into_iter().map(|duel| PackedBattle {
            label: tr!(
                "Against {bot}, game {number} · {verdict}",
                bot = opponent.name,
                number = duel.game,
                verdict = duel.verdict.current()
            ),
            scene: duel.scene,
        })
    });
    // Each opponent's games are all there, in their order.
    let first_shown =
        results.games.iter().flatten().position(|&game| game == GameOutcome::Lost).unwrap_or(0);
    let Counts { wins, losses, draws } = own.counts;
    let summary = tr!(
        "{bot}: {wins} won, {losses} lost, {draws} drawn",
        bot = visible(&league.entrants[OWN].name),
        wins,
        losses,
        draws
    );
    let is_fine = own.faults == 0 && wins > losses;
    RunResult {
        summary,
        is_fine,
        points: points.collect(),
        battles: battles.collect(),
        first_shown,
    }
}
