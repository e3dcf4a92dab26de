//! Which files count as a submission, and why the others do not.

use std::path::Path;

use super::place::{Place, is_build_product};
use crate::diagnostic::{listed, quoted};
use crate::grading::program::{helper_sources, is_executable};
use crate::language::tr;
use crate::source::search::may_be_file;
use crate::source::{SOURCE_EXTENSIONS, has_extension, is_script, is_source, starts_as_executable};

/// The archives that rbc cannot open.
const OTHER_ARCHIVES: &[&str] = &["7z", "bz2", "gz", "rar", "tar", "tgz", "xz"];
/// How many of a student's files a reason names.
const MAX_NAMED: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SubmissionKind {
    /// A program for a contest problem.
    Solution,
    /// A script for an exercise.
    Answer,
    /// A program or a script.
    Bot,
}

impl SubmissionKind {
    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Solution => tr!("a C, C++, Java, Python or Rust program"),
            Self::Answer => tr!("an `.rbc` file"),
            Self::Bot => tr!("a bot"),
        }
    }

    pub(super) fn accepts(self, path: &Path) -> bool {
        let is_wanted = match self {
            Self::Solution => is_program(path),
            Self::Answer => is_script(path),
            Self::Bot => is_script(path) || is_program(path),
        };
        is_wanted && may_be_file(path)
    }

    /// The submissions among all the files of one student.
    pub(super) fn select(self, files: &[Place]) -> Vec<&Place> {
        let mut accepted: Vec<_> = files.iter().filter(|file| self.accepts(&file.path)).collect();
        let is_text = |file: &&Place| is_source(&file.path) || is_script(&file.path);
        // An executable was then built from one of the sources, under any name.
        if accepted.iter().any(is_text) {
            accepted.retain(is_text);
        }
        let helpers = helper_sources(accepted.iter().map(|file| file.path.as_path()));
        // Modules may import each other.
        if helpers.len() < accepted.len() {
            accepted.retain(|file| !helpers.contains(file.path.as_path()));
        }
        accepted
    }

    /// Says why none of a student's files is a submission.
    pub(super) fn objection(self, files: &[Place]) -> String {
        let name = |file: &Place| quoted(&file.name().to_string_lossy());
        let has_extra_extension = |file: &&Place| {
            let shortened = file.origin.with_extension("");
            has_extension(&file.origin, &["txt"]) && self.accepts(&shortened)
        };
        if let Some(archive) = files.iter().find(|file| is_other_archive(&file.origin)) {
            tr!(
                "rbc cannot open the archive {file}; unpack it, or ask for a zip",
                file = name(archive)
            )
        } else if let Some(text) = files.iter().find(has_extra_extension) {
            tr!("{file} is named as a text file; remove `.txt` from its name", file = name(text))
        } else if files.is_empty() {
            tr!("no file was handed in").to_owned()
        } else {
            let more = (files.len() > MAX_NAMED).then(|| "…".to_owned());
            let files = listed(files.iter().take(MAX_NAMED).map(name).chain(more));
            tr!("expected {wanted}, but found only {files}", wanted = self.description(), files)
        }
    }
}

pub(super) fn is_other_archive(path: &Path) -> bool {
    has_extension(path, OTHER_ARCHIVES)
}

/// Whether it is a source, or an executable that was not built from a source beside it.
fn is_program(path: &Path) -> bool {
    // On a memory stick or a Windows share, every file has the permission.
    let is_marked = || !cfg!(unix) || starts_as_executable(path);
    let has_source =
        || SOURCE_EXTENSIONS.iter().any(|extension| path.with_extension(extension).exists());
    is_source(path)
        || is_executable(path) && is_marked() && !has_source() && !is_build_product(path)
}
