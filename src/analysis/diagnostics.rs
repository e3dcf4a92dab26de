//! Collects a script's diagnostics. None is shown twice, and no more are shown than were asked for.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::mem;

use foldhash::quality::FixedState;

use super::role::FileRole;
use crate::diagnostic::{Circumstance, Code, Diagnostic, Safety, Severity, Span};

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
    /// This is worked out only with [`ReportPolicy::recognises_role`].
    pub(crate) role: FileRole,
}

/// Which diagnostics are wanted, and when.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ReportPolicy {
    pub(crate) warnings: bool,
    /// The most errors, and also the most warnings. 0 is no limit.
    pub(crate) max_errors: usize,
    /// Diagnostics wait for the end of the script, which may correct them, and come in line order.
    pub(crate) is_sorted: bool,
    /// A bot or a task is checked as such, so it is no error that it cannot run alone.
    pub(crate) recognises_role: bool,
}

/// The diagnostics of the parser, the analysis and the interpreter, until they are shown.
#[derive(Debug, Default)]
pub(crate) struct Diagnostics {
    policy: ReportPolicy,
    pub(crate) tally: Tally,
    /// The number of errors with the repeated ones, which the tally leaves out.
    pub(crate) errors_found: usize,
    /// The rest of the input is not worth reading.
    pub(crate) gave_up: bool,
    /// The error of a failed test becomes a warning.
    pub(crate) excuses_tests: bool,
    /// Hashes of [`Key`]s, which are smaller than the keys.
    seen: HashSet<u64, FixedState>,
    /// The diagnostics that a later line may still correct.
    held: Vec<Diagnostic>,
    settled: Vec<Diagnostic>,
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

impl Key {
    fn on_line_of(self, span: &Span) -> u64 {
        FixedState::default().hash_one((span.line.file.key(), span.line.number, self))
    }
}

impl Diagnostics {
    pub(crate) fn new(policy: ReportPolicy) -> Self {
        Self { policy, ..Self::default() }
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.errors_found > 0
    }

    /// Reports a listener's error, unless its line has another.
    pub(crate) fn report_if_first_on_line(&mut self, error: Diagnostic) {
        if !self.seen.contains(&Key::ErrorOnLine.on_line_of(error.span())) {
            self.report(error);
        }
    }

    #[inline]
    pub(crate) fn has_waiting(&self) -> bool {
        !(self.held.is_empty() && self.settled.is_empty())
    }

    /// Takes the diagnostics that are to be shown at the end of a line.
    pub(crate) fn take_due(&mut self) -> Vec<Diagnostic> {
        if !self.policy.is_sorted {
            self.settle();
        }
        mem::take(&mut self.settled)
    }

    /// Puts the diagnostics so far in line order. No later line can correct them any more.
    pub(crate) fn settle(&mut self) {
        // Within a line they stay as found, so a syntax error comes before what its repair shows.
        self.held.sort_by_cached_key(|diagnostic| {
            let span = diagnostic.span();
            let places =
                span.line.file.includers().collect::<Vec<_>>().into_iter().rev().chain([span]);
            places.map(|place| place.line.number).collect::<Vec<_>>()
        });
        for diagnostic in self.held.drain(..) {
            let is_misread = self.seen.contains(&misread(diagnostic.span()));
            self.settled.push(if is_misread { diagnostic.with_fix(None) } else { diagnostic });
        }
    }

    fn hold(&mut self, diagnostic: Diagnostic) {
        if self.held.len() == MAX_HELD {
            self.settle();
        }
        self.held.push(diagnostic);
    }

    fn is_full(&self, count: usize) -> bool {
        count == self.policy.max_errors && count > 0
    }

    /// An error says all that a warning of it would.
    fn silence_warnings_of(&mut self, error: &Diagnostic) {
        let span = error.span();
        self.seen.extend(
            [Key::ErrorAt(span.extent.start), Key::ErrorOnLine].map(|key| key.on_line_of(span)),
        );
        let is_outdone = |warning: &mut Diagnostic| {
            warning.severity() == Severity::Warning
                && (warning.span().overlaps(span)
                    || (warning.kind() == Code::UnusedVariable && error.cites(warning.span()))
                    || error.fix().is_some_and(|fix| fix.touches(warning.span())))
        };
        self.tally.warnings -= self.held.extract_if(.., is_outdone).count();
    }

    fn error(&mut self, error: Diagnostic) {
        self.silence_warnings_of(&error);
        if self.is_full(self.tally.errors) {
            (self.tally.has_more_errors, self.gave_up) = (true, true);
        } else {
            // Reading on would use up the memory that this limit protects.
            self.gave_up |= error.kind() == Code::NameLimit;
            self.tally.errors += 1;
            self.hold(error);
        }
    }

    /// Two tests may fail at one place, and the script goes on however many do. The result says
    /// whether the error is within the limit, and is shown.
    pub(crate) fn failed_test(&mut self, error: Diagnostic) -> bool {
        self.silence_warnings_of(&error);
        self.tally.failed_tests += 1;
        let is_shown = !self.is_full(self.tally.failed_tests_shown);
        if is_shown {
            self.tally.failed_tests_shown += 1;
            let severity = if self.excuses_tests { Severity::Warning } else { Severity::Error };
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
        if self.seen.contains(&Key::ErrorAt(span.extent.start).on_line_of(&span)) {
            // The run has failed here already, but the whole text may tell the fix.
            let fix = warning.fix().cloned();
            self.revise(&span, |error| match error.fix() {
                None if error.kind() == warning.kind() => error.with_fix(fix.clone()),
                _ => error,
            });
        } else if self.is_full(self.tally.warnings) {
            self.tally.has_more_warnings = true;
        } else {
            self.tally.warnings += 1;
            self.hold(warning);
        }
    }

    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        let (severity, code, span) = (diagnostic.severity(), diagnostic.kind(), diagnostic.span());
        let is_wanted = match severity {
            Severity::Error => !self.gave_up,
            Severity::Warning => self.policy.warnings && !self.tally.has_more_warnings,
        };
        self.errors_found += usize::from(severity == Severity::Error);
        match diagnostic.circumstance() {
            // The run ends here, but a task is not wrong for needing an answer.
            Some(Circumstance::TaskWithoutAnswer)
                if self.policy.recognises_role && diagnostic.fix().is_none() =>
            {
                self.tally.role = FileRole::Task;
                return;
            }
            // The rest of the bot would only give more errors of the same cause.
            Some(Circumstance::BotRunAlone) if !self.policy.recognises_role => {
                self.gave_up = true;
            }
            _ => {}
        }
        // One warning is enough for all the actions of an order.
        let start = if code == Code::OrderIgnored { 0 } else { span.extent.start };
        if is_wanted
            && (code != Code::InvalidEncoding || self.seen.insert(misread(span)))
            && self.seen.insert(Key::Reported(severity, code, start).on_line_of(span))
        {
            match severity {
                Severity::Error => self.error(diagnostic),
                Severity::Warning => self.add_warning(diagnostic),
            }
        }
    }

    /// Corrects the diagnostics within this place, unless they are settled. A later line may tell
    /// what an earlier one meant.
    pub(super) fn revise(&mut self, place: &Span, revision: impl Fn(Diagnostic) -> Diagnostic) {
        for held in self.held.iter_mut().filter(|held| place.contains(held.span())) {
            *held = revision(held.clone());
        }
    }

    /// Whether running has failed with this very mistake, on its line or in a call from there.
    pub(super) fn has_failed_with(&self, mistake: &Diagnostic) -> bool {
        self.held.iter().any(|held| {
            held.severity() == Severity::Error
                && held.concerns(mistake.span())
                && held.message() == mistake.message()
        })
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<T: IntoIterator<Item = Diagnostic>>(&mut self, found: T) {
        found.into_iter().for_each(|diagnostic| self.report(diagnostic));
    }
}
