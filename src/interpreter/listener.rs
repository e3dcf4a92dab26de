//! The one interface through which everything that is built on the language hears what a script does.

use std::io;

use super::event::{BattleView, ScriptEvent};
use super::outcome::Outcome;
use crate::analysis::Bindings;
use crate::cases::CaseTransition;
use crate::diagnostic::{BorrowedLine, Diagnostic};
use crate::solvers::battle::Battle;
use crate::source::RawLine;
use crate::syntax::{CipherChoice, Data, Statement, StatementKind};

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

    /// The session calls this before any read that may wait, and at the end of the script.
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

    /// May turn a warning about a case that is being played into an error.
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
    /// The latest battle and its field as the line has left them, unless an error has kept the
    /// line from running.
    pub(crate) battle: Option<(BattleView<'a>, &'a Battle)>,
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
    pub(crate) fn of(statement: &Statement) -> LineRole<'_> {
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
