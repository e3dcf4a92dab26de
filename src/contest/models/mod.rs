//! Models of how solutions go wrong.
//!
//! Each problem has a plain solution with flaws that can be switched on, alone or together. It
//! shares no code with the solvers, which stay exact. Arrays that are too small are described
//! apart, as capacities, since only the size from which a program fails can be predicted.
//!
//! To see which mistakes a file catches, take `Model::<C>::all()` for a kind of case `C`. Each has
//! a `cause` with its id and text, and says whether it `is_refuted_by` the file's cases. Generated
//! cases seldom fill an array, so `Model::filling_input` makes up cases that do.

mod battle;
mod capacity;
mod message;
mod mistake;
mod solution;
mod tournament;

use indexmap::IndexMap;

pub(crate) use battle::winners_by_wall_rule;
pub(crate) use capacity::{Capacities, Capacity};
pub(crate) use mistake::Cause;
pub(crate) use mistake::KnownMistake;
pub(crate) use solution::{Modelled, Outlook, Reply, Solution};

use super::generate::Dice;

/// A solution with one mistake.
pub(crate) struct Model<C: Modelled> {
    pub(super) cause: Cause,
    pub(super) needs_unusual_input: bool,
    defect: Defect<C>,
}

enum Defect<C: Modelled> {
    Flaw(C::Flaw),
    /// An array has room for one less than the contest allows.
    Room(Capacity<C>),
}

impl<C: Capacities> Model<C> {
    /// One model for each id, in the form that is hardest to notice.
    pub(super) fn all() -> Vec<Self> {
        let mistakes = C::mistakes().iter().filter(|mistake| !mistake.is_harmless);
        let by_id: IndexMap<_, _> = mistakes.map(|mistake| (mistake.cause.id, mistake)).collect();
        let flawed = by_id.into_values().map(|mistake| Self {
            cause: mistake.cause.clone(),
            needs_unusual_input: mistake.needs_unusual_input,
            defect: Defect::Flaw(mistake.flaw),
        });
        let too_small = C::capacities()
            .into_iter()
            .filter(|capacity| capacity.is_contest_limit)
            .map(|capacity| Self {
                cause: capacity.cause(*capacity.sizes.end()),
                needs_unusual_input: false,
                defect: Defect::Room(capacity),
            });
        flawed.chain(too_small).collect()
    }

    /// What it prints for a file of these cases. `None` if it crashes or loses its place there.
    pub(super) fn output(&self, cases: &[C]) -> Option<String> {
        match &self.defect {
            Defect::Flaw(flaw) => Solution::new([*flaw]).output(cases),
            Defect::Room(capacity) if (capacity.measure)(cases) >= *capacity.sizes.end() => None,
            Defect::Room(_) => Solution::new([]).output(cases),
        }
    }

    /// Whether a judge that overlooks blanks at the ends of lines and of the output rejects it.
    pub(super) fn is_refuted_by(&self, cases: &[C]) -> bool {
        let right = Solution::new([]).output(cases);
        self.output(cases).as_deref().map(str::trim_end) != right.as_deref().map(str::trim_end)
    }

    /// For an array that is too small, legal and ordinary cases that overflow it.
    pub(super) fn filling_input(&self, dice: &mut Dice) -> Option<Vec<C>> {
        let Defect::Room(capacity) = &self.defect else { return None };
        Some((capacity.fill)(dice, *capacity.sizes.end()))
    }
}

#[cfg(test)]
mod tests;
