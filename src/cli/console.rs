//! The standard streams: who reads them, and whether they take colour.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use anstream::AutoStream;
use clap::{ColorChoice, ValueEnum};

use super::failure::{Failure, Status};
use crate::diagnostic::{Diagnostic, Palette};
use crate::language::tr;
use crate::report::Audience;
use crate::session::Tally;

const OUTPUT_BLOCK: usize = 32 * 1024;

#[derive(Clone, Copy)]
pub(super) struct Console {
    pub(super) audience: Audience,
    pub(super) stdout_palette: Palette,
    pub(super) stderr_palette: Palette,
}

impl Console {
    pub(super) fn new(choice: ColorChoice) -> Self {
        let has_no_graphics =
            std::env::var_os("NO_GRAPHICS").is_some_and(|value| !value.is_empty() && value != "0");
        let palette = |detected| match (choice, detected) {
            _ if has_no_graphics => Palette::NoGraphics,
            (ColorChoice::Never, _) | (ColorChoice::Auto, anstream::ColorChoice::Never) => {
                Palette::Plain
            }
            _ => Palette::Colour,
        };
        Self {
            audience: if io::stdout().is_terminal() {
                Audience::Terminal
            } else {
                Audience::Program
            },
            stdout_palette: palette(stdout_choice()),
            stderr_palette: palette(AutoStream::choice(&io::stderr())),
        }
    }

    pub(super) fn stdout() -> BufWriter<StdoutLock<'static>> {
        BufWriter::with_capacity(OUTPUT_BLOCK, io::stdout().lock())
    }

    pub(super) fn show(self, diagnostic: &Diagnostic) {
        self.say(diagnostic.render_in(self.stderr_palette));
    }

    /// Says what was left out of a script's diagnostics, and gives the status that they earn.
    pub(super) fn sum_up(self, tally: Tally) -> Status {
        if tally.has_more_warnings {
            self.say(tr!(
                "there are more warnings than the {shown} shown; `--max-errors 0` shows all",
                shown = tally.warnings
            ));
        }
        if tally.has_more_errors {
            self.say(tr!(
                "there are more errors than the {shown} shown; `--max-errors 0` shows all",
                shown = tally.errors
            ));
        }
        if tally.failed_tests > tally.failed_tests_shown {
            self.say(tr!(
                "there are more failed tests than the {shown} shown; `--max-errors 0` shows all",
                shown = tally.failed_tests_shown
            ));
        }
        if tally.errors + tally.failed_tests > 0 { Status::Wrong } else { Status::Fine }
    }

    pub(super) fn fail(self, failure: &Failure) -> Status {
        let Failure::Trouble { message, help } = failure else { return Status::Fine };
        self.say(self.stderr_palette.error(message, help.as_deref()));
        Status::Trouble
    }

    /// Shows each failure, and gives the worst status.
    pub(super) fn fail_all<'f>(self, failures: impl IntoIterator<Item = &'f Failure>) -> Status {
        failures.into_iter().map(|failure| self.fail(failure)).max().unwrap_or(Status::Fine)
    }

    pub(super) fn warn(self, text: &str) {
        self.say(self.stderr_palette.warning(text));
    }

    /// Writes a line to standard error. If that fails, there is nowhere left to say so.
    pub(super) fn say(self, line: impl Display) {
        let line = format!("{line}\n");
        _ = match self.stderr_palette {
            Palette::Plain | Palette::NoGraphics => io::stderr().write_all(line.as_bytes()),
            // This also turns colour on in the Windows console.
            Palette::Colour => AutoStream::always(io::stderr()).write_all(line.as_bytes()),
        };
    }
}

/// Asking also turns colour on in a Windows console. One that refuses would show the codes as text.
fn stdout_choice() -> anstream::ColorChoice {
    match AutoStream::always(io::stdout()).current_choice() {
        anstream::ColorChoice::AlwaysAnsi => AutoStream::choice(&io::stdout()),
        _ => anstream::ColorChoice::Never,
    }
}

/// The value of a flag as far as it can be known before parsing, for help and usage errors.
pub(super) fn early_flag(flag: &str) -> Option<String> {
    let arguments = std::env::args_os().map(|argument| argument.to_string_lossy().into_owned());
    let arguments: Vec<_> = arguments.take_while(|argument| argument != "--").collect();
    let value = arguments.iter().enumerate().rev().find_map(|(at, argument)| {
        match argument.strip_prefix(flag)? {
            "" => arguments.get(at + 1).map(String::as_str),
            rest => rest.strip_prefix('='),
        }
    });
    value.map(str::to_owned)
}

pub(super) fn early_colour_choice() -> ColorChoice {
    early_flag("--color")
        .and_then(|value| ColorChoice::from_str(&value, false).ok())
        .unwrap_or_default()
}

/// Whether standard input is a pipe or a file, rather than a terminal or the null device.
#[cfg(unix)]
pub(super) fn is_stdin_redirected() -> bool {
    use rustix::fs::{FileType, fstat};
    fstat(io::stdin())
        .is_ok_and(|status| FileType::from_raw_mode(status.st_mode) != FileType::CharacterDevice)
}

/// Here the null device cannot be told from an empty pipe.
#[cfg(not(unix))]
pub(super) fn is_stdin_redirected() -> bool {
    !io::stdin().is_terminal()
}
