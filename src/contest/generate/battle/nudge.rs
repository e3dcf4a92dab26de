//! Small changes that turn aimed shots into near misses, which a sloppy solution takes for hits.

use crate::contest::case::{AmbiguityPolicy, BattleInput, ContestCase};
use crate::contest::generate::Dice;
use crate::solvers::battle::Heading;

/// Moves a tank by a cell or an order by a second, or swaps two orders, if that is legal.
pub(super) fn apply(dice: &mut Dice, case: &mut BattleInput, ambiguity: AmbiguityPolicy) {
    let mut nudged = case.clone();
    let (tank, order) = (dice.index(&case.tanks), dice.index(&case.orders));
    let (at, time) = (case.tanks[tank].at, case.orders[order].time);
    match dice.within(0..=3) {
        0 => nudged.tanks[tank].at = at.neighbour(dice.pick(&Heading::ALL)).unwrap_or(at),
        1 => nudged.orders[order].time = time.saturating_sub(1),
        2 => nudged.orders[order].time = time + 1,
        _ => nudged.orders.swap(order.saturating_sub(1), order),
    }
    nudged.orders.sort_by_key(|order| order.time);
    if nudged.is_legal(ambiguity) {
        *case = nudged;
    }
}
