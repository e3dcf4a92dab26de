//! Builds and searches lists, maps and texts.

use super::fast_path::{FastPath, Flow};
use crate::interpreter::bytecode::{Operand, Register, Row, Target};
use crate::interpreter::value::{List, Value, cost, position_of};

impl FastPath<'_, '_> {
    #[inline(always)]
    pub(super) fn list(&mut self, to: Register, items: Row) -> Option<Flow> {
        self.allocating(|FastPath { window, context, .. }| {
            Value::list(window.take_row(items), context.meter).map(|list| window[to].set(list))
        })
    }

    #[inline(always)]
    pub(super) fn record(&mut self, to: Register, values: Row, model: u32) -> Option<Flow> {
        let model = self.context.routine.code.record(model);
        self.allocating(|FastPath { window, context, .. }| {
            model.with_values(window.take_row(values), context.meter).map(|map| window[to].set(map))
        })
    }

    #[inline(always)]
    pub(super) fn push(&mut self, variable: Register, item: Operand) -> Option<Flow> {
        let Value::List(_) = self.window[variable] else { return None };
        self.allocating(|FastPath { window, context, .. }| {
            match (window.fetch(item), &mut window[variable]) {
                (item, Value::List(list)) => List::push(list, item, context.meter),
                _ => unreachable!("the variable holds a list"),
            }
        })
    }

    /// The built-in function `remove`, for a list.
    #[inline(always)]
    pub(super) fn remove(&mut self, to: Register, list: Operand, index: Operand) -> Option<Flow> {
        let Value::List(items) = &self.window[list.register] else { return None };
        let position = position_of(self.integer(index)?, items.items().len())?;
        self.allocating(|FastPath { window, context, .. }| {
            let list = window.fetch(list);
            window[to].become_changed(list, |list| match list {
                Value::List(list) => List::remove(list, position, context.meter),
                _ => unreachable!("the argument is a list"),
            })
        })
    }

    /// Appends a short text to a long one, in place.
    #[inline(always)]
    pub(super) fn append(&mut self, to: Register, left: Operand, right: Operand) -> Option<Flow> {
        let tail = self.short_text(right).filter(|_| to == left.register)?;
        self.window[to].quick_append(tail)?;
        self.context.meter.spend_unchecked(cost::COSTLY_INSTRUCTION);
        Some(Flow::Next)
    }

    #[inline(always)]
    pub(super) fn contains(
        &mut self,
        item: Operand,
        collection: Operand,
        when: bool,
        target: Target,
    ) -> Option<Flow> {
        self.context.meter.spend_unchecked(cost::COSTLY_INSTRUCTION);
        let (whole, wanted) = (&self.window[collection.register], &self.window[item.register]);
        let is_there = match whole.contains(wanted, self.context.meter)? {
            Ok(is_there) => is_there,
            Err(exceeded) => return self.fail(exceeded),
        };
        self.window.release(item);
        self.window.release(collection);
        Flow::jump_if(is_there == when, target)
    }

    /// The built-in function `get`.
    #[inline(always)]
    pub(super) fn get(
        &mut self,
        to: Register,
        map: Operand,
        key: Operand,
        default: Operand,
    ) -> Option<Flow> {
        let Value::Map(entries) = &self.window[map.register] else { return None };
        self.context.meter.spend_unchecked(cost::COSTLY_INSTRUCTION);
        let value = entries.get(&self.window[key.register], self.context.meter).ok()?;
        let value = value.unwrap_or(&self.window[default.register]);
        self.deliver(to, value.copy(), [map, key, default])
    }
}
