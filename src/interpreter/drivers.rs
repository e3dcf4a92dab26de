//! The bots that a script's `BOT` lines have handed tanks to, and their faults as errors.
//!
//! A bot has a machine and cases of its own, so it is known here only as a [`ScriptDriver`].

use std::fmt::Debug;
use std::mem;
use std::rc::Rc;

use super::battle::BattleCase;
use super::scheduler::{Driver, Halt, PlayedTurn, Scheduler};
use super::sink::{RunError, Sink};
use super::value::{LimitExceeded, Meter};
use crate::diagnostic::{Code, Diagnostic, Span, quoted};
use crate::language::tr;
use crate::solvers::battle::TankId;
use crate::source::INTERRUPTED;

/// A driver that can be cloned with the script, which is how the prompt undoes its turns.
pub(crate) trait ScriptDriver: Driver<Error = Diagnostic> + Debug {
    fn boxed_clone(&self) -> Box<dyn ScriptDriver>;
}

/// A script may open one file many times over, so that counts against the limit on work.
pub(crate) const WORK_OF_FILE: usize = 1_000_000;

/// Finds the files that a running script names. Each `span` is where the script has the name.
pub(crate) trait ScriptFiles {
    /// For a `BOT` line.
    fn start_bot(
        &mut self,
        source: &str,
        span: &Span,
        me: &str,
        seed: i64,
    ) -> Result<Box<dyn ScriptDriver>, Diagnostic>;

    /// For `read`.
    fn read_text(&mut self, path: &str, span: &Span) -> Result<Rc<str>, Diagnostic>;
}

#[derive(Clone, Debug)]
pub(super) struct Drivers(Scheduler<BotLine>);

/// A `BOT` line, and the bot that it has started.
#[derive(Clone, Debug)]
struct BotLine {
    span: Span,
    bot: Box<dyn ScriptDriver>,
}

impl Clone for Box<dyn ScriptDriver> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

impl Driver for BotLine {
    type Error = Diagnostic;

    fn drive(
        &mut self,
        battle: &BattleCase,
        tank: TankId,
        memory_limit: usize,
    ) -> PlayedTurn<u32, Diagnostic> {
        self.bot.drive(battle, tank, memory_limit)
    }
}

impl Drivers {
    pub(super) fn new() -> Self {
        Self(Scheduler::new())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lines().next().is_none()
    }

    pub(super) fn clear(&mut self) {
        self.0.take_drivers();
    }

    pub(super) fn take_work(&mut self) -> u64 {
        mem::take(&mut self.0.new_work)
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = &Span> {
        self.0.drivers().map(|(_, line)| &line.span)
    }

    /// The `BOT` line of the tank.
    fn line_of(&self, tank: TankId) -> Option<&Span> {
        self.0.drivers().find(|&(driven, _)| driven == tank).map(|(_, line)| &line.span)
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
        let message = tr!("{tank} is driven by a bot", tank = quoted(battle.name(tank)));
        Err(Diagnostic::error(Code::TankHasBot, span(), message)
            .with_related(line.clone(), tr!("from here on"))
            .with_help(tr!("only the bot can give it orders, for the rest of the battle")))
    }

    /// Hands the tank to the bot. From now on, the bots may do the work that is left on the
    /// script's `meter`.
    pub(super) fn add(
        &mut self,
        tank: TankId,
        bot: Box<dyn ScriptDriver>,
        span: Span,
        meter: &Meter,
    ) {
        self.0.meter.clone_from(meter);
        self.0.add(tank, BotLine { span, bot });
    }

    /// Plays the battle up to the start of `end`.
    pub(super) fn play_to(
        &mut self,
        end: u32,
        battle: &mut BattleCase,
        sink: &mut Sink,
    ) -> Result<(), RunError> {
        self.0.play_to(end, battle, sink).map_err(|halt| self.explain(halt, battle))
    }

    /// Plays on while a bot has not ended, and then drops them all.
    pub(super) fn play_out(
        &mut self,
        battle: &mut BattleCase,
        sink: &mut Sink,
    ) -> Result<(), RunError> {
        let played = self.0.play_out(battle, sink).map_err(|halt| self.explain(halt, battle));
        self.clear();
        played
    }

    /// The script's error for a halt. If several bots have failed, the first is reported.
    #[cold]
    fn explain(&self, halt: Halt<Diagnostic>, battle: &BattleCase) -> RunError {
        let line_of = |tank| self.line_of(tank).expect("a bot drives the tank");
        let second = battle.engine.clock();
        match halt {
            Halt::Battle(fault) => fault,
            Halt::Meter(tank, exceeded) => too_long(exceeded, line_of(tank), second).into(),
            Halt::Drivers(mut errors) => {
                let (tank, error) = errors.remove(0);
                if error.kind() == Code::Interrupted {
                    return too_long(LimitExceeded::Interrupt, line_of(tank), second).into();
                }
                let label = tr!(
                    "the bot of {tank} fails at {second} s",
                    tank = quoted(battle.name(tank)),
                    second
                );
                error.with_related(line_of(tank).clone(), label).into()
            }
        }
    }
}

#[cold]
fn too_long(exceeded: LimitExceeded, line: &Span, second: u32) -> Diagnostic {
    if exceeded == LimitExceeded::Interrupt {
        return Diagnostic::error(Code::Interrupted, line.clone(), INTERRUPTED);
    }
    let message =
        tr!("the bots of this battle exceed the script's limit on work, at {second} s", second);
    Diagnostic::error(Code::StepLimit, line.clone(), message).with_help(tr!(
        "run the clock for fewer seconds, or give the `rbc` command a higher `--max-steps`"
    ))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::diagnostic::{BorrowedLine, SourceFile};
    use crate::interpreter::{BattleKind, BotTurn, Case, Detail};
    use crate::solvers::battle::{Crossing, Heading};

    #[derive(Debug)]
    struct Restless;

    impl Driver for Restless {
        type Error = Diagnostic;

        fn drive(
            &mut self,
            battle: &BattleCase,
            _: TankId,
            _: usize,
        ) -> PlayedTurn<u32, Diagnostic> {
            PlayedTurn {
                turn: BotTurn::default(),
                work: 1 << 24,
                next: Ok(Some(battle.engine.clock() + 1)),
            }
        }
    }

    impl ScriptDriver for Restless {
        fn boxed_clone(&self) -> Box<dyn ScriptDriver> {
            Box::new(Self)
        }
    }

    #[test]
    fn a_long_wait_ends_at_the_limit_on_work() {
        let line = BorrowedLine::new(&SourceFile::named("test"), 1, b"").whole();
        let mut battle = BattleCase::new(
            Case { number: 1, opener: line.clone() },
            Detail::Results,
            BattleKind::Open,
        );
        let sink = &mut Sink::silent();
        let corner = Crossing::new(0, 0).unwrap();
        battle.add_tank("A", corner, Heading::Right, line.clone(), sink).unwrap();
        let mut drivers = Drivers::new();
        drivers.add(TankId(0), Box::new(Restless), line, &Meter::new(1, Arc::default()));
        let fault = drivers.play_to(1_000_000_000, &mut battle, sink).unwrap_err();
        assert_eq!(fault.into_diagnostic().unwrap().kind(), Code::StepLimit);
    }
}
