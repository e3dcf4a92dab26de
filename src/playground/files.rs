//! The page's files, in place of a disk.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Read};
use std::mem;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;

use crate::diagnostic::SourceFile;
use crate::editor::ide::{CheckedScript, normalised};
use crate::language::tr;
use crate::repl::{Product, Storage};
use crate::session::{Abort, Listener, Options, Session, Tally, file_at};
use crate::source::{FileSet, Loader};

/// The playground's files, which all clones share.
#[derive(Clone, Debug, Default)]
pub(super) struct Files(Arc<Mutex<Contents>>);

#[derive(Debug, Default)]
struct Contents {
    by_path: BTreeMap<PathBuf, Arc<[u8]>>,
    accesses: Accesses,
}

#[derive(Debug, Default, Serialize)]
pub(super) struct Accesses {
    /// The files that were looked at. With only these, the request would go the same way again.
    pub(super) read: BTreeSet<PathBuf>,
    written: Vec<WrittenFile>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct WrittenFile {
    name: PathBuf,
    text: String,
    /// The file is a page, which the user downloads and does not edit.
    is_page: bool,
}

impl Files {
    pub(super) fn set(&self, name: &str, bytes: Option<Vec<u8>>) {
        let (files, path) = (&mut self.contents().by_path, key(name.as_ref()));
        match bytes {
            Some(bytes) => files.insert(path, bytes.into()),
            None => files.remove(&path),
        };
    }

    /// A file that is not there is empty.
    pub(super) fn bytes(&self, name: impl AsRef<Path>) -> Arc<[u8]> {
        self.find(name.as_ref()).unwrap_or_default()
    }

    pub(super) fn source(&self, name: impl AsRef<Path>) -> Arc<SourceFile> {
        file_at(name.as_ref(), None, self)
    }

    /// The paths of the files whose bytes pass the test.
    pub(super) fn paths_where(&self, test: impl Fn(&[u8]) -> bool) -> Vec<PathBuf> {
        let files = &self.contents().by_path;
        files.iter().filter(|(_, bytes)| test(bytes)).map(|(path, _)| path.clone()).collect()
    }

    /// The default options, under which scripts read these files.
    pub(super) fn options(&self) -> Options {
        Options { loader: Arc::new(self.clone()), ..Options::new() }
    }

    pub(super) fn run(
        &self,
        name: &str,
        options: &Options,
        listener: &mut dyn Listener,
    ) -> Result<Tally, Abort> {
        Session::run(options, &self.source(name), &mut &*self.bytes(name), listener)
    }

    pub(super) fn check(&self, path: &Path, options: &Options) -> CheckedScript {
        CheckedScript::of(&self.source(path), &mut &*self.bytes(path), options)
            .expect("reading from memory cannot fail")
    }

    /// What has been read and written since the last call.
    pub(super) fn take_accesses(&self) -> Accesses {
        mem::take(&mut self.contents().accesses)
    }

    fn find(&self, path: &Path) -> Option<Arc<[u8]>> {
        let (mut contents, path) = (self.contents(), key(path));
        let bytes = contents.by_path.get(&path)?.clone();
        contents.accesses.read.insert(path);
        Some(bytes)
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Loader for Files {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        let missing = || io::Error::new(io::ErrorKind::NotFound, tr!("this page has no such file"));
        Ok(Box::new(Cursor::new(self.find(path).ok_or_else(missing)?)))
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        self.find(path).map(|_| key(path))
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        let (files, folder) = (&self.contents().by_path, key(folder));
        let names = files.keys().filter_map(|file| file.strip_prefix(&folder).ok()?.iter().next());
        let names: BTreeSet<_> = names.map(|name| name.to_string_lossy().into_owned()).collect();
        names.into_iter().collect()
    }
}

impl Storage for Files {
    fn identity(&self, path: &Path) -> Option<PathBuf> {
        Loader::identity(self, path)
    }

    fn read(&self, path: &Path) -> Option<Vec<u8>> {
        self.find(path).map(|bytes| bytes.to_vec())
    }

    /// With a folder above all of them, the paths between two are relative.
    fn resolved_folder(&self, folder: &Path) -> Option<PathBuf> {
        Some(Path::new("/page").join(key(folder)))
    }

    fn file_at(&self, path: &Path) -> FileSet {
        Loader::identity(self, path).map(|name| FileSet::named(&name)).unwrap_or_default()
    }

    fn write(&self, path: &Path, bytes: &[u8], product: Product) -> io::Result<()> {
        let (mut contents, name) = (self.contents(), key(path));
        if name.as_os_str().is_empty() {
            return Err(io::Error::other(tr!("it is not a file name")));
        }
        let (text, is_page) = (String::from_utf8_lossy(bytes).into(), product == Product::Page);
        if !is_page {
            contents.by_path.insert(name.clone(), bytes.into());
        }
        contents.accesses.written.push(WrittenFile { name, text, is_page });
        Ok(())
    }
}

/// There is one top folder, and nothing above it.
fn key(path: &Path) -> PathBuf {
    normalised(path)
        .components()
        .filter(|component| matches!(component, Component::Normal(_)))
        .collect()
}
