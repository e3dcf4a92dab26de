//! Files that commands name: how a path is read, and when a file may be replaced.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Refusal, Request};
use crate::diagnostic::io_reason;
use crate::output_file;
use crate::source::FileSet;

/// The files that the REPL has written, which it may replace for as long as nobody else has.
#[derive(Debug, Default)]
pub(in crate::repl) struct OwnFiles {
    digests: HashMap<PathBuf, u64>,
    hasher: RandomState,
}

impl OwnFiles {
    /// Writes the file that the request names.
    pub(super) fn write(&mut self, request: &Request, contents: &str) -> Result<PathBuf, Refusal> {
        let path = path_from(&request.argument);
        if !request.insists
            && let Some(objection) = self.objection_to_replacing(&path)
        {
            let Request { name, argument, .. } = request;
            let help = format!("choose another name, or replace it with `:{name}! {argument}`");
            return Err(Refusal::new(format!("`{}` {objection}", path.display()), help));
        }
        output_file::write(&path, contents.as_bytes(), &FileSet::default())
            .map_err(|error| Refusal::file("write", &path, &error))?;
        if let Ok(identity) = fs::canonicalize(&path) {
            self.digests.insert(identity, self.hasher.hash_one(contents.as_bytes()));
        }
        Ok(path)
    }

    fn objection_to_replacing(&self, path: &Path) -> Option<&'static str> {
        // Writing to a folder fails for a better reason.
        let identity = fs::canonicalize(path).ok().filter(|it| !it.is_dir())?;
        let Some(&written) = self.digests.get(&identity).filter(|_| identity.is_file()) else {
            return Some("already exists");
        };
        let is_intact = fs::read(path).is_ok_and(|now| self.hasher.hash_one(&now[..]) == written);
        (!is_intact).then_some("has changed since it was written here")
    }
}

impl Refusal {
    pub(super) fn file(verb: &str, path: &Path, error: &io::Error) -> Self {
        Self::plain(format!("cannot {verb} `{}`: {}", path.display(), io_reason(error)))
    }
}

/// A path is the whole argument, blanks included. Quotes and `~/` mean what they do in a shell.
pub(in crate::repl) fn path_from(argument: &str) -> PathBuf {
    let unquote = |quote| argument.strip_prefix(quote)?.strip_suffix(quote);
    let path = Path::new(unquote('"').or_else(|| unquote('\'')).unwrap_or(argument));
    match (path.strip_prefix("~"), etcetera::home_dir()) {
        (Ok(within), Ok(home)) => home.join(within),
        _ => path.to_owned(),
    }
}
