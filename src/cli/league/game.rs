//! One game of a league, told or exported.

use std::io::{self, Write};

use serde::Serialize;

use super::output::LeagueOutput;
use crate::cli::console::Console;
use crate::cli::failure::Failure;
use crate::contest::Exporter;
use crate::diagnostic::visible;
use crate::interpreter::{BotOutput, Outcome};
use crate::language::{padded, tr};
use crate::league::{
    Disclosure, GameRecord, League, PlayedGame, SeriesRecord, conclusion, names, renamed,
};
use crate::report::{Conclusion, JsonTrace, TraceReport, write_json_line};
use crate::session::Listener;
use crate::solvers::tournament::{Move, Verdict};
use crate::syntax::{Canonical, Terminator};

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

pub(super) fn tell(
    league: &League,
    game: &PlayedGame,
    number: u32,
    console: Console,
) -> io::Result<()> {
    let (mut out, names) = (Console::stdout(), names(league, game));
    writeln!(
        out,
        "{}",
        visible(&tr!(
            "game {number}: {first} against {second}",
            number,
            first = names[0],
            second = names[1]
        ))
    )?;
    match game.record.as_ref().expect("the game was recorded") {
        GameRecord::Duel(duel) => {
            let recording = renamed(duel, names);
            TraceReport::new(&mut out, console.stdout_palette, None).retell_events(&recording)?;
        }
        GameRecord::Series(series) => tell_series(&mut out, series, names)?,
    }
    let Conclusion { text, reason, .. } = conclusion(league, game, Disclosure::Sources);
    writeln!(out, "{}", tr!("result: {result} ({reason})", result = text, reason))?;
    out.flush()
}

pub(super) fn write_json(league: &League, game: &PlayedGame, number: u32) -> io::Result<()> {
    let (mut out, bots) = (Console::stdout(), names(league, game));
    match game.record.as_ref().expect("the game was recorded") {
        GameRecord::Duel(duel) => {
            renamed(duel, bots).retell(&mut JsonTrace::new(&mut out, None))?;
        }
        GameRecord::Series(series) => {
            series_events(series, bots)
                .iter()
                .try_for_each(|event| write_json_line(&mut out, event))?;
        }
    }
    let Conclusion { winner, text, reason } = conclusion(league, game, Disclosure::Sources);
    write_json_line(&mut out, &GameObject { number, bots, winner, text, reason })?;
    out.flush()
}

fn tell_series(out: &mut impl Write, series: &SeriesRecord, names: [&str; 2]) -> io::Result<()> {
    let [number, first, second] = [tr!(" match"), tr!("first"), tr!("second")];
    writeln!(out, "{number}  {}  {}  {}", padded(first, 8), padded(second, 8), tr!("winner"))?;
    series_events(series, names).into_iter().try_for_each(|event| match event {
        SeriesEvent::Print { number, bot, text } => {
            writeln!(
                out,
                "{number:>6}  {}",
                visible(&tr!("{tank} prints: {text}", tank = bot, text))
            )
        }
        SeriesEvent::Match { number, moves: [first, second], winner } => {
            let winner = visible(winner.unwrap_or("-"));
            writeln!(out, "{number:>6}  {first:8}  {second:8}  {winner}")
        }
    })
}

fn series_events<'a>(series: &'a SeriesRecord, names: [&'a str; 2]) -> Vec<SeriesEvent<'a>> {
    let mut events = Vec::new();
    for (sides, number) in series.0.iter().zip(1..) {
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

pub(super) fn export(
    league: &League,
    game: &PlayedGame,
    file: &LeagueOutput,
    console: Console,
) -> Result<(), Failure> {
    if game.result.faults.iter().any(Option::is_some) {
        let help = tr!("without `--export`, the game is shown up to the fault");
        return Err(Failure::usage(tr!("a game that ends in a fault cannot be exported"), help));
    }
    let (mut text, [first, second]) = (Vec::new(), names(league, game));
    let key = match game.record.as_ref().expect("the game was recorded") {
        GameRecord::Duel(recording) => {
            let mut exporter = Exporter::new(&mut text);
            recording.retell(&mut exporter)?;
            exporter
                .outcome(&Outcome::Battle(recording.outcome.clone().expect("it had no fault")))?;
            exporter.terminate()?;
            tr!("tank A is {first}, and tank B is {second}", first, second)
        }
        GameRecord::Series(SeriesRecord(matches)) => {
            writeln!(text, "{}", Canonical::Header(2, matches.len() as u64))?;
            for sides in matches {
                let [one, two]: [Move; 2] =
                    sides.each_ref().map(|(_, shown)| shown.expect("it had no fault"));
                writeln!(text, "{}", Canonical::Match([(&1, one), (&2, two)]))?;
            }
            writeln!(text, "{}", Canonical::Terminator(Terminator::Zero))?;
            tr!("player 1 is {first}, and player 2 is {second}", first, second)
        }
    };
    file.write(text, console)?;
    console.say(visible(&key));
    Ok(())
}
