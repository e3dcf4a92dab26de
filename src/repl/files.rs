//! Files that commands name: how a path is read, and when a file may be replaced.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::output_file;
use crate::source::FileSet;

/// The files that the REPL has written, which it may replace for as long as nobody else has.
#[derive(Default)]
pub(super) struct WrittenFiles {
    digests: HashMap<PathBuf, u64>,
    hasher: RandomState,
}

impl WrittenFiles {
    pub(super) fn write(
        &mut self,
        path: &Path,
        contents: &[u8],
        inputs: &FileSet,
    ) -> io::Result<()> {
        #[cfg(unix)]
        let _kept_open = open_fifo(path)?;
        output_file::write(path, contents, inputs)?;
        if let Ok(identity) = fs::canonicalize(path) {
            self.digests.insert(identity, self.hasher.hash_one(contents));
        }
        Ok(())
    }

    pub(super) fn objection_to_replacing(&self, path: &Path) -> Option<&'static str> {
        // Writing to a folder fails for a better reason.
        let identity = fs::canonicalize(path).ok().filter(|it| !it.is_dir())?;
        let Some(&written) = self.digests.get(&identity).filter(|_| identity.is_file()) else {
            return Some("already exists");
        };
        let is_intact = fs::read(path).is_ok_and(|now| self.hasher.hash_one(&now[..]) == written);
        (!is_intact).then_some("has changed since it was written here")
    }
}

/// Fails for a FIFO that has no reader, where writing would wait and ignore Ctrl-C.
#[cfg(unix)]
fn open_fifo(path: &Path) -> io::Result<Option<std::os::fd::OwnedFd>> {
    use rustix::fs::{Mode, OFlags, open};
    use std::os::unix::fs::FileTypeExt;
    let is_fifo = fs::metadata(path).is_ok_and(|it| it.file_type().is_fifo());
    match is_fifo.then(|| open(path, OFlags::WRONLY | OFlags::NONBLOCK, Mode::empty())) {
        Some(Err(rustix::io::Errno::NXIO)) => Err(io::Error::other("nothing reads that FIFO")),
        opened => Ok(opened.transpose()?),
    }
}

/// A path is the whole argument, blanks included. Quotes and `~/` mean what they do in a shell.
pub(super) fn path_from(argument: &str) -> PathBuf {
    let unquote = |quote| argument.strip_prefix(quote)?.strip_suffix(quote);
    let path = Path::new(unquote('"').or_else(|| unquote('\'')).unwrap_or(argument));
    match (path.strip_prefix("~"), etcetera::home_dir()) {
        (Ok(within), Ok(home)) => home.join(within),
        _ => path.to_owned(),
    }
}
