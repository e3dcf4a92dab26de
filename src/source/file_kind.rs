//! What a file is, as far as its name and its first bytes tell.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::language::tr;

/// The extensions of scripts and of contest input.
pub(crate) const SCRIPT_EXTENSIONS: &[&str] = &["rbc", "in"];
/// The extensions of the files that hold the right output.
pub(crate) const ANSWER_EXTENSIONS: &[&str] = &["out", "ans"];
/// The extensions of programs in other languages, which rbc can build.
pub(crate) const SOURCE_EXTENSIONS: &[&str] = &["c", "cpp", "cc", "cxx", "py", "java", "rs"];

/// How scripts start, and the executables of Linux, macOS and Windows.
const EXECUTABLE_MARKS: &[&[u8]] =
    &[b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90\0"];

/// What a command writes to a path that the user gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OutputKind {
    Page,
    ContestInput,
    Sheet,
}

impl OutputKind {
    /// Names the kind of work that the file holds, if an output of this kind must not replace it.
    /// Links are followed. An empty file or a web page may be replaced.
    pub(crate) fn work_at(self, path: &Path) -> Option<String> {
        let target = fs::canonicalize(path).ok()?;
        let is_named =
            |extensions| [path, &target].iter().any(|named| has_extension(named, extensions));
        match first_bytes(path).first() {
            None | Some(b'<') => None,
            _ if is_named(&["rbc"]) => Some(tr!(
                "`{path}` is a script, which rbc will not overwrite",
                path = path.display()
            )),
            _ if is_named(&["in"]) && self != Self::ContestInput => Some(tr!(
                "`{path}` is an input file, which rbc will not overwrite",
                path = path.display()
            )),
            _ if is_named(&["zip"]) => {
                Some(tr!("`{path}` is a zip, which rbc will not overwrite", path = path.display()))
            }
            _ if is_named(SOURCE_EXTENSIONS) || starts_as_executable(path) => Some(tr!(
                "`{path}` is a program, which rbc will not overwrite",
                path = path.display()
            )),
            _ => None,
        }
    }
}

pub(crate) fn is_script(path: &Path) -> bool {
    has_extension(path, &["rbc"])
}

pub(crate) fn is_zip(path: &Path) -> bool {
    has_extension(path, &["zip"]) && !path.is_dir()
}

pub(crate) fn is_source(path: &Path) -> bool {
    has_extension(path, SOURCE_EXTENSIONS)
}

/// Whether it is a pipe, a device or a folder. A look at the first two may block, or use them up.
pub(crate) fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

/// For a file that is read where nobody could end the wait for a FIFO.
pub(crate) fn require_regular_file(path: &Path) -> io::Result<()> {
    let is_regular = fs::metadata(path)?.is_file();
    if is_regular { Ok(()) } else { Err(io::Error::other(tr!("it is not a regular file"))) }
}

/// Whether the path has one of these extensions, in any letter case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| {
        extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension))
    })
}

pub(crate) fn starts_as_executable(path: &Path) -> bool {
    let start = first_bytes(path);
    EXECUTABLE_MARKS.iter().any(|mark| start.starts_with(mark))
}

/// Reads at most `limit` bytes. Only a regular file is opened, since a FIFO would block.
pub(crate) fn read_head(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    require_regular_file(path)?;
    let mut bytes = Vec::new();
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Gives nothing if the path is not a regular file that can be read.
fn first_bytes(path: &Path) -> Vec<u8> {
    read_head(path, 4).unwrap_or_default()
}
