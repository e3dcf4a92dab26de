//! Orders to a destroyed tank, which would often change the result if they were obeyed.

use super::tactics::any_turn;
use crate::judge::case::{BattleCase, Case, Doubt, Order};
use crate::judge::generate::Dice;
use crate::judge::rules::LAST_SECOND;
use crate::solvers::battle::{Action, Sixths};

/// Has a destroyed tank turn, and then fire or drive: half of the time as soon as it is gone.
pub(super) fn raise(dice: &mut Dice, case: &mut BattleCase, doubt: Doubt) {
    let Some(casualties) = case.play(doubt).ok().filter(|it| !it.is_empty()) else { return };
    let casualty = dice.pick(&casualties);
    let Some(gone) = (0..=LAST_SECOND).find(|&it| Sixths::new(it, 0) >= casualty.time) else {
        return;
    };
    let time = gone + dice.pick(&[0, 0, 1, 3]);
    let actions =
        [Action::Turn(any_turn(dice)), dice.pick(&[Action::Shoot, Action::Shoot, Action::Move])];
    let mut haunted = case.clone();
    haunted.orders.extend(actions.map(|action| Order { time, tank: casualty.tank, action }));
    haunted.orders.sort_by_key(|order| order.time);
    if haunted.is_legal(doubt) {
        *case = haunted;
    }
}
