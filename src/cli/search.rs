//! Finds files in the folders that a command is given.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::console::Console;
use super::failure::{Failure, Status};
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
        if path.is_dir() && path != Path::new("-") {
            found.search(path, extensions);
        } else {
            found.files.push(path.clone());
        }
    }
    let status =
        found.failures.iter().map(|failure| console.fail(failure)).max().unwrap_or(Status::Fine);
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
    /// Passes over hidden entries, and over links to folders, which could lead in a circle.
    fn search(&mut self, folder: &Path, extensions: &[&str]) {
        let mut entries =
            match fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
                Ok(entries) => entries,
                Err(error) => return self.failures.push(Failure::unreadable(folder, &error)),
            };
        entries.retain(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        entries.sort_by_cached_key(fs::DirEntry::file_name);
        for entry in entries {
            let path = folder.strip_prefix(".").unwrap_or(folder).join(entry.file_name());
            if entry.file_type().is_ok_and(|it| it.is_dir()) {
                self.search(&path, extensions);
            } else if has_extension(&path, extensions) && (path.is_file() || !path.exists()) {
                // A dangling link is kept, so that opening it reports it.
                self.files.push(path);
            }
        }
    }
}
