//! One battle, kept whole so that it can be told or drawn later.

use std::io;
use std::sync::Arc;

use crate::diagnostic::Span;
use crate::interpreter::{BattleKind, BattleOutcome, BattleView, Case, ScriptEvent};
use crate::session::{Listener, ReportCost};
use crate::solvers::battle::{Event, Tank};

#[derive(Clone, Debug)]
pub(crate) struct Recording {
    pub(crate) case: Case,
    pub(crate) kind: BattleKind,
    /// By [`TankId`](crate::solvers::battle::TankId).
    pub(crate) names: Vec<Arc<str>>,
    pub(crate) tanks: Vec<Placement>,
    /// In order of time.
    pub(crate) events: Vec<Event<Span>>,
    /// The second up to which the script has run the battle.
    pub(crate) clock: u32,
    /// `None` while the battle is open, and if a failed test has dropped it.
    pub(crate) outcome: Option<BattleOutcome>,
    /// A test that failed in this battle or just after it.
    pub(crate) failure: Option<FailedTest>,
}

#[derive(Clone, Debug)]
pub(crate) struct FailedTest {
    pub(crate) name: String,
    pub(crate) message: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Placement {
    pub(crate) tank: Tank,
    pub(crate) line: Span,
}

impl Recording {
    pub(crate) fn new(case: Case, kind: BattleKind) -> Self {
        Self {
            case,
            kind,
            names: Vec::new(),
            tanks: Vec::new(),
            events: Vec::new(),
            clock: 0,
            outcome: None,
            failure: None,
        }
    }

    pub(crate) fn view(&self) -> BattleView<'_> {
        BattleView { case: &self.case, names: &self.names }
    }

    /// Tells the tanks and the events again, and nothing before or after them.
    pub(crate) fn retell(&self, report: &mut dyn Listener) -> io::Result<()> {
        let battle = self.view();
        for (name, Placement { tank, line }) in self.names.iter().zip(&self.tanks) {
            report.event(ScriptEvent::TankPlaced { battle, name, tank: *tank, line })?;
        }
        self.events.iter().try_for_each(|event| report.event(ScriptEvent::Battle(battle, event)))
    }

    /// Takes what the interpreter reports while the battle is open, and tells whether it has grown.
    pub(crate) fn note(&mut self, event: ScriptEvent) -> bool {
        match event {
            ScriptEvent::TankPlaced { name, tank, line, .. } => {
                self.names.push(name.clone());
                self.tanks.push(Placement { tank, line: line.clone() });
            }
            ScriptEvent::Battle(_, event) => self.events.push(event.clone()),
            ScriptEvent::ClockRan(second) => self.clock = second,
            _ => {}
        }
        matches!(event, ScriptEvent::TankPlaced { .. } | ScriptEvent::Battle(..))
    }
}

impl Listener for Recording {
    fn cost(&self) -> ReportCost {
        ReportCost::NONE
    }

    fn event(&mut self, event: ScriptEvent) -> io::Result<()> {
        self.note(event);
        Ok(())
    }
}
