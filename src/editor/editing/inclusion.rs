//! Which of several scripts include which others. An included file may use its includer's names, so
//! it can be judged only as a part of that script.

use std::collections::{HashMap, HashSet};
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, SourceFile};
use crate::session::{Listener, Needs, Options, SeenLine, Session, file_at};
use crate::source::{Loader, has_extension, is_special};

/// Enough to compute the path of an `INCLUDE`. A plain path is followed after any error.
const MAX_STEPS: u64 = 1000;

/// The scripts that are included by others, by [`Loader::identity`].
#[derive(Default)]
pub(crate) struct Inclusions(HashMap<PathBuf, Vec<PathBuf>>);

impl Inclusions {
    pub(crate) fn among(paths: &[PathBuf], options: &Options) -> Self {
        let options =
            Options { warnings: false, max_errors: 0, ..options.clone() }.max_steps(MAX_STEPS);
        // A pipe can be read only once.
        let files = paths.iter().filter(|path| paths.len() > 1 && !is_special(path));
        let scripts: HashMap<_, _> =
            files.filter_map(|path| Some((options.loader.identity(path)?, path))).collect();
        let included: HashMap<_, _> = scripts
            .iter()
            .map(|(identity, path)| (identity, included_by(path, &options)))
            .collect();
        // The files of a cycle are each a script of their own, so that the cycle is reported.
        let inner: Vec<_> = (included.iter())
            .flat_map(|(&outer, files)| files.iter().map(move |file| (file, outer)))
            .filter(|(file, outer)| {
                included.get(file).is_some_and(|includers| !includers.contains(*outer))
            })
            .collect();
        let parts: HashSet<_> = inner.iter().map(|(file, _)| *file).collect();
        let mut includers = HashMap::<_, Vec<_>>::new();
        for (file, outer) in inner.into_iter().filter(|(_, outer)| !parts.contains(outer)) {
            includers.entry(file.clone()).or_default().push(scripts[outer].clone());
        }
        Self(includers)
    }

    /// The outermost scripts that include the file.
    pub(crate) fn includers_of(&self, file: &SourceFile) -> &[PathBuf] {
        file.identity.as_ref().and_then(|identity| self.0.get(identity)).map_or(&[], Vec::as_slice)
    }
}

/// The files that a script includes, directly or not. A script that cannot be read includes none,
/// and gets its error when it is checked.
fn included_by(path: &Path, options: &Options) -> HashSet<PathBuf> {
    let mut files = IncludedFiles::default();
    // Contest input may be large, and includes nothing.
    if !has_extension(path, &["in"])
        && let Ok(mut input) = options.loader.open(path)
    {
        _ = Session::run(options, &file_at(path, None, &*options.loader), &mut input, &mut files);
    }
    files.0
}

#[derive(Default)]
struct IncludedFiles(HashSet<PathBuf>);

impl Listener for IncludedFiles {
    fn needs(&self) -> Needs {
        Needs::Lines
    }

    fn line(&mut self, SeenLine { line, .. }: &SeenLine, _: &mut Vec<Diagnostic>) {
        if line.number == 1 && line.file.included_by.is_some() {
            self.0.extend(line.file.identity.clone());
        }
    }
}

/// Gives the edited text of one file, and all others as they are.
#[derive(Debug)]
pub(super) struct EditedLoader {
    pub(super) others: Arc<dyn Loader>,
    pub(super) identity: Option<PathBuf>,
    pub(super) bytes: Vec<u8>,
}

impl Loader for EditedLoader {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        if self.identity(path) == self.identity {
            Ok(Box::new(Cursor::new(self.bytes.clone())))
        } else {
            self.others.open(path)
        }
    }

    fn identity(&self, path: &Path) -> Option<PathBuf> {
        self.others.identity(path)
    }
}
