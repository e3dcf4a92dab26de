//! Tournaments with every kind of average: `-`, `0.000`, `1.000` and all between.

use std::iter;

use super::{Dice, Generate, Size};
use crate::contest::case::{AmbiguityPolicy, TournamentInput};
use crate::contest::rules::{MEETINGS, PLAYERS};
use crate::solvers::tournament::{self, Hand, Move, Verdict};

/// The most matches of a mixed tournament, which leaves room for either limit but not for both.
const MIXED_MATCHES: usize = 10_000;

impl Generate for TournamentInput {
    fn generate(dice: &mut Dice, size: Size, ambiguity: AmbiguityPolicy) -> Self {
        let (players, meetings) = dimensions(dice, size);
        let rarity = dice.pick(&[2, 4, 20]);
        let habits: Vec<_> = iter::repeat_with(|| habit(dice, rarity)).take(players).collect();
        let matches = schedule(dice, players, meetings)
            .into_iter()
            .map(|pair| play(dice, pair, &habits))
            .collect();
        let mut case = Self { players, meetings, matches };
        if ambiguity == AmbiguityPolicy::Avoided {
            case.break_ties();
        }
        case
    }

    fn vary(&mut self, dice: &mut Dice) {
        let new_pairs: Vec<_> = match dice.within(0..=5) {
            0 => {
                self.meetings += 1;
                tournament::pairs(self.players).collect()
            }
            1 => {
                self.players += 1;
                (0..self.players - 1)
                    .map(|other| [other, self.players - 1])
                    .collect::<Vec<_>>()
                    .repeat(self.meetings)
            }
            _ if self.matches.is_empty() => return,
            change => {
                let index = dice.index(&self.matches);
                let hands = &mut self.matches[index];
                if change == 2 {
                    hands.reverse();
                } else {
                    hands[dice.within(0..=1)].shows = dice.pick(&Move::ALL);
                }
                return;
            }
        };
        let hands =
            |pair: [usize; 2]| pair.map(|player| Hand { player, shows: dice.pick(&Move::ALL) });
        self.matches.extend(new_pairs.into_iter().map(hands));
    }
}

fn dimensions(dice: &mut Dice, size: Size) -> (usize, usize) {
    match size {
        Size::Max => (*PLAYERS.end(), *MEETINGS.end()),
        Size::Mixed if dice.one_in(4) => {
            let players = dice.favouring_ends(PLAYERS);
            let most = MIXED_MATCHES / (players * (players - 1) / 2).max(1);
            (players, dice.favouring_ends(1..=most.min(*MEETINGS.end())))
        }
        Size::Mixed if dice.one_in(2) => (dice.within(1..=12), dice.favouring_ends(MEETINGS)),
        Size::Small | Size::Mixed => (dice.within(1..=4), dice.within(1..=3)),
    }
}

/// How a player's matches always end, if they do.
fn habit(dice: &mut Dice, rarity: u32) -> Option<Verdict> {
    dice.one_in(rarity).then(|| dice.pick(&[Verdict::Win, Verdict::Draw, Verdict::Loss]))
}

/// The pairs come round by round, one after the other, or in no order.
fn schedule(dice: &mut Dice, players: usize, meetings: usize) -> Vec<[usize; 2]> {
    let round = tournament::pairs(players);
    let mut pairs: Vec<_> = if dice.one_in(2) {
        iter::repeat_n(round, meetings).flatten().collect()
    } else {
        round.flat_map(|pair| iter::repeat_n(pair, meetings)).collect()
    };
    if !dice.one_in(3) {
        dice.shuffle(&mut pairs);
        for pair in &mut pairs {
            dice.shuffle(pair);
        }
    }
    pairs
}

fn play(dice: &mut Dice, pair: [usize; 2], habits: &[Option<Verdict>]) -> [Hand; 2] {
    let mut hands = pair.map(|player| Hand { player, shows: dice.pick(&Move::ALL) });
    let habits = pair.map(|player| habits[player]);
    // Drawing goes before the other's habit, since one decided match would spoil a `-`.
    let (own, other) =
        if habits[0].is_none() || habits[1] == Some(Verdict::Draw) { (1, 0) } else { (0, 1) };
    let suits = |shows: &Move| Some(shows.against(hands[other].shows)) == habits[own];
    if let Some(shows) = Move::ALL.into_iter().find(suits) {
        hands[own].shows = shows;
    }
    hands
}
