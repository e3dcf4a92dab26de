//! `rbc export`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::ScriptFlags;
use super::script::{RunSummary, Script};
use crate::judge::Exporter;

/// Print the battles that a script played, as contest input
#[derive(Args)]
pub(super) struct ExportArgs {
    /// The script; `-` is standard input
    file: PathBuf,
    #[command(flatten)]
    flags: ScriptFlags,
}

impl ExportArgs {
    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let mut export = Exporter::new(Console::stdout());
        let summary = Script::open(&self.file, &self.flags.options())?.run(&mut export, console);
        export.warnings.iter().for_each(|warning| console.show(warning));
        if let Some(obstacle) = &export.obstacle {
            return Err(Failure::usage(obstacle.to_string(), obstacle.help()));
        }
        let RunSummary { status, is_complete } = summary?;
        if status == Status::Fine && export.battles == 0 {
            return Err(Failure::usage(
                format!("`{}` plays no battle", self.file.display()),
                "only battles are exported; `rbc run` shows the other results",
            ));
        }
        if is_complete && export.battles > 0 {
            export.terminate().or_else(|error| Failure::unless_wrong_anyway(error, status))?;
        }
        Ok(status)
    }
}
