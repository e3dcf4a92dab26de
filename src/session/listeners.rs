//! What takes the results, the diagnostics and the lines of a script.

use std::io;

use crate::analysis::Bindings;
use crate::cases::CaseTransition;
use crate::diagnostic::{BorrowedLine, Diagnostic};
use crate::interpreter::{Cases, Outcome, ScriptEvent};
use crate::source::RawLine;
use crate::syntax::{CipherChoice, Data, Statement, StatementKind};

/// Why reading stopped, through no fault of the script.
#[derive(Debug)]
pub(crate) enum Abort {
    Input(io::Error),
    Output(io::Error),
}

impl Abort {
    /// For a caller to whom it is the same which side failed.
    pub(crate) fn into_cause(self) -> io::Error {
        let (Self::Input(error) | Self::Output(error)) = self;
        error
    }
}

/// The work that a [`Report`] does for each line of its output, which counts as the script's work.
#[derive(Clone, Copy)]
pub(crate) struct ReportCost {
    pub(crate) outcome: u64,
    pub(crate) event: u64,
}

impl ReportCost {
    pub(crate) const NONE: Self = Self { outcome: 0, event: 0 };
    pub(crate) const TEXT: Self = Self { outcome: 200, event: 0 };
    pub(crate) const JSON: Self = Self { outcome: 2500, event: 0 };
    /// For a report that keeps the result of each test.
    #[cfg(feature = "terminal")]
    pub(crate) const TEST_LIST: Self = Self { event: 12_000, ..Self::TEXT };
    /// For a report that also describes events.
    pub(crate) const NARRATIVE: Self = Self { outcome: 4000, event: 6000 };
    /// The prompt writes each outcome at once.
    pub(crate) const PROMPT: Self = Self { outcome: 12_000, ..Self::NARRATIVE };
}

/// Takes the results. After the first error outside a `TEST` it is given nothing more.
pub(crate) trait Report {
    fn outcome(&mut self, outcome: Outcome) -> io::Result<()>;

    fn event(&mut self, _event: ScriptEvent) -> io::Result<()> {
        Ok(())
    }

    fn cost(&self) -> ReportCost {
        ReportCost::TEXT
    }

    /// Whether it needs only the text of messages, which can then come many at a time.
    fn takes_message_lines(&self) -> bool {
        false
    }

    /// The texts of one or more messages: a line of printable ASCII each.
    fn message_lines(&mut self, _lines: &[u8]) -> io::Result<()> {
        Ok(())
    }

    /// Called before the diagnostic is shown.
    fn diagnostic(&mut self, _diagnostic: &Diagnostic) -> io::Result<()> {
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

    fn cost(&self) -> ReportCost {
        ReportCost::NONE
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
    fn line(&mut self, line: &AuditedLine, errors: &mut Vec<Diagnostic>);

    /// Passes up to `most` lines at the start of `unread`, for which [`Self::line`] is then not
    /// called. They must be lines that the fast path takes too.
    fn pass_plain_lines(&mut self, _unread: &[u8], _most: u64) -> u64 {
        0
    }

    /// Called for a whole top-level statement, before it runs.
    fn statement(&mut self, _statement: &Statement, _bindings: &Bindings) {}

    /// May turn a warning into an error.
    fn review(&self, warning: Diagnostic) -> Diagnostic {
        warning
    }

    fn end_of_script(&mut self) -> Option<Diagnostic> {
        None
    }
}

pub(crate) struct AuditedLine<'a> {
    pub(crate) line: &'a BorrowedLine<'a>,
    pub(crate) raw: &'a RawLine<'a>,
    pub(crate) role: Role<'a>,
    /// What it did to the cases, as the text shows them.
    pub(crate) transition: &'a CaseTransition,
    /// A header has promised lines that are still to come.
    pub(crate) is_counting: bool,
    /// The next line goes on with this one's statement.
    pub(crate) is_in_brackets: bool,
    /// As the line has left them, unless an error has kept it from running.
    pub(crate) cases: Option<&'a Cases>,
}

/// What a line was.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Role<'a> {
    /// Empty, or only a comment.
    Blank,
    /// A data line at the top level.
    Data(&'a Data<'a>),
    /// A `START` line, which is plain if it means the same as `START` alone.
    Start {
        is_plain: bool,
    },
    MessageText,
    EndOfMessage {
        is_plain: bool,
    },
    Include,
    /// The line did not parse.
    Broken,
    /// Any other statement, or a line of a block.
    Script,
}

impl Role<'_> {
    pub(super) fn of(statement: &Statement) -> Role<'_> {
        match &statement.kind {
            _ if statement.repair.is_some() => Role::Broken,
            StatementKind::Data(data) => Role::Data(data),
            StatementKind::Start(cipher) => {
                Role::Start { is_plain: *cipher == CipherChoice::CONTEST }
            }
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
