//! The functions on lists and maps, some of which take a text too.

use super::Invocation;
use crate::diagnostic::Span;
use crate::interpreter::value::{self, Excess, LookupError, Meter, OrderError, Value, cost};
use crate::interpreter::vm::execute::Done;
use crate::interpreter::vm::{errors, operators};

const SEQUENCE: &str = "a list or text";

pub(super) fn len(it: &Invocation) -> Done<Value> {
    it.arguments[0].length().map(Value::count).ok_or_else(|| it.wrong_type(0, errors::COLLECTION))
}

pub(super) fn sort(it: &mut Invocation) -> Done<Value> {
    sorted(it.list()?, it.list()?, &it.site.span, it.meter)
}

pub(in crate::interpreter::vm) fn sorted(
    items: &[Value],
    keys: &[Value],
    span: &Span,
    meter: &mut Meter,
) -> Done<Value> {
    match value::sort_by_keys(items, keys, meter) {
        Ok(sorted) => Ok(Value::list(sorted, meter)?),
        Err(OrderError::Excess(excess)) => Err(excess.into()),
        Err(OrderError::Unordered(types)) => Err(errors::unordered_items(span, types).into()),
    }
}

pub(super) fn reverse(it: &mut Invocation) -> Done<Value> {
    if let Value::List(list) = it.arguments[0] {
        it.meter.spend(list.items().len() * (cost::COPY + cost::ITEM / 2))?;
        return Ok(Value::list(list.items().iter().rev().cloned().collect(), it.meter)?);
    }
    let text = it.arguments[0].as_text().ok_or_else(|| it.wrong_type(0, SEQUENCE))?;
    it.meter.spend(text.len() * 3 * cost::CHARACTER / 2)?;
    it.new_text(text.chars().rev().collect::<String>())
}

pub(super) fn find(it: &mut Invocation) -> Done<Value> {
    let (whole, text) = (it.arguments[0], it.arguments[0].as_text());
    match (whole, text) {
        (Value::List(_), _) => {}
        (_, Some(_)) => _ = it.text(1)?,
        _ => return Err(it.wrong_type(0, SEQUENCE)),
    }
    Ok(match (operators::search(whole, it.arguments[1], it.meter)?, text) {
        (Some(offset), Some(text)) => {
            it.meter.spend(offset / 2)?;
            Value::count(text[..offset].chars().count())
        }
        (Some(position), None) => Value::count(position),
        (None, _) => Value::Integer(-1),
    })
}

/// A list with an item for each key and its value.
pub(super) fn entries(
    it: &mut Invocation,
    item: fn(&Value, &Value, &mut Meter) -> Result<Value, Excess>,
) -> Done<Value> {
    it.new_list(it.map()?.entries(), |(key, value), meter| item(key, value, meter))
}

pub(super) fn get(it: &mut Invocation) -> Done<Value> {
    let (container, key) = (it.arguments[0], it.arguments[1]);
    match container.item(key, it.meter) {
        Ok(item) => Ok(item),
        Err(LookupError::Missing | LookupError::NotAKey) => Ok(it.arguments[2].clone()),
        Err(LookupError::NoItems) => Err(it.wrong_type(0, errors::COLLECTION)),
        Err(LookupError::NotAnIndex) => {
            Err(errors::not_an_index(&it.span(1), container, key).into())
        }
        Err(LookupError::Excess(excess)) => Err(excess.into()),
    }
}
