//! A battle as contest input.

use std::fmt;

use super::referee::{Casualty, Foul, Referee};
use super::{Case, Doubt};
use crate::judge::canonical::Canonical;
use crate::judge::rules::{LAST_SECOND, ORDERS, Problem, TANKS, is_tank_name};
use crate::solvers::battle::{Action, Crossing, Heading, TankId};

/// A tank line.
#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    pub(crate) name: String,
    pub(crate) at: Crossing,
    pub(crate) heading: Heading,
}

/// An order line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Order {
    pub(crate) time: u32,
    pub(crate) tank: TankId,
    pub(crate) action: Action,
}

#[derive(Clone, Debug)]
pub(crate) struct BattleCase {
    pub(crate) tanks: Vec<Entrant>,
    pub(crate) orders: Vec<Order>,
}

impl BattleCase {
    pub(crate) fn tank_ids(&self) -> impl DoubleEndedIterator<Item = TankId> + use<> {
        (0..=u8::MAX).take(self.tanks.len()).map(TankId)
    }

    /// Plays only the first `orders` orders.
    pub(crate) fn play_first(&self, orders: usize, doubt: Doubt) -> Result<Referee, Foul> {
        let mut referee = Referee::new(&self.tanks, doubt)?;
        for order in &self.orders[..orders] {
            referee.run_to(order.time)?;
            referee.order(order.tank, order.action);
        }
        Ok(referee)
    }

    pub(crate) fn play(&self, doubt: Doubt) -> Result<Vec<Casualty>, Foul> {
        self.play_first(self.orders.len(), doubt)?.finish()
    }

    fn has_legal_names(&self) -> bool {
        self.tanks.iter().enumerate().all(|(index, Entrant { name, .. })| {
            is_tank_name(name) && self.tanks[..index].iter().all(|other| other.name != *name)
        })
    }
}

impl Case for BattleCase {
    const PROBLEM: Problem = Problem::Battle;

    fn lines(&self) -> usize {
        1 + self.tanks.len() + self.orders.len()
    }

    fn is_legal(&self, doubt: Doubt) -> bool {
        TANKS.contains(&(self.tanks.len() as u64))
            && ORDERS.contains(&(self.orders.len() as u64))
            && self.orders.iter().all(|order| order.time <= LAST_SECOND)
            && self.has_legal_names()
            && self.play(doubt).is_ok()
    }
}

impl fmt::Display for BattleCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", Canonical::Header(self.tanks.len() as u64, self.orders.len() as u64))?;
        for tank in &self.tanks {
            writeln!(f, "{}", Canonical::tank(&tank.name, tank.at, tank.heading))?;
        }
        self.orders.iter().try_for_each(|&Order { time, tank, action }| {
            writeln!(f, "{}", Canonical::order(time, &self.tanks[tank.index()].name, action))
        })
    }
}
