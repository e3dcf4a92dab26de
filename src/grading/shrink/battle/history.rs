//! What the engine knows of a legal battle's course.

use crate::contest::case::{AmbiguityPolicy, BattleInput, Referee};
use crate::solvers::battle::{Battle, Crossing, TankId};

/// The battle as order `index` finds it; past the last order, as that one leaves it.
pub(super) fn before_order(case: &BattleInput, index: usize) -> Battle {
    let second = case.orders.get(index).or(case.orders.last()).map_or(0, |order| order.time);
    replay(case, index, second)
}

/// The crossings at which the tank begins a second, until all is at rest.
pub(super) fn route(case: &BattleInput, tank: TankId) -> Vec<Crossing> {
    let end = case.orders.last().map_or(0, |order| order.time) + Referee::SECONDS_TO_REST;
    let at = |second| {
        let earlier = case.orders.partition_point(|order| order.time < second);
        replay(case, earlier, second).tank(tank).at
    };
    let mut route: Vec<_> = (0..=end).map(at).collect();
    route.dedup();
    route
}

fn replay(case: &BattleInput, orders: usize, second: u32) -> Battle {
    let played = case.play_first(orders, AmbiguityPolicy::Allowed).and_then(|mut referee| {
        referee.run_to(second)?;
        Ok(referee.battle().clone())
    });
    played.expect("only legal battles are shrunk")
}
