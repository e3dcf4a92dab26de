//! Finds the tests under some paths.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::cli::failure::Failure;

pub(super) struct TestCase {
    pub(super) script: PathBuf,
    /// The files beside it that hold its right output.
    pub(super) answers: Vec<PathBuf>,
}

impl TestCase {
    fn new(script: PathBuf) -> Self {
        let answers = ["out", "ans"].map(|extension| script.with_extension(extension));
        Self {
            answers: answers.into_iter().filter(|it| it.is_file() && *it != script).collect(),
            script,
        }
    }

    /// Contest input has no `EXPECT`s, so without an answer it has nothing to be tested against.
    pub(super) fn checks_nothing(&self) -> bool {
        self.answers.is_empty() && has_extension(&self.script, "in")
    }
}

/// In order of their paths within each folder.
pub(super) fn tests(paths: &[PathBuf]) -> Result<Vec<TestCase>, Failure> {
    let mut scripts = Vec::new();
    let here = [PathBuf::from(".")];
    for path in if paths.is_empty() { &here } else { paths } {
        let found = fs::metadata(path).and_then(|metadata| {
            if metadata.is_dir() {
                return search(path, &mut scripts);
            }
            scripts.push(path.clone());
            Ok(())
        });
        found.map_err(|error| Failure::io(&format!("read `{}`", path.display()), &error))?;
    }
    if scripts.is_empty() {
        let help =
            "a test is an `.rbc` script, or an `.in` file with an `.out` or `.ans` beside it";
        return Err(Failure::usage("no tests were found", help));
    }
    Ok(scripts.into_iter().map(TestCase::new).collect())
}

/// Passes over hidden entries, and over links to folders, which could lead in a circle.
fn search(folder: &Path, scripts: &mut Vec<PathBuf>) -> io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        if entry.file_type()?.is_dir() {
            search(&path, scripts)?;
        } else if path.is_file() && (has_extension(&path, "rbc") || has_extension(&path, "in")) {
            scripts.push(path.strip_prefix(".").unwrap_or(&path).to_owned());
        }
    }
    Ok(())
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
