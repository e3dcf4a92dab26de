//! Values of the wrong type or size.

use crate::diagnostic::{Code, Diagnostic, Span, clipped, counted, quoted};
use crate::interpreter::script::value::Value;
use crate::syntax::{Call, Comparator, Expr, Operator, TURNS_HELP};

/// The most characters of a value under a caret.
const LABEL: usize = 32;

fn label(value: &Value) -> String {
    format!("this is {}", clipped(&value.preview(), LABEL))
}

#[cold]
pub(crate) fn wrong_type(span: &Span, wanted: &str, found: &Value) -> Diagnostic {
    let message = format!("{wanted} is needed here, but this is {}", found.type_name());
    let error = Diagnostic::error(Code::WrongType, span.clone(), message).with_label(label(found));
    match (wanted, found) {
        ("a list", Value::Integer(_)) => {
            error.with_help("to count, write `FOR $i IN first TO last`")
        }
        ("text" | "a list or text", _) => {
            error.with_help("`\"{value}\"` turns any value into text")
        }
        ("an integer", Value::Text(_)) => {
            error.with_help("a word is text; write a number, or a variable with its `$`")
        }
        _ => error,
    }
}

#[cold]
pub(crate) fn not_a_condition(span: &Span, found: &Value) -> Diagnostic {
    wrong_type(span, "`TRUE` or `FALSE`", found)
        .with_help("compare it with something, as in `… != 0`")
}

pub(crate) fn not_an_angle(span: &Span, found: &Value) -> Diagnostic {
    wrong_type(span, "an angle in degrees", found).with_help(TURNS_HELP)
}

#[cold]
pub(crate) fn not_indexable(span: &Span, found: &Value) -> Diagnostic {
    let message = format!(
        "only a list has items to index, and {} is {}",
        clipped(&found.preview(), LABEL),
        found.type_name()
    );
    Diagnostic::error(Code::WrongType, span.clone(), message)
}

#[cold]
pub(crate) fn operands(span: &Span, left: &Value, operator: Operator, right: &Value) -> Diagnostic {
    let help = match (operator, left, right) {
        (Operator::Add, Value::List(_), _) | (Operator::Add, _, Value::List(_)) => {
            "to add one item, put it in brackets: `$list + [item]`"
        }
        (Operator::Add, Value::Text(_), _) | (Operator::Add, _, Value::Text(_)) => {
            "to put a value into text, write `\"… {value}\"`"
        }
        _ => "arithmetic is for integers",
    };
    let message = format!(
        "`{}` cannot combine {} and {}",
        operator.symbol(),
        left.type_name(),
        right.type_name()
    );
    Diagnostic::error(Code::WrongType, span.clone(), message).with_help(help)
}

#[cold]
pub(crate) fn incomparable(
    comparator: Comparator,
    sides: &[Expr; 2],
    [left, right]: [&Value; 2],
) -> Diagnostic {
    let message = format!(
        "`{}` cannot compare {} with {}",
        comparator.symbol(),
        left.type_name(),
        right.type_name()
    );
    let help = if left.has_type_of(right) {
        "only integers have an order"
    } else {
        "nothing converts by itself; both sides must have one type"
    };
    with_sides(Code::WrongType, message, sides, [left, right]).with_help(help)
}

pub(crate) fn comparison_failed(
    comparator: Comparator,
    sides: &[Expr; 2],
    [left, right]: &[Value; 2],
) -> Diagnostic {
    let message = format!(
        "expectation failed: {} {} {} is false",
        left.preview(),
        comparator.symbol(),
        right.preview()
    );
    with_sides(Code::ExpectFailed, message, sides, [left, right])
}

fn with_sides(
    code: Code,
    message: String,
    sides: &[Expr; 2],
    [left, right]: [&Value; 2],
) -> Diagnostic {
    Diagnostic::error(code, sides[0].span.clone(), message)
        .with_label(label(left))
        .with_related(sides[1].span.clone(), label(right))
}

pub(crate) fn expectation_failed(span: &Span) -> Diagnostic {
    Diagnostic::error(
        Code::ExpectFailed,
        span.clone(),
        format!("expectation failed: {} is false", quoted(span.text())),
    )
}

#[cold]
pub(crate) fn arithmetic(
    span: &Span,
    divisor: &Span,
    left: i64,
    operator: Operator,
    right: i64,
) -> Diagnostic {
    if right != 0 {
        return overflow(span, &format!("{left} {} {right}", operator.symbol()));
    }
    Diagnostic::error(
        Code::DivisionByZero,
        divisor.clone(),
        format!("division by zero: {left} {} 0", operator.symbol()),
    )
    .with_label("this is 0")
    .with_help("test the divisor with `IF` first")
}

#[cold]
pub(crate) fn overflow(span: &Span, sum: &str) -> Diagnostic {
    Diagnostic::error(Code::Overflow, span.clone(), format!("{sum} overflows a 64-bit integer"))
        .with_help(format!("integers run from {} to {}", i64::MIN, i64::MAX))
}

#[cold]
pub(crate) fn out_of_range(span: &Span, index: i64, length: usize) -> Diagnostic {
    let help = match length.checked_sub(1) {
        Some(last) => format!("its indices run from 0 to {last}"),
        None => "test the list with `len(…) > 0` first".to_owned(),
    };
    let message = format!("index {index} is outside a list of {}", counted(length, "item"));
    Diagnostic::error(Code::IndexOutOfRange, span.clone(), message).with_help(help)
}

pub(crate) fn negative_repeat(span: &Span, times: i64) -> Diagnostic {
    invalid(span, &format!("cannot repeat {times} times"), "`max(0, …)` makes a negative count 0")
}

pub(crate) fn zero_step(span: &Span) -> Diagnostic {
    invalid(span, "a loop's step cannot be 0", "a positive step counts up, and a negative one down")
}

pub(crate) fn empty_range(call: &Call, low: i64, high: i64) -> Diagnostic {
    invalid(
        &call.span,
        &format!("no number lies from {low} up to {high}"),
        "give the lower end first",
    )
}

pub(crate) fn nothing_to_choose(span: &Span) -> Diagnostic {
    invalid(span, "cannot choose from an empty list", "test the list with `len(…) > 0` first")
}

fn invalid(span: &Span, message: &str, help: &str) -> Diagnostic {
    Diagnostic::error(Code::InvalidValue, span.clone(), message).with_help(help)
}

pub(crate) fn nothing_played(call: &Call, game: &str) -> Diagnostic {
    let message = format!("`{}` reads a {game}, and none has been opened", call.name);
    Diagnostic::error(Code::NoOpenCase, call.span.clone(), message)
        .with_help(format!("open one first, with `{}`", game.to_uppercase()))
}

pub(crate) fn destroyed_tank(call: &Call, name: &str) -> Diagnostic {
    let message = format!("`{}` cannot read {}, which is destroyed", call.name, quoted(name));
    Diagnostic::error(Code::DestroyedTank, call.span.clone(), message)
        .with_help("test the tank with `alive(…)` first")
}

#[cold]
pub(crate) fn no_value(call: &Call) -> Diagnostic {
    let message = format!("`{}` returned no value, but one is needed here", call.name);
    Diagnostic::error(Code::NoValue, call.span.clone(), message)
        .with_help("end every path through the function with `RETURN value`")
}
