//! Runs one instruction that its handlers have declined, or explains why it fails.

use std::{io, mem, slice};

use super::program::Program;
use super::stack::Window;
use super::{State, World, errors};
use crate::diagnostic::Diagnostic;
use crate::interpreter::bytecode::{Code, Instruction, Operand, Register, Site};
use crate::interpreter::sink::RunError;
use crate::interpreter::value::{LimitExceeded, Meter, OrderError, Value, cost};
use crate::solvers::tournament::Move;
use crate::syntax::Operator::Multiply;

pub(super) enum InstructionError {
    /// A limit was passed. The error points at the instruction's site.
    LimitExceeded(LimitExceeded),
    Run(RunError),
    /// A bot has paused. That is no error, but it leaves the loop in the same way.
    Pause(Pause),
}

/// Why a machine cannot go on yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::interpreter) enum Pause {
    /// The bot has set its clock to a later second.
    Clock,
    /// The register is for the opponent's move.
    Throw(Move, Register),
    /// A debugger has asked for it.
    Stop,
}

pub(super) type InstructionResult<T = ()> = Result<T, InstructionError>;

/// An instruction, with all that it may use.
pub(super) struct Execution<'a, 'w, 'l> {
    pub(super) program: &'a Program,
    pub(super) code: &'a Code,
    pub(super) site: &'a Site,
    instruction: &'a Instruction,
    pub(super) state: &'a mut State,
    pub(super) world: &'a mut World<'w, 'l>,
}

impl<'a, 'w, 'l> Execution<'a, 'w, 'l> {
    #[inline]
    pub(super) fn new(
        program: &'a Program,
        state: &'a mut State,
        world: &'a mut World<'w, 'l>,
    ) -> Self {
        let position = state.stack.position;
        let (code, index) = (program.code(position.function), position.running());
        let (site, instruction) = (&code.sites[index], &code.instructions[index]);
        Self { program, code, site, instruction, state, world }
    }

    #[expect(clippy::too_many_lines, reason = "it has a line or two for each instruction")]
    #[inline]
    pub(super) fn execute(&mut self) -> InstructionResult {
        use Instruction as I;
        match *self.instruction {
            I::Require { from, requirement, .. } => {
                Err(errors::unmet(self.site, requirement, &self.state.stack[from.register]).into())
            }
            I::Load { to, address } => {
                let value = self.state.variable(address).clone();
                self.set(to, value)
            }
            I::Borrow { to, address } => {
                let value = mem::take(self.state.variable(address));
                self.set(to, value)
            }
            I::Store { address, from } => {
                *self.state.variable(address) = self.fetch(from);
                Ok(())
            }
            I::Spill(_)
            | I::Unspill(_)
            | I::OpenSpills { .. }
            | I::ClearSpills { .. }
            | I::CloseSpills => self.spill(),

            I::Calculate { operator, to, left, right } => {
                self.with(right, |this, right| this.calculate(to, left, operator, right))
            }
            I::CalculateInteger { operator, to, left, right } => {
                self.calculate(to, left, operator, &Value::Integer(right))
            }
            I::IntegerTimes { left, right, .. } => {
                let right = &self.state.stack[right.register];
                Err(errors::operands(self.site, &Value::Integer(left), Multiply, right).into())
            }
            I::Negate { from, .. } => {
                let negation = format!("-({})", self.integer(from, 0)?);
                Err(errors::overflow(&self.site.span, &negation).into())
            }
            I::AddItem { to, list, item } => self.add_item(to, list, item),
            I::AddLater { head, tail, right } => self.add_later(head, tail, right),

            I::Map { to, entries } => self.map(to, entries),
            I::Format { to, parts } => self.format(to, parts),
            I::Item { to, from, key } => self.with(key, |this, key| this.item(to, from, key)),
            I::ItemAt { to, from, index } => self.item(to, from, &Value::Integer(index)),
            I::Field { to, from, key } => self.item(to, from, &Value::Short(key)),
            I::Slice { to, from, first, last } => self.slice(to, from, [first, last]),
            I::SetItem { variable, key, new } => {
                self.with(key, |this, key| this.set_item(variable, slice::from_ref(key), new))
            }
            I::SetField { variable, key, value } => {
                self.set_item(variable, &[Value::Short(key)], value.into())
            }
            I::SetPath { variable, path, new } => self.set_path(variable, path, new),
            I::ReleaseItem { variable, path, holder } => self.release_item(variable, path, holder),

            I::JumpIf { value, .. } => {
                Err(errors::not_a_condition(&self.site.span, &self.state.stack[value]).into())
            }
            I::Compare { left, right, test, target } => {
                self.with(right, |this, right| this.compare(left, right, test, target))
            }
            I::CompareInteger { left, right, test, target } => {
                self.compare(left.read(), &Value::Integer(right), test, target)
            }
            I::CompareShort { left, right, test, target } => {
                self.compare(left, &Value::Short(right), test, target)
            }
            I::Contains { item, collection, .. } => {
                Err(self.cannot_search(item, collection).into())
            }
            I::NextItem { state, .. } => {
                Err(errors::not_iterable(&self.site.part(0), &self.state.stack[state]).into())
            }
            I::CountWork(count) => Ok(self.meter().spend(count as usize * cost::INSTRUCTION)?),

            I::Call { function, first, arguments, .. } => self.call(function, first, arguments),
            I::CallByName { name, first, arguments, .. } => {
                self.call_by_name(name, first, arguments)
            }
            I::Builtin { builtin, to, count, ref arguments } => {
                self.call_builtin(builtin, &arguments[..count.into()], to)
            }
            I::SortBySpilled { to, list } => self.sort_by_spilled(to, list),
            I::ReturnNothing { used } => Err(self.return_without_value(used).into()),
            I::Command(command) => self.command(command),

            I::Integer { .. }
            | I::Boolean { .. }
            | I::Short { .. }
            | I::Constant { .. }
            | I::Copy { .. }
            | I::Clear(_)
            | I::List { .. }
            | I::Record { .. }
            | I::QuickGet(_)
            | I::QuickSet(_)
            | I::QuickRemainder { .. }
            | I::Jump(_)
            | I::Step
            | I::CountDown { .. }
            | I::StartRange { .. }
            | I::NextInRange { .. }
            | I::NextInteger { .. }
            | I::Return { .. }
            | I::Finish
            | I::Stop(_) => unreachable!("its handlers never decline it"),
        }
    }

    #[inline]
    pub(super) fn window(&mut self) -> Window<'_> {
        self.state.stack.window()
    }

    #[inline]
    pub(super) fn meter(&mut self) -> &mut Meter {
        &mut self.state.budget.meter
    }

    #[inline]
    pub(super) fn fetch(&mut self, operand: Operand) -> Value {
        self.window().fetch(operand)
    }

    #[inline]
    #[expect(clippy::unnecessary_wraps, reason = "most instructions end with it")]
    pub(super) fn set(&mut self, to: Register, value: Value) -> InstructionResult {
        self.state.stack[to].set(value);
        Ok(())
    }

    /// Sets a register to a changed form of `start`: in place, if it holds `start` already.
    #[inline]
    pub(super) fn set_changed(
        &mut self,
        to: Register,
        start: Value,
        change: impl FnOnce(&mut Value, &mut Meter) -> Result<(), LimitExceeded>,
    ) -> InstructionResult {
        let State { stack, budget, .. } = self.state;
        Ok(stack[to].become_changed(start, |value| change(value, &mut budget.meter))?)
    }

    /// The integer that this part of the site has given.
    pub(super) fn integer(&self, register: Register, part: usize) -> Result<i64, Diagnostic> {
        match &self.state.stack[register] {
            &Value::Integer(integer) => Ok(integer),
            other => Err(errors::not_an_integer(&self.site.part(part), other)),
        }
    }

    /// Runs an instruction on the value of an operand, which is put back if it fails.
    #[inline]
    fn with(
        &mut self,
        operand: Operand,
        run: impl FnOnce(&mut Self, &Value) -> InstructionResult,
    ) -> InstructionResult {
        let value = self.fetch(operand);
        let result = run(self, &value);
        if result.is_err() {
            self.put_back(operand, value);
        }
        result
    }

    /// After an error, the chain of calls shows the arguments that are still in their registers.
    #[cold]
    pub(super) fn put_back(&mut self, operand: Operand, value: Value) {
        if operand.is_last_use {
            self.state.stack[operand.register].set(value);
        }
    }

    fn spill(&mut self) -> InstructionResult {
        let State { stack, budget, .. } = self.state;
        let (length, size) = (stack.spills.len(), size_of::<Value>());
        match *self.instruction {
            Instruction::Spill(row) => {
                let values = stack.window().take_row(row);
                stack.spills.extend(values);
            }
            Instruction::Unspill(row) => {
                let mut values = stack.spills.split_off(length - usize::from(row.count));
                stack.window().row(row).swap_with_slice(&mut values);
            }
            Instruction::OpenSpills { arguments, variables } => {
                let start = length - arguments as usize;
                stack.spill_starts.push(start);
                stack.spills.resize(start + variables as usize, Value::Nothing);
            }
            Instruction::ClearSpills { first, count } => {
                stack.spilled(first)[..count as usize].fill(Value::Nothing);
                budget.meter.spend(count as usize * size)?;
            }
            Instruction::CloseSpills => stack
                .spills
                .truncate(stack.spill_starts.pop().expect("the code has opened its spills")),
            _ => unreachable!("it is about the spill stack"),
        }
        Ok(budget.meter.allocate(stack.spills.len().saturating_sub(length) * size)?)
    }
}

impl InstructionError {
    /// `explain` words the error for two types that have no order between them.
    pub(super) fn of_order(
        error: OrderError,
        explain: impl FnOnce([&str; 2]) -> Diagnostic,
    ) -> Self {
        match error {
            OrderError::LimitExceeded(exceeded) => exceeded.into(),
            OrderError::Unordered(types) => explain(types).into(),
        }
    }
}

impl From<LimitExceeded> for InstructionError {
    fn from(exceeded: LimitExceeded) -> Self {
        Self::LimitExceeded(exceeded)
    }
}

impl From<RunError> for InstructionError {
    fn from(stop: RunError) -> Self {
        Self::Run(stop)
    }
}

impl From<Diagnostic> for InstructionError {
    fn from(error: Diagnostic) -> Self {
        Self::Run(error.into())
    }
}

impl From<io::Error> for InstructionError {
    fn from(error: io::Error) -> Self {
        Self::Run(error.into())
    }
}
