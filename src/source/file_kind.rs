//! What a file is, as far as its name and its first byte tell.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

/// Those of scripts and of contest input.
pub(crate) const SCRIPT_EXTENSIONS: &[&str] = &["rbc", "in"];
/// Those of the files that hold the right output.
pub(crate) const ANSWER_EXTENSIONS: &[&str] = &["out", "ans"];
/// Those of programs in other languages, which rbc can build.
pub(crate) const SOURCE_EXTENSIONS: &[&str] = &["c", "cpp", "cc", "cxx", "py", "java", "rs"];

pub(crate) fn is_source(path: &Path) -> bool {
    has_extension(path, SOURCE_EXTENSIONS)
}

/// Whether it is a pipe, a device or a folder. A look at the first two may block, or use them up.
pub(crate) fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|it| !it.is_file())
}

/// For a file that is read where nobody could end the wait for a FIFO.
pub(crate) fn require_regular_file(path: &Path) -> io::Result<()> {
    let is_regular = fs::metadata(path)?.is_file();
    if is_regular { Ok(()) } else { Err(io::Error::other("it is not a regular file")) }
}

/// In any letter case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|it| found.eq_ignore_ascii_case(it)))
}

/// Whether the file, or the one that it links to, has such an extension, and is neither empty nor
/// a web page.
pub(crate) fn holds_script(path: &Path, extensions: &[&str]) -> bool {
    let is_named_so = has_extension(path, extensions)
        || fs::canonicalize(path).is_ok_and(|target| has_extension(&target, extensions));
    let mut first = [0];
    is_named_so
        && path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut first)).is_ok()
        && first != *b"<"
}
