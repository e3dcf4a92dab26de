//! Tells a debugger of each stop, and lets it pause the machine there.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::budget::Budget;
use super::execute::Pause;
use super::state::ReachedStop;
use super::{Machine, errors};
use crate::analysis::Bindings;
use crate::diagnostic::{Diagnostic, Span};
use crate::interpreter::bytecode::Scope;
use crate::interpreter::cases::Cases;
use crate::interpreter::value::{LimitExceeded, Meter, Value};
use crate::solvers::battle::TankId;
use crate::syntax::Expr;

pub(crate) trait StopHandler {
    fn stop(&mut self, stop: &Stop) -> StopReply;
}

impl fmt::Debug for dyn StopHandler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("StopHandler")
    }
}

/// A script and its bots have one debugger, which all their clones share too.
pub(crate) type SharedDebugger = Rc<RefCell<dyn StopHandler>>;

/// A place where a debugger may stop: before a statement, or just after an error.
pub(crate) struct Stop<'a> {
    pub(super) machine: &'a Machine,
    /// The cases of the script, or those of the bot that has stopped.
    pub(crate) cases: &'a Cases,
    pub(crate) span: &'a Span,
    pub(crate) error: Option<&'a Diagnostic>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct StopReply {
    /// The number by which the debugger knows the stop.
    pub(crate) number: usize,
    pub(crate) pauses: bool,
}

impl Stop<'_> {
    /// Whether the run can go on after a pause here. Elsewhere a pause ends it with an error.
    pub(crate) fn can_resume(&self) -> bool {
        self.machine.state.can_resume && self.error.is_none()
    }

    pub(crate) fn is_in_bot(&self) -> bool {
        self.machine.state.bot_game.is_some()
    }

    /// The tank of the bot that has stopped.
    pub(crate) fn tank(&self) -> Option<TankId> {
        self.cases.own_tank()
    }

    pub(crate) fn is_in_test(&self) -> bool {
        self.machine.state.test.is_some()
    }

    /// How many calls and included files are running.
    pub(crate) fn depth(&self) -> usize {
        let statement = self.machine.program.statement().sites.first();
        let file = &statement.map_or(self.span, |site| &site.span).line.file;
        self.machine.state.stack.callers.len() + file.includers().count()
    }
}

impl Machine {
    pub(crate) fn attach(&mut self, debugger: SharedDebugger) {
        self.debugger = Some(debugger);
    }

    /// Takes the names of a bot's variables from the machine that has compiled it.
    pub(in crate::interpreter) fn copy_names_from(&mut self, compiler: &Self) {
        self.global_names.clone_from(&compiler.global_names);
    }

    /// Whether a top-level statement has begun and not ended.
    pub(crate) fn is_paused(&self) -> bool {
        !self.program.statement().instructions.is_empty()
    }

    /// Tells the debugger of a top-level line that is yet to be read, and gives whether to pause.
    pub(crate) fn stop_before_line(&mut self, line: &Span, cases: &Cases) -> bool {
        self.note_stop(None);
        let reply = self.ask_debugger(line, None, cases);
        self.number_stop(reply)
    }

    pub(super) fn stop_in_code(
        &mut self,
        scope: Scope,
        cases: &Cases,
    ) -> Result<Option<Pause>, Diagnostic> {
        self.note_stop(scope);
        let span = self.program.span_at(self.state.stack.position);
        let reply = self.ask_debugger(span, None, cases);
        if reply.pauses && !self.state.can_resume {
            return Err(errors::limit_exceeded(LimitExceeded::Interrupt, span));
        }
        Ok(self.number_stop(reply).then_some(Pause::Stop))
    }

    /// Gives whether the debugger ends the run at this error.
    pub(super) fn stop_at_error(&self, error: &Diagnostic, cases: &Cases) -> bool {
        self.ask_debugger(error.span(), Some(error), cases).pauses
    }

    /// Binds the expression to this machine's variables, and gives the machine new limits for it.
    pub(in crate::interpreter) fn bind_for_debugger(
        &mut self,
        expression: &Expr,
        interrupt: &Arc<AtomicBool>,
    ) -> Result<Bindings, Diagnostic> {
        let steps = self.state.budget.max_steps;
        self.state.budget = Budget::new(steps, Meter::new(steps, interrupt.clone()));
        let names = self.global_names.iter().zip(&self.state.globals);
        let names =
            names.map(|(name, value)| if matches!(value, Value::Nothing) { "" } else { name });
        let function = |name: &str| {
            let name = Value::text(name, &mut Meter::unlimited()).ok()?;
            self.program.find(&name).map(|index| index as usize)
        };
        Bindings::of_expression(expression, &names.collect::<Vec<_>>(), &function)
    }

    fn ask_debugger(&self, span: &Span, error: Option<&Diagnostic>, cases: &Cases) -> StopReply {
        // The debugger is busy if it is running this very code, to test a breakpoint's condition.
        let debugger = self.debugger.as_ref().and_then(|debugger| debugger.try_borrow_mut().ok());
        let stop = Stop { machine: self, cases, span, error };
        debugger.map_or_else(StopReply::default, |mut debugger| debugger.stop(&stop))
    }

    fn note_stop(&mut self, scope: Scope) {
        let stack = &self.state.stack;
        let reached = ReachedStop { code: stack.position.function, scope, number: 0 };
        self.state.stops.resize(stack.callers.len(), reached);
        self.state.stops.push(reached);
    }

    fn number_stop(&mut self, StopReply { number, pauses }: StopReply) -> bool {
        self.state.stops.last_mut().expect("the stop was noted").number = number;
        pauses
    }
}
