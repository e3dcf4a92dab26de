//! The path arguments of `check` and `fmt`, which may be folders.

use std::path::PathBuf;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::is_standard_stream;
use crate::diagnostic::listed;
use crate::language::tr;
use crate::source::search::FoundFiles;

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
            tr!("no scripts were found"),
            tr!("a folder is searched for {kinds} files", kinds),
        ));
    }
    Ok((found.files, status))
}
