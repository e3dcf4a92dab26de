//! Makes up a battle's orders while playing it, so that each can answer the field as it is.

use super::tactics::Commander;
use crate::contest::case::{AmbiguityPolicy, BattleInput, CaseTank, Referee};
use crate::contest::generate::Dice;
use crate::contest::rules::LAST_SECOND;

/// How often a second's orders are drawn before all tanks are stopped instead.
const DRAFTS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// How many tanks are meant to be left.
    survivors: usize,
    /// For this many seconds nobody aims, so that the hits depend on the driving before them.
    seconds_without_aim: u32,
    /// The most moves in a second.
    most_moves: usize,
    /// One in this many seconds is followed by several without orders.
    pause_rarity: u32,
    most_orders: usize,
}

impl Style {
    pub(super) fn brief(dice: &mut Dice, most_orders: usize) -> Self {
        Self {
            survivors: dice.pick(&[0, 1, 1, 1, 1, 1, 2]),
            seconds_without_aim: dice.pick(&[0, 0, 1, 1, 2, 4]),
            most_moves: dice.within(1..=3),
            pause_rarity: dice.pick(&[2, 4, 10]),
            most_orders,
        }
    }

    pub(super) fn long(dice: &mut Dice, tanks: usize, most_orders: usize) -> Self {
        Self {
            seconds_without_aim: dice.pick(&[0, 2, 6, 12, 20]),
            most_moves: dice.within(tanks..=2 * tanks),
            pause_rarity: dice.pick(&[4, 10, 100]),
            ..Self::brief(dice, most_orders)
        }
    }
}

/// The battle may still be illegal, as the tanks drive on after its last order.
pub(super) fn fight(
    dice: &mut Dice,
    tanks: Vec<CaseTank>,
    style: Style,
    ambiguity: AmbiguityPolicy,
) -> Option<BattleInput> {
    let mut referee =
        Referee::new(tanks.iter().map(|tank| (tank.at, tank.heading)), ambiguity).ok()?;
    let mut case = BattleInput { tanks, orders: Vec::new() };
    let start = dice.pick(&[0, 0, 1, 3]);
    referee.run_to(start).ok()?;
    while referee.battle().clock() <= LAST_SECOND && case.orders.len() < style.most_orders {
        let now = referee.battle().clock();
        let next = now + if dice.one_in(style.pause_rarity) { dice.within(2..=13) } else { 1 };
        let spare = if now < start + style.seconds_without_aim {
            case.tanks.len()
        } else {
            style.survivors
        };
        let (orders, is_settled, after) = (0..=DRAFTS).find_map(|draft| {
            let mut commander = Commander::new(dice, referee.clone(), &case, spare);
            if draft < DRAFTS {
                commander.make_moves(style.most_moves);
            } else {
                commander.stop_all();
            }
            let is_settled = commander.survivors() <= style.survivors;
            let (orders, mut after) = commander.finish();
            after.run_to(next).is_ok().then_some((orders, is_settled, after))
        })?;
        case.orders.extend(orders);
        referee = after;
        // Going on for a while lets tanks dodge, shoot back, and be ordered when destroyed.
        if is_settled && now >= start + style.seconds_without_aim && !dice.one_in(3) {
            break;
        }
    }
    case.orders.truncate(style.most_orders);
    Some(case)
}
