//! The wording of mistakes with names, and with where a statement stands.

use std::ops::RangeInclusive;

use super::bindings::Signature;
use super::bots;
use super::builtins::{Builtin, Expected};
use crate::diagnostic::{
    Code, Diagnostic, Edit, Fix, Safety, Span, counted, grouped, quoted, suggest, typos,
};
use crate::syntax::{Call, Function, Game, TURNS_HELP, Variable, keywords_like, turn_towards};

/// Functions of other languages, and what rbc has for them.
const FOREIGN_FUNCTIONS: [(&[&str], &str); 17] = [
    (&["range"], "a loop counts with `FOR $i IN first TO last`, which includes both ends"),
    (&["length", "size", "strlen"], "`len(…)` gives the length of a list, a map or a text"),
    (&["rand", "randint"], "`random(low, high)` gives a random integer"),
    (&["str", "string"], "`\"{value}\"` turns any value into text"),
    (&["append", "push"], "`$list += [item]` adds an item"),
    (&["pop", "del", "delete"], "`$list = remove($list, -1)` drops the last item"),
    (&["list", "array", "tuple"], "a list stands in square brackets, and `[0] * 3` repeats one"),
    (&["dict", "map"], "a map is `[key: value]`, or `[:]` if it is empty"),
    (&["contains", "has"], "`item IN list` tells whether it is there"),
    (
        &["substr", "substring", "slice", "mid"],
        "`$text[first TO last]` gives a part, with both ends",
    ),
    (&["enumerate", "zip"], "`FOR $i IN 0 TO len($list) - 1` goes through the indices"),
    (&["sqrt", "pow", "sin", "cos", "tan", "round"], "every number is an integer"),
    (&["sorted"], "`sort(list)` gives the items in rising order"),
    (&["move", "stop", "shoot", "turn", "fire"], "an order is `tank action`, as in `A SHOOT`"),
    (&["tank"], "a line `name x y facing` places a tank, as in `A 0 0 90`"),
    (&["exit", "quit"], "a script ends with its last line, and `:quit` leaves the prompt"),
    (&["input", "scanf"], "a script reads no input; write the value in its place"),
];

#[derive(Clone, Copy)]
pub(crate) enum Misplaced {
    OutsideLoop(&'static str),
    OutsideFunction,
    Nested(&'static str),
    NestedMessage,
    NestedTest,
    BoundaryInImagine,
    BotInImagine,
    NestedContestLine(&'static str),
}

impl Misplaced {
    pub(crate) fn at(self, span: &Span) -> Diagnostic {
        let nested = |what: &str| format!("{what} can stand only at the top level");
        let (message, help) = match self {
            Self::OutsideLoop(keyword) => (
                format!("`{keyword}` can stand only inside a loop"),
                "remove it, or move it into the block of a loop",
            ),
            Self::OutsideFunction => (
                "`RETURN` can stand only inside a function".to_owned(),
                "remove it, or move it into the block of a function",
            ),
            Self::Nested(keyword) => (nested(&quoted(keyword)), "move it outside all braces"),
            Self::NestedTest => (
                "a test cannot stand inside another, or inside `IMAGINE`".to_owned(),
                "move it after that block",
            ),
            Self::BoundaryInImagine => (
                "no case can open or close inside `IMAGINE`".to_owned(),
                "`winner()` tells how the imagined battle would end",
            ),
            Self::BotInImagine => (
                "no bot can take over a tank inside `IMAGINE`".to_owned(),
                "give the tank the orders that you expect of the bot",
            ),
            Self::NestedMessage => {
                (nested("a message"), "inside a block, use `PRINT decode(\"…\")`")
            }
            Self::NestedContestLine(what) => (
                nested(what),
                "inside a block, open a case with `BATTLE` or `TOURNAMENT` and close it with `END`",
            ),
        };
        Diagnostic::error(Code::MisplacedStatement, span.clone(), message).with_help(help)
    }
}

pub(super) fn unknown_variable(name: &str, span: &Span) -> Diagnostic {
    let help = format!("declare it above, in this block or one around it: `LET ${name} = …`");
    let message = format!("no variable is named `${name}`");
    let error = Diagnostic::error(Code::UnknownVariable, span.clone(), message);
    match name {
        bots::OWN_TANK => error.with_help(bots::HOW_TO_RUN),
        _ => error.with_help(help),
    }
}

/// Rewords the error for the `$answer` of a task.
pub(super) fn missing_answer(error: Diagnostic) -> Diagnostic {
    error.with_help("a task needs an answer: add `--set answer=mine.rbc`").with_flagless_help(
        "a task needs an answer: write a bot in another file, and choose it beside Run",
    )
}

pub(super) fn unknown_global(name: &str, span: &Span) -> Diagnostic {
    let error = unknown_variable(name, span);
    if name == bots::OWN_TANK {
        return error;
    }
    error
        .with_help(format!(
            "declare it above with `LET ${name} = …`, or give it with `--set {name}=…`"
        ))
        .with_flagless_help(format!("declare it above with `LET ${name} = …`"))
}

pub(super) fn out_of_scope(name: &str, span: &Span, declaration: &Span) -> Diagnostic {
    unknown_variable(name, span).with_related(declaration.clone(), "this one ends with its block")
}

pub(super) fn missing_let(variable: &Variable, start: Option<&Span>, is_clear: bool) -> Diagnostic {
    let Some(start) = start else { return unknown_variable(&variable.name, &variable.span) };
    let fix = Fix::new(Safety::safe_if(is_clear), Edit::insert_before(start, "LET "));
    let is_written = variable.span.text().strip_prefix('$') == Some(&variable.name);
    unknown_variable(&variable.name, &variable.span)
        .with_help("a variable's first assignment starts with `LET`")
        .with_fix(is_written.then_some(fix))
}

pub(super) fn unused_variable(
    name: &str,
    span: &Span,
    quoted_in: Option<&Span>,
    hides_outer: bool,
) -> Diagnostic {
    let message = format!("`${name}` is never read");
    let warning = Diagnostic::warning(Code::UnusedVariable, span.clone(), message);
    match quoted_in {
        Some(text) => warning
            .with_related(text.clone(), "this is all plain text")
            .with_help(format!("in quoted text a value stands in braces: `{{${name}}}`")),
        None if hides_outer => warning.with_help(format!(
            "`LET` declares a new `${name}` for this block; without it the line changes the outer one"
        )),
        None => warning.with_help(format!(
            "remove it, or name it `$_{name}` if only the effects of its value count"
        )),
    }
}

pub(super) fn unused_change(name: &str, span: &Span) -> Diagnostic {
    let message = format!("the new value of `${name}` is never read");
    Diagnostic::warning(Code::UnusedVariable, span.clone(), message).with_help(
        "the variable is a copy that ends with its block; `RETURN` the value or store it, if it is needed",
    )
}

pub(super) fn unused_result(function: &str, call: &Span) -> Diagnostic {
    let message = format!("the result of `{function}` is not used");
    Diagnostic::warning(Code::UnusedResult, call.clone(), message).with_help(format!(
        "`{function}` changes nothing; assign its result to a variable, or `PRINT` it"
    ))
}

/// `TANK A at 0, 0`, which parses with `at` for its x.
pub(super) fn tank_at(at: &Span, x: &Span, y: &Span) -> Diagnostic {
    let place = format!("{} {} 0", x.text(), y.text());
    text_for_value(at.text(), at, Expected::Integer)
        .with_help("the form is `TANK name x y facing`")
        .suggesting(Fix::replace(Safety::Unsafe, at.through(y), place))
}

pub(super) fn unreachable(span: &Span, jump: &Span) -> Diagnostic {
    Diagnostic::warning(Code::UnreachableStatement, span.clone(), "this statement can never run")
        .with_related(jump.clone(), "running never gets past this")
        .with_help("remove it, or move it up")
}

/// A script may work with the word as a string. So the fix is safe only if the declaration lacks
/// its `$` too, in which case the script does not run as it is.
pub(super) fn bare_word(word: &str, span: &Span, safety: Safety) -> Diagnostic {
    let message = format!("`{word}` is the text \"{word}\", not the variable `${word}`");
    let warning = Diagnostic::warning(Code::BareWord, span.clone(), message);
    if let Some(opener) = shell_opener(span) {
        // The `$` may be meant to be printed.
        return warning
            .with_help(format!("the `$` of a variable stands inside the braces: `{{${word}}}`"))
            .with_fix(Fix::replace(Safety::Unsafe, opener, "{$"));
    }
    warning
        .with_help(format!("write `${word}` for the variable, or `\"{word}\"` for the text"))
        .with_fix(add_dollar(word, span, safety))
}

/// The `${` of `"${name}"`.
fn shell_opener(word: &Span) -> Option<Span> {
    let before = word.whole_line().part(0..word.extent.start);
    before.text().strip_suffix("${").map(|rest| before.part(rest.len()..word.extent.start))
}

/// A word that names a variable, where no text will do.
pub(super) fn forgotten_dollar(word: &str, span: &Span, expected: Expected) -> Diagnostic {
    with_dollar_help(text_for_value(word, span, expected), span)
}

/// Points to a forgotten `$` on the error's line or in a call that led there, where that may be the cause.
#[cold]
pub(crate) fn hint_at_dollar(error: Diagnostic, bare_words: &[Span]) -> Diagnostic {
    use Code::{ExpectFailed, MixedPlayers, UnknownMove, UnknownTank, WrongType};
    let may_be_cause =
        matches!(error.kind(), WrongType | UnknownTank | UnknownMove | MixedPlayers | ExpectFailed);
    match bare_words.iter().find(|word| may_be_cause && error.concerns(word)) {
        Some(word) => with_dollar_help(error, word),
        None => error,
    }
}

/// The fix is safe only if the word itself was refused, and not a value computed from it.
fn with_dollar_help(error: Diagnostic, word: &Span) -> Diagnostic {
    let (text, safety) = (word.text(), Safety::safe_if(error.span().is_same_as(word)));
    error
        .with_help(format!(
            "`{text}` is a bare word, which is text; did you mean the variable `${text}`?"
        ))
        .with_fix(add_dollar(text, word, safety))
}

fn add_dollar(word: &str, span: &Span, safety: Safety) -> Option<Fix> {
    (span.text() == word && shell_opener(span).is_none())
        .then(|| Fix::new(safety, Edit::insert_before(span, "$")))
}

/// A word or a quoted text where an integer, an angle or a truth value is needed.
pub(super) fn text_for_value(text: &str, span: &Span, expected: Expected) -> Diagnostic {
    let error = |wanted: &str| {
        Diagnostic::error(
            Code::WrongType,
            span.clone(),
            format!("{wanted} is needed here, but this is text"),
        )
    };
    let number = text.parse::<i64>().ok().filter(|_| span.text().starts_with('"'));
    let write = |value: String| Fix::replace(Safety::Safe, span.clone(), value);
    match (expected, turn_towards(text).filter(|_| span.text() == text), number) {
        (Expected::Truth, ..) => match suggest(text, [("TRUE", ()), ("FALSE", ())]) {
            Some(meant) if span.text() == text => {
                error("`TRUE` or `FALSE`").respelling(text, &meant)
            }
            _ => error("`TRUE` or `FALSE`")
                .with_help("a word is text, and a variable starts with `$`"),
        },
        (Expected::Angle, Some(angle), _) => error("an angle in degrees")
            .with_help(TURNS_HELP)
            .suggesting_in_part(write(angle.to_string())),
        (Expected::Angle, ..) => error("an angle in degrees").with_help(TURNS_HELP),
        (_, _, Some(number)) => error("an integer").suggesting(write(number.to_string())),
        _ => error("an integer")
            .with_help("a word is text; write a number, or a variable with its `$`"),
    }
}

/// Also gives the function that it suggests.
pub(crate) fn unknown_function<'a>(
    name: &str,
    span: &Span,
    arguments: usize,
    defined: impl Iterator<Item = (&'a str, &'a Signature)>,
) -> (Diagnostic, Option<String>) {
    let defined = defined.map(|(name, signature)| {
        (name, (signature.usage.as_str(), signature.parameters.len() == arguments))
    });
    let builtins = Builtin::ALL
        .iter()
        .map(|builtin| (builtin.name(), (builtin.usage(), builtin.arity().contains(&arguments))));
    let (fitting, others): (Vec<_>, Vec<_>) =
        defined.chain(builtins).partition(|(_, (_, fits))| *fits);
    // `sqrt` is no misspelt `sort`.
    let is_foreign = FOREIGN_FUNCTIONS.iter().any(|(names, _)| names.contains(&name));
    let meant = (suggest(name, fitting).or_else(|| suggest(name, others)))
        .filter(|meant| !is_foreign || Builtin::named(meant.text).is_none());
    let error = Diagnostic::error(
        Code::UnknownFunction,
        span.clone(),
        format!("no function is named `{name}`"),
    );
    let is_like = |known: &&str| {
        known.len().abs_diff(name.len()) <= 1 && typos(name, known) <= usize::from(known.len() > 5)
    };
    let foreign = FOREIGN_FUNCTIONS.iter().find(|(names, _)| names.iter().any(is_like));
    let starts_line = span.line.text[..span.extent.start].trim_end().is_empty();
    let keyword = keywords_like(name)
        .into_iter()
        .find(|keyword| matches!(keyword.0, "PRINT" | "EXPECT" | "WAIT"));
    let error = match (&meant, foreign, keyword) {
        (Some(meant), ..) if meant.item.1 => error.respelling(name, meant),
        (_, Some((_, help)), _) => error.with_help(help),
        (Some(meant), ..) => error.with_help(format!("there is {}", quoted(meant.item.0))),
        (.., Some((keyword, _))) if starts_line => {
            error.with_help(format!("the statement is `{keyword} value`"))
        }
        _ => error.with_help("its `DEF` or `INCLUDE` must run before this call does"),
    };
    (error, meant.map(|meant| meant.text.to_owned()))
}

pub(crate) fn wrong_argument_count(
    name: &str,
    call: &Span,
    given: usize,
    function: &Signature,
) -> Diagnostic {
    let count = function.parameters.len();
    argument_count(name, call, given, &(count..=count), &function.usage)
        .with_related(function.span.clone(), "defined here")
}

pub(crate) fn wrong_builtin_argument_count(
    builtin: Builtin,
    call: &Span,
    given: usize,
) -> Diagnostic {
    argument_count(builtin.name(), call, given, &builtin.arity(), builtin.usage())
}

fn argument_count(
    name: &str,
    call: &Span,
    given: usize,
    arity: &RangeInclusive<usize>,
    usage: &str,
) -> Diagnostic {
    let takes = match (*arity.start(), counted(arity.end(), "argument")) {
        (least, most) if least == *arity.end() => most,
        (least, most) => format!("{least} or {most}"),
    };
    Diagnostic::error(
        Code::WrongArgumentCount,
        call.clone(),
        format!("`{name}` takes {takes}, but is given {given}"),
    )
    .with_help(format!("call it as {}", quoted(usage)))
}

/// The error for an unknown function, if a variable has its name.
pub(super) fn called_without_dollar(error: Diagnostic, name: &str) -> Diagnostic {
    if error.fix().is_some() {
        return error;
    }
    error.with_help(format!("`${name}(…)` calls the function whose name the variable holds, and `${name}[…]` gives an item"))
}

/// `sort($list, f())`.
pub(super) fn called_too_early(error: Diagnostic, call: &Call) -> Diagnostic {
    error.with_help("name the function without calling it").suggesting(Fix::replace(
        Safety::Safe,
        call.span.clone(),
        &*call.name,
    ))
}

/// The interpreter finds the same where only running shows the case.
pub(crate) fn test_in_case(span: &Span, game: Game) -> Diagnostic {
    let message = format!("a test cannot begin while a {} is open", game.noun());
    Diagnostic::error(Code::CaseAlreadyOpen, span.clone(), message).with_help(format!(
        "close the {} with `END` first, or open it inside the test",
        game.noun()
    ))
}

pub(super) fn name_taken(function: &Function, owner: &str) -> Diagnostic {
    Diagnostic::error(
        Code::NameTaken,
        function.span.clone(),
        format!("`{}` is {owner}", function.name),
    )
    .with_help("give the function another name")
}

pub(super) fn defined_elsewhere(function: &Function, earlier: &Span) -> Diagnostic {
    name_taken(function, "already a function of another file")
        .with_related(earlier.clone(), "defined here")
}

pub(super) fn repeated_variable(parameter: &Variable) -> Diagnostic {
    let message = format!("two of these variables are named `${}`", parameter.name);
    Diagnostic::error(Code::NameTaken, parameter.span.clone(), message)
        .with_help("give each its own name")
}

pub(super) fn too_many_names(span: &Span, limit: usize) -> Diagnostic {
    let message = format!(
        "the script passes the limit of {} top-level variables and functions",
        grouped(limit)
    );
    Diagnostic::error(Code::NameLimit, span.clone(), message).with_help("keep the values in a list")
}

// Revisions of an unknown name's diagnostic, once the whole script has been seen.

pub(super) fn declared_too_late(error: Diagnostic, declaration: &Span) -> Diagnostic {
    error
        .with_related(declaration.clone(), "it is declared only here")
        .with_help("move the declaration above its first use")
        .with_fix(None)
}

pub(super) fn may_lack_let(error: Diagnostic, meant: &str) -> Diagnostic {
    error.with_help(format!(
        "did you mean `${meant}`? A new variable's first assignment starts with `LET`"
    ))
}

/// The interpreter, which knows other tanks than the text shows, may have suggested another name.
pub(super) fn surely_meant(error: Diagnostic, meant: &str, safety: Safety) -> Diagnostic {
    let agrees = error.fix().is_some_and(|fix| fix.edits.iter().all(|edit| edit.text == meant));
    if agrees { error.with_safety(safety) } else { error }
}
