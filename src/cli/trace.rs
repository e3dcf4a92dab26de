//! `rbc trace`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::{Format, ScriptFlags};
use super::script::Script;
use crate::report::{JsonTrace, TraceReport};

/// Show what happened, event by event
#[derive(Args)]
pub(super) struct TraceArgs {
    /// The script; `-` is standard input
    file: PathBuf,
    /// Show only this case; the cases are numbered from 1
    #[arg(long, value_name = "N")]
    case: Option<u64>,
    /// Output format
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    flags: ScriptFlags,
}

impl TraceArgs {
    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let options = self.flags.options();
        let (script, out) = (Script::open(&self.file, &options)?, Console::stdout());
        let (status, cases) = if self.format == Format::Json {
            let mut trace = JsonTrace::new(out, self.case);
            (script.run(&mut trace, console)?.status, trace.cases)
        } else {
            let mut trace = TraceReport::new(out, console.stdout_palette, self.case);
            (script.run(&mut trace, console)?.status, trace.cases)
        };
        if status == Status::Fine && !(1..=cases).contains(&self.case.unwrap_or(1)) {
            return Err(Failure::no_such_case(&self.file, self.case.unwrap_or(1), cases));
        }
        Ok(status)
    }
}
