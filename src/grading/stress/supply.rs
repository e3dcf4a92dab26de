//! The endless supply of cases. Nothing but the seed decides it.

use crate::contest::case::{AmbiguityPolicy, lines_of};
use crate::contest::generate::{Dice, Generate, Size};
use crate::contest::models::{Capacities, Capacity};
use crate::contest::rules::Problem;

const MAX_CASES: usize = 256;
/// A batch ends with the case that takes it to this many lines.
pub(super) const FULL_BATCH: usize = 5000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// Ordinary cases for which no array is too small.
    Small,
    /// Ordinary cases of every size.
    Large,
    /// Every other case is one that few judges hold.
    Unusual,
}

pub(super) struct CaseSupply<C> {
    pub(super) dice: Dice,
    pub(super) stage: Stage,
    /// Each with the size that input stays below.
    pub(super) limits: Vec<(Capacity<C>, usize)>,
    batches: usize,
    drawn: usize,
}

impl<C: Generate + Capacities> CaseSupply<C> {
    pub(super) fn new(seed: i64) -> Self {
        let limits = C::capacities().into_iter().map(|capacity| (capacity, usize::MAX)).collect();
        Self { dice: Dice::seeded(seed), stage: Stage::Small, limits, batches: 0, drawn: 0 }
    }

    /// The first batches are short, so that a plain mistake is met on plain input.
    pub(super) fn batch(&mut self) -> Vec<C> {
        let most = [1, 4, 16, 64].get(self.batches).copied().unwrap_or(MAX_CASES);
        let most = C::PROBLEM
            .most_cases()
            .map_or(most, |limit| most.min(limit.try_into().unwrap_or(most)));
        self.batches += 1;
        let size = match self.batches % 8 {
            _ if self.stage != Stage::Large => Size::Small,
            4 => Size::Max,
            0 => Size::Small,
            _ => Size::Mixed,
        };
        let (mut batch, mut lines) = (Vec::new(), 0);
        while batch.len() < most && lines < FULL_BATCH {
            batch.push(self.case(size));
            lines += lines_of(&batch[batch.len() - 1..]) - 1;
        }
        self.trim(&mut batch);
        batch
    }

    /// Two cases, so that what one leaves behind can show in the other.
    pub(super) fn pair(&mut self) -> [C; 2] {
        let is_large = self.stage == Stage::Large && self.dice.one_in(2);
        self.pair_of(if is_large { Size::Mixed } else { Size::Small })
    }

    pub(super) fn pair_of(&mut self, size: Size) -> [C; 2] {
        [(); 2].map(|()| self.case(size))
    }

    /// Drops the cases that one run may not hold.
    pub(super) fn trim(&self, cases: &mut Vec<C>) {
        while !self.fits(cases) {
            cases.pop();
        }
    }

    pub(super) fn fits(&self, cases: &[C]) -> bool {
        self.limits.iter().all(|(capacity, limit)| {
            let limit = if self.stage == Stage::Large { limit } else { capacity.sizes.start() };
            (capacity.measure)(cases) < *limit
        })
    }

    fn case(&mut self, mut size: Size) -> C {
        self.drawn += 1;
        let is_odd = self.stage == Stage::Unusual && self.drawn.is_multiple_of(2);
        if is_odd && C::PROBLEM == Problem::Message {
            // Only these are ever a keyword and nothing else.
            size = Size::Mixed;
        }
        loop {
            let case = [C::generate(&mut self.dice, size, AmbiguityPolicy::Avoided)];
            if !self.fits(&case) {
                size = if size == Size::Max { Size::Mixed } else { size };
            } else if case[0].oddity().is_some() == is_odd {
                let [case] = case;
                return case;
            }
        }
    }
}
