//! A file or folder, both where it is on the disk and where the user knows it to be.

use std::ffi::OsStr;
use std::fs;
use std::path::{self, Path, PathBuf};

use crate::source::search::has_hidden_name;
use crate::source::{has_extension, is_zip};

/// What systems and tools leave behind, in lower case.
const CLUTTER_NAMES: &[&str] =
    &["__macosx", "__pycache__", "cmakefiles", "desktop.ini", "site-packages", "thumbs.db", "venv"];
const BUILD_EXTENSIONS: &[&str] = &["class", "o", "obj", "pdb", "pyc"];

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) path: PathBuf,
    pub(super) origin: PathBuf,
    /// The path is in a scratch folder.
    pub(super) is_copy: bool,
    /// How many folders it is below the folder or zip in which it was found.
    pub(super) depth: usize,
}

impl Place {
    pub(super) fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), origin: path.to_owned(), is_copy: false, depth: 0 }
    }

    pub(super) fn copy_at(&self, path: PathBuf) -> Self {
        Self { path, origin: self.origin.clone(), is_copy: true, depth: 0 }
    }

    pub(super) fn join(&self, below: impl AsRef<Path>) -> Self {
        let origin = if self.origin == Path::new(".") { Path::new("") } else { &self.origin };
        let depth = below.as_ref().iter().count().saturating_sub(1);
        Self { path: self.path.join(&below), origin: origin.join(&below), depth, ..*self }
    }

    pub(super) fn name(&self) -> &OsStr {
        self.origin.file_name().unwrap_or_default()
    }

    /// A link is neither a plain file nor a folder.
    pub(super) fn is_plain_file(&self) -> bool {
        self.path.symlink_metadata().is_ok_and(|metadata| metadata.is_file())
    }

    pub(super) fn is_container(&self) -> bool {
        self.is_folder() || is_zip(&self.path) && !self.path.is_symlink()
    }

    /// A folder's name, or a zip's without its extension.
    pub(super) fn container_name(&self) -> PathBuf {
        let name = Path::new(self.name());
        if is_zip(&self.path) { name.with_extension("") } else { name.into() }
    }

    pub(super) fn is_folder(&self) -> bool {
        self.path.symlink_metadata().is_ok_and(|metadata| metadata.is_dir())
    }
}

/// Whether a tool has made the file or folder, so that it is nobody's work.
pub(super) fn is_clutter(path: &Path) -> bool {
    let name = &*path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    CLUTTER_NAMES.contains(&name)
        || name.starts_with("._")
        || name.starts_with("~$")
        || name.ends_with('~')
}

/// Whether a compiler has made the file on its way to a program.
pub(super) fn is_build_product(path: &Path) -> bool {
    has_extension(path, BUILD_EXTENSIONS)
}

/// Whether the file or folder is passed over inside a zip or a student's folder.
pub(super) fn is_ignored(path: &Path) -> bool {
    is_clutter(path) || has_hidden_name(path)
}

/// The zip on the disk that a path such as `class.zip/ann/bot.py` leads into.
pub(crate) fn enclosing_zip(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|above| is_zip(above) && above.is_file())
}

/// The same for all paths of one entry in a folder. A link is an entry of its own.
pub(crate) fn location(file: &Path) -> PathBuf {
    let file = path::absolute(file).unwrap_or_else(|_| file.to_owned());
    let folder = file.parent().and_then(|folder| fs::canonicalize(folder).ok());
    folder.zip(file.file_name()).map(|(folder, name)| folder.join(name)).unwrap_or(file)
}
