//! Statements and calls that cannot do their work where they are.

use super::invalid;
use super::values::with_sides;
use crate::analysis::builtins::Builtin;
use crate::diagnostic::{Code, Diagnostic, Span, clipped, quoted};
use crate::interpreter::bytecode::Site;
use crate::interpreter::value::Value;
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
            format!("{} {} {} is false", left.preview(), comparator.symbol(), right.preview())
        }
        _ => format!("{} is false", site.span.quoted()),
    };
    let message = format!("expectation failed: {reason}");
    let error = match comparison {
        Some((_, sides)) => with_sides(Code::ExpectFailed, message, site, sides),
        None => Diagnostic::error(Code::ExpectFailed, site.span.clone(), message),
    };
    error.with_gist(&reason)
}

pub(crate) fn zero_step(span: &Span) -> Diagnostic {
    invalid(span, "a loop's step cannot be 0", "a positive step counts up, and a negative one down")
}

pub(crate) fn nothing_played(builtin: Builtin, span: &Span, game: Game) -> Diagnostic {
    let message = format!("`{}` reads a {}, and none has been opened", builtin.name(), game.noun());
    Diagnostic::error(Code::NoOpenCase, span.clone(), message)
        .with_help(format!("open one first, with `{}`", game.noun().to_uppercase()))
}

pub(crate) fn no_message(span: &Span) -> Diagnostic {
    Diagnostic::error(
        Code::NoOpenCase,
        span.clone(),
        "`message` reads the latest message, and there has been none",
    )
    .with_help("put one above, between `START` and `END`")
}

pub(crate) fn destroyed_tank(builtin: Builtin, span: &Span, name: &str) -> Diagnostic {
    let message = format!("`{}` cannot read {}, which is destroyed", builtin.name(), quoted(name));
    Diagnostic::error(Code::DestroyedTank, span.clone(), message)
        .with_help("test the tank with `alive(…)` first")
}

#[cold]
pub(crate) fn no_value(function: &str, call: &Span) -> Diagnostic {
    let message = format!("`{function}` returned no value, but one is needed here");
    Diagnostic::error(Code::NoValue, call.clone(), message)
        .with_help("end every path through the function with `RETURN value`")
}
