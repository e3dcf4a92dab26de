//! Applies the fixes of a script's diagnostics, until none is left.

use std::collections::{BTreeMap, HashSet};
use std::hash::BuildHasher;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::inclusion::EditedLoader;
use crate::diagnostic::{Diagnostic, Edit, Fix, Safety, SourceFile};
use crate::session::{Findings, Options, Session, file_at};
use crate::source::RawLine;
use crate::source::editable::{EditableFile, LineEdit};

/// One fix may bring another mistake to light, so the script is checked again after each round.
const MAX_ROUNDS: usize = 100;
const DIAGNOSTICS_IN_A_ROUND: usize = 10_000;

/// Gives the new bytes, and the number of fixes. No other file is changed.
///
/// A file with `includers` is read as a part of each, and gets the fixes on which they all agree.
pub(crate) fn fix(
    mut text: EditableFile,
    file: &Arc<SourceFile>,
    includers: &[PathBuf],
    options: &Options,
    least: Safety,
) -> io::Result<(Vec<u8>, usize)> {
    let options = Options { max_errors: DIAGNOSTICS_IN_A_ROUND, ..options.clone() };
    let (mut applied, mut earlier) = (0, HashSet::new());
    // Guesses are kept only as far as they leave no more errors than there were without them.
    let (mut best, mut fewest_errors) = (None, usize::MAX);
    for _ in 0..MAX_ROUNDS {
        let (mut fixes, errors) = offers(text.original(), file, includers, &options)?;
        // A guess may rest on a mistake that a safe fix removes, so those go first.
        let safety = fixes.iter().map(|fix| fix.safety).max();
        if safety != Some(Safety::Safe) && errors <= fewest_errors {
            (best, fewest_errors) = (Some((text.original().to_vec(), applied)), errors);
        }
        let Some(safety) = safety.filter(|&level| level >= least) else { break };
        fixes.retain(|fix| fix.safety == safety);
        let (edits, count) = without_overlaps(fixes);
        let edits: Vec<_> =
            edits.into_iter().map(|(line, edits)| line_edit(&text, line, &edits)).collect();
        let edited = text.edited(&edits).map_err(|error| io::Error::other(error.to_string()))?;
        // Two guesses may undo each other.
        if !earlier.insert(foldhash::quality::FixedState::default().hash_one(&edited)) {
            break;
        }
        (text, applied) = (EditableFile::read(&edited[..], options.encoding)?, applied + count);
    }
    Ok(best.unwrap_or_else(|| (text.original().to_vec(), applied)))
}

/// The fixes that lie in the file if it has these bytes, and the number of errors.
fn offers(
    bytes: &[u8],
    file: &Arc<SourceFile>,
    includers: &[PathBuf],
    options: &Options,
) -> io::Result<(Vec<Fix>, usize)> {
    let check = |input: &mut dyn io::Read, script: &Arc<SourceFile>, options: &Options| {
        let Findings { diagnostics, tally } = Session::collect(options, script, input, &mut ())?;
        let fixes = diagnostics.iter().filter_map(Diagnostic::fix);
        let fixes: Vec<_> = fixes.filter(|fix| fix.is_within(file)).cloned().collect();
        io::Result::Ok((fixes, tally.errors))
    };
    let Some((first, rest)) = includers.split_first() else {
        return check(&mut { bytes }, file, options);
    };
    let (others, identity) = (options.loader.clone(), file.identity.clone());
    let loader = Arc::new(EditedLoader { others, identity, bytes: bytes.to_vec() });
    let options = Options { loader, ..options.clone() };
    let check_includer = |path: &PathBuf| {
        check(&mut options.loader.open(path)?, &file_at(path, None, &*options.loader), &options)
    };
    let (mut fixes, mut errors) = check_includer(first)?;
    for path in rest {
        let (others, more_errors) = check_includer(path)?;
        fixes.retain(|fix| others.iter().any(|other| fix.is_same_as(other)));
        errors += more_errors;
    }
    Ok((fixes, errors))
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
            by_line.get(&edit.span.line.number).into_iter().flatten().any(|taken| meet(taken, edit))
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

fn line_edit(text: &EditableFile, line: u64, edits: &[Edit]) -> LineEdit {
    let removes_line = edits.iter().any(|edit| edit.removes_line);
    let Some(RawLine { bytes: old, .. }) = text.line(line).filter(|_| !removes_line) else {
        return LineEdit { line, text: None };
    };
    let (mut new, mut edits) = (old.to_vec(), edits.iter().collect::<Vec<_>>());
    edits.sort_by_key(|edit| edit.span.extent.start);
    for edit in edits.into_iter().rev() {
        // In a span, each invalid byte of a comment takes three.
        let range = edit.span.extent.start.min(old.len())..edit.span.extent.end.min(old.len());
        new.splice(range, edit.text.bytes());
    }
    LineEdit { line, text: Some(new) }
}
