//! How far the latest battle has come after each entry, which is what `:rewind` searches.

use std::io;

use crate::interpreter::{Interpreter, ScriptEvent};
use crate::session::Listener;
use crate::solvers::battle::Event;

/// How far the latest battle had come after an entry.
pub(super) struct Progress {
    pub(super) case: u64,
    pub(super) is_open: bool,
    pub(super) has_bots: bool,
    pub(super) clock: u32,
    /// The second of the battle's latest order.
    pub(super) latest_order: Option<u32>,
}

/// Notes the second of the latest order, which the battle itself does not keep.
#[derive(Default)]
pub(super) struct ProgressTracker {
    pub(super) latest_order: Option<u32>,
}

impl ProgressTracker {
    pub(super) fn progress(&self, Interpreter { cases, .. }: &Interpreter) -> Option<Progress> {
        cases.battle().map(|battle| Progress {
            case: battle.case.number(),
            is_open: cases.open_battle().is_some(),
            has_bots: battle.has_bots(),
            clock: battle.engine.clock(),
            latest_order: self.latest_order,
        })
    }
}

impl Listener for ProgressTracker {
    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        match event {
            ScriptEvent::BattleOpened(..) => self.latest_order = None,
            ScriptEvent::Battle(
                _,
                Event::Obeyed { second, .. } | Event::Ignored { second, .. },
            ) => self.latest_order = Some(*second),
            _ => {}
        }
        Ok(())
    }
}
