//! Prints the changes to a file as a unified diff.

use std::borrow::Cow;
use std::io::{self, Write};

use super::console::Console;
use crate::diagnostic::{Palette, visible, visible_lines};
use crate::report::Audience;
use crate::report::diff::{hunks, painted};
use crate::source::Encoding;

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
    let [old, new] = versions.map(|bytes| match encoding.with_bom(bytes) {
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
        [old, new].map(|text| text.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
    let mut diff = Vec::new();
    for hunk in hunks(&old, &new, 0) {
        if diff.is_empty() {
            // Without the tab, `patch` would end the name at its first blank.
            let tab = if name.contains(' ') { "\t" } else { "" };
            diff.extend(format!("--- {name}{tab}\n+++ {name}{tab}\n").bytes());
        }
        diff.extend(format!("{}\n", hunk.header).bytes());
        for (tag, line) in hunk.lines {
            diff.extend(tag.to_string().bytes());
            diff.extend(line);
            if !diff.ends_with(b"\n") {
                diff.extend(b"\n\\ No newline at end of file\n");
            }
        }
    }
    diff
}
