//! The folder of `--reports`, with a text file for each student.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::sheet::Grade;
use crate::cli::failure::Failure;
use crate::cli::submissions::{Submission, made_distinct};
use crate::diagnostic::visible;
use crate::output_file;
use crate::source::FileSet;

/// How a report starts, by which it is told from a file that must be kept.
const TITLE: &str = "rbc's report for ";
/// In bytes. File systems allow 255.
const LONGEST_STEM: usize = 240;

/// A file that holds an earlier report, or does not exist.
pub(super) struct ReportFile(PathBuf);

impl ReportFile {
    /// One for each submission. This fails before any time is spent on grading.
    pub(super) fn all_in(folder: &Path, submissions: &[Submission]) -> Result<Vec<Self>, Failure> {
        fs::create_dir_all(folder).map_err(|error| Failure::cannot_make_folder(folder, &error))?;
        let stems = submissions.iter().map(|Submission { name, .. }| {
            name[..name.floor_char_boundary(LONGEST_STEM)]
                .replace(|it: char| it.is_control() || "/\\:".contains(it), "-")
        });
        made_distinct(stems)
            .iter()
            .map(|stem| Self::at(folder.join(format!("{stem}.txt"))))
            .collect()
    }

    fn at(path: PathBuf) -> Result<Self, Failure> {
        if path.exists() && !is_report(&path) {
            return Err(Failure::usage(
                format!("a report would overwrite `{}`, which is no report", path.display()),
                "give `--reports` a folder of its own",
            ));
        }
        Ok(Self(path))
    }

    pub(super) fn write(&self, submission: &Submission, grade: &Grade) -> Result<(), Failure> {
        let text = format!(
            "{TITLE}{}\nverdict: {}\nscore: {}\n\n{}",
            visible(&submission.name),
            grade.verdict.words(),
            grade.fraction(),
            grade.details
        );
        output_file::write(&self.0, text.as_bytes(), &FileSet::default())
            .map_err(|error| Failure::unwritable(&self.0, &error))
    }
}

pub(super) fn is_report(path: &Path) -> bool {
    let mut start = [0; TITLE.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == TITLE.as_bytes()
}
