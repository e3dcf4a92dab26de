//! A tournament as contest input.

use std::{fmt, mem};

use super::{AmbiguityPolicy, ContestCase};
use crate::contest::rules::{MEETINGS, PLAYERS, Problem};
use crate::language::tr;
use crate::solvers::tournament::{Hand, Tournament};
use crate::syntax::Canonical;

/// Whoever builds or edits one sees to it that each pair plays `meetings` of the matches.
#[derive(Clone, Debug)]
pub(crate) struct TournamentInput {
    pub(crate) players: usize,
    pub(crate) meetings: usize,
    pub(crate) matches: Vec<[Hand; 2]>,
}

impl TournamentInput {
    /// Turns matches into draws until no average is a rounding tie.
    pub(crate) fn break_ties(&mut self) {
        let mut tied = self.ties();
        while tied.contains(&true) {
            for [first, second] in self.matches.iter_mut().filter(|[a, b]| a.shows != b.shows) {
                if mem::take(&mut tied[first.player]) | mem::take(&mut tied[second.player]) {
                    second.shows = first.shows;
                }
            }
            tied = self.ties();
        }
    }

    /// For each player, whether the average is a rounding tie.
    fn ties(&self) -> Vec<bool> {
        let mut tournament = Tournament::default();
        tournament.admit(self.players);
        for &[first, second] in &self.matches {
            tournament.play(first, second).expect("a match is between two of the players");
        }
        tournament.records().iter().map(|record| record.is_rounding_tie()).collect()
    }
}

impl ContestCase for TournamentInput {
    const PROBLEM: Problem = Problem::Tournament;

    fn lines(&self) -> usize {
        1 + self.matches.len()
    }

    fn is_legal(&self, ambiguity: AmbiguityPolicy) -> bool {
        PLAYERS.contains(&self.players)
            && MEETINGS.contains(&self.meetings)
            && 2 * self.matches.len() == self.meetings * self.players * (self.players - 1)
            && (ambiguity == AmbiguityPolicy::Allowed || !self.ties().contains(&true))
    }

    fn oddity(&self) -> Option<&'static str> {
        (self.players == 1).then_some(tr!("a tournament of one player"))
    }
}

impl fmt::Display for TournamentInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", Canonical::Header(self.players as u64, self.meetings as u64))?;
        self.matches.iter().try_for_each(|[first, second]| {
            let (one, other) = (first.player + 1, second.player + 1);
            writeln!(f, "{}", Canonical::Match([(&one, first.shows), (&other, second.shows)]))
        })
    }
}
