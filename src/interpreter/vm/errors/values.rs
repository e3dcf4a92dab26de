//! Values that an operator or a function cannot take.

use std::fmt::Display;

use super::{brief, invalid, label};
use crate::analysis::builtins::Builtin;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::interpreter::bytecode::Site;
use crate::interpreter::value::Value;
use crate::language::{Prose, msg, tr};
use crate::syntax::{Comparator, Operator, TURNS_HELP};

pub(crate) const COLLECTION: Prose = msg!("a list, a map or a string");
const HAVE_ORDER: Prose = msg!("only two integers, two strings or two lists can be ordered");

#[cold]
pub(crate) fn wrong_type(span: &Span, wanted: impl Display, found: &Value) -> Diagnostic {
    let message =
        tr!("{wanted} is needed here, but this is {kind}", wanted, kind = found.type_name());
    Diagnostic::error(Code::WrongType, span.clone(), message).with_label(label(found))
}

#[cold]
pub(crate) fn not_an_integer(span: &Span, found: &Value) -> Diagnostic {
    let error = wrong_type(span, tr!("an integer"), found);
    match found.as_text() {
        Some(text) if text.trim().parse::<i64>().is_ok() => {
            error.with_help(tr!("`int(…)` converts a string of digits to an integer"))
        }
        Some(_) => {
            error.with_help(tr!("a word is a string; write a number, or a variable with its `$`"))
        }
        None => error,
    }
}

#[cold]
pub(crate) fn not_text(span: &Span, found: &Value) -> Diagnostic {
    wrong_type(span, tr!("a string"), found)
        .with_help(tr!("`\"{value}\"` converts any value to a string"))
}

#[cold]
pub(crate) fn not_a_condition(span: &Span, found: &Value) -> Diagnostic {
    let example = if found.length().is_some() { "len(…) > 0" } else { "… != 0" };
    wrong_type(span, tr!("`TRUE` or `FALSE`"), found)
        .with_help(tr!("compare it with something, as in `{example}`", example))
}

pub(crate) fn not_an_angle(span: &Span, found: &Value) -> Diagnostic {
    wrong_type(span, tr!("an angle in degrees"), found).with_help(TURNS_HELP)
}

pub(crate) fn not_a_function(span: &Span, found: &Value) -> Diagnostic {
    wrong_type(span, tr!("a function's name"), found)
        .with_help(tr!("write the name as a word, without `()`"))
}

/// The site's part, if it has one, is the right operand.
#[cold]
pub(crate) fn operands(site: &Site, left: &Value, operator: Operator, right: &Value) -> Diagnostic {
    match (left, operator, right) {
        (Value::Integer(_), Operator::Divide | Operator::Remainder, Value::Integer(0)) => {
            division_by_zero(&site.part(0), left, operator)
        }
        _ => operands_at(&site.span, left, operator, right),
    }
}

#[cold]
pub(crate) fn operands_at(
    span: &Span,
    left: &Value,
    operator: Operator,
    right: &Value,
) -> Diagnostic {
    let either = |test: fn(&Value) -> bool| test(left) || test(right);
    let help = match (operator, left, right) {
        (_, Value::Integer(_), Value::Integer(_)) => {
            return overflow(span, &format!("{left} {} {right}", operator.symbol()));
        }
        (Operator::Add, Value::Map(_), _) => tr!("to add a key, assign to it: `$map[key] = value`"),
        (Operator::Add, Value::List(_), _) if span.text().contains("+=") => {
            tr!("to add one item, put it in brackets: `+= [item]`")
        }
        (Operator::Add, ..) if either(|side| matches!(side, Value::List(_))) => {
            tr!("to add one item, put it in brackets: `$list + [item]`")
        }
        (Operator::Add, ..) if either(|side| side.as_text().is_some()) => {
            tr!("to put a value into a string, write `\"… {value}\"`")
        }
        (
            Operator::Multiply,
            Value::Integer(_),
            Value::Short(_) | Value::Long(_) | Value::List(_),
        ) => tr!("to repeat a list or a string, put it first: `[0] * 3`"),
        (Operator::Subtract, Value::List(_) | Value::Map(_), _) => {
            tr!("`remove(…)` removes an item")
        }
        (..) if either(|side| side.as_text().is_some_and(|text| text.length() == 1)) => {
            tr!("arithmetic needs integers; `ord(…)` gives a character's number")
        }
        _ => tr!("arithmetic needs integers"),
    };
    let message = tr!(
        "`{operator}` cannot combine {left} and {right}",
        operator = operator.symbol(),
        left = left.type_name(),
        right = right.type_name()
    );
    Diagnostic::error(Code::WrongType, span.clone(), message).with_help(help)
}

/// `types` are those of the sides, or of two of their items.
#[cold]
pub(crate) fn incomparable(
    comparator: Comparator,
    site: &Site,
    sides: [&Value; 2],
    [left, right]: [&str; 2],
) -> Diagnostic {
    let message = tr!(
        "`{operator}` cannot compare {left} with {right}",
        operator = comparator.symbol(),
        left,
        right
    );
    let help = if sides[0].has_type_of(sides[1]) {
        HAVE_ORDER.text()
    } else {
        tr!("both sides must have the same type; values are never converted automatically")
    };
    with_sides(Code::WrongType, message, site, sides).with_help(help)
}

pub(super) fn with_sides(
    code: Code,
    message: String,
    site: &Site,
    [left, right]: [&Value; 2],
) -> Diagnostic {
    Diagnostic::error(code, site.part(0), message)
        .with_label(label(left))
        .with_related(site.part(1), label(right))
}

#[cold]
pub(crate) fn unordered_items(span: &Span, [one, other]: [&str; 2]) -> Diagnostic {
    let message = tr!("{one} and {other} cannot be ordered", one, other);
    Diagnostic::error(Code::WrongType, span.clone(), message).with_help(tr!(
        "only two integers, two strings or two lists can be ordered; `sort(list, f)` sorts \
            by the result of a function"
    ))
}

#[cold]
pub(crate) fn cannot_sum(span: &Span, index: usize, item: &Value) -> Diagnostic {
    let message =
        tr!("`sum` adds integers, but item {index} is {kind}", index, kind = item.type_name());
    let error = Diagnostic::error(Code::WrongType, span.clone(), message)
        .with_label(tr!("it contains {value}", value = brief(item)));
    if item.as_text().is_some() {
        error.with_help(tr!(
            "`join(list)` joins strings, and `int(text)` converts a string to an integer"
        ))
    } else {
        error
    }
}

#[cold]
pub(crate) fn overflow(span: &Span, sum: &str) -> Diagnostic {
    Diagnostic::error(Code::Overflow, span.clone(), tr!("{sum} overflows a 64-bit integer", sum))
        .with_help(tr!(
            "integers are from {lowest} to {highest}",
            lowest = i64::MIN,
            highest = i64::MAX
        ))
}

pub(crate) fn negative_repeat(span: &Span, times: i64) -> Diagnostic {
    invalid(
        span,
        &tr!("cannot repeat {times} times", times),
        tr!("`max(0, …)` turns a negative count into 0"),
    )
}

pub(crate) fn empty_range(span: &Span, low: i64, high: i64) -> Diagnostic {
    invalid(
        span,
        &tr!("there is no number from {low} up to {high}", low, high),
        tr!("give the smaller number first"),
    )
}

pub(crate) fn empty_list(builtin: Builtin, span: &Span) -> Diagnostic {
    let message = tr!(
        "`{function}` needs at least one item, but this list is empty",
        function = builtin.name()
    );
    invalid(span, &message, tr!("test the list with `len(…) > 0` first"))
}

pub(crate) fn not_one_character(span: &Span, length: usize) -> Diagnostic {
    let message = tr!("`ord` takes one character, but this string has {length}", length);
    invalid(
        span,
        &message,
        tr!("`$text[0]` is the first character, and `FOR $c IN $text` gives each one"),
    )
}

pub(crate) fn no_such_character(span: &Span, code: i64) -> Diagnostic {
    invalid(
        span,
        &tr!("no character has the number {code}", code),
        tr!("`ord(A)` is 65, and `ord(a)` is 97"),
    )
}

pub(crate) fn not_a_numeral(span: &Span, text: &Value) -> Diagnostic {
    invalid(
        span,
        &tr!("{value} is not an integer", value = brief(text)),
        tr!("`int` reads digits, with or without a sign"),
    )
}

/// `span` is that of the divisor.
#[cold]
pub(crate) fn division_by_zero(span: &Span, left: &Value, operator: Operator) -> Diagnostic {
    let message = tr!("division by zero: {left} {operator} 0", left, operator = operator.symbol());
    Diagnostic::error(Code::DivisionByZero, span.clone(), message)
        .with_label(tr!("this is 0"))
        .with_help(tr!("test the divisor with `IF` first"))
}

#[cold]
pub(crate) fn negative_length(span: &Span, length: &Value) -> Diagnostic {
    invalid(
        span,
        &tr!("expected 0 or more, found {length}", length),
        tr!("`max(0, …)` turns a negative count into 0"),
    )
}
