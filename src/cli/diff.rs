//! Unified diffs.

use std::borrow::Cow;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, capture_diff_slices_deadline, group_diff_ops};

use super::console::Console;
use crate::diagnostic::{Palette, visible, visible_lines};
use crate::report::Audience;
use crate::source::Encoding;

/// How many equal lines are shown around a change.
pub(super) const CONTEXT: usize = 3;
/// After this long, a coarser diff will do.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(1);

/// Prints nothing if the files are equal.
///
/// For a program it holds the file's own bytes, so that `patch` can apply it. For a person it is
/// decoded, and so is UTF-16, which `patch` does not read.
pub(super) fn print(
    name: &str,
    versions: [&[u8]; 2],
    encoding: Encoding,
    console: Console,
) -> io::Result<()> {
    let (palette, mut out) = (console.stdout_palette, Console::stdout());
    let is_for_patch = console.audience == Audience::Program && palette != Palette::Colour;
    let [old, new] = versions.map(|bytes| match encoding.or_marked_in(bytes) {
        encoding if is_for_patch && !encoding.is_utf16() => Cow::Borrowed(bytes),
        encoding => Cow::Owned(encoding.decode(bytes)),
    });
    let diff = unified(&visible(name), &old, &new);
    if is_for_patch {
        out.write_all(&diff)?;
    } else {
        for line in String::from_utf8_lossy(&diff).lines() {
            out.write_all(painted(&visible_lines(line), palette).as_bytes())?;
        }
    }
    out.flush()
}

/// Only LF ends a line here, as for `patch`. The writer of `similar` takes CR as well.
fn unified(name: &str, old: &[u8], new: &[u8]) -> Vec<u8> {
    let [old, new] =
        [old, new].map(|it| it.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
    let deadline = Some(Instant::now() + TIME_LIMIT);
    let changes = capture_diff_slices_deadline(Algorithm::Myers, &old, &new, deadline);
    let mut diff = Vec::new();
    for hunk in group_diff_ops(changes, CONTEXT) {
        if diff.is_empty() {
            // Without the tab, `patch` would end the name at its first blank.
            let tab = if name.contains(' ') { "\t" } else { "" };
            diff.extend(format!("--- {name}{tab}\n+++ {name}{tab}\n").bytes());
        }
        diff.extend(format!("{}\n", UnifiedHunkHeader::new(&hunk)).bytes());
        for change in hunk.iter().flat_map(|it| it.iter_changes(&old, &new)) {
            diff.extend(change.tag().to_string().bytes());
            diff.extend(change.value());
            if !diff.ends_with(b"\n") {
                diff.extend(b"\n\\ No newline at end of file\n");
            }
        }
    }
    diff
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
