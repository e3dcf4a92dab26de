//! Stands between the interpreter and the listeners: no result passes after an error, a line has
//! at most one error, and a line in a loop warns once.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;

use super::listeners::Listeners;
use super::options::Options;
use crate::diagnostic::{Code, Diagnostic, Severity, Span};
use crate::interpreter::{Fault, Happening, Outcome, Sink};

/// What has been reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) errors: usize,
    pub(crate) warnings: usize,
    /// An error past the limit was found, and reading stopped there.
    pub(crate) has_more_errors: bool,
    pub(crate) has_more_warnings: bool,
}

/// The gate's memory, which lasts from one read to the next.
#[derive(Debug, Default)]
pub(super) struct Ledger {
    pub(super) tally: Tally,
    /// The rest of the input is not worth reading.
    pub(super) gave_up: bool,
    /// File and line, with the code of a warning or `None` for an error.
    reported: HashSet<(PathBuf, u64, Option<Code>)>,
    /// Warnings wait for the end of their statement, as an error on their line replaces them.
    held: Vec<Diagnostic>,
}

pub(super) struct Gate<'a, 'l> {
    pub(super) options: &'a Options,
    pub(super) ledger: &'a mut Ledger,
    pub(super) listeners: &'a mut Listeners<'l>,
}

impl Gate<'_, '_> {
    pub(super) fn has_failed(&self) -> bool {
        self.ledger.tally.errors > 0
    }

    /// Reports a script's error, and passes on a listener's.
    pub(super) fn settle(&mut self, result: Result<(), Fault>) -> io::Result<()> {
        result.or_else(|fault| fault.into_diagnostic().map(|error| self.diagnostic(error)))
    }

    pub(super) fn release_warnings(&mut self) {
        if !self.ledger.held.is_empty() {
            for warning in std::mem::take(&mut self.ledger.held) {
                self.tell(warning);
            }
        }
    }

    fn is_full(&self, count: usize) -> bool {
        count == self.options.max_errors && count > 0
    }

    fn error(&mut self, error: Diagnostic) {
        if self.ledger.gave_up || !self.ledger.reported.insert(key(error.span(), None)) {
            return;
        }
        let held = self.ledger.held.len();
        self.ledger.held.retain(|warning| !warning.span().is_on_line_of(error.span()));
        self.ledger.tally.warnings -= held - self.ledger.held.len();
        self.release_warnings();
        if self.is_full(self.ledger.tally.errors) {
            (self.ledger.tally.has_more_errors, self.ledger.gave_up) = (true, true);
        } else {
            self.ledger.tally.errors += 1;
            self.tell(error);
        }
    }

    fn warning(&mut self, warning: Diagnostic) {
        if self.ledger.tally.has_more_warnings
            || !self.has_room_for(warning.span())
            || !self.ledger.reported.insert(key(warning.span(), Some(warning.kind())))
        {
            return;
        }
        if self.is_full(self.ledger.tally.warnings) {
            self.ledger.tally.has_more_warnings = true;
        } else {
            self.ledger.tally.warnings += 1;
            self.ledger.held.push(warning);
        }
    }

    fn tell(&mut self, diagnostic: Diagnostic) {
        // A failure to write shows again at the flush before the next read, or at the end.
        _ = self.listeners.report.flush();
        (self.listeners.diagnostics)(diagnostic);
    }
}

impl Sink for Gate<'_, '_> {
    fn outcome(&mut self, outcome: Outcome) -> io::Result<()> {
        if self.has_failed() { Ok(()) } else { self.listeners.report.outcome(outcome) }
    }

    fn happening(&mut self, happening: Happening) -> io::Result<()> {
        if self.has_failed() { Ok(()) } else { self.listeners.report.happening(happening) }
    }

    fn diagnostic(&mut self, diagnostic: Diagnostic) {
        let diagnostic = match &self.listeners.auditor {
            Some(auditor) if diagnostic.severity() == Severity::Warning => {
                auditor.review(diagnostic)
            }
            _ => diagnostic,
        };
        match diagnostic.severity() {
            Severity::Error => self.error(diagnostic),
            Severity::Warning if self.options.warnings => self.warning(diagnostic),
            Severity::Warning => {}
        }
    }

    fn has_room_for(&self, span: &Span) -> bool {
        !self.ledger.gave_up && !self.ledger.reported.contains(&key(span, None))
    }
}

fn key(span: &Span, code: Option<Code>) -> (PathBuf, u64, Option<Code>) {
    let file = &span.line.file;
    (file.identity.clone().unwrap_or_else(|| file.name.clone().into()), span.line.number, code)
}
