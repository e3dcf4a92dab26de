//! Shows where a script's output departs from its answer file.

use std::path::Path;

use similar::ChangeTag;

use crate::diagnostic::{Palette, clipped, visible};
use crate::language::tr;
use crate::report::diff::{Hunk, hunks, painted};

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
        let mut lines = vec![format!("--- {}", answer.display()), format!("+++ {}", tr!("output"))];
        lines.extend(self.hunks());
        let mut shown = String::new();
        for line in lines.iter().take(MAX_LINES) {
            shown += &painted(&visible(line), palette);
        }
        if lines.len() > MAX_LINES {
            shown.push_str(tr!("… and more differences\n"));
        } else if self.is_cut {
            shown.push_str(tr!("… the rest was not compared\n"));
        }
        shown
    }

    fn hunks(&self) -> Vec<String> {
        let [expected, actual] = [&self.expected, &self.actual]
            .map(|text| text.trim_end().lines().map(str::as_bytes).collect::<Vec<_>>());
        let mut hunks = hunks(&expected, &actual, self.skipped);
        // A change at the very end may only come from where the texts were cut.
        let last_line = hunks.last().and_then(|hunk| hunk.lines.last());
        if self.is_cut
            && hunks.len() > 1
            && last_line.is_some_and(|(tag, _)| *tag != ChangeTag::Equal)
        {
            hunks.pop();
        }
        let lines = hunks.into_iter().flat_map(|Hunk { header, lines }| {
            let lines = lines.into_iter().take(MAX_LINES);
            [header].into_iter().chain(lines.map(|(tag, line)| {
                format!("{tag}{}", clipped(&String::from_utf8_lossy(line), MAX_CHARACTERS))
            }))
        });
        lines.collect()
    }
}
