//! Shows where a script's output departs from its answer file.

use std::ops::Range;
use std::path::Path;

use similar::{DiffTag, TextDiff};

use crate::cli::diff::{CONTEXT, TIME_LIMIT, painted};
use crate::diagnostic::{Palette, clipped, visible};

const MAX_LINES: usize = 60;
const MAX_CHARACTERS: usize = 250;

/// The two texts from just before their first difference, with a line end after each line.
pub(super) struct Mismatch {
    /// How many lines come before these.
    pub(super) skipped: usize,
    pub(super) expected: String,
    pub(super) actual: String,
    /// Whether one of the texts goes on.
    pub(super) is_cut: bool,
}

impl Mismatch {
    /// As a unified diff.
    pub(super) fn render(&self, answer: &Path, palette: Palette) -> String {
        let mut lines = vec![format!("--- {}", answer.display()), "+++ output".to_owned()];
        lines.extend(self.hunks());
        let mut shown = String::new();
        for line in lines.iter().take(MAX_LINES) {
            shown += &painted(&visible(line), palette);
        }
        if lines.len() > MAX_LINES {
            shown.push_str("… and more differences\n");
        } else if self.is_cut {
            shown.push_str("… the rest was not compared\n");
        }
        shown
    }

    fn hunks(&self) -> Vec<String> {
        let [expected, actual] =
            [&self.expected, &self.actual].map(|text| text.trim_end().lines().collect::<Vec<_>>());
        let diff = TextDiff::configure().timeout(TIME_LIMIT).diff_slices(&expected, &actual);
        let mut hunks = diff.grouped_ops(CONTEXT);
        // A change at the very end may only come from where the texts were cut.
        let reaches_end =
            hunks.iter().flatten().last().is_some_and(|it| it.tag() != DiffTag::Equal);
        if self.is_cut && reaches_end && hunks.len() > 1 {
            hunks.pop();
        }
        let mut lines = Vec::new();
        for hunk in hunks {
            let (Some(first), Some(last)) = (hunk.first(), hunk.last()) else { continue };
            let old = self.line_range(first.old_range().start..last.old_range().end);
            let new = self.line_range(first.new_range().start..last.new_range().end);
            lines.push(format!("@@ -{old} +{new} @@"));
            let changes = hunk.iter().flat_map(|it| diff.iter_changes(it)).take(MAX_LINES);
            lines.extend(changes.map(|change| {
                format!("{}{}", change.tag(), clipped(change.value(), MAX_CHARACTERS))
            }));
        }
        lines
    }

    fn line_range(&self, range: Range<usize>) -> String {
        let before = self.skipped + range.start;
        match range.len() {
            0 => format!("{before},0"),
            1 => (before + 1).to_string(),
            length => format!("{},{length}", before + 1),
        }
    }
}
