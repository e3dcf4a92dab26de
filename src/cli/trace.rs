//! `rbc trace`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::ScriptFlags;
use super::script::Script;
use crate::report::TraceReport;

/// Tell what happened, event by event
#[derive(Args)]
pub(super) struct TraceArgs {
    /// The script; `-` is standard input
    file: PathBuf,
    /// Tell only this case; a script's cases count from 1
    #[arg(long, value_name = "N")]
    case: Option<u64>,
    #[command(flatten)]
    flags: ScriptFlags,
}

impl TraceArgs {
    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let mut trace = TraceReport::new(Console::stdout(), console.stdout_palette, self.case);
        let status =
            Script::open(&self.file, &self.flags.options())?.run(&mut trace, console)?.status;
        if status == Status::Fine && !(1..=trace.cases).contains(&self.case.unwrap_or(1)) {
            return Err(Failure::no_such_case(&self.file, self.case.unwrap_or(1), trace.cases));
        }
        Ok(status)
    }
}
