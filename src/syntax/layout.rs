//! One valid statement in its standard spelling and spacing. Names, quoted text and comments stay as typed.

use std::ops::Range;
use std::sync::Arc;

use super::grammar::{Keywords, Pair, Rule, parse_line};
use super::normalized_line::NormalizedLine;
use crate::diagnostic::Line;
use crate::solvers::tournament::Move;

/// A line without its indentation.
#[derive(Default)]
pub(crate) struct Row {
    pub(crate) code: String,
    /// Where its code ends in the line as it was typed.
    pub(crate) rest: usize,
    /// The levels by which open brackets indent it.
    pub(crate) level: usize,
}

/// How a line bears on the indentation of others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LayoutRole {
    /// `BATTLE`, `DUEL` or `TOURNAMENT`.
    OpensCase,
    /// No case of the open form goes on past it.
    EndsCase,
    /// The line starts with `}`.
    ClosesBlock,
    Other,
}

/// A row for each line of the statement, or `None` if it does not parse.
pub(crate) fn lay_out(line: &Arc<Line>, keywords: Keywords) -> Option<(Vec<Row>, LayoutRole)> {
    let folded = NormalizedLine::new(line.clone());
    let statement = parse_line(folded.text(), keywords).ok()?;
    let mut printer = Printer {
        line: &folded,
        typed: &line.text,
        rows: Vec::new(),
        row: Row::default(),
        row_range: 0..line.text.find('\n').unwrap_or(line.text.len()),
        bracket_levels: Vec::new(),
        printed: 0,
        is_glued: true,
    };
    let role = match statement.as_ref().map(Pair::as_rule) {
        Some(Rule::battle | Rule::duel | Rule::tournament) => LayoutRole::OpensCase,
        Some(Rule::end | Rule::start | Rule::header | Rule::zero | Rule::end_of_input) => {
            LayoutRole::EndsCase
        }
        Some(Rule::closer) => LayoutRole::ClosesBlock,
        _ => LayoutRole::Other,
    };
    if let Some(statement) = statement {
        printer.pair(statement, Rule::line);
    }
    let text = folded.text();
    let comment = text[printer.printed..].find('#').map_or(text.len(), |at| printer.printed + at);
    printer.punctuation_up_to(comment);
    printer.rows.push(printer.row);
    Some((printer.rows, role))
}

struct Printer<'a> {
    line: &'a NormalizedLine,
    typed: &'a str,
    rows: Vec<Row>,
    /// The row at hand, and its place in the typed text.
    row: Row,
    row_range: Range<usize>,
    /// For each open bracket, the level of the row that opened it.
    bracket_levels: Vec<usize>,
    /// How much of the line has been printed.
    printed: usize,
    /// No blank comes before the next token.
    is_glued: bool,
}

impl Printer<'_> {
    fn pair(&mut self, pair: Pair, parent: Rule) {
        let (rule, range) = (pair.as_rule(), pair.as_span().start()..pair.as_span().end());
        self.punctuation_up_to(range.start);
        let typed = self.line.span(range.clone());
        match rule {
            Rule::name | Rule::word | Rule::bare_field | Rule::variable | Rule::text => {
                self.token(typed.text(), range);
                self.is_glued =
                    rule == Rule::name && parent == Rule::definition || parent == Rule::callee;
            }
            Rule::integer | Rule::number | Rule::count | Rule::assigner => {
                self.token(pair.as_str(), range);
            }
            Rule::rps_move => self.token(&pair.as_str().to_lowercase(), range),
            Rule::zero => {
                let digits = pair.as_str().trim_end_matches(|c: char| c != '0');
                self.token(digits, range.start..range.start + digits.len());
            }
            Rule::comparator if !pair.as_str().starts_with(char::is_alphabetic) => {
                self.token(pair.as_str(), range);
            }
            Rule::minus => {
                self.token("-", range);
                self.is_glued = true;
            }
            _ => {
                self.is_glued |= matches!(rule, Rule::index | Rule::selector)
                    || (rule == Rule::key && !ends_with_number(&self.row.code));
                for (index, inner) in pair.into_inner().enumerate() {
                    match Move::named(inner.as_str())
                        .filter(|_| rule == Rule::computed_match && index % 2 == 1)
                    {
                        Some(known) => {
                            self.punctuation_up_to(inner.as_span().start());
                            self.token(
                                known.name(),
                                inner.as_span().start()..inner.as_span().end(),
                            );
                        }
                        None => self.pair(inner, rule),
                    }
                }
                self.punctuation_up_to(range.end);
            }
        }
    }

    /// What is no name, number or text is a keyword or a one-character symbol.
    fn punctuation_up_to(&mut self, end: usize) {
        let text = self.line.text();
        while let Some(skipped) =
            text.get(self.printed..end).and_then(|rest| rest.find(|c: char| !c.is_whitespace()))
        {
            let start = self.printed + skipped;
            let letters = text[start..end].bytes().take_while(u8::is_ascii_alphabetic).count();
            let range = start..start + letters.max(1);
            let token = text[range.clone()].to_ascii_uppercase();
            self.is_glued |= matches!(&*token, ")" | "]" | "," | ";" | ":");
            self.token(&token, range);
            self.is_glued = matches!(&*token, "(" | "[" | ".");
        }
    }

    fn token(&mut self, text: &str, range: Range<usize>) {
        let (typed, closes) = (self.line.extent(range.clone()), matches!(text, ")" | "]"));
        while self.row_range.end < typed.start {
            self.next_row();
        }
        if closes
            && let Some(level) = self.bracket_levels.pop()
            && self.row.code.is_empty()
        {
            self.row.level = level;
        } else if matches!(text, "(" | "[") {
            self.bracket_levels.push(self.row.level);
        }
        let is_glued = self.is_glued || self.row.code.is_empty();
        self.row.code.extend([if is_glued { "" } else { " " }, text]);
        self.row.rest = typed.end - self.row_range.start;
        (self.printed, self.is_glued) = (range.end, false);
    }

    fn next_row(&mut self) {
        let level = self.bracket_levels.last().map_or(0, |level| level + 1);
        self.rows.push(std::mem::replace(&mut self.row, Row { level, ..Row::default() }));
        let start = self.row_range.end + 1;
        self.row_range =
            start..self.typed[start..].find('\n').map_or(self.typed.len(), |at| start + at);
    }
}

/// A number that touched a `.` would no longer be one.
fn ends_with_number(code: &str) -> bool {
    let before = code.trim_end_matches(|c: char| c.is_ascii_digit());
    before.len() < code.len() && !before.ends_with(|c: char| c.is_alphabetic() || c == '_')
}
