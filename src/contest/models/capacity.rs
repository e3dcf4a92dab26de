//! What solutions keep in arrays, and input that fills those to a chosen size.

use std::iter;
use std::ops::RangeInclusive;

use super::mistake::Cause;
use super::solution::Modelled;
use crate::contest::case::{BattleInput, CaseOrder, CaseTank, MessageInput, TournamentInput};
use crate::contest::generate::Dice;
use crate::contest::rules::{
    MAX_MESSAGES, MEETINGS, MESSAGE_LENGTH, NAME_LENGTH, ORDERS, PLAYERS, TANKS,
};
use crate::language::tr;
use crate::solvers::battle::{Action, Crossing, Heading, LAST_LINE, TankId};
use crate::solvers::tournament::{self, Hand, Move};

/// The most matches that are tried in one tournament, which slow programs still get through.
const MAX_MATCHES: usize = 20_000;

/// Something of which a program may have room for too few.
pub(crate) struct Capacity<C> {
    id: &'static str,
    /// Such as "players in a tournament".
    pub(crate) things: &'static str,
    /// What is right.
    advice: &'static str,
    /// From just above what small cases need, to the most that is tried.
    pub(crate) sizes: RangeInclusive<usize>,
    /// Whether the contest allows no more than is tried.
    pub(super) is_contest_limit: bool,
    pub(crate) measure: fn(&[C]) -> usize,
    /// Makes up input of that size, whose answer depends on the last of the things.
    pub(crate) fill: fn(&mut Dice, usize) -> Vec<C>,
}

impl<C> Capacity<C> {
    /// `size` is the least on which the program fails.
    pub(crate) fn cause(&self, size: usize) -> Cause {
        let (room, things) = (size - 1, self.things);
        let does = tr!(
            "the program has room for only {room} {things}, since it fails from {size} on",
            room,
            things,
            size
        );
        Cause::new(self.id, &does, self.advice)
    }
}

pub(crate) trait Capacities: Modelled {
    /// Input that fills one of them may fill those before it too, but none after it.
    fn capacities() -> Vec<Capacity<Self>>;
}

impl Capacities for MessageInput {
    fn capacities() -> Vec<Capacity<Self>> {
        let line = Capacity {
            id: "line_buffer_too_small",
            things: tr!("characters in a line"),
            advice: tr!(
                "A message can have 200 characters, and a C string also needs room for the line \
            break and the final `\\0`."
            ),
            sizes: 13..=*MESSAGE_LENGTH.end(),
            is_contest_limit: true,
            measure: |cases| largest(cases, |case: &Self| case.text.len()),
            fill: |dice, size| vec![letters(dice, size), letters(dice, 1)],
        };
        let file = Capacity {
            id: "too_few_messages",
            things: tr!("messages in a file"),
            advice: tr!("There can be 100."),
            sizes: 41..=MAX_MESSAGES,
            is_contest_limit: true,
            measure: <[_]>::len,
            fill: |dice, size| iter::repeat_with(|| letters(dice, 3)).take(size).collect(),
        };
        vec![line, file]
    }
}

impl Capacities for TournamentInput {
    fn capacities() -> Vec<Capacity<Self>> {
        let meetings = Capacity {
            id: "too_few_meetings",
            things: tr!("matches for each pair"),
            advice: tr!("A pair can play 100 times."),
            sizes: 4..=*MEETINGS.end(),
            is_contest_limit: true,
            measure: |cases| largest(cases, |case: &Self| case.meetings),
            fill: |dice, size| vec![round_robin(dice, 2, size)],
        };
        let matches = Capacity {
            id: "too_few_matches",
            things: tr!("matches in a tournament"),
            advice: tr!(
                "There can be 495,000. Count each match as you read it, and do not store them."
            ),
            sizes: 100..=MAX_MATCHES,
            is_contest_limit: false,
            measure: |cases| largest(cases, |case: &Self| case.matches.len()),
            fill: |dice, size| {
                let pairs = |players: usize| players * (players - 1) / 2;
                let players = (2..=100).find(|&count| pairs(count) * 100 >= size).unwrap_or(2);
                vec![round_robin(dice, players, size.div_ceil(pairs(players)))]
            },
        };
        let players = Capacity {
            id: "too_few_players",
            things: tr!("players in a tournament"),
            advice: tr!("There can be 100, numbered from 1, so an array needs 101 elements."),
            sizes: 5..=*PLAYERS.end(),
            is_contest_limit: true,
            measure: |cases| largest(cases, |case: &Self| case.players),
            // What lies beyond an array is often not cleared, which only a second case shows.
            fill: |dice, size| vec![round_robin(dice, size, 1), round_robin(dice, size, 1)],
        };
        // Many matches need many players, so a limit on players must be found first.
        vec![meetings, players, matches]
    }
}

impl Capacities for BattleInput {
    fn capacities() -> Vec<Capacity<Self>> {
        let tanks = Capacity {
            id: "too_few_tanks",
            things: tr!("tanks in a battle"),
            advice: tr!("There can be 10, and an array that is indexed from 1 needs 11 elements."),
            sizes: 5..=*TANKS.end(),
            is_contest_limit: true,
            measure: |cases| largest(cases, |case: &Self| case.tanks.len()),
            fill: |dice, size| [0, size - 1].map(|winner| volley(dice, size, winner)).into(),
        };
        let name = Capacity {
            id: "name_buffer_too_small",
            things: tr!("letters in a name"),
            advice: tr!(
                "A name can have 10 letters, and a C string also needs room for the final `\\0`."
            ),
            sizes: 8..=*NAME_LENGTH.end(),
            is_contest_limit: true,
            measure: |cases| {
                largest(cases, |case: &Self| largest(&case.tanks, |tank| tank.name.len()))
            },
            fill: |dice, size| {
                let mut cases = [0, 1].map(|winner| volley(dice, 2, winner));
                for tank in cases.iter_mut().flat_map(|case| &mut case.tanks) {
                    tank.name += &letters(dice, size - 1).text.to_lowercase();
                }
                cases.into()
            },
        };
        let orders = Capacity {
            id: "too_few_orders",
            things: tr!("orders in a battle"),
            advice: tr!("There can be 1,000, and all of them may come in one second."),
            sizes: 15..=*ORDERS.end(),
            is_contest_limit: true,
            measure: |cases| largest(cases, |case: &Self| case.orders.len()),
            fill: |dice, size| vec![duel_after(dice, Action::Stop, size - 1)],
        };
        let shots = Capacity {
            id: "too_few_shots",
            things: tr!("shots in a battle"),
            advice: tr!(
                "Each of 1,000 orders can be a `SHOOT`, and all the shots can fly at once."
            ),
            sizes: 15..=*ORDERS.end(),
            is_contest_limit: false,
            measure: |cases| {
                largest(cases, |case: &Self| {
                    case.orders.iter().filter(|order| order.action == Action::Shoot).count()
                })
            },
            fill: |dice, size| {
                let last = duel_after(dice, Action::Shoot, size - 1);
                let mut first = last.clone();
                first.orders.reverse();
                vec![last, first]
            },
        };
        vec![tanks, name, orders, shots]
    }
}

fn largest<T>(items: &[T], size: impl Fn(&T) -> usize) -> usize {
    items.iter().map(size).max().unwrap_or(0)
}

/// None of the letters wraps, and together they spell no keyword.
fn letters(dice: &mut Dice, count: usize) -> MessageInput {
    let letters = iter::repeat_with(|| char::from(dice.within(b'G'..=b'Y')));
    MessageInput { text: letters.take(count).collect() }
}

fn round_robin(dice: &mut Dice, players: usize, meetings: usize) -> TournamentInput {
    let round = tournament::pairs(players);
    let matches = iter::repeat_n(round, meetings).flatten().map(|pair| {
        let mut moves = Move::ALL;
        dice.shuffle(&mut moves);
        [0, 1].map(|side| Hand { player: pair[side], shows: moves[side] })
    });
    let mut case = TournamentInput { players, meetings, matches: matches.collect() };
    case.break_ties();
    case
}

/// The tanks stand in a row, and the winner fires once for each of the others.
fn volley(dice: &mut Dice, count: usize, winner: usize) -> BattleInput {
    let row = dice.within(1..=LAST_LINE - 1);
    let tanks = (1..).zip('A'..).take(count).map(|(column, letter)| CaseTank {
        name: letter.into(),
        at: Crossing::new(column, row).expect("a row has room for ten tanks"),
        heading: if winner == 0 { Heading::Right } else { Heading::Left },
    });
    let mut case = BattleInput { tanks: tanks.collect(), orders: Vec::new() };
    let tank = case.tank_ids().nth(winner).expect("the winner is one of the tanks");
    let times = (1..).take(count - 1);
    case.orders.extend(times.map(|time| CaseOrder::new(time, tank, Action::Shoot)));
    case
}

/// The loser, who faces away, gets so many orders before the winner fires.
fn duel_after(dice: &mut Dice, action: Action, count: usize) -> BattleInput {
    let mut case = volley(dice, 2, 0);
    case.orders.splice(..0, iter::repeat_n(CaseOrder::new(1, TankId(1), action), count));
    case
}
