//! Decides when the bots of a battle act, for scripts and leagues alike.
//!
//! Bots act whenever the clock is about to leave a second. Their turns are simultaneous, so a fault
//! stops the battle only after every bot has had its turn in that second.

use std::{io, mem};

use super::battle::BattleCase;
use super::bot_turn::BotTurn;
use super::sink::{RunError, Sink};
use super::value::{LimitExceeded, MEMORY_LIMIT, Meter};
use crate::solvers::battle::{LAST_DUEL_SECOND, TankId};

/// The bytes that one bot may use. More bots than fit into a script's limit share that equally.
pub(super) const BOT_MEMORY_LIMIT: usize = 64 << 20;

/// Gives the orders of one tank. A driver may be a script or a program.
pub(crate) trait Driver {
    /// Why the driver cannot go on.
    type Error;

    /// Plays the battle's present second for the tank.
    fn drive(
        &mut self,
        battle: &BattleCase,
        tank: TankId,
        memory_limit: usize,
    ) -> PlayedTurn<u32, Self::Error>;
}

pub(crate) struct PlayedTurn<T, E> {
    /// What the bot did, up to its fault if it has one.
    pub(crate) turn: BotTurn,
    pub(crate) work: usize,
    /// The second in which the bot acts next, or its move in the next match. `None` if it has ended.
    pub(crate) next: Result<Option<T>, E>,
}

/// Why the battle cannot go on from its present second.
#[derive(Debug)]
pub(crate) enum Halt<E> {
    /// The drivers of these tanks have failed. The list is in the order of the tanks, and not empty.
    Drivers(Vec<(TankId, E)>),
    /// The turn of this tank has used up the allowed work, or was interrupted.
    Meter(TankId, LimitExceeded),
    /// The battle has refused an order, or its events cannot be written.
    Battle(RunError),
}

#[derive(Clone, Debug)]
pub(crate) struct Scheduler<D> {
    /// Sorted by tank, so that the order of the `BOT` lines changes nothing.
    tanks: Vec<DrivenTank<D>>,
    /// Bounds the work of the bots, however long a `WAIT` is.
    pub(super) meter: Meter,
    /// The work that the script has not been charged with yet.
    pub(super) new_work: u64,
}

#[derive(Clone, Debug)]
struct DrivenTank<D> {
    tank: TankId,
    driver: D,
    /// The second in which the driver acts next, unless it has ended.
    next: Option<u32>,
}

impl<D: Driver> Scheduler<D> {
    pub(crate) fn new() -> Self {
        Self { tanks: Vec::new(), meter: Meter::unlimited(), new_work: 0 }
    }

    pub(crate) fn add(&mut self, tank: TankId, driver: D) {
        let place = self.tanks.partition_point(|other| other.tank < tank);
        self.tanks.insert(place, DrivenTank { tank, driver, next: Some(0) });
    }

    pub(super) fn drivers(&self) -> impl Iterator<Item = (TankId, &D)> {
        self.tanks.iter().map(|driven| (driven.tank, &driven.driver))
    }

    /// Removes all the drivers, and gives them in the order of their tanks.
    pub(crate) fn take_drivers(&mut self) -> Vec<D> {
        self.tanks.drain(..).map(|driven| driven.driver).collect()
    }

    /// Plays the battle up to the start of `end`, and lets the bots act as each second is left.
    pub(super) fn play_to(
        &mut self,
        end: u32,
        battle: &mut BattleCase,
        sink: &mut Sink,
    ) -> Result<(), Halt<D::Error>> {
        while let Some(due) = self.next_second(battle).filter(|&due| due < end) {
            battle.play_to(due, sink)?;
            self.act(battle, sink)?;
            battle.play_to(due + 1, sink)?;
        }
        Ok(battle.play_to(end, sink)?)
    }

    /// Plays on while a bot has not ended, through the last second of a duel.
    pub(crate) fn play_out(
        &mut self,
        battle: &mut BattleCase,
        sink: &mut Sink,
    ) -> Result<(), Halt<D::Error>> {
        for second in battle.engine.clock()..=LAST_DUEL_SECOND {
            if !self.tanks.iter().any(|driven| driven.next_second(battle).is_some()) {
                break;
            }
            battle.play_to(second, sink)?;
            self.act(battle, sink)?;
        }
        Ok(())
    }

    /// The first second from the present one on in which a bot acts, unless it is hit before.
    fn next_second(&self, battle: &BattleCase) -> Option<u32> {
        self.tanks.iter().filter_map(|driven| driven.next_second(battle)).min()
    }

    /// Gives a turn to each bot that is due in the present second.
    fn act(&mut self, battle: &mut BattleCase, sink: &mut Sink) -> Result<(), Halt<D::Error>> {
        let memory_limit = BOT_MEMORY_LIMIT.min(MEMORY_LIMIT / self.tanks.len().max(1));
        let mut errors = Vec::new();
        for driven in &mut self.tanks {
            if driven.next_second(battle) != Some(battle.engine.clock()) {
                continue;
            }
            let DrivenTank { tank, driver, next } = driven;
            let played = driver.drive(battle, *tank, memory_limit);
            battle.carry_out(*tank, played.turn, sink).map_err(Halt::Battle)?;
            match played.next {
                Ok(second) => *next = second,
                Err(error) => errors.push((*tank, error)),
            }
            let work = played.work as u64 + mem::take(&mut battle.new_work) + sink.take_work();
            self.new_work += work;
            match self.meter.spend_large(work) {
                Ok(()) => {}
                Err(exceeded) if errors.is_empty() => return Err(Halt::Meter(*tank, exceeded)),
                Err(_) => break,
            }
        }
        if errors.is_empty() { Ok(()) } else { Err(Halt::Drivers(errors)) }
    }
}

impl<D> DrivenTank<D> {
    /// The second in which the driver acts next, unless it has ended or the battle is over for it.
    fn next_second(&self, battle: &BattleCase) -> Option<u32> {
        let next = self.next?.max(battle.engine.clock());
        (!battle.is_over_for(self.tank)).then_some(next)
    }
}

impl<E> From<io::Error> for Halt<E> {
    fn from(error: io::Error) -> Self {
        Self::Battle(error.into())
    }
}
