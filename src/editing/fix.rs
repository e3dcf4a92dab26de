//! Applies the fixes of a script's diagnostics, until none is left.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hasher};
use std::io;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Edit, Fix, Safety, SourceFile};
use crate::judge::ContestForm;
use crate::report::{Audience, TextReport};
use crate::runner::{Abort, Auditor, Listeners, Options, Report, Session, Tally};
use crate::source::Encoding;
use crate::source::editable::{EditableFile, LineEdit};

/// One fix may bring another mistake to light, so the script is checked again after each round.
const MOST_ROUNDS: usize = 100;
const DIAGNOSTICS_IN_A_ROUND: usize = 10_000;

/// Gives the new bytes, and the number of fixes. Included files are read, and not changed.
pub(crate) fn fix(
    mut text: EditableFile,
    file: &Arc<SourceFile>,
    options: &Options,
    least: Safety,
) -> io::Result<(Vec<u8>, usize)> {
    let options = Options { max_errors: DIAGNOSTICS_IN_A_ROUND, ..options.clone() };
    let (mut applied, mut earlier) = (0, HashSet::new());
    for _ in 0..MOST_ROUNDS {
        let mut fixes = Vec::new();
        let mut collect = |diagnostic: Diagnostic| fixes.extend(diagnostic.fix().cloned());
        run(text.original(), file, &options, &mut Listeners::new(&mut (), &mut collect))?;
        fixes.retain(|fix| fix.edits.iter().all(|edit| edit.span.line.file.included_by.is_none()));
        // A guess may rest on a mistake that a safe fix removes, so those go first.
        let Some(safety) = fixes.iter().map(|fix| fix.safety).max().filter(|&it| it >= least)
        else {
            break;
        };
        fixes.retain(|fix| fix.safety == safety);
        let (edits, count) = without_overlaps(fixes);
        let edits: Vec<_> =
            edits.into_iter().flat_map(|(line, edits)| line_edits(&text, line, &edits)).collect();
        let edited = text.edited(&edits).map_err(|error| io::Error::other(error.to_string()))?;
        // Two guesses may undo each other.
        if !earlier.insert(std::hash::BuildHasher::hash_one(
            &foldhash::quality::FixedState::default(),
            &edited,
        )) {
            break;
        }
        (text, applied) = (EditableFile::read(&edited[..], options.encoding)?, applied + count);
    }
    Ok((text.original().to_vec(), applied))
}

/// The file in the judge's form, if it holds only contest cases and that changes no result.
pub(crate) fn fix_for_contest(
    bytes: &[u8],
    file: &Arc<SourceFile>,
    options: &Options,
) -> io::Result<Option<Vec<u8>>> {
    let results = |bytes: &[u8], options: &Options, auditor: Option<&mut dyn Auditor>| {
        let (mut printed, mut ignore) = (Digest::default(), drop);
        let report: &mut dyn Report = &mut TextReport::new(&mut printed, Audience::Program);
        let auditor = auditor.map(|auditor| auditor as &mut dyn Auditor);
        let tally = run(
            bytes,
            file,
            options,
            &mut Listeners { report, diagnostics: &mut ignore, auditor },
        )?;
        io::Result::Ok((tally.errors == 0).then(|| printed.0.finish()))
    };
    let mut form = ContestForm::default();
    // A script could print without end, and is no contest input anyway.
    let options = options.clone().max_steps(1);
    let before = results(bytes, &options, Some(&mut form))?;
    let (Some(before), Some(rewritten)) = (before, form.finish()) else { return Ok(None) };
    let after = results(&rewritten, &Options { encoding: Encoding::default(), ..options }, None)?;
    Ok((after == Some(before)).then_some(rewritten))
}

/// Keeps only a hash of what is written, however that is cut into pieces.
#[derive(Default)]
struct Digest(DefaultHasher);

impl io::Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn run(
    mut bytes: &[u8],
    file: &Arc<SourceFile>,
    options: &Options,
    listeners: &mut Listeners,
) -> io::Result<Tally> {
    Session::run(options, file, &mut bytes, listeners)
        .map_err(|(Abort::Input(error) | Abort::Output(error))| error)
}

/// The edits by line, and the number of fixes that they make up. What is left out waits a round.
fn without_overlaps(fixes: Vec<Fix>) -> (BTreeMap<u64, Vec<Edit>>, usize) {
    let (mut by_line, mut count) = (BTreeMap::<u64, Vec<Edit>>::new(), 0);
    let meet = |one: &Edit, other: &Edit| {
        let (one, other) = (one.span.extent, other.span.extent);
        one.start <= other.end && other.start <= one.end
    };
    for Fix { mut edits, .. } in fixes {
        for edit in &mut edits {
            edit.span = edit.span.on_first_line();
        }
        let taken = |edit: &Edit| {
            by_line.get(&edit.span.line.number).into_iter().flatten().any(|it| meet(it, edit))
        };
        if !edits.iter().any(taken) {
            count += 1;
            for edit in edits {
                by_line.entry(edit.span.line.number).or_default().push(edit);
            }
        }
    }
    (by_line, count)
}

fn line_edits(text: &EditableFile, line: u64, edits: &[Edit]) -> Vec<LineEdit> {
    let Some(old) =
        text.line(line).map(|it| it.bytes).filter(|_| !edits.iter().any(|it| it.removes_line))
    else {
        return vec![LineEdit::RemoveLine { line }];
    };
    let (mut new, mut edits) = (old.to_vec(), edits.iter().collect::<Vec<_>>());
    edits.sort_by_key(|edit| edit.span.extent.start);
    for edit in edits.into_iter().rev() {
        // In a span, each invalid byte of a comment takes three.
        let range = edit.span.extent.start.min(old.len())..edit.span.extent.end.min(old.len());
        new.splice(range, edit.text.bytes());
    }
    let pieces = new.split(|&byte| byte == b'\n').map(<[u8]>::to_vec).enumerate();
    let edits = pieces.map(|(index, text)| match index {
        0 => LineEdit::Replace { line, range: 0..old.len(), text },
        _ => LineEdit::InsertLine { before: line + 1, text },
    });
    edits.collect()
}
