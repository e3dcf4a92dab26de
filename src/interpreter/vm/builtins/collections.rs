//! The functions on lists and maps, some of which take a text too.

use super::Invocation;
use crate::diagnostic::Span;
use crate::interpreter::value::{self, LimitExceeded, LookupError, Meter, OrderError, Value, cost};
use crate::interpreter::vm::errors;
use crate::interpreter::vm::execute::{InstructionError, InstructionResult};
use crate::language::{Prose, msg};

const SEQUENCE: Prose = msg!("a list or a string");

pub(super) fn len(call: &Invocation) -> InstructionResult<Value> {
    call.arguments[0]
        .length()
        .map(Value::count)
        .ok_or_else(|| call.wrong_type(0, errors::COLLECTION))
}

pub(super) fn sort(call: &mut Invocation) -> InstructionResult<Value> {
    sorted(call.list()?, call.list()?, &call.site.span, call.meter)
}

pub(in crate::interpreter::vm) fn sorted(
    items: &[Value],
    keys: &[Value],
    span: &Span,
    meter: &mut Meter,
) -> InstructionResult<Value> {
    let sorted = value::sort_by_keys(items, keys, meter).map_err(|error| unordered(error, span))?;
    Ok(Value::list(sorted, meter)?)
}

pub(super) fn unordered(error: OrderError, span: &Span) -> InstructionError {
    InstructionError::of_order(error, |types| errors::unordered_items(span, types))
}

pub(super) fn reverse(call: &mut Invocation) -> InstructionResult<Value> {
    if let Value::List(list) = call.arguments[0] {
        call.meter.spend(list.items().len() * (cost::COPY + cost::ITEM / 2))?;
        return Ok(Value::list(list.items().iter().rev().cloned().collect(), call.meter)?);
    }
    let text = call.arguments[0].as_text().ok_or_else(|| call.wrong_type(0, SEQUENCE))?;
    call.meter.spend(text.len() * 3 * cost::CHARACTER / 2)?;
    call.new_text(text.chars().rev().collect::<String>())
}

pub(super) fn find(call: &mut Invocation) -> InstructionResult<Value> {
    let (whole, text) = (call.arguments[0], call.arguments[0].as_text());
    match (whole, text) {
        (Value::List(_), _) => {}
        (_, Some(_)) => _ = call.text(1)?,
        _ => return Err(call.wrong_type(0, SEQUENCE)),
    }
    Ok(match (value::search(whole, call.arguments[1], call.meter)?, text) {
        (Some(offset), Some(text)) => {
            call.meter.spend(offset / 2)?;
            Value::count(text[..offset].chars().count())
        }
        (Some(position), None) => Value::count(position),
        (None, _) => Value::Integer(-1),
    })
}

/// A list with an item for each key and its value.
pub(super) fn entries(
    call: &mut Invocation,
    item: fn(&Value, &Value, &mut Meter) -> Result<Value, LimitExceeded>,
) -> InstructionResult<Value> {
    call.new_list(call.map()?.entries(), |(key, value), meter| item(key, value, meter))
}

pub(super) fn get(call: &mut Invocation) -> InstructionResult<Value> {
    let (container, key) = (call.arguments[0], call.arguments[1]);
    match container.item(key, call.meter) {
        Ok(item) => Ok(item),
        Err(LookupError::Missing | LookupError::NotAKey) => Ok(call.arguments[2].clone()),
        Err(LookupError::NoItems) => Err(call.wrong_type(0, errors::COLLECTION)),
        Err(LookupError::NotAnIndex) => {
            Err(errors::not_an_index(&call.span(1), container, key).into())
        }
        Err(LookupError::LimitExceeded(exceeded)) => Err(exceeded.into()),
    }
}
