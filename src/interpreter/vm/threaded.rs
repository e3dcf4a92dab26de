//! Threaded code: each instruction has a function of its own, which ends by calling the next one's.
//!
//! An optimised build turns those calls into jumps. Nothing depends on that, since a chain of calls
//! only moves forward, through at most [`CHAIN_LENGTH`] instructions. A jump out of that stretch, a
//! call and a return all go back to [the dispatch loop](super::dispatch).

#![expect(clippy::inline_always, reason = "a call would cost more than the instruction")]

use std::hint::cold_path;
use std::rc::Rc;

use foldhash::HashMap;

use super::stack::{Position, Window};
use crate::interpreter::bytecode::{Code, CodeId, Instruction, Target};
use crate::interpreter::value::{FieldHint, LimitExceeded, Meter, ShortText, Value};

const CHAIN_LENGTH: usize = 64;
/// The distance of a target that lies outside any chain.
const FAR: u8 = u8::MAX - 1;
/// The distance of the [`Instruction::Step`] of a `WHILE` loop. The jump takes that step itself.
pub(super) const BACK_TO_STEP: u8 = u8::MAX;
/// Many browsers cannot turn a call into a jump, and their calls are slow. There a chain has one
/// instruction, and the dispatch loop itself makes those attempts that call no function.
pub(super) const HAS_TAIL_CALLS: bool = !cfg!(target_family = "wasm");

/// A handler runs the first operation, and then as many of the others as it can. Its arguments take
/// four words, which is as many as Windows passes in registers.
///
/// It returns the index of its [`ChainEnd`], and leaves the reason in the context. If it returned
/// both, whole-program optimisation would no longer turn the calls into jumps.
pub(super) type Handler = fn(&[Operation], Window, &mut Context) -> Target;

/// All the code that a machine can run.
#[derive(Clone, Debug, Default)]
pub(super) struct Routines {
    pub(super) statement: Rc<Routine>,
    /// A function that is mentioned but not defined has empty code.
    pub(super) functions: Vec<Rc<Routine>>,
    pub(super) by_short_name: HashMap<ShortText, u32>,
}

/// Compiled code that is ready to run.
#[derive(Debug, Default)]
pub(in crate::interpreter) struct Routine {
    pub(super) code: Code,
    /// There is one for each instruction, and a last one that never runs.
    pub(super) operations: Vec<Operation>,
}

/// An instruction with its first handler.
#[derive(Debug)]
pub(super) struct Operation {
    pub(super) handler: Handler,
    /// The instruction's row in the table of handlers.
    pub(super) row: u8,
    pub(super) instruction: Instruction,
    pub(super) index: Target,
    /// How far ahead the target is, or [`FAR`], or [`BACK_TO_STEP`].
    pub(super) distance: u8,
    /// There is a hint for each key of the instruction.
    pub(super) hints: [FieldHint; 2],
}

/// What a handler may use beside the running call's registers.
pub(super) struct Context<'a> {
    pub(super) routines: &'a Routines,
    pub(super) routine: &'a Routine,
    /// The running call. Its `next` is not kept up to date.
    pub(super) position: Position,
    pub(super) callers: &'a mut Vec<Position>,
    /// The number of registers of all calls together.
    pub(super) register_count: usize,
    pub(super) globals: &'a mut [Value],
    pub(super) fuel: u64,
    pub(super) meter: &'a mut Meter,
    /// A value for the dispatch loop to drop. At other times it is plain.
    pub(super) overwritten: Value,
    /// Why the latest chain has ended.
    pub(super) reason: Reason,
    pub(super) outcome: Result<(), LimitExceeded>,
}

/// Why a chain of handlers has ended.
#[derive(Clone, Copy)]
pub(super) struct ChainEnd {
    pub(super) reason: Reason,
    /// The instruction that is to run next, or else the one that could not run.
    pub(super) index: Target,
}

#[derive(Clone, Copy, PartialEq, Eq)]
// With a smaller size, a handler's `Flow` would be packed into one register, which is slow.
#[repr(u32)]
pub(super) enum Reason {
    /// The next instruction lies outside the chain.
    Jumped,
    /// A call or a return has changed the context's routine and window.
    Switched,
    /// [`Context::overwritten`] must be dropped. That takes a call, for which every handler would have
    /// to save the processor's registers. The routine may have been switched too.
    Overwritten,
    /// No handler can run the instruction, and nothing has changed.
    Declined,
    /// The instruction needs a step, and nothing has changed.
    OutOfFuel,
    /// The instruction allocates, and the memory in use must be counted first. Nothing has changed.
    OutOfRoom,
    /// [`Context::outcome`] has the error. Holding it here would slow the end of every chain.
    Failed,
}

impl Routines {
    #[inline]
    pub(super) fn get(&self, CodeId(index): CodeId) -> &Routine {
        self.functions.get(index as usize).unwrap_or(&self.statement)
    }

    /// The function's routine, if it is defined with so many parameters.
    #[inline]
    pub(super) fn callable(&self, function: u32, arguments: u32) -> Option<&Routine> {
        let routine = self.functions.get(function as usize)?;
        (routine.code.parameters == Some(arguments)).then_some(routine)
    }
}

impl Routine {
    pub(super) fn new(code: Code, select: impl Fn(&Instruction) -> (u8, Handler)) -> Self {
        let instructions = code.instructions.iter().copied().chain([Instruction::Finish]);
        let operations = instructions.zip(0..).map(|(instruction, index)| {
            let distance =
                instruction.target().map_or(FAR, |target| match target.checked_sub(index) {
                    Some(ahead @ 1..) => ahead.try_into().unwrap_or(FAR).min(FAR),
                    _ if matches!(code.instructions[target as usize], Instruction::Step) => {
                        BACK_TO_STEP
                    }
                    _ => FAR,
                });
            let (row, handler) = select(&instruction);
            Operation { handler, row, instruction, index, distance, hints: Default::default() }
        });
        Self { operations: operations.collect(), code }
    }
}

/// Runs instructions from an index on, until one needs the dispatch loop.
#[inline(always)]
pub(super) fn run_chain(
    operations: &[Operation],
    index: Target,
    window: Window,
    context: &mut Context,
) -> ChainEnd {
    let (first, rest) = (&operations[index as usize], &operations[index as usize..]);
    let index = (first.handler)(&rest[..rest.len().min(CHAIN_LENGTH)], window, context);
    ChainEnd { reason: context.reason, index }
}

impl Context<'_> {
    /// Tells whether there was fuel for a step.
    #[inline(always)]
    pub(super) fn take_step(&mut self) -> bool {
        self.fuel = self.fuel.wrapping_sub(1);
        let had_fuel = self.fuel.cast_signed() >= 0;
        if !had_fuel {
            cold_path();
            self.fuel = 0;
        }
        had_fuel
    }
}

const _: () = assert!(size_of::<Operation>() <= 32);
