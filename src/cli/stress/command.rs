//! The command that `rbc stress` runs: which files it uses, and why it does not start.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;

use crate::cli::failure::Failure;
use crate::diagnostic::{io_reason, quoted};
use crate::grading::program::{find_program, interpreter_line, is_executable};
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

pub(super) fn crlf_interpreter(name: &OsStr) -> Failure {
    Failure::usage(
        tr!("cannot run `{name}`: its `#!` line ends in CRLF", name = name.display()),
        tr!("save it with LF line endings, or name its interpreter: `-- python3 a.py`"),
    )
}

pub(super) fn cannot_run(name: &OsStr, error: &io::Error) -> Failure {
    let (path, text) = (Path::new(name), name.to_string_lossy());
    let is_missing = error.kind() == io::ErrorKind::NotFound;
    let line = find_program(name).and_then(|found| interpreter_line(&found)).unwrap_or_default();
    let (reason, help) = match line.split_whitespace().next() {
        Some(interpreter) if !is_executable(Path::new(interpreter)) => (
            tr!("its `#!` line names {name}, which cannot be run here", name = quoted(interpreter)),
            Some(tr!("correct that line, or name the interpreter: `-- python3 a.py`").into()),
        ),
        _ if is_missing && find_program(name).is_some() => (
            tr!("the loader or interpreter that it needs is missing").into(),
            Some(tr!("compile it again on this machine").into()),
        ),
        _ if path.is_dir() => {
            (tr!("it is a folder").into(), Some(tr!("name the program in it").into()))
        }
        _ if is_missing && path.is_file() => (
            io_reason(error),
            Some(tr!(
                "for the file in this folder, write {path}",
                path = quoted(&format!("./{text}"))
            )),
        ),
        _ if is_missing && text.contains(' ') => (
            io_reason(error),
            Some(
                tr!("the command is not run by a shell, so do not put quotes around all of it")
                    .into(),
            ),
        ),
        _ if path.is_file() => (
            io_reason(error),
            Some(
                tr!("compile a source file first, or name its interpreter: `-- python3 a.py`")
                    .into(),
            ),
        ),
        _ => (io_reason(error), None),
    };
    Failure::Trouble {
        message: tr!("cannot run {name}: {reason}", name = format!("`{text}`"), reason),
        help,
    }
}
