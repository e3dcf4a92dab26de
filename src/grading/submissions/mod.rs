//! Finds what a class has handed in, among files, folders and zips, and gives each row a name.
//!
//! A student with nothing to run still gets a [`Submission`], which holds the reason.

mod archive;
mod contents;
mod course_site;
mod decoding;
mod finder;
mod kind;
mod layout;
mod names;
mod place;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::program::{Neighbours, Signals};
use crate::diagnostic::{Failure, listed};
use crate::language::tr;
use crate::source::{Encoding, INTERRUPTED, is_zip};
use decoding::NameDecoder;
use finder::Finder;
pub(crate) use kind::SubmissionKind;
pub(crate) use names::made_distinct;
use place::Place;
pub(crate) use place::{enclosing_zip, location};

const MANY_PROGRAMS: usize = 4;

pub(crate) struct Submission {
    /// No other submission of the same search has this name.
    pub(crate) name: String,
    /// The path as the user knows it. It may lead through zips, as in `class.zip/ann.zip/a.cpp`.
    pub(crate) origin: PathBuf,
    /// The origin as text, decoded as the name is.
    pub(crate) shown_path: String,
    /// The error says why there is nothing to run.
    pub(crate) file: Result<SubmittedFile, String>,
}

#[derive(Clone)]
pub(crate) struct SubmittedFile {
    /// Where the file can be read, for as long as its [`Submissions::unpacked`] is kept.
    pub(crate) path: PathBuf,
    pub(crate) neighbours: Neighbours,
}

/// What to look for.
pub(crate) struct SubmissionSearch {
    pub(crate) kind: SubmissionKind,
    /// The encoding of the file names that are not UTF-8.
    pub(crate) encoding: Encoding,
    /// Recognises the files that the command itself reads or writes, which may lie among the students'.
    pub(crate) is_teachers_file: Box<dyn Fn(&Path) -> bool>,
    pub(crate) teachers_folders: Vec<PathBuf>,
}

pub(crate) struct Submissions {
    /// The submissions are in the order of the arguments, and within a folder or zip in that of the names.
    pub(crate) found: Vec<Submission>,
    pub(crate) warnings: Vec<String>,
    /// There is a failure for each argument that could not be read.
    pub(crate) failures: Vec<Failure>,
    /// The scratch folders, which are removed when they are dropped.
    pub(crate) unpacked: Vec<TempDir>,
}

impl SubmissionSearch {
    /// Fails only after Ctrl-C.
    pub(crate) fn run(&self, arguments: &[PathBuf]) -> Result<Submissions, Failure> {
        let mut finder = Finder::new(self);
        let has_several_zips = arguments.iter().filter(|path| is_zip(path)).count() > 1;
        let failures = arguments.iter().filter_map(|path| finder.add(path, has_several_zips).err());
        let failures = failures.collect();
        if Signals::is_interrupted() {
            return Err(Failure::new(INTERRUPTED));
        }
        let Finder { mut rows, mut skipped, contents, .. } = finder;
        let mut seen = HashSet::new();
        // A file that is named directly is taken even if the search of its folder has rejected it.
        let usable = rows.iter().filter(|row| row.file.is_ok()).map(|row| location(&row.origin));
        let usable: HashSet<_> = usable.collect();
        rows.retain(|row| {
            let place = location(&row.origin);
            (row.file.is_ok() || !usable.contains(&place)) && seen.insert(place)
        });
        skipped.retain(|file| seen.insert(location(file)));

        let origins = rows.iter().map(|row| row.origin.as_os_str().as_encoded_bytes());
        let decoder = NameDecoder::new(origins, self.encoding);
        let crowded = on_crowded(&rows, decoder);
        let named = names::of_rows(&rows, decoder).into_iter().zip(rows);
        let found: Vec<_> = named
            .map(|(name, row)| {
                let shown_path = decoder.path(&row.origin);
                Submission { name, origin: row.origin, shown_path, file: row.file }
            })
            .collect();
        let warnings = [crowded, self.on_skipped(&skipped, decoder), on_undecoded(&found)];
        let warnings = warnings.into_iter().flatten().collect();
        Ok(Submissions { found, warnings, failures, unpacked: contents.unpacked })
    }

    fn on_skipped(&self, skipped: &[PathBuf], decoder: NameDecoder) -> Option<String> {
        let files = listed(skipped.iter().map(|path| format!("`{}`", decoder.path(path))));
        let wanted = self.kind.description();
        (!skipped.is_empty())
            .then(|| tr!("skipped because they are hidden or not {wanted}: {files}", wanted, files))
    }
}

/// A folder with many programs may be a section, whose students could then use each other's files.
fn on_crowded(rows: &[Row], decoder: NameDecoder) -> Option<String> {
    let students = rows.chunk_by(|one, next| one.student == next.student);
    let crowded = students
        .filter(|rows| rows.len() >= MANY_PROGRAMS)
        .filter_map(|rows| rows[0].student.as_ref());
    let folders = listed(crowded.map(|folder| format!("`{}`", decoder.path(&folder.origin))));
    (!folders.is_empty()).then(|| tr!("each of these has many programs, and counts as one student: {folders}. If it is a whole class, name it in the command", folders))
}

fn on_undecoded(found: &[Submission]) -> Option<String> {
    found.iter().any(|row| row.name.contains(char::REPLACEMENT_CHARACTER)).then(|| {
        tr!("some students' names are in another encoding; for names from a Chinese Windows, add `--encoding gbk`")
            .to_owned()
    })
}

/// A submission that has no name yet.
struct Row {
    origin: PathBuf,
    /// The part of the class that the student is in, if the class has parts.
    section: Option<Place>,
    /// The student's folder or zip. A loose file has `None`.
    student: Option<Place>,
    file: Result<SubmittedFile, String>,
}

impl Row {
    fn loose(origin: &Path, file: Result<SubmittedFile, String>) -> Self {
        Self { origin: origin.to_owned(), section: None, student: None, file }
    }
}
