//! Holds a data line that has no repair against the form of its kind, field by field.

use super::bad_line::{BadLine, Finding};
use super::chunk::Chunk;
use super::data_repairs::move_with_distance;
use super::mistake::{FieldOf, Mistake};
use super::words;
use crate::language::msg;
use crate::solvers::tournament::Move;
use crate::syntax::ast::Intent;
use crate::syntax::data::LineKind;
use crate::syntax::forms::{ANGLE, FieldKind, Form, HEADER, Part};
use crate::syntax::name::is_name;
use crate::syntax::vocabulary::is_action;

pub(super) fn check(line: &BadLine, intent: Intent, chunks: &[Chunk]) -> Option<Finding> {
    match intent {
        Intent::Line(LineKind::Order) => check_order(line, chunks),
        Intent::Line(kind) => {
            let has_keyword = chunks.first()?.text.eq_ignore_ascii_case(kind.name());
            let chunks = &chunks[usize::from(has_keyword)..];
            match chunks.iter().find(|chunk| chunk.is_computed()) {
                Some(chunk) if !has_keyword => {
                    let is_counted = line.is_counted();
                    Some(Finding::new(
                        Mistake::ComputedPlainLine { kind, is_counted },
                        chunk.range(),
                    ))
                }
                _ => check_fields(intent, Form::of_line(kind).parts, chunks),
            }
        }
        _ => check_fields(intent, HEADER.parts, chunks),
    }
}

fn check_order(line: &BadLine, chunks: &[Chunk]) -> Option<Finding> {
    let (intent, mut parts) =
        (Intent::Line(LineKind::Order), Form::of_line(LineKind::Order).all_parts());
    if let [seconds, fraction, _, _, ..] = chunks
        && line.text(seconds.range().end..fraction.range().start) == ","
        && fraction.is_integer()
    {
        let time = FieldOf { line: intent, name: msg!("time"), kind: FieldKind::Time };
        let range = seconds.range().start..fraction.range().end;
        return Some(Finding::new(Mistake::NotAnInteger(Some(time)), range));
    }
    let is_action_at =
        |at: usize| chunks.get(at).is_some_and(|chunk| !words::actions_like(chunk.text).is_empty());
    let is_timed = chunks.first()?.is_numeric() || (is_action_at(2) && !is_action_at(1));
    let action = parts.pop()?;
    parts.drain(..usize::from(!is_timed));
    chunks.split(|chunk| chunk.text == ";").find_map(|chunks| {
        let mut parts = std::mem::take(&mut parts);
        let (written, rest) =
            (chunks.get(parts.len()), chunks.get(parts.len() + 1..).unwrap_or_default());
        parts.push(action);
        if written.is_some_and(|chunk| chunk.text.eq_ignore_ascii_case("TURN")) {
            // An angle is a whole expression, whose mistakes are those of any expression.
            if rest.iter().any(|chunk| chunk.is_computed()) {
                return check_fields(intent, &parts, &chunks[..parts.len()]);
            }
            parts.push(ANGLE);
        } else if let Some(finding) = move_with_distance(line, chunks) {
            return Some(finding);
        } else if let (Some(true), [first, ..]) = (written.map(|chunk| is_action(chunk.text)), rest)
        {
            let range = first.range().start..rest[rest.len() - 1].range().end;
            return Some(Finding::new(Mistake::ActionWithArgument, range));
        }
        check_fields(intent, &parts, chunks)
    })
}

fn check_fields(line: Intent, parts: &[Part], chunks: &[Chunk]) -> Option<Finding> {
    let is_bare = |chunk: &&Chunk| chunk.is_computed() && !chunk.is_computed_field();
    if let Some(chunk) = chunks.iter().find(is_bare).filter(|_| line != Intent::Header) {
        return Some(Finding::new(Mistake::BareExpressionInField, chunk.range()));
    }
    let fields = parts.iter().filter_map(|part| match *part {
        Part::Field(name, kind) => Some(FieldOf { line, name, kind }),
        _ => None,
    });
    let fields: Vec<_> = fields.collect();
    let fits = |chunk: usize, field: usize| {
        chunks
            .get(chunk)
            .zip(fields.get(field))
            .is_some_and(|(&written, field)| is_of(written, field.kind))
    };
    let extra = |first: usize, last: usize| {
        let range = chunks[first].range().start..chunks[last].range().end;
        Some(Finding::new(Mistake::ExtraField(line), range))
    };
    for (at, &field) in fields.iter().enumerate() {
        let Some(&chunk) = chunks.get(at) else {
            let mistake = Mistake::MissingField { field, goes_before: false };
            return Some(Finding::new(mistake, chunks.last()?.range()));
        };
        let lacks_tank =
            field.kind == FieldKind::Tank && is_action(chunk.text) && !fits(at + 1, at + 1);
        let mistake = match field.kind {
            _ if lacks_tank => Mistake::MissingField { field, goes_before: true },
            _ if fits(at, at) => continue,
            _ if chunks.len() < fields.len() && fits(at, at + 1) => {
                Mistake::MissingField { field, goes_before: true }
            }
            _ if chunks.len() > fields.len() && fits(at + 1, at) => return extra(at, at),
            FieldKind::Move => Mistake::UnknownMove,
            FieldKind::Action if chunk.is_computed() => Mistake::ComputedAction,
            FieldKind::Action => Mistake::UnknownAction,
            FieldKind::Count if chunk.is_integer() => Mistake::NegativeCount,
            FieldKind::NewTank | FieldKind::Tank => Mistake::InvalidName,
            FieldKind::Player if !chunk.is_numeric() => Mistake::InvalidName,
            _ => Mistake::NotAnInteger(Some(field)),
        };
        return Some(Finding::new(mistake, chunk.range()));
    }
    if chunks.len() > fields.len() { extra(fields.len(), chunks.len() - 1) } else { None }
}

fn is_of(chunk: Chunk, kind: FieldKind) -> bool {
    let is_move = Move::named(chunk.text).is_some();
    match kind {
        FieldKind::Action => is_action(chunk.text),
        FieldKind::Count => chunk.is_integer() && !chunk.text.starts_with('-'),
        _ if chunk.is_computed_field() => true,
        FieldKind::NewTank | FieldKind::Tank => is_name(chunk.text),
        FieldKind::Player => chunk.is_integer() || (is_name(chunk.text) && !is_move),
        FieldKind::Move => is_move,
        _ => chunk.is_integer(),
    }
}
