//! The rules of a battle as a solution with some flaws has them.

use super::flaw::{BadAngle, BattleFlaw, Border, HitRule, Quirk, Remainder, TurnRule, WallRule};

/// Where 0, 90, 180 and 270 rightly lead.
pub(super) const TRUE_COMPASS: [usize; 4] = [0, 1, 2, 3];
/// The clock counts sixths of a second.
pub(super) const TICKS: i32 = 6;

const _: () = assert!((Quirk::PrintsNumber as u32) < u64::BITS, "the last quirk needs a bit too");

pub(super) struct BattleRules {
    /// A bit for each.
    quirks: u64,
    /// How many ticks pass in one step.
    pub(super) step: i32,
    /// Places are multiplied by this, which keeps them whole.
    pub(super) scale: f64,
    /// In one step.
    pub(super) tank_stride: f64,
    pub(super) shot_stride: f64,
    pub(super) side: f64,
    pub(super) tank_compass: [usize; 4],
    pub(super) shot_compass: [usize; 4],
    pub(super) bad_angle: BadAngle,
    pub(super) wall: WallRule,
    pub(super) border: Option<Border>,
    pub(super) hit: Option<HitRule>,
    turn: Option<TurnRule>,
    remainder: Option<Remainder>,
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
            turn: None,
            remainder: None,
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
            BattleFlaw::Turns(rule) => self.turn = Some(rule),
            BattleFlaw::Unwrapped(remainder, bad_angle) => {
                (self.remainder, self.bad_angle) = (Some(remainder), bad_angle);
            }
            BattleFlaw::Wall(rule) => self.wall = rule,
            BattleFlaw::Side(side) => self.side = side,
            BattleFlaw::LosesShots(border) => self.border = Some(border),
            BattleFlaw::Hits(rule) => self.hit = Some(rule),
            _ => {}
        }
    }

    pub(super) fn has(&self, quirk: Quirk) -> bool {
        self.quirks >> quirk as u8 & 1 == 1
    }

    /// In degrees.
    pub(super) fn turned(&self, facing: i32, angle: i32) -> i32 {
        let sum = match self.turn {
            None => facing + angle,
            Some(TurnRule::Clockwise) => facing - angle,
            Some(TurnRule::Absolute) => angle,
            Some(TurnRule::QuarterBySign) => facing + 90 * angle.signum(),
            Some(TurnRule::QuarterLeft) => facing + 90,
            Some(TurnRule::SignDropped) => facing + angle.abs(),
            Some(TurnRule::SignOfSumDropped) => (facing + angle).abs(),
            Some(TurnRule::NegativeIgnored) => facing + angle.max(0),
            Some(TurnRule::Ignored) => facing,
            Some(TurnRule::Undivided) => facing + 90 * angle,
        };
        match self.remainder {
            Some(Remainder::Negative) => sum % 360,
            Some(Remainder::Large) if sum >= 0 => sum,
            Some(Remainder::FullCircle) if sum == 360 => sum,
            Some(Remainder::Both) => sum,
            Some(Remainder::FarNegative) => (sum + 360) % 360,
            Some(Remainder::FartherNegative) => (sum + 720) % 360,
            Some(Remainder::Far) => sum - 360 * sum.div_euclid(360).signum(),
            _ => sum.rem_euclid(360),
        }
    }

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
