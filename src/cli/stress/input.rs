//! `--input`: the user's own files of input.

use std::fs;
use std::path::Path;

use crate::cli::failure::Failure;
use crate::cli::search::{FoundFiles, find_files};
use crate::contest::Problem;
use crate::grading::stress::GivenFile;
use crate::source::{ANSWER_EXTENSIONS, FileSet};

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
        let extensions =
            ANSWER_EXTENSIONS.iter().flat_map(|&it| [it.to_owned(), it.to_uppercase()]);
        let mut beside = extensions.map(|it| file.with_extension(it));
        let answer =
            beside.find(|it| it != file && it.is_file()).map(|it| read(&it)).transpose()?;
        let answer = answer.as_ref().map(|(name, bytes)| (name.as_str(), &bytes[..]));
        GivenFile::read(problem, name, bytes, answer).map_err(|reason| {
            let (file, kind) = (file.display(), problem.noun());
            let message = format!("`{file}` is no input for the {kind} problem: {reason}");
            Failure::usage(message, "`rbc check --contest` shows what is wrong with a file")
        })
    });
    given.collect()
}
