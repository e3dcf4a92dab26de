//! How far the latest battle has come, as its events tell.

use std::io;
use std::rc::Rc;

use super::duel::{DUEL_OPENER, Duel, Foul};
use crate::interpreter::{Interpreter, Outcome, ScriptEvent};
use crate::session::Report;
use crate::solvers::battle::Event;
use crate::syntax::Game;

/// How far the latest battle had come after an entry.
#[derive(Clone)]
pub(super) struct Progress {
    pub(super) case: u64,
    pub(super) is_open: bool,
    pub(super) has_bots: bool,
    pub(super) clock: u32,
    /// The second of its latest order.
    pub(super) latest_order: Option<u32>,
    pub(super) duel: Option<Rc<Duel>>,
}

/// Follows the events of one entry.
#[derive(Clone, Default)]
pub(super) struct ProgressTracker {
    latest_order: Option<u32>,
    pub(super) duel: Option<Rc<Duel>>,
    /// A file that opens a duel and breaks its rules has been edited into a plain battle.
    has_opened_battle: bool,
    pub(super) foul: Option<Foul>,
}

impl ProgressTracker {
    pub(super) fn after(progress: Option<&Progress>) -> Self {
        Self {
            latest_order: progress.and_then(|it| it.latest_order),
            duel: progress.and_then(|it| it.duel.clone()),
            ..Self::default()
        }
    }

    pub(super) fn progress(&self, Interpreter { cases, .. }: &Interpreter) -> Option<Progress> {
        cases.battle().map(|battle| Progress {
            case: battle.case.number(),
            is_open: cases.open_game() == Some(Game::Battle),
            has_bots: battle.has_bots(),
            clock: battle.engine.clock(),
            latest_order: self.latest_order,
            duel: self.duel.clone(),
        })
    }

    pub(super) fn follow(&mut self, event: ScriptEvent) {
        match event {
            ScriptEvent::BattleOpened(case) => {
                let is_duel = case.opener.line.text.trim() == DUEL_OPENER;
                (self.latest_order, self.has_opened_battle) = (None, true);
                self.duel = is_duel.then(Rc::default);
            }
            ScriptEvent::Battle(
                _,
                Event::Obeyed { second, .. } | Event::Ignored { second, .. },
            ) => self.latest_order = Some(*second),
            ScriptEvent::ClosedQuietly(outcome) => self.follow_outcome(outcome),
            _ => {}
        }
        if let Some(Err(foul)) = self.open_duel().map(|duel| duel.follow(event)) {
            self.duel = None;
            if !self.has_opened_battle {
                self.foul = Some(foul);
            }
        }
    }

    pub(super) fn follow_outcome(&mut self, outcome: &Outcome) {
        if let (Outcome::Battle(_), Some(duel)) = (outcome, self.open_duel()) {
            duel.is_closed = true;
        }
    }

    /// The latest battle, if it is a duel and both tanks are placed.
    pub(super) fn duel(&self) -> Option<&Duel> {
        self.duel.as_deref().filter(|duel| duel.has_tanks())
    }

    fn open_duel(&mut self) -> Option<&mut Duel> {
        self.duel.as_mut().filter(|duel| !duel.is_closed).map(Rc::make_mut)
    }
}

impl Report for ProgressTracker {
    fn outcome(&mut self, outcome: Outcome) -> io::Result<()> {
        self.follow_outcome(&outcome);
        Ok(())
    }

    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        self.follow(event);
        Ok(())
    }
}
