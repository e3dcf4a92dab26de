//! `rbc export`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::destination::Destination;
use super::failure::{Failure, Status};
use super::flags::{ScriptFlags, is_standard_stream};
use super::script::{RunSummary, Script};
use crate::contest::Exporter;
use crate::language::tr;
use crate::session::Options;
use crate::source::OutputKind;

/// The most bytes for `-o`, which are held so that the file is written whole or not at all.
const FILE_LIMIT: usize = 256 << 20;

/// Print the battles of a script as contest input
#[derive(Args)]
pub(super) struct ExportArgs {
    /// The script; `-` is standard input
    file: PathBuf,
    /// The file to write; `-` or none is standard output
    #[arg(short, long, alias = "out", value_name = "FILE.in")]
    #[arg(default_value = "-", hide_default_value = true)]
    output: PathBuf,
    #[command(flatten)]
    flags: ScriptFlags,
}

impl ExportArgs {
    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let options = self.flags.options();
        let destination =
            Destination { path: &self.output, option: "-o", kind: OutputKind::ContestInput };
        if is_standard_stream(&self.output) {
            let mut export = Exporter::new(Console::stdout());
            return Ok(self.run(&mut export, &options, console)?.status);
        }
        let mut held = HeldOutput { bytes: Vec::new(), limit: FILE_LIMIT };
        let mut export = Exporter::new(&mut held);
        let (summary, battles) = (self.run(&mut export, &options, console), export.battles);
        let inputs = options.loader.opened_files();
        destination.protect_work(&inputs)?;
        let RunSummary { status, is_complete } = summary?;
        if is_complete && battles > 0 {
            destination.write_battles(&held.bytes, battles, status, &inputs, console)?;
        }
        Ok(status)
    }

    fn run(
        &self,
        export: &mut Exporter<impl Write>,
        options: &Options,
        console: Console,
    ) -> Result<RunSummary, Failure> {
        let summary = Script::open(&self.file, options)?.run(export, console);
        export.warnings.iter().for_each(|warning| console.show(warning));
        if let Some(obstacle) = export.obstacle.take() {
            return Err(obstacle);
        }
        let RunSummary { status, is_complete } = summary?;
        if status == Status::Fine && export.battles == 0 {
            return Err(Failure::usage(
                tr!("`{file}` has no battle", file = self.file.display()),
                tr!("only battles are exported; `rbc run` shows the other results"),
            ));
        }
        if is_complete && export.battles > 0 {
            export.terminate().or_else(|error| Failure::unless_wrong_anyway(error, status))?;
        }
        Ok(RunSummary { status, is_complete })
    }
}

struct HeldOutput {
    bytes: Vec<u8>,
    limit: usize,
}

impl Write for HeldOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.limit {
            let size = self.limit >> 20;
            return Err(io::Error::other(tr!(
                "it exceeds the limit of {size} MiB for `-o`; standard output has no limit",
                size
            )));
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn held_output_ends_at_its_limit() {
        let mut held = HeldOutput { bytes: Vec::new(), limit: 1 << 20 };
        held.write_all(&vec![b'0'; 1 << 20]).unwrap();
        assert!(held.write_all(b"0").unwrap_err().to_string().contains("limit of 1 MiB"));
    }
}
