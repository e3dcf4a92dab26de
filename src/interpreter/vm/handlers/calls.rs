//! Calls of defined functions, and their returns.

use std::mem;

use super::fast_path::{FastPath, Flow};
use crate::interpreter::bytecode::{CodeId, Operand, Register, Row};
use crate::interpreter::value::Value;
use crate::interpreter::vm::stack::{CALL_LIMIT, Position, WINDOW_SIZE};

impl FastPath<'_, '_> {
    /// Declines a call that fails, or for which the stack would have to grow.
    #[inline(always)]
    pub(super) fn call(&mut self, function: u32, first: Register, arguments: u32) -> Option<Flow> {
        let context = &mut *self.context;
        let callee = context.routines.callable(function, arguments)?;
        let (base, depth) = (context.position.base + u32::from(first.0), context.callers.len());
        if depth == CALL_LIMIT
            || depth == context.callers.capacity()
            || base as usize + WINDOW_SIZE > context.register_count
        {
            return None;
        }
        // `take_step` would store the fuel before the push, which makes the call slower.
        let Some(fuel) = context.fuel.checked_sub(1) else { return Flow::OUT_OF_FUEL };
        context.callers.push(Position { next: self.operation.index + 1, ..context.position });
        (context.position.function, context.position.base) = (CodeId(function), base);
        (context.routine, context.fuel) = (callee, fuel);
        Some(Flow::Switch(0))
    }

    /// The function that the instruction has last found, if it has this name.
    #[inline(always)]
    pub(super) fn hinted_function(&self, name: Operand) -> Option<u32> {
        let function = self.operation.hints[0].get().into();
        (self.context.routines.get(CodeId(function)).code.short_name
            == Some(self.short_text(name)?))
        .then_some(function)
    }

    /// Finds a function that has a short name.
    #[inline(always)]
    pub(super) fn function_named(&self, name: Operand) -> Option<u32> {
        let function = *self.context.routines.by_short_name.get(&self.short_text(name)?)?;
        self.operation.hints[0].set(function.try_into().unwrap_or(0));
        Some(function)
    }

    /// Returns, if the registers that were used hold nothing to drop.
    #[inline(always)]
    pub(super) fn return_plainly(&mut self, value: Register, used: u8) -> Option<Flow> {
        if !self.window.is_plain(Row::first(used)) {
            return None;
        }
        let caller = self.context.callers.pop()?;
        let value = mem::take(&mut self.window[value]);
        self.resume(caller, value)
    }

    #[inline(always)]
    pub(super) fn return_value(&mut self, value: Register, used: u8) -> Option<Flow> {
        let caller = self.context.callers.pop()?;
        let value = mem::take(&mut self.window[value]);
        self.window.clear(Row::first(used));
        self.resume(caller, value)
    }

    /// Declines if the caller needs a value.
    #[inline(always)]
    pub(super) fn return_nothing(&mut self, used: u8) -> Option<Flow> {
        let routines = self.context.routines;
        let caller = self.context.callers.pop_if(|caller| {
            let call = routines.get(caller.function).code.instructions.get(caller.running());
            call.is_some_and(|call| !call.needs_value())
        })?;
        self.window.clear(Row::first(used));
        self.resume(caller, Value::Nothing)
    }

    #[inline(always)]
    fn resume(&mut self, caller: Position, value: Value) -> Option<Flow> {
        let context = &mut *self.context;
        (context.position.function, context.position.base) = (caller.function, caller.base);
        context.routine = context.routines.get(caller.function);
        self.put(Register(0), value).and(Some(Flow::Switch(caller.next)))
    }
}
