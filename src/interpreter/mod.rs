//! Runs statements: feeds the solvers, and hands what comes of it to a [`Sink`].
//!
//! It reads no file and prints nothing. Its whole state is `Clone`, which is how the REPL undoes.

mod cases;
mod outcome;
mod script;
mod sink;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(crate) use cases::{BattleCase, Cases, Game};
use cases::{Reach, Site};
pub use outcome::{
    BattleOutcome, Case, Destruction, MessageOutcome, Outcome, Shooter, Standing, TournamentOutcome,
};
pub(crate) use script::BUILTINS;
use script::{Environment, Machine};
pub(crate) use sink::{Fault, Happening, Sink};

use crate::diagnostic::Locate;
use crate::solvers::tournament::Rounding;
use crate::syntax::{Data, Expr, ExprKind, LineKind, Statement, StatementKind};

/// The loop rounds and calls that a script may take, unless it is given another limit.
pub(crate) const DEFAULT_MAX_STEPS: u64 = 100_000_000;

/// How much of a case the interpreter tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    /// Outcomes without hits. Battles go unobserved, which is fastest.
    Results,
    /// Hits, [`Happening`]s and warnings too.
    Events,
}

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

/// A statement whose variables have been looked up.
pub(crate) struct Resolved {
    statement: Statement,
    frame_size: usize,
    reach: Reach,
}

impl Resolved {
    pub(crate) fn kind(&self) -> &StatementKind {
        &self.statement.kind
    }

    /// The path expression, if the statement is an `INCLUDE`.
    pub(crate) fn included_path(&self) -> Option<&Expr> {
        if let StatementKind::Include(path) = &self.statement.kind { Some(path) } else { None }
    }
}

impl Interpreter {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            cases: Cases::new(settings.rounding, settings.detail),
            environment: Environment::new(settings),
        }
    }

    pub(crate) fn run_data(
        &mut self,
        data: &Data,
        line: &dyn Locate,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        let result = self.cases.run_data(data, Site::plain(line, data.extent()), sink);
        result.map_err(|fault| fault.amend(|error| self.environment.hint_at_dollar(error)))
    }

    /// Looks up the statement's variables, and reports what is wrong with it as text.
    pub(crate) fn resolve(&mut self, mut statement: Statement, sink: &mut dyn Sink) -> Resolved {
        let (frame_size, reach) = script::resolve(&mut statement, &mut self.environment, sink);
        Resolved { statement, frame_size, reach }
    }

    /// Runs a top-level statement. For an `INCLUDE`, the caller reads the file.
    pub(crate) fn run(&mut self, resolved: &Resolved, sink: &mut dyn Sink) -> Result<(), Fault> {
        let Statement { span, kind, .. } = &resolved.statement;
        match kind {
            StatementKind::Data(data) => return self.run_data(data, &span.line, sink),
            StatementKind::Broken(_) => return self.run_after_error(resolved, sink),
            _ if minds_counted_cases(kind) => {}
            _ => self.cases.allow_statement(span)?,
        }
        let result = Machine::new(self, sink).run(&resolved.statement, resolved.frame_size);
        match result {
            Ok(()) => self.cases.note_statement(),
            Err(_) if runs_after_error(kind) => {}
            Err(_) => self.cases.lose_track(resolved.reach),
        }
        result
    }

    /// Runs the statement if it still should after an error, and otherwise notes that it is skipped.
    pub(crate) fn run_after_error(
        &mut self,
        resolved: &Resolved,
        sink: &mut dyn Sink,
    ) -> Result<(), Fault> {
        let Statement { span, kind, .. } = &resolved.statement;
        match kind {
            _ if runs_after_error(kind) => self.run(resolved, sink),
            StatementKind::Tournament(_) => self.cases.open_tournament(span, None, sink),
            StatementKind::Broken(broken) => {
                self.cases.pass_broken(&broken.intent, span, resolved.reach, sink)
            }
            _ => self.cases.pass_statement(computed_line(kind), span, resolved.reach, sink),
        }
    }

    /// The text of an `INCLUDE`'s path.
    pub(crate) fn evaluate_path(
        &mut self,
        path: &Expr,
        sink: &mut dyn Sink,
    ) -> Result<String, Fault> {
        Machine::new(self, sink).path(path)
    }

    /// Notes that a file was not read, so nothing that it may have declared is reported as unknown.
    pub(crate) fn miss_include(&mut self) {
        self.environment.stop_checking_variables();
        self.cases.lose_track(Reach::Boundaries);
    }
}

/// Data lines, and the opening and closing of cases. If one fails, the cases keep track themselves.
fn runs_after_error(kind: &StatementKind) -> bool {
    use StatementKind::{Battle, Data, End, Order, Start, Tournament};
    match kind {
        Data(_) | Start(_) | End(_) | Battle | Tournament(None) => true,
        Tournament(Some(players)) => matches!(players.kind, ExprKind::Integer(_)),
        Order(order) => order.is_literal(),
        _ => false,
    }
}

/// Whether the statement itself knows what it means inside a counted case.
fn minds_counted_cases(kind: &StatementKind) -> bool {
    use StatementKind::{Battle, End, Start, Tournament};
    matches!(kind, Start(_) | End(_) | Battle | Tournament(_)) || computed_line(kind).is_some()
}

fn computed_line(kind: &StatementKind) -> Option<LineKind> {
    match kind {
        StatementKind::Tank(_) => Some(LineKind::Tank),
        StatementKind::Match(_) => Some(LineKind::Match),
        StatementKind::Order(_) => Some(LineKind::Order),
        _ => None,
    }
}
