//! Each kind of syntax error as data, and its wording.

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::language::{Prose, msg, tr};
use crate::syntax::ast::Intent;
use crate::syntax::data::LineKind;
use crate::syntax::forms::{FieldKind, Form};
use crate::syntax::name::invalid_name;
use crate::syntax::nesting::NestingError;
use crate::syntax::vocabulary::NESTING_LIMIT;

pub(crate) const FACINGS_HELP: Prose = msg!("facing 0 is right, 90 up, 180 left and 270 down");
pub(crate) const TURNS_HELP: Prose =
    msg!("`TURN 90` turns left, `TURN -90` right and `TURN 180` around");
pub(crate) const MOVES_HELP: Prose = msg!("the moves are `rock`, `paper` and `scissors`");
const BLOCKS_HELP: Prose =
    msg!("only `IF`, `ELSE`, `REPEAT`, `WHILE`, `FOR`, `DEF`, `IMAGINE` and `TEST` take a block");
const ACTIONS_HELP: Prose = msg!("the actions are `MOVE`, `STOP`, `SHOOT` and `TURN angle`");

/// A field of a data line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FieldOf {
    pub(super) line: Intent,
    pub(super) name: Prose,
    pub(super) kind: FieldKind,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Mistake {
    // Characters and brackets.
    Unbalanced(NestingError),
    HiddenCharacter,
    FullWidth,
    WrongQuotes,
    ForeignComment,
    BackslashInPath,

    // Whole lines.
    Title,
    NotAStatement,
    LoneValue,
    LostLineEnds,
    SeveralStatements,
    UnknownKeyword,
    KeywordAsName,
    SplitTerminator,

    // Data lines.
    UnknownAction,
    ComputedAction,
    UnknownMove,
    InvalidName,
    NotAnInteger(Option<FieldOf>),
    NegativeCount,
    MissingField { field: FieldOf, goes_before: bool },
    ExtraField(Intent),
    MoveWithDistance,
    ActionWithArgument,
    SwappedFields(LineKind),
    WrongSeparator,
    InPlainWords(LineKind),
    ActionsNotJoined,
    ComputedPlainLine { kind: LineKind, is_counted: bool },
    BareExpressionInField,

    // Statements and expressions.
    MissingDollar,
    ForeignOperator,
    Increment,
    AssignmentAsComparison,
    ComparisonAsAssignment,
    ChangeInExpression,
    LetBeforeChange,
    FinalOperator,
    ChainedComparison,
    Range,
    TrailingSemicolon,
    FinalPunctuation,
    MissingSpace,
    CallWithoutBrackets,
    GapBeforeArguments,
    SeveralPrintedValues,
    InvalidTemplate,
    Unexpected(Option<&'static Form>),
    Malformed(Option<&'static Form>),

    // Lists and maps.
    MapLiteral,
    KeySign,
    ItemsAmongKeys,
    MissingComma,
    BareList,
    BarePattern,
    AssignedPattern,
    Slice,
    SliceAssignment,
    Comprehension,
    Method,
    KeyAfterDot,
    Deletion,
    NamedArgument,
    Lambda,

    // Blocks.
    UnquotedTestName,
    MissingDef,
    MissingBrace,
    LoneElse,
    BlockEndInWords,
    LoneBrace,
    UnknownBlock,
    SeveralOpenBlocks,
    TextAfterBrace,
    TextBeforeCloser,
}

impl Mistake {
    /// The help gives the rule. A fix, where there is one, adds what to write.
    #[expect(clippy::too_many_lines, reason = "one table keeps the wording uniform")]
    pub(super) fn at(self, span: &Span, has_fix: bool) -> Diagnostic {
        use Code::{InvalidSyntax, UnexpectedCharacter, UnknownStatement, WrongSeparator};
        let text = span.quoted();
        let error = |code, message: &str| Diagnostic::error(code, span.clone(), message);
        let with_rule = |code, message: &str, rule: &str| error(code, message).with_help(rule);
        // For a rule that the fix makes plain.
        let unless_fixed = |code, message: &str, rule: &str| {
            if has_fix { error(code, message) } else { with_rule(code, message, rule) }
        };
        let bad_character = || tr!("the character {text} cannot be used here", text);
        let no_statement = tr!("{text} is not a statement or a data line", text);
        match self {
            Self::Unbalanced(flaw) => {
                let (code, message, rule) = unbalanced(flaw, &text);
                with_rule(code, &message, rule)
            }
            Self::HiddenCharacter => with_rule(
                UnexpectedCharacter,
                &bad_character(),
                tr!("it is invisible in most editors"),
            ),
            Self::FullWidth => with_rule(
                UnexpectedCharacter,
                &bad_character(),
                tr!("after a line's first `\"`, symbols must be ASCII, not full-width"),
            ),
            Self::WrongQuotes => with_rule(
                UnexpectedCharacter,
                &bad_character(),
                tr!("a string needs straight double quotes"),
            ),
            Self::ForeignComment => with_rule(
                UnexpectedCharacter,
                &tr!("{text} cannot be used here", text),
                tr!("a comment starts with `#`"),
            ),
            Self::BackslashInPath => with_rule(
                Code::InvalidEscape,
                tr!("in a string, `\\` starts an escape sequence"),
                tr!("use `/` in paths on every system"),
            ),

            Self::Title => with_rule(
                UnknownStatement,
                &no_statement,
                tr!(
                    "if it is a title or a note, start it with `#`; message text goes between `START` and `END`"
                ),
            ),
            Self::NotAStatement => with_rule(
                UnknownStatement,
                &no_statement,
                tr!(
                    "a line starts with a keyword, a tank's name, a number or a call; `#` starts a comment"
                ),
            ),
            Self::LoneValue => {
                let code =
                    if span.text().starts_with('$') { InvalidSyntax } else { UnknownStatement };
                with_rule(code, &no_statement, tr!("use `PRINT` to show a value"))
            }
            Self::LostLineEnds => with_rule(
                UnknownStatement,
                tr!("these are several lines that have lost their line breaks"),
                tr!("each needs its own line"),
            ),
            Self::SeveralStatements => with_rule(
                InvalidSyntax,
                tr!("`;` cannot join statements, only the actions of one tank"),
                tr!("each statement needs its own line"),
            ),
            Self::UnknownKeyword => {
                error(UnknownStatement, &tr!("no statement starts with {text}", text))
            }
            Self::KeywordAsName => with_rule(
                Code::KeywordAsName,
                &tr!("{text} is a keyword, so it cannot start a line as a name", text),
                tr!("choose another name, or mark it as a name"),
            ),
            Self::SplitTerminator => error(UnknownStatement, tr!("the terminator is one word")),

            Self::UnknownAction => unless_fixed(
                Code::UnknownAction,
                &tr!("{text} is not an action", text),
                ACTIONS_HELP.text(),
            ),
            Self::ComputedAction => with_rule(
                Code::UnknownAction,
                &tr!("{text} is not an action", text),
                tr!("an action cannot be an expression; choose it with `IF`"),
            ),
            Self::UnknownMove => unless_fixed(
                Code::UnknownMove,
                &tr!("{word} is not a move", word = text),
                MOVES_HELP.text(),
            ),
            Self::InvalidName => invalid_name(span.text(), span.clone()),
            Self::NotAnInteger(None) => unless_fixed(
                Code::NotAnInteger,
                &tr!("{text} is not a whole number", text),
                tr!("every number is an integer, written in plain digits"),
            ),
            Self::NotAnInteger(Some(field)) => with_rule(
                Code::NotAnInteger,
                &tr!("the {field} must be a whole number, not {text}", field = field.name, text),
                &field.rule(),
            ),
            Self::NegativeCount => with_rule(
                Code::InvalidHeader,
                tr!("a header's numbers cannot be negative"),
                &line_rule(Intent::Header),
            ),
            Self::MissingField { field, goes_before } => {
                let name = field.name;
                let label = if goes_before {
                    tr!("the {name} goes before this", name)
                } else {
                    tr!("the {name} goes after this", name)
                };
                let message =
                    tr!("this {line} is missing its {name}", line = noun(field.line), name);
                with_rule(Code::MissingField, &message, &field.rule()).with_label(label)
            }
            Self::ExtraField(line) => unless_fixed(
                Code::ExtraField,
                &tr!("{text} does not belong in this {line}", text, line = noun(line)),
                &line_rule(line),
            ),
            Self::MoveWithDistance => with_rule(
                Code::ExtraField,
                tr!("`MOVE` takes no distance"),
                tr!("a tank moves 10 per second until `STOP`, and `WAIT` lets time pass"),
            ),
            Self::ActionWithArgument => with_rule(
                Code::ExtraField,
                &tr!("{text} does not belong in this order", text),
                tr!(
                    "only `TURN` takes an argument; a tank moves and shoots in the direction that it faces"
                ),
            ),
            Self::SwappedFields(kind) => with_rule(
                Code::SwappedFields,
                &tr!("the fields of this {line} are in the wrong order", line = kind.noun()),
                &tr!("the form is `{form}`", form = Form::of_line(kind)),
            ),
            Self::WrongSeparator => with_rule(
                WrongSeparator,
                &tr!("{text} cannot separate the fields of a line", text),
                tr!("use only spaces or commas"),
            ),
            Self::InPlainWords(kind) => with_rule(
                Code::ExtraField,
                &tr!("this {line} is not in the form that rbc reads", line = kind.noun()),
                &tr!("the form is `{form}`", form = Form::of_line(kind)),
            ),
            Self::ActionsNotJoined => error(WrongSeparator, tr!("actions are separated by `;`")),
            Self::ComputedPlainLine { kind, is_counted } => {
                let keyword = kind.name().to_uppercase();
                let rule = if is_counted {
                    tr!(
                        "`{keyword}` allows expressions, but only in a case without a header",
                        keyword
                    )
                } else {
                    tr!(
                        "start the line with `{keyword}`, and put any arithmetic in parentheses",
                        keyword
                    )
                };
                let message = tr!("a plain {line} cannot contain expressions", line = kind.noun());
                unless_fixed(Code::ComputedField, &message, &rule)
            }
            Self::BareExpressionInField => unless_fixed(
                Code::ComputedField,
                tr!("an expression in a field needs parentheses"),
                tr!(
                    "a field is a literal, `$name` or its item, a string, a call or `(expression)`"
                ),
            ),

            Self::MissingDollar => {
                error(Code::MissingDollar, tr!("a variable's name starts with `$`"))
            }
            Self::ForeignOperator => unless_fixed(
                InvalidSyntax,
                &tr!("{text} is not an operator", text),
                tr!(
                    "the operators are `+ - * / %`, `== != < <= > >=`, `IN`, `AND`, `OR` and `NOT`"
                ),
            ),
            Self::Increment => unless_fixed(
                InvalidSyntax,
                &tr!("{text} is not an operator", text),
                tr!("change a variable in a separate statement, as in `$n += 1`"),
            ),
            Self::AssignmentAsComparison => {
                error(InvalidSyntax, tr!("`=` assigns a value, and cannot compare"))
            }
            Self::ComparisonAsAssignment => error(InvalidSyntax, tr!("only `=` assigns a value")),
            Self::ChangeInExpression => with_rule(
                InvalidSyntax,
                &tr!("{text} cannot be used inside an expression", text),
                tr!("change a variable in a separate statement, as in `$n += 1`"),
            ),
            Self::LetBeforeChange => {
                error(InvalidSyntax, tr!("`LET` declares a variable, and cannot change one"))
            }
            Self::FinalOperator => with_rule(
                InvalidSyntax,
                &tr!("no value follows this {text}", text),
                tr!("an expression can continue on the next line only inside brackets"),
            ),
            Self::ChainedComparison => with_rule(
                InvalidSyntax,
                tr!("comparisons cannot be chained"),
                tr!("join two comparisons with `AND`"),
            ),
            Self::Range => with_rule(
                InvalidSyntax,
                tr!("this is not the form of a counting loop"),
                tr!("write `FOR $i IN first TO last {`, which includes both ends"),
            ),
            Self::FinalPunctuation => {
                error(UnexpectedCharacter, &tr!("a line does not end with {text}", text))
            }
            Self::MissingSpace => {
                error(WrongSeparator, &tr!("a space is missing inside {text}", text))
            }
            Self::TrailingSemicolon => {
                error(InvalidSyntax, tr!("a statement does not end with `;`"))
            }
            Self::CallWithoutBrackets => error(
                UnknownStatement,
                &tr!("{text} is a function, so calling it needs `()`", text),
            ),
            Self::GapBeforeArguments => error(
                InvalidSyntax,
                tr!("there must be no space between a function's name and its `(`"),
            ),
            Self::SeveralPrintedValues => with_rule(
                InvalidSyntax,
                tr!("`PRINT` takes one value"),
                tr!("a string can contain several values, each in braces"),
            ),
            Self::InvalidTemplate => with_rule(
                InvalidSyntax,
                tr!("the braces in this string do not contain a valid expression"),
                tr!("write `{$name}` for a value, or `\\{` for a plain brace"),
            ),
            Self::Unexpected(form) => {
                let error = error(InvalidSyntax, &tr!("{text} is not expected here", text));
                if has_fix { error } else { with_form(error, form) }
            }
            Self::Malformed(form) => with_form(
                error(InvalidSyntax, tr!("this statement is incomplete or malformed")),
                form,
            ),

            Self::MapLiteral => with_rule(
                InvalidSyntax,
                tr!("braces contain a block of statements, not a value"),
                tr!("lists and maps are written in square brackets"),
            ),
            Self::KeySign => with_rule(
                InvalidSyntax,
                tr!("in a map, `:` separates a key from its value"),
                tr!("a map is `[a: 1, b: 2]`, and `==` compares"),
            ),
            Self::ItemsAmongKeys => with_rule(
                InvalidSyntax,
                tr!("some of these items have a key, and some have none"),
                tr!("a list is `[1, 2]`, and a map is `[a: 1, b: 2]`"),
            ),
            Self::MissingComma => error(InvalidSyntax, &tr!("a `,` is missing after {text}", text)),
            Self::BareList => error(InvalidSyntax, tr!("a list of values needs square brackets")),
            Self::BarePattern => {
                error(InvalidSyntax, tr!("the variables that unpack a list need square brackets"))
            }
            Self::AssignedPattern => with_rule(
                InvalidSyntax,
                tr!("only whole variables, in square brackets, can be assigned together"),
                tr!("the form is `[$a, $b] = [$b, $a]`; change an item on a separate line"),
            ),
            Self::Slice => with_rule(
                InvalidSyntax,
                tr!("a slice is written `[first TO last]`, and has no step"),
                tr!(
                    "both ends are included; `reverse(…)` reverses a list, and a `FOR` loop can take a `STEP`"
                ),
            ),
            Self::SliceAssignment => with_rule(
                InvalidSyntax,
                tr!("a slice cannot be changed"),
                tr!("change one item, or join slices with `+`"),
            ),
            Self::Comprehension => with_rule(
                InvalidSyntax,
                tr!("list comprehensions are not supported"),
                tr!("start with `[]`, and add each item in a `FOR` with `$list += [item]`"),
            ),
            Self::Method => unless_fixed(
                InvalidSyntax,
                &tr!("values have no methods, so {text} cannot be called like this", text),
                tr!(
                    "pass the value to a function, as in `upper($text)` or `$list = sort($list)`; `$list \
            += [item]` adds an item"
                ),
            ),
            Self::KeyAfterDot => with_rule(
                InvalidSyntax,
                tr!("only a name can follow `.`"),
                tr!("any other key needs brackets, as in `$map[$key]`"),
            ),
            Self::Deletion => with_rule(
                UnknownStatement,
                &no_statement,
                tr!("`$map = remove($map, key)` removes a key, or the item at an index"),
            ),
            Self::Lambda => with_rule(
                InvalidSyntax,
                tr!("lambdas are not supported"),
                tr!("define the function with `DEF`, and write its name here"),
            ),
            Self::NamedArgument => with_rule(
                InvalidSyntax,
                tr!("named arguments and default values are not supported"),
                tr!("every call gives one value for each parameter, in order and without names"),
            ),

            Self::UnquotedTestName => error(InvalidSyntax, tr!("the name of a test needs quotes")),
            Self::MissingDef => error(InvalidSyntax, tr!("a function is defined with `DEF`")),
            Self::MissingBrace => with_rule(
                InvalidSyntax,
                tr!("this statement is missing the `{` of its block"),
                tr!("a block opens with `{` at the end of the line, and a `}` closes it"),
            ),
            Self::LoneElse => unless_fixed(
                InvalidSyntax,
                tr!("`ELSE` must be on the same line as the `}` before it"),
                tr!("the forms are `} ELSE {` and `} ELSE IF condition {`"),
            ),
            Self::BlockEndInWords => unless_fixed(
                InvalidSyntax,
                tr!("only `}` closes a block"),
                tr!("`END` closes a case"),
            ),
            Self::UnknownBlock => {
                with_rule(InvalidSyntax, &tr!("{text} takes no block", text), BLOCKS_HELP.text())
            }
            Self::LoneBrace => unless_fixed(
                InvalidSyntax,
                tr!("a block's `{` must be at the end of its statement's line"),
                BLOCKS_HELP.text(),
            ),
            Self::SeveralOpenBlocks => with_rule(
                InvalidSyntax,
                tr!("only one block can be left open on a line"),
                tr!("move the inner statement to the next line"),
            ),
            Self::TextAfterBrace => with_rule(
                InvalidSyntax,
                tr!(
                    "a `{` must be at the end of its line, unless the block closes on the same line"
                ),
                tr!("move the statement to the next line, or add `}`"),
            ),
            Self::TextBeforeCloser => with_rule(
                InvalidSyntax,
                tr!(
                    "a `}` must be at the start of its line, unless the block opened on the same line"
                ),
                tr!("move it to the next line"),
            ),
        }
    }
}

impl FieldOf {
    fn rule(self) -> String {
        match self.kind {
            FieldKind::Time => {
                tr!("orders are given at whole seconds; only hits can happen in between").into()
            }
            FieldKind::Facing => FACINGS_HELP.into(),
            FieldKind::Angle => TURNS_HELP.into(),
            FieldKind::Action => ACTIONS_HELP.into(),
            _ => line_rule(self.line),
        }
    }
}

fn noun(line: Intent) -> &'static str {
    if let Intent::Line(kind) = line { kind.noun() } else { tr!("header") }
}

fn line_rule(line: Intent) -> String {
    let Intent::Line(kind) = line else {
        return tr!(
            "a header is `tanks orders` for a battle and `players meetings` for a tournament"
        )
        .into();
    };
    let example = match kind {
        LineKind::Tank => "A 0 0 90",
        LineKind::Order => "2 A SHOOT",
        LineKind::Match => "1 rock 2 paper",
    };
    tr!("the form is `{form}`, as in `{example}`", form = Form::of_line(kind), example)
}

fn with_form(error: Diagnostic, form: Option<&Form>) -> Diagnostic {
    match form {
        Some(form) if form.intent == Intent::Start => {
            error.with_help(tr!("the form is `{form}`, and the text goes on the next line", form))
        }
        Some(form) => error.with_help(tr!("the form is `{form}`", form)),
        None => error,
    }
}

fn unbalanced(flaw: NestingError, text: &str) -> (Code, String, &'static str) {
    match flaw {
        NestingError::DeepExpression | NestingError::DeepBlock => {
            let limit = NESTING_LIMIT;
            let message = if flaw == NestingError::DeepBlock {
                tr!("blocks are nested deeper than the limit of {limit}", limit)
            } else {
                tr!("brackets are nested deeper than the limit of {limit}", limit)
            };
            (Code::NestedTooDeep, message, tr!("move the inner part to a variable or a function"))
        }
        NestingError::Unclosed => (
            Code::UnclosedDelimiter,
            tr!("this {text} is never closed", text),
            if text == "`\"`" {
                tr!("it must close on the same line")
            } else {
                tr!("it must close before the next statement")
            },
        ),
        NestingError::UnclosedValue => (
            Code::UnclosedDelimiter,
            tr!("this `{` in a string is never closed").into(),
            tr!("end the value with `}`, or write `\\{` for a plain brace"),
        ),
        NestingError::Unopened => (
            Code::UnclosedDelimiter,
            tr!("this {text} has no opening bracket", text),
            tr!("its opening bracket must be in the same statement"),
        ),
        NestingError::Escape => (
            Code::InvalidEscape,
            tr!("{text} is not an escape sequence", text),
            tr!("the escape sequences are `\\\"`, `\\\\`, `\\{`, `\\}`, `\\n` and `\\t`"),
        ),
    }
}
