//! Runs statements: feeds the solvers, and hands what comes of it to a [`Sink`].
//!
//! The interpreter reads no file and prints nothing. Its whole state is `Clone`, which is how the
//! REPL undoes.

mod battle;
mod bot;
mod bot_turn;
mod bytecode;
mod cases;
mod compile;
mod drivers;
mod event;
mod listener;
mod outcome;
mod scheduler;
mod sink;
mod tournament;
mod value;
mod vm;
mod warnings;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub(crate) use battle::{BattleCase, ImaginedLine};
pub(crate) use bot::{Bot, BotCode, NoScriptFiles};
pub(crate) use bot_turn::{BotOutput, BotTurn};
pub(crate) use cases::Cases;
pub(crate) use drivers::{ScriptDriver, ScriptFiles, WORK_OF_FILE};
pub(crate) use event::{BattleKind, BattleView, Detail, ScriptEvent};
pub(crate) use listener::{LineRole, Listener, Needs, ReportCost, SeenLine};
pub use outcome::{
    BattleOutcome, Case, Destruction, MessageOutcome, Outcome, Shooter, Standing, TournamentOutcome,
};
pub(crate) use scheduler::{Driver, Halt, PlayedTurn, Scheduler};
pub(crate) use sink::{RunError, Sink};
pub(crate) use value::{MEMORY_LIMIT, Value};
pub(crate) use vm::{
    Inspection, Random, SharedDebugger, Stop, StopHandler, StopReply, WORK_OF_STEP,
};
use vm::{Machine, World};

use crate::analysis::Bindings;
use crate::cases::CaseLine;
use crate::diagnostic::{Diagnostic, Span};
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
    /// The code is compiled so that a debugger can stop in it.
    pub(crate) has_stops: bool,
    /// Setting it, from any thread, stops a running script at its next step.
    pub(crate) interrupt: Arc<AtomicBool>,
}

impl Settings {
    fn step_limit(&self) -> u64 {
        if self.max_steps == 0 { u64::MAX } else { self.max_steps }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Interpreter {
    pub(crate) cases: Cases,
    pub(crate) machine: Machine,
}

impl Interpreter {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self { cases: Cases::new(settings), machine: Machine::new(settings) }
    }

    /// What was there at a stop, with the variables in scope as if they were at the top level.
    pub(crate) fn at(inspection: &Inspection) -> Self {
        Self { cases: inspection.cases.clone(), machine: inspection.flat_machine() }
    }

    /// Runs a top-level statement in which the analysis has found no error.
    pub(crate) fn run(
        &mut self,
        statement: &Statement,
        bindings: Bindings,
        sink: &mut Sink,
        files: &mut dyn ScriptFiles,
    ) -> Result<(), RunError> {
        self.settle_case_work(&statement.span, sink);
        let (Self { cases, machine }, span) = (self, &statement.span);
        match &statement.kind {
            StatementKind::Data(data) => return cases.data(data, &span.line, span.extent, sink),
            StatementKind::Start(_) => return cases.statement(CaseLine::Start, span, sink),
            StatementKind::End(closing) => return cases.end(*closing, span, sink),
            StatementKind::Wait(seconds) if let Some(seconds) = seconds.literal_integer() => {
                cases.statement(CaseLine::OtherStatement, span, sink)?;
                return cases.wait(seconds, span, sink);
            }
            StatementKind::Battle | StatementKind::Duel | StatementKind::Tournament(_) => {}
            _ => cases.statement(CaseLine::OtherStatement, span, sink)?,
        }
        machine.run(statement, bindings, &mut World { cases, sink, files })
    }

    /// Goes on with the statement in which a debugger has paused.
    pub(crate) fn resume(
        &mut self,
        sink: &mut Sink,
        files: &mut dyn ScriptFiles,
    ) -> Result<(), RunError> {
        let Self { cases, machine } = self;
        machine.proceed(&mut World { cases, sink, files }).map(drop)
    }

    /// The value of an expression, which the debugger wants to see. Nothing changes.
    pub(crate) fn look_at(
        &self,
        expression: &Expr,
        interrupt: &Arc<AtomicBool>,
        files: &mut dyn ScriptFiles,
    ) -> Result<Value, Diagnostic> {
        let Self { mut cases, mut machine } = self.clone();
        let bindings = machine.bind_for_debugger(expression, interrupt)?;
        let world = &mut World { cases: &mut cases, sink: &mut Sink::silent(), files };
        let value = machine.evaluate(expression, &bindings, world);
        value.map_err(|error| error.into_diagnostic().expect("nothing is written"))
    }

    /// Runs an `INCLUDE` as far as to know its path. The caller reads the file.
    pub(crate) fn included_path(
        &mut self,
        path: &Expr,
        bindings: &Bindings,
        sink: &mut Sink,
        files: &mut dyn ScriptFiles,
    ) -> Result<String, RunError> {
        self.settle_case_work(&path.span, sink);
        let Self { cases, machine } = self;
        cases.statement(CaseLine::OtherStatement, &path.span, sink)?;
        Ok(machine.evaluate(path, bindings, &mut World { cases, sink, files })?.to_string())
    }

    /// Takes the work of the plain lines before a statement, which do not go through the machine.
    ///
    /// Input may have any size, so the work counts only in an included file, which can be read many times.
    fn settle_case_work(&mut self, statement: &Span, sink: &mut Sink) {
        let work = self.cases.take_work() + sink.take_work();
        if statement.line.file.included_by.is_some() {
            self.machine.count_case_work(work);
        }
    }
}
