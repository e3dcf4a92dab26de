//! Finds files in the folders that a command is given.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::is_standard_stream;
use crate::contest::holds_contest_input;
use crate::diagnostic::listed;
use crate::source::has_extension;

#[derive(Default)]
pub(super) struct FoundFiles {
    /// In order of their names within each folder.
    pub(super) files: Vec<PathBuf>,
    /// One for each path or folder that could not be read. The search goes on past it.
    pub(super) failures: Vec<Failure>,
}

/// A path that is not a folder is taken whatever its extension. No path is the current folder.
pub(super) fn find_files(paths: &[PathBuf], extensions: &[&str]) -> FoundFiles {
    let mut found = FoundFiles::default();
    let here = [PathBuf::from(".")];
    for path in if paths.is_empty() { &here } else { paths } {
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => found.search(path, extensions),
            Ok(_) => found.files.push(path.clone()),
            Err(error) => found.failures.push(Failure::unreadable(path, &error)),
        }
    }
    found
}

/// Puts each folder's files in its place, and reports the folders that cannot be read.
pub(super) fn expand_folders(
    paths: &[PathBuf],
    extensions: &[&str],
    console: Console,
) -> Result<(Vec<PathBuf>, Status), Failure> {
    let mut found = FoundFiles::default();
    for path in paths {
        if path.is_dir() && !is_standard_stream(path) {
            found.search(path, extensions);
        } else {
            found.files.push(path.clone());
        }
    }
    let status = console.fail_all(&found.failures);
    if found.files.is_empty() && !paths.is_empty() {
        let kinds = listed(extensions.iter().map(|extension| format!("`.{extension}`")));
        return Err(Failure::usage(
            "no scripts were found",
            format!("a folder is searched for {kinds} files"),
        ));
    }
    Ok((found.files, status))
}

impl FoundFiles {
    fn search(&mut self, folder: &Path, extensions: &[&str]) {
        for entry in entries_below(folder, is_hidden) {
            match entry.map(|it| shown_path(&it)) {
                Ok(path) if has_extension(&path, extensions) && may_be_file(&path) => {
                    self.files.push(path);
                }
                Ok(_) => {}
                Err(failure) => self.failures.push(failure),
            }
        }
    }
}

/// All that lies below a folder and is not left out, in order of the names. Links to folders are
/// not followed, since they could lead in a circle.
pub(super) fn entries_below(
    folder: &Path,
    is_left_out: impl Fn(&DirEntry) -> bool,
) -> impl Iterator<Item = Result<DirEntry, Failure>> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    entries.filter_entry(move |entry| !is_left_out(entry)).map(move |entry| {
        entry.map_err(|error| {
            let path = without_dot(error.path().unwrap_or(folder)).to_owned();
            let cause = error.into_io_error().expect("only a link could close a circle");
            Failure::unreadable(&path, &cause)
        })
    })
}

pub(super) fn is_hidden(entry: &DirEntry) -> bool {
    has_hidden_name(entry.path())
}

pub(super) fn has_hidden_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

pub(super) fn shown_path(entry: &DirEntry) -> PathBuf {
    without_dot(entry.path()).to_owned()
}

/// Whether the file ends in `.in` and is another tool's or another problem's, as `Makefile.in` is.
/// A file that cannot be read is not, so that opening it reports it.
pub(super) fn is_foreign_input(path: &Path) -> bool {
    has_extension(path, &["in"]) && holds_contest_input(path).is_ok_and(|holds| !holds)
}

/// A dangling link counts, so that opening it reports it.
pub(super) fn may_be_file(path: &Path) -> bool {
    path.is_file() || !path.exists()
}

fn without_dot(path: &Path) -> &Path {
    path.strip_prefix(".").ok().filter(|rest| *rest != "").unwrap_or(path)
}
