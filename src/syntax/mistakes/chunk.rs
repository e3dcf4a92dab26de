//! A line as the fields of a data line, whatever they hold.

use std::ops::Range;

use crate::syntax::name::is_name;
use crate::syntax::tokens::Token;

/// Tokens that touch, or share brackets. A `;` is a chunk of its own, and a `,` is none.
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

    /// Whether it is a variable or its item, quoted text, a call or in parentheses, and no more than that.
    pub(super) fn is_computed_field(self) -> bool {
        match self.text.split_once('(') {
            _ if self.text.starts_with('"') => self.text.ends_with('"'),
            Some((callee, _)) => self.text.ends_with(')') && (callee.is_empty() || is_name(callee)),
            None => self.text.strip_prefix('$').is_some_and(|place| match place.split_once('[') {
                Some((names, _)) => names.split('.').all(is_name) && place.ends_with(']'),
                None => place.split('.').all(is_name),
            }),
        }
    }

    /// Whether it is an expression or a part of one.
    pub(super) fn is_computed(self) -> bool {
        let is_sum = self.is_numeric() && self.text[1..].contains(['+', '-']);
        is_sum
            || self.text.contains(['$', '(', '"', '*', '['])
            || ["+", "-", "/", "%"].contains(&self.text)
    }
}

pub(super) fn chunks<'a>(text: &'a str, tokens: &[Token]) -> Vec<Chunk<'a>> {
    let mut chunks: Vec<Chunk> = Vec::new();
    let mut depth = 0;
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
        depth = (depth + token.nesting()).max(0);
    }
    while chunks.pop_if(|last| last.text == ";").is_some() {}
    chunks
}
