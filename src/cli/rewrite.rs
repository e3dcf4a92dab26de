//! What `check --fix` and `fmt` share: a script read whole, and its new text written or shown.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use super::console::Console;
use super::diff;
use super::failure::Failure;
use super::script::Script;
use crate::contest::holds_contest_input;
use crate::diagnostic::{Diagnostic, SourceFile};
use crate::session::{AuditedLine, Auditor, Listeners, Options, Role};
use crate::source::editable::EditableFile;
use crate::source::output_file;
use crate::source::{Encoding, FileSet, has_extension};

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

    /// A pattern such as `*` also names files that are not rbc's. So a file that is neither named
    /// `.rbc` nor contest input may change only into a script that has a statement and no error.
    pub(super) fn require_own(&self, new: &[u8], options: &Options) -> Result<(), Failure> {
        let Some(path) = self.file.path.as_ref().filter(|_| new != self.text.original()) else {
            return Ok(());
        };
        if has_extension(path, &["rbc"]) || holds_contest_input(path).unwrap_or(true) {
            return Ok(());
        }
        let (mut statements, mut ignore) = (StatementCount(0), drop);
        let auditor: &mut dyn Auditor = &mut statements;
        let tally = Script::in_memory(self.file.clone(), new.to_vec(), options).run_with(
            &mut Listeners { report: &mut (), diagnostics: &mut ignore, auditor: Some(auditor) },
        )?;
        if tally.errors == 0 && statements.0 > 0 {
            return Ok(());
        }
        Err(Failure::usage(
            format!("`{}` is not changed, as it may not be an rbc script", self.file.name),
            "if it is one, give it a name that ends in `.rbc`",
        ))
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

/// Counts the lines that are neither empty nor comments.
struct StatementCount(usize);

impl Auditor for StatementCount {
    fn line(&mut self, line: &AuditedLine, _: &mut Vec<Diagnostic>) {
        self.0 += usize::from(!matches!(line.role, Role::Blank));
    }
}
