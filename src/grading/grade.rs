//! A student's grade.

use std::io;

use super::stress::StressVerdict;
use crate::diagnostic::{io_reason, visible};
use crate::language::tr;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GradeVerdict {
    Ran(StressVerdict),
    BuildFailed,
    /// There was nothing to run, or the machine failed.
    NotGraded,
}

impl From<StressVerdict> for GradeVerdict {
    fn from(verdict: StressVerdict) -> Self {
        Self::Ran(verdict)
    }
}

impl GradeVerdict {
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Ran(verdict) => verdict.id(),
            Self::BuildFailed => "build_failed",
            Self::NotGraded => "not_graded",
        }
    }

    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Ran(verdict) => verdict.words(),
            Self::BuildFailed => tr!("build failed"),
            Self::NotGraded => tr!("not graded"),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Score {
    pub(crate) passed: usize,
    /// The total is at least 1.
    pub(crate) total: usize,
}

impl Score {
    /// The score is rounded down, so that only a full score is 100.
    pub(crate) fn percent(self) -> usize {
        100 * self.passed / self.total
    }
}

pub(crate) struct Grade {
    pub(crate) verdict: GradeVerdict,
    /// `None` if the submission was not graded.
    pub(crate) score: Option<Score>,
    /// The mistake in a line.
    pub(crate) summary: String,
    /// The body of the student's report, safe to print.
    pub(crate) details: String,
}

impl Grade {
    pub(crate) fn not_graded(reason: &str) -> Self {
        let details = format!("{}\n", visible(reason));
        Self { verdict: GradeVerdict::NotGraded, score: None, summary: reason.into(), details }
    }

    pub(crate) fn interrupted() -> Self {
        Self::not_graded(tr!("the grading was interrupted"))
    }

    pub(crate) fn unreadable(error: &io::Error) -> Self {
        Self::not_graded(&tr!("cannot read the file: {reason}", reason = io_reason(error)))
    }

    /// The score as in `7/10`.
    pub(crate) fn fraction(&self) -> String {
        self.score.map_or("-".into(), |Score { passed, total }| format!("{passed}/{total}"))
    }
}
