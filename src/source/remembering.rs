//! Reads each file only once, so that a script does the same each time that it is run again.

use std::collections::HashMap;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::file_kind::is_special;
use super::file_set::FileSet;
use super::loader::Loader;
use super::stored_lines::read_limited;

/// The most bytes in all the files together.
const LIMIT: usize = 256 << 20;

#[derive(Debug)]
pub(crate) struct RememberingLoader {
    inner: Arc<dyn Loader>,
    files: Mutex<HashMap<PathBuf, Arc<[u8]>>>,
}

impl RememberingLoader {
    pub(crate) fn new(inner: Arc<dyn Loader>) -> Self {
        Self { inner, files: Mutex::default() }
    }

    /// Whether a file that has been read would now read differently.
    pub(crate) fn is_out_of_date(&self) -> bool {
        let files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        // A pipe cannot be read again.
        files.iter().filter(|(path, _)| !is_special(path)).any(|(path, bytes)| {
            let present = self.inner.open(path).and_then(|input| read_limited(input, LIMIT));
            present.is_ok_and(|present| *present != **bytes)
        })
    }
}

impl Loader for RememberingLoader {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        let key = self.identity(path).unwrap_or_else(|| path.into());
        if !files.contains_key(&key) {
            let used: usize = files.values().map(|bytes| bytes.len()).sum();
            files.insert(key.clone(), read_limited(self.inner.open(path)?, LIMIT - used)?.into());
        }
        Ok(Box::new(Cursor::new(files[&key].clone())))
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        self.inner.identity(path)
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        self.inner.names_in(folder)
    }

    fn opened_files(&self) -> FileSet {
        self.inner.opened_files()
    }
}
