//! One game of a league, told or exported.

use std::io::{self, Write};

use super::output::LeagueOutput;
use crate::cli::console::Console;
use crate::cli::failure::Failure;
use crate::diagnostic::visible;
use crate::interpreter::{BotOutput, Outcome};
use crate::judge::{Canonical, Exporter};
use crate::league::{GameRecord, League, PlayedGame, SeriesRecord, conclusion, names, renamed};
use crate::report::{Conclusion, TraceReport};
use crate::runner::Report;
use crate::solvers::tournament::{Move, Verdict};
use crate::syntax::Terminator;

pub(super) fn tell(
    league: &League,
    game: &PlayedGame,
    number: u32,
    console: Console,
) -> io::Result<()> {
    let (mut out, names) = (Console::stdout(), names(league, game));
    writeln!(out, "{}", visible(&format!("game {number}: {} against {}", names[0], names[1])))?;
    match game.record.as_ref().expect("the game was recorded") {
        GameRecord::Duel(duel) => {
            let recording = renamed(duel, names);
            TraceReport::new(&mut out, console.stdout_palette, None).retell_events(&recording)?;
        }
        GameRecord::Series(series) => tell_series(&mut out, series, names)?,
    }
    let Conclusion { text, reason, .. } = conclusion(league, game);
    writeln!(out, "result: {text} ({reason})")?;
    out.flush()
}

fn tell_series(out: &mut impl Write, series: &SeriesRecord, names: [&str; 2]) -> io::Result<()> {
    for (sides, number) in series.0.iter().zip(1..) {
        for ((turn, _), name) in sides.iter().zip(names) {
            for (output, _) in &turn.output {
                let BotOutput::Print(text) = output else { continue };
                writeln!(out, "{number:>6}  {}", visible(&format!("{name} prints: {text}")))?;
            }
        }
        let [(_, Some(first)), (_, Some(second))] = *sides else { break };
        let winner = match first.against(second) {
            Verdict::Win => names[0],
            Verdict::Draw => "-",
            Verdict::Loss => names[1],
        };
        writeln!(out, "{number:>6}  {:8}  {:8}  {}", first.name(), second.name(), visible(winner))?;
    }
    Ok(())
}

pub(super) fn export(
    league: &League,
    game: &PlayedGame,
    file: &LeagueOutput,
    console: Console,
) -> Result<(), Failure> {
    if game.result.faults.iter().any(Option::is_some) {
        let help = "without `--export`, it is told up to the fault";
        return Err(Failure::usage("a game that ends in a fault cannot be exported", help));
    }
    let (mut text, [first, second]) = (Vec::new(), names(league, game));
    let key = match game.record.as_ref().expect("the game was recorded") {
        GameRecord::Duel(duel) => {
            let recording = &duel.recording;
            let mut exporter = Exporter::new(&mut text);
            recording.retell(&mut exporter)?;
            exporter
                .outcome(Outcome::Battle(recording.outcome.clone().expect("it had no fault")))?;
            exporter.terminate()?;
            format!("tank A is {first}, and tank B is {second}")
        }
        GameRecord::Series(SeriesRecord(matches)) => {
            writeln!(text, "{}", Canonical::Header(2, matches.len() as u64))?;
            for sides in matches {
                let [one, two]: [Move; 2] =
                    sides.each_ref().map(|it| it.1.expect("it had no fault"));
                writeln!(text, "{}", Canonical::Match([(&1, one), (&2, two)]))?;
            }
            writeln!(text, "{}", Canonical::Terminator(Terminator::Zero))?;
            format!("player 1 is {first}, and player 2 is {second}")
        }
    };
    file.write(text, console)?;
    console.say(visible(&key));
    Ok(())
}
