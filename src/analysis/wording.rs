//! The wording of mistakes with names, and with where a statement stands.

use std::ops::RangeInclusive;

use super::bindings::Signature;
use super::bots;
use super::builtins::{Builtin, Expected};
use crate::diagnostic::{
    Circumstance, Code, Diagnostic, Edit, Fix, Safety, Span, grouped, quoted, suggest, typos,
};
use crate::language::{Prose, msg, tr, trn};
use crate::syntax::{
    Call, Expr, ExprKind, Function, Game, TURNS_HELP, Variable, keywords_like, turn_towards,
};

/// Functions of other languages, and what rbc has for them.
const FOREIGN_FUNCTIONS: [(&[&str], Prose); 20] = [
    (&["range"], msg!("a loop counts with `FOR $i IN first TO last`, which includes both ends")),
    (&["length", "size", "strlen"], msg!("`len(…)` gives the length of a list, a map or a string")),
    (&["rand", "randint"], msg!("`random(low, high)` gives a random integer")),
    (&["str", "string"], msg!("`\"{value}\"` converts any value to a string")),
    (&["append", "push"], msg!("`$list += [item]` adds an item")),
    (&["pop", "del", "delete"], msg!("`$list = remove($list, -1)` removes the last item")),
    (
        &["list", "array", "tuple"],
        msg!("a list is written in square brackets, and `[0] * 3` repeats one"),
    ),
    (&["dict", "map"], msg!("a map is `[key: value]`, or `[:]` if it is empty")),
    (&["contains", "has"], msg!("`item IN list` tells whether the list contains the item")),
    (
        &["substr", "substring", "slice", "mid"],
        msg!("`$text[first TO last]` gives a substring, including both ends"),
    ),
    (&["enumerate", "zip"], msg!("`FOR $i IN 0 TO len($list) - 1` goes through the indices")),
    (
        &["sqrt", "pow", "sin", "cos", "tan"],
        msg!("rbc has only integers, and no floating-point functions"),
    ),
    (&["sorted"], msg!("`sort(list)` gives the items in ascending order")),
    (
        &["move", "stop", "shoot", "turn", "fire"],
        msg!("an order is `tank action`, as in `A SHOOT`"),
    ),
    (&["tank"], msg!("a line `name x y facing` places a tank, as in `A 0 0 90`")),
    (&["exit", "quit"], msg!("a script ends with its last line, and `:quit` leaves the prompt")),
    (
        &["input", "scanf", "open", "fopen"],
        msg!("a script cannot ask for input, but `read(path)` gives the text of a file"),
    ),
    (&["strip"], msg!("`trim(text)` removes the spaces at both ends")),
    (
        &["ljust", "rjust", "setw"],
        msg!("`pad_left(value, width)` and `pad_right(value, width)` line up a table"),
    ),
    (
        &["round", "float"],
        msg!("`decimal(a, b, places)` gives a / b with decimal places, as a string"),
    ),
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
    NestedHeader,
    NestedTerminator,
}

impl Misplaced {
    pub(crate) fn at(self, span: &Span) -> Diagnostic {
        let open_form = tr!(
            "inside a block, open a case with `BATTLE` or `TOURNAMENT` and close it with `END`"
        );
        let (message, help) = match self {
            Self::OutsideLoop(keyword) => (
                tr!("`{keyword}` can only be used inside a loop", keyword),
                tr!("remove it, or move it into the block of a loop"),
            ),
            Self::OutsideFunction => (
                tr!("`RETURN` can only be used inside a function").to_owned(),
                tr!("remove it, or move it into the block of a function"),
            ),
            Self::Nested(keyword) => (
                tr!("`{keyword}` cannot be used inside a block", keyword),
                tr!("move it outside all braces"),
            ),
            Self::NestedTest => (
                tr!("a test cannot be inside another test, or inside `IMAGINE`").to_owned(),
                tr!("move it after that block"),
            ),
            Self::BoundaryInImagine => (
                tr!("no case can open or close inside `IMAGINE`").to_owned(),
                tr!("`winner()` tells how the imagined battle would end"),
            ),
            Self::BotInImagine => (
                tr!("no bot can take over a tank inside `IMAGINE`").to_owned(),
                tr!("give the tank the orders that you expect of the bot"),
            ),
            Self::NestedMessage => (
                tr!("a message cannot be inside a block").to_owned(),
                tr!("inside a block, use `PRINT decode(\"…\")`"),
            ),
            Self::NestedHeader => (tr!("a header cannot be inside a block").to_owned(), open_form),
            Self::NestedTerminator => {
                (tr!("a terminator cannot be inside a block").to_owned(), open_form)
            }
        };
        Diagnostic::error(Code::MisplacedStatement, span.clone(), message).with_help(help)
    }
}

pub(super) fn unknown_variable(name: &str, span: &Span) -> Diagnostic {
    let help = tr!("declare it above, in this block or one around it: `LET ${name} = …`", name);
    let message = tr!("no variable is named `${name}`", name);
    let error = Diagnostic::error(Code::UnknownVariable, span.clone(), message);
    match name {
        bots::OWN_TANK => {
            error.with_help(bots::HOW_TO_RUN).with_circumstance(Circumstance::BotRunAlone)
        }
        _ if bots::is_answer(name, span) => {
            missing_answer(error).with_circumstance(Circumstance::TaskWithoutAnswer)
        }
        _ => error.with_help(help),
    }
}

/// Rewords the error for the `$answer` of a task.
fn missing_answer(error: Diagnostic) -> Diagnostic {
    error.with_help(tr!("a task needs an answer: add `--set answer=mine.rbc`")).with_flagless_help(
        tr!("a task needs an answer: write a bot in another file, and choose it beside Run"),
    )
}

pub(super) fn unknown_global(name: &str, span: &Span) -> Diagnostic {
    let error = unknown_variable(name, span);
    if error.circumstance().is_some() {
        return error;
    }
    error
        .with_help(tr!(
            "declare it above with `LET ${name} = …`, or give it with `--set {name}=…`",
            name
        ))
        .with_flagless_help(tr!("declare it above with `LET ${name} = …`", name))
}

pub(super) fn out_of_scope(name: &str, span: &Span, declaration: &Span) -> Diagnostic {
    unknown_variable(name, span)
        .with_related(declaration.clone(), tr!("this variable exists only inside its block"))
}

pub(super) fn missing_let(variable: &Variable, start: Option<&Span>, is_clear: bool) -> Diagnostic {
    let Some(start) = start else { return unknown_variable(&variable.name, &variable.span) };
    let fix = Fix::new(Safety::safe_if(is_clear), Edit::insert_before(start, "LET "));
    let is_written = variable.span.text().strip_prefix('$') == Some(&variable.name);
    unknown_variable(&variable.name, &variable.span)
        .with_help(tr!("a variable's first assignment starts with `LET`"))
        .with_fix(is_written.then_some(fix))
}

pub(super) fn unused_variable(
    name: &str,
    span: &Span,
    quoted_in: Option<&Span>,
    hides_outer: bool,
) -> Diagnostic {
    let message = tr!("`${name}` is never read", name);
    let warning = Diagnostic::warning(Code::UnusedVariable, span.clone(), message);
    match quoted_in {
        Some(text) => warning
            .with_related(text.clone(), tr!("this is all plain text"))
            .with_help(tr!("in a string, put a variable in braces: `{{${name}}}`", name)),
        None if hides_outer => warning.with_help(tr!(
            "`LET` declares a new `${name}` for this block; remove `LET` to change the outer one",
            name
        )),
        None => warning
            .with_help(tr!("remove it, or name it `$_{name}` if you do not need the value", name)),
    }
}

pub(super) fn unused_change(name: &str, span: &Span) -> Diagnostic {
    let message = tr!("the new value of `${name}` is never read", name);
    Diagnostic::warning(Code::UnusedVariable, span.clone(), message).with_help(tr!(
        "the variable is a copy that exists only inside its block; `RETURN` the value or \
            store it elsewhere if you need it"
    ))
}

pub(super) fn unused_result(function: &str, call: &Span) -> Diagnostic {
    let message = tr!("the result of `{function}` is not used", function);
    Diagnostic::warning(Code::UnusedResult, call.clone(), message).with_help(tr!(
        "`{function}` changes nothing; assign its result to a variable, or `PRINT` it",
        function
    ))
}

/// `TANK A at 0, 0`, which parses with `at` for its x.
pub(super) fn tank_at(at: &Span, x: &Span, y: &Span) -> Diagnostic {
    let place = format!("{} {} 0", x.text(), y.text());
    text_for_value(at.text(), at, Expected::Integer)
        .with_help(tr!("the form is `TANK name x y facing`"))
        .suggesting(Fix::replace(Safety::Unsafe, at.through(y), place))
}

pub(super) fn unreachable(span: &Span, jump: &Span) -> Diagnostic {
    Diagnostic::warning(
        Code::UnreachableStatement,
        span.clone(),
        tr!("this statement can never run"),
    )
    .with_related(jump.clone(), tr!("the script never gets past this"))
    .with_help(tr!("remove it, or move it up"))
}

/// A script may work with the word as a string. So the fix is safe only if the declaration lacks
/// its `$` too, in which case the script does not run as it is.
pub(super) fn bare_word(word: &str, span: &Span, safety: Safety) -> Diagnostic {
    let message = tr!("`{word}` is the string \"{word}\", not the variable `${word}`", word);
    let warning = Diagnostic::warning(Code::BareWord, span.clone(), message);
    if let Some(opener) = shell_opener(span) {
        // The `$` may be meant to be printed.
        return warning
            .with_help(tr!("the `$` of a variable goes inside the braces: `{{${word}}}`", word))
            .with_fix(Fix::replace(Safety::Unsafe, opener, "{$"));
    }
    warning
        .with_help(tr!("write `${word}` for the variable, or `\"{word}\"` for the string", word))
        .with_fix(add_dollar(word, span, safety))
}

pub(super) fn function_without_call(word: &str, span: &Span) -> Diagnostic {
    let message = tr!("`{word}` is the string \"{word}\", not a call of `{word}()`", word);
    Diagnostic::warning(Code::BareWord, span.clone(), message).suggesting(Fix::replace(
        Safety::Unsafe,
        span.clone(),
        format!("{word}()"),
    ))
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
        .with_help(tr!(
            "`{text}` without a `$` is a string; did you mean the variable `${text}`?",
            text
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
            tr!("{wanted} is needed here, but this is a string", wanted),
        )
    };
    let number = text.parse::<i64>().ok().filter(|_| span.text().starts_with('"'));
    let write = |value: String| Fix::replace(Safety::Safe, span.clone(), value);
    match (expected, turn_towards(text).filter(|_| span.text() == text), number) {
        (Expected::Truth, ..) => match suggest(text, [("TRUE", ()), ("FALSE", ())]) {
            Some(meant) if span.text() == text => {
                error(tr!("`TRUE` or `FALSE`")).respelling(text, &meant)
            }
            _ => error(tr!("`TRUE` or `FALSE`"))
                .with_help(tr!("a word is a string, and a variable starts with `$`")),
        },
        (Expected::Angle, Some(angle), _) => error(tr!("an angle in degrees"))
            .with_help(TURNS_HELP)
            .suggesting_in_part(write(angle.to_string())),
        (Expected::Angle, ..) => error(tr!("an angle in degrees")).with_help(TURNS_HELP),
        (_, _, Some(number)) => error(tr!("an integer")).suggesting(write(number.to_string())),
        _ => error(tr!("an integer"))
            .with_help(tr!("a word is a string; write a number, or a variable with its `$`")),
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
        tr!("no function is named `{name}`", name),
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
        (Some(meant), ..) => error.with_help(tr!("there is a function {name}", name = quoted(meant.item.0))),
        (.., Some((keyword, _))) if starts_line => {
            error.with_help(tr!("the statement is `{keyword} value`", keyword))
        }
        _ => error.with_help(tr!("`:help functions` lists the built-in functions; define your own with `DEF`, above the call")),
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
        .with_related(function.span.clone(), tr!("defined here"))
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
    let (least, most) = (arity.start(), arity.end());
    let message = if least == most {
        trn!(
            most,
            "`{name}` takes {count} argument, but is given {given}",
            "`{name}` takes {count} arguments, but is given {given}",
            name,
            given
        )
    } else {
        tr!(
            "`{name}` takes {least} or {most} arguments, but is given {given}",
            name,
            least,
            most,
            given
        )
    };
    Diagnostic::error(Code::WrongArgumentCount, call.clone(), message)
        .with_help(tr!("call it as {usage}", usage = quoted(usage)))
}

/// The error for an unknown function, if a variable has its name.
pub(super) fn called_without_dollar(error: Diagnostic, name: &str) -> Diagnostic {
    if error.fix().is_some() {
        return error;
    }
    error.with_help(tr!("`${name}(…)` calls the function whose name is in the variable, and `${name}[…]` gives an item", name))
}

/// `sort($list, f())`.
pub(super) fn called_too_early(error: Diagnostic, call: &Call) -> Diagnostic {
    error.with_help(tr!("name the function without calling it")).suggesting(Fix::replace(
        Safety::Safe,
        call.span.clone(),
        &*call.name,
    ))
}

/// The interpreter finds the same where only running shows the case.
pub(crate) fn test_in_case(span: &Span, game: Game) -> Diagnostic {
    let message = tr!("a test cannot begin while a {game} is open", game = game.noun());
    Diagnostic::error(Code::CaseAlreadyOpen, span.clone(), message).with_help(tr!(
        "close the {game} with `END` first, or open it inside the test",
        game = game.noun()
    ))
}

pub(super) fn keyword_as_function(function: &Function) -> Diagnostic {
    name_taken(function, &tr!("`{name}` is a keyword", name = function.name))
}

fn name_taken(function: &Function, message: &str) -> Diagnostic {
    Diagnostic::error(Code::NameTaken, function.span.clone(), message)
        .with_help(tr!("give the function another name"))
}

pub(super) fn defined_elsewhere(function: &Function, earlier: &Span) -> Diagnostic {
    name_taken(
        function,
        &tr!("`{name}` is already a function of another file", name = function.name),
    )
    .with_related(earlier.clone(), tr!("defined here"))
}

pub(super) fn repeated_variable(parameter: &Variable) -> Diagnostic {
    let message = tr!("two of these variables are named `${name}`", name = parameter.name);
    Diagnostic::error(Code::NameTaken, parameter.span.clone(), message)
        .with_help(tr!("give each variable its own name"))
}

pub(super) fn too_many_names(span: &Span, limit: usize) -> Diagnostic {
    let message = tr!(
        "the script exceeds the limit of {limit} top-level variables and functions",
        limit = grouped(limit)
    );
    Diagnostic::error(Code::NameLimit, span.clone(), message)
        .with_help(tr!("keep the values in a list"))
}

// Revisions of an unknown name's diagnostic, once the whole script has been seen.

pub(super) fn declared_too_late(error: Diagnostic, declaration: &Span) -> Diagnostic {
    error
        .with_related(declaration.clone(), tr!("it is declared here, which is too late"))
        .with_help(tr!("move the declaration above its first use"))
        .with_fix(None)
}

pub(super) fn may_lack_let(error: Diagnostic, meant: &str) -> Diagnostic {
    error.with_help(tr!(
        "did you mean `${meant}`? A new variable's first assignment starts with `LET`",
        meant
    ))
}

/// The interpreter, which knows other tanks than the text shows, may have suggested another name.
pub(super) fn surely_meant(error: Diagnostic, meant: &str, safety: Safety) -> Diagnostic {
    let agrees = error.fix().is_some_and(|fix| fix.edits.iter().all(|edit| edit.text == meant));
    if agrees { error.with_safety(safety) } else { error }
}

/// Rewords the error for a string in `"total: " + 1`. `operands` are all that the `+` signs join.
pub(super) fn added_to_string(error: Diagnostic, operands: &[&Expr]) -> Diagnostic {
    let part = |operand: &&Expr| match (&operand.kind, operand.span.text()) {
        // The closing quote is missing if the line has been repaired.
        (ExprKind::Quoted(_) | ExprKind::Template(_), text)
            if let Some(rest) = text.strip_prefix('"') =>
        {
            rest.strip_suffix('"').unwrap_or(rest).to_owned()
        }
        (_, text) => format!("{{{text}}}"),
    };
    let string = format!("\"{}\"", operands.iter().map(part).collect::<String>());
    let whole = operands[0].span.through(&operands[operands.len() - 1].span);
    let help = tr!(
        "`+` cannot join a string and a number; put the number in braces, as in {string}",
        string = quoted(&string)
    );
    error.with_help(help).with_fix(Fix::replace(Safety::Unsafe, whole, string))
}
