//! Shrinks failing input in bounded time: against a model where one is confirmed, which needs no
//! runs, and otherwise against the real program.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use super::hypothesis::{Hypothesis, Mark, MistakeId, differ};
use super::runner::{Observation, ProgramRunner, StressProgress};
use crate::contest::case::{AmbiguityPolicy, input_of, lines_of};
use crate::contest::models::{Modelled, Outlook};
use crate::grading::shrink::{Halt, Shrink, shrink};

/// How many inputs of one width that should show a mistake are tried on the program.
const MAX_ATTEMPTS: usize = 6;
/// The widths of the runs of cases among which an example is looked for.
const WIDTHS: [usize; 4] = [1, 2, 3, usize::MAX];

type InputTest<'a, C> = &'a dyn Fn(&[C]) -> bool;

/// Input on which the program was seen to fail.
pub(super) struct Reduced<C> {
    pub(super) observation: Observation<C>,
    /// Whether shrinking ran to its end.
    pub(super) is_minimal: bool,
}

pub(super) struct Reducer<'a, 'b, C> {
    runner: &'a mut ProgramRunner<'b>,
    /// The mistakes that are confirmed.
    hypothesis: &'a Hypothesis<C>,
    /// The runner's effort after which no further input is tried.
    deadline: Duration,
}

impl<'a, 'b, C: Modelled + Shrink> Reducer<'a, 'b, C> {
    pub(super) fn new(runner: &'a mut ProgramRunner<'b>, hypothesis: &'a Hypothesis<C>) -> Self {
        Self { deadline: runner.deadline(), runner, hypothesis }
    }

    /// The simplest input found among `runs` that shows the mistake, and if possible no other.
    pub(super) fn example_of(
        &mut self,
        mistake: MistakeId,
        runs: &[Observation<C>],
        may_be_unusual: bool,
    ) -> Option<Reduced<C>> {
        let (all, right) = (self.hypothesis, Hypothesis::of([]));
        let (others, alone) = (all.without(mistake), Hypothesis::of([mistake]));
        let matters = |cases: &[C]| differ(all, &others, cases) && differ(all, &right, cases);
        let shows_alone = |cases: &[C]| differ(&alone, &right, cases);
        let is_only =
            |cases: &[C]| matters(cases) && shows_alone(cases) && !differ(&others, &right, cases);
        let tests: [InputTest<C>; 3] = [&is_only, &matters, &shows_alone];
        let is_allowed = |case: &C| {
            (may_be_unusual || case.oddity().is_none()) && case.is_legal(AmbiguityPolicy::Avoided)
        };
        for shows in tests {
            // A program that loses its place may show it only in the next case.
            let starts = WIDTHS.iter().flat_map(|&width| {
                let windows =
                    runs.iter().flat_map(move |run| run.cases.windows(width.min(run.cases.len())));
                windows
                    .filter(|cases| shows(cases) && cases.iter().all(is_allowed))
                    .take(MAX_ATTEMPTS)
            });
            for start in starts {
                let start = self.runner.observe(start).ok()?;
                if start.fails() && all.explains(&start) {
                    return Some(self.shrink_by_model(start, shows));
                }
                // Each attempt may cost a whole time-out.
                if self.runner.effort() >= self.deadline {
                    return None;
                }
            }
        }
        None
    }

    fn shrink_by_model(&mut self, start: Observation<C>, shows: InputTest<C>) -> Reduced<C> {
        let hypothesis = self.hypothesis;
        let is_as_predicted = |run: &Observation<C>| run.fails() && hypothesis.explains(run);
        let is_exact = |cases: &[C]| {
            let forecast = hypothesis.forecast(cases, C::PROBLEM.terminator());
            forecast.iter().all(|reply| reply.outlook == Outlook::Exact)
        };
        if is_exact(&start.cases) {
            let (cases, is_minimal) = self
                .shrink(&start.cases, |_, candidate| Ok(shows(candidate) && is_exact(candidate)));
            if let Some(observation) = self.runner.observe(&cases).ok().filter(is_as_predicted) {
                return Reduced { observation, is_minimal };
            }
        }
        self.shrink_by_running(start, shows, is_as_predicted)
    }

    /// The simplest input found that fails as `start` does, in a way that no known mistake explains.
    pub(super) fn unexplained(&mut self, start: &Observation<C>) -> Reduced<C> {
        let hypothesis = self.hypothesis;
        let fails_alike =
            |run: &Observation<C>| run.fails_like(start) && hypothesis.leaves_a_failure_open(run);
        // The output tells which case is wrong, which spares the runs that would look for it.
        let marks = hypothesis.marks(start);
        let failed =
            (0..start.cases.len()).filter(|&index| marks.get(index) == Some(&Mark::Differs));
        let simplest = failed.clone().min_by_key(|&index| start.cases[index].complexity());
        let alone =
            simplest.into_iter().flat_map(|index| [index..=index, index.saturating_sub(1)..=index]);
        let parts = alone.chain(failed.take(1).map(|first| 0..=first));
        let smaller = parts
            .filter(|part| part.clone().count() < start.cases.len())
            .find_map(|part| self.runner.observe(&start.cases[part]).ok().filter(fails_alike));
        let smaller = smaller.unwrap_or_else(|| start.clone());
        self.shrink_by_running(smaller, &|_| true, fails_alike)
    }

    fn shrink_by_running(
        &mut self,
        start: Observation<C>,
        is_worth_a_run: InputTest<C>,
        fails: impl Fn(&Observation<C>) -> bool,
    ) -> Reduced<C> {
        let mut best = start.clone();
        // Each step would cost a whole time-out, so it goes by a short one and checks the result.
        self.runner.uses_short_timeout = start.has_timed_out();
        let (_, mut is_minimal) = self.shrink(&start.cases, |runner, cases| {
            let run = is_worth_a_run(cases).then(|| runner.observe(cases)).transpose();
            let run = run.or(Err(Halt))?.filter(&fails);
            Ok(run.map(|run| best = run).is_some())
        });
        if std::mem::take(&mut self.runner.uses_short_timeout)
            && best.evidence.input != start.evidence.input
            && !self.runner.observe(&best.cases).is_ok_and(|run| fails(&run))
        {
            (best, is_minimal) = (start, false);
        }
        Reduced { observation: best, is_minimal }
    }

    /// Calls [`shrink`] with the deadline, and offers `accept` no input twice.
    fn shrink(
        &mut self,
        start: &[C],
        mut accept: impl FnMut(&mut ProgramRunner, &[C]) -> Result<bool, Halt>,
    ) -> (Vec<C>, bool) {
        let (hasher, mut tried) = (RandomState::new(), HashSet::new());
        let mut lines = lines_of(start);
        shrink(start, |cases| {
            if self.runner.effort() >= self.deadline {
                return Err(Halt);
            }
            (self.runner.progress)(StressProgress::Shrinking { lines });
            let is_kept =
                tried.insert(hasher.hash_one(input_of(cases))) && accept(self.runner, cases)?;
            if is_kept {
                lines = lines_of(cases);
            }
            Ok(is_kept)
        })
    }
}
