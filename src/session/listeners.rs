//! Two general listeners: one for diagnostics alone, and one that joins two others.

use std::io;

use crate::analysis::Bindings;
use crate::diagnostic::Diagnostic;
use crate::interpreter::{Listener, Needs, Outcome, ReportCost, ScriptEvent, SeenLine};
use crate::syntax::Statement;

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
