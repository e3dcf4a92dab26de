//! The dispatch loop, which starts each chain of [threaded code](super::threaded).

use std::hint::cold_path;

use super::handlers::run_without_call;
use super::stack::{Position, Stack, Window};
use super::state::State;
use super::threaded::{ChainEnd, Context, HAS_TAIL_CALLS, Reason, Routines, run_chain};
use crate::interpreter::bytecode::Target;
use crate::interpreter::value::{LimitExceeded, Value};

/// Runs instructions until one needs more than its handlers. That one is left as the running one.
pub(super) fn run(routines: &Routines, state: &mut State) -> Result<Reason, LimitExceeded> {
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
    context.outcome.map(|()| reason)
}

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
