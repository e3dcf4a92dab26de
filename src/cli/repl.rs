//! `rbc repl`.

use std::io::{self, Write};
use std::path::PathBuf;

use anstream::AutoStream;
use anstream::stream::{AsLockedWrite, RawStream};
use clap::Args;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::ScriptFlags;
use crate::diagnostic::Palette;
use crate::language::tr;
use crate::repl::{self, DiskStorage, Screen, Stream};
use crate::session::Abort;

/// Type orders at a prompt, and watch the field
#[derive(Args)]
pub(super) struct ReplArgs {
    /// A script to run first; its last case stays open
    file: Option<PathBuf>,
    #[command(flatten)]
    flags: ScriptFlags,
}

impl ReplArgs {
    pub(super) fn without_file(flags: ScriptFlags) -> Self {
        Self { file: None, flags }
    }

    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let options = self.flags.options();
        repl::catch_ctrl_c(&options)
            .map_err(|error| Failure::io(tr!("cannot handle Ctrl-C"), &error))?;
        let screen = Screen {
            interrupt: options.settings.interrupt.clone(),
            output: stream(io::stdout(), console.stdout_palette),
            errors: stream(io::stderr(), console.stderr_palette),
        };
        let mut repl = repl::Repl::new(options, screen, Box::new(DiskStorage));
        if let Some(path) = &self.file {
            repl.start_with(path).map_err(|abort| {
                failure(abort, &tr!("cannot read `{path}`", path = path.display()))
            })?;
        }
        let was_text = repl::answer_stdin(repl)
            .map_err(|abort| failure(abort, tr!("cannot read the input")))?;
        Ok(if was_text { Status::Fine } else { Status::Wrong })
    }
}

fn stream(raw: impl RawStream + AsLockedWrite + 'static, palette: Palette) -> Stream {
    let writer: Box<dyn Write> = match palette {
        Palette::Plain | Palette::NoGraphics => Box::new(raw),
        // This also turns colour on in the Windows console.
        Palette::Colour => Box::new(AutoStream::always(raw)),
    };
    Stream { writer, palette }
}

fn failure(abort: Abort, reading: &str) -> Failure {
    match abort {
        Abort::Input(error) => Failure::io(reading, &error),
        Abort::Output(error) => error.into(),
    }
}
