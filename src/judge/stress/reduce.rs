//! Shrinks failing input against the real program, in bounded time.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use super::StressProgress;
use super::examiner::{Examiner, ProgramFault, RunResult};
use super::search::{Failing, Search};
use crate::judge::case::{ContestCase, input_of, lines_of};
use crate::judge::shrink::{Halt, Shrink, shrink};
use crate::program::Program;

/// No run is started after this long.
const PATIENCE: Duration = Duration::from_secs(20);

/// Replaces `failing` by the simplest input found that fails alike. Even after a [`Halt`] it holds
/// input on which the program was seen to fail.
pub(super) fn reduce<C: ContestCase + Shrink>(
    failing: &mut Failing<C>,
    search: &Search,
    progress: &mut dyn FnMut(StressProgress),
) -> Result<(), Halt> {
    let elapsed = Program::stopwatch();
    if failing.evidence.fault == ProgramFault::TimeOut {
        // Each step would cost a whole time-out, so it goes by a short one and checks the result.
        let impatient = Examiner { timeout: search.pace.short_timeout(), ..search.examiner };
        let mut guess = failing.clone();
        let ending = reduce_with(impatient, &mut guess, &elapsed, progress);
        if fails_alike(search.examiner, &guess.cases, failing)? {
            return ending;
        }
    }
    reduce_with(search.examiner, failing, &elapsed, progress)
}

fn reduce_with<C: ContestCase + Shrink>(
    examiner: Examiner,
    failing: &mut Failing<C>,
    elapsed: &dyn Fn() -> Duration,
    progress: &mut dyn FnMut(StressProgress),
) -> Result<(), Halt> {
    let (hasher, mut tried) = (RandomState::new(), HashSet::new());
    shrink(failing.cases.clone(), |cases| {
        if elapsed() >= PATIENCE {
            return Err(Halt);
        }
        progress(StressProgress::Shrinking { lines: lines_of(&failing.cases) });
        Ok(tried.insert(hasher.hash_one(input_of(cases))) && fails_alike(examiner, cases, failing)?)
    })
}

/// If so, `cases` take the place of the failing ones.
fn fails_alike<C: ContestCase>(
    examiner: Examiner,
    cases: &[C],
    failing: &mut Failing<C>,
) -> Result<bool, Halt> {
    match examiner.examine(cases).or(Err(Halt))? {
        RunResult::Failed(evidence) if evidence.fault.is_like(&failing.evidence.fault) => {
            *failing = Failing { cases: cases.to_vec(), evidence };
            Ok(true)
        }
        _ => Ok(false),
    }
}
