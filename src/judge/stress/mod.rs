//! Finds a small input on which someone's solution is wrong.
//!
//! The program only ever sees legal contest input on which all correct solutions agree.

mod batches;
mod comparison;
mod counterexample;
mod examiner;
mod pace;
mod reduce;
mod search;

use std::io;
use std::time::Duration;

pub(crate) use comparison::{Comparison, Difference};
pub(crate) use counterexample::Counterexample;
use examiner::Examiner;
pub(crate) use examiner::ProgramFault;
use search::Search;

use super::case::{BattleInput, MessageInput, TournamentInput, lines_of};
use super::generate::Generate;
use super::rules::Problem;
use super::shrink::Shrink;
use crate::program::{Program, Stop};

pub(crate) struct StressTest {
    pub(crate) problem: Problem,
    pub(crate) program: Program,
    pub(crate) seed: i64,
    /// How long to search. Shrinking comes on top.
    pub(crate) duration: Duration,
    /// How long one run may take.
    pub(crate) timeout: Duration,
    pub(crate) comparison: Comparison,
}

#[derive(Clone, Copy)]
pub(crate) enum StressProgress {
    Searching { elapsed: Duration, cases: usize },
    Shrinking { lines: usize },
}

/// What the search has tried.
#[derive(Clone, Copy, Default)]
pub(crate) struct SearchTotals {
    pub(crate) cases: usize,
    pub(crate) runs: usize,
}

pub(crate) enum SearchResult {
    NothingFound,
    Found(Box<Counterexample>),
    /// Only during the search; later, an interruption just cuts shrinking short.
    Interrupted,
}

impl StressTest {
    /// An error means that the program cannot be run.
    pub(crate) fn run(
        &self,
        progress: &mut dyn FnMut(StressProgress),
    ) -> io::Result<(SearchResult, SearchTotals)> {
        match self.problem {
            Problem::Message => self.run_on::<MessageInput>(progress),
            Problem::Tournament => self.run_on::<TournamentInput>(progress),
            Problem::Battle => self.run_on::<BattleInput>(progress),
        }
    }

    fn run_on<C: Generate + Shrink>(
        &self,
        progress: &mut dyn FnMut(StressProgress),
    ) -> io::Result<(SearchResult, SearchTotals)> {
        let &Self { ref program, comparison, timeout, .. } = self;
        let mut search = Search::new(Examiner { program, comparison, timeout });
        let conclusion = match search.run::<C>(self.seed, self.duration, progress) {
            Ok(Some(mut failing)) => {
                let original_lines = lines_of(&failing.cases);
                let is_minimal = reduce::reduce(&mut failing, &search, progress).is_ok();
                SearchResult::Found(Box::new(Counterexample::new(
                    failing,
                    original_lines,
                    is_minimal,
                )))
            }
            Ok(None) => SearchResult::NothingFound,
            Err(Stop::Interrupted) => SearchResult::Interrupted,
            Err(Stop::CannotRun(error)) => return Err(error),
        };
        Ok((conclusion, search.totals))
    }
}
