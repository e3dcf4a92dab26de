//! Edits that make a battle's times, places, names and angles plainer.

use super::BattleShrinker;
use crate::contest::case::BattleInput;
use crate::contest::rules::LAST_SECOND;
use crate::grading::shrink::Halt;
use crate::solvers::battle::{Action, Heading, Turn};

pub(super) fn simplify(shrinker: &mut BattleShrinker) -> Result<(), Halt> {
    close_gaps_in_time(shrinker)?;
    move_towards_origin(shrinker)?;
    rename(shrinker)
}

pub(super) fn simplify_each_order(shrinker: &mut BattleShrinker) -> Result<(), Halt> {
    for index in 0..shrinker.best.orders.len() {
        for most in [0, 1, 2] {
            shrinker.attempt(|case| {
                case.orders[index].circles = case.orders[index].circles.clamp(-most, most);
            })?;
        }
        for degrees in [90, -90, 180] {
            if let Action::Turn(_) = shrinker.best.orders[index].action
                && let Some(turn) = Turn::from_degrees(degrees)
            {
                shrinker.attempt(|case| case.orders[index].action = Action::Turn(turn))?;
            }
        }
        shrinker.attempt(|case| {
            case.orders[index].time = case.orders[index].time.saturating_sub(1);
            case.orders.sort_by_key(|order| order.time);
        })?;
    }
    Ok(())
}

/// Brings an order and all after it forward. A second less of driving may need a cell less to go.
fn close_gaps_in_time(shrinker: &mut BattleShrinker) -> Result<(), Halt> {
    for index in 0..shrinker.best.orders.len() {
        let gap = |case: &BattleInput| {
            case.orders[index].time - case.orders[..index].last().map_or(0, |order| order.time)
        };
        let hasten = |case: &mut BattleInput, seconds| {
            case.orders[index..].iter_mut().for_each(|order| order.time -= seconds);
        };
        for seconds in [LAST_SECOND, 16, 8, 4, 2, 1] {
            shrinker.attempt(|case| hasten(case, seconds.min(gap(case))))?;
        }
        for tank in 0..shrinker.best.tanks.len() {
            let head_start = |case: &mut BattleInput| {
                hasten(case, 1);
                let heading = case.tanks[tank].heading;
                case.shift(tank..tank + 1, heading, 1);
            };
            while gap(&shrinker.best) > 0 && shrinker.attempt(head_start)? {}
        }
    }
    Ok(())
}

fn move_towards_origin(shrinker: &mut BattleShrinker) -> Result<(), Halt> {
    for quarters in 1..Heading::ALL.len() {
        shrinker.attempt(|case| case.turn_field(quarters))?;
    }
    for heading in [Heading::Left, Heading::Down] {
        let count = shrinker.best.tanks.len();
        for tanks in std::iter::once(0..count).chain((0..count).map(|tank| tank..tank + 1)) {
            for cells in [8, 4, 2, 1] {
                shrinker.attempt(|case| case.shift(tanks.clone(), heading, cells))?;
            }
        }
    }
    for tank in 0..shrinker.best.tanks.len() {
        for heading in Heading::ALL {
            shrinker.attempt(|case| case.tanks[tank].heading = heading)?;
        }
    }
    Ok(())
}

fn rename(shrinker: &mut BattleShrinker) -> Result<(), Halt> {
    shrinker.attempt_in_chunks(shrinker.best.tanks.len(), |case, chunk| {
        for (tank, letter) in case.tanks.iter_mut().zip('A'..).take(chunk.end).skip(chunk.start) {
            tank.name = letter.into();
        }
    })?;
    // Names that must look alike stay so only if they lose the same letters.
    shrinker.attempt_in_chunks(
        shrinker.best.tanks.iter().map(|tank| tank.name.len()).max().unwrap_or(0),
        |case, chunk| {
            for tank in case.tanks.iter_mut().filter(|tank| tank.name.len() >= chunk.end) {
                tank.name.replace_range(chunk.clone(), "");
            }
        },
    )
}
