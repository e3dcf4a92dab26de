//! Each kind of syntax error as data, and its wording.

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::ast::Intent;
use crate::syntax::data::LineKind;
use crate::syntax::forms::{FieldKind, Form};
use crate::syntax::name::invalid_name;
use crate::syntax::nesting::NestingError;
use crate::syntax::vocabulary::NESTING_LIMIT;

pub(crate) const FACINGS_HELP: &str = "facing 0 is right, 90 up, 180 left and 270 down";
pub(crate) const TURNS_HELP: &str = "`TURN 90` turns left, `TURN -90` right and `TURN 180` around";
pub(crate) const MOVES_HELP: &str = "the moves are `rock`, `paper` and `scissors`";
const BLOCKS_HELP: &str =
    "only `IF`, `ELSE`, `REPEAT`, `WHILE`, `FOR`, `DEF`, `IMAGINE` and `TEST` take a block";
const ACTIONS_HELP: &str = "the actions are `MOVE`, `STOP`, `SHOOT` and `TURN angle`";

/// A field of a data line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FieldOf {
    pub(super) line: Intent,
    pub(super) name: &'static str,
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
        let no_meaning = format!("{text} has no meaning here");
        let no_statement = format!("{text} is not a statement or a data line");
        match self {
            Self::Unbalanced(flaw) => {
                let (code, message, rule) = unbalanced(flaw, &text);
                with_rule(code, &message, rule)
            }
            Self::HiddenCharacter => with_rule(
                UnexpectedCharacter,
                &format!("the character {no_meaning}"),
                "it is invisible in most editors",
            ),
            Self::FullWidth => with_rule(
                UnexpectedCharacter,
                &format!("the character {no_meaning}"),
                "after a line's first `\"`, symbols must be ASCII",
            ),
            Self::WrongQuotes => with_rule(
                UnexpectedCharacter,
                &format!("the character {no_meaning}"),
                "text stands in straight double quotes",
            ),
            Self::ForeignComment => {
                with_rule(UnexpectedCharacter, &no_meaning, "a comment starts with `#`")
            }
            Self::BackslashInPath => with_rule(
                Code::InvalidEscape,
                "in quoted text, `\\` starts an escape",
                "a path takes `/` on every system",
            ),

            Self::Title => with_rule(
                UnknownStatement,
                &no_statement,
                "if it is a title or a note, start it with `#`; message text goes between `START` and `END`",
            ),
            Self::NotAStatement => with_rule(
                UnknownStatement,
                &no_statement,
                "a line starts with a keyword, a tank's name, a number or a call; `#` starts a comment",
            ),
            Self::LoneValue => {
                let code =
                    if span.text().starts_with('$') { InvalidSyntax } else { UnknownStatement };
                with_rule(code, &no_statement, "`PRINT` shows a value")
            }
            Self::LostLineEnds => with_rule(
                UnknownStatement,
                "this is several lines that have lost their line ends",
                "each stands on a line of its own",
            ),
            Self::SeveralStatements => with_rule(
                InvalidSyntax,
                "`;` cannot join statements, only the actions of one tank",
                "each statement stands on a line of its own",
            ),
            Self::UnknownKeyword => {
                error(UnknownStatement, &format!("no statement starts with {text}"))
            }
            Self::KeywordAsName => with_rule(
                Code::KeywordAsName,
                &format!("{text} is a keyword, so it cannot start a line as a name"),
                "choose another name, or mark it as one",
            ),
            Self::SplitTerminator => error(UnknownStatement, "the terminator is one word"),

            Self::UnknownAction => {
                unless_fixed(Code::UnknownAction, &format!("{text} is not an action"), ACTIONS_HELP)
            }
            Self::ComputedAction => with_rule(
                Code::UnknownAction,
                &format!("{text} is not an action"),
                "an action cannot be computed; choose it with `IF`",
            ),
            Self::UnknownMove => {
                unless_fixed(Code::UnknownMove, &format!("{text} is not a move"), MOVES_HELP)
            }
            Self::InvalidName => invalid_name(span.text(), span.clone()),
            Self::NotAnInteger(None) => unless_fixed(
                Code::NotAnInteger,
                &format!("{text} is not a whole number"),
                "every number is an integer, written in plain digits",
            ),
            Self::NotAnInteger(Some(field)) => with_rule(
                Code::NotAnInteger,
                &format!("the {} must be a whole number, not {text}", field.name),
                &field.rule(),
            ),
            Self::NegativeCount => with_rule(
                Code::InvalidHeader,
                "a header's counts cannot be negative",
                &line_rule(Intent::Header),
            ),
            Self::MissingField { field, goes_before } => {
                let (name, side) = (field.name, if goes_before { "before" } else { "after" });
                let message = format!("this {} is missing its {name}", noun(field.line));
                with_rule(Code::MissingField, &message, &field.rule())
                    .with_label(format!("the {name} goes {side} this"))
            }
            Self::ExtraField(line) => unless_fixed(
                Code::ExtraField,
                &format!("{text} does not belong in this {}", noun(line)),
                &line_rule(line),
            ),
            Self::MoveWithDistance => with_rule(
                Code::ExtraField,
                "`MOVE` takes no distance",
                "a tank drives 10 a second until its `STOP`, and `WAIT` lets the seconds pass",
            ),
            Self::ActionWithArgument => with_rule(
                Code::ExtraField,
                &format!("{text} does not belong in this order"),
                "only `TURN` takes anything after it; a tank moves and shoots the way that it faces",
            ),
            Self::SwappedFields(kind) => with_rule(
                Code::SwappedFields,
                &format!("the fields of this {} are out of order", kind.noun()),
                &format!("the form is `{}`", Form::of_line(kind)),
            ),
            Self::WrongSeparator => with_rule(
                WrongSeparator,
                &format!("{text} does not separate the fields of a line"),
                "use only spaces or commas",
            ),
            Self::InPlainWords(kind) => with_rule(
                Code::ExtraField,
                &format!("this {} is not in the form that rbc reads", kind.noun()),
                &format!("the form is `{}`", Form::of_line(kind)),
            ),
            Self::ActionsNotJoined => error(WrongSeparator, "actions are joined by `;`"),
            Self::ComputedPlainLine { kind, is_counted } => {
                let keyword = kind.noun().to_uppercase();
                let rule = if is_counted {
                    format!("`{keyword}` computes fields, but only in a case without a header")
                } else {
                    format!(
                        "start the line with `{keyword}`, and put any arithmetic in parentheses"
                    )
                };
                let message = format!("a plain {} line holds only literals", kind.noun());
                unless_fixed(Code::ComputedField, &message, &rule)
            }
            Self::BareExpressionInField => unless_fixed(
                Code::ComputedField,
                "an expression in a field needs parentheses",
                "a field is a literal, `$name` or its item, quoted text, a call or `(expression)`",
            ),

            Self::MissingDollar => error(Code::MissingDollar, "a variable's name starts with `$`"),
            Self::ForeignOperator => unless_fixed(
                InvalidSyntax,
                &format!("{text} is not an operator"),
                "the operators are `+ - * / %`, `== != < <= > >=`, `IN`, `AND`, `OR` and `NOT`",
            ),
            Self::Increment => unless_fixed(
                InvalidSyntax,
                &format!("{text} is not an operator"),
                "change a variable in a statement of its own, as in `$n += 1`",
            ),
            Self::AssignmentAsComparison => error(InvalidSyntax, "`=` assigns, and cannot compare"),
            Self::ComparisonAsAssignment => error(InvalidSyntax, "only `=` assigns a value"),
            Self::ChangeInExpression => with_rule(
                InvalidSyntax,
                &format!("{text} gives no value"),
                "change a variable in a statement of its own, as in `$n += 1`",
            ),
            Self::LetBeforeChange => {
                error(InvalidSyntax, "`LET` declares a variable, and cannot change one")
            }
            Self::FinalOperator => with_rule(
                InvalidSyntax,
                &format!("no value follows this {text}"),
                "an expression goes on to the next line only inside brackets",
            ),
            Self::ChainedComparison => with_rule(
                InvalidSyntax,
                "comparisons cannot be chained",
                "join two comparisons with `AND`",
            ),
            Self::Range => with_rule(
                InvalidSyntax,
                "this is not how a loop counts",
                "write `FOR $i IN first TO last {`, which includes both ends",
            ),
            Self::TrailingSemicolon => error(InvalidSyntax, "no `;` follows a statement"),
            Self::CallWithoutBrackets => {
                error(UnknownStatement, &format!("{text} is a function, and its call needs `()`"))
            }
            Self::GapBeforeArguments => {
                error(InvalidSyntax, "the `(` of a call must touch its name")
            }
            Self::SeveralPrintedValues => with_rule(
                InvalidSyntax,
                "`PRINT` takes one value",
                "quoted text can hold several, each in braces",
            ),
            Self::InvalidTemplate => with_rule(
                InvalidSyntax,
                "the braces in this text do not hold a valid expression",
                "write `{$name}` for a value, or `\\{` for a plain brace",
            ),
            Self::Unexpected(form) => {
                let error = error(InvalidSyntax, &format!("{text} is not expected here"));
                if has_fix { error } else { with_form(error, form) }
            }
            Self::Malformed(form) => {
                with_form(error(InvalidSyntax, "this statement is incomplete or malformed"), form)
            }

            Self::MapLiteral => with_rule(
                InvalidSyntax,
                "braces hold a block of statements, not a value",
                "lists and maps stand in square brackets",
            ),
            Self::KeySign => with_rule(
                InvalidSyntax,
                "in a map, `:` separates a key from its value",
                "a map is `[a: 1, b: 2]`, and `==` compares",
            ),
            Self::ItemsAmongKeys => with_rule(
                InvalidSyntax,
                "some of these items have a key, and some have none",
                "a list is `[1, 2]`, and a map is `[a: 1, b: 2]`",
            ),
            Self::MissingComma => error(InvalidSyntax, &format!("a `,` is missing after {text}")),
            Self::BareList => {
                error(InvalidSyntax, "several values make a list, in square brackets")
            }
            Self::BarePattern => error(
                InvalidSyntax,
                "the variables that take a list apart stand in square brackets",
            ),
            Self::AssignedPattern => with_rule(
                InvalidSyntax,
                "only whole variables, in square brackets, are assigned together",
                "the form is `[$a, $b] = [$b, $a]`; an item is changed on a line of its own",
            ),
            Self::Slice => with_rule(
                InvalidSyntax,
                "a slice is written `[first TO last]`, and has no step",
                "both ends are included; `reverse(…)` reverses a list, and a `FOR` loop can take a `STEP`",
            ),
            Self::SliceAssignment => with_rule(
                InvalidSyntax,
                "a slice cannot be changed",
                "change one item, or join slices with `+`",
            ),
            Self::Comprehension => with_rule(
                InvalidSyntax,
                "list comprehensions are not supported",
                "start with `[]`, and add each item in a `FOR` with `$list += [item]`",
            ),
            Self::Method => unless_fixed(
                InvalidSyntax,
                &format!("a value has no methods, so {text} cannot be called on it"),
                "a function takes the value as an argument, as in `upper($text)` or `$list = sort($list)`; `$list += [item]` adds an item",
            ),
            Self::KeyAfterDot => with_rule(
                InvalidSyntax,
                "only a name can follow `.`",
                "any other key stands in brackets, as in `$map[$key]`",
            ),
            Self::Deletion => with_rule(
                UnknownStatement,
                &no_statement,
                "`$map = remove($map, key)` takes out a key, or the item at an index",
            ),
            Self::Lambda => with_rule(
                InvalidSyntax,
                "lambdas are not supported",
                "define the function with `DEF`, and write its name here",
            ),
            Self::NamedArgument => with_rule(
                InvalidSyntax,
                "named arguments and default values are not supported",
                "every call gives one value for each parameter, in order and without names",
            ),

            Self::UnquotedTestName => error(InvalidSyntax, "the name of a test stands in quotes"),
            Self::MissingDef => error(InvalidSyntax, "a function is defined with `DEF`"),
            Self::MissingBrace => with_rule(
                InvalidSyntax,
                "this statement is missing the `{` of its block",
                "a block opens with `{` at the end of the line, and a `}` closes it",
            ),
            Self::LoneElse => unless_fixed(
                InvalidSyntax,
                "`ELSE` must stand on the line of the `}` before it",
                "the forms are `} ELSE {` and `} ELSE IF condition {`",
            ),
            Self::BlockEndInWords => {
                unless_fixed(InvalidSyntax, "only `}` closes a block", "`END` closes a case")
            }
            Self::UnknownBlock => {
                with_rule(InvalidSyntax, &format!("{text} takes no block"), BLOCKS_HELP)
            }
            Self::LoneBrace => unless_fixed(
                InvalidSyntax,
                "a block's `{` must end the line of its statement",
                BLOCKS_HELP,
            ),
            Self::SeveralOpenBlocks => with_rule(
                InvalidSyntax,
                "only one block can be left open on a line",
                "move the inner statement to the next line",
            ),
            Self::TextAfterBrace => with_rule(
                InvalidSyntax,
                "a `{` must end its line, unless its block closes on it",
                "move the statement to the next line, or add `}`",
            ),
            Self::TextBeforeCloser => with_rule(
                InvalidSyntax,
                "a `}` must begin its line, unless its block opened on it",
                "move it to the next line",
            ),
        }
    }
}

impl FieldOf {
    fn rule(self) -> String {
        match self.kind {
            FieldKind::Time => "orders are given at whole seconds; only hits fall between".into(),
            FieldKind::Facing => FACINGS_HELP.into(),
            FieldKind::Angle => TURNS_HELP.into(),
            FieldKind::Action => ACTIONS_HELP.into(),
            _ => line_rule(self.line),
        }
    }
}

fn noun(line: Intent) -> &'static str {
    if let Intent::Line(kind) = line { kind.noun() } else { "header" }
}

fn line_rule(line: Intent) -> String {
    let Intent::Line(kind) = line else {
        return "a header is `tanks orders` for a battle and `players meetings` for a tournament"
            .into();
    };
    let example = match kind {
        LineKind::Tank => "A 0 0 90",
        LineKind::Order => "2 A SHOOT",
        LineKind::Match => "1 rock 2 paper",
    };
    format!("the form is `{}`, as in `{example}`", Form::of_line(kind))
}

fn with_form(error: Diagnostic, form: Option<&Form>) -> Diagnostic {
    match form {
        Some(form) if form.intent == Intent::Start => {
            error.with_help(format!("the form is `{form}`, and the text goes on the next line"))
        }
        Some(form) => error.with_help(format!("the form is `{form}`")),
        None => error,
    }
}

fn unbalanced(flaw: NestingError, text: &str) -> (Code, String, &'static str) {
    match flaw {
        NestingError::DeepExpression | NestingError::DeepBlock => {
            let what = if flaw == NestingError::DeepBlock { "blocks" } else { "brackets" };
            let message = format!("{what} are nested deeper than the limit of {NESTING_LIMIT}");
            (Code::NestedTooDeep, message, "move the inner part to a variable or a function")
        }
        NestingError::Unclosed => (
            Code::UnclosedDelimiter,
            format!("this {text} is never closed"),
            if text == "`\"`" {
                "it must close on the same line"
            } else {
                "it must close before the next statement"
            },
        ),
        NestingError::UnclosedValue => (
            Code::UnclosedDelimiter,
            "this `{` in quoted text is never closed".into(),
            "end the value with `}`, or write `\\{` for a plain brace",
        ),
        NestingError::Unopened => (
            Code::UnclosedDelimiter,
            format!("this {text} closes nothing"),
            "it must close a bracket of the same statement",
        ),
        NestingError::Escape => (
            Code::InvalidEscape,
            format!("{text} is not an escape"),
            r#"the escapes are `\"`, `\\`, `\{`, `\}`, `\n` and `\t`"#,
        ),
    }
}
