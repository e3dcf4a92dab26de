//! `rbc repl` and `rbc debug`.

use std::io::{self, Write};
use std::path::PathBuf;

use anstream::AutoStream;
use anstream::stream::{AsLockedWrite, RawStream};
use clap::Args;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::{ScriptFlags, count_up_to};
use crate::diagnostic::Palette;
use crate::language::tr;
use crate::repl::{self, DiskStorage, Repl, Stream};

/// Type orders at a prompt, and watch the field
#[derive(Args)]
pub(super) struct ReplArgs {
    /// A script to run first; its last case stays open
    file: Option<PathBuf>,
    #[command(flatten)]
    flags: ScriptFlags,
}

/// Run a script, a contest file or a bot step by step, forwards and backwards
#[derive(Args)]
pub(super) struct DebugArgs {
    /// The file to step through
    file: PathBuf,
    /// Pause before this case; the cases are numbered from 1
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = count_up_to(u64::MAX))]
    case: Option<u64>,
    /// The opponent, if the file is a bot; by default sitter or copycat
    #[arg(long, value_name = "BOT", conflicts_with = "case")]
    against: Option<String>,
    #[command(flatten)]
    flags: ScriptFlags,
}

impl ReplArgs {
    pub(super) fn without_file(flags: ScriptFlags) -> Self {
        Self { file: None, flags }
    }

    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let mut repl = new_prompt(&self.flags, console)?;
        if let Some(path) = &self.file {
            repl.start_with(path)?;
        }
        answer_stdin(repl)
    }
}

impl DebugArgs {
    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let mut repl = new_prompt(&self.flags, console)?;
        repl.start_debugging(&self.file, self.against.as_deref(), self.case)?
            .map_err(|cases| Failure::no_such_case(&self.file, self.case.unwrap_or(1), cases))?;
        answer_stdin(repl)
    }
}

fn new_prompt(flags: &ScriptFlags, console: Console) -> Result<Repl, Failure> {
    let options = flags.options();
    repl::catch_ctrl_c(&options)
        .map_err(|error| Failure::io(tr!("cannot handle Ctrl-C"), &error))?;
    let output = stream(io::stdout(), console.stdout_palette);
    let errors = stream(io::stderr(), console.stderr_palette);
    Ok(Repl::new(options, output, errors, Box::new(DiskStorage)))
}

fn answer_stdin(repl: Repl) -> Result<Status, Failure> {
    let was_text = repl::answer_stdin(repl)?;
    Ok(if was_text { Status::Fine } else { Status::Wrong })
}

fn stream(raw: impl RawStream + AsLockedWrite + 'static, palette: Palette) -> Stream {
    let writer: Box<dyn Write> = match palette {
        Palette::Plain | Palette::NoGraphics => Box::new(raw),
        // This also turns colour on in the Windows console.
        Palette::Colour => Box::new(AutoStream::always(raw)),
    };
    Stream { writer, palette }
}
