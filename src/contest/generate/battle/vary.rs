//! Small changes that turn a battle into a similar one.

use super::tactics::any_turn;
use crate::contest::case::{BattleInput, CaseOrder};
use crate::contest::generate::Dice;
use crate::solvers::battle::{Action, Heading, TankId};

pub(super) fn apply(dice: &mut Dice, case: &mut BattleInput) {
    let ids: Vec<_> = case.tank_ids().collect();
    let (tank, heading) = (dice.pick(&ids), dice.pick(&Heading::ALL));
    let (index, last) = (tank.index(), case.orders.last().map_or(0, |order| order.time));
    let order = dice.within(0..=case.orders.len().max(1) - 1);
    let turn = Action::Turn(any_turn(dice));
    let action = dice.pick(&[Action::Move, Action::Stop, Action::Shoot, turn]);
    match dice.within(0..=13) {
        0..=2 => case.shift(index..index + 1, heading, dice.within(1..=4)),
        3 => case.shift(0..ids.len(), heading, dice.within(1..=8)),
        4 => case.turn_field(dice.within(1..=3)),
        5 => {
            let delay = dice.within(1..=3);
            case.orders[order..].iter_mut().for_each(|order| order.time += delay);
        }
        6 => case.orders.push(CaseOrder::new(last + dice.within(1..=8), tank, Action::Stop)),
        7 => case.orders.insert(order, CaseOrder::new(dice.within(0..=last + 1), tank, action)),
        8 if case.orders.len() > 1 => _ = case.orders.remove(order),
        9 => case.tanks[index].heading = heading,
        10 => swap_with_first(case, tank),
        11 | 12 if order < case.orders.len() => case.orders[order].action = action,
        _ => turn_otherwise(dice, case),
    }
    case.orders.sort_by_key(|order| order.time);
}

fn swap_with_first(case: &mut BattleInput, tank: TankId) {
    case.tanks.swap(0, tank.index());
    for order in &mut case.orders {
        order.tank = match order.tank {
            TankId(0) => tank,
            other if other == tank => TankId(0),
            other => other,
        };
    }
}

/// Changes the angle of the first turn, and the tank's start so that it then faces as before.
fn turn_otherwise(dice: &mut Dice, case: &mut BattleInput) {
    let mut orders = case.orders.iter_mut();
    if let Some(CaseOrder { tank, action: Action::Turn(turn), .. }) =
        orders.find(|order| matches!(order.action, Action::Turn(_)))
    {
        let (tank, new) = (&mut case.tanks[tank.index()], any_turn(dice));
        let goal = tank.heading.turned(*turn);
        tank.heading =
            Heading::ALL.into_iter().find(|from| from.turned(new) == goal).unwrap_or(goal);
        *turn = new;
    }
}
