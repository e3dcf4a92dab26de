//! Where scripts and the files that they include come from.

use std::fmt::Debug;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::file_set::FileSet;

/// Opens every script and every included file.
///
/// The public `Options` holds one, and must keep these auto traits.
pub(crate) trait Loader: Debug + Send + Sync {
    /// The file's bytes, not yet decoded.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>>;

    fn open_stdin(&self) -> io::Result<Box<dyn Read>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// What all paths of one file have in common. `None` if there is no such file.
    fn identity(&self, _path: &Path) -> Option<PathBuf> {
        None
    }

    /// The names in a folder, from which a misspelt one is corrected.
    fn names_in(&self, _folder: &Path) -> Vec<String> {
        Vec::new()
    }

    /// The files on disk that have been opened so far, which no output may replace.
    fn opened_files(&self) -> FileSet {
        FileSet::default()
    }
}

/// Refuses every file as [`io::ErrorKind::Unsupported`].
#[derive(Debug)]
pub(crate) struct NoFiles;

impl Loader for NoFiles {
    fn open(&self, _: &Path) -> io::Result<Box<dyn Read>> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
