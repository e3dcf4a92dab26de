//! Unified diffs.

use std::time::Duration;

use anstyle::{AnsiColor, Style};
use similar::TextDiff;

use super::console::Console;
use crate::diagnostic::{Palette, visible, visible_lines};
use crate::report::Audience;

/// How many equal lines are shown around a change.
pub(super) const CONTEXT: usize = 3;
/// After this long, a coarser diff will do.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(1);

/// Empty if the texts are equal. Unless it goes to a terminal, `patch` can apply it.
pub(super) fn of_file(name: &str, old: &str, new: &str, console: Console) -> String {
    let (diff, name) =
        (TextDiff::configure().timeout(TIME_LIMIT).diff_lines(old, new), visible(name));
    let text = diff.unified_diff().context_radius(CONTEXT).header(&name, &name).to_string();
    match (console.audience, console.stdout_palette) {
        (Audience::Program, Palette::Plain | Palette::NoGraphics) => text,
        (_, palette) => text.lines().map(|line| painted(&visible_lines(line), palette)).collect(),
    }
}

/// A line of a diff, with its line end.
pub(super) fn painted(line: &str, palette: Palette) -> String {
    let style = match line.as_bytes().first() {
        Some(b'-') => AnsiColor::Red.on_default(),
        Some(b'+') => AnsiColor::Green.on_default(),
        _ => Style::new(),
    };
    palette.paint(style, line) + "\n"
}
