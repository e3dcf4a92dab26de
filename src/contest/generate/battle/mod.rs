//! Battles whose result hangs on their details.
//!
//! A result is only a name or `NO WINNER!`, so a mistake shows only where one hit more or less
//! changes it. Tanks therefore fight until two, one or none are left, with shots aimed on the
//! engine itself. Some battles are then nudged into near misses, given orders for destroyed
//! tanks, moved late, or filled up.

mod lineup;
mod names;
mod padding;
mod skirmish;
mod tactics;
mod vary;

use skirmish::Style;
use tactics::any_turn;

use super::{Dice, Generate, Size};
use crate::contest::case::{AmbiguityPolicy, BattleInput, CaseOrder, ContestCase};
use crate::contest::rules::{LAST_SECOND, ORDERS, TANKS};
use crate::solvers::battle::{Action, Heading, Sixths};

const SMALL_ORDERS: usize = 12;
const FULL_TURN_RARITY: u32 = 20;

impl Generate for BattleInput {
    fn generate(dice: &mut Dice, size: Size, ambiguity: AmbiguityPolicy) -> Self {
        let most_orders = *ORDERS.end();
        let is_small = size == Size::Small || size == Size::Mixed && dice.one_in(3);
        let tanks = match size {
            Size::Max => *TANKS.end(),
            _ if dice.one_in(40) => 1,
            _ if is_small || dice.one_in(3) => dice.pick(&[2, 2, 2, 2, 3, 3, 3, 4]),
            _ => dice.favouring_ends(2..=*TANKS.end()),
        };
        let mut case = loop {
            let style = if is_small {
                Style::brief(dice, SMALL_ORDERS)
            } else {
                Style::long(dice, tanks, most_orders)
            };
            let lineup = lineup::draw(dice, tanks);
            if let Some(case) = skirmish::fight(dice, lineup, style, ambiguity)
                && case.is_legal(ambiguity)
            {
                break case;
            }
        };
        if dice.one_in(4) {
            change_if_legal(&mut case, ambiguity, |case| nudge(dice, case));
        }
        if dice.one_in(6) {
            change_if_legal(&mut case, ambiguity, |case| order_dead_tank(dice, case, ambiguity));
        }
        if size == Size::Max || dice.one_in(6) {
            end_at_last_second(&mut case);
        }
        if size == Size::Max {
            padding::fill(dice, &mut case, most_orders, ambiguity);
        } else if !is_small && dice.one_in(10) {
            let orders = dice.favouring_ends(case.orders.len()..=most_orders);
            padding::fill(dice, &mut case, orders, ambiguity);
        }
        if dice.one_in(FULL_TURN_RARITY) {
            add_full_turns(dice, &mut case);
        }
        case
    }

    fn vary(&mut self, dice: &mut Dice) {
        vary::apply(dice, self);
    }
}

fn change_if_legal(
    case: &mut BattleInput,
    ambiguity: AmbiguityPolicy,
    change: impl FnOnce(&mut BattleInput),
) {
    let mut changed = case.clone();
    change(&mut changed);
    changed.orders.sort_by_key(|order| order.time);
    if changed.is_legal(ambiguity) {
        *case = changed;
    }
}

/// Moves a tank by a cell or an order by a second, or swaps two orders. That turns aimed shots into
/// near misses, which a sloppy solution takes for hits.
fn nudge(dice: &mut Dice, case: &mut BattleInput) {
    let (tank, order) = (dice.index(&case.tanks), dice.index(&case.orders));
    match dice.within(0..=3) {
        0 => case.shift(tank..tank + 1, dice.pick(&Heading::ALL), 1),
        1 => case.orders[order].time = case.orders[order].time.saturating_sub(1),
        2 => case.orders[order].time += 1,
        _ => case.orders.swap(order.saturating_sub(1), order),
    }
}

/// Has a destroyed tank turn, and then fire or drive: half of the time as soon as it is gone. That
/// would often change the result if the tank obeyed.
fn order_dead_tank(dice: &mut Dice, case: &mut BattleInput, ambiguity: AmbiguityPolicy) {
    let casualties = case.play(ambiguity).unwrap_or_default();
    if casualties.is_empty() {
        return;
    }
    let casualty = dice.pick(&casualties);
    if let Some(gone) = (0..=LAST_SECOND).find(|&second| Sixths::new(second, 0) >= casualty.time) {
        let time = gone + dice.pick(&[0, 0, 1, 3]);
        let actions = [
            Action::Turn(any_turn(dice)),
            dice.pick(&[Action::Shoot, Action::Shoot, Action::Move]),
        ];
        case.orders.extend(actions.map(|action| CaseOrder::new(time, casualty.tank, action)));
    }
}

/// Whole circles leave the battle as it is, and show whether a solution reduces its angles.
fn add_full_turns(dice: &mut Dice, case: &mut BattleInput) {
    for order in &mut case.orders {
        if let Action::Turn(turn) = order.action {
            let is_negative = turn.degrees() < 0 || turn.degrees() == 0 && dice.one_in(2);
            order.circles = dice.within(0..=3) * if is_negative { -1 } else { 1 };
        }
    }
}

/// Nothing moves before the first order, so the same battle is fought, only later.
fn end_at_last_second(case: &mut BattleInput) {
    let delay = case.orders.last().map_or(0, |last| LAST_SECOND - last.time);
    for order in &mut case.orders {
        order.time += delay;
    }
}
