//! What may stand at the end of a statement that is being typed.

use super::fields::{Bracket, Fields};
use super::scope::Scope;
use crate::analysis::builtins::{Builtin, Expected};
use crate::language::tr;
use crate::solvers::tournament::Move;
use crate::syntax::forms::{ANGLE, FieldKind, Form, Part, usage};
use crate::syntax::{ACTIONS, Game, Intent, LineKind, Token, TokenKind, tokens};

/// The place at the end of a line that a word may fill.
pub(crate) struct Opening {
    /// Where the unfinished word begins.
    pub(crate) start: usize,
    pub(crate) wanted: Wanted,
    /// What comes next, as a manual would write it.
    pub(crate) form: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Nothing,
    OneOf(Vec<String>),
    Statement,
    /// Part of an expression, or one of these words.
    Value(Vec<String>),
    Variable,
    /// A key of the map that this variable and these keys lead to.
    Key(Vec<String>),
    /// The name of a function that is given one value.
    Function,
    Tank,
    Player,
    /// The tank or player that a function asks about.
    Subject,
    Action,
    ActionOrWait,
    Move,
    Path,
    /// A built-in bot or a bot's file, whose path is quoted if it is for a `BOT` line.
    Bot {
        is_field: bool,
    },
}

impl Wanted {
    pub(crate) fn one_of(words: &[&str]) -> Self {
        Self::OneOf(words.iter().map(|&word| word.to_owned()).collect())
    }
}

/// What is wanted next, and its form.
type Expectation = (Wanted, String);

pub(crate) fn opening_at_end(scope: &dyn Scope, line: &str) -> Opening {
    let tokens = tokens(line);
    let at = |start, (wanted, form)| Opening { start, wanted, form };
    let (start, earlier) = match &tokens[..] {
        [.., last] if last.range().end < line.len() => (line.len(), &tokens[..]),
        [include, path] if include.is("INCLUDE") && path.text.rfind('"') == Some(0) => {
            return at(path.start + 1, bare(Wanted::Path));
        }
        [.., bot, _, path] if bot.is("BOT") && path.text.rfind('"') == Some(0) => {
            return at(path.start + 1, bare(Wanted::Path));
        }
        [.., last] if last.kind == TokenKind::Quoted => {
            return opening_in_text(scope, last)
                .unwrap_or_else(|| at(last.start, bare(Wanted::Nothing)));
        }
        [.., last] if last.kind == TokenKind::Comment => {
            return at(last.start, bare(Wanted::Nothing));
        }
        [.., last] if last.kind == TokenKind::Variable || last.is("$") => {
            return at(last.start, bare(Wanted::Variable));
        }
        [.., turn, minus] | [.., turn, minus, Token { kind: TokenKind::Numeral, .. }]
            if turn.is("TURN") && minus.is("-") =>
        {
            return at(minus.start, bare(next_part(&[ANGLE]).0));
        }
        [earlier @ .., last] if last.kind != TokenKind::Symbol => (last.start, earlier),
        _ => (line.len(), &tokens[..]),
    };
    if earlier.last().is_some_and(|token| token.is("}")) {
        return at(start, bare(Wanted::one_of(&["ELSE "])));
    }
    if earlier.last().is_some_and(|token| token.is(".") && token.range().end == start) {
        return at(start, bare(path_before_dot(earlier).map_or(Wanted::Nothing, Wanted::Key)));
    }
    let fields = Fields::of(earlier);
    let next = match (fields.open.last(), earlier.last()) {
        (Some(&Bracket { callee: Some(callee), commas }), Some(last))
            if last.is("(") && commas == 0 || last.is(",") =>
        {
            argument(scope, callee, commas)
        }
        (Some(_), _) => bare(Wanted::Value(Vec::new())),
        (None, _) => after(scope, &fields.heads),
    };
    // A word that touched a closing bracket would spoil the field.
    let is_glued = start == line.len() && line.ends_with([')', ']']);
    at(start, if is_glued { bare(Wanted::Nothing) } else { next })
}

/// The opening after an open `{` in quoted text, which holds a value as a bracket does.
fn opening_in_text(scope: &dyn Scope, text: &Token) -> Option<Opening> {
    let (before, value) = text.text.rsplit_once('{')?;
    if before.ends_with('\\') || value.contains(['}', '"']) {
        return None;
    }
    let opening = opening_at_end(scope, &format!("({value}"));
    Some(Opening { start: text.start + before.len() + opening.start, ..opening })
}

/// The variable without its `$`, and the keys, of tokens that end as in `$map.key.`.
fn path_before_dot(tokens: &[Token]) -> Option<Vec<String>> {
    let start = tokens.iter().rposition(|token| token.kind == TokenKind::Variable)?;
    let steps = tokens[start..].chunks(2).enumerate().map(|(index, step)| match step {
        [name, dot] if dot.is(".") && (index == 0 || name.kind == TokenKind::Word) => {
            Some(name.text.trim_start_matches('$').to_owned())
        }
        _ => None,
    });
    steps.collect()
}

/// The argument at this index of a call. The first shows the form of all.
fn argument(scope: &dyn Scope, callee: &str, index: usize) -> Expectation {
    let own = scope.functions().into_iter().find(|function| function.name == callee);
    let builtin = Builtin::named(callee).filter(|_| own.is_none());
    let usage = own.as_ref().map_or(builtin.map_or("", Builtin::usage), |own| &own.usage);
    let form = usage.split_once('(').filter(|_| index == 0).map_or("", |(_, rest)| rest);
    let wanted = match builtin.and_then(|builtin| builtin.parameters().get(index)) {
        Some(Expected::Tank | Expected::Player) => Wanted::Subject,
        Some(Expected::Function) => Wanted::Function,
        _ => Wanted::Value(Vec::new()),
    };
    (wanted, form.to_owned())
}

fn after(scope: &dyn Scope, fields: &[Token]) -> Expectation {
    let [first, rest @ ..] = fields else { return bare(Wanted::Statement) };
    let is_tank = scope.has_tank(first.text);
    let form = if is_tank { Form::of_keyword(first.text) } else { Form::of_statement(fields) };
    match form.filter(|_| !scope.is_counting()) {
        Some(form) => after_keyword(form, rest),
        None => in_data_line(scope, fields),
    }
}

fn in_data_line(scope: &dyn Scope, fields: &[Token]) -> Expectation {
    let game = scope.open_game();
    let (is_battle, is_tournament) = match game {
        Some(Game::Battle) => (true, false),
        Some(Game::Tournament) => (false, true),
        None => (false, false),
    };
    let is_move = |field: &Token| Move::named(field.text).is_some();
    let is_action = |field: &Token| ACTIONS.iter().any(|action| field.is(action));
    let is_number = |field: &Token| field.kind == TokenKind::Numeral;
    let is_operator = |field: &Token| field.kind == TokenKind::Symbol && !field.is("(");
    let is_tank =
        |field: &Token| field.kind != TokenKind::Word || (is_battle && scope.has_tank(field.text));
    match fields {
        [_, .., last] if last.is("TURN") => next_part(&[ANGLE]),
        [turn] if turn.is("TURN") && scope.takes_bare_actions() => next_part(&[ANGLE]),
        [.., last] if last.is(";") && scope.takes_bare_actions() => {
            (Wanted::ActionOrWait, tr!("MOVE | STOP | SHOOT | TURN angle | WAIT").to_owned())
        }
        [.., last] if last.is(";") => in_line(LineKind::Order, 2),
        _ if fields.iter().any(is_operator) => bare(Wanted::Value(Vec::new())),
        [_, shown, rest @ ..] if is_move(shown) && !is_tank(shown) => {
            in_line(LineKind::Match, rest.len() + 2)
        }
        [_] if is_tournament => in_line(LineKind::Match, 1),
        [_, .., last] if is_action(last) => bare(Wanted::Nothing),
        [time] if is_number(time) && game.is_some() => in_line(LineKind::Order, 1),
        [player] if is_number(player) => bare(Wanted::Move),
        [tank] if is_tank(tank) => in_line(LineKind::Order, 2),
        [time, tank] if is_tank(time) && !is_number(tank) => in_line(LineKind::Order, 2),
        [_] if scope.is_in_block() => bare(Wanted::Action),
        [_] if game.is_none() => (Wanted::Move, in_line(LineKind::Tank, 1).1),
        [name, numbers @ ..] if !is_tank(name) && numbers.iter().all(is_number) => {
            in_line(LineKind::Tank, fields.len())
        }
        _ => bare(Wanted::Nothing),
    }
}

/// Follows the typed fields through the form. An expression takes any number of them.
fn after_keyword(form: &Form, fields: &[Token]) -> Expectation {
    if fields.is_empty() || matches!(form.intent, Intent::Line(_)) || form.keyword() == "BOT" {
        return next_part(form.parts.get(1 + fields.len()..).unwrap_or_default());
    }
    let (parts, mut next, mut is_in_value) = (form.all_parts(), 1, false);
    for field in fields {
        let clause = parts[next..]
            .iter()
            .position(|part| matches!(part, Part::Word(word) if field.is(word)));
        (next, is_in_value) = match (clause, parts.get(next)) {
            (Some(skipped), _) => (next + skipped + 1, false),
            (None, Some(Part::Field(_, kind))) if !is_in_value => {
                (next + 1, *kind == FieldKind::Value)
            }
            _ => (next, is_in_value),
        };
    }
    bare(if is_in_value {
        Wanted::Value(clauses(&parts[next..]))
    } else {
        next_part(&parts[next..]).0
    })
}

fn in_line(kind: LineKind, fields: usize) -> Expectation {
    next_part(Form::of_line(kind).all_parts().get(fields..).unwrap_or_default())
}

/// The first of these parts of a form.
fn next_part(parts: &[Part]) -> Expectation {
    let (wanted, choices) = match parts.first() {
        Some(Part::Optional([Part::Field(_, FieldKind::Value)])) => {
            (Wanted::Value(Vec::new()), None)
        }
        Some(Part::Optional(_)) => {
            let openings = parts.iter().filter_map(|part| match part {
                Part::Optional(inner) | Part::Otherwise(inner) => clauses(inner).into_iter().next(),
                _ => None,
            });
            (Wanted::OneOf(openings.collect()), None)
        }
        Some(Part::Word(_)) => (Wanted::OneOf(clauses(&parts[..parts.len().min(2)])), None),
        Some(Part::Field(_, kind)) => match kind {
            FieldKind::Tank => (Wanted::Tank, None),
            FieldKind::Bot => (Wanted::Bot { is_field: true }, None),
            FieldKind::Player => (Wanted::Player, None),
            FieldKind::Value => (Wanted::Value(Vec::new()), None),
            FieldKind::Facing => (Wanted::one_of(&["0", "90", "180", "270"]), None),
            FieldKind::Angle => (Wanted::one_of(&["90", "-90", "180"]), Some("90 | -90 | 180")),
            FieldKind::Action => (Wanted::Action, Some(tr!("MOVE | STOP | SHOOT | TURN angle"))),
            FieldKind::Move => (Wanted::Move, Some("rock | paper | scissors")),
            _ => (Wanted::Nothing, None),
        },
        Some(Part::Block | Part::Otherwise(_)) | None => (Wanted::Nothing, None),
    };
    (wanted, choices.map_or_else(|| usage(parts), str::to_owned))
}

/// The words among these parts, each with a blank after it if a field follows.
fn clauses(parts: &[Part]) -> Vec<String> {
    let words = parts.iter().enumerate().filter_map(|(at, part)| match (part, parts.get(at + 1)) {
        (Part::Word(word), Some(Part::Field(..))) => Some(format!("{word} ")),
        (Part::Word(word), _) => Some((*word).to_owned()),
        _ => None,
    });
    words.collect()
}

fn bare(wanted: Wanted) -> Expectation {
    (wanted, String::new())
}
