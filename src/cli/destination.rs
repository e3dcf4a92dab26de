//! Where a command puts what it makes, such as the value of `-o`.

use std::io::Write;
use std::path::Path;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::is_standard_stream;
use crate::diagnostic::{counted, visible};
use crate::output_file;
use crate::runner::Options;
use crate::source::{FileSet, holds_script};

pub(super) struct Destination<'a> {
    /// `-` is standard output.
    pub(super) path: &'a Path,
    /// What is written, as in "the page".
    pub(super) product: &'static str,
    /// A good name for it.
    pub(super) example: &'static str,
    /// A script with one of these extensions is kept, even if the run does not read it.
    pub(super) spared_extensions: &'static [&'static str],
}

impl Destination<'_> {
    /// For after the run, when all the files that it includes are known.
    pub(super) fn refuse_script(&self, options: &Options) -> Result<(), Failure> {
        let Self { path, product, example, spared_extensions } = *self;
        let is_script =
            options.loader.opened_files().contains(path) || holds_script(path, spared_extensions);
        if is_script && !is_standard_stream(path) {
            return Err(Failure::usage(
                format!("{product} would overwrite the script `{}`", path.display()),
                format!("give `-o` another name, such as `{example}`"),
            ));
        }
        Ok(())
    }

    /// `status` is the script's own, which a closed pipe must not hide.
    pub(super) fn write(
        &self,
        contents: &[u8],
        battles: u64,
        status: Status,
        options: &Options,
        console: Console,
    ) -> Result<(), Failure> {
        match write(self.path, contents, &options.loader.opened_files()) {
            Err(Failure::ClosedPipe) if status == Status::Wrong => {}
            written => written?,
        }
        if !is_standard_stream(self.path) {
            let name = format!("`{}`", self.path.display());
            console.say(format!("wrote {} to {}", counted(battles, "battle"), visible(&name)));
        }
        Ok(())
    }
}

/// To the file, which must not be one of `inputs`, or for `-` to standard output.
pub(super) fn write(path: &Path, contents: &[u8], inputs: &FileSet) -> Result<(), Failure> {
    if is_standard_stream(path) {
        let mut out = Console::stdout();
        return Ok(out.write_all(contents).and_then(|()| out.flush())?);
    }
    output_file::write(path, contents, inputs).map_err(|error| Failure::unwritable(path, &error))
}
