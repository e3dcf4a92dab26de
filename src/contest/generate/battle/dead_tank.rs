//! Orders to a destroyed tank, which would often change the result if they were obeyed.

use super::tactics::any_turn;
use crate::contest::case::{AmbiguityPolicy, BattleInput, CaseOrder, ContestCase};
use crate::contest::generate::Dice;
use crate::contest::rules::LAST_SECOND;
use crate::solvers::battle::{Action, Sixths};

/// Has a destroyed tank turn, and then fire or drive: half of the time as soon as it is gone.
pub(super) fn add_orders(dice: &mut Dice, case: &mut BattleInput, ambiguity: AmbiguityPolicy) {
    let Some(casualties) = case.play(ambiguity).ok().filter(|hits| !hits.is_empty()) else {
        return;
    };
    let casualty = dice.pick(&casualties);
    let Some(gone) = (0..=LAST_SECOND).find(|&second| Sixths::new(second, 0) >= casualty.time)
    else {
        return;
    };
    let time = gone + dice.pick(&[0, 0, 1, 3]);
    let actions =
        [Action::Turn(any_turn(dice)), dice.pick(&[Action::Shoot, Action::Shoot, Action::Move])];
    let mut extended = case.clone();
    extended.orders.extend(actions.map(|action| CaseOrder::new(time, casualty.tank, action)));
    extended.orders.sort_by_key(|order| order.time);
    if extended.is_legal(ambiguity) {
        *case = extended;
    }
}
