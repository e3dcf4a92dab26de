//! Statements and calls that cannot do their work where they are.

use super::invalid;
use super::items::pattern_mismatch;
use super::values::{negative_repeat, not_an_integer, with_sides, wrong_type};
use crate::analysis::builtins::Builtin;
use crate::diagnostic::{Code, Diagnostic, Span, clipped, quoted};
use crate::interpreter::bytecode::{Requirement, Site};
use crate::interpreter::value::Value;
use crate::language::tr;
use crate::syntax::{Comparator, Game};

/// The most characters of the text of an `EXPECT`.
const LONGEST_TEXT: usize = 1000;

/// The site's parts are the sides of the comparison, if the condition is one.
pub(crate) fn expectation_failed(
    site: &Site,
    comparison: Option<(Comparator, [&Value; 2])>,
    text: Option<&Value>,
) -> Diagnostic {
    let reason = match (text, comparison) {
        (Some(text), _) => text
            .as_text()
            .map_or_else(|| text.preview(), |whole| clipped(&whole, LONGEST_TEXT).into_owned()),
        (_, Some((comparator, [left, right]))) => {
            tr!(
                "{left} {comparison} {right} is false",
                left = left.preview(),
                comparison = comparator.symbol(),
                right = right.preview()
            )
        }
        _ => tr!("{condition} is false", condition = site.span.quoted()),
    };
    let message = tr!("expectation failed: {reason}", reason);
    let error = match comparison {
        Some((_, sides)) => with_sides(Code::ExpectFailed, message, site, sides),
        None => Diagnostic::error(Code::ExpectFailed, site.span.clone(), message),
    };
    error.with_gist(&reason)
}

/// Explains why a value does not meet the requirement.
#[cold]
pub(crate) fn unmet(site: &Site, requirement: Requirement, found: &Value) -> Diagnostic {
    let span = &site.span;
    match (requirement, found) {
        (Requirement::RepeatCount, &Value::Integer(times)) => negative_repeat(span, times),
        (Requirement::LoopStep, Value::Integer(_)) => invalid(
            span,
            tr!("a loop's step cannot be 0"),
            tr!("a positive step counts up, and a negative one down"),
        ),
        (Requirement::Integer | Requirement::RepeatCount | Requirement::LoopStep, _) => {
            not_an_integer(span, found)
        }
        (Requirement::List, _) => wrong_type(span, tr!("a list"), found),
        (Requirement::Length(length), _) => pattern_mismatch(site, length, found),
    }
}

pub(crate) fn nothing_played(builtin: Builtin, span: &Span, game: Game) -> Diagnostic {
    let message = tr!(
        "`{function}` needs a {game}, but none has been opened",
        function = builtin.name(),
        game = game.noun()
    );
    Diagnostic::error(Code::NoOpenCase, span.clone(), message)
        .with_help(tr!("open one first, with `{keyword}`", keyword = game.name().to_uppercase()))
}

pub(crate) fn no_message(span: &Span) -> Diagnostic {
    Diagnostic::error(
        Code::NoOpenCase,
        span.clone(),
        tr!("`message` gives the latest message, but there has been none"),
    )
    .with_help(tr!("put one above, between `START` and `END`"))
}

pub(crate) fn destroyed_tank(builtin: Builtin, span: &Span, name: &str) -> Diagnostic {
    let message = tr!(
        "`{function}` cannot read {tank}, which is destroyed",
        function = builtin.name(),
        tank = quoted(name)
    );
    Diagnostic::error(Code::DestroyedTank, span.clone(), message)
        .with_help(tr!("test the tank with `alive(…)` first"))
}

#[cold]
pub(crate) fn no_value(function: &str, call: &Span) -> Diagnostic {
    let message = tr!("`{function}` returned no value, but one is needed here", function);
    Diagnostic::error(Code::NoValue, call.clone(), message)
        .with_help(tr!("end every path through the function with `RETURN value`"))
}
