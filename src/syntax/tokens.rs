//! Any line as a row of tokens, by the grammar's own rules for words, numbers and text.

use std::ops::Range;

use super::grammar::{Rule, parts};
use super::nesting::{self, NestingError};
use super::vocabulary::INFIX_WORDS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Word,
    /// Anything that starts with a digit, such as `90`, `1.5` or `3rd`.
    Numeral,
    Variable,
    /// Quoted text, closed or not.
    Quoted,
    Symbol,
    Comment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token<'a> {
    pub(crate) kind: TokenKind,
    pub(crate) text: &'a str,
    pub(crate) start: usize,
}

impl Token<'_> {
    pub(crate) fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Whether it is this word or symbol, in any letter case.
    pub(crate) fn is(self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    pub(super) fn starts_operand(self) -> bool {
        self.is_operand() || self.is("(") || self.is("[")
    }

    pub(super) fn ends_operand(self) -> bool {
        self.is_operand() || self.is(")") || self.is("]")
    }

    /// By how much it changes the depth of brackets.
    pub(super) fn nesting(self) -> i32 {
        i32::from(self.is("(") || self.is("[")) - i32::from(self.is(")") || self.is("]"))
    }

    fn is_operand(self) -> bool {
        !matches!(self.kind, TokenKind::Symbol | TokenKind::Comment)
            && !INFIX_WORDS.iter().any(|word| self.is(word))
    }
}

/// The tokens before the comment.
pub(super) fn code_tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = tokens(text);
    tokens.pop_if(|last| last.kind == TokenKind::Comment);
    tokens
}

/// Splits a line into tokens, as far as the point where it nests too deep.
pub(crate) fn tokens(text: &str) -> Vec<Token<'_>> {
    let end = match nesting::check(text, 0) {
        Err((NestingError::DeepExpression | NestingError::DeepBlock, at)) => at,
        _ => text.len(),
    };
    let pairs = parts(Rule::tokens, &text[..end]).into_iter().flatten();
    let tokens = pairs.filter_map(|pair| {
        let kind = match pair.as_rule() {
            Rule::name => TokenKind::Word,
            Rule::numeral => TokenKind::Numeral,
            Rule::variable => TokenKind::Variable,
            Rule::quoted => TokenKind::Quoted,
            Rule::symbol => TokenKind::Symbol,
            Rule::comment => TokenKind::Comment,
            _ => return None,
        };
        Some(Token { kind, text: pair.as_str(), start: pair.as_span().start() })
    });
    tokens.collect()
}

/// From the start of the first to the end of the last.
pub(crate) fn range_of(tokens: &[Token]) -> Range<usize> {
    tokens.first().map_or(0, |first| first.start)..tokens.last().map_or(0, |last| last.range().end)
}
