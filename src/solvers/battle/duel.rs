//! The rules that make a battle of two tanks a duel: where it starts, and who wins it.

use std::cmp::Ordering;

use super::engine::{Battle, Observer};
use super::geometry::{CELL, Crossing, Heading, LAST_LINE};
use super::tank::TankId;
use crate::solvers::tournament::Verdict;

/// The last second in which the tanks of a duel take orders, as in the contest.
pub(crate) const LAST_DUEL_SECOND: u32 = 30;
pub(crate) const DUEL_TANKS: [TankId; 2] = [TankId(0), TankId(1)];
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
        let places = Crossing::all()
            .filter(|at| at.column() != CENTRE && at.row() != CENTRE)
            .filter(|&at| cells_from_centre(at) >= NEAREST_START);
        let (index, turns) = (number as usize / 4 % places.clone().count(), number as usize % 4);
        let at = places.clone().nth(index).expect("the index is within the places");
        let mirrored = Crossing::new(LAST_LINE - at.column(), LAST_LINE - at.row());
        let [heading, opposite] = [turns, turns + 2].map(|turns| Heading::ALL[turns % 4]);
        Self([(at, heading), (mirrored.expect("the field is square"), opposite)])
    }
}

/// The distances of both tanks from the centre, summed over seconds 1 to 30. If both tanks
/// survive, the lower sum wins: otherwise a bot that only flees would draw with any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CentreRule {
    pub(crate) sums: [u32; 2],
}

/// How a duel has ended. Each array is by [`TankId`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DuelResult {
    pub(crate) survived: [bool; 2],
    pub(crate) centre_sums: [u32; 2],
}

impl CentreRule {
    /// Runs the clock up to `end`, but no further than the last second that counts.
    pub(crate) fn count_to(&mut self, end: u32, battle: &mut Battle, observer: &mut impl Observer) {
        while battle.clock() < end.min(LAST_DUEL_SECOND) {
            self.count_second(battle, observer);
        }
    }

    /// Plays on without orders until a tank is hit or the time is up, and lets the shots land.
    pub(crate) fn play_out(
        &mut self,
        battle: &mut Battle,
        observer: &mut impl Observer,
    ) -> DuelResult {
        while battle.clock() < LAST_DUEL_SECOND && battle.living().count() > 1 {
            self.count_second(battle, observer);
        }
        battle.close(observer);
        DuelResult { survived: DUEL_TANKS.map(|id| battle.tank(id).alive), centre_sums: self.sums }
    }

    fn count_second(&mut self, battle: &mut Battle, observer: &mut impl Observer) {
        battle.run_to((battle.clock() + 1).into(), observer).expect("a duel is short");
        for (sum, id) in self.sums.iter_mut().zip(DUEL_TANKS) {
            *sum += u32::from(cells_from_centre(battle.tank(id).at) * CELL);
        }
    }
}

impl DuelResult {
    /// The verdict for the first tank.
    pub(crate) fn verdict(self) -> Verdict {
        let ordering = match self.survived {
            [true, true] => self.centre_sums[1].cmp(&self.centre_sums[0]),
            [first, second] => first.cmp(&second),
        };
        match ordering {
            Ordering::Greater => Verdict::Win,
            Ordering::Equal => Verdict::Draw,
            Ordering::Less => Verdict::Loss,
        }
    }

    pub(crate) fn winner(self) -> Option<TankId> {
        match self.verdict() {
            Verdict::Win => Some(DUEL_TANKS[0]),
            Verdict::Draw => None,
            Verdict::Loss => Some(DUEL_TANKS[1]),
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
        let result = rule.play_out(&mut battle, &mut ());
        // The first tank passes the centre in 12 seconds, and then stands at the wall.
        assert_eq!(result.centre_sums, [480 + 18 * 70, 30 * 70]);
        assert_eq!(result.verdict(), Verdict::Win);
    }
}
