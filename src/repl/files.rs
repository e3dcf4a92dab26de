//! Files that commands name: how a path is read, and when a file may be replaced.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::output_file;
use crate::source::FileSet;

/// What a command writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Product {
    Script,
    /// What `:save` writes when no entry is in force.
    EmptyScript,
    Page,
}

/// The files that the REPL has written, some of which it may replace without a `!`.
#[derive(Default)]
pub(super) struct WrittenFiles {
    files: HashMap<PathBuf, Written>,
    hasher: RandomState,
}

struct Written {
    product: Product,
    digest: u64,
    /// It was written before a `:reset` and not loaded since, so it alone holds those entries.
    is_only_copy: bool,
}

impl WrittenFiles {
    pub(super) fn write(
        &mut self,
        path: &Path,
        product: Product,
        contents: &[u8],
        inputs: &FileSet,
    ) -> io::Result<()> {
        #[cfg(unix)]
        let _kept_open = open_fifo(path)?;
        output_file::write(path, contents, inputs)?;
        if let Ok(identity) = fs::canonicalize(path) {
            let digest = self.hasher.hash_one(contents);
            self.files.insert(identity, Written { product, digest, is_only_copy: false });
        }
        Ok(())
    }

    pub(super) fn note_reset(&mut self) {
        for file in self.files.values_mut() {
            file.is_only_copy = file.product == Product::Script;
        }
    }

    pub(super) fn note_load(&mut self, path: &Path) {
        if let Some(file) = fs::canonicalize(path).ok().and_then(|it| self.files.get_mut(&it)) {
            file.is_only_copy = false;
        }
    }

    pub(super) fn objection_to_replacing(&self, path: &Path, new: Product) -> Option<&'static str> {
        // Writing to a folder fails for a better reason.
        let identity = fs::canonicalize(path).ok().filter(|it| !it.is_dir())?;
        let Some(old) = self.files.get(&identity).filter(|_| identity.is_file()) else {
            return Some("already exists");
        };
        if !fs::read(path).is_ok_and(|now| self.hasher.hash_one(&now[..]) == old.digest) {
            return Some("has changed since it was written here");
        }
        match (old.product, new) {
            (Product::Script, Product::Page) => Some("holds a saved script"),
            (Product::Page, Product::Script | Product::EmptyScript) => Some("holds a replay page"),
            (Product::Script, Product::EmptyScript) => {
                Some("would be emptied, as no statement is in force")
            }
            _ => old.is_only_copy.then_some("holds the entries from before `:reset`"),
        }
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
