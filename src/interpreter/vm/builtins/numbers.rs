//! The functions of arithmetic and chance.

use std::cmp::Ordering;

use super::Invocation;
use crate::interpreter::value::{self, OrderError, Value, cost};
use crate::interpreter::vm::errors;
use crate::interpreter::vm::execute::InstructionResult;
use crate::language::tr;

pub(super) fn abs(call: &Invocation) -> InstructionResult<Value> {
    let number = call.integer(0)?;
    let overflow = || errors::overflow(&call.site.span, &format!("abs({number})")).into();
    number.checked_abs().map(Value::Integer).ok_or_else(overflow)
}

/// The first item that no other lies beyond, on this side.
pub(super) fn extreme(call: &mut Invocation, side: Ordering) -> InstructionResult<Value> {
    if call.arguments.len() == 2 {
        let (first, second) = (call.integer(0)?, call.integer(1)?);
        return Ok(Value::Integer(if second.cmp(&first) == side { second } else { first }));
    }
    let (mut best, others) = call
        .list()?
        .split_first()
        .ok_or_else(|| errors::empty_list(call.builtin, &call.span(0)))?;
    call.meter.spend(others.len() * (cost::ITEM + cost::COMPARISON))?;
    for item in others {
        match value::order(item, best, call.meter) {
            Ok(ordering) if ordering == side => best = item,
            Ok(_) => {}
            Err(OrderError::LimitExceeded(exceeded)) => return Err(exceeded.into()),
            Err(OrderError::Unordered(types)) => {
                return Err(errors::unordered_items(&call.span(0), types).into());
            }
        }
    }
    Ok(best.clone())
}

pub(super) fn sum(call: &mut Invocation) -> InstructionResult<Value> {
    let (items, mut total) = (call.list()?, 0i128);
    call.meter.spend(items.len() * cost::ITEM)?;
    for (index, item) in items.iter().enumerate() {
        let &Value::Integer(number) = item else {
            return Err(errors::cannot_sum(&call.span(0), index, item).into());
        };
        total += i128::from(number);
    }
    let overflow = |_| errors::overflow(&call.site.span, &tr!("the sum {total}", total)).into();
    i64::try_from(total).map(Value::Integer).map_err(overflow)
}

pub(super) fn random(call: &mut Invocation) -> InstructionResult<Value> {
    let (low, high) = (call.integer(0)?, call.integer(1)?);
    if low > high {
        return Err(errors::empty_range(&call.site.span, low, high).into());
    }
    Ok(Value::Integer(low.wrapping_add_unsigned(call.random.up_to(high.abs_diff(low)))))
}

pub(super) fn choose(call: &mut Invocation) -> InstructionResult<Value> {
    let items = call.list()?;
    let most = items
        .len()
        .checked_sub(1)
        .ok_or_else(|| errors::empty_list(call.builtin, &call.span(0)))?;
    Ok(items[usize::try_from(call.random.up_to(most as u64)).expect("it is an index")].clone())
}
