//! The register machine that runs [bytecode](super::bytecode).
//!
//! All of its state is data, call frames included, and none is shared with another machine. So it
//! can be paused at any step, cloned, and resumed.

mod budget;
mod builtins;
mod calls;
mod commands;
mod dispatch;
mod errors;
mod execute;
mod inner_loop;
mod items;
mod operators;
mod program;
mod random;
mod stack;
mod state;
mod test_block;
#[cfg(test)]
mod tests;

use std::mem;
use std::rc::Rc;

use budget::Budget;
use dispatch::Exit;
use execute::{Execution, InstructionError};
use program::Program;
use random::Random;
use stack::Stack;
use state::State;
pub(super) use state::World;

use super::bytecode::{Code, Instruction, Register};
use super::sink::Fault;
use super::value::{Excess, MemoryCount, Value};
use super::{Settings, compile};
use crate::analysis::{Bindings, Slot, hint_at_dollar};
use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::{Expr, Function, Statement, StatementKind};

#[derive(Clone, Debug)]
pub(crate) struct Machine {
    program: Program,
    state: State,
    /// By [`Slot::Global`].
    global_names: Vec<Rc<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    Paused,
    Finished,
}

/// The steps and random numbers that a script has used up.
#[derive(PartialEq, Eq)]
pub(crate) struct Consumption(u64, Random);

impl Machine {
    pub(super) fn new(settings: &Settings) -> Self {
        let state = State {
            stack: Stack::default(),
            globals: Vec::new(),
            budget: Budget::new(settings.max_steps, settings.interrupt.clone()),
            random: Random::seeded(settings.seed),
            test: None,
            latest_callee: None,
            scratch: String::new(),
        };
        Self { program: Program::default(), state, global_names: Vec::new() }
    }

    /// The top-level variables, without their `$`.
    pub(crate) fn variables(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.global_names.iter().map(AsRef::as_ref).zip(&self.state.globals)
    }

    pub(crate) fn functions(&self) -> impl Iterator<Item = &Function> {
        self.program.definitions().map(|definition| &*definition.syntax)
    }

    pub(crate) fn consumption(&self) -> Consumption {
        Consumption(self.state.budget.steps_left(), self.state.random.clone())
    }

    /// In bytes. It takes time in proportion to them.
    pub(crate) fn memory_in_use(&self) -> usize {
        self.count_memory().bytes
    }

    pub(crate) fn set_memory_limit(&mut self, bytes: usize) {
        self.state.budget.memory_limit = bytes;
    }

    /// Counts the work of reading part of an included file. A later operation finds the limit passed.
    pub(crate) fn count_reading(&mut self, work: usize) {
        _ = self.state.budget.meter.spend(work);
    }

    /// Fails if the script has done all the work that it may, or has been interrupted.
    pub(crate) fn check_work(&mut self, span: &Span) -> Result<(), Diagnostic> {
        self.state.budget.meter.check().map_err(|excess| errors::excess(excess, span))
    }

    pub(super) fn define(
        &mut self,
        function: &Rc<Function>,
        bindings: Bindings,
    ) -> Result<(), Fault> {
        let bytes = self.program.define(function, bindings);
        let counted = self.state.budget.meter.allocate(bytes).and_then(|()| self.check_memory());
        Ok(counted.map_err(|excess| errors::excess(excess, &function.span))?)
    }

    /// Runs a top-level statement.
    pub(super) fn run(
        &mut self,
        statement: &Statement,
        bindings: &Bindings,
        world: &mut World,
    ) -> Result<(), Fault> {
        self.start(statement, bindings);
        self.finish(world).map(drop)
    }

    pub(super) fn evaluate(
        &mut self,
        expression: &Expr,
        bindings: &Bindings,
        world: &mut World,
    ) -> Result<Value, Fault> {
        self.load(compile::expression(expression, bindings, &self.program));
        self.finish(world)
    }

    fn start(&mut self, statement: &Statement, bindings: &Bindings) {
        if let StatementKind::Let(pattern, _) = &statement.kind {
            for variable in pattern.variables() {
                if bindings.slot(variable.id) == Slot::Global(self.global_names.len()) {
                    self.global_names.push(variable.name.clone());
                    self.state.globals.push(Value::Nothing);
                }
            }
        }
        self.load(compile::statement(statement, bindings, &self.program));
    }

    fn load(&mut self, code: Code) {
        self.state.stack.open();
        self.program.set_statement(code);
        self.swap_globals_with_registers();
    }

    /// Gives what is in the last register.
    fn finish(&mut self, world: &mut World) -> Result<Value, Fault> {
        let result = loop {
            match self.resume(world) {
                Ok(Progress::Paused) => {}
                Ok(Progress::Finished) => {
                    break Ok(mem::take(&mut self.state.stack[Register::LAST]));
                }
                Err(fault) => break Err(fault),
            }
        };
        self.swap_globals_with_registers();
        self.state
            .stack
            .close(result.is_err(), self.program.statement().globals_in_registers.len());
        self.state.test = None;
        self.state.budget.pause();
        self.program.set_statement(Code::default());
        result
    }

    fn swap_globals_with_registers(&mut self) {
        let globals = &self.program.statement().globals_in_registers;
        for (register, &global) in self.state.stack.registers.iter_mut().zip(globals) {
            mem::swap(register, &mut self.state.globals[global]);
        }
    }

    /// Runs to the end of the statement, or for one portion of steps.
    fn resume(&mut self, world: &mut World) -> Result<Progress, Fault> {
        loop {
            let failure = match dispatch::run(&self.program, &mut self.state) {
                Ok(Exit::Finished) => return Ok(Progress::Finished),
                Ok(Exit::OutOfFuel) => match self.state.budget.refuel() {
                    Ok(()) => {
                        self.state.stack.repeat_instruction();
                        return Ok(Progress::Paused);
                    }
                    Err(excess) => excess.into(),
                },
                Ok(Exit::Declined) => match self.execute_declined(world) {
                    Ok(()) => continue,
                    Err(failure) => failure,
                },
                Err(excess) => excess.into(),
            };
            self.fail(failure, world)?;
        }
    }

    #[inline]
    fn execute_declined(&mut self, world: &mut World) -> Result<(), InstructionError> {
        let before = self.state.stack.position;
        Execution::new(&self.program, &mut self.state, world).execute()?;
        // After a jump or a call the error would have no place, so it waits for the next allocation.
        if self.state.budget.meter.has_room() || self.state.stack.position != before {
            return Ok(());
        }
        let instruction = self.program.code(before.function).instructions[before.next as usize - 1];
        if matches!(instruction, Instruction::Borrow { .. }) {
            Ok(())
        } else {
            Ok(self.check_memory()?)
        }
    }

    fn check_memory(&mut self) -> Result<(), Excess> {
        if self.state.budget.meter.has_room() {
            return Ok(());
        }
        let count = self.count_memory();
        self.state.budget.note_memory(count.bytes)?;
        self.state.budget.meter.spend(count.work())
    }

    fn count_memory(&self) -> MemoryCount {
        let mut count = MemoryCount::default();
        count.bytes += self.program.bytes();
        count.add(&self.state.globals);
        self.state.stack.count_memory(&mut count);
        count
    }

    /// Gives the error with the calls that led to it, unless a `TEST` takes it.
    #[cold]
    fn fail(&mut self, failure: InstructionError, world: &mut World) -> Result<(), Fault> {
        let position = self.state.stack.position;
        let (code, next) = (self.program.code(position.function), position.next as usize);
        if let Some(&Instruction::GiveBack { address, from }) = code.instructions.get(next) {
            *self.state.variable(address) = mem::take(&mut self.state.stack[from]);
        }
        let (span, is_fatal) = (
            &code.sites[next - 1].span,
            matches!(failure, InstructionError::Excess(Excess::Interrupt)),
        );
        let mut error = match failure {
            InstructionError::Excess(Excess::Steps) => {
                errors::step_limit(span, self.state.budget.max_steps)
            }
            InstructionError::Excess(excess) => errors::excess(excess, span),
            InstructionError::Fault(fault) => fault.into_diagnostic()?,
        };
        error = hint_at_dollar(error, &code.bare_words);
        let mut callee = position.function;
        for caller in self.state.stack.callers() {
            let code = self.program.code(caller.function);
            let call = code.sites[caller.next as usize - 1].span.clone();
            error = hint_at_dollar(
                error.within_call(call, self.program.name(callee)),
                &code.bare_words,
            );
            callee = caller.function;
        }
        let Some(test) = self.state.test.take().filter(|_| !is_fatal) else {
            return Err(error.into());
        };
        test_block::fail(&test, error, &mut self.state, world)?;
        // What a test leaves in top-level variables may still be too much.
        self.check_memory().map_err(|excess| errors::excess(excess, &test.span).into())
    }
}
