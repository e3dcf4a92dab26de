//! Where the REPL writes. Results start at the margin, and all that it says itself is indented.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::Style;

use crate::diagnostic::{Code, Diagnostic, Failure, Palette, Severity, visible, visible_lines};

/// The bytes that are written between two checks for Ctrl-C.
const CHUNK: usize = 16 * 1024;

pub(crate) struct Stream {
    pub(crate) writer: Box<dyn Write>,
    pub(crate) palette: Palette,
}

pub(super) struct Screen {
    output: Stream,
    errors: Stream,
    interrupt: Arc<AtomicBool>,
    /// A write to the output has failed.
    is_broken: bool,
    /// How many errors have been shown. A line has failed if it has added to them.
    pub(super) error_count: usize,
    /// The code of the latest error or warning, for `:explain`.
    pub(super) latest_code: Option<Code>,
}

impl Screen {
    pub(super) fn new(output: Stream, errors: Stream, interrupt: Arc<AtomicBool>) -> Self {
        Self { output, errors, interrupt, is_broken: false, error_count: 0, latest_code: None }
    }

    pub(super) fn palette(&self) -> Palette {
        self.output.palette
    }

    /// Writes text that is already escaped and coloured. Ctrl-C cuts a long one short.
    pub(super) fn show(&mut self, text: &str) -> io::Result<()> {
        self.write_in_chunks(text).inspect_err(|_| self.is_broken = true)
    }

    fn write_in_chunks(&mut self, mut text: &str) -> io::Result<()> {
        while text.len() > CHUNK {
            let (chunk, rest) = text.split_at(text.floor_char_boundary(CHUNK));
            self.output.writer.write_all(chunk.as_bytes())?;
            text = if self.interrupt.load(Ordering::Relaxed) { "…\n" } else { rest };
        }
        self.output.writer.write_all(text.as_bytes())?;
        self.output.writer.flush()
    }

    /// Writes whole lines that may hold the user's text.
    pub(super) fn lines(&mut self, text: &str) -> io::Result<()> {
        self.show(&visible_lines(text))
    }

    pub(super) fn remark(&mut self, style: Style, text: &str) -> io::Result<()> {
        self.show(&self.as_remark(style, text))
    }

    /// A remark about the REPL rather than the script.
    pub(super) fn note(&mut self, text: &str) -> io::Result<()> {
        self.show(&self.as_note(text))
    }

    pub(super) fn as_note(&self, text: &str) -> String {
        self.as_remark(Style::new().dimmed(), text)
    }

    pub(super) fn diagnostic(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
        self.error_count += usize::from(diagnostic.severity() == Severity::Error);
        self.uncounted_diagnostic(diagnostic)
    }

    /// For an error at which the debugger pauses, which is no failure of the typed command.
    pub(super) fn uncounted_diagnostic(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
        self.latest_code = Some(diagnostic.kind());
        self.errors.writer.write_all(diagnostic.render_in(self.errors.palette).as_bytes())
    }

    /// An error that has no place in the script.
    pub(super) fn error(&mut self, message: &str, help: Option<&str>) -> io::Result<()> {
        self.error_count += 1;
        writeln!(self.errors.writer, "{}", self.errors.palette.error(message, help))
    }

    /// Shows why a command did nothing. A failure of the output is returned, and ends the prompt.
    pub(super) fn failure(&mut self, failure: Failure) -> Result<(), Failure> {
        match failure {
            Failure::Trouble { message, help } if !self.is_broken => {
                Ok(self.error(&message, help.as_deref())?)
            }
            failure => Err(failure),
        }
    }

    pub(super) fn warning(&mut self, message: &str) -> io::Result<()> {
        writeln!(self.errors.writer, "{}", self.errors.palette.warning(message))
    }

    pub(super) fn as_remark(&self, style: Style, text: &str) -> String {
        format!("  {}\n", self.palette().paint(style, visible(text)))
    }
}
