//! The standard streams: who reads them, and whether they take colour.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use anstream::AutoStream;
use clap::{ColorChoice, ValueEnum};

use super::failure::{Failure, Status};
use crate::diagnostic::{Diagnostic, Palette};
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
        for (has_more, shown, noun) in [
            (tally.has_more_warnings, tally.warnings, "warning"),
            (tally.has_more_errors, tally.errors, "error"),
            (
                tally.failed_tests > tally.failed_tests_shown,
                tally.failed_tests_shown,
                "failed test",
            ),
        ] {
            if has_more {
                self.say(format!(
                    "there are more {noun}s than the {shown} shown; `--max-errors 0` shows all"
                ));
            }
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

/// `--color` as far as it can be known before parsing, for clap's own help and errors.
pub(super) fn early_colour_choice() -> ColorChoice {
    let arguments: Vec<_> =
        std::env::args_os().map(|argument| argument.to_string_lossy().into_owned()).collect();
    let values =
        arguments.iter().enumerate().take_while(|(_, argument)| *argument != "--").filter_map(
            |(at, argument)| {
                if argument == "--color" {
                    arguments.get(at + 1).map(String::as_str)
                } else {
                    argument.strip_prefix("--color=")
                }
            },
        );
    values.last().and_then(|value| ColorChoice::from_str(value, false).ok()).unwrap_or_default()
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
