//! One game of a league, told or exported.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::console::Console;
use crate::cli::failure::Failure;
use crate::contest::Exporter;
use crate::contest::case::{TournamentInput, input_of};
use crate::diagnostic::{Diagnostic, visible};
use crate::interpreter::{BotOutput, Outcome};
use crate::language::{padded, tr};
use crate::league::{Disclosure, GameRecord, PlayedGame, SeriesRecord};
use crate::report::{Conclusion, JsonTrace, TraceReport, write_json_line};
use crate::session::Listener;
use crate::solvers::tournament::{Hand, Verdict};

/// One thing that has happened in a series. Pairs are in the order of the sides.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum SeriesEvent<'a> {
    #[serde(rename = "bot_print")]
    Print {
        number: usize,
        bot: &'a str,
        text: &'a str,
    },
    Match {
        number: usize,
        moves: [&'static str; 2],
        winner: Option<&'a str>,
    },
}

#[derive(Serialize)]
#[serde(tag = "kind", rename = "game")]
struct GameObject<'a> {
    number: u32,
    bots: [&'a str; 2],
    winner: Option<String>,
    text: String,
    reason: String,
}

pub(super) fn tell(game: &PlayedGame, console: Console) -> io::Result<()> {
    let (mut out, [first, second]) = (Console::stdout(), game.names);
    let title = tr!("game {number}: {first} against {second}", number = game.number, first, second);
    writeln!(out, "{}", visible(&title))?;
    match game.record() {
        GameRecord::Duel(duel) => {
            let recording = game.renamed(duel);
            TraceReport::new(&mut out, console.stdout_palette, None).retell_events(&recording)?;
        }
        GameRecord::Series(series) => tell_series(&mut out, series, game.names)?,
    }
    let Conclusion { text, reason, .. } = game.conclusion(Disclosure::Sources);
    writeln!(out, "{}", tr!("result: {result} ({reason})", result = text, reason))?;
    out.flush()
}

pub(super) fn write_json(game: &PlayedGame) -> io::Result<()> {
    let (mut out, number, bots) = (Console::stdout(), game.number, game.names);
    match game.record() {
        GameRecord::Duel(duel) => game.renamed(duel).retell(&mut JsonTrace::new(&mut out, None))?,
        GameRecord::Series(series) => {
            for event in series_events(series, bots) {
                write_json_line(&mut out, &event)?;
            }
        }
    }
    let Conclusion { winner, text, reason } = game.conclusion(Disclosure::Sources);
    write_json_line(&mut out, &GameObject { number, bots, winner, text, reason })?;
    out.flush()
}

fn tell_series(out: &mut impl Write, series: &SeriesRecord, names: [&str; 2]) -> io::Result<()> {
    let [number, first, second] = [tr!(" match"), tr!("first"), tr!("second")];
    writeln!(out, "{number}  {}  {}  {}", padded(first, 8), padded(second, 8), tr!("winner"))?;
    series_events(series, names).into_iter().try_for_each(|event| match event {
        SeriesEvent::Print { number, bot, text } => {
            let printed = tr!("{tank} prints: {text}", tank = bot, text);
            writeln!(out, "{number:>6}  {}", visible(&printed))
        }
        SeriesEvent::Match { number, moves: [first, second], winner } => {
            let winner = visible(winner.unwrap_or("-"));
            writeln!(out, "{number:>6}  {first:8}  {second:8}  {winner}")
        }
    })
}

fn series_events<'a>(series: &'a SeriesRecord, names: [&'a str; 2]) -> Vec<SeriesEvent<'a>> {
    let mut events = Vec::new();
    for (sides, number) in series.iter().zip(1..) {
        for ((turn, _), bot) in sides.iter().zip(names) {
            events.extend(turn.output.iter().filter_map(|(output, _)| match output {
                BotOutput::Print(text) => Some(SeriesEvent::Print { number, bot, text }),
                BotOutput::Order(_) => None,
            }));
        }
        let [(_, Some(first)), (_, Some(second))] = *sides else { break };
        let winner = match first.against(second) {
            Verdict::Win => Some(names[0]),
            Verdict::Draw => None,
            Verdict::Loss => Some(names[1]),
        };
        events.push(SeriesEvent::Match { number, moves: [first.name(), second.name()], winner });
    }
    events
}

/// A game as contest input.
pub(super) struct ExportedGame {
    pub(super) input: Vec<u8>,
    /// A sentence that says which bot is who in the input.
    pub(super) key: String,
    /// How the input differs from the game, or breaks the contest's rules.
    pub(super) warnings: Vec<Diagnostic>,
}

pub(super) fn export(game: &PlayedGame) -> Result<ExportedGame, Failure> {
    if game.result.faults.iter().any(Option::is_some) {
        let help = tr!("without `--export`, the game is shown up to the fault");
        return Err(Failure::usage(tr!("a game that ends in a fault cannot be exported"), help));
    }
    let [first, second] = game.names;
    match game.record() {
        GameRecord::Duel(recording) => {
            let mut input = Vec::new();
            let mut exporter = Exporter::new(&mut input);
            recording.retell(&mut exporter)?;
            exporter
                .outcome(&Outcome::Battle(recording.outcome.clone().expect("it had no fault")))?;
            exporter.terminate()?;
            let key = tr!("tank A is {first}, and tank B is {second}", first, second);
            let warnings = exporter.warnings;
            Ok(ExportedGame { input, key, warnings })
        }
        GameRecord::Series(series) => {
            let matches = series.iter().map(|sides| {
                [0, 1]
                    .map(|player| Hand { player, shows: sides[player].1.expect("it had no fault") })
            });
            let case =
                TournamentInput { players: 2, meetings: series.len(), matches: matches.collect() };
            let key = tr!("player 1 is {first}, and player 2 is {second}", first, second);
            Ok(ExportedGame { input: input_of(&[case]).into_bytes(), key, warnings: Vec::new() })
        }
    }
}
