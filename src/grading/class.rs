//! Grades all the submissions of a class, and writes a report on each.

use std::path::Path;

use rayon::prelude::*;

use super::grade::{Grade, GradeVerdict};
use super::reports::ReportFile;
use super::submissions::{Submission, SubmittedFile};
use crate::diagnostic::Failure;
use crate::language::trn;

pub(crate) struct GradedClass<'a> {
    /// The grades have no details, which are in the reports.
    pub(crate) rows: Vec<(&'a Submission, Grade)>,
    /// One for each report that could not be written, and one if anybody was not graded.
    pub(crate) failures: Vec<Failure>,
}

/// `read` takes every file before `grade` runs, since a program without a sandbox could change
/// one. `grade` runs on the threads of the current pool. Each report is written as soon as it is
/// ready, so that Ctrl-C loses none.
pub(crate) fn grade_all<'a, T: Send>(
    class: &'a [Submission],
    reports: Option<&Path>,
    read: impl Fn(&SubmittedFile) -> T,
    grade: impl Fn(T, &Path) -> Grade + Sync,
    on_graded: &(dyn Fn() + Sync),
) -> Result<GradedClass<'a>, Failure> {
    let reports = reports.map(|folder| ReportFile::all_in(folder, class)).transpose()?;
    let files: Vec<_> = class
        .iter()
        .map(|submission| submission.file.as_ref().map(|file| (read(file), &file.path)))
        .collect();
    // One at a time, or a thread could be left with all the slow ones.
    let graded = files.into_par_iter().with_max_len(1).enumerate().map(|(index, file)| {
        let submission = &class[index];
        let grade = match file {
            Ok((contents, path)) => grade(contents, path),
            Err(reason) => Grade::not_graded(reason),
        };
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
