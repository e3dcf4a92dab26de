//! The functions of arithmetic and chance.

use std::cmp::Ordering;

use super::Invocation;
use super::collections::unordered;
use crate::interpreter::value::{self, Value, cost};
use crate::interpreter::vm::errors;
use crate::interpreter::vm::execute::InstructionResult;
use crate::language::tr;
use crate::syntax::Operator;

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
        let ordering = value::order(item, best, call.meter);
        if ordering.map_err(|error| unordered(error, &call.span(0)))? == side {
            best = item;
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

/// The Fisher-Yates shuffle. A seed must give the same order in every release.
pub(super) fn shuffle(call: &mut Invocation) -> InstructionResult<Value> {
    call.meter.spend(call.list()?.len() * (cost::COPY + 2 * cost::INDIRECTION))?;
    let mut items = call.list()?.to_vec();
    for last in (1..items.len()).rev() {
        items.swap(last, usize::try_from(call.random.up_to(last as u64)).expect("it is an index"));
    }
    Ok(Value::list(items, call.meter)?)
}

/// Long division, so that any number of places is exact.
pub(super) fn decimal(call: &mut Invocation) -> InstructionResult<Value> {
    let (a, b, places) = (call.integer(0)?, call.integer(1)?, call.length(2)?);
    if b == 0 {
        return Err(
            errors::division_by_zero(&call.span(1), call.arguments[0], Operator::Divide).into()
        );
    }
    call.meter.spend(3 * cost::ALLOCATION)?;
    call.meter.spend_large(places as u64 * cost::ALLOCATION as u64)?;
    let (dividend, divisor) = (u128::from(a.unsigned_abs()), u128::from(b.unsigned_abs()));
    let (mut whole, mut rest, mut digits) = (dividend / divisor, dividend % divisor, Vec::new());
    for _ in 0..places {
        digits.push(b'0' + u8::try_from(10 * rest / divisor).expect("it is a digit"));
        rest = 10 * rest % divisor;
    }
    if 2 * rest >= divisor {
        let carried = digits.iter().rposition(|&digit| digit != b'9');
        digits[carried.map_or(0, |index| index + 1)..].fill(b'0');
        match carried {
            Some(index) => digits[index] += 1,
            None => whole += 1,
        }
    }
    let is_zero = whole == 0 && digits.iter().all(|&digit| digit == b'0');
    let sign = if (a < 0) == (b < 0) || is_zero { "" } else { "-" };
    let point = if places == 0 { "" } else { "." };
    call.new_text(format!("{sign}{whole}{point}{}", String::from_utf8_lossy(&digits)))
}
