//! The `#!` line, with which a script names its interpreter.

use std::fmt;
use std::path::Path;

use super::command::find_program;
use crate::diagnostic::quoted;
use crate::language::tr;
use crate::source::read_head;

/// The most bytes of the line that are looked at.
const LINE_LIMIT: u64 = 1024;

/// The name of an interpreter that is missing or cannot be confined. It displays as a clause about
/// the script.
#[derive(Debug)]
pub(crate) struct BadInterpreter(pub(super) String);

impl BadInterpreter {
    pub(crate) fn ends_in_crlf(&self) -> bool {
        self.0.ends_with('\r')
    }
}

impl fmt::Display for BadInterpreter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.ends_in_crlf() {
            return f.write_str(tr!("its `#!` line ends in CRLF, so it cannot be started"));
        }
        let name = quoted(&self.0);
        f.write_str(&tr!("its `#!` line names {name}, which cannot be run here", name))
    }
}

/// Like [`interpreter_of`], but the interpreter must exist.
pub(crate) fn usable_interpreter(path: &Path) -> Result<Option<String>, BadInterpreter> {
    match interpreter_of(path) {
        Some(name) if find_program(name.as_ref()).is_none() => Err(BadInterpreter(name)),
        interpreter => Ok(interpreter),
    }
}

/// The program that runs a script: a path, or the name that `env` looks up.
pub(super) fn interpreter_of(path: &Path) -> Option<String> {
    let head = read_head(path, LINE_LIMIT).ok().filter(|_| cfg!(unix))?;
    let head = String::from_utf8_lossy(head.strip_prefix(b"#!")?);
    let mut words = head.split('\n').next()?.split([' ', '\t']).filter(|word| !word.is_empty());
    let is_interpreter =
        |word: &&str| !word.ends_with("/env") && !word.starts_with('-') && !word.contains('=');
    words.find(is_interpreter).map(String::from)
}
