//! The hunks of a unified diff, for changes to a file and for a test's wrong output.

use std::hash::Hash;
use std::ops::Range;
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use similar::{Algorithm, ChangeTag, capture_diff_slices_deadline, group_diff_ops};

use crate::diagnostic::Palette;

/// How many equal lines are shown around a change.
pub(crate) const CONTEXT: usize = 3;
/// After this long, a coarser diff will do.
const TIME_LIMIT: Duration = Duration::from_secs(1);

pub(crate) struct Hunk<Line> {
    /// Such as `@@ -4,7 +4,6 @@`.
    pub(crate) header: String,
    pub(crate) lines: Vec<(ChangeTag, Line)>,
}

/// `skipped` is the number of equal lines that come before both texts.
pub(crate) fn hunks<Line: Copy + Hash + Ord>(
    old: &[Line],
    new: &[Line],
    skipped: usize,
) -> Vec<Hunk<Line>> {
    let deadline = Some(Instant::now() + TIME_LIMIT);
    let groups =
        group_diff_ops(capture_diff_slices_deadline(Algorithm::Myers, old, new, deadline), CONTEXT);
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
