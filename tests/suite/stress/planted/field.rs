//! Robocode: motion and hits, in steps of a sixth of a second.

use crate::battle::Variant;

pub(crate) const TICKS: i32 = 6;
/// Places are kept in sixths too.
pub(crate) const SCALE: i32 = 6;
const EDGE: i32 = 120 * SCALE;

/// A tank or a shot.
#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub(crate) place: [i32; 2],
    pub(crate) facing: i32,
    pub(crate) moving: bool,
    pub(crate) alive: bool,
    pub(crate) owner: usize,
}

impl Body {
    pub(crate) fn faces_wall(self) -> bool {
        !is_inside(self.ahead(1))
    }

    fn ahead(self, distance: i32) -> [i32; 2] {
        let [x, y] = self.place;
        match self.facing {
            0 => [x + distance, y],
            90 => [x, y + distance],
            180 => [x - distance, y],
            270 => [x, y - distance],
            _ => [x, y],
        }
    }
}

pub(crate) struct Field {
    pub(crate) variant: Variant,
    pub(crate) tick: i32,
    pub(crate) tanks: Vec<Body>,
    pub(crate) shots: Vec<Body>,
    /// The shots of the latest second that had any.
    pub(crate) fired_last: Vec<Body>,
    pub(crate) last_destroyed: Option<usize>,
    fired_at: i32,
}

impl Field {
    pub(crate) fn new(variant: Variant) -> Self {
        let (tanks, shots, fired_last) = Default::default();
        Self { variant, tick: 0, tanks, shots, fired_last, last_destroyed: None, fired_at: 0 }
    }

    pub(crate) fn living(&self) -> Vec<usize> {
        (0..self.tanks.len()).filter(|&tank| self.tanks[tank].alive).collect()
    }

    pub(crate) fn fire(&mut self, tank: usize) {
        if std::mem::replace(&mut self.fired_at, self.tick) != self.tick {
            self.fired_last.clear();
        }
        match (self.variant, self.shots.len()) {
            (Variant::RoomFor100Shots, 100) | (Variant::RoomFor500Shots, 500) => return,
            (Variant::OneShotASecond, _) if self.fired_last.iter().any(|it| it.owner == tank) => {
                return;
            }
            (Variant::RingOf256Shots, 256) => _ = self.shots.remove(0),
            _ => {}
        }
        let shot = Body { alive: true, ..self.tanks[tank] };
        self.shots.push(shot);
        self.fired_last.push(shot);
    }

    pub(crate) fn run_to(&mut self, end: i32) {
        while self.tick < end {
            let counts_now = self.variant == Variant::EndsAtOneSurvivor
                || self.variant == Variant::EndsSecondAtOneSurvivor && self.tick % TICKS == 0;
            if counts_now && self.living().len() == 1 {
                return;
            }
            if self.variant == Variant::OrdersBeforeHits && self.tick % TICKS == 0 {
                self.explode(|shot, tank| shot.owner != tank.owner);
            }
            self.tick += 1;
            self.drive();
            self.fly();
            let is_checked = match self.variant {
                Variant::WholeSeconds => self.tick % 6 == 0,
                Variant::HalfSeconds => self.tick % 3 == 0,
                Variant::ThirdSeconds => self.tick % 2 == 0,
                Variant::OrdersBeforeHits => self.tick % TICKS != 0,
                _ => true,
            };
            if is_checked {
                self.explode(|_, _| true);
            }
        }
    }

    fn drive(&mut self) {
        for tank in self.tanks.iter_mut().filter(|tank| tank.alive && tank.moving) {
            let ahead = tank.ahead(10);
            let is_blocked = match self.variant {
                Variant::NoWall => false,
                Variant::NoDrivingAlongWall if is_on_boundary(tank.ahead(1)) => true,
                _ => !is_inside(ahead),
            };
            if is_blocked {
                tank.moving = self.variant == Variant::WallKeepsEngineOn;
            } else {
                tank.place = ahead;
            }
            if matches!(self.variant, Variant::StopsOnArrival | Variant::StopsWheneverFacingWall) {
                tank.moving &= !tank.faces_wall();
            }
        }
    }

    fn fly(&mut self) {
        for shot in &mut self.shots {
            shot.place = shot.ahead(20);
        }
        let flying = self.shots.clone();
        self.shots.retain(|shot| {
            let crosses = |other: &Body| other.place == shot.place && other.facing != shot.facing;
            is_inside(shot.place)
                && match self.variant {
                    Variant::NoHitsOnBoundary => !shot.faces_wall(),
                    Variant::ShotsDieWithTheirTank => self.tanks[shot.owner].alive,
                    Variant::ShotsCollide => !flying.iter().any(crosses),
                    _ => true,
                }
        });
    }

    fn explode(&mut self, may_hit: impl Fn(&Body, &Body) -> bool) {
        let variant = self.variant;
        for tank in
            self.tanks.iter_mut().filter(|it| it.alive || variant == Variant::WrecksBlockShots)
        {
            for shot in &mut self.shots {
                let distance: i32 = (0..2).map(|it| (shot.place[it] - tank.place[it]).abs()).sum();
                let is_near = variant == Variant::HitsNearby && shot.owner != tank.owner;
                if distance <= if is_near { 5 * SCALE } else { 0 } && may_hit(shot, tank) {
                    (tank.alive, shot.alive) = (false, variant == Variant::ShotsPierce);
                    self.last_destroyed = Some(tank.owner);
                    if variant == Variant::OnlyOneShotExplodes {
                        break;
                    }
                }
            }
        }
        self.shots.retain(|shot| shot.alive);
    }
}

fn is_inside(place: [i32; 2]) -> bool {
    place.iter().all(|coordinate| (0..=EDGE).contains(coordinate))
}

fn is_on_boundary(place: [i32; 2]) -> bool {
    place.iter().any(|coordinate| [0, EDGE].contains(coordinate))
}
