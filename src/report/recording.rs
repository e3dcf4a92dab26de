//! One battle, kept whole so that it can be told or drawn later.

use std::sync::Arc;

use crate::diagnostic::Span;
use crate::interpreter::{BattleOutcome, Case, Happening, Outcome};
use crate::solvers::battle::{Event, Tank};

#[derive(Clone, Debug)]
pub(crate) struct Recording {
    pub(crate) case: Case,
    /// By [`TankId`](crate::solvers::battle::TankId).
    pub(crate) tanks: Vec<Placement>,
    /// In order of time.
    pub(crate) events: Vec<Event<Span>>,
    /// The second up to which the script has run the battle.
    pub(crate) clock: u32,
    /// `None` while the battle is open.
    pub(crate) outcome: Option<BattleOutcome>,
}

#[derive(Clone, Debug)]
pub(crate) struct Placement {
    pub(crate) name: Arc<str>,
    pub(crate) tank: Tank,
    pub(crate) line: Span,
}

impl Recording {
    pub(crate) fn new(case: Case) -> Self {
        Self { case, tanks: Vec::new(), events: Vec::new(), clock: 0, outcome: None }
    }

    /// Adds what happened in this battle, and passes over anything else.
    pub(crate) fn note(&mut self, happening: Happening) {
        match happening {
            Happening::TankPlaced { name, tank, line } => {
                self.tanks.push(Placement { name: name.clone(), tank, line: line.clone() });
            }
            Happening::Battle(event) => self.events.push(event.clone()),
            Happening::ClockRan(second) => self.clock = second,
            Happening::ClosedQuietly(outcome) => self.note_outcome(outcome),
            Happening::BattleOpened(_) | Happening::MatchPlayed(..) => {}
        }
    }

    pub(crate) fn note_outcome(&mut self, outcome: &Outcome) {
        if let Outcome::Battle(battle) = outcome {
            self.outcome = Some(battle.clone());
        }
    }
}
