//! The folder of `--reports`, with a text file for each student.

use std::fs;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::grade::Grade;
use super::submissions::{Submission, location, made_distinct};
use crate::diagnostic::{Failure, visible};
use crate::language::{Language, Prose, msg, tr};
use crate::source::{FileSet, output_file, read_head};

/// How a report starts, by which it is told from a file that must be kept.
const TITLE: Prose = msg!("rbc's report for ");
/// The first two lines of a report fit into so many bytes.
const HEAD_LENGTH: u64 = 8192;
/// The most bytes in a report's name, without its extension. File systems allow 255.
const LONGEST_STEM: usize = 240;

/// A file that does not exist, or holds an earlier report on the same submission.
pub(crate) struct ReportFile {
    path: PathBuf,
    /// The report's second line, which says what submission it is about.
    id_line: String,
}

impl ReportFile {
    /// Gives a file for each submission. This fails before any time is spent on grading.
    pub(crate) fn all_in(folder: &Path, submissions: &[Submission]) -> Result<Vec<Self>, Failure> {
        let real_folder = fs::create_dir_all(folder)
            .and_then(|()| fs::canonicalize(folder))
            .map_err(|error| Failure::cannot_make_folder(folder, &error))?;
        let stems = submissions.iter().map(|Submission { name, .. }| {
            name[..name.floor_char_boundary(LONGEST_STEM)].replace(
                |character: char| character.is_control() || "/\\:".contains(character),
                "-",
            )
        });
        let files = made_distinct(stems).into_iter().zip(submissions).map(|(stem, submission)| {
            let id_line = format!("submission: {:016x}", id_of(&submission.origin, &real_folder));
            Self { path: folder.join(format!("{stem}.txt")), id_line }.checked(submission)
        });
        files.collect()
    }

    fn checked(self, submission: &Submission) -> Result<Self, Failure> {
        let (path, file) = (self.path.display(), &submission.shown_path);
        let message = match report_head(&self.path) {
            _ if !self.path.exists() => return Ok(self),
            Some(head) if head.lines().nth(1) == Some(&self.id_line) => return Ok(self),
            Some(_) => tr!(
                "the report on `{file}` would overwrite `{path}`, which may be about another file",
                file,
                path
            ),
            None => tr!("a report would overwrite `{path}`, which is not a report", path),
        };
        Err(Failure::usage(
            message,
            tr!("give `--reports` a folder of its own, or delete that file"),
        ))
    }

    pub(crate) fn write(&self, submission: &Submission, grade: &Grade) -> Result<(), Failure> {
        let text = format!(
            "{TITLE}{}\n{}\n{}\n{}\n\n{}",
            visible(&submission.name),
            self.id_line,
            tr!("verdict: {verdict}", verdict = grade.verdict.words()),
            tr!("score: {score}", score = grade.fraction()),
            grade.details
        );
        output_file::write(&self.path, text.as_bytes(), &FileSet::default())
            .map_err(|error| Failure::unwritable(&self.path, &error))
    }
}

pub(crate) fn is_report(path: &Path) -> bool {
    report_head(path).is_some()
}

/// Gives `None` if the file is not a report.
fn report_head(path: &Path) -> Option<String> {
    let head = read_head(path, HEAD_LENGTH).ok()?;
    let has_title =
        |language: &Language| head.starts_with(language.scope(|| TITLE.text()).as_bytes());
    Language::ALL.iter().any(has_title).then(|| String::from_utf8_lossy(&head).into_owned())
}

/// A hash of the way from the reports to the submission. It stays the same if both are moved
/// together, and does not show the student the teacher's folders.
fn id_of(submission: &Path, reports: &Path) -> u64 {
    let submission = location(submission);
    let shared = submission.iter().zip(reports).take_while(|(one, other)| one == other).count();
    let mut hash = Sha256::new_with_prefix("../".repeat(reports.iter().count() - shared));
    for name in submission.iter().skip(shared) {
        hash.update([b"/", name.as_encoded_bytes()].concat());
    }
    u64::from_be_bytes(*hash.finalize().first_chunk().expect("the hash has 32 bytes"))
}
