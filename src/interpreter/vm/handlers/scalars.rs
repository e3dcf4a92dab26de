//! Copies, integer arithmetic and comparisons.

use std::hint::black_box;

use super::fast_path::{FastPath, Flow};
use crate::interpreter::bytecode::{JumpTest, Operand, Register, Requirement, Row, Target};
use crate::interpreter::value::{Value, calculate, cost, quick_equal};
use crate::syntax::{Comparator, Operator};

impl FastPath<'_, '_> {
    #[inline(always)]
    pub(super) fn copy(&mut self, to: Register, from: Operand) -> Option<Flow> {
        let value = self.window.fetch(from);
        self.put(to, value)
    }

    #[inline(always)]
    #[expect(clippy::unnecessary_wraps, reason = "handlers end with it")]
    pub(super) fn clear(&mut self, row: Row) -> Option<Flow> {
        self.window.clear(row);
        Some(Flow::Next)
    }

    #[inline(always)]
    pub(super) fn require(
        &mut self,
        to: Register,
        from: Operand,
        requirement: Requirement,
    ) -> Option<Flow> {
        let is_met = match (requirement, &self.window[from.register]) {
            (Requirement::Integer, Value::Integer(_)) | (Requirement::List, Value::List(_)) => true,
            (Requirement::RepeatCount, &Value::Integer(count)) => count >= 0,
            (Requirement::LoopStep, &Value::Integer(step)) => step != 0,
            (Requirement::Length(length), Value::List(list)) => {
                list.items().len() == length as usize
            }
            _ => false,
        };
        if is_met { self.copy(to, from) } else { None }
    }

    #[inline(always)]
    pub(super) fn read_global(
        &mut self,
        to: Register,
        index: u32,
        read: impl FnOnce(&mut Value) -> Value,
    ) -> Option<Flow> {
        let value = read(self.context.globals.get_mut(index as usize)?);
        self.put(to, value)
    }

    #[inline(always)]
    pub(super) fn calculate(
        &mut self,
        to: Register,
        left: Operand,
        operator: Operator,
        right: i64,
    ) -> Option<Flow> {
        self.put(to, Value::Integer(calculate(operator, self.integer(left)?, right)?))
    }

    #[inline(always)]
    pub(super) fn test_remainder(
        &self,
        dividend: Register,
        divisor: u32,
        remainder: u32,
        when: bool,
        target: Target,
    ) -> Option<Flow> {
        let found = calculate(Operator::Remainder, self.window.integer(dividend)?, divisor.into())?;
        if (found == i64::from(remainder)) == when {
            return Some(Flow::Jump(target));
        }
        // Without this barrier it is a conditional move, which must wait for the division.
        black_box(());
        Some(Flow::Skip(2))
    }

    /// Jumps if the comparator holds between two integers.
    #[inline(always)]
    pub(super) fn compare(
        &self,
        left: Register,
        comparator: Comparator,
        right: i64,
        target: Target,
    ) -> Option<Flow> {
        Flow::jump_if(comparator.holds(&self.window.integer(left)?, &right), target)
    }

    /// Compares two short texts by their order.
    #[inline(always)]
    pub(super) fn compare_short(
        &self,
        left: Operand,
        right: Operand,
        test: JumpTest,
        target: Target,
    ) -> Option<Flow> {
        Flow::jump_if(test.is_met_by(self.short_text(left)?.order(self.short_text(right)?)), target)
    }

    /// Compares two texts, if that needs no call and leaves nothing to drop.
    #[inline(always)]
    pub(super) fn are_equal_texts(&self, left: Operand, right: Operand) -> Option<bool> {
        let are_equal =
            self.window[left.register].quick_equal_texts(&self.window[right.register])?;
        (self.window.is_kept_or_plain(left) && self.window.is_kept_or_plain(right))
            .then_some(are_equal)
    }

    #[inline(always)]
    pub(super) fn are_equal(&mut self, left: Operand, right: Operand) -> Option<bool> {
        let are_equal = quick_equal(&self.window[left.register], &self.window[right.register])?;
        self.context.meter.spend_unchecked(cost::INDIRECTION);
        self.window.release(left);
        self.window.release(right);
        Some(are_equal)
    }
}
