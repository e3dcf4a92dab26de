//! A script named on the command line.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::console::Console;
use super::failure::{Failure, Status};
use crate::diagnostic::SourceFile;
use crate::runner::{Abort, Listeners, Options, Report, Session, Tally, file_at};

pub(super) struct Script {
    pub(super) file: Arc<SourceFile>,
    input: Box<dyn Read>,
}

impl Script {
    /// `-` is standard input.
    pub(super) fn open(path: &Path) -> Result<Self, Failure> {
        if path == Path::new("-") {
            return Ok(Self {
                file: SourceFile::named("<stdin>"),
                input: Box::new(io::stdin().lock()),
            });
        }
        let file = file_at(path, None);
        let input = File::open(path).map_err(|error| unreadable(&file, &error))?;
        Ok(Self { file, input: Box::new(input) })
    }

    pub(super) fn text(text: String) -> Self {
        Self { file: SourceFile::named("<text>"), input: Box::new(Cursor::new(text)) }
    }

    pub(super) fn run_with(
        mut self,
        options: &Options,
        listeners: &mut Listeners,
    ) -> Result<Tally, Failure> {
        Session::run(options, &self.file, &mut self.input, listeners).map_err(|abort| match abort {
            Abort::Input(error) => unreadable(&self.file, &error),
            Abort::Output(error) => error.into(),
        })
    }

    /// Runs it with its diagnostics on standard error.
    pub(super) fn run(
        self,
        options: &Options,
        report: &mut dyn Report,
        console: Console,
    ) -> Result<Status, Failure> {
        let tally =
            self.run_with(options, &mut Listeners::new(report, &mut |it| console.show(&it)))?;
        Ok(console.sum_up(tally))
    }
}

/// Runs each file on its own, or standard input if there is none, and gives the worst status.
pub(super) fn each_script(
    paths: &[PathBuf],
    console: Console,
    mut run: impl FnMut(Script) -> Result<Status, Failure>,
) -> Status {
    let stdin = [PathBuf::from("-")];
    let mut worst = Status::Fine;
    for path in if paths.is_empty() { &stdin } else { paths } {
        worst = worst.max(match Script::open(path).and_then(&mut run) {
            Ok(status) => status,
            Err(Failure::ClosedPipe) => break,
            Err(failure) => console.fail(&failure),
        });
    }
    worst
}

fn unreadable(file: &SourceFile, error: &io::Error) -> Failure {
    Failure::io(&format!("read `{}`", file.name), error)
}
