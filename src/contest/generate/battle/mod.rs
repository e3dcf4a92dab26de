//! Battles whose result hangs on their details.
//!
//! A result is only a name or `NO WINNER!`, so a mistake shows only where one hit more or less
//! changes it. Tanks therefore fight until two, one or none are left, with shots aimed on the
//! engine itself. Some battles are then nudged into near misses, given orders for destroyed
//! tanks, moved late, or filled up.

mod dead_tank;
mod lineup;
mod names;
mod nudge;
mod padding;
mod skirmish;
mod tactics;
mod vary;

use skirmish::Style;

use super::dice::lengths;
use super::{Dice, Generate, Size};
use crate::contest::case::{AmbiguityPolicy, BattleInput, ContestCase};
use crate::contest::rules::{LAST_SECOND, ORDERS, TANKS};
use crate::solvers::battle::Action;

const SMALL_ORDERS: usize = 12;
const FULL_TURN_RARITY: u32 = 20;

impl Generate for BattleInput {
    fn generate(dice: &mut Dice, size: Size, ambiguity: AmbiguityPolicy) -> Self {
        let most_orders = *lengths(ORDERS).end();
        let is_small = size == Size::Small || size == Size::Mixed && dice.one_in(3);
        let tanks = match size {
            Size::Max => *lengths(TANKS).end(),
            _ if dice.one_in(40) => 1,
            _ if is_small || dice.one_in(3) => dice.pick(&[2, 2, 2, 2, 3, 3, 3, 4]),
            _ => dice.favouring_ends(2..=*lengths(TANKS).end()),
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
            nudge::apply(dice, &mut case, ambiguity);
        }
        if dice.one_in(6) {
            dead_tank::add_orders(dice, &mut case, ambiguity);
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
