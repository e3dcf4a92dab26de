//! Tells a program that is given to `rbc test` from the paths of tests.

use std::path::PathBuf;

use crate::cli::failure::Failure;
use crate::diagnostic::shell;
use crate::grading::program;
use crate::language::tr;
use crate::source::{SCRIPT_EXTENSIONS, has_extension, is_source};

/// Points from `rbc test data -- ./a.out` to the command that does that. After `--` may also
/// stand the paths of tests.
pub(super) fn refuse_program_as_test(
    paths: &[PathBuf],
    after_dashes: &[PathBuf],
) -> Result<(), Failure> {
    let Some(first) = after_dashes.first() else { return Ok(()) };
    let is_program = is_source(first) || program::is_executable(first);
    // A name that is no file here is a command, such as `python3`.
    if first.is_dir() || has_extension(first, SCRIPT_EXTENSIONS) || !is_program && first.exists() {
        return Ok(());
    }
    let data = shell::quote(paths.first().map_or(".".as_ref(), |path| path.as_os_str()));
    let words: Vec<_> = after_dashes.iter().map(|word| shell::quote(word.as_os_str())).collect();
    let dashes = if is_source(first) { "" } else { "-- " };
    Err(Failure::usage(
        tr!("`rbc test` checks rbc's own answers, and runs no other program"),
        tr!(
            "write `rbc stress KIND --input {data} {dashes}{program}`, where KIND is message, \
            tournament or battle",
            data,
            dashes,
            program = words.join(" ")
        ),
    ))
}
