//! Stands between a script and its listener: no result passes after an error, no diagnostic passes
//! twice, and no more pass than were asked for.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::io;

use foldhash::quality::FixedState;

use super::listener::Listener;
use super::options::Options;
use super::role::FileRole;
use crate::diagnostic::{Circumstance, Code, Diagnostic, DiagnosticSink, Safety, Severity, Span};
use crate::interpreter::{Outcome, RunError, ScriptEvent, Sink};

/// No more than this many diagnostics wait to be shown, since each new one is compared with them.
const MAX_HELD: usize = 2000;

/// What has been reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    /// The number of errors, apart from those of failed tests.
    pub(crate) errors: usize,
    pub(crate) warnings: usize,
    /// An error past the limit was found, and reading stopped there.
    pub(crate) has_more_errors: bool,
    pub(crate) has_more_warnings: bool,
    pub(crate) failed_tests: usize,
    pub(crate) failed_tests_shown: usize,
    /// This is worked out only with [`Options::recognises_role`].
    pub(crate) role: FileRole,
}

/// The filter's memory, which lasts from one read to the next.
#[derive(Debug, Default)]
pub(super) struct Reported {
    pub(super) tally: Tally,
    /// Repeated ones too, which the tally leaves out.
    pub(super) errors_found: usize,
    /// The rest of the input is not worth reading.
    pub(super) gave_up: bool,
    /// The error of a failed test becomes a warning.
    pub(super) excuses_tests: bool,
    /// Hashes of [`Key`]s, which are smaller than the keys.
    seen: HashSet<u64>,
    held: Vec<Diagnostic>,
    /// The work of reporting that the interpreter has not taken yet.
    new_work: u64,
}

/// What is remembered of a diagnostic, together with its file and line.
#[derive(Hash)]
enum Key {
    Reported(Severity, Code, usize),
    ErrorAt(usize),
    ErrorOnLine,
}

/// What is remembered of a file that is not in the encoding that it is read in.
fn misread(span: &Span) -> u64 {
    FixedState::default().hash_one(span.line.file.key())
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

impl Key {
    fn on_line_of(self, span: &Span) -> u64 {
        FixedState::default().hash_one((span.line.file.key(), span.line.number, self))
    }
}

pub(super) struct DiagnosticFilter<'a> {
    pub(super) options: &'a Options,
    pub(super) reported: &'a mut Reported,
    pub(super) listener: &'a mut dyn Listener,
}

impl DiagnosticFilter<'_> {
    pub(super) fn has_failed(&self) -> bool {
        self.reported.errors_found > 0
    }

    /// Reports a script's error, and passes on a failure to write.
    pub(super) fn report_run_error(&mut self, result: Result<(), RunError>) -> io::Result<()> {
        result.or_else(|stop| stop.into_diagnostic().map(|error| self.report(error)))
    }

    /// Reports a listener's error, unless its line has another.
    pub(super) fn report_if_first_on_line(&mut self, error: Diagnostic) {
        if !self.reported.seen.contains(&Key::ErrorOnLine.on_line_of(error.span())) {
            self.report(error);
        }
    }

    /// Shows the diagnostics of a line, unless those of the whole script are to be sorted.
    #[inline]
    pub(super) fn end_line(&mut self) {
        if !self.reported.held.is_empty() && !self.options.sorts_diagnostics {
            self.show_held();
        }
    }

    fn hold(&mut self, diagnostic: Diagnostic) {
        if self.reported.held.len() == MAX_HELD {
            self.show_held();
        }
        self.reported.held.push(diagnostic);
    }

    pub(super) fn show_held(&mut self) {
        let mut held = std::mem::take(&mut self.reported.held);
        // Within a line they stay as found, so a syntax error comes before what its repair shows.
        held.sort_by_cached_key(|diagnostic| {
            let span = diagnostic.span();
            let places =
                span.line.file.includers().collect::<Vec<_>>().into_iter().rev().chain([span]);
            places.map(|place| place.line.number).collect::<Vec<_>>()
        });
        for mut diagnostic in held {
            if self.reported.seen.contains(&misread(diagnostic.span())) {
                diagnostic = diagnostic.with_fix(None);
            }
            self.listener.diagnostic(&diagnostic);
        }
    }

    fn is_full(&self, count: usize) -> bool {
        count == self.options.max_errors && count > 0
    }

    /// An error says all that a warning of it would.
    fn silence_warnings_of(&mut self, error: &Diagnostic) {
        let (span, reported) = (error.span(), &mut *self.reported);
        reported.seen.extend(
            [Key::ErrorAt(span.extent.start), Key::ErrorOnLine].map(|key| key.on_line_of(span)),
        );
        let is_outdone = |warning: &mut Diagnostic| {
            warning.severity() == Severity::Warning
                && (warning.span().overlaps(span)
                    || (warning.kind() == Code::UnusedVariable && error.cites(warning.span()))
                    || error.fix().is_some_and(|fix| fix.touches(warning.span())))
        };
        reported.tally.warnings -= reported.held.extract_if(.., is_outdone).count();
    }

    fn error(&mut self, error: Diagnostic) {
        self.silence_warnings_of(&error);
        if self.is_full(self.reported.tally.errors) {
            (self.reported.tally.has_more_errors, self.reported.gave_up) = (true, true);
        } else {
            // Reading on would use up the memory that this limit protects.
            self.reported.gave_up |= error.kind() == Code::NameLimit;
            self.reported.tally.errors += 1;
            self.hold(error);
        }
    }

    /// Two tests may fail at one place, and the script goes on however many do. The result says
    /// whether the error is within the limit, and is shown.
    fn failed_test(&mut self, error: Diagnostic) -> bool {
        self.silence_warnings_of(&error);
        self.reported.tally.failed_tests += 1;
        let is_shown = !self.is_full(self.reported.tally.failed_tests_shown);
        if is_shown {
            self.reported.tally.failed_tests_shown += 1;
            let severity =
                if self.reported.excuses_tests { Severity::Warning } else { Severity::Error };
            // The code that failed here may work for the rest of the script.
            self.hold(
                error
                    .with_severity(severity)
                    .with_safety(Safety::Unsafe)
                    .with_circumstance(Circumstance::FailedTest),
            );
        }
        is_shown
    }

    fn add_warning(&mut self, warning: Diagnostic) {
        let span = warning.span().clone();
        if self.reported.seen.contains(&Key::ErrorAt(span.extent.start).on_line_of(&span)) {
            // The run has failed here already, but the whole text may tell the fix.
            let fix = warning.fix().cloned();
            self.revise(&span, &|error| match error.fix() {
                None if error.kind() == warning.kind() => error.with_fix(fix.clone()),
                _ => error,
            });
        } else if self.is_full(self.reported.tally.warnings) {
            self.reported.tally.has_more_warnings = true;
        } else {
            self.reported.tally.warnings += 1;
            self.hold(warning);
        }
    }
}

impl DiagnosticSink for DiagnosticFilter<'_> {
    fn report(&mut self, diagnostic: Diagnostic) {
        let diagnostic = match diagnostic.severity() {
            Severity::Warning => self.listener.review(diagnostic),
            Severity::Error => diagnostic,
        };
        let (severity, code, span) = (diagnostic.severity(), diagnostic.kind(), diagnostic.span());
        let is_wanted = match severity {
            Severity::Error => !self.reported.gave_up,
            Severity::Warning => self.options.warnings && !self.reported.tally.has_more_warnings,
        };
        self.reported.errors_found += usize::from(severity == Severity::Error);
        match diagnostic.circumstance() {
            // The run ends here, but a task is not wrong for needing an answer.
            Some(Circumstance::TaskWithoutAnswer)
                if self.options.recognises_role && diagnostic.fix().is_none() =>
            {
                self.reported.tally.role = FileRole::Task;
                return;
            }
            // The rest of the bot would only give more errors of the same cause.
            Some(Circumstance::BotRunAlone) if !self.options.recognises_role => {
                self.reported.gave_up = true;
            }
            _ => {}
        }
        // One warning is enough for all the actions of an order.
        let start = if code == Code::OrderIgnored { 0 } else { span.extent.start };
        if is_wanted
            && (code != Code::InvalidEncoding || self.reported.seen.insert(misread(span)))
            && self.reported.seen.insert(Key::Reported(severity, code, start).on_line_of(span))
        {
            match severity {
                Severity::Error => self.error(diagnostic),
                Severity::Warning => self.add_warning(diagnostic),
            }
        }
    }

    fn revise(&mut self, place: &Span, revision: &dyn Fn(Diagnostic) -> Diagnostic) {
        for held in self.reported.held.iter_mut().filter(|held| place.contains(held.span())) {
            *held = revision(held.clone());
        }
    }

    fn has_failed_with(&self, mistake: &Diagnostic) -> bool {
        self.reported.held.iter().any(|held| {
            held.severity() == Severity::Error
                && held.concerns(mistake.span())
                && held.message() == mistake.message()
        })
    }
}

impl Sink for DiagnosticFilter<'_> {
    fn outcome(&mut self, outcome: Outcome) -> io::Result<()> {
        self.reported.new_work += lines_of(&outcome) * self.listener.cost().outcome;
        if self.has_failed() { Ok(()) } else { self.listener.outcome(&outcome) }
    }

    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        self.reported.new_work += lines_of_event(event) * self.listener.cost().event;
        if self.has_failed() { Ok(()) } else { self.listener.event(event) }
    }

    fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.reported.new_work)
    }

    fn warning(&mut self, warning: Diagnostic) {
        self.report(warning);
    }

    fn test(&mut self, name: &str, error: Option<&Diagnostic>) -> io::Result<()> {
        let is_shown = error.is_some_and(|error| self.failed_test(error.clone()));
        self.end_line();
        self.event(ScriptEvent::TestEnded { name, error, is_shown })
    }
}
