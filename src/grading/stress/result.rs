//! What a stress test has found, as plain data.

use std::time::Duration;

use super::runner::{Evidence, ProgramFault};
use crate::contest::models::Cause;

#[derive(Clone, Copy)]
pub(crate) enum StressProgress {
    Searching { elapsed: Duration, cases: usize },
    Trying { done: usize, files: usize },
    Diagnosing,
    Shrinking { lines: usize },
}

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

    /// As JSON has it.
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Clean => "clean",
            Self::WrongAnswer => "wrong_answer",
            Self::Crash => "crash",
            Self::TimeOut => "timeout",
            Self::EndlessOutput => "endless_output",
        }
    }
}

pub(crate) struct StressResult {
    /// One for each distinct mistake. Those that need unusual input come last.
    pub(crate) findings: Vec<StressFinding>,
    /// On the answers beside given files that are not rbc's.
    pub(crate) disagreements: Vec<String>,
    /// About the given files and the program as a whole. Each finding has notes of its own.
    pub(crate) notes: Vec<String>,
    pub(crate) totals: SearchTotals,
    /// For each given file that was tried, whether the program passed it.
    pub(crate) files_passed: Vec<bool>,
    /// Ctrl-C has cut it short.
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
    /// Only those that were confirmed on fresh cases.
    pub(crate) causes: Vec<Cause>,
    /// The known mistakes that give this answer on this input and on its near neighbours.
    pub(crate) guesses: Vec<Cause>,
    pub(crate) notes: Vec<String>,
    /// What makes the input unusual, if it is.
    pub(crate) oddity: Option<&'static str>,
    /// The given file that it comes from.
    pub(super) file: Option<String>,
    /// How long the input was before shrinking.
    pub(super) original_lines: usize,
    /// Whether shrinking ran to its end.
    pub(super) is_minimal: bool,
    /// The case to trace, counted from 1.
    pub(super) failing_case: Option<usize>,
}

impl StressFinding {
    pub(crate) fn verdict(&self) -> StressVerdict {
        StressVerdict::of(&self.evidence)
    }

    pub(super) fn is_named(&self) -> bool {
        !self.causes.is_empty() || !self.guesses.is_empty()
    }
}
