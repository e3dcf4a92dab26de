//! Searches for failures a stage at a time, and works out which mistakes explain them.
//!
//! Whenever the current hypothesis fails to predict a run, a better one is fitted. At the end of a
//! stage its new mistakes are put to the test on fresh cases, and kept only if they pass.

use std::slice;
use std::time::Duration;

use super::fit::Fit;
use super::hypothesis::{Hypothesis, Mark, MistakeId, forms_of};
use super::obvious::ObviousFailure;
use super::overflow::{FillResult, Overflow, OverflowSearch};
use super::result::SearchTotals;
use super::runner::{Observation, ProgramFault, ProgramRunner, StressProgress};
use super::supply::{CaseSupply, FULL_BATCH, Stage};
use super::{common_features, naming, questions};
use crate::contest::generate::Generate;
use crate::contest::models::{Capacities, Cause, Outlook};
use crate::grading::program::Stop;
use crate::grading::shrink::Shrink;

/// So many unexplained cases are worth a new fit before the stage is over.
const ENOUGH_FAILURES: usize = 12;
const RETEST_PAIRS: usize = 18;
const SINGLE_RUNS: usize = 8;
/// How many questions are put to a program that has never printed anything.
const SILENT_RUNS: usize = 4;
/// The most new fits in a stage.
const MAX_REFITS: usize = 20;
/// The same while some failures are unexplained, when most new fits only work around those.
const MAX_OPEN_REFITS: usize = 4;
/// A stage ends after this many setbacks. A fit that finds nothing better counts as one or two.
const MAX_SETBACKS: usize = 4;
const MAX_CONFIRMATIONS: usize = 5;
const MAX_PAIR_SEARCHES: usize = 2;
const MAX_RIVALS: usize = 40;
/// After the models have done this much work in a stage, a few seconds' worth, fits try no new
/// ones. It bounds the time that goes into failures which no model explains.
const FIT_ALLOWANCE: usize = 50_000_000;
/// How many batches must go as predicted where a hypothesis excuses nothing.
const CONTROL_BATCHES: usize = 4;

/// Failures that no model explains.
pub(super) struct Unexplained<C> {
    pub(super) observation: Observation<C>,
    /// What the failing cases have in common.
    pub(super) shared: Option<String>,
    /// Several of the failing cases were tried alone, and all of them passed.
    pub(super) pass_alone: bool,
}

/// All that has been found out.
pub(super) struct SearchState<C> {
    pub(super) hypothesis: Hypothesis<C>,
    /// The program's mistakes in the order of their discovery, each with its name if that is certain.
    pub(super) confirmed: Vec<(MistakeId, Option<Cause>)>,
    pub(super) overflows: Vec<Overflow<C>>,
    pub(super) unexplained: Vec<Unexplained<C>>,
    /// The runs in which examples are looked for.
    pub(super) archive: Vec<Observation<C>>,
    pub(super) first_failure: Option<Observation<C>>,
    pub(super) totals: SearchTotals,
    pub(super) has_extra_empty_line: bool,
    /// If the first failure is obvious, the search ends there.
    pub(super) obvious_failure: Option<ObviousFailure>,
}

pub(super) struct MistakeSearch<'a, 'b, C> {
    runner: &'a mut ProgramRunner<'b>,
    supply: CaseSupply<C>,
    /// The effort up to the first failure.
    failed_at: Option<Duration>,
    state: SearchState<C>,
    rivals: Vec<Hypothesis<C>>,
    /// The runs of this stage on cases that were made up with no aim.
    survey: Vec<Observation<C>>,
    /// The runs on cases that were chosen to tell hypotheses apart.
    asked: Vec<Observation<C>>,
    pair_searches: usize,
    allowance: usize,
}

impl<'a, 'b, C: Generate + Capacities + Shrink> MistakeSearch<'a, 'b, C> {
    pub(super) fn new(runner: &'a mut ProgramRunner<'b>) -> Self {
        let state = SearchState {
            hypothesis: Hypothesis::of([]),
            confirmed: Vec::new(),
            overflows: Vec::new(),
            unexplained: Vec::new(),
            archive: Vec::new(),
            first_failure: None,
            totals: SearchTotals::default(),
            has_extra_empty_line: false,
            obvious_failure: None,
        };
        Self {
            supply: CaseSupply::new(runner.settings.seed),
            runner,
            failed_at: None,
            state,
            rivals: Vec::new(),
            survey: Vec::new(),
            asked: Vec::new(),
            pair_searches: 0,
            allowance: FIT_ALLOWANCE,
        }
    }

    /// Starts the search as it goes on after a failure, for a program that fails a given file.
    pub(super) fn after_failure(self) -> Self {
        Self { failed_at: Some(self.runner.effort()), ..self }
    }

    /// Runs the program at least once, however short the duration. What has been found out holds
    /// even if the search was stopped.
    pub(super) fn run(mut self) -> (SearchState<C>, Result<(), Stop>) {
        let ending = self.run_stages();
        // After Ctrl-C, the hypothesis may hold mistakes that are not confirmed.
        self.state.hypothesis = self.settled();
        (self.state, ending)
    }

    fn run_stages(&mut self) -> Result<(), Stop> {
        self.stage(Stage::Small, 12, 0.4)?;
        // Larger input would tell no more about a program that has never printed anything.
        if self.state.obvious_failure.is_some() || !self.runner.has_printed {
            return Ok(());
        }
        if self.runner.tolerated.is_some() {
            self.stage(Stage::Small, 8, 0.5)?;
        }
        if !self.has_open_failures() && self.may_go_on() {
            self.fill_arrays()?;
        }
        while self.may_go_on() {
            if !self.has_open_failures() {
                self.stage(Stage::Large, 8, 0.8)?;
            }
            if self.may_go_on() {
                self.stage(Stage::Unusual, 4, 1.0)?;
            }
            if self.failed_at.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// The mistakes that are confirmed.
    fn settled(&self) -> Hypothesis<C> {
        Hypothesis::of(self.state.confirmed.iter().map(|entry| entry.0))
    }

    /// Whether some failures cannot be predicted, so that no later one can be told from them.
    fn has_open_failures(&self) -> bool {
        self.state.unexplained.len() > usize::from(self.runner.tolerated.is_some())
    }

    fn may_go_on(&self) -> bool {
        if self.failed_at.is_none() {
            return self.runner.stopwatch.elapsed() < self.runner.settings.duration;
        }
        !(self.has_open_failures() && self.runner.uses_short_timeout)
    }

    /// Whether this share of the time is used up: of the search, or of what follows a failure.
    fn is_past(&self, share: f64) -> bool {
        match self.failed_at {
            None => self.runner.stopwatch.elapsed() >= self.runner.settings.duration.mul_f64(share),
            Some(start) => {
                self.runner.effort() >= start + self.runner.pace.time_for_failure().mul_f64(share)
            }
        }
    }

    /// How many cases of the survey the hypothesis does not predict.
    fn missed(&self) -> usize {
        naming::unexplained(&self.state.hypothesis, &self.survey)
    }

    /// Surveys about so many batches, within this share of the time, and fits what fails.
    fn stage(&mut self, stage: Stage, batches: usize, share: f64) -> Result<(), Stop> {
        (self.supply.stage, self.allowance) = (stage, FIT_ALLOWANCE);
        let (mut done, mut goal, mut refits, mut setbacks) = (0, batches, 0, 0);
        let most_refits = if self.has_open_failures() { MAX_OPEN_REFITS } else { MAX_REFITS };
        loop {
            let (known, has_failed) = (self.survey.len(), self.state.first_failure.is_some());
            self.survey_a_batch()?;
            if !has_failed && let Some(failure) = &self.state.first_failure {
                self.state.obvious_failure = ObviousFailure::of(failure, self.runner)?;
            }
            if self.state.obvious_failure.is_some() {
                return Ok(());
            }
            done += 1;
            let hypothesis = &self.state.hypothesis;
            let failed =
                self.survey[known..].iter().filter(|observation| !hypothesis.explains(observation));
            let is_cut_short = failed.map(|observation| observation.is_cut_short).max();
            if is_cut_short.is_some_and(|is_cut| is_cut || self.missed() >= ENOUGH_FAILURES) {
                refits += 1;
                if refits <= most_refits && self.refit(self.asked.len())? {
                    goal = goal.max(done + 2);
                    // The new hypothesis has yet to meet a batch.
                    if !self.is_past(2.0 * share) {
                        continue;
                    }
                } else {
                    // A run that is cut short tells of only one failure, but a hang takes long.
                    let is_slight = is_cut_short == Some(true) && !self.runner.uses_short_timeout;
                    setbacks += if is_slight { 1 } else { 2 };
                    if setbacks >= MAX_SETBACKS {
                        break;
                    }
                }
            } else if done == goal
                && goal < 3 * batches
                && (1..ENOUGH_FAILURES).contains(&self.missed())
            {
                // Too few failures say little about a rare mistake.
                goal += 1;
            }
            if done >= goal || self.is_past(share) {
                if self.missed() > 0 {
                    self.refit(self.asked.len())?;
                }
                break;
            }
        }
        self.confirm()?;
        self.close_stage()
    }

    fn survey_a_batch(&mut self) -> Result<(), Stop> {
        let (mut batch, hypothesis) = (self.supply.batch(), &self.state.hypothesis);
        let terminator = hypothesis.terminator();
        batch.retain(|case| self.runner.pace.admits(case));
        if !hypothesis.ids().is_empty() {
            batch = batch.into_iter().map(|case| hypothesis.rewrite(case)).collect();
            // A case on which the program may do anything would hide other failures.
            batch.retain(|case| {
                hypothesis.forecast(slice::from_ref(case), terminator)[0].outlook == Outlook::Exact
            });
        }
        let mut rest = &batch[..];
        while !rest.is_empty() {
            let cases;
            (cases, rest) = rest.split_at(self.runner.pace.portion(rest));
            for observation in self.runner.ask_fairly(cases, terminator)? {
                self.record(&observation);
                self.survey.push(observation);
            }
            if self.is_past(1.0) {
                break;
            }
        }
        Ok(())
    }

    fn record(&mut self, observation: &Observation<C>) {
        let SearchState { totals, first_failure, hypothesis, has_extra_empty_line, .. } =
            &mut self.state;
        totals.cases += observation.cases.len();
        totals.runs += 1;
        if hypothesis.explains(observation) {
            totals.ordinary +=
                observation.cases.iter().filter(|case| case.oddity().is_none()).count();
        }
        if observation.is_legal {
            *has_extra_empty_line |= observation.evidence.has_extra_empty_line();
            if observation.fails() && first_failure.is_none() {
                *first_failure = Some(observation.clone());
                self.failed_at.get_or_insert(self.runner.effort());
            }
        }
        (self.runner.progress)(match self.failed_at {
            None => StressProgress::Searching {
                elapsed: self.runner.stopwatch.elapsed(),
                cases: totals.cases,
            },
            Some(_) => StressProgress::Diagnosing,
        });
    }

    /// The cases that did not turn out as predicted, each with the one before it.
    fn failures<'c>(&self, runs: &'c [Observation<C>]) -> impl Iterator<Item = &'c [C]> {
        let hypothesis = &self.state.hypothesis;
        let failures = runs.iter().rev().filter(|run| !hypothesis.explains(run)).flat_map(|run| {
            let marks = hypothesis.marks(run).into_iter().take(run.cases.len()).enumerate();
            let failed = marks.filter(|&(_, mark)| mark == Mark::Differs);
            failed.map(|(index, _)| &run.cases[index.saturating_sub(1)..=index])
        });
        failures.filter(|cases| cases.iter().all(|case| case.lines() < FULL_BATCH / 20))
    }

    /// Looks for a better hypothesis, and tells whether there is one. The runs that were asked
    /// from `fresh` on have not been fitted yet.
    fn refit(&mut self, fresh: usize) -> Result<bool, Stop> {
        let retest = self.ask_again(fresh)?;
        let hypothesis = &self.state.hypothesis;
        let is_missed = |run: &&Observation<C>| !hypothesis.explains(run);
        let mut screen: Vec<_> = retest.iter().filter(is_missed).collect();
        if screen.is_empty() {
            screen.extend(self.survey.iter().chain(&self.asked[fresh..]).filter(is_missed));
            screen.sort_by_key(|run| run.cases.len());
            screen.truncate(SINGLE_RUNS / 2);
        }
        // The retest repeats failures, and would count them twice against the present hypothesis.
        let runs: Vec<_> = self.asked.iter().rev().chain(&self.survey).collect();
        let (is_unusual, is_open) = (self.supply.stage == Stage::Unusual, self.has_open_failures());
        let is_candidate = |&id: &MistakeId| {
            self.allowance > 0
                && if C::mistakes()[id].needs_unusual_input { is_unusual } else { !is_open }
        };
        let candidates: Vec<_> = (0..C::mistakes().len()).filter(is_candidate).collect();
        let mut fit = Fit::starting_from(hypothesis, &self.rivals, &screen, &runs, &candidates);
        if self.supply.stage == Stage::Small
            && retest.as_ref().is_some_and(|retest| retest.cases.len() >= RETEST_PAIRS)
            && fit.work() < self.allowance
            && self.pair_searches < MAX_PAIR_SEARCHES
        {
            self.pair_searches += usize::from(fit.try_all_pairs());
        }
        self.allowance = self.allowance.saturating_sub(fit.work());
        self.rivals = fit.rivals();
        let is_better = fit.best != *hypothesis;
        self.state.hypothesis = fit.best;
        Ok(is_better)
    }

    /// Runs failing cases together, on which most hypotheses can be dropped quickly. After a run
    /// that was cut short, and so does not tell which case is to blame, it surveys single cases.
    fn ask_again(&mut self, fresh: usize) -> Result<Option<Observation<C>>, Stop> {
        let hypothesis = &self.state.hypothesis;
        let is_cut_short = |observation: &&Observation<C>| {
            observation.is_cut_short && !hypothesis.explains(observation)
        };
        let singles = self.survey.iter().filter(|run| run.cases.len() == 1).count();
        if let Some(run) = self
            .survey
            .last()
            .filter(is_cut_short)
            .filter(|_| fresh == self.asked.len() && singles < 4 * SINGLE_RUNS)
        {
            let mut cases: Vec<_> = run.cases.iter().take(SINGLE_RUNS).cloned().collect();
            cases.extend((cases.len()..SINGLE_RUNS).map(|_| self.supply.pair()[0].clone()));
            for case in cases {
                let case = [hypothesis.rewrite(case)];
                self.survey.push(self.runner.ask(&case, hypothesis.terminator())?);
                if self.is_past(1.0) {
                    break;
                }
            }
            return Ok(None);
        }
        let failures = self.failures(&self.asked[fresh..]).chain(self.failures(&self.survey));
        let cases = failures.take(RETEST_PAIRS).flatten();
        let mut cases: Vec<_> = cases.map(|case| hypothesis.rewrite(case.clone())).collect();
        self.supply.trim(&mut cases);
        cases.truncate(self.runner.pace.portion(&cases));
        (!cases.is_empty()).then(|| self.runner.ask(&cases, hypothesis.terminator())).transpose()
    }

    /// Keeps those new mistakes of the hypothesis that predict fresh cases.
    fn confirm(&mut self) -> Result<(), Stop> {
        let settled = self.settled();
        let new_in = |candidate: &Hypothesis<C>| -> Vec<_> {
            candidate.ids().iter().copied().filter(|id| !settled.ids().contains(id)).collect()
        };
        for round in 1..=MAX_CONFIRMATIONS {
            let mut best = self.state.hypothesis.clone();
            let simpler: Vec<_> = new_in(&best).iter().map(|&id| best.without(id)).collect();
            if simpler.is_empty() {
                break;
            }
            let names = |candidate: &Hypothesis<C>| {
                candidate.mistakes().map(|mistake| &mistake.cause).collect::<Vec<_>>()
            };
            let rivals = self.rivals.iter().filter(|rival| names(rival) != names(&best));
            let rivals: Vec<_> = rivals.take(MAX_RIVALS).cloned().collect();
            let known = self.asked.len();
            for mut cases in questions::make_up(&best, &simpler, &rivals, &mut self.supply) {
                cases.truncate(self.runner.pace.portion(&cases));
                self.asked.push(self.runner.ask(&cases, best.terminator())?);
                // Nothing can be confirmed of a program that never prints, and each run may be a time-out.
                let has_had_its_chance =
                    self.asked.len() - known >= SILENT_RUNS || self.is_past(1.0);
                if !self.runner.has_printed && has_had_its_chance {
                    break;
                }
            }
            let fresh = known..self.asked.len();
            self.survey_controls()?;
            if self.refit(known)? {
                if round < MAX_CONFIRMATIONS && !self.is_past(2.0) {
                    continue;
                }
                self.rivals.push(self.state.hypothesis.clone());
            }
            let is_open = self.has_open_failures();
            let passes = |best: &Hypothesis<C>, id| {
                self.runner.has_printed
                    && !(is_open
                        && (naming::unexplained(best, &self.survey) > 0
                            || best.excuses_any(&self.survey)))
                    && naming::is_confirmed(best, id, &self.asked[fresh.clone()], &self.survey)
            };
            let mut tried = Vec::new();
            while let Some(id) = new_in(&best).into_iter().rfind(|&id| !passes(&best, id)) {
                best = Hypothesis::of([best.without(id).ids(), settled.ids()].concat());
                // A form that predicts less of the same mistake may be right where this one is not.
                let mut forms = forms_of::<C>(id);
                match forms.find(|&form| !tried.contains(&form) && passes(&best.with(form), form)) {
                    Some(form) => {
                        tried.push(form);
                        best = best.with(form);
                    }
                    None => self.rivals.retain(|rival| rival.ids().contains(&id)),
                }
            }
            let confirmed = &mut self.state.confirmed;
            confirmed.retain(|(id, _)| best.ids().contains(id));
            let with_cause = |id| (id, naming::cause(id, &self.rivals));
            confirmed.extend(new_in(&best).into_iter().map(with_cause));
            break;
        }
        self.state.hypothesis = self.settled();
        Ok(())
    }

    /// A mistake that only says where the program may go wrong would excuse failures of any other
    /// cause too. So the program must be seen to do as predicted on cases that avoid those places.
    fn survey_controls(&mut self) -> Result<(), Stop> {
        if self.state.hypothesis.excuses_any(&self.survey) {
            let known = self.survey.len();
            for _ in 0..CONTROL_BATCHES {
                if naming::unexplained(&self.state.hypothesis, &self.survey[known..]) == 0 {
                    self.survey_a_batch()?;
                }
            }
        }
        Ok(())
    }

    /// A run that fails in a new way, which the confirmed mistakes do not explain.
    fn new_failure(&self) -> Option<&Observation<C>> {
        let hypothesis = &self.state.hypothesis;
        let is_new = |run: &&Observation<C>| {
            run.is_legal
                && run.fails()
                && !self.state.unexplained.iter().any(|failure| failure.observation.fails_like(run))
                && hypothesis.leaves_a_failure_open(run)
        };
        self.survey.iter().find(is_new)
    }

    /// Takes note of the failures that are left unexplained.
    fn close_stage(&mut self) -> Result<(), Stop> {
        while let Some(observation) = self.new_failure().cloned() {
            let hypothesis = &self.state.hypothesis;
            let ends_badly = |run: &Observation<C>| hypothesis.marks(run).contains(&Mark::BadEnd);
            if self.supply.stage == Stage::Small
                && self.runner.tolerated.is_none()
                && ends_badly(&observation)
                && matches!(observation.evidence.fault, Some(ProgramFault::Crash(_)))
                && self
                    .survey
                    .iter()
                    .filter(|run| run.is_legal)
                    .all(|run| run.is_cut_short && !hypothesis.marks(run).contains(&Mark::Unseen))
            {
                self.runner.tolerated.clone_from(&observation.evidence.fault);
            }
            let shared = common_features::describe(hypothesis, &self.survey);
            let later = self.failures(&self.survey).filter_map(|cases| cases.get(1).cloned());
            let later: Vec<_> = later.take(SINGLE_RUNS / 2).collect();
            let mut pass_alone = later.len() == SINGLE_RUNS / 2;
            for case in later {
                pass_alone = pass_alone && hypothesis.explains(&self.runner.observe(&[case])?);
            }
            self.state.unexplained.push(Unexplained { observation, shared, pass_alone });
            self.state.archive.append(&mut self.asked);
        }
        if self.failed_at.is_some() {
            self.state.archive.append(&mut self.survey);
            self.state.archive.extend(self.asked.iter().cloned());
        }
        self.survey.clear();
        Ok(())
    }

    fn fill_arrays(&mut self) -> Result<(), Stop> {
        self.supply.stage = Stage::Large;
        for capacity in 0..self.supply.limits.len() {
            let (runner, supply) = (&mut *self.runner, &mut self.supply);
            let hypothesis = &self.state.hypothesis;
            match (OverflowSearch { runner, supply, hypothesis, capacity }).run()? {
                FillResult::Passes => {}
                FillResult::Overflows(overflow) => {
                    self.supply.limits[capacity].1 = overflow.size;
                    self.state.overflows.push(overflow);
                    self.failed_at.get_or_insert(self.runner.effort());
                }
                FillResult::FailsOtherwise(observation) => {
                    self.record(&observation);
                    let is_cut_short = observation.is_cut_short;
                    self.survey.push(observation);
                    // Input that fills the other arrays would meet the same crash, and blame them.
                    if is_cut_short {
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}
