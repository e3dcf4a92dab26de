//! A battle as contest input.

use std::fmt;
use std::ops::Range;

use super::referee::{Casualty, IllegalBattle, Referee};
use super::{AmbiguityPolicy, ContestCase};
use crate::contest::rules::{LAST_SECOND, ORDERS, Problem, TANKS, is_tank_name};
use crate::language::tr;
use crate::solvers::battle::{Action, Crossing, Heading, LAST_LINE, TankId};
use crate::syntax::{ActionSyntax, Canonical};

/// Words that mean something in one of the three problems. A seed picks them by their places.
pub(crate) const KEYWORDS: [&str; 14] = [
    "MOVE",
    "STOP",
    "TURN",
    "SHOOT",
    "move",
    "Shoot",
    "NO",
    "WINNER",
    "START",
    "END",
    "ENDOFINPUT",
    "BATTLE",
    "rock",
    "paper",
];

#[derive(Clone, Debug)]
pub(crate) struct CaseTank {
    pub(crate) name: String,
    pub(crate) at: Crossing,
    pub(crate) heading: Heading,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct CaseOrder {
    pub(crate) time: u32,
    pub(crate) tank: TankId,
    pub(crate) action: Action,
    /// A turn's angle has this many times 360 degrees more than its action says.
    pub(crate) circles: i64,
}

impl CaseOrder {
    pub(crate) fn new(time: u32, tank: TankId, action: Action) -> Self {
        Self { time, tank, action, circles: 0 }
    }

    /// The angle of a turn, as the input gives it.
    pub(crate) fn angle(self) -> Option<i64> {
        let Action::Turn(turn) = self.action else { return None };
        Some(i64::from(turn.degrees()) + 360 * self.circles)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct BattleInput {
    pub(crate) tanks: Vec<CaseTank>,
    pub(crate) orders: Vec<CaseOrder>,
}

impl BattleInput {
    pub(crate) fn tank_ids(&self) -> impl DoubleEndedIterator<Item = TankId> + use<> {
        (0..=u8::MAX).take(self.tanks.len()).map(TankId)
    }

    /// Plays only the first `orders` orders.
    pub(crate) fn play_first(
        &self,
        orders: usize,
        ambiguity: AmbiguityPolicy,
    ) -> Result<Referee, IllegalBattle> {
        let mut referee =
            Referee::new(self.tanks.iter().map(|tank| (tank.at, tank.heading)), ambiguity)?;
        for order in &self.orders[..orders] {
            referee.run_to(order.time)?;
            referee.order(order.tank, order.action);
        }
        Ok(referee)
    }

    pub(crate) fn play(&self, ambiguity: AmbiguityPolicy) -> Result<Vec<Casualty>, IllegalBattle> {
        self.play_first(self.orders.len(), ambiguity)?.finish()
    }

    /// Moves all of these tanks, or none if one would leave the field.
    pub(crate) fn shift(&mut self, tanks: Range<usize>, heading: Heading, cells: u8) {
        let tanks = &mut self.tanks[tanks];
        let moved = |tank: &CaseTank| (0..cells).try_fold(tank.at, |at, _| at.neighbour(heading));
        let places: Option<Vec<_>> = tanks.iter().map(moved).collect();
        for (tank, at) in tanks.iter_mut().zip(places.into_iter().flatten()) {
            tank.at = at;
        }
    }

    /// Turns the whole field anticlockwise about its centre, which gives the same battle.
    pub(crate) fn turn_field(&mut self, quarters: usize) {
        for tank in &mut self.tanks {
            for _ in 0..quarters {
                tank.at = Crossing::new(LAST_LINE - tank.at.row(), tank.at.column())
                    .expect("the field is square");
            }
            tank.heading = Heading::ALL[(tank.heading as usize + quarters) % Heading::ALL.len()];
        }
    }

    pub(crate) fn has_keyword_name(&self) -> bool {
        let is_keyword = |name| KEYWORDS.iter().any(|word| word.eq_ignore_ascii_case(name));
        self.tanks.iter().any(|tank| is_keyword(&tank.name))
    }

    pub(crate) fn is_within_limits(&self) -> bool {
        TANKS.contains(&self.tanks.len())
            && ORDERS.contains(&self.orders.len())
            && self.orders.iter().all(|order| order.time <= LAST_SECOND)
    }

    fn has_legal_names(&self) -> bool {
        self.tanks.iter().enumerate().all(|(index, CaseTank { name, .. })| {
            is_tank_name(name) && self.tanks[..index].iter().all(|other| other.name != *name)
        })
    }
}

impl ContestCase for BattleInput {
    const PROBLEM: Problem = Problem::Battle;

    fn lines(&self) -> usize {
        1 + self.tanks.len() + self.orders.len()
    }

    fn is_legal(&self, ambiguity: AmbiguityPolicy) -> bool {
        self.is_within_limits() && self.has_legal_names() && self.play(ambiguity).is_ok()
    }

    fn oddity(&self) -> Option<&'static str> {
        if self.has_keyword_name() {
            return Some(tr!("a tank whose name is a keyword"));
        }
        if self.orders.iter().filter_map(|order| order.angle()).any(|angle| angle.abs() >= 360) {
            return Some(tr!("a turn by 360 degrees or more"));
        }
        (self.tanks.len() == 1).then_some(tr!("a battle of one tank"))
    }
}

impl fmt::Display for BattleInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", Canonical::Header(self.tanks.len() as u64, self.orders.len() as u64))?;
        for tank in &self.tanks {
            writeln!(f, "{}", Canonical::tank(&tank.name, tank.at, tank.heading))?;
        }
        self.orders.iter().try_for_each(|order| {
            let tank = &self.tanks[order.tank.index()].name;
            let line = match order.angle() {
                Some(angle) => Canonical::Order {
                    time: order.time.into(),
                    tank,
                    action: ActionSyntax::Turn(angle),
                },
                None => Canonical::order(order.time, tank, order.action),
            };
            writeln!(f, "{line}")
        })
    }
}
