//! The notes that stand beside lines: what an order does, a result, a message's plain text.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::check::ScriptFile;
use super::run_notes::{LONGEST_RESULT, OrderNote};
use super::text::{Place, Position};
use crate::diagnostic::{Severity, clipped, grouped, visible};
use crate::language::{tr, trn};
use crate::report::Narrator;

/// Some editors ask for the hints of a whole file at once.
const MAX_HINTS: usize = 20_000;

/// The hints for these lines, in order.
pub(crate) fn hints(document: ScriptFile, lines: RangeInclusive<usize>) -> Vec<(Position, String)> {
    let mut hints = Vec::new();
    if let Some(notes) = document.script.notes.of_file(document.file).filter(|_| !lines.is_empty())
    {
        for (&line, note) in notes.orders.range(lines.clone()).take(MAX_HINTS) {
            hints.push((Position { line, column: note.end }, order(note)));
        }
        for (&line, note) in notes.results.range(lines.clone()).take(MAX_HINTS) {
            hints.push((
                Position { line, column: note.end },
                repeated(note.runs, visible(&note.text).into_owned()),
            ));
        }
        let first = notes.messages.range(..*lines.start()).next_back().map_or(0, |entry| *entry.0);
        let texts = notes
            .messages
            .range(first..=*lines.end())
            .flat_map(|(start, text)| plain_lines(document, *start, text));
        hints.extend(texts.filter(|(end, _)| lines.contains(&end.line)).take(MAX_HINTS));
    }
    let stop =
        document.script.stopped_at.iter().filter(|place| place.file.is_same_as(document.file));
    let stop = stop
        .map(|place| (place.line(), tr!("the editor stops running the script here").to_owned()));
    let others = stop.chain(errors_elsewhere(document)).filter(|(line, _)| lines.contains(line));
    hints.extend(others.map(|(line, text)| (Position::end_of(line), text)));
    hints.sort_by_key(|(position, _)| *position);
    hints.truncate(MAX_HINTS);
    hints
}

pub(super) fn order(note: &OrderNote) -> String {
    let effect = match note.effect {
        Some((action, after)) => Narrator::effect(action, after),
        None => tr!("ignored, because the tank is destroyed").to_owned(),
    };
    let (second, times) = (note.second, grouped(note.runs));
    let order = if note.runs == 1 {
        tr!("{second} s: {effect}", second, effect)
    } else {
        tr!("{times} times, first {second} s: {effect}", times, second, effect)
    };
    match (&note.first_hit, note.runs) {
        (Some((tank, time)), 1) => tr!("{order}, and hits {tank} at {time} s", order, tank, time),
        (Some((tank, time)), _) => trn!(
            note.hits,
            "{order}; {count} hit in all, on {tank} at {time} s",
            "{order}; {count} hits in all, the first on {tank} at {time} s",
            order,
            tank,
            time
        ),
        (None, _) if note.shots == 0 || note.misses < note.shots => order,
        (None, 1) => tr!("{order}, and misses", order),
        (None, _) => tr!("{order}; all miss", order),
    }
}

/// Blank lines at the start of a message are no part of its text.
fn plain_lines(
    document: ScriptFile,
    start: usize,
    text: &str,
) -> impl Iterator<Item = (Position, String)> {
    let is_filled = |line: &str| !line.trim().is_empty();
    let written = (start + 1..document.text.line_count())
        .filter(move |&line| is_filled(document.text.line(line)));
    let texts = text
        .split('\n')
        .filter(move |row| is_filled(row))
        .map(|row| visible(&clipped(row, LONGEST_RESULT)).into_owned());
    written.map(Position::end_of).zip(texts)
}

fn repeated(runs: usize, text: String) -> String {
    if runs == 1 { text } else { tr!("{times} times, first {text}", times = grouped(runs), text) }
}

/// For each line that brings in another file with errors, which the editor may not have open.
fn errors_elsewhere(document: ScriptFile) -> impl Iterator<Item = (usize, String)> {
    let mut counts = BTreeMap::<_, usize>::new();
    let errors = document
        .script
        .diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.severity() == Severity::Error);
    for error in errors.filter(|error| !error.span().line.file.is_same_as(document.file)) {
        let mut causes =
            error.span().line.file.includers().chain(error.other_places().map(|other| other.0));
        if let Some(cause) = causes.find(|span| span.line.file.is_same_as(document.file)) {
            *counts.entry(Place::of(cause).line()).or_default() += 1;
        }
    }
    counts.into_iter().map(|(line, count)| {
        (line, trn!(count, "{count} error in that file", "{count} errors in that file"))
    })
}
