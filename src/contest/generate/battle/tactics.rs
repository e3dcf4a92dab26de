//! The orders of one second.

use crate::contest::case::{BattleInput, CaseOrder, Referee};
use crate::contest::generate::Dice;
use crate::solvers::battle::{Action, Battle, Crossing, Heading, TankId, Turn};

/// Commands all the tanks, and sees each order take effect before it gives the next.
pub(super) struct Commander<'a> {
    dice: &'a mut Dice,
    referee: Referee,
    tanks: Vec<TankId>,
    /// No shot is aimed once so few tanks would be left.
    spare: usize,
    orders: Vec<CaseOrder>,
}

impl<'a> Commander<'a> {
    pub(super) fn new(
        dice: &'a mut Dice,
        referee: Referee,
        case: &BattleInput,
        spare: usize,
    ) -> Self {
        Self { dice, referee, tanks: case.tank_ids().collect(), spare, orders: Vec::new() }
    }

    pub(super) fn make_moves(&mut self, most: usize) {
        let living = self.living();
        for _ in 0..self.dice.within(1..=most) {
            if living.is_empty() || self.dice.one_in(6) {
                // Destroyed tanks get their orders here.
                let tank = self.dice.pick(&self.tanks);
                self.improvise(tank);
                continue;
            }
            let (tank, target) = (self.dice.pick(&living), self.dice.pick(&living));
            let may_attack = living.len() > self.spare && !self.dice.one_in(4);
            if !(may_attack && self.attack(tank, target)) {
                self.manoeuvre(tank, target);
            }
        }
    }

    /// Tanks that stand cannot meet, so this is always legal.
    pub(super) fn stop_all(&mut self) {
        for tank in self.living() {
            if self.referee.battle().tank(tank).moving {
                self.order(tank, Action::Stop);
            }
        }
    }

    /// How many tanks would be left if no further order came.
    pub(super) fn survivors(&self) -> usize {
        survivors(self.referee.battle().clone())
    }

    pub(super) fn finish(self) -> (Vec<CaseOrder>, Referee) {
        (self.orders, self.referee)
    }

    /// Fires a shot that will destroy one more tank, or else makes for a lane of the target.
    /// Tells whether there was anything to do.
    fn attack(&mut self, tank: TankId, target: TankId) -> bool {
        let survivors = self.survivors();
        if survivors <= self.spare {
            return false;
        }
        let mut headings = Heading::ALL;
        self.dice.shuffle(&mut headings);
        if let Some(heading) =
            headings.into_iter().find(|&heading| self.after_shot(tank, heading) < survivors)
        {
            self.fire(tank, heading);
        } else if let [_, shorter] = self.ways(tank, target)[..] {
            self.drive(tank, shorter);
        } else if self.referee.battle().tank(tank).moving {
            self.order(tank, Action::Stop);
        } else {
            return false;
        }
        true
    }

    /// Drives or fires towards the target without aiming, or gives a random order.
    fn manoeuvre(&mut self, tank: TankId, target: TankId) {
        let anywhere = self.dice.pick(&Heading::ALL);
        let way = self.ways(tank, target).first().copied().unwrap_or(anywhere);
        match self.dice.within(0..=7) {
            0 => self.fire(tank, way),
            1 => self.drive(tank, way),
            2 => self.drive(tank, anywhere),
            3 => self.order(tank, Action::Move),
            _ => self.improvise(tank),
        }
    }

    fn improvise(&mut self, tank: TankId) {
        let turn = Action::Turn(any_turn(self.dice));
        let action = self.dice.pick(&[Action::Move, Action::Stop, Action::Shoot, turn, turn]);
        self.order(tank, action);
    }

    fn fire(&mut self, tank: TankId, heading: Heading) {
        let course = self.referee.battle().tank(tank).heading;
        self.face(tank, heading);
        self.order(tank, Action::Shoot);
        match self.dice.within(0..=7) {
            0 => self.order(tank, Action::Shoot),
            1 | 2 => self.face(tank, course),
            _ => {}
        }
    }

    fn drive(&mut self, tank: TankId, heading: Heading) {
        self.face(tank, heading);
        if !self.referee.battle().tank(tank).moving || self.dice.one_in(4) {
            self.order(tank, Action::Move);
        }
    }

    /// Turns either way round.
    fn face(&mut self, tank: TankId, heading: Heading) {
        let from = self.referee.battle().tank(tank).heading;
        if from != heading {
            let anticlockwise = anticlockwise(from, heading);
            let degrees = self.dice.pick(&[anticlockwise, anticlockwise - 360]);
            self.order(tank, Action::Turn(turn(degrees)));
        }
    }

    fn order(&mut self, tank: TankId, action: Action) {
        self.referee.order(tank, action);
        self.orders.push(CaseOrder::new(self.referee.battle().clock(), tank, action));
    }

    /// How many tanks would be left if this shot were the last order.
    fn after_shot(&self, tank: TankId, heading: Heading) -> usize {
        let mut battle = self.referee.battle().clone();
        let aim = turn(anticlockwise(battle.tank(tank).heading, heading));
        battle.order(tank, Action::Turn(aim));
        battle.order(tank, Action::Shoot);
        survivors(battle)
    }

    /// The headings that bring the tank nearer to the target, the longer way first.
    fn ways(&self, tank: TankId, target: TankId) -> Vec<Heading> {
        let [from, to] = [tank, target].map(|id| self.referee.battle().tank(id).at);
        let mut ways = Vec::from(Heading::ALL);
        ways.retain(|&heading| cells_ahead(from, to, heading) > 0);
        ways.sort_by_key(|&heading| std::cmp::Reverse(cells_ahead(from, to, heading)));
        ways
    }

    fn living(&self) -> Vec<TankId> {
        self.referee.battle().living().map(|(id, _)| id).collect()
    }
}

/// From -270 to 270 degrees, 0 included.
pub(super) fn any_turn(dice: &mut Dice) -> Turn {
    turn(dice.within(0..=6) * 90 - 270)
}

pub(super) fn turn(degrees: i64) -> Turn {
    Turn::from_degrees(degrees).expect("the angle is a multiple of 90")
}

fn anticlockwise(from: Heading, to: Heading) -> i64 {
    (i64::from(to.degrees()) - i64::from(from.degrees())).rem_euclid(360)
}

fn cells_ahead(from: Crossing, to: Crossing, heading: Heading) -> i16 {
    let (columns, rows) = heading.step();
    let along = |at: Crossing| {
        i16::from(at.column()) * i16::from(columns) + i16::from(at.row()) * i16::from(rows)
    };
    along(to) - along(from)
}

fn survivors(mut battle: Battle) -> usize {
    battle.close(&mut ());
    battle.living().count()
}
