//! Tells the entries of a class from the files of one student, where nothing but the layout says which.

use super::course_site::{SiteName, is_typed_text};
use super::kind::{SubmissionKind, is_other_archive};
use super::place::{Place, is_ignored};
use crate::grading::program::is_header;
use crate::source::search::{entries_below, has_hidden_name};
use crate::source::{has_extension, is_zip};

/// A loose file of these kinds is the teacher's data, sheet, page or note, and not a student.
const TEACHERS_EXTENSIONS: &[&str] = &["ans", "csv", "html", "in", "md", "out", "xlsx"];

/// How many entries of a folder may each be a submission.
pub(super) struct Layout {
    /// These include the files that a course site has named.
    archives: usize,
    folders: usize,
    programs: usize,
}

impl Layout {
    pub(super) fn of(entries: &[Place], kind: SubmissionKind) -> Self {
        let is_archive = |entry: &Place| {
            is_zip(&entry.path)
                || is_other_archive(&entry.path)
                || SiteName::parse(entry.name()).is_some()
        };
        let has_work = |folder: &Place| {
            let mut files = entries_below(&folder.path, |entry| is_ignored(entry.path())).flatten();
            folder.is_folder() && files.any(|file| is_zip(file.path()) || kind.accepts(file.path()))
        };
        let (archives, others): (Vec<_>, Vec<_>) = entries.iter().cloned().partition(is_archive);
        let folders = others.iter().filter(|entry| has_work(entry)).count();
        Self { archives: archives.len(), folders, programs: kind.select(&others).len() }
    }

    pub(super) fn submissions(&self) -> usize {
        self.archives + self.folders + self.programs
    }

    /// For a folder or zip that is all there is. One student may well have a program and its test.
    pub(super) fn is_class(&self) -> bool {
        self.submissions() > 2 || self.submissions() == 2 && self.programs < 2 && self.folders != 1
    }

    /// For a folder among others. One student's project may well have a few folders.
    pub(super) fn is_section(&self) -> bool {
        self.archives >= 2 || self.folders >= 5
    }
}

/// Whether an entry of the class's folder can be a student's: it is not hidden, a shared header or
/// the teacher's.
pub(super) fn may_be_students(entry: &Place) -> bool {
    let is_shared = is_header(&entry.path) || has_extension(&entry.path, TEACHERS_EXTENSIONS);
    let is_from_site = SiteName::parse(entry.name()).is_some() || is_typed_text(entry.name());
    !has_hidden_name(&entry.path) && (!is_shared || is_from_site || entry.is_folder())
}
