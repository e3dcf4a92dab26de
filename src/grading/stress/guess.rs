//! Guesses the mistake behind one small failing input, where no model predicts all the answers.
//!
//! A program with many mistakes shows only one of them on a small enough input. So the known
//! mistakes that give its answer there are compared on near neighbours of that input.

use std::collections::HashSet;
use std::time::Duration;

use super::hypothesis::{Hypothesis, MistakeId, differ};
use super::runner::{Observation, ProgramRunner};
use super::supply::CaseSupply;
use crate::contest::case::{AmbiguityPolicy, input_of, lines_of};
use crate::contest::generate::Generate;
use crate::contest::models::{Capacities, Outlook};
use crate::grading::shrink::{Shrink, simplest};

/// A longer input shows too many mistakes at once.
const MAX_LINES: usize = 40;
/// How many neighbours are made up in the search for those that tell something.
const NEIGHBOURS_MADE: usize = 600;
/// How many neighbours the program is given: to compare all candidates, and to decide a close case.
const FIRST_RUNS: usize = 60;
const DECIDING_RUNS: usize = 24;
/// The most changes that make a neighbour: at first, and where a difference is harder to find.
const NEAR: usize = 3;
const FAR: usize = 5;
/// On so many neighbours, another mistake may get in the way of a confirmed one.
const MISSES_ALLOWED: usize = 2;
/// A guess must predict the wrong answer on this many neighbours.
const FEWEST_PREDICTED: usize = 3;
/// Among how many pairs of cases an example of each known mistake is sought.
const EXAMPLE_PAIRS: usize = 150;
/// How many of the shortest of those pairs the program is given as they are.
const PLAIN_PAIRS: usize = 40;

/// How a hypothesis has predicted one run. The value is a penalty, and the lowest total wins.
///
/// The program's other mistakes add failures but seldom hide one, so a failure that is left over
/// costs little.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prediction {
    Exact = 0,
    /// The model allows for what the program did, without having said what it would print.
    Vague = 1,
    Unexplained = 3,
    /// The program is right where the model is wrong.
    Refuted = 8,
}

impl Prediction {
    fn of<C: Capacities>(hypothesis: &Hypothesis<C>, run: &Observation<C>) -> Self {
        let forecast = hypothesis.forecast(&run.cases, run.terminator);
        let is_plausible = match forecast.last() {
            // Such a model would explain any answer, so the program must look lost too.
            Some(last) if last.outlook == Outlook::Lost => {
                let before: String = forecast.iter().map(|reply| reply.text.as_str()).collect();
                let is_out_of_step = run.is_cut_short || run.may_be_out_of_step;
                run.fails()
                    && (is_out_of_step && hypothesis.explains(run)
                        || run.output.starts_with(&before))
            }
            _ => hypothesis.explains(run),
        };
        if !is_plausible {
            if run.fails() { Self::Unexplained } else { Self::Refuted }
        } else if forecast.iter().all(|reply| reply.outlook == Outlook::Exact) {
            Self::Exact
        } else {
            Self::Vague
        }
    }
}

pub(super) struct Guesser<'a, 'b, C> {
    runner: &'a mut ProgramRunner<'b>,
    /// The mistakes that are confirmed.
    known: &'a Hypothesis<C>,
    supply: CaseSupply<C>,
    /// The runner's effort after which the program is not run again.
    deadline: Duration,
}

impl<'a, 'b, C: Generate + Capacities + Shrink> Guesser<'a, 'b, C> {
    pub(super) fn new(runner: &'a mut ProgramRunner<'b>, known: &'a Hypothesis<C>) -> Self {
        Self { deadline: runner.deadline(), runner, known, supply: CaseSupply::new(0) }
    }

    /// The mistakes that best explain this failure. Mostly that is one, or none.
    pub(super) fn guess(&mut self, failure: &Observation<C>) -> Vec<MistakeId> {
        self.best_guess(failure, Prediction::Vague)
    }

    /// Whether the neighbours of a confirmed mistake's example go as predicted. Each has a run of
    /// its own, so a mistake that only resembles the effect of others in a long run fails here.
    pub(super) fn holds_nearby(&mut self, mistake: MistakeId, example: &Observation<C>) -> bool {
        let (known, others) = (self.known, self.known.without(mistake));
        let shows = |cases: &[C]| differ(known, &others, cases);
        let runs = self.run_neighbours(example, DECIDING_RUNS, FAR, &shows);
        let missed = runs.iter().filter(|run| !known.explains(run)).count();
        missed <= MISSES_ALLOWED
    }

    fn best_guess(&mut self, failure: &Observation<C>, worst: Prediction) -> Vec<MistakeId> {
        // No model tells of the spacing that only `--exact` minds.
        let is_spacing = failure.is_wrong_answer() && failure.evidence.has_right_output;
        let is_too_long = failure.cases.len() > 2 || lines_of(&failure.cases) > MAX_LINES;
        if is_spacing || is_too_long || !self.runner.has_finished {
            return Vec::new();
        }
        let (known, mut candidates) = (self.known, self.candidates(failure, worst));
        let any_fails =
            |cases: &[C]| candidates.iter().any(|candidate| differ(candidate, known, cases));
        let mut runs = self.run_neighbours(failure, FIRST_RUNS, NEAR, &any_fails);
        let cost = |candidate: &Hypothesis<C>, runs: &[Observation<C>]| -> usize {
            runs.iter().chain([failure]).map(|run| Prediction::of(candidate, run) as usize).sum()
        };
        // The sorts are stable, and the list of mistakes starts with the commonest.
        candidates.sort_by_cached_key(|candidate| cost(candidate, &runs));
        let Some(best) = candidates.first().cloned() else { return Vec::new() };
        let bound = cost(&best, &runs) + Prediction::Refuted as usize;
        candidates.retain(|candidate| cost(candidate, &runs) <= bound);
        let mut rivals = candidates.clone();
        rivals.retain(|rival| names(rival).ne(names(&best)));
        let decides = |cases: &[C]| rivals.iter().any(|rival| differ(rival, &best, cases));
        runs.extend(self.run_neighbours(failure, DECIDING_RUNS, FAR, &decides));
        candidates.sort_by_cached_key(|candidate| cost(candidate, &runs));
        candidates.retain(|candidate| self.is_supported(candidate, &runs));
        let best = candidates.iter().find(|candidate| self.fails_on_simplest(candidate, failure));
        let best =
            best.filter(|best| !failure.is_cut_short || self.finishes_elsewhere(best, failure));
        let ids = best.iter().flat_map(|best| best.ids());
        ids.copied().filter(|id| !known.ids().contains(id)).collect()
    }

    /// Looks for another small input on which the program fails exactly as a known mistake would.
    /// That gives a next step when the first failure is of an unknown kind.
    pub(super) fn find_known_failure(&mut self) -> Option<(Observation<C>, Vec<MistakeId>)> {
        let mut pairs: Vec<_> = (0..EXAMPLE_PAIRS).map(|_| self.supply.pair().to_vec()).collect();
        pairs.sort_by_key(|pair| lines_of(pair));
        let (known, ids) = (self.known, self.possible_mistakes(false));
        let mut names = HashSet::new();
        // The simplest example of each mistake may also show the unknown one, so others are tried too.
        let examples = ids.iter().filter(|&&id| names.insert(C::mistakes()[id].cause.id));
        let examples = examples.filter_map(|&id| {
            let shows = |cases: &[C]| differ(&known.with(id), known, cases);
            Some(simplest(pairs.iter().find(|pair| shows(pair))?, shows))
        });
        let mut tried = HashSet::new();
        for input in pairs[..PLAIN_PAIRS].iter().cloned().chain(examples) {
            if self.runner.effort() >= self.deadline {
                break;
            }
            let run = self.runner.observe(&input).ok()?;
            let is_exact = |candidate: &Hypothesis<C>, run: &Observation<C>| {
                run.is_wrong_answer()
                    && !run.evidence.has_right_output
                    && Prediction::of(candidate, run) == Prediction::Exact
            };
            let mut fitting = ids.iter().copied().filter(|&id| is_exact(&known.with(id), &run));
            let Some(candidate) = fitting.find(|&id| tried.insert(id)).map(|id| known.with(id))
            else {
                continue;
            };
            let input = simplest(&input, |cases| {
                differ(&candidate, known, cases)
                    && self.runner.effort() < self.deadline
                    && self.runner.observe(cases).is_ok_and(|run| is_exact(&candidate, &run))
            });
            let run = self.runner.observe(&input).ok()?;
            let guess = self.best_guess(&run, Prediction::Exact);
            if run.fails() && !guess.is_empty() {
                return Some((run, guess));
            }
        }
        None
    }

    /// The failing input is as simple as the program allows. If the candidate would also fail on a
    /// simpler one, the program must fail there too.
    fn fails_on_simplest(&mut self, candidate: &Hypothesis<C>, failure: &Observation<C>) -> bool {
        let mut cases = simplest(&failure.cases, |cases| differ(candidate, self.known, cases));
        if Prediction::of(candidate, failure) != Prediction::Exact {
            // A lost place may show only in the next case.
            cases.extend_from_within(..);
        }
        self.runner.observe(&cases).is_ok_and(|run| run.fails())
    }

    /// A model that crashes would also fit a program that always crashes, so this tries the
    /// neighbours on which the candidate does not.
    fn finishes_elsewhere(&mut self, candidate: &Hypothesis<C>, failure: &Observation<C>) -> bool {
        let known = self.known;
        let is_spared = |cases: &[C]| !differ(candidate, known, cases);
        let runs = self.run_neighbours(failure, DECIDING_RUNS / 3, FAR, &is_spared);
        2 * runs.iter().filter(|run| !run.is_cut_short).count() > runs.len()
    }

    fn possible_mistakes(&self, is_unusual: bool) -> Vec<MistakeId> {
        let is_possible = |id: &MistakeId| {
            let mistake = &C::mistakes()[*id];
            !mistake.is_harmless
                && (is_unusual || !mistake.needs_unusual_input)
                && self.known.mistakes().all(|known| known.cause.id != mistake.cause.id)
        };
        (0..C::mistakes().len()).filter(is_possible).collect()
    }

    /// The hypotheses with one more mistake that predict the failure, and if none of those is
    /// exact, also the exact ones with two more.
    fn candidates(&self, failure: &Observation<C>, worst: Prediction) -> Vec<Hypothesis<C>> {
        let ids = self.possible_mistakes(failure.cases.iter().any(|case| case.oddity().is_some()));
        let singles = ids.iter().map(|&id| self.known.with(id));
        let singles = singles.filter(|single| differ(single, self.known, &failure.cases));
        let (mut fitting, others): (Vec<_>, Vec<_>) =
            singles.partition(|single| Prediction::of(single, failure) <= worst);
        let is_exact = |it: &Hypothesis<C>| Prediction::of(it, failure) == Prediction::Exact;
        // Almost any two mistakes can give the wrong answer of a battle.
        if C::HAS_TELLING_ANSWERS && !fitting.iter().any(is_exact) {
            let pairs = others.iter().flat_map(|single| ids.iter().map(|&id| single.with(id)));
            fitting.extend(pairs.filter(|pair| pair.explains(failure) && is_exact(pair)));
        }
        fitting
    }

    /// Runs up to `count` neighbours that `is_telling` accepts, each within `distance` changes.
    fn run_neighbours(
        &mut self,
        failure: &Observation<C>,
        count: usize,
        distance: usize,
        is_telling: &dyn Fn(&[C]) -> bool,
    ) -> Vec<Observation<C>> {
        let (mut runs, mut seen) = (Vec::new(), HashSet::from([failure.evidence.input.clone()]));
        let is_unusual = failure.cases.iter().any(|case| case.oddity().is_some());
        let is_allowed = |case: &C| {
            case.is_legal(AmbiguityPolicy::Avoided) && (is_unusual || case.oddity().is_none())
        };
        self.runner.uses_short_timeout = true;
        for _ in 0..NEIGHBOURS_MADE {
            if runs.len() == count || self.runner.effort() >= self.deadline {
                break;
            }
            let (mut cases, dice) = (failure.cases.clone(), &mut self.supply.dice);
            for _ in 0..dice.within(1..=distance) {
                let index = dice.index(&cases);
                cases[index].vary(dice);
            }
            if cases.iter().all(is_allowed) && seen.insert(input_of(&cases)) && is_telling(&cases) {
                let Ok(run) = self.runner.observe(&cases) else { break };
                runs.push(run);
            }
        }
        self.runner.uses_short_timeout = false;
        runs
    }

    /// Whether the program mostly fails as predicted where the candidate's mistake shows.
    fn is_supported(&self, candidate: &Hypothesis<C>, runs: &[Observation<C>]) -> bool {
        let (mut predicted, mut refuted) = (0, 0);
        for run in runs.iter().filter(|run| differ(candidate, self.known, &run.cases)) {
            let prediction = Prediction::of(candidate, run);
            predicted += usize::from(run.fails() && prediction <= Prediction::Vague);
            refuted += usize::from(prediction == Prediction::Refuted);
        }
        predicted >= FEWEST_PREDICTED && predicted >= 3 * refuted
    }
}

fn names<C: Capacities>(hypothesis: &Hypothesis<C>) -> impl Iterator<Item = &'static str> {
    hypothesis.mistakes().map(|mistake| mistake.cause.id)
}
