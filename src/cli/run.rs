//! `rbc run`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::{Format, ScriptFlags};
use super::script::{Script, each_script};
use crate::interpreter::Detail;
use crate::report::{JsonReport, TextReport};
use crate::session::{Listener, Options};
use crate::source::Encoding;

/// Run scripts or contest files, each separately
#[derive(Args)]
pub(super) struct RunArgs {
    /// The scripts; `-` is standard input. With none, rbc reads piped input or starts the prompt
    #[arg(value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// Run this text instead of a file; repeat the option for more lines
    #[arg(
        short = 'e',
        long = "eval",
        value_name = "TEXT",
        conflicts_with = "files",
        allow_hyphen_values = true
    )]
    lines: Vec<String>,
    /// Output format
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    pub(super) flags: ScriptFlags,
}

impl RunArgs {
    /// Whether the arguments name no script and no format, as when the prompt is wanted.
    pub(super) fn is_bare(&self) -> bool {
        self.files.is_empty() && self.lines.is_empty() && matches!(self.format, Format::Text)
    }

    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let out = Console::stdout();
        let (report, detail): (&mut dyn Listener, _) = match self.format {
            Format::Text => (&mut TextReport::new(out, console.audience), Detail::Results),
            Format::Json => (&mut JsonReport(out), Detail::Hits),
        };
        let options = self.flags.options().detail(detail);
        if self.lines.is_empty() {
            return Ok(each_script(&self.files, &options, console, |script| {
                Ok(script.run(report, console)?.status)
            }));
        }
        let options = Options { encoding: Encoding::default(), ..options };
        Ok(Script::text(self.lines.join("\n"), &options).run(report, console)?.status)
    }
}
