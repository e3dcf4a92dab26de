//! The calls that their handlers decline: of built-in functions, by name, and those that fail.

use std::mem;

use super::builtins::{self, Invocation};
use super::commands::rps_move;
use super::execute::{Execution, InstructionError, InstructionResult, Pause};
use super::stack::CALL_LIMIT;
use super::{State, errors};
use crate::analysis;
use crate::analysis::builtins::Builtin;
use crate::diagnostic::Diagnostic;
use crate::interpreter::bytecode::{CodeId, Operand, Register, Row};
use crate::interpreter::compile::Definition;
use crate::interpreter::drivers::WORK_OF_FILE;
use crate::interpreter::value::{List, Map, Path, Value, cost, position_of};
use crate::language::tr;
use crate::syntax::Game;

/// The work of finding a built-in function by its name.
const BUILTIN_BY_NAME: usize = 8 * cost::ALLOCATION;

impl Execution<'_, '_, '_> {
    pub(super) fn call(
        &mut self,
        function: u32,
        first: Register,
        arguments: u32,
    ) -> InstructionResult {
        if self.program.routines.callable(function, arguments).is_none() {
            return Err(self.cannot_call(function, arguments).into());
        }
        let State { stack, budget, .. } = self.state;
        budget.refuel_and_step()?;
        if stack.callers.len() == CALL_LIMIT {
            return Err(errors::call_limit(&self.site.span).into());
        }
        Ok(stack.enter(CodeId(function), first, &mut budget.meter)?)
    }

    pub(super) fn call_by_name(
        &mut self,
        name: Operand,
        first: Register,
        arguments: u32,
    ) -> InstructionResult {
        let value = self.fetch(name);
        let name =
            value.as_text().ok_or_else(|| errors::not_a_function(&self.site.part(0), &value))?;
        if let Some(function) = self.program.find(&value) {
            return self.call(function, first, arguments);
        }
        self.meter().spend(BUILTIN_BY_NAME)?;
        let count = arguments as usize;
        let Some(builtin) =
            Builtin::named(&name).filter(|builtin| builtin.arity().contains(&count))
        else {
            return Err(self.no_such_function(&name, count).into());
        };
        if (builtin, count) == (Builtin::Sort, 2) {
            self.state.stack.position.next += 1;
            return Ok(());
        }
        let operands = [0, 1, 2].map(|offset| first.plus(offset).take());
        self.call_builtin(builtin, &operands[..count], first)
    }

    pub(super) fn call_builtin(
        &mut self,
        builtin: Builtin,
        operands: &[Operand],
        to: Register,
    ) -> InstructionResult {
        match (builtin, operands) {
            (Builtin::Remove, &[collection, key]) => return self.remove(to, collection, key),
            (Builtin::Throw, &[shown]) => return self.throw(to, shown),
            (Builtin::Read, &[path]) => return self.read(to, path),
            _ => {}
        }
        let State { stack, budget, random, .. } = self.state;
        let mut arguments = [&Value::Nothing; 3];
        for (argument, operand) in arguments.iter_mut().zip(operands) {
            *argument = &stack[operand.register];
        }
        let (arguments, meter) = (&arguments[..operands.len()], &mut budget.meter);
        let (site, cases) = (self.site, &*self.world.cases);
        let value =
            builtins::run(&mut Invocation { builtin, site, arguments, cases, random, meter })?;
        let mut window = stack.window();
        for &operand in operands {
            window.release(operand);
        }
        self.set(to, value)
    }

    pub(super) fn sort_by_spilled(&mut self, to: Register, list: Operand) -> InstructionResult {
        let Value::List(list) = self.fetch(list) else {
            unreachable!("it was required to be a list")
        };
        let spills = &mut self.state.stack.spills;
        let keys = spills.split_off(spills.len() - list.items().len());
        let sorted =
            builtins::sorted(list.items(), &keys, &self.site.span, &mut self.state.budget.meter)?;
        self.set(to, sorted)
    }

    /// The error for a missing value. It leaves the function, since the error is that of its call.
    pub(super) fn return_without_value(&mut self, used: u8) -> Diagnostic {
        let stack = &mut self.state.stack;
        let caller = stack.callers.pop().expect("a function has a caller");
        stack.window().clear(Row::first(used));
        let left = mem::replace(&mut stack.position, caller);
        let function = self.program.function_at(left).expect("it has been called");
        errors::no_value(&function.name, self.program.span_at(caller))
    }

    #[cold]
    fn cannot_call(&self, function: u32, arguments: u32) -> Diagnostic {
        let arguments = arguments as usize;
        match self.program.definitions.get(function as usize) {
            Some(Definition { syntax, signature, .. }) => {
                analysis::wrong_argument_count(&syntax.name, &self.site.span, arguments, signature)
            }
            None => {
                self.no_such_function(self.site.callee.as_deref().unwrap_or_default(), arguments)
            }
        }
    }

    #[cold]
    fn no_such_function(&self, name: &str, arguments: usize) -> Diagnostic {
        if let Some(builtin) = Builtin::named(name) {
            return analysis::wrong_builtin_argument_count(builtin, &self.site.span, arguments);
        }
        let defined = self
            .program
            .definitions
            .iter()
            .map(|function| (&*function.syntax.name, &*function.signature));
        // Only the whole text tells whether a later `DEF` has this name.
        analysis::unknown_function(name, &self.site.part(0), arguments, defined).0.with_fix(None)
    }

    fn throw(&mut self, to: Register, shown: Operand) -> InstructionResult {
        match self.state.bot_game {
            Some(Game::Tournament) => {
                let shown = rps_move(&self.fetch(shown), || self.site.part(1))?;
                Err(InstructionError::Pause(Pause::Throw(shown, to)))
            }
            game @ (Some(Game::Battle) | None) => {
                Err(errors::misplaced_throw(&self.site.span, game).into())
            }
        }
    }

    fn read(&mut self, to: Register, path: Operand) -> InstructionResult {
        if self.state.bot_game.is_some() {
            return Err(analysis::cannot_read(&self.site.span).into());
        }
        let (path, span) = (self.fetch(path), self.site.part(1));
        let path = path.as_text().ok_or_else(|| errors::not_text(&span, &path))?;
        self.meter().spend(WORK_OF_FILE)?;
        let text = self.world.files.read_text(&path, &span)?;
        self.meter().spend(text.len() * cost::CHARACTER)?;
        let text = Value::text(&*text, self.meter())?;
        self.set(to, text)
    }

    /// Unlike the other built-in functions, `remove` changes its argument in place where it can.
    fn remove(&mut self, to: Register, collection: Operand, key: Operand) -> InstructionResult {
        let (collection, key) = (self.fetch(collection), self.fetch(key));
        match (&collection, Path::default().enter(&collection, &key, self.meter())) {
            (Value::Map(_), _) | (Value::List(_), Ok(_)) => {}
            (Value::List(_), Err(error)) => {
                return Err(self.lookup_failure(error, &collection, &key, 2));
            }
            _ => {
                return Err(errors::wrong_type(
                    &self.site.part(1),
                    tr!("a list or a map"),
                    &collection,
                )
                .into());
            }
        }
        self.set_changed(to, collection, |collection, meter| match (collection, &key) {
            (Value::List(list), &Value::Integer(index)) => List::remove(
                list,
                position_of(index, list.items().len()).expect("it was found"),
                meter,
            ),
            (Value::Map(map), _) => Map::remove(map, &key, meter),
            _ => unreachable!("the types were checked"),
        })
    }
}
