//! What may stand at the end of a statement that is being typed.

use super::Assistant;
use super::fields::Fields;
use crate::interpreter::{BUILTINS, Game};
use crate::solvers::tournament::Move;
use crate::syntax::{ACTIONS, Function, KEYWORDS, Keywords, Token, TokenKind, tokens};

const FACINGS: Wanted = Wanted::OneOf(&["0", "90", "180", "270"]);
const ANGLES: Wanted = Wanted::OneOf(&["90", "-90", "180"]);
const VALUE: Wanted = Wanted::Value(&[]);
const ACTION_FORM: &str = "MOVE | STOP | SHOOT | TURN angle";
const MOVE_FORM: &str = "rock | paper | scissors";
const TANK_FORM: [&str; 4] = ["name", "x", "y", "facing"];

pub(super) struct Place {
    /// Where the unfinished word begins.
    pub(super) start: usize,
    pub(super) wanted: Wanted,
    /// What comes next, as a manual would write it.
    pub(super) form: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wanted {
    Nothing,
    OneOf(&'static [&'static str]),
    Statement,
    /// Part of an expression, or one of these words.
    Value(&'static [&'static str]),
    Variable,
    Tank,
    Player,
    /// The tank or player that a function asks about.
    Subject,
    Action,
    Move,
    Command,
    Topic,
    Code,
    Path,
}

type Next = (Wanted, String);

impl Assistant {
    pub(super) fn place_in_statement(&self, line: &str) -> Place {
        let tokens = tokens(line);
        let at = |start, (wanted, form)| Place { start, wanted, form };
        let (start, earlier) = match &tokens[..] {
            [.., last] if last.range().end < line.len() => (line.len(), &tokens[..]),
            [include, path] if include.is("INCLUDE") && path.text.rfind('"') == Some(0) => {
                return at(path.start + 1, bare(Wanted::Path));
            }
            [.., last] if matches!(last.kind, TokenKind::Quoted | TokenKind::Comment) => {
                return at(last.start, bare(Wanted::Nothing));
            }
            [.., last] if last.kind == TokenKind::Variable || last.is("$") => {
                return at(last.start, bare(Wanted::Variable));
            }
            [.., turn, minus] | [.., turn, minus, Token { kind: TokenKind::Numeral, .. }]
                if turn.is("TURN") && minus.is("-") =>
            {
                return at(minus.start, bare(ANGLES));
            }
            [earlier @ .., last] if last.kind != TokenKind::Symbol => (last.start, earlier),
            _ => (line.len(), &tokens[..]),
        };
        if earlier.last().is_some_and(|it| it.is("}")) {
            return at(start, bare(Wanted::OneOf(&["ELSE "])));
        }
        let fields = Fields::of(earlier);
        let next = match (fields.open.last(), earlier.last()) {
            (Some(&Some(callee)), Some(last)) if last.is("(") => self.first_argument(callee),
            (Some(_), _) => bare(VALUE),
            (None, _) => self.after(&fields.heads),
        };
        // A word that touched a closing bracket would spoil the field.
        let is_glued = start == line.len() && line.ends_with([')', ']']);
        at(start, if is_glued { bare(Wanted::Nothing) } else { next })
    }

    fn first_argument(&self, callee: &str) -> Next {
        let own = self.state.environment.functions().find(|it| *it.name == *callee);
        let builtin = || BUILTINS.iter().find(|it| it.name() == callee).map(|it| it.usage.into());
        let usage = own.map(Function::signature).or_else(builtin).unwrap_or_default();
        let form = usage.split_once('(').map_or("", |(_, parameters)| parameters);
        (if matches!(form, "tank)" | "player)") { Wanted::Subject } else { VALUE }, form.to_owned())
    }

    fn after(&self, fields: &[Token]) -> Next {
        let [first, rest @ ..] = fields else { return bare(Wanted::Statement) };
        let is_reserved = self.state.cases.context().keywords != Keywords::Free;
        match KEYWORDS.into_iter().find(|(keyword, _)| is_reserved && first.is(keyword)) {
            Some((keyword, form)) => after_keyword(keyword, form, rest),
            None => self.in_data_line(fields),
        }
    }

    fn in_data_line(&self, fields: &[Token]) -> Next {
        let game = self.state.cases.open_game();
        let is_move = |field: &Token| Move::named(field.text).is_some();
        let is_action = |field: &Token| ACTIONS.iter().any(|action| field.is(action));
        let is_number = |field: &Token| field.kind == TokenKind::Numeral;
        let is_operator = |field: &Token| field.kind == TokenKind::Symbol && !field.is("(");
        let is_tank = |field: &Token| {
            let battle = self.state.cases.battle().filter(|_| game == Some(Game::Battle));
            field.kind != TokenKind::Word || battle.is_some_and(|it| it.find(field.text).is_some())
        };
        match fields {
            [_, .., last] if last.is("TURN") => (ANGLES, "90 | -90 | 180".to_owned()),
            [.., last] if last.is(";") => (Wanted::Action, ACTION_FORM.to_owned()),
            _ if fields.iter().any(is_operator) => bare(VALUE),
            [_, shown, rest @ ..] if is_move(shown) && !is_tank(shown) => in_match(rest.len() + 2),
            [_] if game == Some(Game::Tournament) => in_match(1),
            [_, .., last] if is_action(last) => bare(Wanted::Nothing),
            [time] if is_number(time) && game.is_some() => (Wanted::Tank, "tank action".to_owned()),
            [player] if is_number(player) => bare(Wanted::Move),
            [tank] if is_tank(tank) => (Wanted::Action, ACTION_FORM.to_owned()),
            [time, tank] if is_tank(time) && !is_number(tank) => {
                (Wanted::Action, ACTION_FORM.to_owned())
            }
            [_] if !self.pending.is_empty() => bare(Wanted::Action),
            [_] if game.is_none() => (Wanted::Move, in_tank(1).1),
            [name, numbers @ ..] if !is_tank(name) && numbers.iter().all(is_number) => {
                in_tank(fields.len())
            }
            _ => bare(Wanted::Nothing),
        }
    }
}

fn after_keyword(keyword: &str, form: &str, fields: &[Token]) -> Next {
    let wanted = match (keyword, fields) {
        ("TANK", _) => return in_tank(fields.len()),
        ("MATCH", _) => return in_match(fields.len()),
        ("START", []) => Wanted::OneOf(&["ENCODE", "SHIFT "]),
        ("START", [encode]) if encode.is("ENCODE") => Wanted::OneOf(&["SHIFT "]),
        ("END", []) => Wanted::OneOf(&["QUIET"]),
        ("ELSE", []) => return (Wanted::OneOf(&["IF "]), "[IF condition] {".to_owned()),
        ("FOR", [_]) => Wanted::OneOf(&["IN "]),
        ("FOR", [_, _, _, ..]) => Wanted::Value(&["TO ", "STEP "]),
        ("LET" | "FOR", [])
        | (
            "START" | "END" | "ENDOFINPUT" | "BATTLE" | "BREAK" | "CONTINUE" | "DEF" | "INCLUDE",
            _,
        ) => Wanted::Nothing,
        _ => VALUE,
    };
    let rest = form.strip_prefix(keyword).filter(|_| fields.is_empty());
    (wanted, rest.unwrap_or_default().trim_start().to_owned())
}

fn in_tank(fields: usize) -> Next {
    let wanted = if fields + 1 == TANK_FORM.len() { FACINGS } else { Wanted::Nothing };
    (wanted, TANK_FORM.get(fields..).unwrap_or_default().join(" "))
}

fn in_match(fields: usize) -> Next {
    match fields {
        0 => (Wanted::Player, "player move player move".to_owned()),
        2 => (Wanted::Player, "player move".to_owned()),
        1 | 3 => (Wanted::Move, MOVE_FORM.to_owned()),
        _ => bare(Wanted::Nothing),
    }
}

fn bare(wanted: Wanted) -> Next {
    (wanted, String::new())
}
