//! Mistakes with variables, functions and where a statement stands.

use std::ops::RangeInclusive;

use crate::diagnostic::{Code, Diagnostic, Locate, Span, counted, did_you_mean, quoted};
use crate::interpreter::script::builtins::{BUILTINS, Builtin};
use crate::interpreter::script::environment::Environment;
use crate::syntax::{Call, Function, Variable};

pub(crate) fn unknown_variable<'a>(
    name: &str,
    span: &Span,
    known: impl Iterator<Item = &'a str>,
) -> Diagnostic {
    let help = match did_you_mean(name, known) {
        Some(suggestion) => suggestion.replacen('`', "`$", 1),
        None => format!("declare it above, in this block or one around it: `LET ${name} = …`"),
    };
    Diagnostic::error(
        Code::UnknownVariable,
        span.clone(),
        format!("no variable is named `${name}`"),
    )
    .with_help(help)
}

pub(crate) fn bare_word(word: &str, span: &Span) -> Diagnostic {
    let message = format!("`{word}` is the text \"{word}\", not the variable `${word}`");
    Diagnostic::warning(Code::BareWord, span.clone(), message)
        .with_help(format!("write `${word}` for the variable, or `\"{word}\"` for the text"))
}

/// Points to a forgotten `$` on the error's line or in a call that led there, where that may be the cause.
#[cold]
pub(crate) fn hint_at_dollar(error: Diagnostic, word: &Span) -> Diagnostic {
    use Code::{ExpectFailed, MixedPlayers, UnknownMove, UnknownTank, WrongType};
    let may_be_cause =
        matches!(error.kind(), WrongType | UnknownTank | UnknownMove | MixedPlayers | ExpectFailed);
    if may_be_cause && error.concerns(word) {
        error.with_help(format!(
            "`{0}` is a bare word, which is text; did you mean the variable `${0}`?",
            word.text()
        ))
    } else {
        error
    }
}

#[cold]
pub(crate) fn unknown_function(call: &Call, environment: &Environment) -> Diagnostic {
    let defined = environment.functions().map(|function| &*function.name);
    let help = did_you_mean(
        &call.name,
        defined.chain(BUILTINS.iter().map(|it| -> &str { Builtin::name(it) })),
    )
    .unwrap_or_else(|| "its `DEF` or `INCLUDE` must run before this call does".to_owned());
    let length = call.span.text().find(['(', '（']).unwrap_or(0);
    let name =
        call.span.line.span((call.span.extent.start..call.span.extent.start + length).into());
    Diagnostic::error(Code::UnknownFunction, name, format!("no function is named `{}`", call.name))
        .with_help(help)
}

pub(crate) fn wrong_argument_count(
    call: &Call,
    arity: &RangeInclusive<usize>,
    usage: &str,
) -> Diagnostic {
    let takes = match (*arity.start(), counted(arity.end(), "argument")) {
        (least, most) if least == *arity.end() => most,
        (least, most) => format!("{least} or {most}"),
    };
    let message = format!("`{}` takes {takes}, but is given {}", call.name, call.arguments.len());
    Diagnostic::error(Code::WrongArgumentCount, call.span.clone(), message)
        .with_help(format!("call it as {}", quoted(usage)))
}

#[cold]
pub(crate) fn wrong_arguments_for(call: &Call, function: &Function) -> Diagnostic {
    let count = function.parameters.len();
    wrong_argument_count(call, &(count..=count), &function.signature())
        .with_related(function.span.clone(), "defined here")
}

#[cold]
pub(crate) fn no_value(call: &Call) -> Diagnostic {
    let message = format!("`{}` returned no value, but one is needed here", call.name);
    Diagnostic::error(Code::NoValue, call.span.clone(), message)
        .with_help("end every path through the function with `RETURN value`")
}

#[cold]
pub(crate) fn within_call(error: Diagnostic, call: &Call) -> Diagnostic {
    error.with_related(call.span.clone(), format!("in this call of `{}`", call.name))
}

pub(crate) fn reserved_name(function: &Function, owner: &str) -> Diagnostic {
    Diagnostic::error(
        Code::NameTaken,
        function.span.clone(),
        format!("`{}` is {owner}", function.name),
    )
    .with_help("give the function another name")
}

pub(crate) fn defined_elsewhere(function: &Function, earlier: &Function) -> Diagnostic {
    reserved_name(function, "already a function of another file")
        .with_related(earlier.span.clone(), "defined here")
}

pub(crate) fn repeated_parameter(parameter: &Variable) -> Diagnostic {
    let message = format!("two parameters are named `${}`", parameter.name);
    Diagnostic::error(Code::NameTaken, parameter.span.clone(), message)
        .with_help("give each its own name")
}

pub(crate) fn outside(span: &Span, keyword: &str, home: &str) -> Diagnostic {
    Diagnostic::error(
        Code::MisplacedStatement,
        span.clone(),
        format!("`{keyword}` can stand only inside {home}"),
    )
    .with_help(format!("remove it, or move it into the block of {home}"))
}

pub(crate) fn nested(span: &Span, what: &str) -> Diagnostic {
    let help = match what {
        "a message" => "inside a block, use `PRINT decode(\"…\")`",
        "a header" | "a terminator" => {
            "inside a block, open a case with `BATTLE` or `TOURNAMENT` and close it with `END`"
        }
        _ => "move it outside all braces",
    };
    Diagnostic::error(
        Code::MisplacedStatement,
        span.clone(),
        format!("{what} can stand only at the top level"),
    )
    .with_help(help)
}
