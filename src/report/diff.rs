//! Differences between lines, for changes to a file, an editor's edits and a test's wrong output.

use std::ops::Range;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use similar::{Algorithm, ChangeTag, DiffOp, capture_diff_slices_deadline, group_diff_ops};
use web_time::Instant;

use crate::diagnostic::Palette;

/// How many equal lines are shown around a change.
pub(crate) const CONTEXT: usize = 3;
const TIME_LIMIT: Duration = Duration::from_secs(1);

pub(crate) struct Hunk<'a> {
    /// Such as `@@ -4,7 +4,6 @@`.
    pub(crate) header: String,
    pub(crate) lines: Vec<(ChangeTag, &'a [u8])>,
}

/// What turns the old lines into the new ones. After `time_limit`, a coarser diff will do.
pub(crate) fn operations(old: &[&[u8]], new: &[&[u8]], time_limit: Duration) -> Vec<DiffOp> {
    capture_diff_slices_deadline(Algorithm::Myers, old, new, Some(Instant::now() + time_limit))
}

/// The hunks of a unified diff. `skipped` is the number of equal lines that come before both texts.
pub(crate) fn hunks<'a>(old: &[&'a [u8]], new: &[&'a [u8]], skipped: usize) -> Vec<Hunk<'a>> {
    let groups = group_diff_ops(operations(old, new, TIME_LIMIT), CONTEXT);
    let hunks = groups.iter().filter_map(|group| {
        let (first, last) = (group.first()?, group.last()?);
        let old_lines = line_range(first.old_range().start..last.old_range().end, skipped);
        let new_lines = line_range(first.new_range().start..last.new_range().end, skipped);
        let changes = group.iter().flat_map(|operation| operation.iter_changes(old, new));
        let lines = changes.map(|change| (change.tag(), change.value())).collect();
        Some(Hunk { header: format!("@@ -{old_lines} +{new_lines} @@"), lines })
    });
    hunks.collect()
}

/// A line of a diff in its colour, with its line end.
pub(crate) fn painted(line: &str, palette: Palette) -> String {
    let style = match line.as_bytes().first() {
        Some(b'-') => AnsiColor::Red.on_default(),
        Some(b'+') => AnsiColor::Green.on_default(),
        _ => Style::new(),
    };
    palette.paint(style, line) + "\n"
}

fn line_range(range: Range<usize>, skipped: usize) -> String {
    let before = skipped + range.start;
    match range.len() {
        0 => format!("{before},0"),
        1 => (before + 1).to_string(),
        length => format!("{},{length}", before + 1),
    }
}
