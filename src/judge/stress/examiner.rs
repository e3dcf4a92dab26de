//! Gives a program one input, and judges what it does.

use std::time::Duration;

use super::comparison::{Comparison, Difference};
use crate::judge::case::{ContestCase, input_of};
use crate::judge::reference;
use crate::program::{Exit, Limits, Program, Stop};

/// Output is endless once it is this much longer than twice the right answer.
const SPARE_OUTPUT: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ProgramFault {
    WrongAnswer(Difference),
    Crash(Exit),
    TimeOut,
    EndlessOutput,
}

impl ProgramFault {
    /// Whether shrinking may trade one for the other.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        matches!((self, other), (Self::WrongAnswer(_), Self::WrongAnswer(_))) || self == other
    }
}

/// A run that went wrong.
#[derive(Clone)]
pub(crate) struct Evidence {
    pub(crate) fault: ProgramFault,
    pub(crate) expected: String,
    pub(crate) stdout: String,
    /// Only its end.
    pub(crate) stderr: String,
}

pub(super) enum RunResult {
    Passed { elapsed: Duration },
    Failed(Evidence),
}

#[derive(Clone, Copy)]
pub(super) struct Examiner<'a> {
    pub(super) program: &'a Program,
    pub(super) comparison: Comparison,
    pub(super) timeout: Duration,
}

impl Examiner<'_> {
    pub(super) fn examine(self, cases: &[impl ContestCase]) -> Result<RunResult, Stop> {
        let input = input_of(cases);
        let expected = reference::answer(&input);
        let limits = Limits { time: self.timeout, output: 2 * expected.len() + SPARE_OUTPUT };
        let run = self.program.run(input, limits)?;
        let [stdout, stderr] =
            [&run.stdout, &run.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
        let fault = match run.status {
            _ if run.stdout.len() >= limits.output => Some(ProgramFault::EndlessOutput),
            None => Some(ProgramFault::TimeOut),
            Some(status) if !status.success() => Some(ProgramFault::Crash(status)),
            Some(_) => {
                self.comparison.first_difference(&expected, &stdout).map(ProgramFault::WrongAnswer)
            }
        };
        Ok(match fault {
            Some(fault) => RunResult::Failed(Evidence { fault, expected, stdout, stderr }),
            None => RunResult::Passed { elapsed: run.elapsed },
        })
    }
}
