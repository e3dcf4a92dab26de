//! What a stress test has found, as plain data.

use std::time::Duration;

use super::notes;
use super::runner::{Evidence, ProgramFault};
use crate::contest::models::Cause;
use crate::language::tr;

/// What the search has tried. The runs that look into a failure come on top.
#[derive(Clone, Copy, Default)]
pub(crate) struct SearchTotals {
    pub(crate) cases: usize,
    pub(crate) runs: usize,
    /// The ordinary cases on which nothing new went wrong.
    pub(crate) ordinary: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StressVerdict {
    Clean,
    WrongAnswer,
    Crash,
    TimeOut,
    EndlessOutput,
}

impl StressVerdict {
    pub(super) fn of(evidence: &Evidence) -> Self {
        match evidence.fault {
            None => Self::Clean,
            Some(ProgramFault::WrongAnswer(_)) => Self::WrongAnswer,
            Some(ProgramFault::Crash(_)) => Self::Crash,
            Some(ProgramFault::TimeOut) => Self::TimeOut,
            Some(ProgramFault::EndlessOutput) => Self::EndlessOutput,
        }
    }

    /// The verdict's name in JSON and CSV.
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Clean => "clean",
            Self::WrongAnswer => "wrong_answer",
            Self::Crash => "crash",
            Self::TimeOut => "timeout",
            Self::EndlessOutput => "endless_output",
        }
    }

    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Clean => tr!("clean"),
            Self::WrongAnswer => tr!("wrong answer"),
            Self::Crash => tr!("crash"),
            Self::TimeOut => tr!("timeout"),
            Self::EndlessOutput => tr!("endless output"),
        }
    }
}

#[derive(Default)]
pub(crate) struct StressResult {
    /// One for each distinct mistake. Those that need unusual input come last.
    pub(crate) findings: Vec<StressFinding>,
    /// A warning for each given file whose own answer differs from rbc's.
    pub(crate) disagreements: Vec<String>,
    /// The notes about the given files and the program as a whole. Each finding has notes of its own.
    pub(crate) notes: Vec<String>,
    pub(crate) totals: SearchTotals,
    /// For each given file that was tried, whether the program passed it.
    pub(crate) files_passed: Vec<bool>,
    /// Whether Ctrl-C has cut the test short.
    pub(crate) is_interrupted: bool,
    pub(super) timeout: Duration,
}

impl StressResult {
    pub(crate) fn verdict(&self) -> StressVerdict {
        self.findings.first().map_or(StressVerdict::Clean, StressFinding::verdict)
    }
}

/// An input on which the program fails.
pub(crate) struct StressFinding {
    pub(crate) evidence: Evidence,
    /// The mistakes that were confirmed on fresh cases.
    pub(crate) causes: Vec<Cause>,
    /// The known mistakes that give this answer on this input and on its near neighbours.
    pub(crate) guesses: Vec<Cause>,
    pub(crate) notes: Vec<String>,
    /// What makes the input unusual, if it is.
    pub(crate) oddity: Option<&'static str>,
    /// The given file that the input comes from.
    pub(super) file: Option<String>,
    /// Whether the input has fewer lines than that file.
    pub(super) is_shrunk: bool,
    /// Whether shrinking ran to its end.
    pub(super) is_minimal: bool,
    /// The case to trace, counted from 1.
    pub(super) failing_case: Option<usize>,
}

impl StressFinding {
    /// A finding with only the notes that the run gives by itself.
    pub(super) fn new(evidence: Evidence) -> Self {
        Self {
            notes: notes::on_failure(&evidence),
            evidence,
            causes: Vec::new(),
            guesses: Vec::new(),
            oddity: None,
            file: None,
            is_shrunk: false,
            is_minimal: true,
            failing_case: None,
        }
    }

    pub(crate) fn verdict(&self) -> StressVerdict {
        StressVerdict::of(&self.evidence)
    }

    pub(super) fn is_named(&self) -> bool {
        !self.causes.is_empty() || !self.guesses.is_empty()
    }
}
