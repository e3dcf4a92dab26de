//! `--input`: the user's own files of input.

use std::fs;
use std::path::{Path, PathBuf};

use super::{command, shell};
use crate::cli::failure::Failure;
use crate::cli::search::{FoundFiles, find_files};
use crate::judge::Problem;
use crate::judge::stress::GivenFile;
use crate::program;
use crate::source::{FileSet, SCRIPT_EXTENSIONS, has_extension, is_source};

const ANSWER_EXTENSIONS: [&str; 4] = ["out", "ans", "OUT", "ANS"];

/// Reads a file, or the `.in` files in a folder, each with the answer beside it.
pub(in crate::cli) fn read(
    path: &Path,
    problem: Problem,
    files_read: &mut FileSet,
) -> Result<Vec<GivenFile>, Failure> {
    let FoundFiles { mut files, failures } = find_files(&[path.to_owned()], &["in"]);
    if let Some(failure) = failures.into_iter().next() {
        return Err(failure);
    }
    if files.is_empty() {
        let message = format!("`{}` holds no `.in` file", path.display());
        return Err(Failure::usage(message, "a file that is named itself may have any extension"));
    }
    // So that 2.in comes before 10.in.
    files.sort_by_cached_key(|it| (it.parent().map(Path::to_owned), it.as_os_str().len()));
    let mut read = |path: &Path| {
        files_read.insert(path);
        let bytes = fs::read(path).map_err(|error| Failure::unreadable(path, &error))?;
        Ok::<_, Failure>((path.display().to_string(), bytes))
    };
    let given = files.iter().map(|file| {
        let (name, bytes) = read(file)?;
        let mut beside = ANSWER_EXTENSIONS.iter().map(|it| file.with_extension(it));
        let answer =
            beside.find(|it| it != file && it.is_file()).map(|it| read(&it)).transpose()?;
        let answer = answer.as_ref().map(|(name, bytes)| (name.as_str(), &bytes[..]));
        GivenFile::new(problem, name, bytes, answer).map_err(|reason| {
            let (file, kind) = (file.display(), problem.noun());
            let message = format!("`{file}` is no input for the {kind} problem: {reason}");
            Failure::usage(message, "`rbc check --contest` shows what is wrong with a file")
        })
    });
    given.collect()
}

/// Points from `rbc test data -- ./a.out` to the command that does that. After `--` may also
/// stand the paths of tests.
pub(in crate::cli) fn refuse_program_as_test(
    paths: &[PathBuf],
    after_dashes: &[PathBuf],
) -> Result<(), Failure> {
    let Some(first) = after_dashes.first() else { return Ok(()) };
    let is_program = is_source(first)
        || program::is_executable(first)
        || command::find_program(first.as_os_str()).is_some();
    // `a.out` is also the name of an answer, but then a script or an input lies beside it.
    let is_test = first.is_dir()
        || SCRIPT_EXTENSIONS.iter().any(|it| first.with_extension(it).is_file())
            && (has_extension(first, SCRIPT_EXTENSIONS) || !program::is_executable(first))
            && !is_source(first);
    if is_test || has_extension(first, SCRIPT_EXTENSIONS) || !is_program && first.exists() {
        return Ok(());
    }
    let data = shell::quote(paths.first().map_or(".".as_ref(), |path| path.as_os_str()));
    let words: Vec<_> = after_dashes.iter().map(|word| shell::quote(word.as_os_str())).collect();
    let dashes = if is_source(first) { "" } else { "-- " };
    Err(Failure::usage(
        "`rbc test` checks rbc's own answers, and runs no other program",
        format!(
            "write `rbc stress KIND --input {data} {dashes}{}`, where KIND is message, tournament or battle",
            words.join(" ")
        ),
    ))
}
