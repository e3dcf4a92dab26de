//! The forms of lines as a table, for the code that must know them without parsing: the wording of
//! syntax errors, completion, highlighting and help. A test holds it to the grammar.

use std::fmt;

use super::ast::Intent;
use super::data::{Game, LineKind};
use super::tokens::{Token, TokenKind};
use super::vocabulary::is_action;
use crate::language::{Prose, msg};
use crate::solvers::tournament::Move;
use FieldKind as F;
use Part::{Block, Field, Optional, Otherwise, Word};

/// A form displays as a manual would write it, such as `START [ENCODE] [SHIFT n]`.
#[derive(Debug)]
pub(crate) struct Form {
    pub(crate) intent: Intent,
    pub(crate) parts: &'static [Part],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// A keyword or a symbol.
    Word(&'static str),
    /// What the form calls it, and what it takes.
    Field(Prose, FieldKind),
    Optional(&'static [Part]),
    /// What may follow the keyword in place of all the other parts.
    Otherwise(&'static [Part]),
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FieldKind {
    NewTank,
    Tank,
    Time,
    Coordinate,
    Facing,
    Action,
    Angle,
    Player,
    Move,
    Count,
    Integer,
    /// A new variable, or a list of patterns.
    Pattern,
    Signature,
    Path,
    /// The name of one that comes with rbc, or a path.
    Bot,
    Value,
}

const fn form(intent: Intent, parts: &'static [Part]) -> Form {
    Form { intent, parts }
}

const CONDITION: Part = Field(msg!("condition"), F::Value);
const VALUE: Part = Field(msg!("value"), F::Value);
const PATTERN: Part = Field(msg!("$name"), F::Pattern);
const SIDE: [Part; 2] = [Field(msg!("player"), F::Player), Field(msg!("move"), F::Move)];
const TANK: &[Part] = &[
    Word("TANK"),
    Field(msg!("name"), F::NewTank),
    Field(msg!("x"), F::Coordinate),
    Field(msg!("y"), F::Coordinate),
    Field(msg!("facing"), F::Facing),
];
const MATCH: &[Part] = &[Word("MATCH"), SIDE[0], SIDE[1], SIDE[0], SIDE[1]];
const ORDER: &[Part] = &[
    Optional(&[Field(msg!("time"), F::Time)]),
    Field(msg!("tank"), F::Tank),
    Field(msg!("action"), F::Action),
];

pub(crate) const ANGLE: Part = Field(msg!("angle"), F::Angle);
pub(crate) static HEADER: Form = form(
    Intent::Header,
    &[Field(msg!("first count"), F::Count), Field(msg!("second count"), F::Count)],
);

/// The statements that start with a keyword.
#[rustfmt::skip]
pub(crate) static STATEMENTS: [Form; 22] = [
    form(Intent::Start, &[
        Word("START"), Optional(&[Word("ENCODE")]), Optional(&[Word("SHIFT"), Field(msg!("step"), F::Integer)]),
        Otherwise(&[Word("CRACK")]),
    ]),
    form(Intent::End, &[Word("END"), Optional(&[Word("QUIET")])]),
    form(Intent::Terminator, &[Word("ENDOFINPUT")]),
    form(Intent::Open(Game::Battle), &[Word("BATTLE")]),
    form(Intent::Open(Game::Tournament), &[Word("TOURNAMENT"), Optional(&[Field(msg!("players"), F::Value)])]),
    form(Intent::Line(LineKind::Tank), TANK),
    form(Intent::Line(LineKind::Match), MATCH),
    form(Intent::Wait, &[Word("WAIT"), Field(msg!("seconds"), F::Value)]),
    form(Intent::Statement, &[Word("LET"), PATTERN, Word("="), VALUE]),
    form(Intent::Block, &[Word("IF"), CONDITION, Block]),
    form(Intent::Block, &[Word("ELSE"), Optional(&[Word("IF"), CONDITION]), Block]),
    form(Intent::Block, &[Word("REPEAT"), Field(msg!("count"), F::Value), Block]),
    form(Intent::Block, &[Word("WHILE"), CONDITION, Block]),
    form(Intent::Block, &[
        Word("FOR"), PATTERN, Word("IN"), Field(msg!("list or first"), F::Value),
        Optional(&[Word("TO"), Field(msg!("last"), F::Value), Optional(&[Word("STEP"), Field(msg!("step"), F::Value)])]),
        Block,
    ]),
    form(Intent::Statement, &[Word("BREAK")]),
    form(Intent::Statement, &[Word("CONTINUE")]),
    form(Intent::Definition, &[Word("DEF"), Field(msg!("name($a, $b)"), F::Signature), Block]),
    form(Intent::Statement, &[Word("RETURN"), Optional(&[VALUE])]),
    form(Intent::Statement, &[Word("PRINT"), Optional(&[VALUE])]),
    form(Intent::Statement, &[Word("EXPECT"), CONDITION, Optional(&[Word(","), Field(msg!("message"), F::Value)])]),
    form(Intent::Include, &[Word("INCLUDE"), Field(msg!("\"path\""), F::Path)]),
    form(Intent::Statement, &[Word("SEED"), Field(msg!("number"), F::Value)]),
];

/// The statements whose first word is not reserved, and may also name a tank or a function.
static UNRESERVED: [Form; 4] = [
    form(
        Intent::Statement,
        &[Word("BOT"), Field(msg!("tank"), F::Tank), Field(msg!("bot"), F::Bot)],
    ),
    form(Intent::Open(Game::Battle), &[Word("DUEL")]),
    form(Intent::Block, &[Word("IMAGINE"), Block]),
    form(Intent::Block, &[Word("TEST"), Field(msg!("\"name\""), F::Value), Block]),
];

impl Form {
    /// Every statement that starts with a word of the language, reserved or not.
    pub(crate) fn all() -> impl Iterator<Item = &'static Self> {
        STATEMENTS.iter().chain(&UNRESERVED)
    }

    /// The statement that starts with this word, reserved or not, in any letter case.
    pub(crate) fn named(word: &str) -> Option<&'static Self> {
        Self::all().find(|form| form.keyword().eq_ignore_ascii_case(word))
    }

    /// The statement that these tokens start. A word that is not reserved starts one only if
    /// what follows it belongs to no data line or call.
    pub(crate) fn of_statement(tokens: &[Token]) -> Option<&'static Self> {
        let (first, rest) = tokens.split_first()?;
        let is_no_name = match rest {
            [] => true,
            [next, ..] if first.is("BOT") => {
                let is_data =
                    |token: &Token| token.kind == TokenKind::Numeral || is_action(token.text);
                let has_data = rest.iter().take(2).any(is_data) || Move::named(next.text).is_some();
                (first.text == "BOT" || rest.len() > 1) && !has_data && !next.is("(")
            }
            [next, ..] if next.kind == TokenKind::Quoted || next.is("{") || next.is(":") => true,
            [next, ..] if next.is("(") && next.start == first.range().end => false,
            _ => rest.iter().any(|token| token.is("{")),
        };
        if is_no_name { Self::named(first.text) } else { Self::of_keyword(first.text) }
    }

    /// The statement that starts with this reserved word, in any letter case.
    pub(crate) fn of_keyword(word: &str) -> Option<&'static Self> {
        // Every data line that starts with a name asks, and the first letter mostly answers.
        let initial = word.bytes().next()?.to_ascii_uppercase();
        let is_it =
            |keyword: &str| keyword.as_bytes()[0] == initial && keyword.eq_ignore_ascii_case(word);
        STATEMENTS.iter().find(|form| is_it(form.keyword()))
    }

    pub(crate) fn of_line(kind: LineKind) -> Self {
        let parts = match kind {
            LineKind::Tank => &TANK[1..],
            LineKind::Match => &MATCH[1..],
            LineKind::Order => ORDER,
        };
        form(Intent::Line(kind), parts)
    }

    /// Empty for a data line.
    pub(crate) fn keyword(&self) -> &'static str {
        if let Word(keyword) = self.parts[0] { keyword } else { "" }
    }

    pub(crate) fn takes_block(&self) -> bool {
        self.parts.contains(&Block)
    }

    /// Every part of its first reading in order, optional or not.
    pub(crate) fn all_parts(&self) -> Vec<Part> {
        fn flatten(parts: &[Part]) -> Vec<Part> {
            let flat = |&part| match part {
                Optional(inner) => flatten(inner),
                Otherwise(_) => Vec::new(),
                _ => vec![part],
            };
            parts.iter().flat_map(flat).collect()
        }
        flatten(self.parts)
    }

    /// The form's words after the keyword, such as `IN`, `TO` and `STEP`.
    pub(crate) fn clauses(&self) -> impl Iterator<Item = &'static str> + use<> {
        let others = if let [.., Otherwise(others)] = self.parts { *others } else { &[] };
        let parts = self.all_parts().into_iter().skip(1).chain(others.iter().copied());
        parts.filter_map(|part| match part {
            Word(word) if word.starts_with(char::is_alphabetic) => Some(word),
            _ => None,
        })
    }
}

pub(crate) fn is_keyword(word: &str) -> bool {
    Form::of_keyword(word).is_some()
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&usage(self.parts))
    }
}

/// The parts as a manual would write them.
pub(crate) fn usage(parts: &[Part]) -> String {
    let words = parts.iter().map(|part| match *part {
        Word(text) => text.to_owned(),
        Field(name, _) => name.into(),
        Optional(inner) => format!("[{}]", usage(inner)),
        Otherwise(inner) => format!("| {}", usage(inner)),
        Block => "{ … }".to_owned(),
    });
    words.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::super::grammar::{Keywords, parse_line};
    use super::super::tokens::tokens;
    use super::*;

    fn example(part: Part) -> &'static str {
        match part {
            Word("ELSE") => "} ELSE",
            Word(word) => word,
            Field(_, F::NewTank | F::Tank) => "Fox",
            Field(_, F::Action) => "STOP",
            Field(_, F::Move) => "rock",
            Field(_, F::Pattern) => "[$m, $n]",
            Field(_, F::Signature) => "f($n)",
            Field(_, F::Path | F::Bot) => "\"a.rbc\"",
            Field(..) => "10",
            Optional(_) | Otherwise(_) => "",
            Block => "{ }",
        }
    }

    #[test]
    fn the_grammar_accepts_each_form_with_and_without_its_optional_parts() {
        let lines = [LineKind::Tank, LineKind::Order, LineKind::Match].map(Form::of_line);
        for form in STATEMENTS.iter().chain(&UNRESERVED).chain(&lines).chain([&HEADER]) {
            for parts in [form.parts.to_vec(), form.all_parts()] {
                let line = parts.into_iter().map(example).collect::<Vec<_>>().join(" ");
                assert!(parse_line(&line, Keywords::Reserved).is_ok(), "{line}");
            }
        }
    }

    #[test]
    fn a_word_that_is_not_reserved_starts_a_statement_only_where_it_is_no_name() {
        let keyword = |line| Form::of_statement(&tokens(line)).map(Form::keyword);
        assert_eq!(["test \"a\"", "TEST $name {"].map(keyword), [Some("TEST"); 2]);
        assert_eq!(keyword("IMAGINE {"), Some("IMAGINE"));
        assert_eq!(["duel", "DUEL 0 0 90"].map(keyword), [Some("DUEL"), None]);
        assert_eq!(["TEST 0 0 90", "IMAGINE SHOOT", "test($a) {"].map(keyword), [None; 3]);
        assert_eq!(["BOT A", "bot A a.rbc"].map(keyword), [Some("BOT"); 2]);
        assert_eq!(["Bot SHOT", "BOT TRUN 90", "BOT 10 20", "BOT rock 2"].map(keyword), [None; 4]);
    }

    #[test]
    fn the_table_has_the_keywords_of_the_grammar() {
        let grammar = include_str!("../../grammar/rbc.pest");
        let rule = grammar.split("\nkeyword =").nth(1).unwrap().split('}').next().unwrap();
        let mut in_grammar: Vec<_> = rule.split('"').skip(1).step_by(2).collect();
        let mut listed: Vec<_> = STATEMENTS.iter().map(Form::keyword).collect();
        in_grammar.sort_unstable();
        listed.sort_unstable();
        assert_eq!(in_grammar, listed);
    }
}
