//! What the operators compute. Nothing converts, and nothing wraps around.

use super::errors;
use super::execute::{Execution, InstructionError, InstructionResult};
use crate::diagnostic::Diagnostic;
use crate::interpreter::bytecode::{JumpTest, Operand, Register, Target};
use crate::interpreter::value::{self, LimitExceeded, List, Meter, Value};
use crate::syntax::{Comparator, Operator, TEXT_LIMIT};

impl Execution<'_, '_, '_> {
    /// Two integers come here only if the result is an error.
    pub(super) fn calculate(
        &mut self,
        to: Register,
        left: Operand,
        operator: Operator,
        right: &Value,
    ) -> InstructionResult {
        // Where the variable is both the operand and the result, an error must leave it its value.
        let operand = if left.register == to { to.read() } else { left };
        let left = self.fetch(operand);
        match (operator, &left, right) {
            (Operator::Add, ..) if left.can_join(right) => {
                self.set_changed(to, left, |joined, meter| joined.join(right, meter))
            }
            (
                Operator::Multiply,
                Value::Short(_) | Value::Long(_) | Value::List(_),
                &Value::Integer(times),
            ) => {
                if times < 0 {
                    return Err(errors::negative_repeat(&self.site.part(0), times).into());
                }
                let times = usize::try_from(times).unwrap_or(usize::MAX);
                let copies = repeated(&left, times, self.meter())?;
                self.set(to, copies)
            }
            _ => {
                let error = errors::operands(self.site, &left, operator, right);
                self.put_back(operand, left);
                Err(error.into())
            }
        }
    }

    pub(super) fn add_item(
        &mut self,
        to: Register,
        list: Operand,
        item: Operand,
    ) -> InstructionResult {
        let (list, item) = (self.fetch(list), self.fetch(item));
        if !matches!(list, Value::List(_)) {
            let tail = Value::list(Vec::new(), self.meter())?;
            return Err(errors::operands(self.site, &list, Operator::Add, &tail).into());
        }
        self.set_changed(to, list, |list, meter| match list {
            Value::List(list) => List::push(list, item, meter),
            _ => unreachable!("it is a list"),
        })
    }

    pub(super) fn add_later(
        &mut self,
        head: Register,
        tail: Register,
        right: Operand,
    ) -> InstructionResult {
        let right = self.fetch(right);
        let (stack, meter) = (&mut self.state.stack, &mut self.state.budget.meter);
        match (stack[head].can_join(&right), &mut stack[tail]) {
            (true, tail @ Value::Integer(_)) => *tail = right,
            (true, tail) => tail.join(&right, meter)?,
            (false, _) => {
                return Err(errors::operands(self.site, &stack[head], Operator::Add, &right).into());
            }
        }
        Ok(())
    }

    pub(super) fn compare(
        &mut self,
        left: Operand,
        right: &Value,
        test: JumpTest,
        target: Target,
    ) -> InstructionResult {
        let left = &self.fetch(left);
        let (site, comparator) = (self.site, test.comparator());
        let incomparable =
            |types: [&str; 2]| errors::incomparable(comparator, site, [left, right], types);
        let jumps = match comparator {
            Comparator::Equal | Comparator::NotEqual if left.has_type_of(right) => {
                value::equal(left, right, self.meter())? == (test.jumps_on() == Comparator::Equal)
            }
            Comparator::Equal | Comparator::NotEqual => {
                return Err(incomparable([left.type_name(), right.type_name()]).into());
            }
            _ => value::order(left, right, self.meter())
                .map(|ordering| test.is_met_by(ordering))
                .map_err(|error| InstructionError::of_order(error, incomparable))?,
        };
        if jumps {
            self.state.stack.position.next = target;
        }
        Ok(())
    }

    /// The handler of `IN` declines only operands of the wrong types.
    pub(super) fn cannot_search(&self, item: Operand, collection: Operand) -> Diagnostic {
        let stack = &self.state.stack;
        let (wanted, whole) = (&stack[item.register], &stack[collection.register]);
        match whole.as_text() {
            Some(_) => errors::not_text(&self.site.part(0), wanted),
            None => errors::wrong_type(&self.site.part(1), errors::COLLECTION, whole),
        }
    }
}

fn repeated(value: &Value, times: usize, meter: &mut Meter) -> Result<Value, LimitExceeded> {
    match (value, value.as_text()) {
        (Value::List(list), _) => list.repeated(times, meter),
        (_, Some(text)) if text.len().saturating_mul(times) <= TEXT_LIMIT => {
            Value::text(text.repeat(times), meter)
        }
        _ => Err(LimitExceeded::Text),
    }
}
