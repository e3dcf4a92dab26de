//! Finds the size of input from which a program fails, which points to an array that is too small.

use super::hypothesis::{Hypothesis, Mark, MistakeId, differ};
use super::runner::{Observation, ProgramFault, ProgramRunner};
use super::supply::CaseSupply;
use crate::contest::generate::{Generate, Size};
use crate::contest::models::{Capacities, Cause, Outlook};
use crate::contest::rules::Problem;
use crate::grading::program::Stop;

const SMALL_PAIRS: usize = 300;
/// Sizes that people give to small arrays.
const ROUND_SIZES: [usize; 9] = [5, 8, 10, 16, 20, 32, 50, 64, 80];
/// From here on, little but an array explains a limit.
const LARGE: usize = 90;

pub(super) struct Overflow<C> {
    /// The array's index among the capacities.
    pub(super) capacity: usize,
    /// The least size on which the program fails.
    pub(super) size: usize,
    pub(super) cases: Vec<C>,
    pub(super) cause: Option<Cause>,
}

pub(super) enum FillResult<C> {
    Passes,
    Overflows(Overflow<C>),
    /// The program fails, but not from one size on, or in a way that a model predicts.
    FailsOtherwise(Observation<C>),
}

pub(super) struct OverflowSearch<'a, 'b, C> {
    pub(super) runner: &'a mut ProgramRunner<'b>,
    pub(super) supply: &'a mut CaseSupply<C>,
    /// The mistakes that are known so far.
    pub(super) hypothesis: &'a Hypothesis<C>,
    /// An index among the capacities.
    pub(super) capacity: usize,
}

impl<C: Generate + Capacities> OverflowSearch<'_, '_, C> {
    pub(super) fn run(&mut self) -> Result<FillResult<C>, Stop> {
        let sizes = self.supply.limits[self.capacity].0.sizes.clone();
        let (mut passes, mut fails) = (sizes.start() - 1, *sizes.end());
        let Some(fullest) = self.failure(fails)? else { return Ok(FillResult::Passes) };
        if !fullest.is_cut_short
            && (0..C::mistakes().len()).any(|id| self.may_be_due_to(id, &fullest))
        {
            return Ok(FillResult::FailsOtherwise(fullest));
        }
        let mut least = fullest.clone();
        while passes + 1 < fails {
            let middle = passes.midpoint(fails);
            match self.failure(middle)? {
                Some(observation) => (fails, least) = (middle, observation),
                None => passes = middle,
            }
        }
        // A program may also fail at some sizes only, such as those that end in 0.
        let below = passes - passes / 8;
        for smaller in [below, passes / 10 * 10, passes / 2] {
            // What lies just beyond an array does not always matter, so the far side gets slack.
            let beyond = (fails + fails / 2).min(*sizes.end());
            if self.failure(if sizes.contains(&smaller) { smaller } else { below })?.is_some()
                || self.failure(beyond)?.is_none()
            {
                return Ok(FillResult::FailsOtherwise(least));
            }
        }
        let is_likely = match &fullest.evidence.fault {
            Some(ProgramFault::TimeOut) => C::PROBLEM == Problem::Message,
            // A program that reads one digit of a header loses its place from here on.
            _ if fails == 10 && C::PROBLEM == Problem::Tournament => false,
            _ if fullest.is_cut_short => true,
            _ if C::PROBLEM == Problem::Message => self.loses_text(&fullest),
            // From here on a number has two digits, which explains as much as an array does.
            _ if fails == 10 => false,
            _ => fails >= LARGE || ROUND_SIZES.iter().any(|size| size.abs_diff(fails) <= 1),
        };
        let cause = is_likely.then(|| self.supply.limits[self.capacity].0.cause(fails));
        let Self { capacity, .. } = *self;
        Ok(FillResult::Overflows(Overflow { capacity, size: fails, cases: least.cases, cause }))
    }

    /// Whether the mistake predicts the run, and would not have shown on small cases already.
    fn may_be_due_to(&mut self, mistake: MistakeId, run: &Observation<C>) -> bool {
        let (known, more) = (self.hypothesis, self.hypothesis.with(mistake));
        more.marks(run).iter().all(|&mark| mark == Mark::Agrees)
            && !(0..SMALL_PAIRS).any(|_| differ(known, &more, &self.supply.pair_of(Size::Small)))
    }

    /// Whether messages come out at another length than predicted.
    fn loses_text(&self, observation: &Observation<C>) -> bool {
        let replies = self.hypothesis.forecast(&observation.cases, observation.terminator);
        let text: String = replies.into_iter().map(|reply| reply.text).collect();
        text.trim_end().len() != observation.output.len()
    }

    /// A run on input of this size that the known mistakes do not explain.
    fn failure(&mut self, size: usize) -> Result<Option<Observation<C>>, Stop> {
        let fill = self.supply.limits[self.capacity].0.fill;
        let (cases, terminator) = (fill(&mut self.supply.dice, size), self.hypothesis.terminator());
        let forecast = self.hypothesis.forecast(&cases, terminator);
        if !self.supply.fits(&cases)
            || !cases.iter().all(|case| self.runner.pace.admits(case))
            || self.runner.pace.portion(&cases) < cases.len()
            || forecast.iter().any(|reply| reply.outlook != Outlook::Exact)
        {
            return Ok(None);
        }
        let runs = self.runner.ask_fairly(&cases, terminator)?;
        Ok(runs.into_iter().find(|run| !self.hypothesis.explains(run)))
    }
}
