//! Values that an operator or a function cannot take.

use super::{brief, invalid, label};
use crate::analysis::builtins::Builtin;
use crate::diagnostic::{Code, Diagnostic, Span, counted};
use crate::interpreter::bytecode::Site;
use crate::interpreter::value::Value;
use crate::syntax::{Comparator, Operator, TURNS_HELP};

pub(crate) const COLLECTION: &str = "a list, a map or text";
const HAVE_ORDER: &str = "integers, texts and lists have an order, each among themselves";

#[cold]
pub(crate) fn wrong_type(span: &Span, wanted: &str, found: &Value) -> Diagnostic {
    let message = format!("{wanted} is needed here, but this is {}", found.type_name());
    Diagnostic::error(Code::WrongType, span.clone(), message).with_label(label(found))
}

#[cold]
pub(crate) fn not_an_integer(span: &Span, found: &Value) -> Diagnostic {
    let error = wrong_type(span, "an integer", found);
    match found.as_text() {
        Some(text) if text.trim().parse::<i64>().is_ok() => {
            error.with_help("`int(…)` turns digits into an integer")
        }
        Some(_) => error.with_help("a word is text; write a number, or a variable with its `$`"),
        None => error,
    }
}

#[cold]
pub(crate) fn not_text(span: &Span, found: &Value) -> Diagnostic {
    wrong_type(span, "text", found).with_help("`\"{value}\"` turns any value into text")
}

#[cold]
pub(crate) fn not_a_condition(span: &Span, found: &Value) -> Diagnostic {
    let example = if found.length().is_some() { "len(…) > 0" } else { "… != 0" };
    wrong_type(span, "`TRUE` or `FALSE`", found)
        .with_help(format!("compare it with something, as in `{example}`"))
}

pub(crate) fn not_an_angle(span: &Span, found: &Value) -> Diagnostic {
    wrong_type(span, "an angle in degrees", found).with_help(TURNS_HELP)
}

pub(crate) fn not_a_function(span: &Span, found: &Value) -> Diagnostic {
    wrong_type(span, "a function's name", found).with_help("write the name as a word, without `()`")
}

/// The site's part, if it has one, is the right operand.
#[cold]
pub(crate) fn operands(site: &Site, left: &Value, operator: Operator, right: &Value) -> Diagnostic {
    match (left, operator, right) {
        (Value::Integer(_), Operator::Divide | Operator::Remainder, Value::Integer(0)) => {
            let message = format!("division by zero: {left} {} 0", operator.symbol());
            Diagnostic::error(Code::DivisionByZero, site.part(0), message)
                .with_label("this is 0")
                .with_help("test the divisor with `IF` first")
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
        (Operator::Add, Value::Map(_), _) => "to add a key, assign to it: `$map[key] = value`",
        (Operator::Add, Value::List(_), _) if span.text().contains("+=") => {
            "to add one item, put it in brackets: `+= [item]`"
        }
        (Operator::Add, ..) if either(|side| matches!(side, Value::List(_))) => {
            "to add one item, put it in brackets: `$list + [item]`"
        }
        (Operator::Add, ..) if either(|side| side.as_text().is_some()) => {
            "to put a value into text, write `\"… {value}\"`"
        }
        (
            Operator::Multiply,
            Value::Integer(_),
            Value::Short(_) | Value::Long(_) | Value::List(_),
        ) => "to repeat a list or a text, put it first: `[0] * 3`",
        (Operator::Subtract, Value::List(_) | Value::Map(_), _) => "`remove(…)` takes an item away",
        (..) if either(|side| side.as_text().is_some_and(|text| text.length() == 1)) => {
            "arithmetic is for integers; `ord(…)` gives a character's number"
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

/// `types` are those of the sides, or of two of their items.
#[cold]
pub(crate) fn incomparable(
    comparator: Comparator,
    site: &Site,
    sides: [&Value; 2],
    [left, right]: [&str; 2],
) -> Diagnostic {
    let message = format!("`{}` cannot compare {left} with {right}", comparator.symbol());
    let help = if sides[0].has_type_of(sides[1]) {
        HAVE_ORDER
    } else {
        "nothing converts by itself; both sides must have one type"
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
    let message = format!("there is no order between {one} and {other}");
    Diagnostic::error(Code::WrongType, span.clone(), message)
        .with_help(format!("{HAVE_ORDER}; `sort(list, f)` orders by what a function gives"))
}

#[cold]
pub(crate) fn cannot_sum(span: &Span, index: usize, item: &Value) -> Diagnostic {
    let message = format!("`sum` adds integers, but item {index} is {}", item.type_name());
    let error = Diagnostic::error(Code::WrongType, span.clone(), message)
        .with_label(format!("it holds {}", brief(item)));
    if item.as_text().is_some() {
        error.with_help("`join(list)` joins texts, and `int(text)` reads a number")
    } else {
        error
    }
}

#[cold]
pub(crate) fn overflow(span: &Span, sum: &str) -> Diagnostic {
    Diagnostic::error(Code::Overflow, span.clone(), format!("{sum} overflows a 64-bit integer"))
        .with_help(format!("integers run from {} to {}", i64::MIN, i64::MAX))
}

pub(crate) fn negative_repeat(span: &Span, times: i64) -> Diagnostic {
    invalid(span, &format!("cannot repeat {times} times"), "`max(0, …)` makes a negative count 0")
}

pub(crate) fn empty_range(span: &Span, low: i64, high: i64) -> Diagnostic {
    invalid(span, &format!("no number lies from {low} up to {high}"), "give the lower end first")
}

pub(crate) fn empty_list(builtin: Builtin, span: &Span) -> Diagnostic {
    let message = format!("`{}` needs an item, and this list is empty", builtin.name());
    invalid(span, &message, "test the list with `len(…) > 0` first")
}

pub(crate) fn not_one_character(span: &Span, length: usize) -> Diagnostic {
    let message =
        format!("`ord` takes one character, but this text has {}", counted(length, "character"));
    invalid(span, &message, "`$text[0]` is the first character, and `FOR $c IN $text` gives each")
}

pub(crate) fn no_such_character(span: &Span, code: i64) -> Diagnostic {
    invalid(
        span,
        &format!("no character has the number {code}"),
        "`ord(A)` is 65, and `ord(a)` is 97",
    )
}

pub(crate) fn not_a_numeral(span: &Span, text: &Value) -> Diagnostic {
    invalid(
        span,
        &format!("{} is not an integer", brief(text)),
        "`int` reads digits, with or without a sign",
    )
}
