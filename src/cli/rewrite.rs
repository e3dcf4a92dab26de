//! What `check --fix` and `fmt` share: a script read whole, and its new text written or shown.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use super::console::Console;
use super::diff;
use super::failure::Failure;
use super::script::Script;
use crate::diagnostic::SourceFile;
use crate::output_file;
use crate::source::editable::EditableFile;
use crate::source::{Encoding, FileSet};

pub(super) struct Original {
    pub(super) file: Arc<SourceFile>,
    pub(super) text: EditableFile,
    encoding: Encoding,
}

impl Original {
    pub(super) fn read(script: Script) -> Result<Self, Failure> {
        let (file, encoding) = (script.file, script.options.encoding);
        let text = EditableFile::read(script.input, encoding)
            .map_err(|error| Failure::unreadable(Path::new(&file.name), &error))?;
        Ok(Self { file, text, encoding })
    }

    /// A script that is no file goes to standard output, changed or not.
    pub(super) fn replace_with(&self, new: &[u8]) -> Result<(), Failure> {
        match &self.file.path {
            None => Ok(io::stdout().write_all(new).and_then(|()| io::stdout().flush())?),
            Some(_) if new == self.text.original() => Ok(()),
            Some(path) if !path.is_file() => Err(self.cannot_change("it is not a regular file")),
            Some(path) => output_file::write(path, new, &FileSet::default())
                .map_err(|error| Failure::unwritable(path, &error)),
        }
    }

    pub(super) fn show_changes(&self, new: &[u8], console: Console) -> io::Result<()> {
        diff::print(&self.file.name, [self.text.original(), new], self.encoding, console)
    }

    pub(super) fn cannot_change(&self, reason: impl std::fmt::Display) -> Failure {
        Failure::new(format!("cannot change `{}`: {reason}", self.file.name))
    }
}
