//! The dispatch loop, which starts each chain of [threaded code](super::threaded).

use std::hint::cold_path;

use super::handlers::run_without_call;
use super::stack::{Position, Stack, Window};
use super::state::State;
use super::threaded::{ChainEnd, Context, HAS_TAIL_CALLS, Reason, Routines, run_chain};
use crate::interpreter::bytecode::{Instruction, Scope, Target};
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
        reason: Reason::Jumped,
        outcome: Ok(()),
    };
    let ChainEnd { reason, index } = run_handlers(registers, &mut context);
    (*position, budget.fuel) = (Position { next: index + 1, ..context.position }, context.fuel);
    context.outcome?;
    Ok(match (reason, context.routine.code.instructions[index as usize]) {
        (Reason::OutOfFuel, _) => Exit::OutOfFuel,
        (_, Instruction::Finish) => Exit::Finished,
        (_, Instruction::Stop(scope)) => Exit::Stop(scope),
        _ => Exit::Declined,
    })
}

/// Runs instructions until one needs more than its handlers.
#[inline]
fn run_handlers(registers: &mut [Value], context: &mut Context) -> ChainEnd {
    let mut index = context.position.next;
    loop {
        let mut end = run_chains(registers, context, index);
        if !HAS_TAIL_CALLS && end.reason == Reason::Declined {
            let window = Window::at(registers, context.position.base);
            end = run_chain(&context.routine.operations, end.index, window, context);
        }
        match end.reason {
            Reason::Overwritten => context.overwritten = Value::Nothing,
            Reason::Jumped | Reason::Switched => {}
            _ => return end,
        }
        index = end.index;
    }
}

/// Runs one chain after another, through jumps, calls and returns. Without tail calls it calls no
/// function at all, since one call would push the loop's state out of the processor's registers.
#[cfg_attr(target_family = "wasm", inline(never))]
fn run_chains(registers: &mut [Value], context: &mut Context, mut index: Target) -> ChainEnd {
    loop {
        let (operations, mut window) =
            (&context.routine.operations[..], Window::at(registers, context.position.base));
        let end = loop {
            let end = if HAS_TAIL_CALLS {
                run_chain(operations, index, window.reborrow(), context)
            } else {
                run_without_call(operations, index, window.reborrow(), context)
            };
            index = end.index;
            if end.reason != Reason::Jumped {
                break end;
            }
        };
        if end.reason != Reason::Switched {
            cold_path();
            return end;
        }
    }
}
