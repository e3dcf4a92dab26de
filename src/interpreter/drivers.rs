//! The bots of the open battle: when each acts, and how long `END` waits for them.
//!
//! A bot has a machine and cases of its own, so it is known here only as a [`Driver`].

use std::fmt::Debug;
use std::mem;

use super::battle::BattleCase;
use super::bot_turn::BotTurn;
use super::sink::{Fault, Sink};
use super::value::{Excess, MEMORY_LIMIT, Meter};
use crate::diagnostic::{Code, Diagnostic, Span, quoted};
use crate::solvers::battle::{LAST_DUEL_SECOND, TankId};
use crate::source::INTERRUPTED;

/// In bytes. More bots than fit into a script's limit share that equally.
pub(crate) const BOT_MEMORY_LIMIT: usize = 64 << 20;

pub(crate) trait Driver: Debug {
    /// Plays the battle's present second for the tank.
    fn drive(&mut self, battle: &BattleCase, tank: TankId, memory_limit: usize) -> PlayedTurn<u32>;

    fn boxed_clone(&self) -> Box<dyn Driver>;
}

pub(crate) struct PlayedTurn<T> {
    /// Up to its fault, if it has one.
    pub(crate) turn: BotTurn,
    pub(crate) work: usize,
    /// The second in which it acts next, or its move in the next match. `None` if it has ended.
    pub(crate) next: Result<Option<T>, Diagnostic>,
}

/// Finds the bot that a `BOT` line names.
pub(crate) trait BotLoader {
    /// `span` is where the line has `source`.
    fn start(
        &mut self,
        source: &str,
        span: &Span,
        me: &str,
        seed: i64,
    ) -> Result<Box<dyn Driver>, Diagnostic>;
}

#[derive(Clone, Debug)]
pub(super) struct Drivers {
    /// In the order of the tanks, so that the order of the `BOT` lines changes nothing.
    tanks: Vec<DrivenTank>,
    /// A copy of the script's meter, which bounds the bots' work however long a `WAIT` is.
    meter: Meter,
    /// The work that the script has not been charged with yet.
    new_work: u64,
}

#[derive(Clone, Debug)]
struct DrivenTank {
    tank: TankId,
    line: Span,
    driver: Box<dyn Driver>,
    next: Option<u32>,
}

impl Clone for Box<dyn Driver> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

impl Drivers {
    pub(super) fn new() -> Self {
        Self { tanks: Vec::new(), meter: Meter::unlimited(), new_work: 0 }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.tanks.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.tanks.clear();
    }

    pub(super) fn take_work(&mut self) -> u64 {
        mem::take(&mut self.new_work)
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = &Span> {
        self.tanks.iter().map(|it| &it.line)
    }

    /// The `BOT` line of the tank.
    fn line_of(&self, tank: TankId) -> Option<&Span> {
        self.tanks.iter().find(|it| it.tank == tank).map(|it| &it.line)
    }

    /// Fails if a bot drives the tank.
    #[inline]
    pub(super) fn check_free(
        &self,
        battle: &BattleCase,
        tank: TankId,
        span: impl FnOnce() -> Span,
    ) -> Result<(), Diagnostic> {
        let Some(line) = self.line_of(tank) else { return Ok(()) };
        let message = format!("{} is driven by a bot", quoted(battle.name(tank)));
        Err(Diagnostic::error(Code::TankHasBot, span(), message)
            .with_related(line.clone(), "from here on")
            .with_help("only its bot can order it, for the rest of the battle"))
    }

    /// From now on, the bots may do the work that is left on the script's `meter`.
    pub(super) fn add(&mut self, tank: TankId, driver: Box<dyn Driver>, line: Span, meter: &Meter) {
        self.meter.clone_from(meter);
        let place = self.tanks.partition_point(|it| it.tank < tank);
        self.tanks.insert(place, DrivenTank { tank, line, driver, next: Some(0) });
    }

    /// Plays the battle up to the start of `end`, and lets the bots act as each second is left.
    pub(super) fn play_to(
        &mut self,
        end: u32,
        battle: &mut BattleCase,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        while let Some(due) = self.next_second(battle).filter(|&due| due < end) {
            battle.play_to(due, sink)?;
            self.act(battle, sink)?;
            battle.play_to(due + 1, sink)?;
        }
        Ok(battle.play_to(end, sink)?)
    }

    /// Plays on while a bot has not ended, and then drops them all.
    pub(super) fn play_out(
        &mut self,
        battle: &mut BattleCase,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        let played = (battle.engine.clock()..=LAST_DUEL_SECOND).try_for_each(|second| {
            if self.next_second(battle).is_none() {
                return Ok(());
            }
            battle.play_to(second, sink)?;
            self.act(battle, sink)
        });
        self.clear();
        played
    }

    /// The first second from the present one on in which a bot acts, unless it is hit before.
    fn next_second(&self, battle: &BattleCase) -> Option<u32> {
        let running = self.tanks.iter().filter(|it| !battle.is_over_for(it.tank));
        running.filter_map(|it| it.next).min().map(|next| next.max(battle.engine.clock()))
    }

    fn act(&mut self, battle: &mut BattleCase, sink: &mut dyn Sink) -> Result<(), Fault> {
        let memory_limit = BOT_MEMORY_LIMIT.min(MEMORY_LIMIT / self.tanks.len().max(1));
        for DrivenTank { tank, line, driver, next } in &mut self.tanks {
            let second = battle.engine.clock();
            if battle.is_over_for(*tank) || next.is_none_or(|next| next > second) {
                continue;
            }
            let driven = driver.drive(battle, *tank, memory_limit);
            battle.carry_out(*tank, driven.turn, sink)?;
            let work = driven.work as u64 + mem::take(&mut battle.new_work) + sink.take_work();
            self.new_work += work;
            *next = driven.next.map_err(|fault| {
                if fault.kind() == Code::Interrupted {
                    return too_long(Excess::Interrupt, line, second);
                }
                let label =
                    format!("the bot of {} fails at {second} s", quoted(battle.name(*tank)));
                fault.with_related(line.clone(), label)
            })?;
            self.meter.spend_large(work).map_err(|excess| too_long(excess, line, second))?;
        }
        Ok(())
    }
}

#[cold]
fn too_long(excess: Excess, line: &Span, second: u32) -> Diagnostic {
    if excess == Excess::Interrupt {
        return Diagnostic::error(Code::Interrupted, line.clone(), INTERRUPTED);
    }
    let message = format!("the battle's bots pass the script's limit on work, at {second} s");
    Diagnostic::error(Code::StepLimit, line.clone(), message).with_help(
        "run the clock for fewer seconds, or give the `rbc` command a higher `--max-steps`",
    )
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::diagnostic::{BorrowedLine, Extent, SourceFile};
    use crate::interpreter::{Case, Detail};
    use crate::syntax::{Field, TankLine};

    #[derive(Debug)]
    struct Restless;

    impl Driver for Restless {
        fn drive(&mut self, battle: &BattleCase, _: TankId, _: usize) -> PlayedTurn<u32> {
            PlayedTurn {
                turn: BotTurn::default(),
                work: 1 << 24,
                next: Ok(Some(battle.engine.clock() + 1)),
            }
        }

        fn boxed_clone(&self) -> Box<dyn Driver> {
            Box::new(Self)
        }
    }

    #[test]
    fn a_long_wait_ends_at_the_limit_on_work() {
        let line = BorrowedLine::new(&SourceFile::named("test"), 1, b"").whole();
        let mut battle =
            BattleCase::new(Case { number: 1, opener: line.clone() }, Detail::Results, false);
        let (zero, name) = (
            Field { value: 0, extent: Extent::default() },
            Field { value: "A".into(), extent: Extent::default() },
        );
        battle
            .place(&TankLine { name, x: zero, y: zero, facing: zero }, line.clone(), &mut ())
            .unwrap();
        let mut drivers = Drivers::new();
        drivers.add(TankId(0), Box::new(Restless), line, &Meter::new(1, Arc::default()));
        let fault = drivers.play_to(1_000_000_000, &mut battle, &mut ()).unwrap_err();
        assert_eq!(fault.into_diagnostic().unwrap().kind(), Code::StepLimit);
    }
}
