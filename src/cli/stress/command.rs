//! The files behind the command that `rbc stress` runs.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::source::FileSet;

/// The program, and every file that an argument names, as in `a.py`, `--jar=a.jar` or
/// `sh -c './a.out | tail'`.
pub(super) fn files_named_by(command: &[OsString]) -> FileSet {
    let mut files = FileSet::default();
    for argument in command {
        let text = argument.to_string_lossy();
        let words = text.split(|it: char| it.is_whitespace() || "=;&|<>()'\"`".contains(it));
        let quoted = text.split(['=', '\'', '"']);
        for name in words.chain(quoted).map(OsStr::new).chain([argument.as_os_str()]) {
            files.insert(Path::new(name));
            // Any word may be a program, as after `env` or `timeout 5`.
            if let Some(program) = find_program(name) {
                files.insert(&program);
            }
        }
    }
    files
}

/// The file that starting `name` would run.
fn find_program(name: &OsStr) -> Option<PathBuf> {
    let mut folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    if name.to_string_lossy().contains(std::path::is_separator) {
        folders = vec![PathBuf::new()];
    }
    let paths = folders.into_iter().map(|folder| folder.join(name));
    paths
        .flat_map(|path| [path.with_added_extension(env::consts::EXE_EXTENSION), path])
        .find(|path| is_executable(path))
}

fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    if rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_err() {
        return false;
    }
    path.is_file()
}
