//! The `#!` line, with which a script names its interpreter.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// The most bytes of the line that are looked at.
const LINE_LIMIT: u64 = 1024;

/// What follows `#!` on the first line of a script.
pub(crate) fn interpreter_line(path: &Path) -> Option<String> {
    let mut start = Vec::new();
    let file = File::open(path).ok().filter(|_| cfg!(unix))?;
    file.take(LINE_LIMIT).read_to_end(&mut start).ok()?;
    Some(String::from_utf8_lossy(start.strip_prefix(b"#!")?).split('\n').next()?.to_owned())
}

/// Whether the line names a program with a carriage return in its name.
///
/// After `#!/usr/bin/env` such a script would start, and be blamed for a crash.
pub(crate) fn has_crlf_interpreter(path: &Path) -> bool {
    interpreter_of(path).is_some_and(|interpreter| interpreter.ends_with('\r'))
}

/// The program that runs a script: a path, or the name that `env` looks up.
pub(super) fn interpreter_of(path: &Path) -> Option<String> {
    let line = interpreter_line(path)?;
    let is_interpreter =
        |word: &&str| !word.ends_with("/env") && !word.starts_with('-') && !word.contains('=');
    line.split([' ', '\t']).filter(|word| !word.is_empty()).find(is_interpreter).map(String::from)
}
