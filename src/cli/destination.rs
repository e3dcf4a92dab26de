//! Where a command puts what it makes, such as the value of `-o`.

use std::io::Write;
use std::path::Path;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::is_standard_stream;
use crate::diagnostic::visible;
use crate::language::{tr, trn};
use crate::source::output_file;
use crate::source::{FileSet, OutputKind};

#[derive(Clone, Copy)]
pub(super) struct Destination<'a> {
    /// `-` is standard output.
    pub(super) path: &'a Path,
    /// The option that gave the path, such as `-o`.
    pub(super) option: &'static str,
    pub(super) kind: OutputKind,
}

impl Destination<'_> {
    /// Fails if the file holds a script or a program, or is one of the run's `inputs`.
    pub(super) fn protect_work(self, inputs: &FileSet) -> Result<(), Failure> {
        let (Self { path, option, kind }, shown) = (self, self.path.display());
        let message = match kind.work_at(path) {
            _ if is_standard_stream(path) => return Ok(()),
            Some(objection) => objection,
            None if inputs.contains(path) => {
                tr!("`{option}` would overwrite `{shown}`, which the command uses", option, shown)
            }
            None => return Ok(()),
        };
        let example = match kind {
            OutputKind::Page => "page.html",
            OutputKind::ContestInput => "case.in",
            OutputKind::Sheet => "grades.xlsx",
        };
        Err(Failure::usage(
            message,
            tr!("give `{option}` another name, such as `{example}`", option, example),
        ))
    }

    /// Finds the usual reasons why the file cannot be written, before long work is done for it.
    pub(super) fn check(self, inputs: &FileSet) -> Result<(), Failure> {
        self.protect_work(inputs)?;
        if is_standard_stream(self.path) {
            return Ok(());
        }
        output_file::check(self.path).map_err(|error| Failure::unwritable(self.path, &error))
    }

    pub(super) fn write(self, contents: &[u8], inputs: &FileSet) -> Result<(), Failure> {
        if is_standard_stream(self.path) {
            let mut out = Console::stdout();
            return Ok(out.write_all(contents).and_then(|()| out.flush())?);
        }
        output_file::write(self.path, contents, inputs)
            .map_err(|error| Failure::unwritable(self.path, &error))
    }

    /// `status` is the script's own, which a closed pipe must not hide.
    pub(super) fn write_battles(
        self,
        contents: &[u8],
        battles: u64,
        status: Status,
        inputs: &FileSet,
        console: Console,
    ) -> Result<(), Failure> {
        match self.write(contents, inputs) {
            Err(Failure::ClosedPipe) if status == Status::Wrong => {}
            written => written?,
        }
        if !is_standard_stream(self.path) {
            let name = format!("`{}`", self.path.display());
            console.say(trn!(
                battles,
                "wrote {count} battle to {file}",
                "wrote {count} battles to {file}",
                file = visible(&name)
            ));
        }
        Ok(())
    }
}
