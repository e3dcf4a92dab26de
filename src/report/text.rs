//! Results as the contests print them.

use std::io::{self, Write};

use crate::diagnostic::visible_lines;
use crate::interpreter::Outcome;
use crate::session::{Listener, Needs};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    /// A program gets the exact bytes.
    Program,
    /// A terminal gets each result at once, with control characters made visible.
    Terminal,
}

pub(crate) struct TextReport<W> {
    out: W,
    audience: Audience,
    after_tournament: bool,
}

impl<W: Write> TextReport<W> {
    pub(crate) fn new(out: W, audience: Audience) -> Self {
        Self { out, audience, after_tournament: false }
    }

    pub(crate) fn output(&self) -> &W {
        &self.out
    }
}

impl<W: Write> Listener for TextReport<W> {
    fn outcome(&mut self, outcome: &Outcome) -> io::Result<()> {
        match outcome {
            Outcome::Tournament(tournament) if tournament.standings().next().is_none() => {
                return Ok(());
            }
            Outcome::Tournament(_) if self.after_tournament => writeln!(self.out)?,
            _ => {}
        }
        self.after_tournament = matches!(outcome, Outcome::Tournament(_));
        match self.audience {
            Audience::Program => write!(self.out, "{outcome}"),
            Audience::Terminal => {
                write!(self.out, "{}", visible_lines(&outcome.to_string()))?;
                self.out.flush()
            }
        }
    }

    fn needs(&self) -> Needs {
        Needs::Text
    }

    fn message_lines(&mut self, lines: &[u8]) -> io::Result<()> {
        self.after_tournament = false;
        self.out.write_all(lines)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
