//! Runs statements: feeds the solvers, and hands what comes of it to a [`Sink`].
//!
//! It reads no file and prints nothing. Its whole state is `Clone`, which is how the REPL undoes.

mod battle;
mod cases;
mod outcome;
mod script;
mod sink;
mod tournament;
mod warnings;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(crate) use battle::BattleCase;
pub(crate) use cases::Cases;
pub use outcome::{
    BattleOutcome, Case, Destruction, MessageOutcome, Outcome, Shooter, Standing, TournamentOutcome,
};
pub(crate) use script::memory;
use script::{Environment, Machine};
pub(crate) use sink::{BattleView, Detail, Fault, ScriptEvent, Sink};

use crate::analysis::Bindings;
use crate::cases::CaseLine;
use crate::solvers::tournament::Rounding;
use crate::syntax::{Expr, Statement, StatementKind};

/// The loop rounds and calls that a script may take, unless it is given another limit.
pub(crate) const DEFAULT_MAX_STEPS: u64 = 100_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) rounding: Rounding,
    pub(crate) seed: i64,
    /// 0 is no limit.
    pub(crate) max_steps: u64,
    pub(crate) detail: Detail,
    /// Setting it, from any thread, stops a running script at its next step.
    pub(crate) interrupt: Arc<AtomicBool>,
}

#[derive(Clone, Debug)]
pub(crate) struct Interpreter {
    pub(crate) cases: Cases,
    pub(crate) environment: Environment,
}

impl Interpreter {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            cases: Cases::new(settings.rounding, settings.detail),
            environment: Environment::new(
                settings.seed,
                settings.max_steps,
                settings.interrupt.clone(),
            ),
        }
    }

    /// Runs a top-level statement in which the analysis has found no error.
    pub(crate) fn run(
        &mut self,
        statement: &Statement,
        bindings: Bindings,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        use StatementKind::{Battle, Data, End, Start, Tournament};
        if !matches!(statement.kind, Data(_) | Start(_) | End(_) | Battle | Tournament(_)) {
            self.cases.statement(CaseLine::OtherStatement, &statement.span, sink)?;
        }
        Machine::new(&mut self.environment, &mut self.cases, bindings, sink).run(statement)
    }

    /// Runs an `INCLUDE` as far as to know its path. The caller reads the file.
    pub(crate) fn included_path(
        &mut self,
        path: &Expr,
        bindings: Bindings,
        sink: &mut dyn Sink,
    ) -> Result<String, Fault> {
        self.cases.statement(CaseLine::OtherStatement, &path.span, sink)?;
        Machine::new(&mut self.environment, &mut self.cases, bindings, sink).path(path)
    }
}
