//! The battle up to the present stop, as a recording.

use super::{Debugger, Goal};
use crate::diagnostic::Failure;
use crate::interpreter::{BattleCase, BattleKind, BotOutput, Cases, ImaginedLine, Sink};
use crate::report::{Recorder, Recording};
use crate::solvers::battle::Event;
use crate::source::INTERRUPTED;

impl Debugger {
    /// Runs the script again from before the latest battle, and lets `recorder` hear it.
    pub(in crate::repl) fn replay_battle(
        &mut self,
        case: u64,
        recorder: &mut Recorder,
    ) -> Result<(), Failure> {
        let snapshots = &self.runner.snapshots;
        let start =
            snapshots.latest_position_where(|script| script.interpreter().cases.begun() < case);
        let goal = Goal::Stop(self.position.number);
        self.runner.run(start.min(self.position.number - 1), goal, recorder, false)?;
        if self.options.is_interrupted() {
            return Err(Failure::new(INTERRUPTED));
        }
        if let Some(real) = recorder.battles.last_mut()
            && let Some(seen) = as_seen_in(&self.state.cases, real)
        {
            *real = seen;
        }
        Ok(())
    }
}

/// The battle as a bot or an `IMAGINE` has it, which is a copy with further orders. `None` if these
/// cases have the real battle.
fn as_seen_in(cases: &Cases, real: &Recording) -> Option<Recording> {
    let battle =
        cases.battle().filter(|battle| battle.is_imagined() || cases.own_tank().is_some())?;
    let (now, imagined) = battle.imagined_lines().unwrap_or((battle.engine.clock(), &[]));
    let tanks = real.names.iter().zip(&real.tanks).map(|(name, placed)| ImaginedLine::Tank {
        name: name.clone(),
        at: placed.tank.at,
        heading: placed.tank.heading,
        line: placed.line.clone(),
    });
    let orders = real.events.iter().filter_map(|event| match *event {
        // A bot does not see what the others have been ordered in the present second.
        Event::Obeyed { second, tank, action, ref order, .. }
            if second < now || cases.own_tank().is_none_or(|own| own == tank) =>
        {
            Some(ImaginedLine::Order { second, tank, action, line: order.clone() })
        }
        _ => None,
    });
    let turn = cases.turn().into_iter().flat_map(|turn| &turn.output);
    let own_orders = turn.filter_map(|(output, line)| match (output, cases.own_tank()) {
        (&BotOutput::Order(action), Some(tank)) => {
            Some(ImaginedLine::Order { second: now, tank, action, line: line.clone() })
        }
        _ => None,
    });
    let lines = tanks.chain(orders).chain(own_orders).chain(imagined.iter().cloned());
    let mut copy = Recording::new(real.case.clone(), BattleKind::Open);
    BattleCase::play_lines(
        real.case.clone(),
        lines,
        battle.engine.clock(),
        &mut Sink::for_events(&mut copy),
    )
    .ok()?;
    let is_own_print = |event: &&Event<_>| matches!(event, Event::Printed { tank, .. } if cases.own_tank().is_none_or(|own| own == *tank));
    copy.events.extend(real.events.iter().filter(is_own_print).cloned());
    copy.events.sort_by_key(Event::time);
    Some(copy)
}
