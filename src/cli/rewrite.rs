//! What `check --fix` and `fmt` share: a script read whole, and its new text written or shown.

use std::io::{self, Write};
use std::sync::Arc;

use super::console::Console;
use super::diff;
use super::failure::Failure;
use super::script::Script;
use crate::diagnostic::{Diagnostic, SourceFile};
use crate::language::tr;
use crate::session::{FileRole, LineRole, Listener, Needs, Options, SeenLine};
use crate::source::editable::EditableFile;
use crate::source::output_file;
use crate::source::{FileSet, has_extension};

pub(super) struct Original<'a> {
    pub(super) file: Arc<SourceFile>,
    pub(super) text: EditableFile,
    pub(super) options: &'a Options,
}

impl<'a> Original<'a> {
    pub(super) fn read(Script { file, input, options }: Script<'a>) -> Result<Self, Failure> {
        let text = EditableFile::read(input, options.encoding)
            .map_err(|error| Failure::unreadable(file.name.as_ref(), &error))?;
        Ok(Self { file, text, options })
    }

    /// A pattern such as `*` also names files that are not rbc's, which must stay as they are.
    pub(super) fn require_own(&self, new: &[u8]) -> Result<(), Failure> {
        let Some(path) = self.file.path.as_ref().filter(|_| new != self.text.original()) else {
            return Ok(());
        };
        let is_plain_text = path.extension().is_none() || has_extension(path, &["in", "txt"]);
        if has_extension(path, &["rbc"])
            || is_plain_text
                && (FileRole::at(path, self.options) == FileRole::ContestInput
                    || self.is_script()?)
        {
            return Ok(());
        }
        let file = &self.file.name;
        Err(Failure::usage(
            tr!("`{file}` was not changed, because it may not be an rbc script", file),
            tr!("if it is one, give it a name that ends in `.rbc`"),
        ))
    }

    /// Whether the text has more statements than lines that do not parse.
    fn is_script(&self) -> Result<bool, Failure> {
        let (mut lines, options) = (LineCounts::default(), self.options.clone().max_steps(1));
        Script::in_memory(self.file.clone(), self.text.original().to_vec(), &options)
            .run_with(&mut lines)?;
        Ok(lines.statements > lines.broken)
    }

    /// A script that is no file goes to standard output, changed or not.
    pub(super) fn replace_with(&self, new: &[u8]) -> Result<(), Failure> {
        match &self.file.path {
            None => Ok(io::stdout().write_all(new).and_then(|()| io::stdout().flush())?),
            Some(_) if new == self.text.original() => Ok(()),
            Some(path) if !path.is_file() => {
                Err(self.cannot_change(tr!("it is not a regular file")))
            }
            Some(path) => output_file::write(path, new, &FileSet::default())
                .map_err(|error| Failure::unwritable(path, &error)),
        }
    }

    pub(super) fn show_changes(&self, new: &[u8], console: Console) -> Result<(), Failure> {
        let versions = [self.text.original(), new];
        Ok(diff::print(&self.file.name, versions, self.options.encoding, console)?)
    }

    pub(super) fn cannot_change(&self, reason: impl std::fmt::Display) -> Failure {
        Failure::new(tr!("cannot change `{file}`: {reason}", file = self.file.name, reason))
    }
}

/// Data lines count as neither, since a row of marks such as `Ann 90 80 90` is also a tank.
#[derive(Default)]
struct LineCounts {
    statements: usize,
    broken: usize,
}

impl Listener for LineCounts {
    fn needs(&self) -> Needs {
        Needs::Lines
    }

    fn line(&mut self, line: &SeenLine, _: &mut Vec<Diagnostic>) {
        self.statements += usize::from(matches!(line.role, LineRole::Script | LineRole::Include));
        self.broken += usize::from(matches!(line.role, LineRole::Broken));
    }
}
