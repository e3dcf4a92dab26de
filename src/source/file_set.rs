//! A set of files that knows each one under any name or link.

use std::collections::HashSet;
use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io;
use std::path::Path;

use same_file::Handle;

use crate::language::tr;

/// A set of regular files. Others are left out, since writing to a pipe replaces nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct FileSet(HashSet<u64>);

impl FileSet {
    pub(crate) fn of_stdin() -> Self {
        Self::of(Handle::stdin())
    }

    pub(crate) fn of_stdout() -> Self {
        Self::of(Handle::stdout())
    }

    pub(crate) fn at(path: &Path) -> Self {
        Self(id_at(path).into_iter().collect())
    }

    /// A file that is not on a disk, and has only this name.
    pub(crate) fn named(name: &Path) -> Self {
        Self([hash(name)].into())
    }

    pub(super) fn of_open(file: &File) -> Self {
        Self::of(file.try_clone().and_then(Handle::from_file))
    }

    pub(super) fn of(handle: io::Result<Handle>) -> Self {
        Self(id(handle).into_iter().collect())
    }

    pub(crate) fn insert(&mut self, path: &Path) {
        self.0.extend(id_at(path));
    }

    pub(crate) fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        !self.0.is_disjoint(&other.0)
    }

    /// Fails if these inputs hold the file that is about to be written.
    pub(crate) fn protect_from(&self, output: &Self) -> io::Result<()> {
        if self.overlaps(output) {
            Err(io::Error::other(tr!("this command also reads that file")))
        } else {
            Ok(())
        }
    }

    pub(crate) fn contains(&self, path: &Path) -> bool {
        id_at(path).is_some_and(|id| self.0.contains(&id))
    }
}

fn id_at(path: &Path) -> Option<u64> {
    // Opening a FIFO would block.
    path.is_file().then(|| id(Handle::from_path(path)))?
}

/// A hash of the device and file numbers. Keeping the handles would use up file descriptors.
fn id(handle: io::Result<Handle>) -> Option<u64> {
    let handle = handle
        .ok()
        .filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))?;
    Some(hash(handle))
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
