//! The register machine that runs [bytecode](super::bytecode).
//!
//! All of its state is data, call frames included, and machines share nothing but compiled code. So it
//! can be paused at any step, cloned, and resumed.

mod budget;
mod builtins;
mod calls;
mod commands;
mod debugger;
mod dispatch;
mod errors;
mod execute;
mod handlers;
mod inspection;
mod items;
mod operators;
mod program;
mod random;
mod stack;
mod state;
mod test_block;
#[cfg(test)]
mod tests;
mod threaded;

use std::mem;
use std::rc::Rc;

use budget::Budget;
pub(crate) use debugger::{SharedDebugger, Stop, StopHandler, StopReply};
pub(super) use execute::Pause;
use execute::{Execution, InstructionError, InstructionResult};
pub(crate) use inspection::Inspection;
pub(super) use program::Compiled;
use program::Program;
pub(crate) use random::Random;
use stack::Stack;
use state::State;
pub(super) use state::World;
use threaded::{Reason, Routine};

use super::bytecode::{Instruction, Register};
use super::compile::Stops;
use super::sink::RunError;
use super::value::{LimitExceeded, MemoryCount, Meter, ShortText, Value, cost};
use super::{Settings, compile};
use crate::analysis::{Bindings, OWN_TANK, Slot, hint_at_dollar};
use crate::diagnostic::{self, Diagnostic, Span};
use crate::language::tr;
use crate::solvers::tournament::Move;
use crate::syntax::{Expr, Function, Game, Statement, StatementKind};

/// The loop rounds and calls that a bot may take in one turn.
const STEPS_PER_TURN: u64 = 1_000_000;
/// The work that a bot may do in one turn, which takes some tenths of a second.
const WORK_PER_TURN: u64 = 2000 * STEPS_PER_TURN;
/// The least work that a bot is charged for a loop round or call.
pub(crate) const WORK_OF_STEP: u64 = 100;
/// The work of a turn in which the bot does nothing.
const EMPTY_TURN: u64 = 2500;
/// The work of starting one of a bot's top-level statements.
const STATEMENT_OF_BOT: usize = 1000;

#[derive(Clone, Debug)]
pub(crate) struct Machine {
    program: Program,
    state: State,
    /// The names of the top-level variables, by [`Slot::Global`].
    global_names: Vec<Rc<str>>,
    debugger: Option<SharedDebugger>,
}

/// The steps and random numbers that a script has used up.
#[derive(PartialEq, Eq)]
pub(crate) struct Consumption(u64, Random);

impl Machine {
    pub(super) fn new(settings: &Settings) -> Self {
        let max_steps = settings.step_limit();
        // A debugger's snapshots make the script copy values, so its work would depend on how it is stepped.
        let steps_of_work = if settings.has_stops { u64::MAX } else { max_steps };
        let budget = Budget::new(max_steps, Meter::new(steps_of_work, settings.interrupt.clone()));
        let stops = if settings.has_stops { Stops::Nested } else { Stops::None };
        Self::with_budget(budget, settings.seed, stops)
    }

    /// A machine that only compiles a bot's statements.
    pub(super) fn compiler_of_bot(settings: &Settings) -> Self {
        Self { global_names: vec![OWN_TANK.into()], ..Self::of_bot(settings, Game::Battle, "", 0) }
    }

    /// A machine for a bot that has so many top-level variables, the first being `$me`.
    pub(super) fn of_bot(settings: &Settings, game: Game, me: &str, variables: usize) -> Self {
        let meter = Meter::with_allowance(WORK_PER_TURN, settings.interrupt.clone());
        let stops = if settings.has_stops { Stops::All } else { Stops::None };
        let mut machine =
            Self::with_budget(Budget::new(STEPS_PER_TURN, meter), settings.seed, stops);
        machine.state.globals.resize(variables.max(1), Value::Nothing);
        machine.state.globals[0] =
            Value::text(me, &mut machine.state.budget.meter).unwrap_or_default();
        (machine.state.bot_game, machine.state.can_resume) = (Some(game), false);
        machine
    }

    fn with_budget(budget: Budget, seed: i64, stops: Stops) -> Self {
        let state = State {
            stack: Stack::default(),
            globals: Vec::new(),
            budget,
            random: Random::seeded(seed),
            seed: (seed, 0),
            bot_game: None,
            test: None,
            scratch: String::new(),
            stops: Vec::new(),
            can_resume: true,
        };
        let mut program = Program::default();
        program.definitions.stops = stops;
        Self { program, state, global_names: Vec::new(), debugger: None }
    }

    /// The top-level variables that have a value, without their `$`.
    pub(crate) fn variables(&self) -> impl Iterator<Item = (&str, &Value)> {
        let all = self.global_names.iter().map(AsRef::as_ref).zip(&self.state.globals);
        all.filter(|(name, value): &(&str, _)| !name.is_empty() && !matches!(value, Value::Nothing))
    }

    pub(crate) fn functions(&self) -> impl Iterator<Item = &Function> {
        self.program.definitions.iter().map(|definition| &*definition.syntax)
    }

    pub(crate) fn consumption(&self) -> Consumption {
        Consumption(self.state.budget.steps_left(), self.state.random.clone())
    }

    /// The bytes in use. Counting takes time in proportion to them.
    pub(crate) fn memory_in_use(&self) -> usize {
        self.count_memory().bytes
    }

    pub(crate) fn set_memory_limit(&mut self, bytes: usize) {
        self.state.budget.set_memory_limit(bytes);
    }

    /// Counts the work of reading part of an included file. A later operation finds the limit exceeded.
    pub(crate) fn count_reading(&mut self, work: usize) {
        self.state.budget.meter.spend_unchecked(work);
    }

    /// Counts the work that the lines of an included file have done on the cases.
    pub(super) fn count_case_work(&mut self, work: u64) {
        _ = self.state.budget.meter.spend_large(work);
    }

    /// Fails if the script has done all the work that it may, or has been interrupted.
    pub(crate) fn check_work(&mut self, span: &Span) -> Result<(), Diagnostic> {
        self.state.budget.meter.check().map_err(|exceeded| errors::limit_exceeded(exceeded, span))
    }

    /// Runs a top-level statement of a script.
    pub(super) fn run(
        &mut self,
        statement: &Statement,
        bindings: Bindings,
        world: &mut World,
    ) -> Result<(), RunError> {
        match self.compile(statement, bindings) {
            Compiled::Statement(code) => {
                self.load(code);
                self.proceed(world).map(drop)
            }
            Compiled::Function(definition, _) => {
                let counted = self.state.budget.meter.allocate(definition.bytes());
                let counted = counted.and_then(|()| self.check_memory());
                Ok(counted.map_err(|exceeded| {
                    errors::limit_exceeded(exceeded, &definition.syntax.span)
                })?)
            }
        }
    }

    pub(super) fn evaluate(
        &mut self,
        expression: &Expr,
        bindings: &Bindings,
        world: &mut World,
    ) -> Result<Value, RunError> {
        let code = compile::expression(expression, bindings, &self.program.definitions);
        self.load(handlers::link(code));
        let could_resume = mem::replace(&mut self.state.can_resume, false);
        let result = self.run_to_pause(world).and_then(|pause| {
            if pause.is_none() {
                return Ok(mem::take(&mut self.state.stack[Register::LAST]));
            }
            let message = tr!("this expression has no value yet, because it waits or throws");
            Err(Diagnostic::error(diagnostic::Code::BotRule, expression.span.clone(), message)
                .into())
        });
        self.state.can_resume = could_resume;
        self.unload(result.is_err());
        result
    }

    /// Compiles a statement, and makes room for its variables or defines its function.
    pub(super) fn compile(&mut self, statement: &Statement, bindings: Bindings) -> Compiled {
        match &statement.kind {
            StatementKind::Def(function) => return self.program.define(function, bindings),
            StatementKind::Let(pattern, _) => {
                for variable in pattern.variables() {
                    if bindings.slot(variable.id) == Slot::Global(self.state.globals.len()) {
                        self.global_names.push(variable.name.clone());
                        self.state.globals.push(Value::Nothing);
                    }
                }
            }
            _ => {}
        }
        let code = compile::statement(statement, &bindings, &self.program.definitions);
        Compiled::Statement(handlers::link(code))
    }

    pub(super) fn variable_count(&self) -> usize {
        self.state.globals.len()
    }

    /// Takes what another machine has compiled, and tells whether there is anything to run.
    pub(super) fn begin(&mut self, statement: &Compiled) -> bool {
        self.state.budget.meter.spend_unchecked(STATEMENT_OF_BOT);
        match statement {
            Compiled::Statement(code) => self.load(code.clone()),
            Compiled::Function(definition, codes) => self.program.install(definition, codes),
        }
        matches!(statement, Compiled::Statement(_))
    }

    /// Runs the statement that has begun to its end, or to its next pause.
    pub(super) fn proceed(&mut self, world: &mut World) -> Result<Option<Pause>, RunError> {
        let result = self.run_to_pause(world);
        if !matches!(result, Ok(Some(_))) {
            self.unload(result.is_err());
        }
        result
    }

    /// Gives a bot all its steps and work again.
    pub(super) fn begin_turn(&mut self, memory_limit: usize) {
        self.state.budget.meter.take_work();
        self.state.budget.set_steps_left(STEPS_PER_TURN);
        self.set_memory_limit(memory_limit);
    }

    /// Gives the work of a bot's turn, that of its steps included.
    pub(super) fn end_turn(&mut self) -> usize {
        let budget = &mut self.state.budget;
        let work = EMPTY_TURN + budget.meter.take_work().max(budget.steps_taken() * WORK_OF_STEP);
        work.try_into().unwrap_or(usize::MAX)
    }

    /// Gives the `throw` at which a bot is paused its result.
    pub(super) fn deliver(&mut self, to: Register, reply: Move) {
        self.state.stack[to] = Value::Short(ShortText::new(reply.name()).expect("a move is short"));
    }

    fn load(&mut self, code: Rc<Routine>) {
        self.state.stack.open();
        self.program.routines.statement = code;
        self.swap_globals_with_registers();
    }

    fn unload(&mut self, has_failed: bool) {
        self.swap_globals_with_registers();
        self.state.stack.close(has_failed, self.program.statement().globals_in_registers.len());
        self.state.test = None;
        self.state.budget.end_portion();
        self.program.end_statement();
    }

    fn swap_globals_with_registers(&mut self) {
        let globals = &self.program.statement().globals_in_registers;
        for (register, &global) in self.state.stack.registers.iter_mut().zip(globals) {
            mem::swap(register, &mut self.state.globals[global]);
        }
    }

    /// Runs to the end of the statement or to a pause, and does all that the handlers leave.
    fn run_to_pause(&mut self, world: &mut World) -> Result<Option<Pause>, RunError> {
        loop {
            let reason = dispatch::run(&self.program.routines, &mut self.state);
            let position = self.state.stack.position;
            let instruction =
                &self.program.code(position.function).instructions[position.running()];
            let result = match (reason, instruction) {
                (Err(exceeded), _) => Err(exceeded.into()),
                (Ok(Reason::OutOfFuel), _) => {
                    self.retry_after(|machine| machine.state.budget.refuel())
                }
                (Ok(Reason::OutOfRoom), _) => self.retry_after(Self::check_memory),
                (_, Instruction::Finish) => return Ok(None),
                (_, &Instruction::Stop(scope)) => match self.stop_in_code(scope, world.cases)? {
                    None => continue,
                    pause => return Ok(pause),
                },
                _ => self.execute_declined(world),
            };
            match result {
                Ok(()) => {}
                Err(InstructionError::Pause(pause)) => return Ok(Some(pause)),
                Err(failure) => self.fail(failure, world)?,
            }
        }
    }

    /// Renews what the running instruction has lacked, and lets it run again.
    fn retry_after(
        &mut self,
        renew: impl FnOnce(&mut Self) -> Result<(), LimitExceeded>,
    ) -> InstructionResult {
        renew(self)?;
        self.state.stack.repeat_instruction();
        Ok(())
    }

    #[inline]
    fn execute_declined(&mut self, world: &mut World) -> InstructionResult {
        let before = self.state.stack.position;
        self.state.budget.meter.spend_unchecked(cost::SLOW_INSTRUCTION);
        Execution::new(&self.program, &mut self.state, world).execute()?;
        // After a jump or a call the error would have no place, so it waits for the next allocation.
        if !self.state.budget.meter.has_room() && self.state.stack.position == before {
            self.check_memory()?;
        }
        Ok(())
    }

    fn check_memory(&mut self) -> Result<(), LimitExceeded> {
        if self.state.budget.meter.has_room() {
            return Ok(());
        }
        let count = self.count_memory();
        self.state.budget.note_memory(count.bytes)?;
        self.state.budget.meter.spend(count.work())
    }

    fn count_memory(&self) -> MemoryCount {
        let mut count = MemoryCount::default();
        count.bytes += self.program.bytes;
        count.add(&self.state.globals);
        self.state.stack.count_memory(&mut count);
        count
    }

    /// Gives the error with the calls that led to it, unless a `TEST` takes it.
    #[cold]
    fn fail(&mut self, failure: InstructionError, world: &mut World) -> Result<(), RunError> {
        let position = self.state.stack.position;
        let code = self.program.code(position.function);
        // A variable is out of its place during its `Borrow` and the instruction after that.
        for instruction in code.instructions[..=position.running()].iter().rev().take(2) {
            if let &Instruction::Borrow { to, address } = instruction {
                *self.state.variable(address) = mem::take(&mut self.state.stack[to]);
            }
        }
        let (span, budget) = (self.program.span_at(position), &self.state.budget);
        let mut error = match failure {
            InstructionError::LimitExceeded(exceeded) => match (exceeded, self.state.bot_game) {
                (LimitExceeded::Steps | LimitExceeded::Work, Some(game)) => {
                    errors::turn_too_long(span, game, budget)
                }
                (LimitExceeded::Memory, Some(_)) => {
                    errors::bot_too_large(span, budget.memory_limit)
                }
                (LimitExceeded::Steps, None) => errors::step_limit(span, budget.max_steps),
                _ => errors::limit_exceeded(exceeded, span),
            },
            InstructionError::Run(stop) => stop.into_diagnostic()?,
            InstructionError::Pause(_) => unreachable!("it is no failure"),
        };
        if error.kind() == diagnostic::Code::UnknownFunction {
            for function in self.program.definitions.iter() {
                let work = errors::work_of_suggestion(&function.syntax.name);
                self.state.budget.meter.spend_unchecked(work);
            }
        }
        let is_fatal = error.kind() == diagnostic::Code::Interrupted;
        error = hint_at_dollar(error, &code.bare_words);
        let mut callee = position;
        for &caller in self.state.stack.callers.iter().rev() {
            let call = self.program.span_at(caller).clone();
            error = error.within_call(call, &self.written_call(callee));
            error = hint_at_dollar(error, &self.program.code(caller.function).bare_words);
            callee = caller;
        }
        let is_fatal = is_fatal || self.stop_at_error(&error, world.cases);
        let Some(test) = self.state.test.take().filter(|_| !is_fatal) else {
            return Err(error.into());
        };
        test_block::fail(&test, error, &mut self.state, world)?;
        // What a test leaves in top-level variables may still be too much.
        self.check_memory().map_err(|exceeded| errors::limit_exceeded(exceeded, &test.span).into())
    }
}
