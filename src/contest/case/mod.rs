//! Contest cases as plain data, which can be made up, edited, checked and written out.

mod battle;
mod message;
mod reader;
mod referee;
mod tournament;

use std::fmt::{Display, Write};

pub(crate) use battle::{BattleInput, CaseOrder, CaseTank, KEYWORDS};
pub(crate) use message::MessageInput;
pub(crate) use reader::CaseReader;
pub(crate) use referee::Referee;
pub(crate) use tournament::TournamentInput;

use super::rules::Problem;
use crate::syntax::{Canonical, Terminator};

/// What to do about cases on which correct solutions may disagree: those that hang on the
/// reading of the wall rule, or on a rounding tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AmbiguityPolicy {
    Allowed,
    Avoided,
}

/// One case of a contest file. It displays as its lines, each with a line end.
pub(crate) trait ContestCase: Clone + Display {
    const PROBLEM: Problem;

    fn lines(&self) -> usize;

    /// Whether a judge's file may hold the case.
    fn is_legal(&self, ambiguity: AmbiguityPolicy) -> bool;

    /// What makes it a case that is legal but that few judges hold, such as "a message that has
    /// only blanks".
    fn oddity(&self) -> Option<&'static str>;
}

/// The contest file that holds these cases.
pub(crate) fn input_of<C: ContestCase>(cases: &[C]) -> String {
    input_ended_by(cases, C::PROBLEM.terminator())
}

pub(crate) fn input_ended_by(cases: &[impl ContestCase], terminator: Terminator) -> String {
    let mut input = String::new();
    for case in cases {
        _ = write!(input, "{case}");
    }
    _ = writeln!(input, "{}", Canonical::Terminator(terminator));
    input
}

/// The number of lines in the contest file that holds these cases.
pub(crate) fn lines_of(cases: &[impl ContestCase]) -> usize {
    cases.iter().map(ContestCase::lines).sum::<usize>() + 1
}
