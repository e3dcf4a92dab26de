//! The input files that solutions are tried on: those of `stress --input` and of `grade`.

use std::fs;
use std::path::Path;

use super::stress::GivenFile;
use crate::contest::{DataRecipe, Problem};
use crate::diagnostic::{Failure, shell};
use crate::language::tr;
use crate::source::search::{FoundFiles, find_files};
use crate::source::{ANSWER_EXTENSIONS, FileSet, is_zip};

/// Reads a file, or the `.in` files in a folder, each with the answer beside it.
pub(crate) fn read(
    path: &Path,
    problem: Problem,
    files_read: &mut FileSet,
) -> Result<Vec<GivenFile>, Failure> {
    let FoundFiles { mut files, failures } = find_files(&[path.to_owned()], &["in"]);
    if let Some(failure) = failures.into_iter().next() {
        return Err(failure);
    }
    if files.is_empty() {
        let message = tr!("`{path}` contains no `.in` file", path = path.display());
        return Err(Failure::usage(
            message,
            tr!("a file that you name directly can have any extension"),
        ));
    }
    // So that 2.in comes before 10.in.
    files.sort_by_cached_key(|path| (path.parent().map(Path::to_owned), path.as_os_str().len()));
    let mut read = |path: &Path| {
        files_read.insert(path);
        let bytes = fs::read(path).map_err(|error| Failure::unreadable(path, &error))?;
        Ok::<_, Failure>((path.display().to_string(), bytes))
    };
    let given = files.iter().map(|file| {
        let (name, bytes) = read(file)?;
        let extensions = ANSWER_EXTENSIONS
            .iter()
            .flat_map(|&extension| [extension.to_owned(), extension.to_uppercase()]);
        let mut beside = extensions.map(|extension| file.with_extension(extension));
        let answer = beside
            .find(|path| path != file && path.is_file())
            .map(|path| read(&path))
            .transpose()?;
        let answer = answer.as_ref().map(|(name, bytes)| (name.as_str(), &bytes[..]));
        GivenFile::read(problem, name, bytes, answer).map_err(|reason| {
            let (file, kind) = (file.display(), problem.noun());
            let message =
                tr!("`{file}` is not input for the {kind} problem: {reason}", file, kind, reason);
            Failure::usage(message, tr!("`rbc check --contest` shows what is wrong with a file"))
        })
    });
    given.collect()
}

/// Input that breaks the contest's rules is refused, since a correct solution may fail on it.
pub(crate) fn read_for_grading(folder: &Path, problem: Problem) -> Result<Vec<GivenFile>, Failure> {
    if is_zip(folder) {
        return Err(Failure::usage(
            tr!("`--data` needs a folder, and not a zip"),
            tr!("unpack it, or leave out `--data` and give the `--seed` that made it"),
        ));
    }
    let mut data = read(folder, problem, &mut FileSet::default())?;
    for file in &mut data {
        let name = file.name.clone();
        if let Some(rule) = &file.broken_rule {
            let command = format!("rbc check --contest --diff {}", shell::quote(name.as_ref()));
            return Err(Failure::usage(
                tr!("`{name}` is not legal contest input: {rule}", name, rule),
                tr!("correct or remove that file; `{command}` shows what to change", command),
            ));
        }
        // The reports name the files, and students need not learn where the teacher keeps them.
        let below_parent = Path::new(&name).strip_prefix(folder.parent().unwrap_or(folder));
        file.name = below_parent.unwrap_or(name.as_ref()).display().to_string();
    }
    Ok(data)
}

/// The data that `rbc gen --out` writes for this seed.
pub(crate) fn generate(problem: Problem, seed: i64) -> Vec<GivenFile> {
    let files = DataRecipe::DEFAULT_FILES.into();
    let data = DataRecipe { problem, seed, files, has_unusual: false }.make();
    let given = data.files.into_iter().zip(1..).map(|(file, number)| {
        GivenFile::in_judge_form(problem, format!("{number}.in"), file.input.into())
            .expect("generated input is legal")
    });
    given.collect()
}
