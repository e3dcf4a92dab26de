//! Feeds a program batch after batch, until it fails or the time is up.

use std::time::Duration;

use super::batches::batches;
use super::examiner::{Evidence, Examiner, ProgramFault, RunResult};
use super::pace::Pace;
use super::{SearchTotals, StressProgress};
use crate::judge::case::{ContestCase, lines_of};
use crate::judge::generate::Generate;
use crate::program::{Program, Stop};

/// Into how many runs a batch that timed out is split.
const PIECES: usize = 16;

/// Input on which the program fails, and what it did there.
#[derive(Clone)]
pub(super) struct Failing<C> {
    pub(super) cases: Vec<C>,
    pub(super) evidence: Evidence,
}

pub(super) struct Search<'a> {
    pub(super) examiner: Examiner<'a>,
    pub(super) pace: Pace,
    pub(super) totals: SearchTotals,
}

impl<'a> Search<'a> {
    pub(super) fn new(examiner: Examiner<'a>) -> Self {
        Self { examiner, pace: Pace::new(examiner.timeout), totals: SearchTotals::default() }
    }

    /// Runs the program at least once, however short the `duration`.
    pub(super) fn run<C: Generate>(
        &mut self,
        seed: i64,
        duration: Duration,
        progress: &mut dyn FnMut(StressProgress),
    ) -> Result<Option<Failing<C>>, Stop> {
        let elapsed = Program::stopwatch();
        for mut batch in batches::<C>(seed) {
            batch.retain(|case| self.pace.admits(case));
            let mut rest = &batch[..];
            while !rest.is_empty() {
                let cases;
                (cases, rest) = rest.split_at(self.pace.portion(rest));
                let failing = self.try_cases(cases)?;
                self.totals.cases += cases.len();
                self.totals.runs += 1;
                if failing.is_some() || elapsed() >= duration {
                    return Ok(failing);
                }
                progress(StressProgress::Searching {
                    elapsed: elapsed(),
                    cases: self.totals.cases,
                });
            }
        }
        Ok(None)
    }

    fn try_cases<C: ContestCase>(&mut self, cases: &[C]) -> Result<Option<Failing<C>>, Stop> {
        match self.run_once(cases)? {
            Some(failing) if failing.evidence.fault == ProgramFault::TimeOut && cases.len() > 1 => {
                self.look_into_time_out(cases)
            }
            failing => Ok(failing),
        }
    }

    fn run_once<C: ContestCase>(&mut self, cases: &[C]) -> Result<Option<Failing<C>>, Stop> {
        Ok(match self.examiner.examine(cases)? {
            RunResult::Passed { elapsed } => {
                self.pace.note_pass(lines_of(cases), elapsed);
                None
            }
            RunResult::Failed(evidence) => Some(Failing { cases: cases.to_vec(), evidence }),
        })
    }

    /// Tells a hang from slowness: a slow program spends as long on the pieces as on the whole.
    fn look_into_time_out<C: ContestCase>(
        &mut self,
        cases: &[C],
    ) -> Result<Option<Failing<C>>, Stop> {
        let elapsed = Program::stopwatch();
        for piece in cases.chunks(cases.len().div_ceil(PIECES)) {
            if let Some(failing) = self.try_cases(piece)? {
                return Ok(Some(failing));
            }
            if elapsed() > self.examiner.timeout / 2 {
                self.pace.note_overload(lines_of(cases));
                return Ok(None);
            }
        }
        // Either the hang takes several of the cases, or the machine was busy for a moment.
        self.run_once(cases)
    }
}
