//! The notes that stand beside lines: what an order does, a result, a message's plain text.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::check::ScriptFile;
use super::run_notes::{LONGEST_RESULT, OrderNote, ResultNote};
use super::text::{Place, Position};
use crate::diagnostic::{Severity, clipped, grouped, visible};
use crate::language::{tr, trn};
use crate::report::Narrator;

/// Some editors ask for the hints of a whole file at once.
const MAX_HINTS: usize = 20_000;

/// The hints for these lines, in order.
pub(crate) fn hints(document: ScriptFile, lines: RangeInclusive<usize>) -> Vec<(Position, String)> {
    let (ScriptFile { script, file, .. }, mut hints) = (document, Vec::new());
    if let Some(notes) = script.notes.files.get(file).filter(|_| !lines.is_empty()) {
        for (&line, note) in notes.orders.range(lines.clone()).take(MAX_HINTS) {
            hints.push((Position { line, column: note.end }, order(note)));
        }
        for (&line, note) in notes.results.range(lines.clone()).take(MAX_HINTS) {
            hints.push((Position { line, column: note.end }, result(note)));
        }
        let first = notes.messages.range(..*lines.start()).next_back().map_or(0, |entry| *entry.0);
        let messages = notes.messages.range(first..=*lines.end());
        let texts = messages.flat_map(|(start, text)| plain_lines(document, *start, text));
        hints.extend(texts.filter(|(end, _)| lines.contains(&end.line)).take(MAX_HINTS));
    }
    if let Some(stop) = script.stopped_at.as_ref().filter(|place| place.file.is_same_as(file)) {
        let text = tr!("the editor stops running the script here");
        hints.push((Position::end_of(stop.line()), text.to_owned()));
    }
    for (line, count) in errors_elsewhere(document) {
        let text = trn!(count, "{count} error in that file", "{count} errors in that file");
        hints.push((Position::end_of(line), text));
    }
    hints.retain(|(position, _)| lines.contains(&position.line));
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

fn result(ResultNote { runs, text, .. }: &ResultNote) -> String {
    let (times, text) = (grouped(runs), visible(text));
    if *runs == 1 { text.into() } else { tr!("{times} times, first {text}", times, text) }
}

/// The number of errors in other files, which the editor may not have open, by the line that
/// brings each file in.
fn errors_elsewhere(ScriptFile { script, file, .. }: ScriptFile) -> BTreeMap<usize, usize> {
    let mut counts = BTreeMap::new();
    for diagnostic in &script.diagnostics {
        let source = &diagnostic.span().line.file;
        let mut causes = source.includers().chain(diagnostic.other_places().map(|(span, _)| span));
        if diagnostic.severity() == Severity::Error
            && !source.is_same_as(file)
            && let Some(cause) = causes.find(|span| span.line.file.is_same_as(file))
        {
            *counts.entry(Place::of(cause).line()).or_default() += 1;
        }
    }
    counts
}
