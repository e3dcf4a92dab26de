//! A script named on the command line.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::is_standard_stream;
use crate::diagnostic::{Diagnostic, Severity, SourceFile};
use crate::session::{Abort, Both, Listener, OnDiagnostic, Options, Session, Tally, file_at};
use crate::source::FileSet;

pub(super) struct Script<'a> {
    pub(super) file: Arc<SourceFile>,
    pub(super) input: Box<dyn Read>,
    pub(super) options: &'a Options,
}

/// How a script ended.
#[derive(Clone, Copy)]
pub(super) struct RunSummary {
    pub(super) status: Status,
    /// The script ran to its end and gave all its results, though tests may have failed.
    pub(super) is_complete: bool,
}

impl<'a> Script<'a> {
    /// `-` is standard input.
    pub(super) fn open(path: &Path, options: &'a Options) -> Result<Self, Failure> {
        let (file, input) = if is_standard_stream(path) {
            (SourceFile::named("<stdin>"), options.loader.open_stdin())
        } else {
            (file_at(path, None, &*options.loader), options.loader.open(path))
        };
        let input = input.map_err(|error| Failure::unreadable(file.name.as_ref(), &error))?;
        Ok(Self { file, input, options })
    }

    pub(super) fn text(text: String, options: &'a Options) -> Self {
        Self::in_memory(SourceFile::named("<text>"), text.into(), options)
    }

    pub(super) fn in_memory(file: Arc<SourceFile>, bytes: Vec<u8>, options: &'a Options) -> Self {
        Self { file, input: Box::new(Cursor::new(bytes)), options }
    }

    pub(super) fn run_with(mut self, listener: &mut dyn Listener) -> Result<Tally, Failure> {
        Session::run(self.options, &self.file, &mut self.input, listener).map_err(|abort| {
            match abort {
                Abort::Input(error) => Failure::unreadable(self.file.name.as_ref(), &error),
                Abort::Output(error) => error.into(),
            }
        })
    }

    /// Runs the script with its diagnostics on standard error.
    pub(super) fn run(
        self,
        report: &mut dyn Listener,
        console: Console,
    ) -> Result<RunSummary, Failure> {
        let mut has_error = false;
        let show = &mut OnDiagnostic(|diagnostic: &Diagnostic| {
            has_error |= diagnostic.severity() == Severity::Error;
            console.show(diagnostic);
        });
        match self.run_with(&mut Both(report, show)) {
            // A closed pipe does not make a wrong script right.
            Err(Failure::ClosedPipe) if has_error => {
                Ok(RunSummary { status: Status::Wrong, is_complete: false })
            }
            tally => tally.map(|tally| RunSummary {
                status: console.sum_up(tally),
                is_complete: tally.errors == 0,
            }),
        }
    }
}

/// Runs each file on its own, or standard input if there is none, and gives the worst status.
pub(super) fn each_script(
    paths: &[PathBuf],
    options: &Options,
    console: Console,
    mut run: impl FnMut(Script) -> Result<Status, Failure>,
) -> Status {
    let stdin = [PathBuf::from("-")];
    // By its turn, the file would already hold the results of those before it.
    let output = FileSet::of_stdout();
    if let Some(path) = paths.iter().find(|path| output.contains(path))
        && let Err(failure) = Script::open(path, options)
    {
        return console.fail(&failure);
    }
    let mut worst = Status::Fine;
    for path in if paths.is_empty() { &stdin } else { paths } {
        worst = worst.max(match Script::open(path, options).and_then(&mut run) {
            Ok(status) => status,
            Err(Failure::ClosedPipe) => break,
            Err(failure) => console.fail(&failure),
        });
    }
    worst
}
