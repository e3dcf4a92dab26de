//! One game of a league, told or exported.

use std::cmp::Ordering;
use std::io::{self, Write};

use super::output::LeagueOutput;
use crate::cli::console::Console;
use crate::cli::failure::Failure;
use crate::diagnostic::{grouped, visible};
use crate::interpreter::{BotOutput, Outcome};
use crate::judge::{Canonical, Exporter};
use crate::league::{DuelRecord, GameRecord, League, PlayedGame, SeriesRecord};
use crate::report::{Conclusion, Recording, TraceReport};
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

/// Its texts are safe to show.
pub(super) fn conclusion(league: &League, game: &PlayedGame) -> Conclusion {
    let (names, counts) = (names(league, game), game.result.counts);
    let winner = match counts[0].lead().cmp(&counts[1].lead()) {
        Ordering::Greater => Some(0),
        Ordering::Equal => None,
        Ordering::Less => Some(1),
    };
    let (best, other) = winner.map_or((0, 1), |side| (side, 1 - side));
    let faults = game.result.faults.iter().zip(names);
    let mut reasons: Vec<_> = faults
        .filter_map(|(fault, name)| {
            Some(format!("{name} has a fault: {}", fault.as_ref()?.summary()))
        })
        .collect();
    let verdict = match winner {
        Some(side) => format!("{} wins", names[side]),
        None if reasons.is_empty() => "a draw".to_owned(),
        None => "both lose".to_owned(),
    };
    match game.record.as_ref().expect("the game was recorded") {
        GameRecord::Duel(duel) => {
            let DuelRecord { recording, centre } = &**duel;
            reasons.extend(recording.outcome.as_ref().map(|it| match it.survivors.len() {
                0 => "both tanks are destroyed".to_owned(),
                1 => format!("{} is destroyed", names[other]),
                _ => format!(
                    "both survive, and their distances from the centre add up to {} and {}",
                    grouped(centre.sums[best]),
                    grouped(centre.sums[other])
                ),
            }));
        }
        GameRecord::Series(_) => {
            let (wins, losses, draws) = (counts[best].wins, counts[other].wins, counts[best].draws);
            reasons.insert(0, format!("{wins} to {losses} matches, with {draws} drawn"));
        }
    }
    let shown = |text: &str| visible(text).into_owned();
    let winner = winner.map(|side| shown(names[side]));
    Conclusion { winner, text: shown(&verdict), reason: shown(&reasons.join("; ")) }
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

/// The duel's events, with each tank named after its bot.
pub(super) fn renamed(duel: &DuelRecord, names: [&str; 2]) -> Recording {
    Recording { names: names.map(|name| visible(name).into()).into(), ..duel.recording.clone() }
}

/// By side.
pub(super) fn names<'a>(league: &'a League, game: &PlayedGame) -> [&'a str; 2] {
    game.sides.map(|bot| league.entrants[bot].name.as_str())
}
