//! `rbc stress`.

use super::console::Console;
use super::failure::{Failure, Status};

#[derive(clap::Args)]
pub(super) struct Stress {}

impl Stress {
    pub(super) fn execute(self, _console: Console) -> Result<Status, Failure> {
        Err(Failure::usage("this command is not built yet", "see `rbc --help`"))
    }
}
