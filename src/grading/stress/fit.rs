//! Finds the smallest set of mistakes that predicts the most of what a program did.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::hypothesis::{Hypothesis, Mark, MistakeId, forms_of};
use super::runner::Observation;
use crate::contest::models::{Modelled, Reply};

/// The cost of a wrong prediction. The other costs are less, and break ties.
const MISS: usize = 16;
const MISTAKE_COST: usize = 12;
const MAX_MISTAKES: usize = 5;
/// How much worse than the best so far a hypothesis may do on the screen.
const SLACK: usize = 2 * MISS;
/// How many of those that pass the screen are held against all the runs.
const MAX_WEIGHED: usize = 150;
/// How many combinations of the forms of one set of mistakes are tried.
const MAX_FORMS: usize = 400;
/// Even the shortest case takes a model as much work as this many matches.
const LEAST_WORK: usize = 40;
const UNBOUNDED: usize = usize::MAX / 8;

pub(super) struct Fit<'a, C> {
    /// A few short runs that the first hypothesis fails to predict. Nearly all others are dropped
    /// on these, since they do no better.
    screen: &'a [&'a Observation<C>],
    /// All the runs, by which the others are judged.
    runs: &'a [&'a Observation<C>],
    candidates: &'a [MistakeId],
    /// What the models have done so far.
    work: Cell<usize>,
    /// The most that a hypothesis may cost on the screen.
    screen_bound: usize,
    pub(super) best: Hypothesis<C>,
    cost: usize,
    /// A larger hypothesis must cost less than this on the screen. If it does not, its further
    /// mistake is left to the next fit, whose screen will show it.
    growth_bound: usize,
    /// Each hypothesis that came close to the best of its time, with its cost.
    contenders: Vec<(Hypothesis<C>, usize)>,
}

impl<'a, C: Modelled> Fit<'a, C> {
    /// Adds, drops or replaces one mistake at a time, for as long as that helps.
    pub(super) fn starting_from(
        start: &Hypothesis<C>,
        rivals: &[Hypothesis<C>],
        screen: &'a [&'a Observation<C>],
        runs: &'a [&'a Observation<C>],
        candidates: &'a [MistakeId],
    ) -> Self {
        let (best, contenders) = (start.clone(), Vec::new());
        let mut fit = Self {
            screen,
            runs,
            candidates,
            work: Cell::new(0),
            screen_bound: UNBOUNDED,
            best,
            cost: UNBOUNDED,
            growth_bound: UNBOUNDED,
            contenders,
        };
        let on_screen = fit.cost_within(start, screen, UNBOUNDED).unwrap_or(0);
        fit.consider(start.clone(), UNBOUNDED);
        for rival in rivals {
            fit.consider(rival.clone(), UNBOUNDED);
        }
        if let Some(bound) = on_screen.checked_sub(1 + on_screen / 5) {
            // A smaller gain than that is mostly luck.
            fit.screen_bound = fit.screen_bound.min(bound);
            fit.climb();
        }
        fit
    }

    fn climb(&mut self) {
        loop {
            let before = self.best.clone();
            let smaller: Vec<_> =
                before.ids().iter().map(|&mistake| before.without(mistake)).collect();
            for base in &smaller {
                self.consider(base.clone(), UNBOUNDED);
            }
            let may_grow = before.ids().len() < MAX_MISTAKES
                && self.cost > (before.ids().len() + 1) * MISTAKE_COST;
            self.extend(may_grow.then_some(&before).into_iter().chain(&smaller));
            if self.best == before {
                // Two mistakes can undo each other, and leave an effect that a third has alone.
                let ids = before.ids();
                let smallest = smaller.iter().enumerate().flat_map(|(index, base)| {
                    ids[..index].iter().map(|&other| base.without(other))
                });
                self.extend(smallest.collect::<Vec<_>>().iter());
            }
            if self.best == before {
                // One mistake may only make up for the wrong forms of several others.
                self.consider_all(
                    smaller.iter().flat_map(in_all_forms).collect(),
                    self.screen_bound,
                );
            }
            if self.best == before {
                return;
            }
        }
    }

    /// Considers each of these with one more mistake.
    fn extend<'b>(&mut self, bases: impl Iterator<Item = &'b Hypothesis<C>>) {
        let neighbours =
            bases.flat_map(|base| self.candidates.iter().map(|&mistake| base.with(mistake)));
        self.consider_all(neighbours.collect(), self.screen_bound);
    }

    /// Two mistakes can hide each other, so that neither alone predicts anything. Tells whether
    /// the best hypothesis was poor enough to try that.
    pub(super) fn try_all_pairs(&mut self) -> bool {
        let (before, right) = (self.best.clone(), Hypothesis::of([]));
        if self.cost <= 2 * MISTAKE_COST + SLACK
            || self.cost_within(&right, self.runs, 20 * self.cost).is_none()
        {
            return false;
        }
        let pairs = self.candidates.iter().enumerate().flat_map(|(index, &one)| {
            self.candidates[..index].iter().map(move |&other| Hypothesis::of([one, other]))
        });
        self.consider_all(pairs.collect(), self.screen_bound.min(SLACK));
        if self.best != before {
            self.climb();
        }
        true
    }

    pub(super) fn work(&self) -> usize {
        self.work.get()
    }

    /// The hypotheses that do as well as the best, to within one wrong prediction.
    pub(super) fn rivals(&self) -> Vec<Hypothesis<C>> {
        let is_rival = |(rival, cost): &&(Hypothesis<C>, usize)| {
            *rival != self.best
                && *cost < self.cost + MISS
                && rival.ids().len() == self.best.ids().len()
        };
        self.contenders.iter().filter(is_rival).map(|(rival, _)| rival.clone()).collect()
    }

    /// The most promising go first, and so set a tight bound for the others.
    fn consider_all(&mut self, hypotheses: Vec<Hypothesis<C>>, screen_bound: usize) {
        let screened = |hypothesis| {
            Some((self.cost_within(&hypothesis, self.screen, screen_bound)?, hypothesis))
        };
        let mut promising: Vec<_> = hypotheses.into_iter().filter_map(screened).collect();
        promising.sort_by_key(|(cost, _)| *cost);
        for (_, hypothesis) in promising.into_iter().take(MAX_WEIGHED) {
            self.consider(hypothesis, self.screen_bound);
        }
    }

    fn consider(&mut self, hypothesis: Hypothesis<C>, screen_bound: usize) {
        if self.contenders.iter().all(|(known, _)| *known != hypothesis)
            && let Some((on_screen, cost)) = self.weigh(&hypothesis, screen_bound)
        {
            if cost < self.cost {
                (self.best, self.cost) = (hypothesis.clone(), cost);
                self.screen_bound = self.screen_bound.min(on_screen + SLACK);
                // Past the point where a model gives up, the screen can show no further mistake.
                let gives_up = self.screen.iter().any(|run| {
                    hypothesis.forecast(&run.cases, run.terminator).iter().any(Reply::ends_the_run)
                });
                self.growth_bound = if gives_up { UNBOUNDED } else { on_screen };
            }
            self.contenders.push((hypothesis, cost));
        }
    }

    /// The hypothesis's cost on the screen and on all the runs, unless it falls behind.
    fn weigh(&self, hypothesis: &Hypothesis<C>, screen_bound: usize) -> Option<(usize, usize)> {
        let for_size = MISTAKE_COST * hypothesis.ids().len();
        let bound = (self.cost + MISS - 1).checked_sub(for_size)?;
        let on_screen = self.cost_within(hypothesis, self.screen, screen_bound)?;
        if hypothesis.ids().len() > self.best.ids().len() && on_screen >= self.growth_bound {
            return None;
        }
        Some((on_screen, for_size + self.cost_within(hypothesis, self.runs, bound)?))
    }

    /// `None` as soon as it passes the bound.
    fn cost_within(
        &self,
        hypothesis: &Hypothesis<C>,
        observations: &[&Observation<C>],
        bound: usize,
    ) -> Option<usize> {
        let mut cost = 0;
        let flow = observations.iter().try_for_each(|observation| {
            let cases = observation.cases.iter();
            let mut works = cases.map(|case| LEAST_WORK.max(case.lines() * C::WORK_OF_A_LINE));
            hypothesis.mark(observation, |mark| {
                // To tell whether such a run is lost, the model has answered all of its cases.
                let is_replayed =
                    observation.may_be_out_of_step && matches!(mark, Mark::Excused | Mark::Spared);
                let work =
                    if is_replayed { works.by_ref().sum() } else { works.next().unwrap_or(0) };
                self.work.update(|total| total + work);
                cost += cost_of(mark);
                if cost > bound { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        });
        flow.is_continue().then_some(cost)
    }
}

/// The hypotheses with the same mistakes, each in any of its forms.
fn in_all_forms<C: Modelled>(hypothesis: &Hypothesis<C>) -> Vec<Hypothesis<C>> {
    hypothesis.ids().iter().fold(vec![Hypothesis::of([])], |parts, &id| {
        let longer = parts.iter().flat_map(|part| forms_of::<C>(id).map(|form| part.with(form)));
        longer.take(MAX_FORMS).collect()
    })
}

fn cost_of(mark: Mark) -> usize {
    match mark {
        Mark::Agrees | Mark::Unseen => 0,
        // Else a mistake that allows for anything would gain from every stray failure.
        Mark::Doubted => 1,
        Mark::Excused => MISS / 4,
        Mark::Spared => MISS - MISS / 4,
        Mark::Differs | Mark::BadEnd => MISS,
    }
}
