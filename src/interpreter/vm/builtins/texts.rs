//! The functions on texts.

use std::num::IntErrorKind;

use super::Invocation;
use crate::interpreter::value::{LimitExceeded, Value, cost};
use crate::interpreter::vm::errors;
use crate::interpreter::vm::execute::InstructionResult;
use crate::solvers::caesar::{Cipher, Direction};
use crate::solvers::crack::{likeliest_shift, most_lookups};
use crate::syntax::TEXT_LIMIT;

pub(super) fn shift(call: &mut Invocation, direction: Direction) -> InstructionResult<Value> {
    let text = call.text(0)?;
    let shift = if call.arguments.len() > 1 { call.integer(1)? } else { Cipher::CONTEST.shift };
    call.meter.spend(text.len() * if text.is_ascii() { 2 } else { cost::CHARACTER / 2 })?;
    call.new_text(Cipher { direction, shift }.apply(&text))
}

pub(super) fn crack(call: &mut Invocation) -> InstructionResult<Value> {
    let text = call.text(0)?;
    call.meter.spend(text.len() * cost::CHARACTER + most_lookups(&text) * cost::ITEM)?;
    Ok(Value::count(likeliest_shift(&text)))
}

pub(super) fn split(call: &mut Invocation) -> InstructionResult<Value> {
    let (text, separator) =
        (call.text(0)?, (call.arguments.len() > 1).then(|| call.text(1)).transpose()?);
    let separator_length = separator.map_or(0, |separator| separator.len());
    call.meter.spend(cost::ALLOCATION + (text.len() + separator_length) * cost::CHARACTER)?;
    match separator.as_deref() {
        None => call.new_list(text.split_whitespace(), Value::text),
        Some("") => call.new_list(text.chars(), |character, _| Ok(Value::character(character))),
        Some(separator) => call.new_list(text.split(separator), Value::text),
    }
}

pub(super) fn join(call: &mut Invocation) -> InstructionResult<Value> {
    let (items, separator) =
        (call.list()?, (call.arguments.len() > 1).then(|| call.text(1)).transpose()?);
    let (separator, mut text) = (separator.as_deref().unwrap_or_default(), String::new());
    for (index, item) in items.iter().enumerate() {
        text.push_str(if index > 0 { separator } else { "" });
        if text.len() > TEXT_LIMIT {
            return Err(LimitExceeded::Text.into());
        }
        item.print_to(&mut text, call.meter)?;
    }
    call.new_text(text)
}

pub(super) fn convert(
    call: &mut Invocation,
    convert: fn(&str) -> String,
) -> InstructionResult<Value> {
    let text = call.text(0)?;
    call.meter.spend(text.len() * if text.is_ascii() { 2 } else { 3 * cost::CHARACTER })?;
    call.new_text(convert(&text))
}

pub(super) fn ord(call: &Invocation) -> InstructionResult<Value> {
    let text = call.text(0)?;
    let only = text.chars().next().filter(|_| text.length() == 1);
    Ok(Value::count(u32::from(
        only.ok_or_else(|| errors::not_one_character(&call.span(0), text.length()))?,
    )))
}

pub(super) fn chr(call: &Invocation) -> InstructionResult<Value> {
    let code = call.integer(0)?;
    let character = u32::try_from(code).ok().and_then(char::from_u32);
    Ok(Value::character(character.ok_or_else(|| errors::no_such_character(&call.span(0), code))?))
}

/// An integer stays as it is, so that a value from `--set` may be either.
pub(super) fn int(call: &mut Invocation) -> InstructionResult<Value> {
    if let &Value::Integer(integer) = call.arguments[0] {
        return Ok(Value::Integer(integer));
    }
    let text = call.text(0)?;
    call.meter.spend(text.len() * cost::CHARACTER)?;
    text.trim().parse().map(Value::Integer).map_err(|error| match error.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
            errors::overflow(&call.span(0), &call.arguments[0].preview()).into()
        }
        _ => errors::not_a_numeral(&call.span(0), call.arguments[0]).into(),
    })
}
