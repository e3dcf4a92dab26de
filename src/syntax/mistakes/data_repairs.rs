//! Repairs of tanks, orders and matches whose fields are there, but not in the form of their line.

use super::bad_line::{BadLine, Finding};
use super::chunk::{Chunk, chunks};
use super::mistake::Mistake;
use super::statement_repairs::GUESS;
use super::words;
use crate::solvers::battle::{CELL, Crossing, Heading};
use crate::solvers::tournament::Move;
use crate::syntax::ast::Intent;
use crate::syntax::data::LineKind;
use crate::syntax::forms::is_keyword;
use crate::syntax::grammar::{Rule, parse};
use crate::syntax::name::is_name;
use crate::syntax::tokens::{Token, TokenKind};
use crate::syntax::vocabulary::is_action;
use crate::syntax::{nesting, range_of};

const SEPARATORS: [char; 8] = [';', '|', ':', '(', ')', '"', '=', '°'];

pub(super) fn find(line: &BadLine, found: &mut Vec<Finding>) {
    for statement in line.statements() {
        let chunks = chunks(line.folded.text(), statement);
        found.extend(keyword_as_name(line, statement));
        found.extend(unjoined_actions(&chunks));
        found.extend(computed_fields(line, &chunks));
        found.extend(rearranged(line, statement));
    }
}

fn keyword_as_name(line: &BadLine, statement: &[Token]) -> Option<Finding> {
    let (first, text) =
        (statement.first().filter(|token| is_keyword(token.text))?, line.text(range_of(statement)));
    let finding = Finding::new(Mistake::KeywordAsName, first.range()).costing(3).safe_if(false);
    match parse(Rule::counted_line, text).ok()??.as_rule() {
        Rule::tank if !first.is("TANK") && !first.is("PRINT") && is_place(&cells(text)[1..]) => {
            Some(finding.insert(first.start, "TANK "))
        }
        Rule::rps_match if !first.is("MATCH") => Some(finding.insert(first.start, "MATCH ")),
        Rule::order => Some(finding.write(format!("\"{}\"", first.text))),
        _ => None,
    }
}

/// `A MOVE, SHOOT` and `A MOVE and SHOOT`.
fn unjoined_actions(chunks: &[Chunk]) -> Option<Finding> {
    let first = chunks.iter().skip(1).take(2).position(|chunk| is_action(chunk.text))? + 1;
    let is_joint = |chunk: &&Chunk| words::is_one_of(chunk.text, &["and", "then"]);
    let fields: Vec<_> = chunks[first..].iter().filter(|chunk| !is_joint(chunk)).collect();
    let pairs = fields.windows(2).filter(|pair| is_action(pair[1].text) && pair[0].text != ";");
    let gaps: Vec<_> = pairs.map(|pair| pair[0].range().end..pair[1].range().start).collect();
    let finding = Finding::new(Mistake::ActionsNotJoined, gaps.first()?.clone()).costing(2);
    Some(gaps.into_iter().fold(finding, |finding, gap| finding.replace(gap, "; ")))
}

/// A missing `TANK` or `MATCH`, and missing parentheses around a field.
fn computed_fields(line: &BadLine, chunks: &[Chunk]) -> Vec<Finding> {
    let Some(computed) = chunks.iter().find(|chunk| chunk.is_computed() && !line.is_counted())
    else {
        return Vec::new();
    };
    let is_move = |at: usize| chunks.get(at).is_some_and(|chunk| Move::named(chunk.text).is_some());
    let kind = match chunks {
        [first, ..] if is_keyword(first.text) => None,
        [_, _, _, _] if is_move(1) || is_move(3) => Some(LineKind::Match),
        [_, rest @ ..] if rest.iter().all(|chunk| !is_name(chunk.text)) => Some(LineKind::Tank),
        _ => None,
    };
    let keyword = kind.map(|kind| {
        let finding =
            Finding::new(Mistake::ComputedPlainLine { kind, is_counted: false }, computed.range());
        let is_clear = kind == LineKind::Match || line.context.likely != Some(LineKind::Match);
        let keyword = kind.name().to_uppercase() + " ";
        finding.insert(chunks[0].range().start, keyword).costing(3).safe_if(is_clear)
    });
    let bare = chunks
        .iter()
        .filter(|chunk| chunk.is_computed() && !chunk.is_computed_field() && chunk.text.len() > 1);
    let wrapped = bare.map(|chunk| {
        let (finding, range) =
            (Finding::new(Mistake::BareExpressionInField, chunk.range()), chunk.range());
        finding.insert(range.start, "(").insert(range.end, ")").costing(3)
    });
    keyword.into_iter().chain(wrapped).collect()
}

/// A line of literals in any order, with any separators, or as a sentence.
fn rearranged(line: &BadLine, statement: &[Token]) -> Option<Finding> {
    let (range, text) = (range_of(statement), line.text(range_of(statement)));
    let written = cells(text);
    let is_statement =
        is_keyword(written.first()?) && !words::is_one_of(written[0], &["TANK", "MATCH"]);
    let is_balanced = nesting::check(text, 0).is_ok();
    if is_statement || !is_balanced || !written.iter().all(|cell| is_name(cell) || is_integer(cell))
    {
        return None;
    }
    let readings = [
        (LineKind::Match, as_match as fn(&BadLine, &[&str]) -> _),
        (LineKind::Order, as_order),
        (LineKind::Tank, as_tank),
    ];
    let (kind, fields) = (readings.into_iter())
        .find_map(|(kind, read)| Some((Some(kind), read(line, &written)?)))
        .or_else(|| {
            (written.len() == 2 && written.iter().all(|cell| is_integer(cell)))
                .then(|| (None, owned(&written)))
        })?;

    let lower = |cells: &[String]| cells.iter().map(|cell| cell.to_lowercase()).collect::<Vec<_>>();
    let (mut before, mut after) = (lower(&owned(&written)), lower(&fields));
    let finding = |mistake, at| Finding::new(mistake, at).replace(range.clone(), fields.join(" "));
    if before == after {
        let is_odd = |token: &&Token| {
            token.text.starts_with(SEPARATORS) || token.is(".") || token.kind == TokenKind::Quoted
        };
        return Some(
            finding(Mistake::WrongSeparator, statement.iter().find(is_odd)?.range()).costing(2),
        );
    }
    let kind = kind?;
    let extra = statement
        .iter()
        .find(|token| token.kind == TokenKind::Word && !after.contains(&token.text.to_lowercase()));
    let has_distance = before.windows(2).any(|pair| pair[0] == "move" && is_integer(&pair[1]));
    // In `stop moving`, the second word is no tank.
    let is_tank = |field: &String| line.context.names.is_tank(field) || field.starts_with('$');
    let lacks_tank = kind == LineKind::Order && !fields.iter().any(is_tank);
    before.sort();
    after.sort();
    Some(match extra {
        // `SHOOT Fox` may mean that Fox is the target, and `Fox MOVE 30` a distance.
        _ if before == after => finding(Mistake::SwappedFields(kind), range.clone())
            .costing(3)
            .safe_if(!written[0].eq_ignore_ascii_case("SHOOT") && !has_distance && !lacks_tank),
        Some(extra)
            if after.iter().all(|cell| before.contains(cell))
                && before.len() == after.len() + 1 =>
        {
            finding(Mistake::ExtraField(Intent::Line(kind)), extra.range())
                .costing(GUESS)
                .safe_if(false)
        }
        _ => finding(Mistake::InPlainWords(kind), range.clone()).costing(GUESS).safe_if(false),
    })
}

fn as_match(_: &BadLine, cells: &[&str]) -> Option<Vec<String>> {
    let (moves, mut players): (Vec<&str>, Vec<&str>) =
        cells.iter().partition(|cell| Move::named(cell).is_some());
    if players.len() > 2 {
        players.retain(|cell: &&str| {
            cell.len() == 1 || !words::is_filler(cell) && !cell.eq_ignore_ascii_case("MATCH")
        });
    }
    let (&[first, second], &[one, other]) = (&players[..], &moves[..]) else { return None };
    Some(owned(&[first, one, second, other]))
}

fn as_order(line: &BadLine, cells: &[&str]) -> Option<Vec<String>> {
    let is_tank = |cell: &str| line.context.names.is_tank(cell);
    let like_action = |cell: &str| {
        words::actions_like(cell).first().filter(|_| !is_tank(cell)).map(|action| action.0)
    };
    let exact = cells.iter().position(|cell| is_action(cell) && !is_tank(cell));
    let side = cells.iter().find_map(|cell| words::turn_towards(cell).filter(|_| !is_tank(cell)));
    let at = exact.or_else(|| cells.iter().position(|cell| like_action(cell).is_some()));
    let action = at.map_or(side.map(|_| "TURN"), |at| like_action(cells[at]))?;

    let (mut tanks, mut times, mut angles) = (Vec::new(), Vec::new(), Vec::new());
    for (index, &cell) in cells.iter().enumerate().filter(|&(index, _)| Some(index) != at) {
        // A counted order must have a time.
        let is_time = at.is_none_or(|at| index < at)
            || (line.is_counted() && action != "TURN")
            || words::is_one_of(cells[index - 1], &["at", "second", "time"]);
        match cell {
            _ if is_integer(cell) && is_time => times.push(cell),
            _ if is_integer(cell) => angles.push(cell),
            _ if is_tank(cell) => tanks.push(cell),
            _ if action == "TURN" && words::turn_towards(cell).is_some() => {}
            _ if words::is_filler(cell) && cell != "A" => {}
            _ => tanks.push(cell),
        }
    }
    let angle = match (action, &angles[..], side) {
        ("TURN", [], Some(side)) => Some(side.to_string()),
        ("TURN", [angle], Some(side)) if side < 0 => Some(format!("-{angle}")),
        ("TURN", [angle], _) => Some((*angle).to_owned()),
        ("TURN", ..) | (_, [_, ..], _) => return None,
        _ => None,
    };
    // An unknown word is a tank only beside a real action, or any title could become an order.
    let &[tank] = &tanks[..] else { return None };
    let is_plausible = times.len() <= 1 && (is_tank(tank) || exact.is_some());
    is_plausible
        .then(|| owned(&[&times[..], &[tank, action]].concat()).into_iter().chain(angle).collect())
}

fn as_tank(line: &BadLine, cells: &[&str]) -> Option<Vec<String>> {
    let (numbers, mut names): (Vec<&str>, Vec<&str>) =
        cells.iter().partition(|cell| is_integer(cell));
    let is_sentence = names.len() > 1;
    let facing = names.iter().skip(1).find_map(|word| words::facing_towards(word));
    if is_sentence {
        names.retain(|name: &&str| {
            *name == "A" || !(words::is_filler(name) || words::facing_towards(name).is_some())
        });
    }
    let mut fields = owned(&numbers);
    if fields.len() == 2 && is_sentence {
        fields.push(facing.unwrap_or(0).to_string());
    }
    let &[name] = &names[..] else { return None };
    let is_in_order = cells.len() == 4 && cells[0] == name;
    let is_plausible = (is_in_order && fields.len() == 3 || is_place(&fields))
        && !is_action(name)
        && !line.context.names.is_tank(name);
    is_plausible.then(|| [vec![name.to_owned()], fields].concat())
}

/// `Fox MOVE 30` as the three lines that drive so far. No one line can say it.
pub(super) fn move_with_distance(line: &BadLine, chunks: &[Chunk]) -> Option<Finding> {
    let is_move = |chunk: &Chunk| {
        is_name(chunk.text)
            && words::actions_like(chunk.text).first().is_some_and(|action| action.0 == "MOVE")
    };
    let at = chunks.iter().take(3).position(is_move)?;
    // In `MOVE $tank` the variable is the tank.
    let is_amount = |chunk: &&Chunk| chunk.is_numeric() || (at > 0 && chunk.is_computed());
    let distance = chunks[at + 1..].iter().find(is_amount)?;
    let finding = Finding::new(Mistake::MoveWithDistance, distance.range());
    let seconds = distance.text.parse::<u32>().ok().filter(|length| length % u32::from(CELL) == 0);
    Some(match (chunks, seconds) {
        ([tank, _, _], Some(pixels)) if at == 1 && !line.is_counted() && line.count("{") == 0 => {
            let (tank, indent) = (tank.text, line.text(0..tank.range().start));
            let seconds = pixels / u32::from(CELL);
            let lines = format!("{tank} MOVE\n{indent}WAIT {seconds}\n{indent}{tank} STOP");
            finding.replace(line.whole(), lines).safe_if(false)
        }
        _ => finding,
    })
}

fn cells(text: &str) -> Vec<&str> {
    let is_separator = |c: char| c.is_whitespace() || c == ',' || SEPARATORS.contains(&c);
    let cells = text.trim_end_matches(['.', '!']).split(is_separator);
    // `Fox.move()` has two fields, and `1.5` has one.
    let cells = cells.flat_map(|cell| match cell.split_once('.') {
        Some((tank, action)) if is_action(action) => [tank, action],
        _ => [cell, ""],
    });
    cells.filter(|cell| !cell.is_empty()).collect()
}

fn owned(cells: &[&str]) -> Vec<String> {
    cells.iter().map(|&cell| cell.to_owned()).collect()
}

fn is_integer(cell: &str) -> bool {
    cell.parse::<i64>().is_ok()
}

/// Whether the fields are a crossing and a facing.
fn is_place(fields: &[impl AsRef<str>]) -> bool {
    let numbers: Vec<_> = fields.iter().map(|field| field.as_ref().parse::<i64>().ok()).collect();
    let [Some(x), Some(y), Some(facing)] = numbers[..] else { return false };
    Crossing::line_at(x).and(Crossing::line_at(y)).and(Heading::from_degrees(facing)).is_some()
}
