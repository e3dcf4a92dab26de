//! Finds files in the folders that a command is given.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::file_kind::has_extension;
use crate::diagnostic::Failure;

#[derive(Default)]
pub(crate) struct FoundFiles {
    /// In order of their names within each folder.
    pub(crate) files: Vec<PathBuf>,
    /// One for each path or folder that could not be read. The search goes on past it.
    pub(crate) failures: Vec<Failure>,
}

/// A path that is not a folder is taken whatever its extension. No path is the current folder.
pub(crate) fn find_files(paths: &[PathBuf], extensions: &[&str]) -> FoundFiles {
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

impl FoundFiles {
    pub(crate) fn search(&mut self, folder: &Path, extensions: &[&str]) {
        for entry in entries_below(folder, is_hidden) {
            match entry.map(|found| shown_path(&found)) {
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
pub(crate) fn entries_below(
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

pub(crate) fn is_hidden(entry: &DirEntry) -> bool {
    has_hidden_name(entry.path())
}

pub(crate) fn has_hidden_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

pub(crate) fn shown_path(entry: &DirEntry) -> PathBuf {
    without_dot(entry.path()).to_owned()
}

/// A dangling link counts, so that opening it reports it.
pub(crate) fn may_be_file(path: &Path) -> bool {
    path.is_file() || !path.exists()
}

fn without_dot(path: &Path) -> &Path {
    path.strip_prefix(".").ok().filter(|rest| *rest != "").unwrap_or(path)
}
