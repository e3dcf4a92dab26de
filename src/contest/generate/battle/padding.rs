//! Fills a battle with orders that change no tank's fate.
//!
//! The few orders that decide it then stand among or behind hundreds of others, where a solution
//! whose arrays are too small loses them.

use std::iter;

use super::tactics::{any_turn, turn};
use crate::contest::case::{AmbiguityPolicy, BattleInput, CaseOrder};
use crate::contest::generate::Dice;
use crate::solvers::battle::Action;

/// Adds bursts of orders to a legal battle until it has `total`.
///
/// The filling always ends, since a `STOP` before the first order is always harmless.
pub(super) fn fill(
    dice: &mut Dice,
    case: &mut BattleInput,
    total: usize,
    ambiguity: AmbiguityPolicy,
) {
    let fates = case.play(ambiguity);
    let tanks: Vec<_> = case.tank_ids().collect();
    let longest_burst = dice.pick(&[20, 100, total]);
    let volley_rarity = dice.pick(&[1, 1, 2, 4]);
    while case.orders.len() < total {
        let place = place(dice, case);
        let (before, next) = (case.orders[..place].last(), case.orders[place]);
        let time = dice.favouring_ends(before.map_or(0, |order| order.time)..=next.time);
        let tank = if dice.one_in(2) { next.tank } else { dice.pick(&tanks) };
        let length = dice.favouring_ends(1..=longest_burst).min(total - case.orders.len());
        let actions = burst(dice, length, volley_rarity);
        let burst = actions.into_iter().map(|action| CaseOrder::new(time, tank, action));
        case.orders.splice(place..place, burst);
        if case.play(ambiguity) != fates {
            case.orders.drain(place..place + length);
        }
    }
}

/// The order before which a burst goes. The last shot is often the one that decides.
fn place(dice: &mut Dice, case: &BattleInput) -> usize {
    let last_shot = case.orders.iter().rposition(|order| order.action == Action::Shoot);
    let anywhere = dice.favouring_ends(0..=case.orders.len() - 1);
    last_shot.filter(|_| dice.one_in(2)).unwrap_or(anywhere)
}

/// Actions that leave the tank facing as it was.
fn burst(dice: &mut Dice, length: usize, volley_rarity: u32) -> Vec<Action> {
    if length < 3 {
        return vec![dice.pick(&[Action::Move, Action::Stop, Action::Shoot]); length];
    }
    let (away, inner) = (any_turn(dice), length - 2);
    let mut actions = vec![Action::Turn(away)];
    if dice.one_in(volley_rarity) {
        actions.extend(iter::repeat_n(Action::Shoot, inner));
    } else if dice.one_in(2) {
        actions.extend(iter::repeat_with(|| dice.pick(&[Action::Move, Action::Stop])).take(inner));
    } else {
        // Always the same way round, for solutions that let the angle grow.
        actions.extend(iter::repeat_n(Action::Turn(away), inner));
    }
    let degrees = actions.iter().map(|action| match action {
        Action::Turn(turn) => i64::from(turn.degrees()),
        _ => 0,
    });
    actions.push(Action::Turn(turn(-degrees.sum::<i64>())));
    actions
}
