//! A file or folder, both where it is on the disk and where the user knows it to be.

use std::ffi::OsStr;
use std::fs;
use std::path::{self, Path, PathBuf};

use crate::source::has_extension;
use crate::source::search::has_hidden_name;

/// What systems and tools leave behind, in lower case.
const CLUTTER_NAMES: &[&str] =
    &["__macosx", "__pycache__", "cmakefiles", "desktop.ini", "site-packages", "thumbs.db", "venv"];
const CLUTTER_EXTENSIONS: &[&str] = &["class", "o", "obj", "pdb", "pyc"];

#[derive(Clone)]
pub(super) struct Place {
    pub(super) path: PathBuf,
    pub(super) origin: PathBuf,
    /// The path is in a scratch folder.
    pub(super) is_copy: bool,
}

impl Place {
    pub(super) fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), origin: path.to_owned(), is_copy: false }
    }

    pub(super) fn copy_at(&self, path: PathBuf) -> Self {
        Self { path, origin: self.origin.clone(), is_copy: true }
    }

    pub(super) fn join(&self, below: impl AsRef<Path>) -> Self {
        let origin = if self.origin == Path::new(".") { Path::new("") } else { &self.origin };
        Self { path: self.path.join(&below), origin: origin.join(&below), is_copy: self.is_copy }
    }

    pub(super) fn name(&self) -> &OsStr {
        self.origin.file_name().unwrap_or_default()
    }

    /// A link is neither a plain file nor a folder.
    pub(super) fn is_plain_file(&self) -> bool {
        self.path.symlink_metadata().is_ok_and(|metadata| metadata.is_file())
    }

    pub(super) fn is_folder(&self) -> bool {
        self.path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir())
    }
}

/// Whether a tool has made the file or folder, so that it is nobody's work.
pub(super) fn is_clutter(path: &Path) -> bool {
    let name = &*path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    CLUTTER_NAMES.contains(&name)
        || has_extension(Path::new(name), CLUTTER_EXTENSIONS)
        || name.starts_with("._")
        || name.starts_with("~$")
        || name.ends_with('~')
}

/// Whether the file or folder is passed over inside a zip or a student's folder.
pub(super) fn is_ignored(path: &Path) -> bool {
    is_clutter(path) || has_hidden_name(path)
}

/// The same for all paths of one entry in a folder. A link is an entry of its own.
pub(crate) fn location(file: &Path) -> PathBuf {
    let file = path::absolute(file).unwrap_or_else(|_| file.to_owned());
    let folder = file.parent().and_then(|folder| fs::canonicalize(folder).ok());
    folder.zip(file.file_name()).map(|(folder, name)| folder.join(name)).unwrap_or(file)
}
