//! The functions on texts.

use std::num::IntErrorKind;

use unicode_width::UnicodeWidthStr;

use super::Invocation;
use crate::interpreter::value::{LimitExceeded, Text, Value, cost};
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
    let (text, separator) = (call.text(0)?, separator(call)?);
    let separator_length = separator.map_or(0, |separator| separator.len());
    call.meter.spend(cost::ALLOCATION + (text.len() + separator_length) * cost::CHARACTER)?;
    match separator.as_deref() {
        None => call.new_list(text.split_whitespace(), Value::text),
        Some("") => call.new_list(text.chars(), |character, _| Ok(Value::character(character))),
        Some(separator) => call.new_list(text.split(separator), Value::text),
    }
}

pub(super) fn join(call: &mut Invocation) -> InstructionResult<Value> {
    let (items, separator) = (call.list()?, separator(call)?);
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

/// The second argument of `split` and `join`, which may be left out.
fn separator<'a>(call: &Invocation<'a>) -> InstructionResult<Option<Text<'a>>> {
    (call.arguments.len() > 1).then(|| call.text(1)).transpose()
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

pub(super) fn trim(call: &mut Invocation) -> InstructionResult<Value> {
    let text = call.text(0)?;
    let trimmed = text.trim();
    call.meter.spend((text.len() - trimmed.len()) * cost::CHARACTER)?;
    call.new_text(trimmed)
}

/// An empty `old` is found before each character and at the end, as in Python and Java.
pub(super) fn replace(call: &mut Invocation) -> InstructionResult<Value> {
    let (text, old, new) = (call.text(0)?, call.text(1)?, call.text(2)?);
    call.meter.spend(cost::ALLOCATION + 2 * (text.len() + old.len()) * cost::CHARACTER)?;
    let count = text.matches(&*old).count();
    call.meter.spend(count.saturating_mul(cost::ALLOCATION))?;
    if count.saturating_mul(new.len().saturating_sub(old.len())) > TEXT_LIMIT {
        return Err(LimitExceeded::Text.into());
    }
    call.new_text(text.replace(&*old, &new))
}

/// `arrange` puts the value's text and the spaces in their order.
pub(super) fn pad(
    call: &mut Invocation,
    arrange: for<'t> fn(&'t str, &'t str) -> [&'t str; 2],
) -> InstructionResult<Value> {
    // A width that was computed may well be negative, and then no space is needed.
    let width = if call.integer(1)? < 0 { 0 } else { call.length(1)? };
    let mut text = String::new();
    call.arguments[0].print_to(&mut text, call.meter)?;
    call.meter.spend(2 * cost::ALLOCATION + 2 * text.len() * cost::CHARACTER + width)?;
    let spaces = " ".repeat(width.saturating_sub(text.width()));
    call.new_text(arrange(&text, &spaces).concat())
}

/// Scripts compare these names, so they are not translated.
pub(super) fn type_of(call: &mut Invocation) -> InstructionResult<Value> {
    call.new_text(match call.arguments[0] {
        Value::Integer(_) => "integer",
        Value::Boolean(_) => "boolean",
        Value::Nothing | Value::Short(_) | Value::Long(_) => "text",
        Value::List(_) => "list",
        Value::Map(_) => "map",
    })
}
