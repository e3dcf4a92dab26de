//! A copy of all that there is to see at a stop: the running calls, their variables, and the cases.
//!
//! The compiler lets a statement take the value out of a variable that it is about to replace or
//! to leave, and it does so under a debugger too, or some scripts would take quadratic time. Such a
//! variable is missing here. It had its true value at the statement's own stop, and
//! [`Inspection::complete_from`] takes it from there.

use std::iter;
use std::rc::Rc;

use super::Machine;
use super::debugger::Stop;
use super::stack::{Position, Stack};
use crate::diagnostic::Span;
use crate::interpreter::bytecode::{Address, Code, Instruction, Location, Scope};
use crate::interpreter::cases::Cases;
use crate::interpreter::value::Value;
use crate::syntax::Function;

/// How many arguments of a call are shown, and how many characters of each.
const SHOWN_ARGUMENTS: usize = 6;
const ARGUMENT_LENGTH: usize = 20;

pub(crate) struct Inspection {
    pub(crate) cases: Cases,
    /// The top-level statement, and then each call that is running.
    pub(crate) calls: Vec<RunningCall>,
    /// This machine runs no statement, so all its top-level variables are in their places.
    machine: Machine,
    /// The indices of the top-level variables that the statement may have taken.
    takeable_globals: Vec<usize>,
}

pub(crate) struct RunningCall {
    /// `None` for the top-level statement.
    function: Option<Rc<Function>>,
    changed_parameters: u16,
    /// The source that the call is running.
    pub(crate) span: Span,
    /// The number of the stop before its present statement.
    pub(crate) stop_number: usize,
    /// The variables are in the order of their declarations, so the parameters come first.
    locals: Vec<(Rc<str>, Value)>,
}

impl Inspection {
    pub(crate) fn at(&Stop { machine, cases, span, .. }: &Stop) -> Self {
        let stack = &machine.state.stack;
        let positions = stack.callers.iter().copied().chain([stack.position]);
        let mut spill_starts = stack.spill_starts.iter();
        let calls = positions.enumerate().map(|(depth, position)| {
            let code = machine.program.code(position.function);
            let has_spills =
                matches!(code.instructions.first(), Some(Instruction::OpenSpills { .. }));
            let spills = has_spills.then(|| spill_starts.next()).flatten().copied();
            let stop = machine.state.stops.get(depth).filter(|stop| stop.code == position.function);
            let is_waiting = depth < stack.callers.len();
            RunningCall {
                function: machine.program.function_at(position).cloned(),
                changed_parameters: code.changed_parameters,
                span: if is_waiting { machine.program.span_at(position) } else { span }.clone(),
                stop_number: stop.map_or(0, |stop| stop.number),
                locals: locals(code, stop.and_then(|stop| stop.scope), stack, position, spills),
            }
        });
        let (calls, mut machine) = (calls.collect(), machine.clone());
        let takeable_globals = machine.program.statement().globals_in_registers.to_vec();
        machine.unload(true);
        machine.debugger = None;
        Self { cases: cases.clone(), calls, machine, takeable_globals }
    }

    /// Inspects a script that has ended. `span` is its last line.
    pub(crate) fn at_end(machine: &Machine, cases: &Cases, span: &Span) -> Self {
        Self::at(&Stop { machine, cases, span, error: None })
    }

    /// Whether the statement at this depth has taken the value of a variable.
    pub(crate) fn is_incomplete_at(&self, depth: usize) -> bool {
        let globals = self.takeable_globals.iter().filter(|_| depth == 0);
        let globals = globals.map(|&index| &self.machine.state.globals[index]);
        let mut values = self.calls[depth].locals.iter().map(|(_, value)| value).chain(globals);
        values.any(|value| matches!(value, Value::Nothing))
    }

    /// `earlier` is the stop before the statement at this depth. Only that statement itself can
    /// change these variables, and it does so last.
    pub(crate) fn complete_from(&mut self, depth: usize, earlier: &Self) {
        let Some(call) = earlier.calls.get(depth) else { return };
        self.calls[depth].locals.clone_from(&call.locals);
        for &index in self.takeable_globals.iter().filter(|_| depth == 0) {
            let value = earlier.machine.state.globals.get(index);
            self.machine.state.globals[index] = value.cloned().unwrap_or_default();
        }
    }

    /// A machine that has the innermost call's variables after its top-level ones. A variable that
    /// is hidden by another keeps its place, since functions may use it, but loses its name.
    pub(in crate::interpreter) fn flat_machine(&self) -> Machine {
        let mut machine = self.machine.clone();
        for (name, value) in self.calls.last().map_or(&[][..], |call| &call.locals) {
            if let Some(hidden) = machine.global_names.iter_mut().rfind(|other| *other == name) {
                *hidden = "".into();
            }
            machine.global_names.push(name.clone());
            machine.state.globals.push(value.clone());
        }
        machine
    }
}

impl RunningCall {
    pub(crate) fn locals(&self) -> impl Iterator<Item = (&str, &Value)> {
        let with_values = self.locals.iter().filter(|(_, value)| !matches!(value, Value::Nothing));
        with_values.map(|(name, value)| (&**name, value))
    }

    /// The function's name with its arguments. `None` for the top-level statement.
    pub(crate) fn written(&self) -> Option<String> {
        let values = self.locals.iter().map(|(_, value)| value);
        Some(written_call(self.function.as_ref()?, self.changed_parameters, values))
    }
}

impl Machine {
    /// The running call at this position, for an error's chain of calls.
    pub(super) fn written_call(&self, position: Position) -> String {
        let function = self.program.function_at(position).expect("it has been called");
        let changed = self.program.code(position.function).changed_parameters;
        written_call(function, changed, self.state.stack.registers[position.base as usize..].iter())
    }
}

/// As in `f(3, $left = 0, $items)`. A parameter that is assigned to shows its name and its present
/// value, and one whose value has been passed on shows only its name.
fn written_call<'a>(
    function: &Function,
    changed: u16,
    values: impl Iterator<Item = &'a Value>,
) -> String {
    let shown = function.parameters.iter().zip(values).take(SHOWN_ARGUMENTS).enumerate();
    let shown = shown.map(|(index, (parameter, value))| match value {
        Value::Nothing => format!("${}", parameter.name),
        _ if changed >> index & 1 == 1 => {
            format!("${} = {}", parameter.name, value.preview_within(ARGUMENT_LENGTH))
        }
        _ => value.preview_within(ARGUMENT_LENGTH),
    });
    let more = (function.parameters.len() > SHOWN_ARGUMENTS).then(|| "…".to_owned());
    format!("{}({})", function.name, shown.chain(more).collect::<Vec<_>>().join(", "))
}

/// `spills` is where the call's part of the spill stack begins, if it has one.
fn locals(
    code: &Code,
    scope: Scope,
    stack: &Stack,
    position: Position,
    spills: Option<usize>,
) -> Vec<(Rc<str>, Value)> {
    let local = |scope: Scope| code.locals.get(scope? as usize);
    let innermost_first = iter::successors(local(scope), |inner| local(inner.outer)).map(|local| {
        let value = match local.location {
            Location::Register(register) => {
                stack.registers.get(position.base as usize + usize::from(register.0))
            }
            Location::Memory(Address::Spilled(index)) => {
                spills.and_then(|start| stack.spills.get(start + index as usize))
            }
            Location::Memory(Address::Global(_)) => unreachable!("the variable is local"),
        };
        (local.name.clone(), value.cloned().unwrap_or_default())
    });
    let mut locals: Vec<_> = innermost_first.collect();
    locals.reverse();
    locals
}
