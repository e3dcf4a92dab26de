//! Grades all the submissions of a class, and writes a report on each.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::grade::{Grade, GradeVerdict};
use super::reports::{ReportFile, is_report};
use super::submissions::{IS_LINK, Submission, Submissions};
use crate::diagnostic::Failure;
use crate::language::trn;
use crate::source::{Encoding, FileSet, has_extension};

pub(crate) struct GradedClass<'a> {
    /// The grades have no details, which are in the reports.
    pub(crate) rows: Vec<(&'a Submission, Grade)>,
    /// One for each report that could not be written, and one if anybody was not graded.
    pub(crate) failures: Vec<Failure>,
}

/// Finds what the class has handed in. The teacher's `own` files, the data and earlier reports
/// may lie among it, and are skipped without a warning.
pub(crate) fn find(
    paths: &[PathBuf],
    is_wanted: &dyn Fn(&Path) -> bool,
    own: &FileSet,
    encoding: Encoding,
) -> Submissions {
    let is_wanted = |path: &Path| is_wanted(path) && !own.contains(path);
    let mut submissions = Submissions::find(paths, &is_wanted, encoding);
    submissions.overlook(|path| {
        let is_data =
            has_extension(path, &["in", "out", "ans"]) && path.with_extension("in").exists();
        own.contains(path) || is_data || is_report(path)
    });
    submissions
}

/// `grade` takes an index into `class`, and runs on the threads of the current pool. Each report is
/// written as soon as it is ready, so that Ctrl-C loses none.
pub(crate) fn grade_all<'a>(
    class: &'a [Submission],
    reports: Option<&Path>,
    grade: &(dyn Fn(usize) -> Grade + Sync),
    on_graded: &(dyn Fn() + Sync),
) -> Result<GradedClass<'a>, Failure> {
    let reports = reports.map(|folder| ReportFile::all_in(folder, class)).transpose()?;
    // One at a time, or a thread could be left with all the slow ones.
    let graded = class.par_iter().with_max_len(1).enumerate().map(|(index, submission)| {
        let grade =
            if submission.is_link { Grade::not_graded(IS_LINK.text()) } else { grade(index) };
        let reports = reports.as_ref().filter(|_| grade.verdict != GradeVerdict::NotGraded);
        let failure = reports.and_then(|reports| reports[index].write(submission, &grade).err());
        on_graded();
        ((submission, Grade { details: String::new(), ..grade }), failure)
    });
    let (rows, failures): (Vec<_>, Vec<_>) = graded.unzip();
    let left = rows.iter().filter(|(_, grade)| grade.verdict == GradeVerdict::NotGraded).count();
    let summary = (left > 0).then(|| {
        Failure::new(trn!(
            rows.len(),
            "{left} of {count} submission could not be graded",
            "{left} of {count} submissions could not be graded",
            left
        ))
    });
    Ok(GradedClass { rows, failures: failures.into_iter().flatten().chain(summary).collect() })
}
