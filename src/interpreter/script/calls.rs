//! Defines and calls functions.

use std::mem;
use std::rc::Rc;

use super::builtins::{self, Invocation};
use super::environment::DefinedFunction;
use super::errors;
use super::machine::Machine;
use super::memory::{self, Weight};
use super::value::{Excess, Value};
use crate::analysis::{self, Callee};
use crate::builtins::Builtin;
use crate::interpreter::sink::Fault;
use crate::syntax::{Call, Function};

/// The deepest nesting of calls.
pub(super) const CALL_LIMIT: usize = 1000;
/// Native stack for one function body at the deepest nesting of blocks and brackets.
const BODY_STACK: usize = if cfg!(debug_assertions) { 2 << 20 } else { 512 << 10 };
/// About what a statement or an expression of a function takes, with its share of the source.
const NODE_SIZE: usize = 160;
/// A frame of this many variables counts against the limit on memory.
const LARGE_FRAME: usize = 256;

impl Machine<'_> {
    pub(super) fn define(&mut self, function: &Rc<Function>) -> Result<(), Fault> {
        let (index, signature) = self.bindings.defines.clone().expect("the statement is a `DEF`");
        let defined = DefinedFunction {
            syntax: function.clone(),
            signature,
            bindings: self.bindings.clone(),
            _weight: Weight::of(self.bindings.nodes * NODE_SIZE),
        };
        let functions = &mut self.environment.functions;
        functions.resize(functions.len().max(index + 1), None);
        functions[index] = Some(Rc::new(defined));
        if memory::is_exhausted() {
            return Err(errors::excess(Excess::Memory, &function.span).into());
        }
        Ok(())
    }

    /// The call's value, if it returns one.
    pub(super) fn call(&mut self, call: &Call) -> Result<Option<Value>, Fault> {
        let frame = self.locals.len();
        let result = match self.bindings.callee(call.id) {
            Callee::Builtin(builtin) => self.call_builtin(builtin, call, frame).map(Some),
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
    fn call_builtin(
        &mut self,
        builtin: Builtin,
        call: &Call,
        frame: usize,
    ) -> Result<Value, Fault> {
        self.push_arguments(call)?;
        let (arguments, random) = (&self.locals[frame..], &mut self.environment.random);
        Ok(builtins::run(builtin, &mut Invocation { call, arguments, cases: self.cases, random })?)
    }

    #[inline]
    fn call_defined(
        &mut self,
        index: usize,
        call: &Call,
        frame: usize,
    ) -> Result<Option<Value>, Fault> {
        let given = call.arguments.len();
        let function = match self.environment.functions.get(index) {
            Some(Some(function)) if function.syntax.parameters.len() == given => function.clone(),
            Some(Some(it)) => {
                return Err(analysis::wrong_argument_count(
                    &call.name,
                    &call.span,
                    given,
                    &it.signature,
                )
                .into());
            }
            _ => {
                let defined = self.environment.functions.iter().flatten();
                let defined = defined.map(|it| (&*it.syntax.name, &*it.signature));
                let (error, _) =
                    analysis::unknown_function(&call.name, &call.name_span, given, defined);
                // Only the whole text tells whether a later `DEF` has this name.
                return Err(error.with_fix(None).into());
            }
        };
        self.push_arguments(call)?;
        self.step(&call.span)?;
        if self.calls == CALL_LIMIT {
            return Err(errors::call_limit(&call.span).into());
        }
        let size = function.bindings.frame_size;
        let weight = (size >= LARGE_FRAME).then(|| Weight::of(size * size_of::<Value>()));
        if weight.is_some() && memory::is_exhausted() {
            return Err(errors::excess(Excess::Memory, &call.span).into());
        }
        for _ in given..size {
            self.locals.push(Value::VACANT);
        }
        let caller = (
            mem::replace(&mut self.frame, frame),
            mem::replace(&mut self.bindings, function.bindings.clone()),
        );
        self.calls += 1;
        let flow =
            stacker::maybe_grow(BODY_STACK, 8 * BODY_STACK, || self.body(&function.syntax.body));
        self.calls -= 1;
        (self.frame, self.bindings) = caller;
        match flow {
            Ok(()) => Ok(self.returned.take()),
            Err(fault) => {
                Err(fault.amend(|error| error.within_call(call.span.clone(), &call.name)))
            }
        }
    }
}
