//! Those who hear what a script does.

use std::io;

use crate::diagnostic::{BorrowedLine, Diagnostic};
use crate::interpreter::{Happening, Outcome};
use crate::source::RawLine;
use crate::syntax::{Data, StatementKind};

/// Takes the results. After the first error it is given nothing more.
pub(crate) trait Report {
    fn outcome(&mut self, outcome: Outcome) -> io::Result<()>;

    fn happening(&mut self, _happening: Happening) -> io::Result<()> {
        Ok(())
    }

    /// Whether it needs only the text of messages, which can then come many at a time.
    fn takes_message_lines(&self) -> bool {
        false
    }

    /// The texts of one or more messages: a line of printable ASCII each.
    fn message_lines(&mut self, _lines: &[u8]) -> io::Result<()> {
        Ok(())
    }

    /// Called before each diagnostic, and before any read that may wait.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Drops the results.
impl Report for () {
    fn outcome(&mut self, _: Outcome) -> io::Result<()> {
        Ok(())
    }

    fn takes_message_lines(&self) -> bool {
        true
    }
}

impl Report for Vec<Outcome> {
    fn outcome(&mut self, outcome: Outcome) -> io::Result<()> {
        self.push(outcome);
        Ok(())
    }
}

/// Sees every line, included ones too, and may find fault with it.
pub(crate) trait Auditor {
    /// Called after the line has run; for an `INCLUDE`, after the lines of its file.
    fn line(
        &mut self,
        line: BorrowedLine,
        raw: &RawLine,
        role: Role,
        report: &mut dyn FnMut(Diagnostic),
    );

    /// May turn a warning into an error.
    fn review(&self, warning: Diagnostic) -> Diagnostic {
        warning
    }

    fn end_of_script(&mut self) -> Option<Diagnostic> {
        None
    }
}

/// What a line was.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Role<'a> {
    /// Empty, or only a comment.
    Blank,
    /// A data line at the top level.
    Data(&'a Data<'a>),
    Start,
    MessageText,
    EndOfMessage,
    Include,
    /// It did not parse.
    Broken,
    /// Any other statement, or a line of a block.
    Script,
}

impl Role<'_> {
    pub(super) fn of(kind: &StatementKind) -> Role<'_> {
        match kind {
            StatementKind::Data(data) => Role::Data(data),
            StatementKind::Start(_) => Role::Start,
            StatementKind::Include(_) => Role::Include,
            StatementKind::Broken(_) => Role::Broken,
            _ => Role::Script,
        }
    }
}

pub(crate) struct Listeners<'a> {
    pub(crate) report: &'a mut dyn Report,
    pub(crate) diagnostics: &'a mut dyn FnMut(Diagnostic),
    pub(crate) auditor: Option<&'a mut dyn Auditor>,
}

impl<'a> Listeners<'a> {
    pub(crate) fn new(
        report: &'a mut dyn Report,
        diagnostics: &'a mut dyn FnMut(Diagnostic),
    ) -> Self {
        Self { report, diagnostics, auditor: None }
    }
}
