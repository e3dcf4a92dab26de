//! Finds the smallest set of mistakes that predicts the most of what a program did.

use std::ops::ControlFlow;

use super::examiner::Observation;
use super::hypothesis::{Hypothesis, Mark, MistakeId};
use crate::judge::models::Modelled;

/// The cost of a wrong prediction. The other costs are less, and break ties.
const MISS: usize = 4;
const MISTAKE_COST: usize = 3;
const MOST_MISTAKES: usize = 5;
/// A pair is dropped once the first observation has cost it this much.
const PAIR_SCREEN: usize = 3 * MISS;

pub(super) struct Fit<'a, C> {
    /// Most hypotheses are dropped on the first, so that should be short and full of failures.
    observations: &'a [&'a Observation<C>],
    candidates: &'a [MistakeId],
    pub(super) best: Hypothesis<C>,
    /// Those that do as well, to within one wrong prediction.
    rivals: Vec<(Hypothesis<C>, usize)>,
    cost: usize,
    first_cost: usize,
}

impl<'a, C: Modelled> Fit<'a, C> {
    /// Adds, drops or replaces one mistake at a time, for as long as that helps.
    pub(super) fn starting_from(
        start: &Hypothesis<C>,
        observations: &'a [&'a Observation<C>],
        candidates: &'a [MistakeId],
    ) -> Self {
        let (best, rivals, unbounded) = (start.clone(), Vec::new(), usize::MAX / 2);
        let mut fit =
            Self { observations, candidates, best, rivals, cost: unbounded, first_cost: unbounded };
        fit.consider(start.clone(), unbounded);
        fit.climb();
        fit
    }

    fn climb(&mut self) {
        loop {
            let before = self.best.clone();
            let smaller = before.ids().iter().map(|&it| before.without(it));
            for base in smaller.chain([before.clone()]) {
                self.consider(base.clone(), self.first_cost + 2 * MISS);
                let size = base.ids().len();
                if size < MOST_MISTAKES && (size + 1) * MISTAKE_COST < self.cost + MISTAKE_COST {
                    for &mistake in self.candidates {
                        self.consider(base.with(mistake), self.first_cost + 2 * MISS);
                    }
                }
            }
            if self.best == before {
                return;
            }
        }
    }

    /// Two mistakes can hide each other, so that neither alone predicts anything. Tells whether
    /// there was reason to try.
    pub(super) fn try_all_pairs(&mut self) -> bool {
        let before = self.best.clone();
        if self.cost <= 2 * MISTAKE_COST + MISS {
            return false;
        }
        for (index, &one) in self.candidates.iter().enumerate() {
            for &other in &self.candidates[..index] {
                self.consider(Hypothesis::of([one, other]), self.first_cost.min(PAIR_SCREEN));
            }
        }
        if self.best != before {
            self.climb();
        }
        true
    }

    pub(super) fn rivals(&self) -> Vec<Hypothesis<C>> {
        let is_rival = |(rival, cost): &&(Hypothesis<C>, usize)| {
            *rival != self.best
                && *cost < self.cost + MISS
                && rival.ids().len() == self.best.ids().len()
        };
        self.rivals.iter().filter(is_rival).map(|(rival, _)| rival.clone()).collect()
    }

    fn consider(&mut self, hypothesis: Hypothesis<C>, first_bound: usize) {
        let base = MISTAKE_COST * hypothesis.ids().len();
        let (mut cost, mut first_cost) = (base, 0);
        for (index, observation) in self.observations.iter().enumerate() {
            let bound = self.cost + MISS - 1;
            let bound = if index == 0 { bound.min(base + first_bound) } else { bound };
            let add = |mark| {
                cost += cost_of(mark);
                if cost > bound { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            if hypothesis.mark(observation, add).is_break() {
                return;
            }
            if index == 0 {
                first_cost = cost - base;
            }
        }
        if cost < self.cost {
            (self.best, self.cost, self.first_cost) = (hypothesis.clone(), cost, first_cost);
        }
        if !self.rivals.iter().any(|(rival, _)| *rival == hypothesis) {
            self.rivals.push((hypothesis, cost));
        }
    }
}

fn cost_of(mark: Mark) -> usize {
    match mark {
        Mark::Agrees | Mark::Unseen => 0,
        Mark::Excused => 1,
        Mark::Spared => MISS - 1,
        Mark::Differs | Mark::BadEnd => MISS,
    }
}
