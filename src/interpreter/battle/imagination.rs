//! `IMAGINE` plays on in a battle, and then puts the battle back as it was.
//!
//! No events are tracked meanwhile, so a debugger keeps the imagined lines, and plays them again
//! when it is asked for a trace.

use std::rc::Rc;
use std::sync::Arc;

use super::BattleCase;
use crate::cases::Duel;
use crate::cases::battle_rules::Clock;
use crate::diagnostic::Span;
use crate::interpreter::event::{BattleKind, Detail};
use crate::interpreter::outcome::Case;
use crate::interpreter::sink::{RunError, Sink};
use crate::solvers::battle::{Action, Battle, Crossing, EventTracker, Heading, TankId};

/// Further lines are not kept, since a loop can give more orders than memory holds.
const MAX_IMAGINED_LINES: usize = 100_000;

#[derive(Clone, Debug)]
pub(crate) enum ImaginedLine {
    Tank { name: Arc<str>, at: Crossing, heading: Heading, line: Span },
    Order { second: u32, tank: TankId, action: Action, line: Span },
}

/// The battle as an `IMAGINE` found it.
#[derive(Clone, Debug)]
pub(super) struct Original {
    engine: Battle,
    duel: Option<Duel>,
    events: Option<EventTracker<Span>>,
    clock: Clock,
    tanks: usize,
    imagined_lines: usize,
}

impl BattleCase {
    pub(in crate::interpreter) fn imagine(&mut self, keeps_lines: bool) {
        let imagined_lines =
            if keeps_lines { self.imagined_lines.get_or_insert_default().len() } else { 0 };
        self.originals.push(Original {
            engine: self.engine.clone(),
            duel: self.duel,
            events: self.events.take(),
            clock: self.clock.clone(),
            tanks: self.names.len(),
            imagined_lines,
        });
    }

    pub(in crate::interpreter) fn stop_imagining(&mut self) {
        let Original { engine, duel, events, clock, tanks, imagined_lines } =
            self.originals.pop().expect("it is imagined");
        (self.engine, self.duel, self.events, self.clock) = (engine, duel, events, clock);
        if let Some(lines) = &mut self.imagined_lines {
            lines.truncate(imagined_lines);
            self.imagined_lines.take_if(|_| self.originals.is_empty());
        }
        if self.names.len() > tanks {
            self.names.truncate(tanks);
            self.placements.truncate(tanks);
            self.short_names = Rc::default();
            for (name, id) in self.names.clone().iter().zip(0..) {
                self.add_short_name(name, TankId(id));
            }
        }
    }

    pub(crate) fn is_imagined(&self) -> bool {
        !self.originals.is_empty()
    }

    /// The second in which the running `IMAGINE` began, and its lines so far, if a debugger keeps them.
    pub(crate) fn imagined_lines(&self) -> Option<(u32, &[ImaginedLine])> {
        Some((self.originals.first()?.engine.clock(), self.imagined_lines.as_ref()?))
    }

    #[inline]
    pub(super) fn keep_if_imagined(&mut self, line: impl FnOnce() -> ImaginedLine) {
        if let Some(lines) = &mut self.imagined_lines
            && lines.len() < MAX_IMAGINED_LINES
        {
            lines.push(line());
        }
    }

    /// Plays these lines from the start of a battle, and on to the second `end`.
    pub(crate) fn play_lines(
        case: Case,
        lines: impl Iterator<Item = ImaginedLine>,
        end: u32,
        sink: &mut Sink,
    ) -> Result<(), RunError> {
        let mut battle = Self::new(case, Detail::Events, BattleKind::Open);
        for line in lines {
            match line {
                ImaginedLine::Tank { name, at, heading, line } => {
                    battle.add_tank(&name, at, heading, line, sink)?;
                }
                ImaginedLine::Order { second, tank, action, line } => {
                    battle.play_to(second, sink)?;
                    battle.obey(tank, action, || line, sink)?;
                }
            }
        }
        Ok(battle.play_to(end, sink)?)
    }
}
