//! The registers, the call frames and the spill stack.

#![expect(clippy::inline_always, reason = "a call would cost more than the instruction")]

use std::mem;
use std::ops::{Index, IndexMut};

use crate::interpreter::bytecode::{
    Address, CodeId, Location, Operand, Register, Row, Target, WINDOW,
};
use crate::interpreter::value::{LimitExceeded, MemoryCount, Meter, Value};

/// The deepest nesting of calls.
pub(super) const CALL_LIMIT: usize = 1000;
/// A window has room for the state of a loop behind any register, so that its index needs no check.
pub(super) const WINDOW_SIZE: usize = WINDOW + 2;

#[derive(Clone, Debug, Default)]
pub(super) struct Stack {
    pub(super) registers: Vec<Value>,
    /// The position in the running call.
    pub(super) position: Position,
    /// The positions in the calls that wait for another, outermost first.
    pub(super) callers: Vec<Position>,
    pub(super) spills: Vec<Value>,
    /// For each call that has spills, where they begin.
    pub(super) spill_starts: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub(super) function: CodeId,
    /// The instruction after the one that is running.
    pub(super) next: Target,
    /// Where its window begins.
    pub(super) base: u32,
}

/// All that is needed to go back to a point further out.
#[derive(Clone, Copy, Debug)]
pub(super) struct UnwindPoint {
    position: Position,
    first_free: Register,
    callers: usize,
    spills: usize,
    spill_starts: usize,
}

/// The running call's registers. Any [`Register`] is within it, so no index is checked.
pub(super) struct Window<'a>(&'a mut [Value; WINDOW_SIZE]);

impl Default for Position {
    fn default() -> Self {
        Self { function: CodeId::STATEMENT, next: 0, base: 0 }
    }
}

impl Position {
    /// The index of the instruction that is running.
    #[inline]
    pub(super) fn running(self) -> usize {
        self.next as usize - 1
    }
}

impl Stack {
    /// Makes the stack ready for a top-level statement.
    pub(super) fn open(&mut self) {
        self.registers.resize(WINDOW_SIZE, Value::Nothing);
    }

    /// A statement that has not failed leaves values only in its first `used` registers.
    pub(super) fn close(&mut self, has_failed: bool, used: usize) {
        let mut registers = mem::take(&mut self.registers);
        registers.truncate(if has_failed { 0 } else { WINDOW_SIZE });
        debug_assert!(
            registers.iter().skip(used).all(|value| !value.is_container()),
            "a register was not cleared"
        );
        *self = Self { registers, ..Self::default() };
    }

    #[inline]
    pub(super) fn window(&mut self) -> Window<'_> {
        Window::at(&mut self.registers, self.position.base)
    }

    pub(super) fn repeat_instruction(&mut self) {
        self.position.next -= 1;
    }

    pub(super) fn enter(
        &mut self,
        function: CodeId,
        first: Register,
        meter: &mut Meter,
    ) -> Result<(), LimitExceeded> {
        let base = self.position.base + u32::from(first.0);
        if self.registers.len() < base as usize + WINDOW_SIZE {
            meter.allocate(2 * WINDOW * size_of::<Value>())?;
            self.registers.resize(base as usize + 2 * WINDOW, Value::Nothing);
        }
        let position = mem::replace(&mut self.position, Position { function, next: 0, base });
        self.callers.push(position);
        Ok(())
    }

    /// Running would go on at `next`, with the registers below `first_free` as they then are.
    pub(super) fn unwind_point(&self, next: Target, first_free: Register) -> UnwindPoint {
        UnwindPoint {
            position: Position { next, ..self.position },
            first_free,
            callers: self.callers.len(),
            spills: self.spills.len(),
            spill_starts: self.spill_starts.len(),
        }
    }

    /// Whether going back to the point would drop this variable of the running call.
    pub(super) fn is_dropped_by(&self, point: &UnwindPoint, variable: Location) -> bool {
        match variable {
            Location::Memory(Address::Global(_)) => false,
            _ if self.callers.len() > point.callers => true,
            Location::Register(register) => register >= point.first_free,
            Location::Memory(Address::Spilled(_)) => false,
        }
    }

    pub(super) fn unwind_to(&mut self, point: UnwindPoint) {
        let first_free = point.position.base as usize + usize::from(point.first_free.0);
        self.registers[first_free..self.position.base as usize + WINDOW].fill(Value::Nothing);
        self.position = point.position;
        self.callers.truncate(point.callers);
        self.spills.truncate(point.spills);
        self.spill_starts.truncate(point.spill_starts);
    }

    pub(super) fn spilled(&mut self, first: u32) -> &mut [Value] {
        let start = self.spill_starts.last().expect("the code has opened its spills");
        &mut self.spills[start + first as usize..]
    }

    pub(super) fn count_memory(&self, count: &mut MemoryCount) {
        count.add(&self.registers);
        count.add(&self.spills);
    }
}

impl Index<Register> for Stack {
    type Output = Value;

    #[inline]
    fn index(&self, register: Register) -> &Value {
        &self.registers[self.position.base as usize + usize::from(register.0)]
    }
}

impl IndexMut<Register> for Stack {
    #[inline]
    fn index_mut(&mut self, register: Register) -> &mut Value {
        &mut self.registers[self.position.base as usize + usize::from(register.0)]
    }
}

impl<'a> Window<'a> {
    #[inline(always)]
    pub(super) fn at(registers: &'a mut [Value], base: u32) -> Self {
        let registers = &mut registers[base as usize..base as usize + WINDOW_SIZE];
        Self(registers.try_into().expect("it has that length"))
    }

    #[inline(always)]
    pub(super) fn reborrow(&mut self) -> Window<'_> {
        Window(self.0)
    }

    #[inline(always)]
    pub(super) fn integer(&self, register: Register) -> Option<i64> {
        if let Value::Integer(integer) = self[register] { Some(integer) } else { None }
    }

    /// The operand's value, moved or copied.
    #[inline(always)]
    pub(super) fn fetch(&mut self, Operand { register, is_last_use }: Operand) -> Value {
        match &mut self[register] {
            &mut Value::Integer(integer) => Value::Integer(integer),
            value if is_last_use => mem::take(value),
            value => value.copy(),
        }
    }

    /// Drops an operand that has been read in its register, if this was its last use.
    #[inline(always)]
    pub(super) fn release(&mut self, operand: Operand) {
        if operand.is_last_use {
            self[operand.register].clear();
        }
    }

    #[inline(always)]
    pub(super) fn row(&mut self, Row { first, count }: Row) -> &mut [Value] {
        &mut self.0[usize::from(first.0)..][..usize::from(count)]
    }

    #[inline(always)]
    pub(super) fn take_row(&mut self, row: Row) -> Vec<Value> {
        self.row(row).iter_mut().map(mem::take).collect()
    }

    #[inline(always)]
    pub(super) fn is_plain(&self, Row { first, count }: Row) -> bool {
        (0..count).all(|offset| self[first.plus(offset)].is_plain())
    }

    #[inline(always)]
    pub(super) fn clear(&mut self, Row { first, count }: Row) {
        for offset in 0..count {
            self[first.plus(offset)].clear();
        }
    }

    /// Whether reading the operand leaves nothing to be dropped.
    #[inline(always)]
    pub(super) fn is_kept_or_plain(&self, operand: Operand) -> bool {
        self[operand.register].is_plain() || !operand.is_last_use
    }

    #[inline(always)]
    pub(super) fn loop_state(&mut self, first: Register) -> &mut [Value; 3] {
        self.0[usize::from(first.0)..].first_chunk_mut().expect("the window has room for it")
    }
}

impl Index<Register> for Window<'_> {
    type Output = Value;

    #[inline(always)]
    fn index(&self, register: Register) -> &Value {
        &self.0[usize::from(register.0)]
    }
}

impl IndexMut<Register> for Window<'_> {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut Value {
        &mut self.0[usize::from(register.0)]
    }
}
