//! What all handlers have in common: their view of the machine, and how they pass control on.

use std::hint::{black_box, cold_path};
use std::mem;

use crate::interpreter::bytecode::{Operand, Register, Target};
use crate::interpreter::value::{LimitExceeded, ShortText, Value, cost};
use crate::interpreter::vm::stack::Window;
use crate::interpreter::vm::threaded::{
    BACK_TO_STEP, ChainEnd, Context, HAS_TAIL_CALLS, Handler, Operation, Reason,
};

/// What follows an instruction that a handler has accepted.
#[derive(Clone, Copy)]
pub(super) enum Flow {
    Next,
    /// A shortcut has done the work of so many instructions after it.
    Skip(u32),
    /// The target is the instruction's own.
    Jump(Target),
    /// A jump back to the body of a loop.
    Repeat(Target),
    /// The target lies in the routine that the context has been switched to.
    Switch(Target),
    End(Reason),
}

/// The machine as one handler sees it.
pub(super) struct FastPath<'r, 'a> {
    pub(super) operation: &'r Operation,
    pub(super) window: Window<'r>,
    pub(super) context: &'r mut Context<'a>,
    has_overwritten: bool,
}

/// The body of a [`Handler`]. If `attempt` declines the instruction, it is passed to `fallback`.
#[inline(always)]
pub(super) fn run_in_chain(
    chain: &[Operation],
    mut window: Window,
    context: &mut Context,
    fallback: Handler,
    attempt: impl FnOnce(&mut FastPath) -> Option<Flow>,
) -> Target {
    let [operation, next, ..] = chain else { return end_chain(chain, window, context) };
    let mut vm = FastPath { operation, window: window.reborrow(), context, has_overwritten: false };
    let (flow, has_overwritten) = (attempt(&mut vm), vm.has_overwritten);
    let distance = match flow {
        None => return fallback(chain, window, context),
        _ if has_overwritten || !HAS_TAIL_CALLS => None,
        Some(Flow::Next) => return (next.handler)(&chain[1..], window, context),
        Some(Flow::Skip(count)) => Some(1 + count as usize),
        Some(Flow::Jump(_)) => Some(operation.distance.into()),
        _ => None,
    };
    if let Some(distance) = distance
        && distance < chain.len()
    {
        return (chain[distance].handler)(&chain[distance..], window, context);
    }
    let end = end_after(operation, operation.index, flow, has_overwritten, context);
    context.reason = end.reason;
    end.index
}

/// Runs an instruction as a chain of its own.
#[inline(always)]
pub(super) fn run_alone(
    operation: &Operation,
    index: Target,
    window: Window,
    context: &mut Context,
    attempt: impl FnOnce(&mut FastPath) -> Option<Flow>,
) -> ChainEnd {
    let mut vm = FastPath { operation, window, context, has_overwritten: false };
    let (flow, has_overwritten) = (attempt(&mut vm), vm.has_overwritten);
    end_after(operation, index, flow, has_overwritten, context)
}

#[inline(always)]
fn end_after(
    operation: &Operation,
    index: Target,
    flow: Option<Flow>,
    has_overwritten: bool,
    context: &mut Context,
) -> ChainEnd {
    let (reason, index) = match flow {
        None => {
            cold_path();
            (Reason::Declined, index)
        }
        Some(Flow::End(reason)) => (reason, index),
        Some(Flow::Next) => {
            // This keeps a condition a branch. A conditional move would have to wait for it.
            black_box(());
            (Reason::Jumped, index + 1)
        }
        Some(Flow::Skip(count)) => (Reason::Jumped, index + 1 + count),
        Some(Flow::Jump(step)) if operation.distance == BACK_TO_STEP && context.take_step() => {
            (Reason::Jumped, step + 1)
        }
        Some(Flow::Jump(target) | Flow::Repeat(target)) => (Reason::Jumped, target),
        Some(Flow::Switch(target)) => (Reason::Switched, target),
    };
    ChainEnd { reason: if has_overwritten { Reason::Overwritten } else { reason }, index }
}

#[cold]
#[inline(never)]
fn end_chain(chain: &[Operation], _: Window, context: &mut Context) -> Target {
    context.reason = Reason::Jumped;
    chain[0].index
}

#[cold]
#[inline(never)]
pub(super) fn decline(chain: &[Operation], _: Window, context: &mut Context) -> Target {
    context.reason = Reason::Declined;
    chain[0].index
}

#[expect(clippy::unnecessary_wraps, reason = "handlers end with these")]
impl FastPath<'_, '_> {
    #[inline(always)]
    pub(super) fn integer(&self, operand: Operand) -> Option<i64> {
        self.window.integer(operand.register)
    }

    #[inline(always)]
    pub(super) fn short_text(&self, operand: Operand) -> Option<ShortText> {
        if let Value::Short(text) = self.window[operand.register] { Some(text) } else { None }
    }

    /// Gives a register the instruction's result.
    #[inline(always)]
    pub(super) fn put(&mut self, to: Register, value: Value) -> Option<Flow> {
        self.has_overwritten =
            overwrite(&mut self.window[to], value, &mut self.context.overwritten);
        Some(Flow::Next)
    }

    /// Like [`Self::put`], for an instruction whose operands may have to be dropped too.
    #[inline(always)]
    pub(super) fn deliver(
        &mut self,
        to: Register,
        value: Value,
        operands: impl IntoIterator<Item = Operand>,
    ) -> Option<Flow> {
        for operand in operands {
            self.window.release(operand);
        }
        self.window[to].set(value);
        Some(Flow::Next)
    }

    /// Runs an instruction that allocates, unless the memory in use is due to be counted.
    #[inline(always)]
    pub(super) fn allocating(
        &mut self,
        run: impl FnOnce(&mut Self) -> Result<(), LimitExceeded>,
    ) -> Option<Flow> {
        if !self.context.meter.has_room() {
            return Some(Flow::End(Reason::OutOfRoom));
        }
        self.context.meter.spend_unchecked(cost::COSTLY_INSTRUCTION);
        run(self).map_or_else(|exceeded| self.fail(exceeded), |()| Some(Flow::Next))
    }

    #[inline(always)]
    pub(super) fn fail(&mut self, exceeded: LimitExceeded) -> Option<Flow> {
        self.context.outcome = Err(exceeded);
        Some(Flow::End(Reason::Failed))
    }

    /// Moves or copies an operand to a top-level variable.
    #[inline(always)]
    pub(super) fn store(&mut self, global: u32, from: Operand) -> Option<Flow> {
        let Context { globals, overwritten, .. } = self.context;
        let variable = globals.get_mut(global as usize)?;
        self.has_overwritten = overwrite(variable, self.window.fetch(from), overwritten);
        Some(Flow::Next)
    }
}

/// Tells whether the old value has been set aside.
#[inline(always)]
fn overwrite(place: &mut Value, value: Value, aside: &mut Value) -> bool {
    if !place.is_plain() {
        cold_path();
        // Without this barrier, the usual case would load the old value too.
        black_box(());
        mem::forget(mem::replace(aside, mem::replace(place, value)));
        // Without this one, it would jump to stores that both cases share.
        black_box(());
        return true;
    }
    mem::forget(mem::replace(place, value));
    false
}

impl Flow {
    pub(super) const OUT_OF_FUEL: Option<Self> = Some(Self::End(Reason::OutOfFuel));

    #[inline(always)]
    #[expect(clippy::unnecessary_wraps, reason = "handlers end with it")]
    pub(super) fn jump_if(condition: bool, target: Target) -> Option<Self> {
        Some(if condition { Self::Jump(target) } else { Self::Next })
    }
}
