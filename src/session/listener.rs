//! The one interface through which a session tells what a script does.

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

/// The work that a [`Listener`] does for each line of its output, which counts as the script's work.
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

/// How much a [`Listener`] needs to be told. The less it is, the more the fast readers can take.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Needs {
    /// Messages may come many at a time, through [`Listener::message_lines`].
    Text,
    /// Each message comes as an outcome.
    Outcomes,
    /// Each line of the script also comes through [`Listener::line`].
    Lines,
}

/// Hears what a script does. It ignores whatever it has no method for.
///
/// No outcome or event follows the first error outside a `TEST`, but lines and diagnostics do.
pub(crate) trait Listener {
    fn needs(&self) -> Needs {
        Needs::Outcomes
    }

    fn cost(&self) -> ReportCost {
        ReportCost::TEXT
    }

    fn outcome(&mut self, _outcome: &Outcome) -> io::Result<()> {
        Ok(())
    }

    /// Takes the texts of one or more messages, each a line of printable ASCII.
    fn message_lines(&mut self, _lines: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn event(&mut self, _event: ScriptEvent) -> io::Result<()> {
        Ok(())
    }

    /// A failure to write it shows again at the next flush.
    fn diagnostic(&mut self, _diagnostic: &Diagnostic) {}

    /// Is called before any read that may wait, and at the end of the script.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// Sees a whole top-level statement before it runs.
    fn statement(&mut self, _statement: &Statement, _bindings: &Bindings) {}

    /// Sees a line after it has run, and may add errors about it. An `INCLUDE` comes after the
    /// lines of its file.
    fn line(&mut self, _line: &SeenLine, _errors: &mut Vec<Diagnostic>) {}

    /// Accepts up to `most` lines at the start of `unread`, for which [`Self::line`] is then not
    /// called. They must be lines that the fast readers take too.
    fn accept_plain_lines(&mut self, _unread: &[u8], most: u64) -> u64 {
        if self.needs() == Needs::Lines { 0 } else { most }
    }

    /// May turn a warning into an error.
    fn review(&self, warning: Diagnostic) -> Diagnostic {
        warning
    }

    /// May give an error about the script as a whole.
    fn end_of_script(&mut self) -> Option<Diagnostic> {
        None
    }
}

impl Listener for () {
    fn needs(&self) -> Needs {
        Needs::Text
    }

    fn cost(&self) -> ReportCost {
        ReportCost::NONE
    }
}

/// Hands each diagnostic to a function.
pub(crate) struct OnDiagnostic<F: FnMut(&Diagnostic)>(pub(crate) F);

impl<F: FnMut(&Diagnostic)> Listener for OnDiagnostic<F> {
    fn needs(&self) -> Needs {
        Needs::Text
    }

    fn cost(&self) -> ReportCost {
        ReportCost::NONE
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        self.0(diagnostic);
    }
}

/// Tells everything to two listeners, in order.
pub(crate) struct Both<'a>(pub(crate) &'a mut dyn Listener, pub(crate) &'a mut dyn Listener);

impl Listener for Both<'_> {
    fn needs(&self) -> Needs {
        self.0.needs().max(self.1.needs())
    }

    fn cost(&self) -> ReportCost {
        let (first, second) = (self.0.cost(), self.1.cost());
        ReportCost {
            outcome: first.outcome.max(second.outcome),
            event: first.event.max(second.event),
        }
    }

    fn outcome(&mut self, outcome: &Outcome) -> io::Result<()> {
        self.0.outcome(outcome)?;
        self.1.outcome(outcome)
    }

    fn message_lines(&mut self, lines: &[u8]) -> io::Result<()> {
        self.0.message_lines(lines)?;
        self.1.message_lines(lines)
    }

    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        self.0.event(event)?;
        self.1.event(event)
    }

    fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        self.0.diagnostic(diagnostic);
        // The results so far must reach the terminal before the second listener shows the error.
        _ = self.0.flush();
        self.1.diagnostic(diagnostic);
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()?;
        self.1.flush()
    }

    fn statement(&mut self, statement: &Statement, bindings: &Bindings) {
        self.0.statement(statement, bindings);
        self.1.statement(statement, bindings);
    }

    fn line(&mut self, line: &SeenLine, errors: &mut Vec<Diagnostic>) {
        self.0.line(line, errors);
        self.1.line(line, errors);
    }

    fn accept_plain_lines(&mut self, unread: &[u8], most: u64) -> u64 {
        match (self.0.needs(), self.1.needs()) {
            // A listener that has accepted lines cannot give them back if the other declines.
            (Needs::Lines, Needs::Lines) => 0,
            (Needs::Lines, _) => self.0.accept_plain_lines(unread, most),
            _ => self.1.accept_plain_lines(unread, most),
        }
    }

    fn review(&self, warning: Diagnostic) -> Diagnostic {
        self.1.review(self.0.review(warning))
    }

    fn end_of_script(&mut self) -> Option<Diagnostic> {
        self.0.end_of_script().or_else(|| self.1.end_of_script())
    }
}

pub(crate) struct SeenLine<'a> {
    pub(crate) line: &'a BorrowedLine<'a>,
    pub(crate) raw: &'a RawLine<'a>,
    pub(crate) role: LineRole<'a>,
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
pub(crate) enum LineRole<'a> {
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

impl LineRole<'_> {
    pub(super) fn of(statement: &Statement) -> LineRole<'_> {
        match &statement.kind {
            _ if statement.repair.is_some() => LineRole::Broken,
            StatementKind::Data(data) => LineRole::Data(data),
            StatementKind::Start(cipher) => {
                LineRole::Start { is_plain: *cipher == CipherChoice::CONTEST }
            }
            StatementKind::Include(_) => LineRole::Include,
            StatementKind::Broken(_) => LineRole::Broken,
            _ => LineRole::Script,
        }
    }
}
