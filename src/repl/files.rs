//! Files that commands name: how a path is read, and when a file may be replaced.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{env, io};

use crate::language::tr;
use crate::source::FileSet;

/// Where commands write. Unlike the loader, it does not take a file that it reads for an input.
pub(crate) trait Storage {
    /// What all paths of one file have in common. `None` for a folder, or if nothing is there.
    fn identity(&self, path: &Path) -> Option<PathBuf>;

    /// The file's bytes, if it is a regular file.
    fn read(&self, path: &Path) -> Option<Vec<u8>>;

    /// The folder's path from the root, without links.
    fn resolved_folder(&self, folder: &Path) -> Option<PathBuf>;

    /// The set of just this file, which is empty if there is none.
    fn file_at(&self, path: &Path) -> FileSet;

    fn write(&self, path: &Path, contents: &[u8], product: Product) -> io::Result<()>;
}

/// What a command writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Product {
    Script,
    /// What `:save` writes when no entry is in force.
    EmptyScript,
    Page,
}

/// The files that the REPL has written, some of which it may replace without a `!`.
pub(super) struct WrittenFiles {
    pub(super) storage: Box<dyn Storage>,
    files: HashMap<PathBuf, Written>,
    hasher: RandomState,
}

struct Written {
    product: Product,
    digest: u64,
    /// The file was written before a `:reset` and not loaded since, so only it has those entries.
    is_only_copy: bool,
}

impl WrittenFiles {
    pub(super) fn new(storage: Box<dyn Storage>) -> Self {
        Self { storage, files: HashMap::new(), hasher: RandomState::new() }
    }

    pub(super) fn write(
        &mut self,
        path: &Path,
        product: Product,
        contents: &[u8],
        inputs: &FileSet,
    ) -> io::Result<()> {
        inputs.protect_from(&self.storage.file_at(path))?;
        self.storage.write(path, contents, product)?;
        if let Some(identity) = self.storage.identity(path) {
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
        if let Some(file) =
            self.storage.identity(path).and_then(|identity| self.files.get_mut(&identity))
        {
            file.is_only_copy = false;
        }
    }

    pub(super) fn objection_to_replacing(&self, path: &Path, new: Product) -> Option<String> {
        // Writing to a folder fails for a better reason.
        let (identity, file) = (self.storage.identity(path)?, path.display());
        let known = self.files.get(&identity).and_then(|old| Some((old, self.storage.read(path)?)));
        let Some((old, now)) = known else {
            return Some(tr!("`{file}` already exists", file));
        };
        if self.hasher.hash_one(&now[..]) != old.digest {
            return Some(tr!("`{file}` has changed since it was saved here", file));
        }
        match (old.product, new) {
            (Product::Script, Product::Page) => Some(tr!("`{file}` contains a saved script", file)),
            (Product::Page, Product::Script | Product::EmptyScript) => {
                Some(tr!("`{file}` contains a replay page", file))
            }
            (Product::Script, Product::EmptyScript) => Some(tr!(
                "`{file}` would be emptied, because no statements have been entered",
                file
            )),
            _ => old
                .is_only_copy
                .then(|| tr!("`{file}` contains the entries from before `:reset`", file)),
        }
    }
}

/// A path is the whole argument, blanks included. Quotes and `~/` mean what they do in a shell.
pub(super) fn path_from(argument: &str) -> PathBuf {
    let unquote = |quote| argument.strip_prefix(quote)?.strip_suffix(quote);
    let path = Path::new(unquote('"').or_else(|| unquote('\'')).unwrap_or(argument));
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(within), Some(home)) => home.join(within),
        _ => path.to_owned(),
    }
}
