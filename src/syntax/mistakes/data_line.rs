//! Holds a broken data line against the form of its kind, field by field.

use super::suspect::{Chunk, Suspect};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::syntax::data::LineKind;
use crate::syntax::grammar::Keywords;
use crate::syntax::help;
use crate::syntax::name::invalid_name;
use crate::syntax::tokens::{Token, TokenKind};

const ACTION_HELP: &str = "the actions are `MOVE`, `STOP`, `SHOOT` and `TURN angle`";
const ANGLE_HELP: &str = "give a multiple of 90: `TURN 90` turns left and `TURN -90` right";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Name,
    Integer,
    Count,
    Player,
    Move,
    Action,
}

/// A field of a form: what a message calls it, and what it takes.
type Wanted = (&'static str, Sort);

struct Form {
    noun: &'static str,
    fields: Vec<Wanted>,
    usage: &'static str,
    /// The statement that computes its fields, if this line is not that statement already.
    computed_by: Option<&'static str>,
}

impl Suspect<'_> {
    pub(super) fn check_header(&self) -> Option<Diagnostic> {
        let form = Form {
            noun: "header",
            fields: vec![("first count", Sort::Count), ("second count", Sort::Count)],
            usage: "a header is `tanks orders` for a battle and `players meetings` for a tournament; a title starts with `#`",
            computed_by: None,
        };
        self.check_form(&form, &self.chunks)
    }

    pub(super) fn check_fields(&self, kind: LineKind) -> Option<Diagnostic> {
        let (fields, usage, keyword) = match kind {
            LineKind::Order => return self.check_order(),
            LineKind::Tank => (
                vec![
                    ("name", Sort::Name),
                    ("x coordinate", Sort::Integer),
                    ("y coordinate", Sort::Integer),
                    ("facing", Sort::Integer),
                ],
                "a tank is `name x y facing`, as in `A 0 0 90`",
                "TANK",
            ),
            LineKind::Match => (
                vec![
                    ("first player", Sort::Player),
                    ("first move", Sort::Move),
                    ("second player", Sort::Player),
                    ("second move", Sort::Move),
                ],
                "a match is `player move player move`, as in `1 rock 2 paper`",
                "MATCH",
            ),
        };
        let is_plain = self.keyword().is_none();
        let form =
            Form { noun: kind.noun(), fields, usage, computed_by: is_plain.then_some(keyword) };
        self.check_form(&form, &self.chunks[usize::from(!is_plain)..])
    }

    fn check_order(&self) -> Option<Diagnostic> {
        let usage = "an order is `[time] tank action`, as in `2 A SHOOT` or `A TURN 90; MOVE`";
        let is_action_at = |index| self.chunk_is(index, |it| it.likely_action().is_some());
        let is_timed = self.chunk_is(0, Chunk::is_numeric) || (is_action_at(2) && !is_action_at(1));
        let mut start = vec![("time", Sort::Integer), ("tank", Sort::Name)];
        start.drain(..usize::from(!is_timed));
        self.chunks.split(|chunk| chunk.text == ";").find_map(|part| {
            let mut fields = std::mem::take(&mut start);
            let is_turn =
                part.get(fields.len()).is_some_and(|it| it.text.eq_ignore_ascii_case("TURN"));
            let angle = part.get(fields.len() + 1..).unwrap_or_default();
            // An angle is a whole expression, whose mistakes are those of any expression.
            let is_expression = is_turn && angle.iter().any(|chunk| chunk.is_computed());
            fields.push(("action", Sort::Action));
            fields.extend((is_turn && !is_expression).then_some(("angle", Sort::Integer)));
            let part = if is_expression { &part[..fields.len()] } else { part };
            self.check_form(&Form { noun: "order", fields, usage, computed_by: None }, part)
        })
    }

    fn check_form(&self, form: &Form, chunks: &[Chunk]) -> Option<Diagnostic> {
        if let Some(error) = chunks.iter().find_map(|&chunk| self.check_computed(form, chunk)) {
            return Some(error);
        }
        let fits = |index: usize, field: usize| {
            let pair = chunks.get(index).zip(form.fields.get(field));
            pair.is_some_and(|(&chunk, &(_, sort))| {
                chunk.is_computed_field() && sort != Sort::Action || is_of(chunk, sort)
            })
        };
        let fits_without = |extra: usize| {
            (0..form.fields.len()).all(|field| fits(field + usize::from(field >= extra), field))
        };
        if chunks.len() == form.fields.len() + 1
            && let Some(extra) = (0..chunks.len())
                .filter(|&it| fits_without(it))
                .max_by_key(|&it| chunks[it].is_name())
        {
            return Some(self.extra(form, &chunks[extra..=extra]));
        }
        for (index, &wanted) in form.fields.iter().enumerate() {
            let Some(&chunk) = chunks.get(index) else {
                return Some(self.missing(form, wanted, chunks.last().copied(), "after"));
            };
            let lacks_tank = wanted.0 == "tank" && chunk.is_action() && !fits(index + 1, index + 1);
            if fits(index, index) && !lacks_tank {
                continue;
            }
            return Some(
                if lacks_tank || chunks.len() < form.fields.len() && fits(index, index + 1) {
                    self.missing(form, wanted, Some(chunk), "before")
                } else if chunks.len() > form.fields.len() && fits(index + 1, index) {
                    self.extra(form, &chunks[index..=index])
                } else {
                    self.misfit(form, wanted, chunk)
                },
            );
        }
        chunks
            .get(form.fields.len()..)
            .filter(|rest| !rest.is_empty())
            .map(|rest| self.extra(form, rest))
    }

    fn check_computed(&self, form: &Form, chunk: Chunk) -> Option<Diagnostic> {
        let (message, help) = match form.computed_by {
            _ if !chunk.is_computed() || form.noun == "header" => return None,
            Some(keyword) => (
                format!("a plain {} line holds only literals", form.noun),
                match self.context.keywords {
                    Keywords::Free => {
                        format!("`{keyword}` computes fields, but only in a case without a header")
                    }
                    _ => format!(
                        "start the line with `{keyword}`, and put any arithmetic in parentheses"
                    ),
                },
            ),
            None if chunk.is_computed_field() => return None,
            None => (
                "an expression in a field needs parentheses".to_owned(),
                "a field is a literal, `$name`, quoted text, a call or `(expression)`".to_owned(),
            ),
        };
        Some(self.error(Code::ComputedField, chunk.range(), message).with_help(help))
    }

    fn missing(
        &self,
        form: &Form,
        (field, sort): Wanted,
        beside: Option<Chunk>,
        side: &str,
    ) -> Diagnostic {
        let range =
            beside.map_or_else(|| self.find(";").map_or(self.whole(), Token::range), Chunk::range);
        let help = match (field, sort) {
            ("angle", _) => ANGLE_HELP,
            (_, Sort::Action) => ACTION_HELP,
            _ => form.usage,
        };
        self.error(Code::MissingField, range, format!("this {} is missing its {field}", form.noun))
            .with_label(format!("the {field} goes {side} this"))
            .with_help(help)
    }

    fn extra(&self, form: &Form, extra: &[Chunk]) -> Diagnostic {
        let range = extra[0].range().start..extra[extra.len() - 1].range().end;
        let message = format!(
            "{} does not belong in this {}",
            quoted(&self.folded.text()[range.clone()]),
            form.noun
        );
        let help = match form.fields.last() {
            Some((_, Sort::Action)) if extra[0].is_numeric() => {
                "only `TURN` takes a number; `WAIT n` lets n seconds pass"
            }
            _ => form.usage,
        };
        self.error(Code::ExtraField, range, message).with_help(help)
    }

    fn misfit(&self, form: &Form, (field, sort): Wanted, chunk: Chunk) -> Diagnostic {
        let text = quoted(chunk.text);
        let (code, message, help) = match sort {
            Sort::Move => (
                Code::UnknownMove,
                format!("{text} is not a move"),
                help::for_move(chunk.likely_move()),
            ),
            Sort::Action => {
                (Code::UnknownAction, format!("{text} is not an action"), action_help(chunk))
            }
            Sort::Count if chunk.is_integer() => (
                Code::InvalidHeader,
                "a header's counts cannot be negative".to_owned(),
                form.usage.to_owned(),
            ),
            Sort::Name | Sort::Player if sort == Sort::Name || !chunk.is_numeric() => {
                return invalid_name(chunk.text, self.span(chunk.range()));
            }
            _ => (
                Code::NotAnInteger,
                format!("the {field} must be a whole number, not {text}"),
                integer_help(field, chunk).unwrap_or_else(|| form.usage.to_owned()),
            ),
        };
        self.error(code, chunk.range(), message).with_help(help)
    }

    pub(super) fn unknown_statement(&self) -> Diagnostic {
        let is_expression = self.tokens.iter().any(|token| token.kind == TokenKind::Quoted)
            && self.tokens[0].kind != TokenKind::Word;
        let help = if is_expression {
            "`PRINT` shows a value; a title or a note starts with `#`"
        } else {
            "if it is a title or a note, start it with `#`; message text goes between `START` and `END`"
        };
        let message = format!(
            "{} is not a statement or a data line",
            quoted(&self.folded.text()[self.whole()])
        );
        self.error(Code::UnknownStatement, self.whole(), message).with_help(help)
    }
}

fn is_of(chunk: Chunk, sort: Sort) -> bool {
    match sort {
        Sort::Name => chunk.is_name(),
        Sort::Integer => chunk.is_integer(),
        Sort::Count => chunk.is_integer() && !chunk.text.starts_with('-'),
        Sort::Player => chunk.is_integer() || (chunk.is_name() && !chunk.is_move()),
        Sort::Move => chunk.is_move(),
        Sort::Action => chunk.is_action(),
    }
}

fn action_help(chunk: Chunk) -> String {
    let number = chunk.text.trim_start_matches(char::is_alphabetic);
    match (chunk.text.to_ascii_uppercase().as_str(), chunk.likely_action()) {
        ("LEFT", _) => "`TURN 90` turns left".to_owned(),
        ("RIGHT", _) => "`TURN -90` turns right".to_owned(),
        ("WAIT", _) => "`WAIT n` stands on a line of its own, with no tank".to_owned(),
        _ if chunk.is_computed() => "an action cannot be computed; choose it with `IF`".to_owned(),
        (_, Some("TURN")) if !number.is_empty() => format!("did you mean `TURN {number}`?"),
        (_, Some(meant)) => format!("did you mean `{meant}`?"),
        (_, None) => ACTION_HELP.to_owned(),
    }
}

fn integer_help(field: &str, chunk: Chunk) -> Option<String> {
    let digits = chunk.text.trim_end_matches(|c: char| !c.is_ascii_digit());
    let whole = chunk.text.split_once('.').filter(|(_, zeros)| zeros.bytes().all(|it| it == b'0'));
    let plain = whole.map_or(digits, |(whole, _)| whole);
    Some(match field {
        _ if chunk.text.contains('O') && chunk.text.replace('O', "0").parse::<i64>().is_ok() => {
            "it holds the letter `O` in place of the digit `0`".to_owned()
        }
        _ if plain.parse::<i64>().is_ok() => format!("write {}", quoted(plain)),
        "time" if chunk.is_numeric() => {
            "orders are given at whole seconds; only hits fall between".to_owned()
        }
        "facing" => help::FACINGS.to_owned(),
        "angle" => ANGLE_HELP.to_owned(),
        _ => return None,
    })
}
