//! The rules that make a battle of two tanks a duel: where it starts, and who wins it.

use std::cmp::Ordering;

use super::engine::Battle;
use super::geometry::{CELL, Crossing, Heading, LAST_LINE};
use super::tank::TankId;
use crate::solvers::tournament::Verdict;

/// The last second in which the tanks of a duel take orders, as in the contest.
pub(crate) const LAST_DUEL_SECOND: u32 = 30;
/// The column and the row of the centre.
const CENTRE: u8 = LAST_LINE / 2;
/// The fewest cells that a tank must drive from its start to the centre.
const NEAREST_START: u8 = 5;

/// Where two tanks stand and face, mirrored through the centre and in no common row or column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DuelStart(pub(crate) [(Crossing, Heading); 2]);

impl DuelStart {
    /// A random number gives a random start.
    pub(crate) fn numbered(number: u32) -> Self {
        let places = (0..=LAST_LINE)
            .flat_map(|column| (0..=LAST_LINE).filter_map(move |row| Crossing::new(column, row)))
            .filter(|it| it.column() != CENTRE && it.row() != CENTRE)
            .filter(|&it| cells_from_centre(it) >= NEAREST_START);
        let (index, turns) = (number as usize / 4 % places.clone().count(), number as usize % 4);
        let at = places.clone().nth(index).expect("the index is within the places");
        let mirrored = Crossing::new(LAST_LINE - at.column(), LAST_LINE - at.row());
        let [heading, opposite] = [turns, turns + 2].map(|it| Heading::ALL[it % 4]);
        Self([(at, heading), (mirrored.expect("the field is square"), opposite)])
    }
}

/// Each tank's distances from the centre, summed over the seconds from 1 on. If both tanks
/// survive, the lower sum wins: otherwise a bot that only flees would draw with any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CentreRule {
    pub(crate) sums: [u32; 2],
}

impl CentreRule {
    /// Takes the battle at each of its seconds, once.
    pub(crate) fn add_second(&mut self, battle: &Battle) {
        if (1..=LAST_DUEL_SECOND).contains(&battle.clock()) {
            for (sum, id) in self.sums.iter_mut().zip(0..) {
                *sum += u32::from(cells_from_centre(battle.tank(TankId(id)).at) * CELL);
            }
        }
    }

    /// That of the first tank, once the battle is closed.
    pub(crate) fn verdict(self, battle: &Battle) -> Verdict {
        let ordering = match [0, 1].map(|id| battle.tank(TankId(id)).alive) {
            [true, true] => self.sums[1].cmp(&self.sums[0]),
            [first, second] => first.cmp(&second),
        };
        match ordering {
            Ordering::Greater => Verdict::Win,
            Ordering::Equal => Verdict::Draw,
            Ordering::Less => Verdict::Loss,
        }
    }
}

fn cells_from_centre(at: Crossing) -> u8 {
    at.column().abs_diff(CENTRE) + at.row().abs_diff(CENTRE)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::solvers::battle::Action;

    #[test]
    fn every_start_is_mirrored_far_from_the_centre_and_out_of_line() {
        let starts: HashSet<_> = (0..1000).map(DuelStart::numbered).collect();
        assert_eq!(starts.len(), 120 * 4);
        for DuelStart([(one, facing), (other, opposite)]) in starts {
            assert_eq!((one.x() + other.x(), one.y() + other.y()), (120, 120));
            assert_eq!(facing.degrees().abs_diff(opposite.degrees()), 180);
            assert!(one.x() != other.x() && one.y() != other.y());
            assert!(one.x().abs_diff(60) + one.y().abs_diff(60) >= 50);
        }
    }

    #[test]
    fn of_two_survivors_the_one_that_kept_nearer_the_centre_wins() {
        let (mut battle, mut rule) = (Battle::default(), CentreRule::default());
        for (column, row) in [(0, 5), (12, 7)] {
            battle.place(Crossing::new(column, row).unwrap(), Heading::Right).unwrap();
        }
        battle.order(TankId(0), Action::Move);
        for second in 0..=40 {
            battle.run_to(second, &mut ()).unwrap();
            rule.add_second(&battle);
        }
        // It passes the centre in 12 seconds, and then stands at the wall.
        assert_eq!(rule.sums, [480 + 18 * 70, 30 * 70]);
        assert_eq!(rule.verdict(&battle), Verdict::Win);
    }
}
