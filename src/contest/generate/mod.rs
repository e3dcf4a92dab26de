//! Makes up legal contest input, aimed at the places where solutions go wrong.
//!
//! Nothing but the seed decides what comes out.

mod battle;
mod dice;
mod message;
mod tournament;

use std::io::{self, Write};

pub(crate) use dice::Dice;

use super::case::{AmbiguityPolicy, BattleInput, ContestCase, MessageInput, TournamentInput};
use super::rules::Problem;
use crate::syntax::Canonical;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Size {
    /// Short enough to work out by hand.
    Small,
    /// Cases of every size, with each limit reached at both ends.
    Mixed,
    /// At all the upper limits at once.
    Max,
}

pub(crate) trait Generate: ContestCase {
    /// Makes up a legal case.
    fn generate(dice: &mut Dice, size: Size, ambiguity: AmbiguityPolicy) -> Self;

    /// Makes one small change, after which the case may not be legal.
    fn vary(&mut self, dice: &mut Dice);
}

/// A contest file that has yet to be made up.
pub(crate) struct Recipe {
    pub(crate) problem: Problem,
    pub(crate) seed: i64,
    pub(crate) cases: u64,
    pub(crate) size: Size,
}

impl Recipe {
    /// Holds only one case in memory at a time.
    pub(crate) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        match self.problem {
            Problem::Message => self.write_cases::<MessageInput>(out),
            Problem::Tournament => self.write_cases::<TournamentInput>(out),
            Problem::Battle => self.write_cases::<BattleInput>(out),
        }?;
        writeln!(out, "{}", Canonical::Terminator(self.problem.terminator()))?;
        out.flush()
    }

    fn write_cases<C: Generate>(&self, out: &mut impl Write) -> io::Result<()> {
        let mut dice = Dice::seeded(self.seed);
        (0..self.cases).try_for_each(|_| {
            write!(out, "{}", C::generate(&mut dice, self.size, AmbiguityPolicy::Allowed))
        })
    }
}
