//! A league as its page's script reads it; `web/replay/league/data.js` declares the same shapes.

use serde::Serialize;

use crate::diagnostic::{Palette, visible};
use crate::language::{InEachLanguage, tr};
use crate::league::{
    Counts, Disclosure, GameId, GameOutcome, GameRecord, League, LeagueRow, Meeting, PackedDuel,
    PlayedGame, Replays, Results, fault, standings, table,
};
use crate::report::{Conclusion, duel_page, league_page};
use crate::syntax::Game;

#[derive(Serialize)]
struct LeagueData {
    game: &'static str,
    legend: InEachLanguage<String>,
    games: u32,
    /// The standings, with the best first.
    rows: InEachLanguage<Vec<RowData>>,
    pairs: Vec<PairData>,
}

#[derive(Serialize)]
struct RowData {
    bot: usize,
    cells: [String; 8],
    fault: Option<FaultData>,
}

#[derive(Serialize)]
struct FaultData {
    heading: String,
    report: String,
    pair: usize,
    game: u32,
    command: String,
}

#[derive(Serialize)]
struct PairData {
    sides: [SideData; 2],
    /// How each game has ended for the first side, from game 1 on.
    games: Vec<GameOutcome>,
    replays: Vec<PackedDuel>,
    /// A command that shows one of the pair's games, if possible one without a replay.
    command: String,
}

#[derive(Serialize)]
struct SideData {
    bot: usize,
    score: String,
    counts: [u64; 3],
    faults: u64,
}

/// `command` gives the command line that plays a game again.
pub(super) fn of_league(
    league: &League,
    results: &Results,
    replays: Replays,
    command: &dyn Fn(GameId) -> String,
) -> String {
    let data = LeagueData::new(league, results, replays, command);
    let has_replays = match league.game {
        Game::Battle => true,
        Game::Tournament => false,
    };
    league_page(&data, has_replays)
}

/// A duel's replay, or the tables of one series.
pub(super) fn of_game(
    league: &League,
    game: &PlayedGame,
    command: &dyn Fn(GameId) -> String,
    disclosure: Disclosure,
) -> String {
    if let GameRecord::Duel(duel) = game.record() {
        return duel_page(game.scene(&mut game.renamed(duel), disclosure));
    }
    let (id, mut results) = (GameId { pair: 0, number: game.number }, Results::new(1, 2));
    results.add(id, league.pairs[0], game.result_for_pair());
    // The list would start with the games before this one, which were not played.
    results.games[0].clear();
    let replays = Replays::new(league, false, disclosure);
    let data = LeagueData::new(league, &results, replays, &|_| command(id));
    let legend = InEachLanguage::new(|| {
        let Conclusion { text, reason, .. } = game.conclusion(disclosure);
        tr!("Game {number}: {text} ({reason}).", number = id.number, text, reason)
    });
    league_page(&LeagueData { legend, ..data }, false)
}

impl LeagueData {
    fn new(
        league: &League,
        results: &Results,
        replays: Replays,
        command: &dyn Fn(GameId) -> String,
    ) -> Self {
        let disclosure = replays.disclosure;
        let option = match league.game {
            Game::Battle => " --page game.html",
            Game::Tournament => "",
        };
        let command = |game| visible(&command(game)).into_owned() + option;
        let rows = || {
            standings(league, results).into_iter().map(|row| RowData {
                bot: row.bot,
                cells: table::shown_cells(league, &row).map(|cell| visible(&cell).into_owned()),
                fault: results.first_faults[row.bot].as_ref().map(|first| FaultData {
                    heading: fault::heading(league, &row, first),
                    report: fault::report(
                        &league.entrants[row.bot].name,
                        &first.fault,
                        disclosure,
                        Palette::Plain,
                    ),
                    pair: first.game.pair,
                    game: first.game.number,
                    command: command(first.game),
                }),
            })
        };
        let pairs = replays.into_lists().into_iter().enumerate().map(|(pair, replays)| {
            let (bots, meetings) = (league.pairs[pair], results.meetings[pair]);
            let is_kept = |number: &u32| replays.iter().any(|replay| replay.game == *number);
            let number = (1..=league.games).find(|number| !is_kept(number)).unwrap_or(1);
            let sides = [0, 1].map(|side| SideData::new(league, bots[side], meetings[side]));
            let (games, command) = (results.games[pair].clone(), command(GameId { pair, number }));
            PairData { sides, games, replays, command }
        });
        Self {
            game: league.game.name(),
            legend: InEachLanguage::new(|| table::legend(league)),
            games: league.games,
            rows: InEachLanguage::new(|| rows().collect()),
            pairs: pairs.collect(),
        }
    }
}

impl SideData {
    fn new(league: &League, bot: usize, meeting: Meeting) -> Self {
        let LeagueRow { score, counts, faults, .. } = LeagueRow::of(bot, &[meeting], league);
        let Counts { wins, losses, draws } = counts;
        Self { bot, score: table::score(score, league.game), counts: [wins, losses, draws], faults }
    }
}
