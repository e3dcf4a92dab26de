//! Shrinks a battle: first its lines, then what stands on them.

mod fields;
mod history;
mod lines;

use super::{Halt, Shrink, Shrinker};
use crate::contest::case::{BattleInput, ContestCase};

/// With more orders than this, edits that are tried on each order or pair would take too long.
const FEW_ORDERS: usize = 40;

type BattleShrinker<'a> = Shrinker<'a, BattleInput>;

impl Shrink for BattleInput {
    fn complexity(&self) -> impl Ord + use<> {
        let times: u32 = self.orders.iter().map(|order| order.time).sum();
        let places: u32 =
            self.tanks.iter().map(|tank| u32::from(tank.at.column() + tank.at.row())).sum();
        let names: Vec<_> =
            self.tanks.iter().map(|tank| (tank.name.len(), tank.name.clone())).collect();
        let headings: Vec<_> = self.tanks.iter().map(|tank| tank.heading).collect();
        let turns = self
            .orders
            .iter()
            .filter_map(|order| order.angle())
            .map(|angle| (angle.abs(), angle < 0));
        (self.lines(), times, places, names, turns.collect::<Vec<_>>(), headings)
    }

    fn simplify(shrinker: &mut BattleShrinker) -> Result<(), Halt> {
        shrinker.repeat(lines::drop_some)?;
        if shrinker.best.orders.len() <= FEW_ORDERS {
            shrinker.repeat(lines::drop_and_compensate)?;
            fields::simplify_each_order(shrinker)?;
        }
        fields::simplify(shrinker)
    }
}
