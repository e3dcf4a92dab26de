//! The command that `rbc stress` runs: which files it uses, and why it does not start.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;

use crate::cli::failure::Failure;
use crate::diagnostic::{io_reason, quoted};
use crate::grading::program::{BadInterpreter, find_program, usable_interpreter};
use crate::language::tr;
use crate::source::FileSet;

/// The program, and every file that an argument names, as in `a.py`, `--jar=a.jar` or
/// `sh -c './a.out | tail'`.
pub(super) fn files_named_by(command: &[OsString]) -> FileSet {
    let mut files = FileSet::default();
    for argument in command {
        let text = argument.to_string_lossy();
        let words = text.split(|character: char| {
            character.is_whitespace() || "=;&|<>()'\"`".contains(character)
        });
        let phrases = text.split(['=', '\'', '"']);
        for name in words.chain(phrases).map(OsStr::new).chain([argument.as_os_str()]) {
            files.insert(Path::new(name));
            // Any word may be a program, as after `env` or `timeout 5`.
            if let Some(program) = find_program(name) {
                files.insert(&program);
            }
        }
    }
    files
}

/// Refuses a script that cannot start. After `#!/usr/bin/env`, that would look like a crash.
pub(super) fn check_interpreter(name: &OsStr) -> Result<(), Failure> {
    let checked = find_program(name).map(|script| usable_interpreter(&script)).transpose();
    checked.map(drop).map_err(|reason| bad_interpreter(name, &reason))
}

pub(super) fn bad_interpreter(name: &OsStr, reason: &BadInterpreter) -> Failure {
    let help = if reason.ends_in_crlf() {
        tr!("save it with LF line endings, or name its interpreter: `-- python3 a.py`")
    } else {
        tr!("correct that line, or name the interpreter: `-- python3 a.py`")
    };
    failure(name, &reason.to_string(), Some(help))
}

pub(super) fn cannot_run(name: &OsStr, error: &io::Error) -> Failure {
    let (path, text, reason) = (Path::new(name), name.to_string_lossy(), io_reason(error));
    let is_missing = error.kind() == io::ErrorKind::NotFound;
    let (reason, help) = if is_missing && find_program(name).is_some() {
        let reason = tr!("the loader or interpreter that it needs is missing");
        (reason, tr!("compile it again on this machine"))
    } else if path.is_dir() {
        (tr!("it is a folder"), tr!("name the program in it"))
    } else if is_missing && path.is_file() {
        let path = quoted(&format!("./{text}"));
        (&*reason, &*tr!("for the file in this folder, write {path}", path))
    } else if is_missing && text.contains(' ') {
        (&*reason, tr!("the command is not run by a shell, so do not put quotes around all of it"))
    } else if path.is_file() {
        (&*reason, tr!("compile a source file first, or name its interpreter: `-- python3 a.py`"))
    } else {
        return failure(name, &reason, None);
    };
    failure(name, reason, Some(help))
}

fn failure(name: &OsStr, reason: &str, help: Option<&str>) -> Failure {
    let name = format!("`{}`", name.display());
    let message = tr!("cannot run {name}: {reason}", name, reason);
    Failure::Trouble { message, help: help.map(String::from) }
}
