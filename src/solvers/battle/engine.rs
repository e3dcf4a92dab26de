//! The battle engine. It steps in whole seconds, and places hits exactly within them.

use smallvec::SmallVec;

use super::geometry::{Crossing, Heading};
use super::shots::Shots;
use super::tank::{Effect, Tank, TankId};

/// The last second at which an order may be given.
pub(crate) const CLOCK_LIMIT: u32 = 1_000_000_000;
/// The sixths of a second at which a hit can fall.
const HIT_SIXTHS: [u8; 4] = [2, 3, 4, 6];

/// A tank is destroyed this many sixths into a second.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    pub(super) tank: TankId,
    pub(super) sixth: u8,
}

/// Sees each second in which anything moves. `()` sees nothing and costs nothing.
pub(crate) trait Observer {
    /// `tanks` are as the orders left them, before the wall stops any.
    fn second_begins(&mut self, _second: u32, _tanks: &[Tank]) {}
    /// `tanks` are as they set off, and `impacts` are in order of time.
    fn second_passes(&mut self, _second: u32, _tanks: &[Tank], _impacts: &[Impact]) {}
}

impl Observer for () {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClockError {
    Backwards,
    PastLimit,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Battle {
    clock: u32,
    tanks: Vec<Tank>,
    shots: Shots,
}

impl Battle {
    /// Adds a tank, unless the clock has moved or another tank stands there.
    pub(crate) fn place(&mut self, at: Crossing, heading: Heading) -> Option<TankId> {
        if self.clock > 0 || self.living().any(|(_, tank)| tank.at == at) {
            return None;
        }
        let id = TankId(u8::try_from(self.tanks.len()).expect("the grid has 169 crossings"));
        self.tanks.push(Tank { at, heading, moving: false, alive: true });
        Some(id)
    }

    /// Carries out an order now. An order to a destroyed tank has no effect on the battle.
    #[inline]
    pub(crate) fn order(&mut self, id: TankId, action: impl Into<Effect>) {
        let (tank, effect) = (&mut self.tanks[id.index()], action.into());
        self.shots.fire_if(effect.fires & tank.alive, tank.at, tank.heading);
        tank.obey(effect);
    }

    /// Runs the clock to `second`. A refusal changes nothing.
    #[inline]
    pub(crate) fn run_to(
        &mut self,
        second: i64,
        observer: &mut impl Observer,
    ) -> Result<(), ClockError> {
        if second == i64::from(self.clock) {
            return Ok(());
        }
        if second < i64::from(self.clock) {
            return Err(ClockError::Backwards);
        }
        let second = u32::try_from(second).ok().filter(|&second| second <= CLOCK_LIMIT);
        let second = second.ok_or(ClockError::PastLimit)?;
        while self.clock < second && !self.is_at_rest() {
            self.play_second(observer);
        }
        self.clock = second;
        Ok(())
    }

    /// Runs whole seconds until no shot is in flight.
    pub(crate) fn close(&mut self, observer: &mut impl Observer) {
        while !self.shots.is_empty() {
            self.play_second(observer);
        }
    }

    /// Becomes a copy of the other, in the memory that it has.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        (self.clock, self.shots) = (other.clock, other.shots.clone());
        self.tanks.clone_from(&other.tanks);
    }

    /// Makes one tank as it is in the other battle.
    pub(crate) fn copy_tank_from(&mut self, other: &Self, id: TankId) {
        self.tanks[id.index()] = other.tank(id);
    }

    /// The one tank that would be left if no further order came.
    pub(crate) fn winner(&self) -> Option<TankId> {
        let mut ended = self.clone();
        ended.close(&mut ());
        let mut living = ended.living();
        let (first, _) = living.next()?;
        living.next().is_none().then_some(first)
    }

    pub(crate) fn clock(&self) -> u32 {
        self.clock
    }

    /// The number of tanks, living or destroyed.
    pub(crate) fn tank_count(&self) -> usize {
        self.tanks.len()
    }

    pub(crate) fn tank(&self, id: TankId) -> Tank {
        self.tanks[id.index()]
    }

    /// The living tanks, in order of declaration.
    pub(crate) fn living(&self) -> impl Iterator<Item = (TankId, Tank)> {
        living(&self.tanks)
    }

    /// The shots in flight, sorted by x, y and heading; equal ones come once.
    pub(crate) fn shots(&self) -> impl Iterator<Item = (Crossing, Heading)> {
        Crossing::all()
            .flat_map(|at| Heading::ALL.map(|heading| (at, heading)))
            .filter(|&(at, heading)| self.shots.contains(at, heading))
    }

    pub(crate) fn is_at_rest(&self) -> bool {
        self.shots.is_empty() && self.tanks.iter().all(|tank| !tank.moving)
    }

    #[inline(never)]
    fn play_second(&mut self, observer: &mut impl Observer) {
        observer.second_begins(self.clock, &self.tanks);
        let mut targets = SmallVec::new();
        for (tank, id) in self.tanks.iter_mut().zip(0..).filter(|(tank, _)| tank.alive) {
            tank.moving &= !tank.presses_on_wall();
            if self.shots.threaten(*tank) {
                targets.push(TankId(id));
            }
        }
        let impacts =
            if targets.is_empty() { SmallVec::new() } else { self.explode_shots(targets) };
        observer.second_passes(self.clock, &self.tanks, &impacts);
        for impact in &impacts {
            let tank = &mut self.tanks[impact.tank.index()];
            (tank.alive, tank.moving) = (false, false);
        }
        for tank in &mut self.tanks {
            tank.at = tank.destination();
        }
        self.shots.fly_one_second();
        self.clock += 1;
    }

    /// Earlier hits go first, and at one instant the tank declared first takes the shots.
    fn explode_shots(&mut self, mut targets: SmallVec<[TankId; 8]>) -> SmallVec<[Impact; 8]> {
        let mut impacts = SmallVec::new();
        for sixth in HIT_SIXTHS {
            targets.retain(|&mut tank| {
                let is_hit = self.shots.explode_on(self.tanks[tank.index()], sixth);
                impacts.extend(is_hit.then_some(Impact { tank, sixth }));
                !is_hit
            });
        }
        impacts
    }
}

pub(super) fn living(tanks: &[Tank]) -> impl Iterator<Item = (TankId, Tank)> {
    tanks.iter().zip(0..).filter(|(tank, _)| tank.alive).map(|(&tank, id)| (TankId(id), tank))
}
