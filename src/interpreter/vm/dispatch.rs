//! The dispatch loop, which starts each chain of [threaded code](super::threaded).

use std::hint::cold_path;

use super::stack::{Position, Stack, Window};
use super::state::State;
use super::threaded::{ChainEnd, Context, Reason, Routines, run_chain};
use crate::interpreter::bytecode::{Instruction, Scope};
use crate::interpreter::value::{LimitExceeded, Value};

/// Why running has stopped, at the instruction before the next one.
pub(super) enum Exit {
    /// The instruction is left to [`Execution`](super::execute::Execution).
    Declined,
    /// The instruction needs a step, and has done nothing.
    OutOfFuel,
    Finished,
    Stop(Scope),
}

pub(super) fn run(routines: &Routines, state: &mut State) -> Result<Exit, LimitExceeded> {
    let State { stack: Stack { registers, position, callers, .. }, globals, budget, .. } = state;
    let mut context = Context {
        routines,
        routine: routines.get(position.function),
        position: *position,
        callers,
        register_count: registers.len(),
        globals,
        fuel: budget.fuel,
        meter: &mut budget.meter,
        overwritten: Value::Nothing,
        outcome: Ok(()),
    };
    let ChainEnd { reason, index } = run_chains(registers, &mut context);
    (*position, budget.fuel) = (Position { next: index + 1, ..context.position }, context.fuel);
    context.outcome.map(|()| match context.routine.code.instructions[index as usize] {
        _ if reason == Reason::OutOfFuel => Exit::OutOfFuel,
        Instruction::Finish => Exit::Finished,
        Instruction::Stop(scope) => Exit::Stop(scope),
        _ => Exit::Declined,
    })
}

#[inline]
fn run_chains(registers: &mut [Value], context: &mut Context) -> ChainEnd {
    let mut end = ChainEnd { reason: Reason::Jumped, index: context.position.next };
    loop {
        let (operations, mut window) =
            (&context.routine.operations[..], Window::at(registers, context.position.base));
        loop {
            end = run_chain(operations, end.index, window.reborrow(), context);
            if end.reason != Reason::Jumped {
                break;
            }
        }
        if end.reason != Reason::Switched {
            cold_path();
            if end.reason != Reason::Overwritten {
                return end;
            }
            context.overwritten = Value::Nothing;
        }
    }
}
