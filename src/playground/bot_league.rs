//! Lets a bot meet those that come with rbc, as `rbc league` does with one bot alone.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anstyle::Style;

use super::files::Files;
use super::result::{PackedBattle, Point, RunResult};
use super::transcript::Transcript;
use crate::diagnostic::{Palette, counted, visible};
use crate::league::{
    BotFault, Counts, Disclosure, Entrant, League, Playable, Replays, fault, name_beside_built_in,
    standings, table,
};
use crate::session::BotSource;
use crate::source::BuiltInBot;
use crate::syntax::Game;

/// The index of the user's bot among the entrants.
const OWN: usize = 0;

pub(super) fn play(files: &Files, name: &str, game: Game, out: &mut Transcript) -> RunResult {
    let league = league(files, name, game);
    let replays = Replays::new(&league, true, Disclosure::Sources);
    let results = league
        .play(|work| vec![work()], &|id| replays.wants(id), &|id, scene| replays.keep(id, scene))
        .expect("only programs and signals stop a league");
    let rows = standings(&league, &results);
    let own = rows.iter().find(|row| row.bot == OWN).expect("each entrant has a row");
    if let Some(first) = &results.first_faults[OWN] {
        out.line(Style::new(), &format!("{}:", fault::heading(&league, own, first)));
        match &first.fault {
            BotFault::Script(error) => out.diagnostic(error),
            other => {
                out.line(
                    Style::new(),
                    &fault::report(name, other, Disclosure::Sources, Palette::Colour),
                );
            }
        }
    }
    _ = write!(out, "{}", table::text(&league, &rows, Palette::Colour));

    let opponents = league.entrants.iter().skip(1);
    let points = opponents.clone().zip(&results.meetings).map(|(opponent, meetings)| {
        let Counts { wins, losses, draws } = meetings[OWN].counts;
        let detail = format!("{wins} won, {losses} lost, {draws} drawn");
        Point::new(wins > losses, &format!("against {}", opponent.name), &detail)
    });
    let battles = opponents.zip(replays.into_lists()).flat_map(|(opponent, duels)| {
        duels.into_iter().zip(1..).map(|(duel, number)| PackedBattle {
            label: format!("Against {}, game {number} · {}", opponent.name, duel.verdict),
            scene: duel.scene,
        })
    });
    let Counts { wins, losses, draws } = own.counts;
    let summary = format!(
        "{} wins {wins} and loses {losses}, with {}",
        visible(&league.entrants[OWN].name),
        counted(draws, "draw")
    );
    let is_fine = own.faults == 0 && wins > losses;
    RunResult { summary, is_fine, points: points.collect(), battles: battles.collect() }
}

fn league(files: &Files, name: &str, game: Game) -> League {
    let path = Path::new(name);
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let source = BotSource::read(files.source(name), &*files.bytes(name));
    let built_in = || BuiltInBot::of_game(game == Game::Battle);
    let has_namesake = built_in().any(|bot| bot.name == stem);
    let own = Entrant {
        name: if has_namesake { name_beside_built_in(&stem, path) } else { stem.clone() },
        stem,
        playable: source.map(Playable::Script).map_err(|error| BotFault::too_large(&error)),
    };
    let opponents = built_in().map(|bot| Entrant {
        name: bot.name.to_owned(),
        stem: bot.name.to_owned(),
        playable: Ok(Playable::Script(BotSource::built_in(bot))),
    });
    let entrants: Vec<_> = [own].into_iter().chain(opponents).collect();
    League {
        game,
        pairs: (1..entrants.len()).map(|opponent| [OWN, opponent]).collect(),
        entrants,
        games: League::usual_games(game),
        timeout: Duration::ZERO,
        options: files.options(),
    }
}
