//! Where `replay` and `export` put what they make: the value of `-o`.

use std::io::Write;
use std::path::Path;

use super::console::Console;
use super::failure::{Failure, Status};
use crate::diagnostic::{counted, visible};
use crate::output_file;
use crate::runner::Options;
use crate::source::holds_script;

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
    pub(super) fn is_stdout(&self) -> bool {
        self.path == Path::new("-")
    }

    /// For after the run, when all the files that it includes are known.
    pub(super) fn refuse_script(&self, options: &Options) -> Result<(), Failure> {
        let Self { path, product, example, spared_extensions } = *self;
        let is_script =
            options.loader.opened_files().contains(path) || holds_script(path, spared_extensions);
        if is_script && !self.is_stdout() {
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
        if self.is_stdout() {
            let mut out = Console::stdout();
            let written = out.write_all(contents).and_then(|()| out.flush());
            return written.or_else(|error| Failure::unless_wrong_anyway(error, status));
        }
        let name = format!("`{}`", self.path.display());
        output_file::write(self.path, contents, &options.loader.opened_files())
            .map_err(|error| Failure::io(&format!("write {name}"), &error))?;
        console.say(format!("wrote {} to {}", counted(battles, "battle"), visible(&name)));
        Ok(())
    }
}
