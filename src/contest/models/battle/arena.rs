//! Tanks and shots that move step by step, as in most solutions.

#![expect(clippy::float_cmp, reason = "places are whole numbers, unless rounding is the mistake")]

use super::flaw::{BadAngle, Border, HitRule, Quirk, WallRule};
use super::rules::{BattleRules, TICKS, reaches_zero};
use crate::contest::case::CaseOrder;
use crate::contest::models::solution::Outlook;
use crate::solvers::battle::Action;

const DIRECTIONS: [[f64; 2]; 4] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]];

/// A tank or a shot.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub(super) place: [f64; 2],
    /// In degrees.
    pub(super) facing: i32,
    /// Where the tank faced at its last `MOVE`.
    pub(super) course: i32,
    /// For a shot, whether its tank was moving when it fired.
    pub(super) is_moving: bool,
    pub(super) is_alive: bool,
    pub(super) owner: usize,
    /// The tick at which it was fired or last told to move.
    pub(super) since: i32,
    /// For a shot, whether the latest step left it out.
    pub(super) is_passed_over: bool,
}

/// A hit, with the tank and the shot as they were at that moment.
pub(super) struct Strike {
    pub(super) tick: i32,
    pub(super) tank: Body,
    pub(super) shot: Body,
}

pub(super) struct Arena<'a> {
    pub(super) rules: &'a BattleRules,
    pub(super) tick: i32,
    pub(super) tanks: Vec<Body>,
    pub(super) shots: Vec<Body>,
    /// The shots of the latest second that had any, as they started.
    pub(super) last_fired: Vec<Body>,
    pub(super) strikes: Vec<Strike>,
    pub(super) outlook: Outlook,
}

impl<'a> Arena<'a> {
    pub(super) fn new(rules: &'a BattleRules, tanks: Vec<Body>) -> Self {
        let (shots, last_fired, strikes) = Default::default();
        Self { rules, tick: 0, tanks, shots, last_fired, strikes, outlook: Outlook::Exact }
    }

    pub(super) fn living(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.tanks.iter().filter(|tank| tank.is_alive).map(|tank| tank.owner)
    }

    pub(super) fn obey(&mut self, index: usize, order: CaseOrder) {
        if !self.tanks[index].is_alive && self.rules.has(Quirk::OrderRevives) {
            let tank = &mut self.tanks[index];
            (tank.place, tank.facing, tank.course) = ([0.0; 2], 0, 0);
            (tank.is_moving, tank.is_alive) = (false, true);
        }
        let (rules, mut tank, action) = (self.rules, self.tanks[index], order.action);
        let skips_angle = rules.has(Quirk::LeavesAnglesUnread)
            || !tank.is_alive && rules.has(Quirk::LeavesDeadTurnUnread);
        if skips_angle && matches!(action, Action::Turn(_)) {
            self.outlook = self.outlook.max(Outlook::Lost);
        }
        let action = match action {
            _ if !tank.is_alive && !rules.has(Quirk::DeadTanksShoot) => return,
            Action::Turn(_) if !tank.is_alive && rules.has(Quirk::DeadTanksDoNotTurn) => return,
            Action::Stop if rules.has(Quirk::StopShoots) => Action::Shoot,
            Action::Shoot if rules.has(Quirk::ShootMeansStop) => Action::Stop,
            _ => action,
        };
        match action {
            Action::Move if rules.has(Quirk::MoveJumps) => {
                self.drive(&mut tank, TICKS / rules.step);
            }
            Action::Move => {
                tank.is_moving = !(tank.is_moving && rules.has(Quirk::MoveToggles));
                (tank.course, tank.since) = (tank.facing, self.tick);
            }
            Action::Stop => tank.is_moving &= rules.has(Quirk::StopIgnored),
            Action::Turn(turn) => {
                // More circles would show no other mistake, and could overflow.
                let circles = i32::try_from(order.circles.clamp(-9, 9)).unwrap_or_default();
                tank.facing = rules.turned(tank.facing, i32::from(turn.degrees()) + 360 * circles);
                let may_fail = matches!(rules.bad_angle, BadAngle::Crashes | BadAngle::Unknown);
                if may_fail && !(0..360).contains(&tank.facing) {
                    self.outlook = self.outlook.max(Outlook::Uncertain);
                }
                tank.is_moving &= !rules.has(Quirk::TurnStops);
                tank.is_moving |= rules.has(Quirk::TurnDrives);
                if rules.has(Quirk::ShotsTurnWithTheirTank) {
                    let own = self.shots.iter_mut().filter(|shot| shot.owner == index);
                    own.for_each(|shot| shot.facing = tank.facing);
                }
            }
            Action::Shoot => {
                self.fire(tank);
                tank.is_moving &= !rules.has(Quirk::ShootStops);
            }
        }
        if rules.wall == WallRule::StopsFacingOut {
            let direction = self.direction(tank.facing, rules.tank_compass);
            tank.is_moving &= rules.is_inside(moved(tank.place, direction, 1.0));
        }
        self.tanks[index] = Body { is_alive: self.tanks[index].is_alive, ..tank };
    }

    fn fire(&mut self, tank: Body) {
        let (rules, tick) = (self.rules, self.tick);
        if self.last_fired.first().is_some_and(|shot| shot.since != tick) {
            self.last_fired.clear();
        }
        let is_own = |shot: &Body| shot.owner == tank.owner;
        if rules.has(Quirk::OneShotASecond) && self.last_fired.iter().any(is_own)
            || rules.has(Quirk::OneShotInFlight) && self.shots.iter().any(is_own)
            || rules.has(Quirk::NoShotWhileMoving) && tank.is_moving
        {
            return;
        }
        if rules.has(Quirk::NewShotReplacesOld) {
            self.shots.retain(|shot| !is_own(shot));
        }
        let mut shot = Body { is_alive: true, since: tick, ..tank };
        let direction = self.direction(shot.facing, rules.shot_compass);
        if rules.has(Quirk::ShotsStartAhead) {
            shot.place = moved(shot.place, direction, 10.0 * rules.scale);
        }
        if rules.has(Quirk::ShotsHitAtOnce) {
            for _ in 0..36 {
                shot.place = moved(shot.place, direction, rules.shot_stride);
                if let Some(target) = self.target(&shot) {
                    return self.destroy(target, shot);
                }
            }
        } else if direction != [0.0; 2] || rules.bad_angle != BadAngle::Vanishes {
            self.shots.push(shot);
            self.last_fired.push(shot);
        }
    }

    /// Whether the solution takes the battle to be over already.
    pub(super) fn is_decided(&self) -> bool {
        let counts_now = self.rules.has(Quirk::EndsAtOneSurvivor)
            || self.rules.has(Quirk::LeavesOrdersUnread)
            || self.rules.has(Quirk::EndsSecondAtOneSurvivor) && self.tick % TICKS == 0;
        counts_now && self.living().count() <= 1
    }

    pub(super) fn run_to(&mut self, end: i32) {
        while self.tick < end && !self.is_decided() {
            if self.shots.is_empty() && !self.tanks.iter().any(|tank| self.drives(tank)) {
                self.tick = end;
            } else {
                self.step();
            }
        }
    }

    pub(super) fn step(&mut self) {
        let rules = self.rules;
        let is_late = |tick| rules.has(Quirk::HitsAfterOrders) && tick % TICKS == 0;
        if rules.has(Quirk::HitsOwnTank) || is_late(self.tick) {
            self.explode();
        }
        self.tick += rules.step;
        if rules.has(Quirk::TwoMovesAStep) {
            self.move_tanks();
            self.move_shots();
            self.explode();
        }
        if rules.has(Quirk::HitsBeforeTanksMove) {
            self.move_shots();
            self.explode();
            return self.move_tanks();
        }
        self.move_tanks();
        if rules.has(Quirk::HitsBeforeShotsMove) || rules.has(Quirk::HitsBetweenMovesToo) {
            self.explode();
        }
        self.move_shots();
        if !is_late(self.tick) && !rules.has(Quirk::HitsBeforeShotsMove) {
            self.explode();
        }
    }

    fn drives(&self, tank: &Body) -> bool {
        tank.is_moving && (tank.is_alive || self.rules.has(Quirk::DeadTanksDrive))
    }

    fn move_tanks(&mut self) {
        let rules = self.rules;
        let all_if_at = |tick: i32| if tick % TICKS == 0 { TICKS / rules.step } else { 0 };
        let steps = if rules.has(Quirk::TanksJumpFirst) {
            all_if_at(self.tick - rules.step)
        } else if rules.has(Quirk::TanksJumpLast) {
            all_if_at(self.tick)
        } else {
            1
        };
        for index in 0..self.tanks.len() {
            let mut tank = self.tanks[index];
            if self.drives(&tank) && steps > 0 {
                self.drive(&mut tank, steps);
                tank.is_moving &=
                    !rules.has(Quirk::MoveLastsASecond) || self.tick < tank.since + TICKS;
                self.tanks[index] = tank;
            }
        }
    }

    fn drive(&mut self, tank: &mut Body, steps: i32) {
        let rules = self.rules;
        let facing = if rules.has(Quirk::CourseFixedByMove) { tank.course } else { tank.facing };
        let direction = self.direction(facing, rules.tank_compass);
        let (here, stride) = (tank.place, rules.tank_stride * f64::from(steps));
        let ahead = moved(here, direction, stride);
        let is_outside = !rules.is_inside(ahead);
        let clamped = || ahead.map(|position| position.clamp(0.0, rules.side));
        (tank.place, tank.is_moving) = match rules.wall {
            WallRule::StopsShort if rules.reaches_boundary(ahead) => (here, false),
            WallRule::StopsShortOfFarSide if rules.reaches_far_side(ahead) => (here, false),
            WallRule::BlocksAlong if rules.reaches_boundary(moved(here, direction, 1.0)) => {
                (here, false)
            }
            WallRule::StopsAfterAStepAlong if rules.reaches_boundary(ahead) => (clamped(), false),
            WallRule::HoldsForGood if rules.reaches_boundary(here) => (here, false),
            WallRule::StopsOnArrival | WallRule::StopsFacingOut if !is_outside => {
                (ahead, rules.is_inside(moved(ahead, direction, stride)))
            }
            _ if !is_outside => (ahead, tank.is_moving),
            WallRule::Missing => (ahead, true),
            WallRule::MissingAtZero if ahead.iter().all(|&position| position <= rules.side) => {
                (ahead, true)
            }
            WallRule::MissingAtFarSide if ahead.iter().all(|&position| position >= 0.0) => {
                (ahead, true)
            }
            WallRule::MissingTowards(side) if is_beyond_only(rules, ahead, side) => (ahead, true),
            WallRule::Clamps => (clamped(), false),
            WallRule::KeepsEngineOn => (here, true),
            WallRule::StopsBeyond => (ahead, false),
            WallRule::WrapsRound => (ahead.map(|position| position.rem_euclid(rules.side)), true),
            WallRule::Bounces => {
                tank.facing = (tank.facing + 180) % 360;
                (moved(here, direction, -stride), true)
            }
            _ => (here, false),
        };
        tank.is_alive &= !(is_outside && rules.wall == WallRule::Destroys);
    }

    fn move_shots(&mut self) {
        let rules = self.rules;
        let mut skips = false;
        for index in 0..self.shots.len() {
            let mut shot = self.shots[index];
            let waits = rules.has(Quirk::ShotsWaitASecond) && self.tick <= shot.since + TICKS;
            shot.is_passed_over = std::mem::take(&mut skips);
            if shot.is_passed_over || waits {
                self.shots[index] = shot;
                continue;
            }
            let direction = self.direction(shot.facing, rules.shot_compass);
            let is_pushed = shot.is_moving && rules.has(Quirk::ShotsGainTankSpeed);
            let stride = rules.shot_stride + if is_pushed { rules.tank_stride } else { 0.0 };
            shot.place = moved(shot.place, direction, stride);
            shot.is_alive = rules.is_inside(shot.place)
                && !match rules.border {
                    None => false,
                    Some(Border::All) => rules.reaches_boundary(shot.place),
                    Some(Border::Far) => rules.reaches_far_side(shot.place),
                    Some(Border::Near) => reaches_zero(shot.place),
                    Some(Border::Ahead) => !rules.is_inside(moved(shot.place, direction, 1.0)),
                };
            skips = rules.has(Quirk::SpentShotSkipsNext)
                && (!shot.is_alive || self.target(&shot).is_some())
                || rules.has(Quirk::LostShotSkipsNext) && !shot.is_alive;
            if rules.has(Quirk::ShotsDieWithTheirTank) {
                shot.is_alive &= self.tanks.get(shot.owner).is_some_and(|tank| tank.is_alive);
            }
            self.shots[index] = shot;
        }
        if rules.has(Quirk::ShotsCollide) {
            let all = self.shots.clone();
            self.shots.retain(|shot| {
                !all.iter().any(|other| other.place == shot.place && other.facing != shot.facing)
            });
        }
        self.shots.retain(|shot| shot.is_alive);
    }

    fn explode(&mut self) {
        let (rules, earlier) = (self.rules, self.strikes.len());
        let mut skips = false;
        for index in 0..self.shots.len() {
            let shot = self.shots[index];
            let is_skipped = std::mem::take(&mut skips)
                || shot.is_passed_over && rules.has(Quirk::SpentShotSkipsNext);
            let Some(target) = self.target(&shot).filter(|_| !is_skipped) else { continue };
            // Solutions differ in whether one shot can hit two tanks, since that never rightly happens.
            if self.targets(&shot).nth(1).is_some() {
                self.outlook = self.outlook.max(Outlook::Uncertain);
            }
            self.destroy(target, shot);
            self.shots[index].is_alive = rules.has(Quirk::ShotsPierce);
            skips = rules.has(Quirk::SpentShotSkipsNextCheck);
            if rules.has(Quirk::OneHitAStep) {
                break;
            }
        }
        if self.strikes.len() > earlier {
            self.shots.retain(|shot| shot.is_alive);
        }
    }

    fn destroy(&mut self, target: usize, shot: Body) {
        self.strikes.push(Strike { tick: self.tick, tank: self.tanks[target], shot });
        self.tanks[target].is_alive = false;
        self.tanks[target].is_moving &= !self.rules.has(Quirk::DeathStops);
    }

    fn target(&self, shot: &Body) -> Option<usize> {
        self.targets(shot).next()
    }

    /// The tanks that the shot hits where it is now.
    fn targets(&self, shot: &Body) -> impl Iterator<Item = usize> {
        let rules = self.rules;
        // A tank is still there for the other shots of the instant in which it is destroyed.
        let is_there = move |tank: &Body| {
            tank.is_alive
                || rules.has(Quirk::WrecksBlockShots)
                || !rules.has(Quirk::OnlyOneShotExplodes)
                    && self.strikes.iter().any(|strike| {
                        strike.tick == self.tick
                            && strike.tank.owner == tank.owner
                            && strike.tank.is_alive
                    })
        };
        let may_hit_own = rules.has(Quirk::HitsOwnTank) || rules.has(Quirk::NoOwnerTest);
        let hit = self.tanks.iter().filter(move |tank| {
            touches(rules, shot, tank)
                && (tank.owner != shot.owner || may_hit_own)
                && is_there(tank)
        });
        hit.map(|tank| tank.owner)
    }

    fn direction(&mut self, facing: i32, compass: [usize; 4]) -> [f64; 2] {
        let quarter = |facing: i32| (facing / 90).unsigned_abs() as usize;
        match self.rules.bad_angle {
            _ if (0..360).contains(&facing) => return DIRECTIONS[compass[quarter(facing)]],
            BadAngle::Stands | BadAngle::Vanishes => return [0.0; 2],
            BadAngle::Heads(quarter) => return DIRECTIONS[compass[quarter]],
            BadAngle::Crashes => self.outlook = Outlook::Crashes,
            BadAngle::Unknown => {}
        }
        DIRECTIONS[compass[quarter(facing.rem_euclid(360))]]
    }
}

fn moved([x, y]: [f64; 2], [right, up]: [f64; 2], distance: f64) -> [f64; 2] {
    [x + right * distance, y + up * distance]
}

/// Whether the place is outside the field on no other side.
fn is_beyond_only(rules: &BattleRules, [x, y]: [f64; 2], side: usize) -> bool {
    let beyond = [x > rules.side, y > rules.side, x < 0.0, y < 0.0];
    (0..4).all(|other| other == side || !beyond[other])
}

fn touches(rules: &BattleRules, shot: &Body, tank: &Body) -> bool {
    let (one, other, cell) = (shot.place, tank.place, 10.0 * rules.scale);
    let distance = (one[0] - other[0]).abs() + (one[1] - other[1]).abs();
    let share_a_cell = |round: fn(f64) -> f64| {
        one.map(|position| round(position / cell)) == other.map(|position| round(position / cell))
    };
    match rules.hit {
        None => distance == 0.0,
        Some(HitRule::Within(reach)) => distance <= reach * rules.scale,
        Some(HitRule::SameCell) => share_a_cell(f64::floor),
        Some(HitRule::NearestCrossing) => share_a_cell(f64::round),
        Some(HitRule::OnlyStanding) => distance == 0.0 && !tank.is_moving,
    }
}
