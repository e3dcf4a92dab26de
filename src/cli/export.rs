//! `rbc export`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::ScriptFlags;
use super::script::Script;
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
        let status = Script::open(&self.file, &self.flags.options())?.run(&mut export, console);
        export.warnings.iter().for_each(|warning| console.show(warning));
        if let Some(obstacle) = &export.obstacle {
            return Err(Failure::usage(obstacle.to_string(), obstacle.help()));
        }
        let status = status?;
        if status == Status::Fine {
            if export.battles == 0 {
                let message = format!("`{}` plays no battle", self.file.display());
                return Err(Failure::usage(
                    message,
                    "only battles are exported; `rbc run` shows the other results",
                ));
            }
            export.terminate()?;
        }
        Ok(status)
    }
}
