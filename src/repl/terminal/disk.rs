//! The files that the prompt writes at a terminal.

use std::path::{Path, PathBuf};
use std::{fs, io};

#[cfg(unix)]
use crate::language::tr;
use crate::repl::files::{Product, Storage};
use crate::source::FileSet;
use crate::source::output_file;

pub(crate) struct DiskStorage;

impl Storage for DiskStorage {
    fn identity(&self, path: &Path) -> Option<PathBuf> {
        fs::canonicalize(path).ok().filter(|resolved| !resolved.is_dir())
    }

    fn read(&self, path: &Path) -> Option<Vec<u8>> {
        path.is_file().then(|| fs::read(path).ok())?
    }

    fn resolved_folder(&self, folder: &Path) -> Option<PathBuf> {
        fs::canonicalize(Path::new(".").join(folder)).ok()
    }

    fn file_at(&self, path: &Path) -> FileSet {
        FileSet::at(path)
    }

    fn write(&self, path: &Path, contents: &[u8], _: Product) -> io::Result<()> {
        #[cfg(unix)]
        let _kept_open = open_fifo(path)?;
        output_file::write(path, contents, &FileSet::default())
    }
}

/// Fails for a FIFO that has no reader, where writing would wait and ignore Ctrl-C.
#[cfg(unix)]
fn open_fifo(path: &Path) -> io::Result<Option<std::os::fd::OwnedFd>> {
    use rustix::fs::{Mode, OFlags, open};
    use std::os::unix::fs::FileTypeExt;
    let is_fifo = fs::metadata(path).is_ok_and(|metadata| metadata.file_type().is_fifo());
    match is_fifo.then(|| open(path, OFlags::WRONLY | OFlags::NONBLOCK, Mode::empty())) {
        Some(Err(rustix::io::Errno::NXIO)) => {
            Err(io::Error::other(tr!("no program is reading that FIFO")))
        }
        opened => Ok(opened.transpose()?),
    }
}
