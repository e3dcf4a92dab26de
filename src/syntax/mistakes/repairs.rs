//! Mistakes that are known by their cure: a small change after which the line parses.

use std::sync::Arc;

use super::suspect::{Chunk, Suspect, synonym};
use crate::diagnostic::{Code, Diagnostic, Line, closest, quoted};
use crate::syntax::ast::Intent;
use crate::syntax::data::LineKind;
use crate::syntax::folded::Folded;
use crate::syntax::grammar::{Context, Keywords, Rule, parse, parse_line};
use crate::syntax::nesting;
use crate::syntax::tokens::TokenKind;
use crate::syntax::vocabulary::{KEYWORDS, is_action, is_keyword};

/// Each try parses the line again, so long lines get none.
const LONGEST_REPAIRED: usize = 400;

/// Other languages' words for ours.
const KEYWORD_SYNONYMS: [(&str, &str); 16] = [
    ("BEGIN", "START"),
    ("SLEEP", "WAIT"),
    ("VAR", "LET"),
    ("SET", "LET"),
    ("CONST", "LET"),
    ("LOOP", "REPEAT"),
    ("FOREACH", "FOR"),
    ("FUNCTION", "DEF"),
    ("FUNC", "DEF"),
    ("FN", "DEF"),
    ("ECHO", "PRINT"),
    ("PRINTLN", "PRINT"),
    ("ASSERT", "EXPECT"),
    ("IMPORT", "INCLUDE"),
    ("ELIF", "ELSE IF"),
    ("ELSIF", "ELSE IF"),
];

/// The error, and the line as it should be.
type Repair = (Diagnostic, String);

impl Suspect<'_> {
    pub(super) fn repair(&self) -> Option<(Diagnostic, Intent)> {
        if self.chunks.is_empty() || self.whole().len() > LONGEST_REPAIRED {
            return None;
        }
        let repairs = [
            Self::keyword_as_name,
            Self::foreign_comment,
            Self::split_terminator,
            Self::misspelt_keyword,
            Self::decimal_comma,
            Self::spreadsheet_row,
            Self::actions_without_semicolon,
            Self::gap_before_arguments,
            Self::swapped_fields,
        ];
        let (error, repaired) = repairs.into_iter().find_map(|repair| repair(self))?;
        let line = Line { text: repaired, number: 1, file: error.span().line.file.clone() };
        let context = match error.kind() {
            Code::KeywordAsName => {
                Context { keywords: Keywords::Free, likely: Some(LineKind::Tank) }
            }
            _ => self.context,
        };
        let folded = Folded::new(Arc::new(line));
        let intent = match parse_line(folded.text(), context.keywords) {
            Ok(Some(pair)) => match pair.as_rule() {
                Rule::order => Intent::Line(LineKind::Order, None),
                Rule::rps_match => Intent::Line(LineKind::Match, None),
                Rule::header if folded.text() != "0 0" => Intent::Header,
                Rule::header | Rule::zero => Intent::Terminator,
                _ => Suspect::new(&folded, context).intent(),
            },
            _ => Intent::Unknown(None),
        };
        Some((error, intent))
    }

    fn parses(&self, text: &str) -> bool {
        nesting::check(text, 0).is_ok() && parse_line(text, self.context.keywords).is_ok()
    }

    fn code(&self) -> &str {
        &self.folded.text()[self.whole()]
    }

    fn keyword_as_name(&self) -> Option<Repair> {
        let first = self.tokens[0];
        let rule = parse(Rule::counted_line, self.code()).ok()??.as_rule();
        let fixed = match rule {
            Rule::tank if first.is("TANK") => return None,
            Rule::tank => format!("TANK {}", self.code()),
            Rule::rps_match => format!("MATCH {}", self.code()),
            _ => self.with(first.range(), &format!("\"{}\"", first.text)),
        };
        let message =
            format!("{} is a keyword, so it cannot start a line as a name", quoted(first.text));
        let error = self.error(Code::KeywordAsName, first.range(), message);
        Some((
            error.with_help(format!("choose another name, or write {}", quoted(&fixed))),
            self.code().into(),
        ))
    }

    fn foreign_comment(&self) -> Option<Repair> {
        let slashes = self.find("//")?;
        let before = &self.folded.text()[..slashes.start];
        let error =
            self.error(Code::UnexpectedCharacter, slashes.range(), "`//` has no meaning here");
        let help = "a comment starts with `#`, and `/` alone divides integers";
        self.parses(before).then(|| (error.with_help(help), before.into()))
    }

    fn split_terminator(&self) -> Option<Repair> {
        let joined = self.code().replace([' ', '_', '-'], "");
        let error = self.error(Code::UnknownStatement, self.whole(), "the terminator is one word");
        joined
            .eq_ignore_ascii_case("ENDOFINPUT")
            .then(|| (error.with_help("write `ENDOFINPUT`"), joined))
    }

    fn misspelt_keyword(&self) -> Option<Repair> {
        let word = *self.tokens.get(usize::from(self.token_is(0, "}")))?;
        let seems_data =
            self.chunk_is(1, |it| it.is_name() && it.likely_action().is_some() || it.is_move());
        if word.kind != TokenKind::Word
            || is_keyword(word.text)
            || is_action(word.text)
            || seems_data
        {
            return None;
        }
        let spellings = KEYWORDS.iter().map(|&(keyword, _)| keyword).chain(["ELSE IF"]);
        let fitting = spellings.filter(|keyword| self.parses(&self.with(word.range(), keyword)));
        let fitting: Vec<_> = fitting.collect();
        let meant = synonym(word.text, &KEYWORD_SYNONYMS)
            .filter(|meant| fitting.contains(meant))
            .or_else(|| closest(word.text, fitting))?;
        let message = format!("no statement starts with {}", quoted(word.text));
        let error = self.error(Code::UnknownStatement, word.range(), message);
        Some((error.with_help(format!("did you mean `{meant}`?")), self.with(word.range(), meant)))
    }

    fn decimal_comma(&self) -> Option<Repair> {
        let [whole, comma, fraction, ..] = self.tokens[..] else { return None };
        let repaired = self.with(comma.start..fraction.range().end, "");
        let is_time = comma.is(",")
            && fraction.kind == TokenKind::Numeral
            && !self.token_is(3, ",")
            && parse(Rule::counted_line, &repaired).ok()??.as_rule() == Rule::order;
        let time = whole.start..fraction.range().end;
        let message = format!(
            "the time must be a whole number, not {}",
            quoted(&self.folded.text()[time.clone()])
        );
        let help = "orders are given at whole seconds, written with digits only";
        is_time.then(|| (self.error(Code::NotAnInteger, time, message).with_help(help), repaired))
    }

    fn spreadsheet_row(&self) -> Option<Repair> {
        // `A (0, 0) 90` is a place in brackets, but `A (0) 0 90` is a computed field.
        let separators =
            if self.has(",") { &[';', '|', ':', '(', ')'][..] } else { &[';', '|', ':'] };
        let is_separator = |text: &str| text.starts_with(separators);
        let odd =
            self.tokens.iter().find(|it| is_separator(it.text) || it.kind == TokenKind::Quoted)?;
        let cells = self
            .code()
            .split(|c: char| separators.contains(&c) || c.is_whitespace() || "\",".contains(c))
            .filter(|cell| !cell.is_empty());
        let repaired = cells.collect::<Vec<_>>().join(" ");
        let message = match odd.kind {
            TokenKind::Quoted => "the fields of a data line take no quotes".to_owned(),
            _ => format!("{} does not part the fields of a line", quoted(odd.text)),
        };
        let help = format!("use spaces or commas: {}", quoted(&repaired));
        let error = self.error(Code::WrongSeparator, odd.range(), message).with_help(help);
        matches!(parse(Rule::counted_line, &repaired), Ok(Some(_))).then_some((error, repaired))
    }

    fn actions_without_semicolon(&self) -> Option<Repair> {
        let first = (1..=2).find(|&index| self.chunk_is(index, Chunk::is_action))?;
        let joints =
            self.chunks[first..].windows(2).filter(|it| it[1].is_action() && it[0].text != ";");
        let gaps: Vec<_> = joints.map(|pair| pair[0].range().end..pair[1].range().start).collect();
        let mut repaired = self.folded.text()[..self.whole().end].to_owned();
        for gap in gaps.iter().rev() {
            repaired.replace_range(gap.clone(), "; ");
        }
        let gap = gaps.first()?;
        let comma = self.tokens.iter().find(|token| gap.contains(&token.start));
        let culprit = comma.or_else(|| self.tokens.iter().find(|token| token.start == gap.end))?;
        let error = self
            .error(Code::WrongSeparator, culprit.range(), "actions are joined by `;`")
            .with_help(format!("write {}", quoted(repaired.trim_start())));
        self.parses(&repaired).then_some((error, repaired))
    }

    fn gap_before_arguments(&self) -> Option<Repair> {
        self.tokens.windows(2).find_map(|pair| {
            let [name, bracket] = *pair else { return None };
            let gap = name.range().end..bracket.start;
            let is_candidate = name.kind == TokenKind::Word && bracket.is("(") && !gap.is_empty();
            let repaired =
                is_candidate.then(|| self.with(gap.clone(), "")).filter(|it| self.parses(it))?;
            let error =
                self.error(Code::InvalidSyntax, gap, "the `(` of a call must touch its name");
            Some((error.with_help(format!("write {}", quoted(&repaired))), repaired))
        })
    }

    /// Tries swapping each player with its move, then moving one field.
    fn swapped_fields(&self) -> Option<Repair> {
        let count = self.chunks.len();
        // In `3 A TURN` the angle is missing, and the number is the time.
        let lacks_angle =
            count == 3 && self.token_is(2, "TURN") && self.chunk_is(0, Chunk::is_numeric);
        if count > 4 || lacks_angle || self.keyword().is_some() {
            return None;
        }
        let moves = (0..count).flat_map(|from| (0..count).map(move |to| (from, to)));
        let mut orders: Vec<Vec<usize>> = moves
            .map(|(from, to)| {
                let mut order: Vec<_> = (0..count).filter(|&index| index != from).collect();
                order.insert(to, from);
                order
            })
            .collect();

        let displaced =
            |order: &Vec<usize>| order.iter().enumerate().filter(|(at, it)| at != *it).count();
        orders.sort_by_key(displaced);
        if count == 4 && self.chunk_is(0, Chunk::is_move) {
            orders.insert(0, vec![1, 0, 3, 2]);
        }
        orders.into_iter().find_map(|order| {
            let repaired =
                order.iter().map(|&it| self.chunks[it].text).collect::<Vec<_>>().join(" ");
            let (noun, form) = match parse(Rule::counted_line, &repaired).ok()??.as_rule() {
                Rule::tank if self.context.likely != Some(LineKind::Order) => {
                    ("tank", "name x y facing")
                }
                Rule::rps_match => ("match", "player move player move"),
                Rule::order => ("order", "[time] tank action"),
                _ => return None,
            };
            let mut changed =
                order.iter().enumerate().filter(|(at, it)| at != *it).map(|(at, _)| at);
            let range = self.chunks[changed.next()?].range().start
                ..self.chunks[changed.next_back()?].range().end;
            let error = self
                .error(
                    Code::SwappedFields,
                    range,
                    format!("the fields of this {noun} are out of order"),
                )
                .with_help(format!("the form is `{form}`: write {}", quoted(&repaired)));
            Some((error, repaired))
        })
    }
}
