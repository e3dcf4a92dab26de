//! Tells contest input from the many other files whose names end in `.in`.

use crate::diagnostic::closest;
use crate::solvers::battle::{Crossing, Heading};
use crate::solvers::tournament::Move;
use crate::source::Encoding;

/// So many bytes are looked at. They hold all the tanks of a battle and its first orders.
pub(super) const START_LENGTH: usize = 4096;

pub(super) fn starts_as_contest_input(start: &[u8]) -> bool {
    let text = Encoding::default().text(start);
    let is_separator = |character: char| character.is_whitespace() || ",;".contains(character);
    let lines = text.split(['\r', '\n']).map(|line| line.split('#').next().unwrap_or_default());
    let lines: Vec<Vec<_>> = lines
        .map(|line| line.split(is_separator).filter(|field| !field.is_empty()).collect())
        .filter(|fields: &Vec<_>| !fields.is_empty())
        .collect();
    holds_messages(&lines) || holds_games(&lines)
}

/// Two of the three keywords must have lines of their own.
fn holds_messages(lines: &[Vec<&str>]) -> bool {
    let has_line = |keyword: &&str| lines.iter().any(|fields| *fields == [*keyword]);
    ["START", "END", "ENDOFINPUT"].into_iter().filter(has_line).count() >= 2
}

/// Most lines must have the shape of a game's line, and one must be unmistakable.
fn holds_games(lines: &[Vec<&str>]) -> bool {
    let is_header_or_terminator =
        |fields: &&Vec<&str>| fields.len() <= 2 && fields.iter().all(|field| is_number(field));
    let is_counted = lines.first().is_some_and(|fields| is_header_or_terminator(&fields));
    let data: Vec<_> = lines.iter().filter(|fields| !is_header_or_terminator(fields)).collect();
    if data.is_empty() {
        // A tournament of one player has no matches.
        return matches!(lines, [first, .., last] if first[0] == "1" && *last == ["0"]);
    }
    let is_unmistakable =
        |fields: &&Vec<&str>| is_match(fields) || is_order(fields) || is_counted && is_tank(fields);
    let shaped = data.iter().filter(|fields| has_game_shape(fields) || is_unmistakable(fields));
    2 * shaped.count() > data.len() && data.iter().any(is_unmistakable)
}

fn has_game_shape(fields: &[&str]) -> bool {
    let numbers: Vec<_> = fields.iter().map(|field| is_number(field)).collect();
    matches!(numbers[..], [false, true, true, true] | [true, false, _, _] | [true, false, false])
}

fn is_tank(fields: &[&str]) -> bool {
    let is_on_grid = |field: &str| field.parse().ok().and_then(Crossing::line_at).is_some();
    let is_heading = |field: &str| field.parse().ok().and_then(Heading::from_degrees).is_some();
    matches!(*fields, [name, x, y, facing]
        if !is_number(name) && is_on_grid(x) && is_on_grid(y) && is_heading(facing))
}

/// The moves may be misspelt.
fn is_match(fields: &[&str]) -> bool {
    let is_move = |field| closest(field, Move::ALL.map(Move::name)).is_some();
    matches!(*fields, [_, one, _, other] if is_move(one) && is_move(other))
}

fn is_order(fields: &[&str]) -> bool {
    const ACTIONS: [&str; 4] = ["MOVE", "STOP", "TURN", "SHOOT"];
    matches!(*fields, [time, name, action] | [time, name, action, _]
        if is_number(time) && !is_number(name) && closest(action, ACTIONS).is_some())
}

fn is_number(field: &str) -> bool {
    field.parse::<i64>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_input_for_the_three_problems_is_contest_input() {
        for text in [
            "START\nNS BFW\nEND\n",
            "2 2\r\nFox 30 0 90\r\nOwl 30 90 0\r\n",
            "\n1 0\n2 4\n1 rock 2 paper\n",
        ] {
            assert!(starts_as_contest_input(text.as_bytes()), "{text}");
        }
        for text in [
            "",
            "include README.md\n",
            "requests>=2\n",
            "STARTUP = @STARTUP@\n",
            "3 2\n1 2\n2 3\n",
            "2 1\n10 20 30 90\n",
            "5 3\nQ 1 2 0\n",
        ] {
            assert!(!starts_as_contest_input(text.as_bytes()), "{text}");
        }
    }

    #[test]
    fn a_mistake_does_not_hide_what_a_file_is() {
        for text in [
            "2 1\nA 0 5 90\nB 0 9 0\n0 A MOVE",
            "# mine\n2, 1\n1 rok 2 papr",
            "STRAT\nA\nEND\nENDOFINPUT",
            "1 1\r\n0\r\n",
        ] {
            assert!(starts_as_contest_input(text.as_bytes()), "{text}");
        }
    }

    #[test]
    fn one_plausible_line_is_not_enough() {
        for text in [
            "Alice,90,80,90",
            "start\nbuy milk\nend",
            "3 2\nalice 10 20 0\nbob 3.0 4.0 7",
            "2 2\n1 rock 2 granite\n1.0 2.0",
        ] {
            assert!(!starts_as_contest_input(text.as_bytes()), "{text}");
        }
    }
}
