//! Models of how solutions go wrong.
//!
//! Each problem has a plain solution with flaws that can be switched on, alone or together. It
//! shares no code with the solvers, which stay exact. Arrays that are too small are described
//! apart, as capacities, since only the size from which a program fails can be predicted.
//!
//! A [`Model`] is a solution with one mistake, and tells whether some cases catch that mistake.

mod battle;
mod capacity;
mod message;
mod mistake;
mod solution;
mod tournament;

use indexmap::IndexMap;

pub(crate) use battle::winners_by_wall_rule;
pub(crate) use capacity::{Capacities, Capacity};
pub(crate) use mistake::{Cause, KnownMistake};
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

    /// Whether a judge that overlooks blanks at the ends of lines and of the output rejects the
    /// model on these cases. `right` is the right output for them.
    pub(super) fn is_refuted_by(&self, cases: &[C], right: &str) -> bool {
        let flaw = match &self.defect {
            Defect::Flaw(flaw) => *flaw,
            Defect::Room(capacity) => return (capacity.measure)(cases) >= *capacity.sizes.end(),
        };
        let mut output = String::new();
        for reply in Solution::new([flaw]).replies(cases, C::PROBLEM.terminator()) {
            output += &reply.text;
            // Most models fail on the first cases, which saves playing the long ones after them.
            if reply.outlook != Outlook::Exact || !right.starts_with(output.trim_end()) {
                return true;
            }
        }
        output.trim_end() != right.trim_end()
    }

    /// For an array that is too small, legal and ordinary cases that overflow it.
    pub(super) fn filling_input(&self, dice: &mut Dice) -> Option<Vec<C>> {
        let Defect::Room(capacity) = &self.defect else { return None };
        Some((capacity.fill)(dice, *capacity.sizes.end()))
    }
}

/// What the solution without flaws prints for a file of these cases.
pub(super) fn right_output<C: Modelled>(cases: &[C]) -> String {
    Solution::new([]).replies(cases, C::PROBLEM.terminator()).map(|reply| reply.text).collect()
}

#[cfg(test)]
mod tests;
