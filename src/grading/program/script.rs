//! The `#!` line, with which a script names its interpreter.

use std::fmt;
use std::path::Path;

use super::command::{find_program, is_executable};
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

/// Like [`interpreter_of`], but fails if the script certainly cannot start.
pub(crate) fn usable_interpreter(path: &Path) -> Result<Option<String>, BadInterpreter> {
    let words = words_of_line(path);
    match &words[..] {
        // The system does not search the `PATH` for the first word.
        [first, ..] if !is_executable(first.as_ref()) => Err(BadInterpreter(first.clone())),
        [env, name] if env.ends_with("/env") && find_program(name.as_ref()).is_none() => {
            Err(BadInterpreter(name.clone()))
        }
        _ => Ok(interpreter_among(words)),
    }
}

/// The program that runs a script: a path, or the name that `env` looks up.
pub(super) fn interpreter_of(path: &Path) -> Option<String> {
    interpreter_among(words_of_line(path))
}

fn interpreter_among(words: Vec<String>) -> Option<String> {
    let is_interpreter =
        |word: &String| !word.ends_with("/env") && !word.starts_with('-') && !word.contains('=');
    words.into_iter().find(is_interpreter)
}

/// The words after `#!`. A file without that line has none.
fn words_of_line(path: &Path) -> Vec<String> {
    let head = read_head(path, LINE_LIMIT).unwrap_or_default();
    let line =
        String::from_utf8_lossy(head.split(|&byte| byte == b'\n').next().unwrap_or_default());
    let words =
        line.strip_prefix("#!").filter(|_| cfg!(unix)).unwrap_or_default().split([' ', '\t']);
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}
