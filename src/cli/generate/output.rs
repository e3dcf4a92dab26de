//! Writes a judge's files into a folder or a zip, without replacing anything else.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::cli::failure::Failure;
use crate::contest::package::JudgeFiles;
use crate::language::tr;
use crate::source::search::{entries_below, is_hidden};
use crate::source::{FileSet, output_file};

/// Nothing is written if a different file has that name.
pub(super) fn write_zip(files: &JudgeFiles, path: &Path) -> Result<(), Failure> {
    let zip = files.to_zip().map_err(|error| Failure::unwritable(path, &io::Error::from(error)))?;
    if path.is_file() && fs::read(path).is_ok_and(|old| !old.is_empty() && old != zip) {
        return Err(Failure::usage(
            tr!("`{path}` exists already, with other contents", path = path.display()),
            tr!("delete it, or give `--out` another name"),
        ));
    }
    write(path, &zip)
}

/// Nothing is written if the folder holds anything but these very files.
pub(super) fn write_folder(files: &JudgeFiles, folder: &Path) -> Result<(), Failure> {
    let files = files.all();
    let files: Vec<_> =
        files.iter().map(|(name, text)| (folder.join(name), text.as_str())).collect();
    // Until it exists, a path with `..` in it hides the files of the folder that it leads to.
    fs::create_dir_all(folder).map_err(|error| Failure::cannot_make_folder(folder, &error))?;
    if let Some(other) = other_file(folder, &files.iter().cloned().collect())? {
        return Err(Failure::usage(
            tr!(
                "`{folder}` contains other files, such as `{file}`",
                folder = folder.display(),
                file = other.display()
            ),
            tr!("give `--out` a new or empty folder, so that no file is lost or mixed in"),
        ));
    }
    files.iter().try_for_each(|(path, text)| write(path, text.as_bytes()))
}

fn write(path: &Path, contents: &[u8]) -> Result<(), Failure> {
    fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| output_file::write(path, contents, &FileSet::default()))
        .map_err(|error| Failure::unwritable(path, &error))
}

/// The first file below `folder` that is neither hidden nor one of `own` with the same contents.
fn other_file(folder: &Path, own: &HashMap<PathBuf, &str>) -> Result<Option<PathBuf>, Failure> {
    for entry in entries_below(folder, |entry| is_hidden(entry) && !own.contains_key(entry.path()))
    {
        let entry = entry?;
        let (path, kind) = (entry.path(), entry.file_type());
        let is_own = match own.get(path) {
            Some(text) if kind.is_file() => {
                fs::read(path).map_err(|error| Failure::unreadable(path, &error))?
                    == text.as_bytes()
            }
            _ => kind.is_dir() && own.keys().any(|file| file.starts_with(path) && file != path),
        };
        if !is_own {
            return Ok(Some(entry.into_path()));
        }
    }
    Ok(None)
}
