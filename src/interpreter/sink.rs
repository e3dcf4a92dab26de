//! Takes all that the interpreter gives off. No result passes to the listener after an error.

use std::{io, mem};

use super::event::ScriptEvent;
use super::listener::Listener;
use super::outcome::Outcome;
use crate::analysis::Diagnostics;
use crate::diagnostic::Diagnostic;

pub(crate) struct Sink<'a> {
    /// The diagnostics wait here until their line has been read.
    pub(crate) diagnostics: Diagnostics,
    pub(crate) listener: &'a mut dyn Listener,
    /// The work of reporting that the script has not been charged with yet.
    new_work: u64,
}

impl<'a> Sink<'a> {
    pub(crate) fn new(diagnostics: Diagnostics, listener: &'a mut dyn Listener) -> Self {
        Self { diagnostics, listener, new_work: 0 }
    }

    /// A sink that drops all warnings.
    pub(crate) fn for_events(listener: &'a mut dyn Listener) -> Self {
        Self::new(Diagnostics::default(), listener)
    }

    /// A sink that drops everything.
    pub(super) fn silent() -> Self {
        // `()` has no size, so no memory is leaked.
        Self::for_events(Box::leak(Box::new(())))
    }

    pub(super) fn outcome(&mut self, outcome: &Outcome) -> io::Result<()> {
        self.new_work += lines_of(outcome) * self.listener.cost().outcome;
        if self.diagnostics.has_failed() { Ok(()) } else { self.listener.outcome(outcome) }
    }

    pub(super) fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        self.new_work += lines_of_event(event) * self.listener.cost().event;
        if self.diagnostics.has_failed() { Ok(()) } else { self.listener.event(event) }
    }

    pub(super) fn warning(&mut self, warning: Diagnostic) {
        self.diagnostics.report(self.listener.review(warning));
    }

    /// Reports the end of a `TEST`. Its error, if it has one, does not stop the script.
    pub(super) fn test(&mut self, name: &str, error: Option<&Diagnostic>) -> io::Result<()> {
        let is_shown = error.is_some_and(|error| self.diagnostics.failed_test(error.clone()));
        self.end_line();
        self.event(ScriptEvent::TestEnded { name, error, is_shown })
    }

    /// The work that reporting has taken since the last call.
    pub(super) fn take_work(&mut self) -> u64 {
        mem::take(&mut self.new_work)
    }

    /// Shows the diagnostics that need not wait for the end of the script.
    #[inline]
    pub(crate) fn end_line(&mut self) {
        if self.diagnostics.has_waiting() {
            self.diagnostics.take_due().iter().for_each(|due| self.listener.diagnostic(due));
        }
    }

    /// Shows all the diagnostics that are still waiting.
    pub(crate) fn show_all(&mut self) {
        self.diagnostics.settle();
        self.end_line();
    }
}

/// About how many lines an outcome takes in a report.
fn lines_of(outcome: &Outcome) -> u64 {
    match outcome {
        Outcome::Tournament(tournament) => 1 + tournament.player_count() as u64,
        _ => 1,
    }
}

fn lines_of_event(event: ScriptEvent) -> u64 {
    match event {
        ScriptEvent::ClosedQuietly(outcome) => lines_of(outcome),
        ScriptEvent::BattleOpened(..)
        | ScriptEvent::TankPlaced { .. }
        | ScriptEvent::Battle(..)
        | ScriptEvent::TestEnded { .. } => 1,
        ScriptEvent::ClockRan(_)
        | ScriptEvent::MatchPlayed(..)
        | ScriptEvent::Printing(..)
        | ScriptEvent::TestBegan
        | ScriptEvent::Ending(_) => 0,
    }
}

/// Why a statement stopped. The cause is boxed, so that a `Result` fits in a register.
#[derive(Debug)]
pub(crate) struct RunError(Box<Cause>);

#[derive(Debug)]
enum Cause {
    Script(Diagnostic),
    /// The listener could not write a result.
    Output(io::Error),
}

impl RunError {
    /// Gives the script's error, or fails with the listener's.
    pub(crate) fn into_diagnostic(self) -> io::Result<Diagnostic> {
        match *self.0 {
            Cause::Script(error) => Ok(error),
            Cause::Output(error) => Err(error),
        }
    }
}

impl From<Diagnostic> for RunError {
    #[cold]
    fn from(error: Diagnostic) -> Self {
        Self(Box::new(Cause::Script(error)))
    }
}

impl From<io::Error> for RunError {
    #[cold]
    fn from(error: io::Error) -> Self {
        Self(Box::new(Cause::Output(error)))
    }
}
