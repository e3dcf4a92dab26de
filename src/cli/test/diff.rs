//! The difference between an answer file and a script's output.

use std::path::Path;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use similar::TextDiff;

use crate::diagnostic::{Palette, clipped, visible};

const MOST_LINES: usize = 60;
const MOST_CHARACTERS: usize = 250;
/// After this long, a coarser diff will do.
const PATIENCE: Duration = Duration::from_secs(1);

/// A unified diff, unless the texts differ only in trailing blanks and final empty lines.
pub(super) fn between(
    answer: &Path,
    expected: &str,
    actual: &str,
    palette: Palette,
) -> Option<String> {
    let [expected, actual] = [expected, actual].map(|text| {
        text.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect::<String>()
    });
    if expected == actual {
        return None;
    }
    let diff = TextDiff::configure().timeout(PATIENCE).diff_lines(&expected, &actual);
    let unified = diff.unified_diff().header(&answer.to_string_lossy(), "output").to_string();
    let mut shown = String::new();
    for line in unified.lines().take(MOST_LINES) {
        let style = match line.as_bytes().first() {
            Some(b'-') => AnsiColor::Red.on_default(),
            Some(b'+') => AnsiColor::Green.on_default(),
            _ => Style::new(),
        };
        shown.extend([&palette.paint(style, visible(&clipped(line, MOST_CHARACTERS))), "\n"]);
    }
    if unified.lines().nth(MOST_LINES).is_some() {
        shown.push_str("… and more differences\n");
    }
    Some(shown)
}
