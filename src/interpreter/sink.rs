//! Where the interpreter sends what it finds, and how it fails.

use std::io;
use std::sync::Arc;

use super::outcome::{Case, Outcome};
use crate::diagnostic::{Diagnostic, Span};
use crate::solvers::battle::{Event, Tank};
use crate::solvers::tournament::Verdict;
use crate::syntax::Side;

/// Something short of a result. These are told only at [`Detail::Events`](super::Detail).
#[derive(Clone, Copy, Debug)]
pub(crate) enum Happening<'a> {
    BattleOpened(&'a Case),
    /// The tank gets the battle's next [`TankId`](crate::solvers::battle::TankId).
    TankPlaced {
        name: &'a Arc<str>,
        tank: Tank,
        line: &'a Span,
    },
    /// An order's span is that of its one action.
    Battle(&'a Event<Span>),
    /// The battle's clock has run on to this second, and the events before it are told.
    ClockRan(u32),
    /// The verdict is the first side's.
    MatchPlayed(&'a [Side<'a>; 2], Verdict),
    /// A case was closed by `END QUIET`.
    ClosedQuietly(&'a Outcome),
}

pub(crate) trait Sink {
    fn outcome(&mut self, outcome: Outcome) -> io::Result<()>;

    fn happening(&mut self, _happening: Happening) -> io::Result<()> {
        Ok(())
    }

    /// A warning, or an error that leaves the statement at hand able to go on.
    fn diagnostic(&mut self, diagnostic: Diagnostic);

    /// Whether an error on this line would be kept. One that is costly to word can ask first.
    fn has_room_for(&self, _span: &Span) -> bool {
        true
    }
}

/// Why a statement stopped. It is one pointer, to keep the evaluator's results small.
#[derive(Debug)]
pub(crate) struct Fault(Box<Result<Diagnostic, io::Error>>);

impl Fault {
    /// The script's error, unless it was the sink that failed.
    pub(crate) fn into_diagnostic(self) -> io::Result<Diagnostic> {
        *self.0
    }

    pub(super) fn amend(self, amend: impl FnOnce(Diagnostic) -> Diagnostic) -> Self {
        Self(Box::new(self.0.map(amend)))
    }
}

impl From<Diagnostic> for Fault {
    #[cold]
    fn from(error: Diagnostic) -> Self {
        Self(Box::new(Ok(error)))
    }
}

impl From<io::Error> for Fault {
    #[cold]
    fn from(error: io::Error) -> Self {
        Self(Box::new(Err(error)))
    }
}
