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
    let is_program = is_source(first)
        || program::is_executable(first)
        || program::find_program(first.as_os_str()).is_some();
    // `a.out` is also the name of an answer, but then a script or an input lies beside it.
    let is_test = first.is_dir()
        || SCRIPT_EXTENSIONS.iter().any(|extension| first.with_extension(extension).is_file())
            && (has_extension(first, SCRIPT_EXTENSIONS) || !program::is_executable(first))
            && !is_source(first);
    if is_test || has_extension(first, SCRIPT_EXTENSIONS) || !is_program && first.exists() {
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
