//! A line that did not parse, cut into tokens and into the fields of a data line.

use std::ops::Range;

use crate::diagnostic::{Code, Diagnostic, Span, closest};
use crate::solvers::tournament::Move;
use crate::syntax::folded::Folded;
use crate::syntax::grammar::Context;
use crate::syntax::name::is_name;
use crate::syntax::tokens::{Token, TokenKind, tokens};
use crate::syntax::vocabulary::{ACTIONS, is_action};

/// What people write for an action or a move, where it is no slip of the pen.
const ACTION_SYNONYMS: [(&str, &str); 6] = [
    ("FIRE", "SHOOT"),
    ("GO", "MOVE"),
    ("DRIVE", "MOVE"),
    ("FORWARD", "MOVE"),
    ("HALT", "STOP"),
    ("ROTATE", "TURN"),
];
const MOVE_SYNONYMS: [(&str, &str); 4] =
    [("stone", "rock"), ("r", "rock"), ("p", "paper"), ("s", "scissors")];

pub(super) struct Suspect<'a> {
    pub(super) folded: &'a Folded,
    pub(super) context: Context,
    /// Without the comment.
    pub(super) tokens: Vec<Token<'a>>,
    /// Tokens that touch, or share brackets, are one chunk. A `;` is its own, and a `,` is none.
    pub(super) chunks: Vec<Chunk<'a>>,
}

impl<'a> Suspect<'a> {
    pub(super) fn new(folded: &'a Folded, context: Context) -> Self {
        let mut tokens = tokens(folded.text());
        tokens.retain(|token| token.kind != TokenKind::Comment);
        let chunks = chunks(folded.text(), &tokens);
        Self { folded, context, tokens, chunks }
    }

    /// From the first token to the last.
    pub(super) fn whole(&self) -> Range<usize> {
        let start = self.tokens.first().map_or(0, |first| first.start);
        start..self.tokens.last().map_or(0, |last| last.range().end)
    }

    pub(super) fn span(&self, range: Range<usize>) -> Span {
        self.folded.span(range)
    }

    pub(super) fn error(
        &self,
        code: Code,
        range: Range<usize>,
        message: impl AsRef<str>,
    ) -> Diagnostic {
        Diagnostic::error(code, self.span(range), message)
    }

    /// The statement with one part of it replaced.
    pub(super) fn with(&self, part: Range<usize>, replacement: &str) -> String {
        let (text, whole) = (self.folded.text(), self.whole());
        [&text[whole.start..part.start], replacement, &text[part.end..whole.end]].concat()
    }

    pub(super) fn has(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    pub(super) fn find(&self, text: &str) -> Option<Token<'a>> {
        self.tokens.iter().copied().find(|token| token.is(text))
    }

    pub(super) fn token_is(&self, index: usize, text: &str) -> bool {
        self.tokens.get(index).is_some_and(|token| token.is(text))
    }

    pub(super) fn chunk_is(&self, index: usize, test: impl Fn(Chunk<'a>) -> bool) -> bool {
        self.chunks.get(index).copied().is_some_and(test)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Chunk<'a> {
    pub(super) text: &'a str,
    start: usize,
}

impl Chunk<'_> {
    pub(super) fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub(super) fn is_integer(self) -> bool {
        let digits = self.text.strip_prefix(['+', '-']).unwrap_or(self.text);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Whether it starts as a number does.
    pub(super) fn is_numeric(self) -> bool {
        self.text.trim_start_matches(['+', '-', '.']).starts_with(|c: char| c.is_ascii_digit())
    }

    pub(super) fn is_name(self) -> bool {
        is_name(self.text)
    }

    /// Whether it is a variable, quoted text, a call or in parentheses, and no more than that.
    pub(super) fn is_computed_field(self) -> bool {
        match self.text.split_once('(') {
            _ if self.text.starts_with('"') => self.text.ends_with('"'),
            Some((callee, _)) => self.text.ends_with(')') && (callee.is_empty() || is_name(callee)),
            None => self.text.strip_prefix('$').is_some_and(is_name),
        }
    }

    /// Whether it is an expression or a part of one.
    pub(super) fn is_computed(self) -> bool {
        let is_sum = self.is_numeric() && self.text[1..].contains(['+', '-']);
        is_sum
            || self.text.contains(['$', '(', '"', '*', '['])
            || ["+", "-", "/", "%"].contains(&self.text)
    }

    pub(super) fn is_action(self) -> bool {
        is_action(self.text)
    }

    pub(super) fn is_move(self) -> bool {
        Move::named(self.text).is_some()
    }

    /// The action that it is, or was probably meant to be.
    pub(super) fn likely_action(self) -> Option<&'static str> {
        let word = self.text.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
        synonym(word, &ACTION_SYNONYMS).or_else(|| closest(word, ACTIONS))
    }

    pub(super) fn likely_move(self) -> Option<&'static str> {
        synonym(self.text, &MOVE_SYNONYMS).or_else(|| closest(self.text, Move::ALL.map(Move::name)))
    }
}

pub(super) fn synonym(word: &str, table: &[(&str, &'static str)]) -> Option<&'static str> {
    table.iter().find(|(other, _)| other.eq_ignore_ascii_case(word)).map(|&(_, meant)| meant)
}

fn chunks<'a>(text: &'a str, tokens: &[Token]) -> Vec<Chunk<'a>> {
    let mut chunks: Vec<Chunk> = Vec::new();
    let mut depth = 0usize;
    for token in tokens.iter().filter(|token| !token.is(",")) {
        match chunks.last_mut() {
            Some(last)
                if depth > 0
                    || (last.range().end == token.start && last.text != ";" && !token.is(";")) =>
            {
                last.text = &text[last.start..token.range().end];
            }
            _ => chunks.push(Chunk { text: &text[token.range()], start: token.start }),
        }
        depth += usize::from(token.is("(") || token.is("["));
        depth = depth.saturating_sub(usize::from(token.is(")") || token.is("]")));
    }
    while chunks.pop_if(|last| last.text == ";").is_some() {}
    chunks
}
