//! The shots in flight, as one bit mask for each heading and lane.
//!
//! Bit `n` of a mask is a shot with `n` cells behind it, so a second is a shift by two, and
//! shots that share a place and a heading are one bit.

use super::geometry::{Crossing, Heading, LANES, LAST_LINE, Track};
use super::tank::Tank;

/// The cells that a shot flies in a second.
pub(super) const SPEED: u8 = 2;
const ON_FIELD: u16 = (1 << (LAST_LINE + 1)) - 1;

/// When a shot meets a tank, in sixths of the second, for a shot that starts the second two, one
/// or no cells short of where the tank ends it. 0 is a miss.
type Meetings = [u8; 3];
const STANDING: Meetings = [6, 3, 0];
const HEAD_ON: Meetings = [6, 4, 2];
const FLEEING_OR_CROSSING: Meetings = [6, 0, 0];

const fn meetings(tank_moves: bool, tank: Heading, shot: Heading) -> Meetings {
    if !tank_moves {
        STANDING
    } else if (tank as usize + 2) % 4 == shot as usize {
        HEAD_ON
    } else {
        FLEEING_OR_CROSSING
    }
}

/// [`meetings`] as a bit for each hit: by motion, then tank's heading, then shot's heading.
const DANGER: [[[u16; 4]; 4]; 2] = {
    let mut table = [[[0; 4]; 4]; 2];
    let mut entry = 0;
    while entry < 32 {
        let (moves, tank, shot) = (entry / 16, entry / 4 % 4, entry % 4);
        let [far, near, level] = meetings(moves == 1, Heading::ALL[tank], Heading::ALL[shot]);
        table[moves][tank][shot] =
            (far > 0) as u16 | ((near > 0) as u16) << 1 | ((level > 0) as u16) << 2;
        entry += 1;
    }
    table
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Shots([u16; LANES]);

impl Default for Shots {
    fn default() -> Self {
        Self([0; LANES])
    }
}

impl Shots {
    /// Takes the condition so as to have no branch.
    #[inline]
    pub(super) fn fire_if(&mut self, fires: bool, from: Crossing, heading: Heading) {
        let Track { lane, progress, .. } = from.track(heading);
        *self.lane_mut(lane) |= u16::from(fires) << progress;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, lane| any | lane) == 0
    }

    pub(super) fn fly_one_second(&mut self) {
        for lane in &mut self.0 {
            *lane = (*lane << SPEED) & ON_FIELD;
        }
    }

    pub(super) fn contains(&self, at: Crossing, heading: Heading) -> bool {
        let Track { lane, progress, .. } = at.track(heading);
        self.lane(lane) >> progress & 1 == 1
    }

    /// Whether any shot is on course to meet the tank in the coming second.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "the call would cost as much as the work")]
    pub(super) fn threaten(&self, tank: Tank) -> bool {
        let destination = tank.destination();
        let danger = &DANGER[usize::from(tank.moving)][tank.heading as usize];
        Heading::ALL.into_iter().fold(0, |any, heading| {
            let Track { lane, progress, .. } = destination.track(heading);
            any | (self.lane(lane) << SPEED >> progress) & danger[heading as usize]
        }) != 0
    }

    /// Removes the shots that meet the tank at this sixth of the coming second, and tells if any did.
    pub(super) fn explode_on(&mut self, tank: Tank, sixth: u8) -> bool {
        let mut hit = false;
        for heading in Heading::ALL {
            let meetings = meetings(tank.moving, tank.heading, heading);
            if let Some(start) = meetings.iter().position(|&meeting| meeting == sixth) {
                let Track { lane, progress, .. } = tank.destination().track(heading);
                let shot = 1 << start << progress >> SPEED;
                let lane = self.lane_mut(lane);
                hit |= *lane & shot != 0;
                *lane &= !shot;
            }
        }
        hit
    }

    #[inline]
    fn lane(&self, lane: u8) -> u16 {
        self.0[usize::from(lane) % LANES]
    }

    #[inline]
    fn lane_mut(&mut self, lane: u8) -> &mut u16 {
        &mut self.0[usize::from(lane) % LANES]
    }
}
