//! What the battles on which a program fails may have in common.

use super::arena::{Arena, Strike};
use super::rules::TICKS;
use crate::contest::case::BattleInput;
use crate::contest::rules::LAST_SECOND;
use crate::language::{tr, trn};
use crate::solvers::battle::{Action, Heading};

/// `arena` is the battle as it rightly ends.
pub(super) fn of(case: &BattleInput, arena: &Arena) -> Vec<String> {
    let mut features: Vec<_> =
        arena.strikes.iter().flat_map(|strike| of_hit(case, arena, strike)).collect();
    let mut add = |holds: bool, text: &str| features.extend(holds.then(|| text.to_owned()));
    let survivors = arena.living().count();
    add(survivors == 0, tr!("no tank survives"));
    add(survivors == 1, tr!("there is a winner"));
    add(survivors > 1, tr!("several tanks survive"));
    for (index, order) in case.orders.iter().enumerate() {
        let tick = order.time.cast_signed() * TICKS;
        let is_victim =
            |strike: &Strike| strike.tank.owner == order.tank.index() && strike.tick <= tick;
        add(arena.strikes.iter().any(is_victim), tr!("a destroyed tank gets an order"));
        let mut same_second =
            case.orders[..index].iter().rev().take_while(|earlier| earlier.time == order.time);
        add(
            same_second.any(|earlier| earlier.tank == order.tank),
            tr!("a tank gets two orders in one second"),
        );
        add(true, &tr!("an order is given at second {second}", second = order.time));
        match order.action {
            Action::Move => add(true, tr!("a tank moves")),
            Action::Stop => add(true, tr!("a tank is told to `STOP`")),
            Action::Shoot => {}
            Action::Turn(turn) => {
                add(true, tr!("a tank turns"));
                add(turn.degrees() < 0, tr!("a tank turns by a negative angle"));
                add(true, &tr!("there is a `TURN {angle}`", angle = turn.degrees()));
            }
        }
    }
    for (start, end) in case.tanks.iter().zip(&arena.tanks) {
        let from =
            [start.at.x(), start.at.y()].map(|position| f64::from(position) * arena.rules.scale);
        let reaches_wall = |place| arena.rules.reaches_boundary(place);
        add(reaches_wall(from), tr!("a tank starts at the wall"));
        add(!reaches_wall(from) && reaches_wall(end.place), tr!("a tank reaches the wall"));
        add(
            true,
            &trn!(start.name.len(), "a name has {count} letter", "a name has {count} letters"),
        );
    }
    add(
        true,
        &trn!(case.tanks.len(), "there is exactly {count} tank", "there are exactly {count} tanks"),
    );
    features
}

fn of_hit(case: &BattleInput, arena: &Arena, Strike { tick, tank, shot }: &Strike) -> Vec<String> {
    let last_order = case.orders.last().map_or(0, |order| order.time.cast_signed() * TICKS);
    let angle = tank.is_moving.then_some((tank.facing - shot.facing).rem_euclid(360));
    let others =
        || arena.strikes.iter().filter(|strike| !std::ptr::eq(&raw const strike.shot, shot));
    let heading = Heading::from_degrees(shot.facing.into()).map_or("", Heading::name);
    let [x, y] = tank.place.map(|position| format!("{:.0}", position / arena.rules.scale));
    let features = [
        (true, tr!("a tank is hit")),
        (true, &tr!("a shot that flies {heading} hits a tank", heading)),
        (true, &tr!("a tank is hit where x is {x}", x)),
        (true, &tr!("a tank is hit where y is {y}", y)),
        (angle.is_some(), tr!("a moving tank is hit")),
        (angle.is_none(), tr!("a stopped tank is hit")),
        (angle == Some(180), tr!("a hit is head-on")),
        (angle == Some(0), tr!("a moving tank is hit from behind")),
        (matches!(angle, Some(90 | 270)), tr!("a moving tank is hit from the side")),
        (tick % TICKS == 0, tr!("a hit happens at a whole second")),
        (tick % TICKS == 3, tr!("a hit happens at a half second")),
        (tick % TICKS != 0, tr!("a hit happens between whole seconds")),
        (*tick > last_order, tr!("a hit comes after the last order")),
        (*tick > LAST_SECOND.cast_signed() * TICKS, tr!("a hit comes after second 30")),
        (tick - shot.since > 2 * TICKS, tr!("a shot hits after more than 2 s of flight")),
        (shot.is_moving, tr!("a shot from a moving tank hits")),
        (arena.rules.reaches_boundary(tank.place), tr!("a tank is hit at the wall")),
        (others().any(|strike| strike.tick == *tick), tr!("two shots hit in the same instant")),
        (
            others().any(|strike| strike.tank.owner == shot.owner && strike.tick < *tick),
            tr!("a shot hits after its own tank is destroyed"),
        ),
    ];
    features.into_iter().filter(|feature| feature.0).map(|feature| feature.1.to_owned()).collect()
}
