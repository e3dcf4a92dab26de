//! When, and in what sequence, a solution carries out the orders.

use super::flaw::Schedule;
use super::rules::TICKS;
use crate::contest::case::{BattleInput, CaseOrder};
use crate::solvers::battle::Action;

/// Each order that is carried out, with its tick.
pub(super) fn timetable(case: &BattleInput, schedule: Option<Schedule>) -> Vec<(i32, CaseOrder)> {
    let timed = case.orders.iter().map(|&order| (order.time.cast_signed() * TICKS, order));
    let mut orders: Vec<_> = timed.collect();
    let Some(schedule) = schedule else { return orders };
    let mut space_out = |next: &dyn Fn(i32, i32) -> i32| {
        for index in 1..orders.len() {
            orders[index].0 = next(orders[index - 1].0, orders[index].0);
        }
    };
    match schedule {
        Schedule::OneASecond => space_out(&|last, tick| tick.max(last + TICKS)),
        Schedule::OneAStep => space_out(&|last, tick| tick.max(last + 1)),
        Schedule::TimesAreWaits => space_out(&|last, tick| last + tick),
        Schedule::SecondForEachOrder => space_out(&|last, _| last + TICKS),
        Schedule::StuckAtSecondOrder => {
            let repeat = orders.windows(2).position(|pair| pair[0].0 == pair[1].0);
            orders.truncate(repeat.map_or(usize::MAX, |first| first + 1));
        }
        Schedule::FirstOfSecond => orders.dedup_by_key(|(tick, _)| *tick),
        Schedule::LastOfSecond => {
            orders.reverse();
            orders.dedup_by_key(|(tick, _)| *tick);
            orders.reverse();
        }
        Schedule::LastOfTankInSecond => {
            orders.reverse();
            orders.sort_by_key(|&(tick, order)| (tick, order.tank));
            orders.dedup_by_key(|(tick, order)| (*tick, order.tank));
        }
        Schedule::Reversed => {
            orders.reverse();
            orders.sort_by_key(|&(tick, _)| tick);
        }
        Schedule::SortedAsText => orders.sort_by_key(|&(tick, order)| match order.action {
            Action::Move => (tick, 0),
            Action::Shoot => (tick, 1),
            Action::Stop => (tick, 2),
            Action::Turn(_) => (tick, 3),
        }),
        Schedule::ShotsLast => {
            orders.sort_by_key(|&(tick, order)| (tick, order.action == Action::Shoot));
        }
        Schedule::ShotsFirst => {
            orders.sort_by_key(|&(tick, order)| (tick, order.action != Action::Shoot));
        }
        Schedule::SkipsSecond(second) => orders.retain(|&(tick, _)| tick != second * TICKS),
        Schedule::StuckAtSecondZero => orders.retain(|_| case.orders[0].time > 0),
        Schedule::SecondZeroLate => {
            for (tick, _) in &mut orders {
                *tick = TICKS.max(*tick);
            }
        }
        Schedule::Scaled(steps) => {
            for (tick, _) in &mut orders {
                *tick = *tick / TICKS * steps;
            }
        }
        Schedule::LastOrderLost => _ = orders.pop(),
    }
    orders
}
