//! Several lines written as one: a file that has lost its line ends, or statements joined by `;`.

use std::ops::Range;

use super::bad_line::{BadLine, Finding, LONGEST_EXAMINED};
use super::mistake::Mistake;
use crate::syntax::forms::is_keyword;
use crate::syntax::grammar::{Keywords, parse_line};
use crate::syntax::range_of;
use crate::syntax::tokens::{Token, TokenKind};

/// The most tokens that are tried as one line.
const LONGEST_LINE: usize = 24;
/// Fewer lines than this may well be one line with a field too many.
const FEWEST_LINES: usize = 3;
/// A line that is too long to be fixed is judged by this many.
const ENOUGH_LINES: usize = 10;

pub(super) fn find(line: &BadLine) -> Option<Finding> {
    let is_whole = line.folded.text().len() <= LONGEST_EXAMINED;
    if is_whole && line.count("{") != line.count("}") {
        return None;
    }
    let (mut rest, mut lines, mut in_message) = (&line.tokens[..], Vec::new(), false);
    while !rest.is_empty() && (is_whole || lines.len() < ENOUGH_LINES) {
        let length = if in_message { message_length(rest) } else { statement_length(line, rest) };
        // The last tokens of a long line are cut off anywhere.
        let length = length.or((!is_whole && lines.len() >= FEWEST_LINES).then_some(rest.len()))?;
        in_message = !in_message && rest[0].is("START");
        lines.push(rest.split_off(..length)?);
        _ = rest.first().filter(|token| token.is(";")).and_then(|_| rest.split_off_first());
    }
    let code = |tokens: &[Token]| {
        range_of(&tokens[..tokens.iter().rposition(|token| !token.is(";")).map_or(0, |at| at + 1)])
    };
    let gaps: Vec<_> = lines.windows(2).map(|pair| code(pair[0]).end..pair[1][0].start).collect();
    let is_semicolon = |gap: &Range<usize>| line.text(gap.clone()).contains(';');
    let has_semicolons = gaps.iter().all(is_semicolon);
    let has_statements = line.count("{") == 0
        && lines.iter().all(|part| is_keyword(part[0].text) || part[0].kind == TokenKind::Variable);
    let is_at_brace = |gap: &Range<usize>| {
        line.text(0..gap.start).ends_with('{') || line.folded.text()[gap.end..].starts_with('}')
    };
    let finding = match gaps.iter().find(|gap| is_semicolon(gap)) {
        _ if gaps.is_empty() => return None,
        Some(gap) if gaps.iter().all(|gap| is_semicolon(gap) || is_at_brace(gap)) => {
            Finding::new(Mistake::SeveralStatements, gap.clone())
        }
        _ if lines.len() >= FEWEST_LINES || has_statements => {
            Finding::new(Mistake::LostLineEnds, line.whole())
        }
        _ => return None,
    };
    let line_end = format!("\n{}", line.text(0..line.whole().start));
    let fix = gaps.into_iter().filter(|_| is_whole);
    Some(fix.fold(finding, |finding, gap| finding.replace(gap, &line_end)).safe_if(has_semicolons))
}

fn message_length(tokens: &[Token]) -> Option<usize> {
    Some(tokens[1..].iter().position(|token| token.text == "END")? + 1)
}

/// The longest start of the tokens that is a line, and that no name or number runs on from.
fn statement_length(line: &BadLine, tokens: &[Token]) -> Option<usize> {
    (1..=tokens.len().min(LONGEST_LINE)).rev().find(|&length| {
        let range = range_of(&tokens[..length]);
        let ends_here =
            tokens.get(length).is_none_or(|next| next.start > range.end || next.is(";"));
        ends_here
            && parse_line(line.text(range), Keywords::Reserved).is_ok_and(|parsed| parsed.is_some())
    })
}
