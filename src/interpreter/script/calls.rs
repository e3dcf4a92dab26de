//! Defines and calls functions.

use std::mem;
use std::rc::Rc;

use super::builtins::{BUILTINS, Invocation};
use super::errors;
use super::machine::Machine;
use super::value::Value;
use crate::interpreter::Fault;
use crate::syntax::{Call, Callee, Function};

/// The deepest nesting of calls.
pub(super) const CALL_LIMIT: usize = 1000;
/// Native stack for one function body at the deepest nesting of blocks and brackets.
const BODY_STACK: usize = if cfg!(debug_assertions) { 2 << 20 } else { 512 << 10 };

impl Machine<'_> {
    pub(super) fn define(&mut self, function: &Rc<Function>) -> Result<(), Fault> {
        let place = self.environment.functions.entry(function.name.clone()).or_default();
        match place {
            Some(earlier) if !earlier.span.line.file.is_same_as(&function.span.line.file) => {
                return Err(errors::defined_elsewhere(function, earlier).into());
            }
            _ => *place = Some(function.clone()),
        }
        Ok(())
    }

    /// The call's value, if it returns one.
    pub(super) fn call(&mut self, call: &Call) -> Result<Option<Value>, Fault> {
        let frame = self.locals.len();
        let result = match call.callee {
            Callee::Builtin(index) => self.call_builtin(index, call, frame).map(Some),
            Callee::Defined(index) => self.call_defined(index, call, frame),
        };
        self.locals.truncate(frame);
        result
    }

    /// The arguments become the first locals of the new frame.
    #[inline]
    fn push_arguments(&mut self, call: &Call) -> Result<(), Fault> {
        for argument in &call.arguments {
            let value = self.evaluate(argument)?;
            self.locals.push(value);
        }
        Ok(())
    }

    #[inline(never)]
    fn call_builtin(&mut self, index: usize, call: &Call, frame: usize) -> Result<Value, Fault> {
        self.push_arguments(call)?;
        let (arguments, random) = (&self.locals[frame..], &mut self.environment.random);
        Ok((BUILTINS[index].run)(&mut Invocation { call, arguments, cases: self.cases, random })?)
    }

    #[inline]
    fn call_defined(
        &mut self,
        index: usize,
        call: &Call,
        frame: usize,
    ) -> Result<Option<Value>, Fault> {
        let function = match &self.environment.functions[index] {
            Some(function) if function.parameters.len() == call.arguments.len() => function.clone(),
            Some(function) => return Err(errors::wrong_arguments_for(call, function).into()),
            None => return Err(errors::unknown_function(call, self.environment).into()),
        };
        self.push_arguments(call)?;
        self.step(&call.span)?;
        if self.calls == CALL_LIMIT {
            return Err(errors::call_limit(&call.span).into());
        }
        for _ in function.parameters.len()..function.frame_size {
            self.locals.push(Value::VACANT);
        }
        let caller = mem::replace(&mut self.frame, frame);
        self.calls += 1;
        let flow = stacker::maybe_grow(BODY_STACK, 8 * BODY_STACK, || self.block(&function.body));
        self.calls -= 1;
        self.frame = caller;
        match flow {
            Ok(_) => Ok(self.returned.take()),
            Err(fault) => Err(fault.amend(|error| errors::within_call(error, call))),
        }
    }
}
