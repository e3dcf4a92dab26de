//! A line that did not parse, cut into tokens, and what may be wrong with it.

use std::ops::Range;

use super::mistake::Mistake;
use crate::diagnostic::{Diagnostic, Edit, Fix, Safety};
use crate::syntax::blocks::Position;
use crate::syntax::grammar::{Context, Keywords, parse_line};
use crate::syntax::normalized_line::{NormalizedLine, Replacement};
use crate::syntax::tokens::{Token, code_tokens};
use crate::syntax::vocabulary::NESTING_LIMIT;
use crate::syntax::{nesting, range_of};

/// Only this much of a line is examined, since every attempted repair reads it again.
pub(super) const LONGEST_EXAMINED: usize = 2000;

pub(super) struct BadLine<'a> {
    pub(super) folded: &'a NormalizedLine,
    pub(super) context: Context<'a>,
    pub(super) position: Position<'a>,
    /// Without the comment.
    pub(super) tokens: Vec<Token<'a>>,
}

impl<'a> BadLine<'a> {
    pub(super) fn new(
        folded: &'a NormalizedLine,
        context: Context<'a>,
        position: Position<'a>,
    ) -> Self {
        let text = folded.text();
        let tokens = code_tokens(&text[..text.floor_char_boundary(LONGEST_EXAMINED)]);
        Self { folded, context, position, tokens }
    }

    /// From the first token to the last.
    pub(super) fn whole(&self) -> Range<usize> {
        range_of(&self.tokens)
    }

    pub(super) fn text(&self, range: Range<usize>) -> &'a str {
        &self.folded.text()[range]
    }

    /// The tokens between braces: a statement, or the part of one before its block.
    pub(super) fn statements(&self) -> impl Iterator<Item = &[Token<'a>]> {
        self.tokens
            .split(|token| token.is("{") || token.is("}"))
            .filter(|statement| !statement.is_empty())
    }

    pub(super) fn count(&self, text: &str) -> usize {
        self.tokens.iter().filter(|token| token.is(text)).count()
    }

    pub(super) fn ends_with(&self, text: &str) -> bool {
        self.tokens.last().is_some_and(|last| last.is(text))
    }

    pub(super) fn is_counted(&self) -> bool {
        self.context.keywords == Keywords::Free
    }

    pub(super) fn parses(&self, text: &str) -> bool {
        nesting::check(text, self.position.depth.min(NESTING_LIMIT)).is_ok()
            && parse_line(text, self.context.keywords).is_ok()
    }
}

pub(super) fn token_is(tokens: &[Token], index: usize, text: &str) -> bool {
    tokens.get(index).is_some_and(|token| token.is(text))
}

/// A mistake at a place in the line.
#[derive(Clone)]
pub(super) struct Finding {
    pub(super) mistake: Mistake,
    pub(super) range: Range<usize>,
    /// In order of position. Empty if there is no fix.
    pub(super) replacements: Vec<Replacement>,
    pub(super) safety: Safety,
    /// How unlikely it is, on the scale of typos. It is 0 for what no valid line holds.
    pub(super) cost: usize,
    /// Other mistakes may lie between its replacements.
    pub(super) is_around_others: bool,
}

impl Finding {
    pub(super) fn new(mistake: Mistake, range: Range<usize>) -> Self {
        Self {
            mistake,
            range,
            replacements: Vec::new(),
            safety: Safety::Safe,
            cost: 0,
            is_around_others: false,
        }
    }

    /// The fix is this text in place of the mistake.
    pub(super) fn write(self, text: impl Into<String>) -> Self {
        let range = self.range.clone();
        self.replace(range, text)
    }

    pub(super) fn insert(self, at: usize, text: impl Into<String>) -> Self {
        self.replace(at..at, text)
    }

    pub(super) fn replace(mut self, range: Range<usize>, text: impl Into<String>) -> Self {
        self.replacements.push((range, text.into()));
        self
    }

    pub(super) fn costing(self, cost: usize) -> Self {
        Self { cost, ..self }
    }

    pub(super) fn around_others(self) -> Self {
        Self { is_around_others: true, ..self }
    }

    pub(super) fn safe_if(self, is_safe: bool) -> Self {
        Self { safety: self.safety.min(Safety::safe_if(is_safe)), ..self }
    }

    /// From the first replacement to the last.
    pub(super) fn reach(&self) -> Range<usize> {
        let ends = self.replacements.first().zip(self.replacements.last());
        ends.map_or(self.range.clone(), |((first, _), (last, _))| first.start..last.end)
    }

    /// The parts of the line that no other repair may change.
    pub(super) fn claims(&self) -> Vec<Range<usize>> {
        if self.is_around_others {
            self.replacements.iter().map(|(range, _)| range.clone()).collect()
        } else {
            vec![self.reach()]
        }
    }

    pub(super) fn to_diagnostic(&self, line: &NormalizedLine, is_alone: bool) -> Diagnostic {
        let error = self.mistake.at(&line.span(self.range.clone()), !self.replacements.is_empty());
        let edit = |(range, text): &Replacement| match line.span(range.clone()) {
            span if text.is_empty() => Edit::remove(&span),
            span => Edit::replace(span, text),
        };
        let fix = Fix { edits: self.replacements.iter().map(edit).collect(), safety: self.safety };
        match self.mistake {
            _ if fix.edits.is_empty() => error,
            Mistake::Title => error.with_fix(fix),
            _ if is_alone => error.suggesting(fix),
            _ => error.suggesting_in_part(fix),
        }
    }
}
