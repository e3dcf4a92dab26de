//! `rbc repl`.

use super::console::Console;
use super::failure::{Failure, Status};

#[derive(clap::Args)]
pub(super) struct Repl {}

impl Repl {
    pub(super) fn without_file(_flags: super::flags::ScriptFlags) -> Self {
        Self {}
    }

    pub(super) fn execute(self, _console: Console) -> Result<Status, Failure> {
        Err(Failure::usage("this command is not built yet", "see `rbc --help`"))
    }
}
