//! Tells contest input from the many other files whose names end in `.in`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::solvers::battle::{Crossing, Heading};
use crate::solvers::tournament::Move;
use crate::source::{Encoding, require_regular_file};

/// So many bytes are looked at. They hold all the tanks of a battle and its first orders.
const START_LENGTH: u64 = 4096;

/// Whether the file starts as input for one of the three problems does, even with mistakes in it.
pub(crate) fn holds_contest_input(path: &Path) -> io::Result<bool> {
    require_regular_file(path)?;
    let mut start = Vec::new();
    File::open(path)?.take(START_LENGTH).read_to_end(&mut start)?;
    Ok(starts_as_contest_input(&Encoding::default().text(&start)))
}

fn starts_as_contest_input(text: &str) -> bool {
    let is_separator = |character: char| character.is_whitespace() || ",;".contains(character);
    let lines = text.split(['\r', '\n']).map(|line| line.split('#').next().unwrap_or_default());
    let lines: Vec<Vec<_>> = lines
        .map(|line| line.split(is_separator).filter(|field| !field.is_empty()).collect())
        .filter(|fields: &Vec<_>| !fields.is_empty())
        .collect();
    let is_header = |fields: &[&str]| fields.len() == 2 && fields.iter().all(|it| is_number(it));
    let Some(first) = lines.iter().position(|fields| !is_header(fields)) else { return false };
    // After a header, the first line may be the one with the mistake.
    let is_counted = first > 0;
    matches!(lines[0][..], [word] if word.eq_ignore_ascii_case("START"))
        || is_tank(&lines[first])
        || is_match(&lines[first])
        || is_counted && lines.iter().any(|fields| is_match(fields) || is_order(fields))
}

fn is_tank(fields: &[&str]) -> bool {
    let is_on_grid = |field: &str| field.parse().ok().and_then(Crossing::line_at).is_some();
    let is_heading = |field: &str| field.parse().ok().and_then(Heading::from_degrees).is_some();
    matches!(*fields, [name, x, y, facing]
        if !is_number(name) && is_on_grid(x) && is_on_grid(y) && is_heading(facing))
}

fn is_match(fields: &[&str]) -> bool {
    matches!(*fields, [_, one, _, other] if Move::named(one).or(Move::named(other)).is_some())
}

fn is_order(fields: &[&str]) -> bool {
    const ACTIONS: [&str; 4] = ["MOVE", "STOP", "TURN", "SHOOT"];
    matches!(*fields, [time, name, action] | [time, name, action, _]
        if is_number(time) && !is_number(name) && ACTIONS.contains(&action))
}

fn is_number(field: &str) -> bool {
    field.parse::<u64>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_editors() {
        let samples: serde_json::Value =
            serde_json::from_str(include_str!("../../../editors/tests/contest-input.json"))
                .unwrap();
        for (kind, is_contest) in [("contest", true), ("other", false)] {
            for text in samples[kind].as_array().unwrap() {
                assert_eq!(starts_as_contest_input(text.as_str().unwrap()), is_contest, "{text}");
            }
        }
    }

    #[test]
    fn a_mistake_does_not_hide_what_a_file_is() {
        for text in ["2 1\nA 0 5 90\nB 0 9 0\n0 A MOVE", "# mine\n2, 1\n1 rok 2 paper", "start\nA"]
        {
            assert!(starts_as_contest_input(text), "{text}");
        }
    }
}
