//! The texts of all files at one moment: the open documents, and behind them the disk.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gen_lsp_types::Location;

use super::uri::{path_of, uri_of};
use crate::diagnostic::SourceFile;
use crate::editor::ide::{Place, Positions, SourceText, Units, normalised};
use crate::language::tr;
use crate::source::{DiskLoader, Encoding, Loader};

#[derive(Debug)]
pub(super) struct Buffer {
    pub(super) uri: String,
    pub(super) file: Arc<SourceFile>,
    pub(super) text: Arc<SourceText>,
}

#[derive(Debug)]
pub(super) struct Workspace {
    buffers: Vec<Arc<Buffer>>,
    pub(super) units: Units,
    /// The identities of the files that have been asked for, whether they are there or not.
    wanted: Mutex<HashSet<PathBuf>>,
    /// The texts of the files on disk whose positions have been converted.
    texts: Mutex<HashMap<PathBuf, Arc<SourceText>>>,
}

impl Buffer {
    pub(super) fn new(uri: String, content: String) -> Self {
        let file = match path_of(&uri) {
            Some(path) => {
                let (name, identity) = (path.display().to_string(), Some(identity_of(&path)));
                Arc::new(SourceFile { name, identity, path: Some(path), included_by: None })
            }
            None => SourceFile::named(&uri),
        };
        Self { uri, file, text: Arc::new(SourceText::new(content)) }
    }
}

impl Workspace {
    pub(super) fn new(buffers: Vec<Arc<Buffer>>, units: Units) -> Self {
        Self { buffers, units, wanted: Mutex::default(), texts: Mutex::default() }
    }

    /// Whether this file has been asked for or, given `None`, any.
    pub(super) fn has_wanted(&self, identity: Option<&PathBuf>) -> bool {
        let wanted = lock(&self.wanted);
        identity.map_or(!wanted.is_empty(), |identity| wanted.contains(identity))
    }

    /// `None` for a source that is no file, such as a bot that comes with rbc.
    pub(super) fn uri(&self, file: &SourceFile) -> Option<String> {
        self.buffer(file).map(|buffer| buffer.uri.clone()).or_else(|| uri_of(file.path.as_ref()?))
    }

    pub(super) fn text(&self, file: &SourceFile) -> Option<Arc<SourceText>> {
        if let Some(buffer) = self.buffer(file) {
            return Some(buffer.text.clone());
        }
        let (path, mut texts) = (file.path.as_ref()?, lock(&self.texts));
        if !texts.contains_key(path) {
            let mut bytes = Vec::new();
            open_regular(path).and_then(|mut file| file.read_to_end(&mut bytes)).ok()?;
            let content = Encoding::default().text(&bytes);
            texts.insert(path.clone(), Arc::new(SourceText::new(content)));
        }
        texts.get(path).cloned()
    }

    pub(super) fn locate(&self, Place { file, range }: &Place) -> Option<Location> {
        let range = Positions { text: &*self.text(file)?, units: self.units }.range(range);
        Some(Location::new(self.uri(file)?.into(), range.into()))
    }

    fn buffer(&self, file: &SourceFile) -> Option<&Arc<Buffer>> {
        self.buffers.iter().find(|buffer| buffer.file.is_same_as(file))
    }

    fn buffer_at(&self, identity: &Path) -> Option<&Arc<Buffer>> {
        self.buffers.iter().find(|buffer| buffer.file.identity.as_deref() == Some(identity))
    }
}

impl Loader for Workspace {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        let identity = identity_of(path);
        lock(&self.wanted).insert(identity.clone());
        match self.buffer_at(&identity) {
            Some(buffer) => Ok(Box::new(Cursor::new(buffer.text.content().to_owned()))),
            None => Ok(Box::new(open_regular(path)?)),
        }
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        Some(identity_of(path))
            .filter(|identity| identity.exists() || self.buffer_at(identity).is_some())
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        DiskLoader::new(Arc::default()).names_in(folder)
    }
}

/// A pipe or a device could block, or be the server's own input.
fn open_regular(path: &Path) -> io::Result<File> {
    match fs::metadata(path)? {
        metadata if metadata.is_file() || metadata.is_dir() => File::open(path),
        _ => Err(io::Error::other(tr!("an editor reads only regular files"))),
    }
}

/// A buffer that has not been saved has an identity too, which saving does not change.
fn identity_of(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| {
        let path = normalised(&path::absolute(path).unwrap_or_else(|_| path.to_owned()));
        let folder = path.parent().and_then(|folder| fs::canonicalize(folder).ok());
        folder.zip(path.file_name()).map(|(folder, name)| folder.join(name)).unwrap_or(path)
    })
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
