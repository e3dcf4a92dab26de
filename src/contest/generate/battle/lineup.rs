//! Where the tanks start: mostly close together or in each other's lanes, and often at the wall.

use std::ops::RangeInclusive;

use super::names;
use crate::contest::case::CaseTank;
use crate::contest::generate::Dice;
use crate::solvers::battle::{Crossing, Heading, LAST_LINE};

const SIDE: u8 = LAST_LINE + 1;

pub(super) fn draw(dice: &mut Dice, count: usize) -> Vec<CaseTank> {
    let (columns, rows) = area(dice, count);
    let mut tanks: Vec<CaseTank> = Vec::new();
    for name in names::draw(dice, count) {
        let at = loop {
            let (mut column, mut row) =
                (dice.favouring_ends(columns.clone()), dice.favouring_ends(rows.clone()));
            if !tanks.is_empty() && !dice.one_in(3) {
                let other = tanks[dice.index(&tanks)].at;
                (column, row) = dice.pick(&[(other.column(), row), (column, other.row())]);
            }
            let is_free = |at: &Crossing| tanks.iter().all(|tank| tank.at != *at);
            if let Some(at) = Crossing::new(column, row).filter(is_free) {
                break at;
            }
        };
        tanks.push(CaseTank { name, at, heading: dice.pick(&Heading::ALL) });
    }
    tanks
}

/// The columns and rows of a part of the field that has room for the tanks.
fn area(dice: &mut Dice, tanks: usize) -> (RangeInclusive<u8>, RangeInclusive<u8>) {
    loop {
        let [width, height] = [(); 2].map(|()| dice.pick(&[1, 2, 3, 4, 6, SIDE, SIDE]));
        if usize::from(width * height) >= tanks {
            let [left, bottom] = [width, height].map(|side| dice.favouring_ends(0..=SIDE - side));
            return (left..=left + width - 1, bottom..=bottom + height - 1);
        }
    }
}
