//! Edits that take lines out of a battle.
//!
//! A hit depends on all the driving before it, so few orders can simply be dropped. Most go by
//! letting a tank start where they would have brought it.

use super::BattleShrinker;
use super::history::{before_order, route};
use crate::contest::case::{BattleInput, CaseOrder};
use crate::grading::shrink::Halt;
use crate::solvers::battle::{Action, Heading, TankId, Turn};

pub(super) fn drop_some(shrinker: &mut BattleShrinker) -> Result<(), Halt> {
    for tank in shrinker.best.tank_ids().rev() {
        shrinker.attempt(|case| drop_tank(case, tank))?;
    }
    for cut in first_of_each_second(&shrinker.best).into_iter().rev() {
        if shrinker.attempt(|case| skip_opening(case, cut))? {
            break;
        }
    }
    shrinker.attempt_in_chunks(shrinker.best.orders.len(), |case, chunk| {
        case.orders.drain(chunk);
    })?;
    // Without its killer a tank would survive, so the two may have to go together.
    attempt_pairs(
        shrinker,
        |case| case.tanks.len(),
        |case, pair| {
            for tank in case.tank_ids().rev().filter(|tank| pair.contains(&tank.index())) {
                drop_tank(case, tank);
            }
        },
    )
}

/// Drops orders that cannot go alone, and changes something else to make up for them.
pub(super) fn drop_and_compensate(shrinker: &mut BattleShrinker) -> Result<(), Halt> {
    for tank in shrinker.best.tank_ids() {
        for cut in (1..=shrinker.best.orders.len()).rev() {
            if shrinker.attempt(|case| advance(case, &[tank], cut))? {
                break;
            }
        }
        stand_anywhere_on_route(shrinker, tank)?;
    }
    for index in (0..shrinker.best.orders.len()).rev() {
        let tank = shrinker.best.orders[index].tank.index();
        for heading in Heading::ALL {
            let turned = |case: &mut BattleInput| {
                case.orders.remove(index);
                case.tanks[tank].heading = heading;
            };
            if shrinker.attempt(turned)? {
                break;
            }
        }
    }
    attempt_pairs(shrinker, |case| case.orders.len(), merge_turns)?;
    attempt_pairs(
        shrinker,
        |case| case.orders.len(),
        |case, [first, second]| {
            case.orders.remove(second);
            case.orders.remove(first);
        },
    )
}

/// Attempts an edit on each two items of a list that the edit shortens, the lower index first.
fn attempt_pairs(
    shrinker: &mut BattleShrinker,
    length: impl Fn(&BattleInput) -> usize,
    edit: impl Fn(&mut BattleInput, [usize; 2]),
) -> Result<(), Halt> {
    for second in (0..length(&shrinker.best)).rev() {
        for first in (0..second).rev() {
            if second < length(&shrinker.best) {
                shrinker.attempt(|case| edit(case, [first, second]))?;
            }
        }
    }
    Ok(())
}

/// Makes a standing target of the tank, at some crossing that it drove over.
fn stand_anywhere_on_route(shrinker: &mut BattleShrinker, tank: TankId) -> Result<(), Halt> {
    for at in route(&shrinker.best, tank).into_iter().rev() {
        let stand = |case: &mut BattleInput| {
            case.orders.retain(|order| order.tank != tank);
            case.tanks[tank.index()].at = at;
        };
        if shrinker.attempt(stand)? {
            break;
        }
    }
    Ok(())
}

fn first_of_each_second(case: &BattleInput) -> Vec<usize> {
    (1..case.orders.len()).filter(|&at| case.orders[at - 1].time < case.orders[at].time).collect()
}

fn drop_tank(case: &mut BattleInput, tank: TankId) {
    case.tanks.remove(tank.index());
    case.orders.retain(|order| order.tank != tank);
    for order in case.orders.iter_mut().filter(|order| order.tank > tank) {
        order.tank.0 -= 1;
    }
}

/// Starts the battle as it stands before order `cut`, less the shots and the destroyed tanks.
fn skip_opening(case: &mut BattleInput, cut: usize) {
    let (tanks, battle): (Vec<_>, _) = (case.tank_ids().collect(), before_order(case, cut));
    advance(case, &tanks, cut);
    for &tank in tanks.iter().rev().filter(|&&tank| !battle.tank(tank).alive) {
        drop_tank(case, tank);
    }
}

/// Starts these tanks as they are before order `cut`, in place of their earlier orders.
fn advance(case: &mut BattleInput, tanks: &[TankId], cut: usize) {
    let (battle, later) = (before_order(case, cut), case.orders.split_off(cut));
    case.orders.retain(|order| !tanks.contains(&order.tank));
    for &tank in tanks {
        let (entrant, state) = (&mut case.tanks[tank.index()], battle.tank(tank));
        (entrant.at, entrant.heading) = (state.at, state.heading);
        if state.moving {
            case.orders.push(CaseOrder::new(battle.clock(), tank, Action::Move));
        }
    }
    case.orders.extend(later);
}

fn merge_turns(case: &mut BattleInput, [first, second]: [usize; 2]) {
    let [earlier, later] = [first, second].map(|index| case.orders[index]);
    if let (Action::Turn(one), Action::Turn(other)) = (earlier.action, later.action)
        && earlier.tank == later.tank
        && let Some(sum) = Turn::from_degrees((one.degrees() + other.degrees()).into())
    {
        case.orders[second].action = Action::Turn(sum);
        case.orders.remove(first);
    }
}
