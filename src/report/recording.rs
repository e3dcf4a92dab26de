//! One battle, kept whole so that it can be told or drawn later.

use std::sync::Arc;

use crate::diagnostic::Span;
use crate::interpreter::{BattleOutcome, BattleView, Case};
use crate::solvers::battle::{Event, Tank};

#[derive(Clone, Debug)]
pub(crate) struct Recording {
    pub(crate) case: Case,
    /// By [`TankId`](crate::solvers::battle::TankId).
    pub(crate) names: Vec<Arc<str>>,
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
    pub(crate) tank: Tank,
    pub(crate) line: Span,
}

impl Recording {
    pub(crate) fn new(case: Case) -> Self {
        Self {
            case,
            names: Vec::new(),
            tanks: Vec::new(),
            events: Vec::new(),
            clock: 0,
            outcome: None,
        }
    }

    pub(crate) fn view(&self) -> BattleView<'_> {
        BattleView { case: &self.case, names: &self.names }
    }

    pub(super) fn place(&mut self, name: &Arc<str>, tank: Tank, line: &Span) {
        self.names.push(name.clone());
        self.tanks.push(Placement { tank, line: line.clone() });
    }
}
