//! The rules of a battle as a solution with some flaws has them.

use super::flaw::{BadAngle, BattleFlaw, Border, HitRule, Quirk, WallRule};

/// Where 0, 90, 180 and 270 rightly lead.
pub(super) const TRUE_COMPASS: [usize; 4] = [0, 1, 2, 3];
/// The clock counts sixths of a second.
pub(super) const TICKS: i32 = 6;

const _: () = assert!((Quirk::PrintsNumber as u32) < u64::BITS, "the last quirk needs a bit too");

pub(super) struct BattleRules {
    /// One bit for each [`Quirk`].
    quirks: u64,
    /// How many ticks pass in one step.
    pub(super) step: i32,
    /// Places are multiplied by this, which keeps them whole.
    pub(super) scale: f64,
    /// How far a tank moves in one step.
    pub(super) tank_stride: f64,
    pub(super) shot_stride: f64,
    pub(super) side: f64,
    pub(super) tank_compass: [usize; 4],
    pub(super) shot_compass: [usize; 4],
    pub(super) bad_angle: BadAngle,
    pub(super) wall: WallRule,
    pub(super) border: Option<Border>,
    pub(super) hit: Option<HitRule>,
    turn: fn(i32, i32) -> i32,
    wrap: fn(i32) -> i32,
}

impl BattleRules {
    pub(super) fn new(flaws: &[BattleFlaw]) -> Self {
        let mut rules = Self {
            quirks: 0,
            step: 1,
            scale: TICKS.into(),
            tank_stride: 10.0,
            shot_stride: 20.0,
            side: 120.0,
            tank_compass: TRUE_COMPASS,
            shot_compass: TRUE_COMPASS,
            bad_angle: BadAngle::Unknown,
            wall: WallRule::Stops,
            border: None,
            hit: None,
            turn: |facing, angle| facing + angle,
            wrap: |facing| facing.rem_euclid(360),
        };
        for &flaw in flaws {
            rules.adopt(flaw);
        }
        rules.side *= rules.scale;
        rules.tank_stride *= f64::from(rules.step);
        rules.shot_stride *= f64::from(rules.step);
        rules
    }

    fn adopt(&mut self, flaw: BattleFlaw) {
        match flaw {
            BattleFlaw::Has(quirk) => {
                self.quirks |= 1 << quirk as u8;
                // These two are forms of obeying when destroyed.
                if matches!(quirk, Quirk::DeadTanksDoNotTurn | Quirk::DeadTanksDrive) {
                    self.adopt(BattleFlaw::Has(Quirk::DeadTanksShoot));
                }
            }
            BattleFlaw::All(flaws) => flaws.iter().for_each(|&flaw| self.adopt(flaw)),
            BattleFlaw::Steps(steps) => self.step = TICKS / steps,
            BattleFlaw::Speeds(tank, shot, steps) => {
                (self.tank_stride, self.shot_stride) = (tank, shot);
                self.step = self.step.max(TICKS / steps);
            }
            BattleFlaw::Inexact(stride, wall) => {
                (self.tank_stride, self.shot_stride) = (stride, 2.0 * stride);
                (self.scale, self.wall) = (1.0, wall);
            }
            BattleFlaw::Compass(tanks, shots) => {
                (self.tank_compass, self.shot_compass) = (tanks, shots);
            }
            BattleFlaw::Turns(turn) => self.turn = turn,
            BattleFlaw::Unwrapped(wrap, bad_angle) => {
                (self.wrap, self.bad_angle) = (wrap, bad_angle);
            }
            BattleFlaw::Wall(rule) => self.wall = rule,
            BattleFlaw::Side(side) => self.side = side,
            BattleFlaw::LosesShots(border) => self.border = Some(border),
            BattleFlaw::Hits(rule) => self.hit = Some(rule),
            _ => {}
        }
    }

    #[inline]
    pub(super) fn has(&self, quirk: Quirk) -> bool {
        self.quirks >> quirk as u8 & 1 == 1
    }

    /// All three angles are in degrees.
    pub(super) fn turned(&self, facing: i32, angle: i32) -> i32 {
        (self.wrap)((self.turn)(facing, angle))
    }

    #[inline]
    pub(super) fn is_inside(&self, [x, y]: [f64; 2]) -> bool {
        x >= 0.0 && y >= 0.0 && x <= self.side && y <= self.side
    }

    pub(super) fn reaches_far_side(&self, [x, y]: [f64; 2]) -> bool {
        x >= self.side || y >= self.side
    }

    pub(super) fn reaches_boundary(&self, place: [f64; 2]) -> bool {
        reaches_zero(place) || self.reaches_far_side(place)
    }
}

pub(super) fn reaches_zero([x, y]: [f64; 2]) -> bool {
    x <= 0.0 || y <= 0.0
}
