//! The instructions that begin a round of a loop. Each round takes a step.

use super::fast_path::{FastPath, Flow};
use crate::interpreter::bytecode::{Register, Target};
use crate::interpreter::value::Value::{self, Integer};
use crate::interpreter::value::cost;

impl FastPath<'_, '_> {
    #[inline(always)]
    pub(super) fn count_work(&mut self, instructions: u32) -> Option<Flow> {
        self.context
            .meter
            .spend_if_no_check_is_due(instructions as usize * cost::INSTRUCTION)
            .then_some(Flow::Next)
    }

    #[inline(always)]
    pub(super) fn count_down(&mut self, state: Register, body: Target) -> Option<Flow> {
        let Integer(count @ 1..) = &mut self.window[state] else { return Some(Flow::Next) };
        if !self.context.take_step() {
            return Flow::OUT_OF_FUEL;
        }
        *count -= 1;
        Some(Flow::Repeat(body))
    }

    #[inline(always)]
    pub(super) fn start_range(
        &mut self,
        state: Register,
        variable: Register,
        exit: Target,
    ) -> Option<Flow> {
        let &mut [Integer(first), Integer(last), Integer(by)] = self.window.loop_state(state)
        else {
            return None;
        };
        if !is_in_range(first, last, by > 0) {
            return Some(Flow::Jump(exit));
        }
        if !self.context.take_step() {
            return Flow::OUT_OF_FUEL;
        }
        self.put(variable, Integer(first))
    }

    #[inline(always)]
    pub(super) fn next_in_range(
        &mut self,
        state: Register,
        variable: Register,
        body: Target,
        rises: bool,
    ) -> Option<Flow> {
        let [Integer(number), Integer(last), Integer(by)] = self.window.loop_state(state) else {
            return None;
        };
        if (*by > 0) != rises {
            return None;
        }
        let Some(next) = number.checked_add(*by).filter(|&next| is_in_range(next, *last, rises))
        else {
            return Some(Flow::Next);
        };
        if !self.context.take_step() {
            return Flow::OUT_OF_FUEL;
        }
        *number = next;
        self.begin_round(variable, Integer(next), body)
    }

    #[inline(always)]
    pub(super) fn next_integer(
        &mut self,
        state: Register,
        variable: Register,
        body: Target,
    ) -> Option<Flow> {
        let [Integer(number), Integer(last), _] = self.window.loop_state(state) else {
            return None;
        };
        if number >= last {
            return Some(Flow::Next);
        }
        let next = *number + 1;
        if !self.context.take_step() {
            return Flow::OUT_OF_FUEL;
        }
        *number = next;
        self.begin_round(variable, Integer(next), body)
    }

    #[inline(always)]
    pub(super) fn next_of_list(
        &mut self,
        state: Register,
        variable: Register,
        body: Target,
    ) -> Option<Flow> {
        let [Value::List(list), Integer(position), _] = self.window.loop_state(state) else {
            return None;
        };
        let Some(item) = list.items().get(usize::try_from(position.cast_unsigned()).ok()?) else {
            return Some(Flow::Next);
        };
        if !self.context.take_step() {
            return Flow::OUT_OF_FUEL;
        }
        *position += 1;
        let item = item.copy();
        self.begin_round(variable, item, body)
    }

    /// Gives the next character of a long ASCII text.
    #[inline(always)]
    pub(super) fn next_of_text(
        &mut self,
        state: Register,
        variable: Register,
        body: Target,
    ) -> Option<Flow> {
        let [text, Integer(position), _] = self.window.loop_state(state) else { return None };
        let character = text.ascii_at(*position)?;
        if !self.context.take_step() {
            return Flow::OUT_OF_FUEL;
        }
        *position += 1;
        self.begin_round(variable, Value::Short(character), body)
    }

    #[inline(always)]
    pub(super) fn next_of_any(
        &mut self,
        state: Register,
        variable: Register,
        body: Target,
    ) -> Option<Flow> {
        let [collection, Integer(position), _] = self.window.loop_state(state) else { return None };
        let start = usize::try_from(position.cast_unsigned()).ok()?;
        let Some((item, after)) = collection.item_from(start) else {
            return collection.length().and(Some(Flow::Next));
        };
        if !self.context.take_step() {
            return Flow::OUT_OF_FUEL;
        }
        // A map's removed keys are passed over.
        let work = cost::COSTLY_INSTRUCTION + (after - start) * cost::ITEM;
        if let Err(exceeded) = self.context.meter.spend(work) {
            return self.fail(exceeded);
        }
        *position = (after as u64).cast_signed();
        self.begin_round(variable, item, body)
    }

    #[inline(always)]
    fn begin_round(&mut self, variable: Register, value: Value, body: Target) -> Option<Flow> {
        self.put(variable, value).and(Some(Flow::Repeat(body)))
    }
}

#[inline(always)]
fn is_in_range(number: i64, last: i64, rises: bool) -> bool {
    if rises { number <= last } else { number >= last }
}
