//! Shrinks a tournament by whole players and whole rounds, so that all pairs meet equally often.

use std::ops::Range;

use super::{Halt, Shrink, Shrinker};
use crate::contest::case::TournamentInput;
use crate::solvers::tournament::{Hand, Move};

impl Shrink for TournamentInput {
    fn complexity(&self) -> impl Ord + use<> {
        let hands = self.matches.as_flattened();
        let decided = self.matches.iter().filter(|[one, other]| one.shows != other.shows).count();
        let moves: usize = hands.iter().map(|hand| hand.shows as usize).sum();
        let swapped = self.matches.iter().filter(|[one, other]| one.player > other.player).count();
        let is_shuffled = !self.matches.is_sorted_by_key(pair);
        (self.matches.len(), self.players, self.meetings, decided, moves, swapped, is_shuffled)
    }

    fn simplify(shrinker: &mut Shrinker<Self>) -> Result<(), Halt> {
        shrinker.attempt_in_chunks(shrinker.best.players, drop_players)?;
        shrinker.attempt_in_chunks(shrinker.best.meetings, drop_rounds)?;
        shrinker.attempt(|case| case.matches.sort_by_key(pair))?;
        for edit in [draw_with_rocks, avoid_scissors, put_lower_player_first] {
            shrinker.attempt_in_chunks(shrinker.best.matches.len(), |case, chunk| {
                case.matches[chunk].iter_mut().for_each(edit);
                case.break_ties();
            })?;
        }
        Ok(())
    }
}

fn pair([one, other]: &[Hand; 2]) -> (usize, usize) {
    (one.player.min(other.player), one.player.max(other.player))
}

fn drop_players(case: &mut TournamentInput, players: Range<usize>) {
    case.matches.retain(|hands| hands.iter().all(|hand| !players.contains(&hand.player)));
    for hand in case.matches.as_flattened_mut().iter_mut().filter(|hand| hand.player >= players.end)
    {
        hand.player -= players.len();
    }
    case.players -= players.len();
    case.break_ties();
}

/// A pair's first match belongs to round 0, its second to round 1, and so on.
fn drop_rounds(case: &mut TournamentInput, rounds: Range<usize>) {
    let mut met = vec![vec![0; case.players]; case.players];
    case.matches.retain(|hands| {
        let (low, high) = pair(hands);
        let round = met[low][high];
        met[low][high] += 1;
        !rounds.contains(&round)
    });
    case.meetings -= rounds.len();
    case.break_ties();
}

fn draw_with_rocks(hands: &mut [Hand; 2]) {
    for hand in hands {
        hand.shows = Move::Rock;
    }
}

/// Keeps the verdict, with no move but rock and paper.
fn avoid_scissors([one, other]: &mut [Hand; 2]) {
    let plain = [(Move::Rock, Move::Rock), (Move::Rock, Move::Paper), (Move::Paper, Move::Rock)];
    let verdict = one.shows.against(other.shows);
    if let Some(moves) = plain.into_iter().find(|(first, second)| first.against(*second) == verdict)
    {
        (one.shows, other.shows) = moves;
    }
}

fn put_lower_player_first(hands: &mut [Hand; 2]) {
    hands.sort_by_key(|hand| hand.player);
}
